//! Loading and checking a script, beside its JSON and beside one of a tenth the size; and what an
//! editor waits for after a keystroke.

mod timing;

use std::fmt::Write;
use std::hint::black_box;

use fatima::Loader;
use fatima::analysis::check;
use fatima_language_service::Service;
use timing::side_by_side;

const LINES_IN_A_SCENE: usize = 10;

/// A chain of scenes, each with a menu, a gate, an effect and alternatives.
fn script(lines: usize) -> String {
    let mut text = "player You\ncharacter You\ncharacter Ann\n  on Insult feel Anger 3\n  \
                    speak Cold when Mood(SELF) < -1\n"
        .to_owned();
    let scenes = lines / LINES_IN_A_SCENE;
    for at in 0..scenes {
        let next = (at + 1) % scenes;
        let _ = writeln!(
            text,
            "scene Room{at}
  Ann: This is room {at}, and there is a lamp in it.
  * What a hovel room {at} is. #Insult
      set Rude(Room{at})
  * I will take the lamp from room {at}.
      when not Rude(Room{at}) or Lamps(You) > 3
      set Lamps(You) += 1
  Ann: That makes [[Lamps(You)]] lamps.
  or Ann: Keep walking. ~Cold
  go Room{next}"
        );
    }
    text
}

fn load_and_check(name: &str, text: &str) {
    let loaded = Loader::new().read([(name, text)]).expect("the story is well formed");
    black_box(check(&loaded.scenario));
}

/// Misspells the name of a scene in the middle of a story, in another way at each keystroke.
struct Typist {
    service: Service,
    name: &'static str,
    text: String,
    cursor: usize,
}

impl Typist {
    fn new(name: &'static str, text: &str) -> Typist {
        let uses = ["go Room1000", "\"go\": \"Room1000"];
        let end = uses.iter().find_map(|used| Some(text.find(used)? + used.len()));
        let cursor = end.expect("the story goes to that room");
        Typist { service: Service::new(), name, text: text.to_owned(), cursor }
    }

    fn press_key(&mut self) -> &Service {
        self.text.insert(self.cursor, 'x');
        self.service.set_file(self.name, &self.text);
        &self.service
    }
}

fn main() {
    let (small, large) = (script(2_000), script(20_000));
    let loaded = Loader::new().read([("a.fatima", &large)]).expect("the story is well formed");
    let json = loaded.document.to_json();

    let mut as_script = || load_and_check("a.fatima", &large);
    let [of_json, of_script] =
        side_by_side(9, [&mut || load_and_check("a.json", &json), &mut as_script]);
    println!("20,000 lines: {:.0} ms, {:.2}× its JSON", of_script * 1e3, of_script / of_json);
    let [of_small, of_large] =
        side_by_side(9, [&mut || load_and_check("a.fatima", &small), &mut as_script]);
    println!("Ten times the lines: {:.1}×", of_large / of_small);

    for (name, text) in [("a.fatima", &large), ("a.json", &json)] {
        let mut typist = Typist::new(name, text);
        let mut load = || load_and_check(name, text);
        let mut findings = || assert!(!typist.press_key().findings(name).is_empty());
        let of_findings = side_by_side(9, [&mut load, &mut findings]);
        let mut typist = Typist::new(name, text);
        let cursor = typist.cursor;
        let mut completion =
            || assert!(!typist.press_key().completions(name, cursor).items.is_empty());
        let of_completion = side_by_side(9, [&mut load, &mut completion]);
        for (what, [of_load, time]) in [("findings", of_findings), ("completion", of_completion)] {
            println!(
                "{name}, {what}: {:.1} ms, {:.3}× a load and check",
                time * 1e3,
                time / of_load
            );
        }
    }
}
