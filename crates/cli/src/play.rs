//! `fatima play`

use std::io::{self, IsTerminal, Write};

use fatima::Story;
use fatima::scenario::{Choice, Next};

use crate::failure::Outcome;
use crate::input::{Files, next_line};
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
}

const HELP: &str = "Type the number of a choice, or:
  mood    show how everybody feels
  quit    stop playing";

pub(crate) fn run(args: &Args) -> Outcome {
    let scenario = args.files.open()?.scenario;
    let usual =
        scenario.definition().player.as_ref().filter(|_| !args.watch).map(ToString::to_string);
    let mut story = Story::new(scenario);
    if let Some(player) = args.player.clone().or(usual) {
        story = story.played_as(player)?;
    }
    if let Some(turns) = args.turns {
        story = story.limited_to(turns);
    }
    Play { story, screen: Transcript::new() }.run()
}

struct Play {
    story: Story,
    screen: Transcript,
}

impl Play {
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
                Next::Choose(choices) => {
                    let Some(choice) = self.ask(&choices)? else {
                        return Ok(self.screen.aside("You leave the story here.")?);
                    };
                    let happened = self.story.choose(choice)?;
                    self.screen.happenings(&happened, self.story.scenario())?;
                }
            }
        }
    }

    /// What the player picks, or `None` if they quit or the input ends.
    fn ask<'c>(&mut self, choices: &'c [Choice]) -> Outcome<Option<&'c Choice>> {
        self.screen.choices(choices)?;
        loop {
            write!(self.screen.out, "> ")?;
            self.screen.out.flush()?;
            let Some(line) = next_line(&mut io::stdin().lock())? else { return Ok(None) };
            let line = line.unwrap_or_default();
            if !io::stdin().is_terminal() {
                writeln!(self.screen.out, "{}", fatima::wfn::excerpt(&line))?;
            }
            let number = line.trim_end_matches('.').parse::<usize>().ok();
            if let Some(choice) = number.and_then(|number| choices.get(number.checked_sub(1)?)) {
                return Ok(Some(choice));
            }
            match line.to_lowercase().as_str() {
                "q" | "quit" | "exit" => return Ok(None),
                "mood" => self.screen.cast(self.story.scenario())?,
                "help" | "?" => writeln!(self.screen.out, "{HELP}")?,
                _ => writeln!(
                    self.screen.out,
                    "Type a number from 1 to {}, or `help`.",
                    choices.len()
                )?,
            }
        }
    }
}
