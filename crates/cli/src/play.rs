//! `fatima play`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use fatima::Story;
use fatima::scenario::{Choice, Next, Snapshot};

use crate::convert::write;
use crate::failure::{Failure, Outcome, note};
use crate::input::{Files, next_line, read_text};
use crate::transcript::Transcript;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    files: Files,
    /// The character to play [default: the scenario's own player, or else nobody]
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// Only watch, even if the scenario names a player
    #[arg(long, conflicts_with = "player")]
    watch: bool,
    /// Stop after this many rounds [default: after 200 in which you have no choice]
    #[arg(long, value_name = "N")]
    turns: Option<u64>,
    /// Save the story here when play stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a saved story
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

const HELP: &str = "Type the number of a choice, or:
  mood        show how everybody feels
  save FILE   save the story, to go on later with --resume FILE
  reload      read the scenario again, and keep what has happened
  quit        stop playing";

pub(crate) fn run(args: &Args) -> Outcome {
    let mut story = Story::new(args.files.open()?.scenario);
    let mut usual = story.scenario().definition().player.clone();
    if let Some(path) = &args.resume {
        let unfit = |error| Failure::with_file("resume from", path, error);
        let snapshot: Snapshot = read_text(path)?.parse().map_err(unfit)?;
        story
            .load(&snapshot)
            .map_err(unfit)?
            .iter()
            .for_each(|fact| note(format_args!("note: {fact}")));
        usual = snapshot.player().cloned();
    }
    if let Some(player) =
        args.player.clone().or(usual.filter(|_| !args.watch).map(|name| name.to_string()))
    {
        story = story.played_as(player)?;
    }
    if let Some(turns) = args.turns {
        story = story.limited_to(turns);
    }
    let mut play = Play { args, story, screen: Transcript::new() };
    let played = play.run();
    // A story that hit an error is still as it was before that round, and worth keeping.
    args.save.as_ref().map_or(Ok(()), |path| play.save(path)).and(played)
}

struct Play<'a> {
    args: &'a Args,
    story: Story,
    screen: Transcript,
}

enum Answer {
    Chose(usize),
    /// The choices may have changed.
    LookAgain,
    Quit,
}

impl Play<'_> {
    fn run(&mut self) -> Outcome {
        self.screen.title(self.story.scenario(), self.story.player())?;
        loop {
            let (happened, next) = self.story.advance()?;
            self.screen.happenings(&happened, self.story.scenario())?;
            match next {
                Next::Continue => {}
                Next::End(ending) => {
                    return Ok(self.screen.ending(
                        ending,
                        self.story.rounds(),
                        self.story.scenario(),
                    )?);
                }
                Next::Choose(choices) => match self.ask(&choices)? {
                    Answer::Chose(at) => {
                        let happened = self.story.choose(&choices[at])?;
                        self.screen.happenings(&happened, self.story.scenario())?;
                    }
                    Answer::LookAgain => {}
                    Answer::Quit => return Ok(self.screen.aside("You leave the story here.")?),
                },
            }
        }
    }

    fn ask(&mut self, choices: &[Choice]) -> Outcome<Answer> {
        self.screen.choices(choices)?;
        loop {
            write!(self.screen.out, "> ")?;
            self.screen.out.flush()?;
            let Some(line) = next_line(&mut io::stdin().lock())? else { return Ok(Answer::Quit) };
            let line = line.unwrap_or_default();
            if !io::stdin().is_terminal() {
                writeln!(self.screen.out, "{}", fatima::wfn::excerpt(&line))?;
            }
            if let Some(number) = line
                .trim_end_matches('.')
                .parse()
                .ok()
                .filter(|number| (1..=choices.len()).contains(number))
            {
                return Ok(Answer::Chose(number - 1));
            }
            match self.command(&line, choices.len()) {
                Ok(None) => {}
                Ok(Some(answer)) => return Ok(answer),
                Err(Failure::Unheard) => return Err(Failure::Unheard),
                // A command that fails is no reason to lose the story.
                Err(failure) => failure.show(),
            }
        }
    }

    fn command(&mut self, line: &str, choices: usize) -> Outcome<Option<Answer>> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("q" | "quit" | "exit", "") => return Ok(Some(Answer::Quit)),
            ("mood", "") => self.screen.cast(self.story.scenario())?,
            ("save", "") => self.save(
                self.args.save.as_deref().ok_or(Failure::Message("say where: save FILE".into()))?,
            )?,
            ("save", path) => self.save(Path::new(path))?,
            ("reload", "") => {
                let edited =
                    self.args.files.open().inspect_err(|_| note("The old rules stay, because:"))?;
                let notes = self.story.scenario_mut().reload(&edited.scenario)?;
                self.screen.aside(&format!("Reloaded.\n{}", notes.join("\n")))?;
                return Ok(Some(Answer::LookAgain));
            }
            ("help" | "?", _) => writeln!(self.screen.out, "{HELP}")?,
            _ => writeln!(self.screen.out, "Type a number from 1 to {choices}, or `help`.")?,
        }
        Ok(None)
    }

    fn save(&self, path: &Path) -> Outcome {
        self.args.files.spare(path)?;
        write(path, format!("{}\n", self.story.save()))
    }
}
