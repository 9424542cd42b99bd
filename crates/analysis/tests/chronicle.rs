//! What a simulation's chronicle tells, and what it leaves out.

use fatima_analysis::{Chronicle, EntryKind, Simulation};
use fatima_formats::Loader;

const THEFT: &str = r#"story <b>Tales</b>
place Shop, Lane
clock starts at 8, ticks every 60 minutes
kind Neighbour
  temperament attitude shift 0.5
  on learning Stole([x], SELF) feel Anger 10 toward [x]
  on Nod feel Joy 1
character Rook
  from 9 to 10 do Steal to Bram when Clock(Day) = 1
  from 10 to 11 do Claim(Stole(Rook, Bram), False) to Bram when Clock(Day) = 1
  from 12 to 13 do Nod to Bram
character Bram is Neighbour
  from 14 to 16 do Recount(Stole(Rook, Bram)) to Ann at Lane
  from 17 to 18 do Snub to Ann
  from 18 to 19 do Snub to Rook when Clock(Day) >= 2
character Ann is Neighbour at Lane
whenever [s] does Steal to [v]
  set Stole([s], [v])
phrase Stole([a], [b]) as "[a] <stole> from [b]"
pattern Revenge
  first [a] does Steal to [b]
  then [b] does Snub to [a]
  told as "[b] got back at [a]."
"#;

fn chronicle(script: &str, simulation: Simulation) -> Chronicle {
    let mut town = Loader::new().read([("a.fatima", script)]).unwrap().scenario;
    simulation.run(&mut town, |_, _| {}).unwrap()
}

fn lines(chronicle: &Chronicle) -> Vec<String> {
    chronicle.entries().iter().map(|one| format!("{} {} {}", one.day, one.time, one.text)).collect()
}

#[test]
fn it_tells_what_mattered_with_its_date_and_each_thing_once() {
    assert_eq!(
        lines(&chronicle(THEFT, Simulation::new().days(4))),
        [
            "1 09:00 Bram was furious on learning that Rook <stole> from Bram.",
            "1 09:00 Bram turned against Rook on learning that Rook <stole> from Bram.",
            "1 10:00 Rook claimed that it was untrue that Rook <stole> from Bram, but Bram had seen \
             otherwise, and knew it for a lie.",
            "1 15:00 Bram told Ann that Rook <stole> from Bram, having seen it.",
            "2 18:00 Revenge: Bram got back at Rook.",
        ]
    );
}

#[test]
fn a_pattern_must_be_complete_in_time() {
    let has_revenge = |days: &str| {
        let told = chronicle(&format!("{THEFT}  within {days} days\n"), Simulation::new());
        told.entries().iter().any(|entry| entry.kind == EntryKind::Pattern)
    };
    assert!(has_revenge("1.375") && !has_revenge("1.3"));
}

#[test]
fn a_crowded_day_keeps_its_weightiest() {
    let told = chronicle(THEFT, Simulation::new().days(1).entries_per_day(1));
    assert_eq!(told.entries().iter().map(|entry| entry.kind).collect::<Vec<_>>(), [EntryKind::Lie]);
    assert!(told.to_string().contains("Of 4 things"));
}

#[test]
fn rows_are_flat_and_the_page_keeps_text_as_text() {
    let told = chronicle(THEFT, Simulation::new().days(2));
    let row = serde_json::to_value(&told.entries()[0]).unwrap();
    assert_eq!(
        (&row["kind"], &row["about"], &row["other"]),
        (&"feeling".into(), &"Anger".into(), &"Rook".into())
    );
    assert!(row.as_object().unwrap().values().all(|value| !value.is_object() && !value.is_array()));
    let page = told.to_html();
    assert!(
        !page.contains("<stole>") && !page.contains("<b>Tales") && page.contains("&lt;stole&gt;")
    );
    assert!(page.contains("saw it, day 1") && page.contains("day 1, 70% sure"));
}

#[test]
fn what_cannot_be_done_is_refused() {
    let blank = Loader::new().read([("a.fatima", THEFT.replace("back at [a]", "back at [c]"))]);
    assert!(blank.unwrap_err().to_string().contains("nothing gives `[c]` a value"));
    let mut town = Loader::new().read([("a.fatima", THEFT)]).unwrap().scenario;
    let error = Simulation::new().days(u32::MAX).run(&mut town, |_, _| {}).unwrap_err();
    assert!(error.to_string().contains("simulate fewer"));
}
