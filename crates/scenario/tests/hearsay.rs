//! One character tells another something: who learns it, how surely, and where it can be traced to.

mod common;

use common::{Outcome, ask, build, town};
use fatima_scenario::{Crowd, Happening, Scenario, Snapshot, Trust};
use fatima_world_model::{Effect, EffectRule};

const FIRE: &str = "Burnt(Barn)";
const RECOUNT: &str = "Recount(Burnt(Barn))";
const DENIAL: &str = "Claim(Burnt(Barn), False)";

/// Ada and Bo have seen the barn burn. Cy was at the inn, and Di has joined Cy since.
fn after_the_fire() -> Outcome<Scenario> {
    let mut definition = town();
    definition.trust = Trust::new(0.25, 0.5, 1.0)?;
    let burn = EffectRule::on("Event(Action-End, *, Burn, *)")?;
    definition.world.push(burn.then(Effect::new(FIRE, true)?));
    let mut scenario = build(definition);
    scenario.act("Bo", "Burn", "-")?;
    scenario.join_as("Di", "Cy")?;
    Ok(scenario)
}

/// Later, with all four at the inn.
fn at_the_inn() -> Outcome<Scenario> {
    let mut scenario = after_the_fire()?;
    scenario.move_to("Ada", "Inn")?;
    scenario.move_to("Bo", "Inn")?;
    Ok(scenario)
}

fn certainty(scenario: &mut Scenario, who: &str) -> String {
    ask(scenario, who, "CertaintyOf(Burnt(Barn))")
}

/// From a character back to the origin of what it believes about the fire.
fn chain(scenario: &Scenario, who: &str) -> Outcome<Vec<String>> {
    let source = scenario.character(who)?.source_of(&FIRE.parse()?);
    let links = source.iter().flat_map(|source| source.chain());
    Ok(links.map(|link| format!("{} {}", link.who, link.how)).collect())
}

#[test]
fn only_the_one_who_is_told_learns_it_and_the_teller_knows_that() -> Outcome {
    let mut scenario = at_the_inn()?;
    assert_eq!(["Ada", "Cy"].map(|who| ask(&mut scenario, who, FIRE)), ["True", "-"]);
    scenario.act("Ada", RECOUNT, "Cy")?;
    assert_eq!(["Cy", "Di"].map(|who| ask(&mut scenario, who, FIRE)), ["True", "-"]);
    assert_eq!(ask(&mut scenario, "Ada", "ToM(Cy, Burnt(Barn))"), "True");
    Ok(())
}

#[test]
fn a_hearer_is_as_sure_as_it_likes_the_teller() -> Outcome {
    for (liking, expected) in [(-1.0, "0.25"), (0.0, "0.5"), (0.5, "0.75")] {
        let mut scenario = at_the_inn()?;
        let hearer = scenario.character_mut("Cy")?.state_mut();
        hearer.emotions.attitudes_mut().set("Ada".parse()?, liking)?;
        scenario.act("Ada", RECOUNT, "Cy")?;
        assert_eq!(certainty(&mut scenario, "Cy"), expected);
    }
    Ok(())
}

#[test]
fn a_rumour_weakens_as_it_is_passed_on_and_a_save_keeps_its_chain() -> Outcome {
    let mut scenario = at_the_inn()?;
    scenario.act("Ada", RECOUNT, "Cy")?;
    scenario.act("Cy", RECOUNT, "Di")?;
    assert_eq!(certainty(&mut scenario, "Di"), "0.25");
    assert_eq!(chain(&scenario, "Di")?, ["Di heard", "Cy heard", "Ada saw"]);

    let mut loaded = after_the_fire()?;
    loaded.load(&scenario.save().to_string().parse()?)?;
    assert_eq!(chain(&loaded, "Di")?, chain(&scenario, "Di")?);
    Ok(())
}

#[test]
fn a_lie_is_believed_by_a_stranger_and_noticed_by_a_witness() -> Outcome {
    let mut scenario = at_the_inn()?;
    scenario.act("Bo", DENIAL, "Cy")?;
    assert_eq!(chain(&scenario, "Cy")?, ["Cy heard", "Bo made up"]);

    let (acted, happened) = scenario.report(|scenario| scenario.act("Bo", DENIAL, "Ada"));
    acted?;
    assert_eq!(["Ada", "Cy"].map(|who| ask(&mut scenario, who, FIRE)), ["True", "False"]);
    let noticed = happened.iter().filter_map(Happening::event).next_back().unwrap();
    assert_eq!(noticed.to_string(), "Event(Action-End, Bo, Lie(Burnt(Barn)), Ada)");
    Ok(())
}

#[test]
fn only_the_one_who_notices_a_lie_remembers_it_as_one() -> Outcome {
    let mut scenario = at_the_inn()?;
    scenario.act("Bo", DENIAL, "Ada")?;
    let lie = "EventId(Action-End, Bo, Lie(Burnt(Barn)), Ada)";
    let remember = ["Ada", "Bo", "Cy"].map(|who| ask(&mut scenario, who, lie) != "-1");
    assert_eq!(remember, [true, false, false]);
    Ok(())
}

#[test]
fn telling_needs_a_belief_and_a_hearer_who_is_near_or_named() -> Outcome {
    let mut scenario = after_the_fire()?;
    let before = scenario.save();
    for (teller, hearer, message) in
        [("Ada", "Cy", "not here"), ("Ada", "Ada", "not here"), ("Di", "Cy", "believes nothing")]
    {
        let error = scenario.act(teller, RECOUNT, hearer).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(scenario.save(), before);
    scenario.act_before(["Cy"], "Ada", RECOUNT, "Cy")?;
    assert_eq!(ask(&mut scenario, "Cy", FIRE), "True");
    Ok(())
}

#[test]
fn a_character_saved_alone_or_in_a_crowd_still_knows_who_told_it() -> Outcome {
    let mut scenario = at_the_inn()?;
    let untold = scenario.character("Cy")?.clone();
    scenario.act("Ada", RECOUNT, "Cy")?;
    let told = scenario.character("Cy")?;
    let teller = |character: &fatima_rpc::Character| {
        Some(character.source_of(&FIRE.parse().ok()?)?.teller()?.who.to_string())
    };

    let (alone, _) = Snapshot::of_character(told).restore_character(&untold)?;
    assert_eq!(teller(&alone).as_deref(), Some("Ada"));

    let mut namesakes = Crowd::new(0);
    namesakes.push(untold.clone());
    namesakes.push(told.clone());
    let saved = Snapshot::from_bytes(&namesakes.save().to_bytes())?;
    let (restored, _) = Crowd::restore(&saved, |_| &untold)?;
    assert_eq!([teller(&restored[0]), teller(&restored[1])], [None, Some("Ada".into())]);
    Ok(())
}
