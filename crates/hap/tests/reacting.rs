//! The execution loop: pruning, the arbiter, priorities, conflicts, demons and sensors.

mod common;

use common::{Agent, Checked, acting, plans};
use fatima_hap::Outcome::{Failure, Success};
use fatima_hap::*;
use fatima_knowledge_base::Rng;

#[test]
fn a_success_test_that_is_already_true_runs_no_action() -> Checked {
    let rule = GoalRule::new("Open([it])")?.until("IsOpen([it]) = True")?;
    let mut sam =
        Agent::after("Open(Door)", plans([acting("push", "Open(*)", &["Push"])]).goal(rule));
    assert_eq!(
        sam.tell("IsOpen(Door)", "True").cycle(),
        ["adopts Open(Door)", "succeeds at Open(Door)"]
    );
    assert_eq!(sam.tree.to_string(), "");
    Ok(())
}

fn nested() -> Checked<Behaviours> {
    Ok(plans([
        Plan::new("outer", "Enter")?.step(Step::subgoal("Unlock")?).step(Step::act("Push")?),
        acting("inner", "Unlock", &["Turn", "Rattle"])
            .in_order(Order::Parallel)
            .as_long_as("Has(Key) = True")?,
    ])
    .goal(GoalRule::new("Enter")?.until("Inside(SELF) = True")?))
}

#[test]
fn a_success_test_ends_all_descendants_in_that_cycle_from_the_outside_in() -> Checked {
    let mut sam = Agent::after("Enter", nested()?);
    sam.tell("Has(Key)", "True").cycle();
    assert_eq!(
        sam.tree.to_string(),
        "goal Enter (priority 1): active\n  plan \"outer\": step 1 of 2\n    \
         goal Unlock (priority 1): active\n      plan \"inner\": parallel, 0 of 2 succeeded\n        \
         act Turn (priority 1): running\n        act Rattle (priority 1): running\n"
    );
    let path: Vec<_> =
        sam.tree.actions().next().unwrap().goals.iter().map(|g| g.to_string()).collect();
    assert_eq!(path, ["Enter", "Unlock"]);
    // The inner context breaks too, but the outer test comes first, so no plan fails.
    let log = sam.tell("Inside(Sam)", "True").tell("Has(Key)", "False").cycle();
    assert_eq!(log, ["cancels Turn", "cancels Rattle", "drops Unlock", "succeeds at Enter"]);
    Ok(())
}

#[test]
fn the_most_specific_plan_runs_and_a_failed_one_is_not_retried() -> Checked {
    let fly =
        acting("fly", "Travel", &["Fly"]).with_specificity(2.0)?.as_long_as("Sky(Now) = Clear")?;
    let mut sam = Agent::after(
        "Travel",
        plans([acting("walk", "Travel", &["Walk"]).with_specificity(1.0)?, fly]),
    );
    assert_eq!(sam.tell("Sky(Now)", "Clear").cycle(), ["adopts Travel", "starts Fly"]);
    assert_eq!(
        sam.tell("Sky(Now)", "Storm").cycle(),
        [
            "cancels Fly",
            "gives up \"fly\" for Travel: its context condition stopped holding",
            "has a setback in Travel",
            "starts Walk"
        ]
    );
    let log = sam.tell("Sky(Now)", "Clear").end("Walk", Failure).cycle();
    assert_eq!(log, ["gives up \"walk\" for Travel: step 1 failed", "fails at Travel"]);
    // Only that instance of the goal excluded it.
    sam.tree.adopt("Travel", None)?;
    assert_eq!(sam.cycle(), ["adopts Travel", "starts Fly"]);
    Ok(())
}

#[test]
fn an_action_that_uses_up_its_context_still_succeeds() -> Checked {
    let mut sam = Agent::after(
        "Dine",
        plans([acting("eat", "Dine", &["Eat"]).as_long_as("Has(Pie) = True")?]),
    );
    sam.tell("Has(Pie)", "True").cycle();
    assert_eq!(sam.tell("Has(Pie)", "False").end("Eat", Success).cycle(), ["succeeds at Dine"]);
    Ok(())
}

#[test]
fn ties_between_plans_and_between_bindings_are_seeded() -> Checked {
    let behaviours = plans([
        acting("wave", "Greet", &["Wave([x])"]).when("Near([x]) = True")?,
        acting("nod", "Greet", &["Nod"]),
    ]);
    let chosen = |seed| {
        let mut sam = Agent::after("Greet", behaviours.clone());
        sam.rng = Rng::resume(seed, 0);
        sam.tell("Near(Bo)", "True").tell("Near(Cy)", "True").cycle();
        sam.doing().remove(0)
    };
    assert!((0..20).all(|seed| chosen(seed) == chosen(seed)));
    let all: std::collections::BTreeSet<_> = (0..40).map(chosen).collect();
    assert_eq!(Vec::from_iter(all), ["Nod", "Wave(Bo)", "Wave(Cy)"]);
    Ok(())
}

#[test]
fn compatible_actions_overlap_and_the_lower_of_a_conflict_is_suspended_and_resumes() -> Checked {
    let behaviours = plans([
        acting("hop", "Play", &["Jump", "Turn"]).in_order(Order::Parallel),
        acting("duck", "Hide", &["Crouch"]),
    ]);
    let mut sam =
        Agent::after("Play", behaviours.conflict(Conflict::over("Legs", ["Jump", "Crouch"])?));
    sam.cycle();
    assert_eq!(sam.doing(), ["Jump", "Turn"]);
    sam.tree.adopt("Hide", Some(5.0))?;
    assert_eq!(sam.cycle(), ["adopts Hide", "suspends Jump", "starts Crouch"]);
    assert!(
        sam.tree.to_string().contains("act Jump (priority 1): suspended, while Crouch has Legs")
    );
    assert_eq!(sam.end("Crouch", Success).cycle(), ["succeeds at Hide", "resumes Jump"]);

    // An equal priority waits its turn, until the host raises it.
    sam.tree.adopt("Hide", Some(1.0))?;
    assert_eq!(sam.cycle(), ["adopts Hide"]);
    assert!(!sam.tree.adopt("Hide", Some(2.0))?);
    assert_eq!(sam.cycle(), ["suspends Jump", "starts Crouch"]);
    let ended: Vec<_> = sam.tree.drop_goal("Hide")?.iter().map(Happening::to_string).collect();
    assert_eq!(ended, ["cancels Crouch", "drops Hide"]);
    assert_eq!(sam.cycle(), ["resumes Jump"]);
    Ok(())
}

#[test]
fn with_100_goals_and_a_budget_of_10_the_highest_priorities_run() -> Checked {
    let mut sam = Agent::new(plans([acting("do", "Job([n])", &["Do([n])"])]).with_budget(10)?);
    for job in (0..100).map(|at| at * 37 % 100) {
        sam.tree.adopt(format!("Job({job})"), Some(job.into()))?;
    }
    sam.cycle();
    assert_eq!(sam.doing(), ["Do(99)", "Do(98)", "Do(97)", "Do(96)", "Do(95)"]);
    (1..20).for_each(|_| drop(sam.cycle()));
    assert_eq!(sam.doing().len(), 100);
    Ok(())
}

#[test]
fn a_sensor_is_on_only_while_a_goal_needs_it_and_stale_beliefs_are_not_read() -> Checked {
    let behaviours = plans([
        Plan::new("later", "Live")?.step(Step::act("Doze")?).step(Step::subgoal("Hunt")?),
        acting("chase", "Hunt", &["Chase([x])"]).when("Sees([x]) = True")?,
        acting("sniff", "Track", &["Sniff"]).when("Smells(*) = True")?,
    ]);
    let behaviours = behaviours
        .sensor(Sensor::new("Nose", ["Smells(*)"])?)
        .sensor(Sensor::new("Eyes", ["Sees(*)"])?);
    let mut sam = Agent::after("Live", behaviours);
    sam.tell("Sees(Ghost)", "True");
    let mut polled = Vec::new();
    for cycle in 0..4 {
        let sensors: Vec<String> = sam.tree.sensors().map(|s| s.name().to_string()).collect();
        if sensors == ["Eyes"] {
            sam.tell("Sees(Ghost)", "-").tell("Sees(Hare)", "True");
        }
        polled.push(sensors.concat());
        sam.cycle();
        if cycle == 0 {
            sam.end("Doze", Success);
        }
    }
    assert_eq!(polled, ["", "", "Eyes", ""]);
    assert_eq!(sam.doing(), ["Chase(Hare)"]);
    Ok(())
}

#[test]
fn a_demon_fires_when_its_conditions_come_to_hold_and_a_repeating_one_while_they_do() -> Checked {
    let demon =
        Demon::new("alarm", "Flee([x])")?.when("Threat([x]) = [how]")?.with_priority("[how]")?;
    for (demon, again) in [(demon.clone(), 0), (demon.repeating(), 1)] {
        let mut sam = Agent::new(plans([acting("run", "Flee([x])", &["Run([x])"])]).demon(demon));
        assert!(sam.cycle().is_empty());
        sam.tell("Threat(Wolf)", "7").cycle();
        assert_eq!(sam.tree.actions().next().unwrap().priority, 7.0);
        sam.end("Run(Wolf)", Success).cycle();
        assert_eq!(sam.doing().len(), again);
        sam.tell("Threat(Wolf)", "-").cycle();
        sam.tell("Threat(Wolf)", "2").cycle();
        assert_eq!(sam.doing(), ["Run(Wolf)"]);
    }
    Ok(())
}

#[test]
fn runaway_recursion_ends_in_an_error_that_names_the_goal_and_the_rest_goes_on() -> Checked {
    let again = || Step::subgoal("Fret");
    let counting = Plan::new("on", "Fret([n])")?.when("Math([n], Plus, 1) = [m]")?;
    for (goal, plan) in [
        ("Fret", Plan::new("deep", "Fret")?.step(again()?)),
        (
            "Fret",
            Plan::new("wide", "Fret")?.in_order(Order::Parallel).step(again()?).step(again()?),
        ),
        ("Fret(0)", counting.step(Step::spawn("Fret([m])")?)),
        ("Fret(0)", Plan::new("long", "Fret([x])")?.step(Step::subgoal("Fret(S(S(S([x]))))")?)),
    ] {
        let mut sam = Agent::after(goal, plans([plan, acting("hum", "Idle", &["Hum"])]));
        sam.tree.adopt("Idle", Some(0.0))?;
        let error = (0..100).find_map(|_| sam.try_cycle().err()).unwrap();
        assert!(error.to_string().contains("the goal `Fret"), "{error}");
        sam.cycle();
        assert_eq!(sam.tree.goals().map(|goal| goal.to_string()).collect::<Vec<_>>(), ["Idle"]);
        assert_eq!(sam.doing(), ["Hum"]);
    }
    Ok(())
}

#[test]
fn reports_go_by_id_or_by_name_and_count_once() -> Checked {
    let mut sam = Agent::after(
        "Hail(SELF)",
        plans([Plan::new("p", "Hail([x])")?.step(Step::act_on("Call", "[x]")?)]),
    );
    assert!(!sam.tree.adopt("Hail(Sam)", None)?);
    sam.cycle();
    let call = sam.tree.actions().next().unwrap();
    assert!(!sam.tree.report_action(&call.action, &"Bo".parse()?, Success));
    assert!(sam.tree.report_action(&call.action, &"Sam".parse()?, Success));
    assert!(!sam.tree.report(call.id, Failure) && !sam.tree.report(ActionId(999), Failure));
    assert_eq!(sam.cycle(), ["succeeds at Hail(Sam)"]);
    Ok(())
}

#[test]
fn conditions_can_ask_what_is_being_pursued() -> Checked {
    let behaviours =
        plans([acting("a", "Serve(*)", &["Pour"]), acting("b", "Chat([x])", &["Talk([x])"])])
            .demon(Demon::new("small talk", "Chat([x])")?.when("IsPursuing(Serve([x])) = True")?)
            .demon(Demon::new("idle", "Chat(Nobody)")?.when("IsPursuing(Serve(*)) = False")?);
    let mut sam = Agent::after("Serve(Bo)", behaviours);
    sam.cycle();
    assert_eq!(sam.doing(), ["Pour", "Talk(Bo)"]);
    Ok(())
}
