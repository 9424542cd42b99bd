//! A call that fails changes nothing, however far it had got.

mod common;

use std::num::NonZeroU64;

use common::{Outcome, ask, build, cast, deeds, rules_of, town};
use fatima_rpc::{AppraisalRule, AttributionRule, Character, DecisionRule};
use fatima_scenario::{Beat, Definition, Error, Happening, Scenario, Scene};
use fatima_world_model::{Effect, EffectRule, Timeout};

/// The scenario, in which Cy fails on perceiving this action or change, by a rule that never ends.
fn failing_on(what: &str, mut definition: Definition) -> Outcome<Scenario> {
    let rules = rules_of(&mut definition, "Cy");
    rules
        .appraisal
        .push(AppraisalRule::on(&*format!("Event(*, *, {what}, *)"))?.when("SI(Ada) > 0")?);
    rules.importance.push(AttributionRule::new("[t]", 1)?.when("SI([t]) > 0")?);
    Ok(build(definition))
}

#[track_caller]
fn assert_fails_and_changes_nothing<T: std::fmt::Debug>(
    scenario: &mut Scenario,
    call: impl FnOnce(&mut Scenario) -> Result<T, Error>,
) {
    let before = scenario.save().to_string();
    let error = call(scenario).unwrap_err();
    assert!(matches!(&error, Error::Character { who, .. } if who.to_string() == "Cy"), "{error}");
    assert_eq!(scenario.save().to_string(), before);
}

/// Lighting the fuse is seen at once, and the bang comes three ticks later.
fn with_a_fuse() -> Outcome<Definition> {
    let mut definition = cast(&["Ada", "Bo", "Cy"]);
    let light = EffectRule::on("Event(Action-End, *, Light, *)")?
        .then(Effect::new("Bang(Keg)", true)?.after(3))
        .then(Effect::new("Lit(Fuse)", true)?);
    definition.world.push(light);
    Ok(definition)
}

#[test]
fn earlier_witnesses_forget_what_they_saw_and_felt() -> Outcome {
    let mut definition = cast(&["Ada", "Bo", "Cy"]);
    let joy = AppraisalRule::on("Event(Action-End, *, *, *)")?.desirability(4)?;
    rules_of(&mut definition, "Ada").appraisal.push(joy);
    let mut scenario = failing_on("Shout", definition)?;
    scenario.act("Bo", "Wave", "-")?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.act("Bo", "Shout", "-"));
    assert_eq!(scenario.character("Ada")?.state().record.iter().len(), 1);
    Ok(())
}

#[test]
fn a_delayed_effect_of_a_failed_action_never_comes() -> Outcome {
    let mut scenario = failing_on("Lit(Fuse)", with_a_fuse()?)?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.act("Ada", "Light", "-"));
    scenario.tick(5)?;
    assert_eq!(ask(&mut scenario, "Ada", "Bang(Keg)"), "-");
    Ok(())
}

#[test]
fn a_failed_tick_leaves_the_clocks_and_the_timers_as_they_were() -> Outcome {
    let mut definition = with_a_fuse()?;
    definition.timeouts.push(Timeout::new("Lit(Fuse)", 2)?.then(Effect::new("Hiss(Fuse)", true)?));
    let mut scenario = failing_on("Bang(Keg)", definition)?;
    scenario.act("Ada", "Light", "-")?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.tick(5));
    scenario.leave("Cy")?;
    scenario.tick(3)?;
    assert_eq!(ask(&mut scenario, "Ada", "Bang(Keg)"), "True");
    Ok(())
}

#[test]
fn a_failed_journey_leaves_the_traveller_at_home() -> Outcome {
    let mut scenario = failing_on("Go(Inn)", town())?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.move_to("Ada", "Inn"));
    scenario.act("Bo", "Wave", "-")?;
    assert_ne!(ask(&mut scenario, "Ada", "EventId(Action-End, Bo, Wave, -)"), "-1");
    Ok(())
}

#[test]
fn a_failed_round_leaves_a_line_unsaid() -> Outcome {
    let mut definition = cast(&["Ada", "Bo", "Cy"]);
    let secret = Scene::new("Secret")?
        .then(Beat::line("Ada", "I took it.")?.to("Bo")?.once())?
        .then(Beat::line("Ada", "It was me.")?.to("Bo")?.once().or())?;
    definition.scenes.push(secret);
    let mut scenario = failing_on("Speak(*, *, *, *)", definition)?;
    scenario.begin("Secret", [""; 0])?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.step(None));
    scenario.leave("Cy")?;
    assert_eq!(deeds(&scenario.step(None)?).len(), 1);
    Ok(())
}

#[test]
fn a_failed_entrance_or_exit_leaves_the_cast_as_it_was() -> Outcome {
    let mut definition = cast(&["Ada", "Bo", "Cy"]);
    definition.roles[2].offstage = true;
    let mut scenario = failing_on("Enters", definition)?;
    scenario.start()?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.enter("Cy"));
    let cy: Character = scenario.remove("Cy")?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.join(cy));

    let mut scenario = failing_on("Leaves", cast(&["Ada", "Bo", "Cy"]))?;
    scenario.start()?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.leave("Ada"));
    Ok(())
}

#[test]
fn a_failed_entrance_leaves_a_paused_clock_behind_the_towns() -> Outcome {
    let mut definition = town();
    definition.roles[2].offstage = true;
    definition.roles[2].place = None;
    let mut scenario = failing_on("Enters", definition)?;
    scenario.start()?;
    scenario.tick(5)?;
    assert_fails_and_changes_nothing(&mut scenario, |scenario| scenario.enter("Cy"));
    Ok(())
}

#[test]
fn a_report_has_only_the_calls_that_succeeded() -> Outcome {
    let mut scenario = failing_on("Shout", cast(&["Ada", "Bo", "Cy"]))?;
    let (results, happened) = scenario
        .report(|scenario| ["Wave", "Shout", "Bow"].map(|action| scenario.act("Ada", action, "-")));
    assert_eq!(results.map(|result| result.is_ok()), [true, false, true]);
    assert_eq!(deeds(&happened), ["Ada Wave", "Ada Bow"]);
    assert_eq!(happened.iter().filter_map(Happening::event).count(), 2);
    Ok(())
}

#[test]
fn a_round_that_passes_the_limit_of_work_can_be_played_again() -> Outcome {
    let mut definition = cast(&["Ada", "Bo", "Cy"]);
    rules_of(&mut definition, "Ada").decisions.push(DecisionRule::new("Hum")?);
    let count =
        DecisionRule::new("Count([n])")?.when("Tick(SELF) = [n]")?.when("IsAgent([a]) = True")?;
    rules_of(&mut definition, "Cy").decisions.push(count);
    let mut scenario = build(definition);
    let mut unlimited = scenario.clone();
    scenario.set_work_limit(NonZeroU64::new(1));
    let error = scenario.step(None).unwrap_err();
    assert!(matches!(error, Error::Character { error: fatima_rpc::Error::TooMuchWork(1), .. }));
    scenario.set_work_limit(None);
    assert_eq!(deeds(&scenario.step(None)?), deeds(&unlimited.step(None)?));
    assert_eq!(scenario.save(), unlimited.save());
    Ok(())
}
