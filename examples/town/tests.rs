use fatima::scenario::protocol::Round;
use fatima::{Name, Scenario};

use super::*;

/// Effects that are late or far, scenes and a timeout, all of which reach beyond a place.
const ERRANDS: &str = "
everyone
  Has(Bell) = Ann
  do Begin(Greet(SELF, [x])), layer Manners when OneIn(20) and IsHere([x])
  do Go(Inn), layer Whim when OneIn(200)
scene Greet(One, Other)
  One: Morning.
  Other: Morning.
timeout Has(Bell) after 3
  unless Ann does Chat
  set Rung(Bell) += 1 for Bram
whenever [s] does Chat to [h]
  set Chatted([s]) after 2
  set Chats(Town) += 1 for Cora
";

fn busy_town() -> Scenario {
    let script = script(270) + ERRANDS;
    let script = script.replace("action Go(*) takes 15 minutes", "action Go(Inn) takes 15 minutes");
    Loader::new().read([("town.fatima", script)]).unwrap().scenario
}

#[test]
fn the_story_is_the_same_on_any_number_of_threads() {
    let play = |threads| {
        let mut town = busy_town();
        let rounds = on_threads(threads, || {
            let mut rounds = Vec::new();
            for _ in 0..12 {
                let (played, happened) = town.report(|town| town.step(None));
                played?;
                rounds.push(serde_json::to_string(&Round::reported(&happened, &town))?);
            }
            Ok(rounds.concat())
        });
        (rounds.unwrap(), town.save().to_string())
    };
    let alone = play(1);
    for sign in ["Chats(Town)", "Chatted(", "Rung(Bell)", "Morning.", "cancelled", "Go(Fields3)"] {
        assert!(alone.0.contains(sign), "{sign}");
    }
    assert!(play(2) == alone && play(5) == alone);
}

#[test]
fn a_round_that_fails_in_one_place_is_taken_back_in_all() {
    let spoiler = "character Spoiler at Mill4
  do Spoil when Clock(Hour) = 7
whenever Spoiler does Spoil
  set Mood(SELF) = Awful for Spoiler
";
    let script = script(270) + ERRANDS + spoiler;
    let mut town = Loader::new().read([("town.fatima", script)]).unwrap().scenario;
    on_threads(3, || {
        (0..4).try_for_each(|_| town.step(None).map(drop))?;
        let before = town.save().to_string();
        assert!(town.step(None).unwrap_err().to_string().contains("Awful"));
        assert!(town.save().to_string() == before);
        Ok(())
    })
    .unwrap();
}

fn likings(village: &Scenario) -> Vec<f64> {
    let names: Vec<&Name> = village.characters().map(|(who, _)| who).collect();
    let of = |(_, one): (&Name, &fatima::Character)| {
        names.iter().map(|other| one.state().emotions.attitudes().get(other)).collect::<Vec<f64>>()
    };
    village.characters().flat_map(of).collect()
}

#[test]
fn after_thirty_days_the_village_is_varied_still_moves_and_has_stopped_growing() {
    let mut village = town(30).unwrap();
    let mut sizes = Vec::new();
    let mut nights = Vec::new();
    for _ in 0..6 {
        Simulation::new().days(5).run(&mut village, |_, _| {}).unwrap();
        sizes.push(village.save().to_string().len() as f64);
        let moods: Vec<f64> = village.characters().map(|(_, one)| one.mood()).collect();
        nights.push((moods, likings(&village)));
    }
    let [.., (moods_before, likings_before), (moods, likings)] = &nights[..] else {
        unreachable!()
    };
    let count =
        |values: &[f64], test: fn(f64) -> bool| values.iter().filter(|&&value| test(value)).count();
    let moved = |now: &[f64], before: &[f64], by: f64| {
        now.iter().zip(before).filter(|(now, before)| (*now - *before).abs() > by).count()
    };
    assert!(
        count(moods, |mood| mood > 1.0) >= 3 && count(moods, |mood| mood < 0.0) >= 3,
        "{moods:?}"
    );
    assert_eq!(count(moods, |mood| mood.abs() > 9.0), 0);
    assert!(moved(moods, moods_before, 0.5) >= 10);
    assert!(
        count(likings, |liking| liking > 0.4) >= 20 && count(likings, |liking| liking < -0.4) >= 10
    );
    assert!(count(likings, |liking| liking.abs() < 0.4) >= 400);
    assert!(moved(likings, likings_before, 0.1) >= 100);
    let most_before = sizes[..4].iter().copied().fold(0.0, f64::max);
    assert!(sizes[4].min(sizes[5]) < most_before * 1.05, "{sizes:?}");
}
