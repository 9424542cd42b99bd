#![allow(dead_code)]

use std::path::Path;

use fatima_language_service::Service;

pub(crate) const MAIN: &str = "a.fatima";

pub(crate) const INN: &str = "player You
place Yard, Bar
define Poor([x]) when Pence([x]) < 2

kind Host
  Wants(You) = Ale
  on Insult feel Anger 4
character Marta is Host at Bar
  Pence(You) = 4
  speak Curt when Mood(SELF) < 0
character You at Bar

scene Door
  Marta: You have [[Pence(You)]] pence, says Marta.
  * What a hovel. #Insult
      set Wants(You) = Bed
      go Cellar(Marta)
  * Good day.
      when not Poor(You)

scene Cellar(Keeper)
  Keeper: Mind the Door. ~Curt
";

pub(crate) fn service(files: &[(&str, &str)]) -> Service {
    let mut service = Service::new();
    files.iter().for_each(|(name, text)| service.set_file(name, text));
    service
}

/// A service with one file, and the byte at which that had a `|`.
pub(crate) fn at_cursor(name: &str, text: &str) -> (Service, usize) {
    (service(&[(name, &text.replacen('|', "", 1))]), text.find('|').unwrap())
}

/// The main files of stories that use every part of the format between them, from the repository's root.
pub(crate) const STORIES: [&str; 13] = [
    "examples/scripts/tavern.fatima",
    "examples/scripts/orchard.fatima",
    "examples/scripts/overdue.fatima",
    "examples/village/village.fatima",
    "examples/tavern.json",
    "examples/overdue.json",
    "examples/orchard.json",
    "crates/formats/tests/fixtures/scenes-v2.fatima",
    "crates/formats/tests/fixtures/scenes-v2.json",
    "crates/formats/tests/fixtures/time-v2.fatima",
    "crates/formats/tests/fixtures/town-v2.json",
    "crates/formats/tests/fixtures/feelings-v2.json",
    "crates/formats/tests/fixtures/everything-v1.json",
];

/// The names and texts of a story's files: the main one, its translations and its tests.
pub(crate) fn files_of(main: &str) -> Vec<(String, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(main);
    let folder = path.parent().unwrap().to_owned();
    let tests = path.with_extension("stories").read_dir().into_iter().flatten();
    let mut tests: Vec<_> = tests.map(|entry| entry.unwrap().path()).collect();
    tests.sort();
    let translations = main.ends_with(".fatima").then(|| path.with_extension("translations.json"));
    let all = [path].into_iter().chain(translations).chain(tests);
    all.filter_map(|path| {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        Some((name, std::fs::read_to_string(&path).ok()?))
    })
    .collect()
}

pub(crate) fn service_of(files: &[(String, String)]) -> Service {
    service(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(20),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Default::default()
    }
}
