//! The kinds of step and plan, their annotations, and the news of goals.

mod common;

use common::{Agent, Checked, acting, plans};
use fatima_hap::Outcome::{Failure, Success};
use fatima_hap::*;

fn ending(plan: Plan, ends: &[(&str, Outcome)]) -> Vec<String> {
    let mut sam = Agent::after("G", plans([plan]));
    let mut log = sam.cycle();
    for (action, outcome) in ends {
        log = sam.end(action, *outcome).cycle();
    }
    log.retain(|line| !line.starts_with("gives up") && line != "adopts G");
    log
}

#[test]
fn parallel_plans_and_collections_count_their_successes() {
    let all = |order| acting("p", "G", &["A", "B", "C"]).in_order(order);
    let (parallel, collection) = (all(Order::Parallel), all(Order::Collection));
    assert!(ending(parallel.clone(), &[("A", Success), ("B", Success)]).is_empty());
    assert_eq!(
        ending(parallel.clone(), &[("B", Failure)]),
        ["cancels A", "cancels C", "fails at G"]
    );
    assert_eq!(
        ending(parallel.clone().needing(1), &[("A", Failure), ("B", Success)]),
        ["cancels C", "succeeds at G"]
    );
    assert_eq!(
        ending(parallel.clone().needing(2), &[("A", Failure), ("B", Failure)]),
        ["cancels C", "fails at G"]
    );
    assert_eq!(ending(parallel.needing(4), &[]), ["fails at G"]);
    let ends = [("A", Failure), ("B", Success), ("C", Failure)];
    assert!(ending(collection.clone(), &ends[..2]).is_empty());
    assert_eq!(ending(collection.clone(), &ends), ["succeeds at G"]);
    assert_eq!(ending(collection.needing(2), &ends), ["fails at G"]);
}

#[test]
fn ignored_failures_effect_only_steps_and_steps_that_end_at_once() -> Checked {
    let plan = || Plan::new("p", "G").unwrap();
    let careless = plan().step(Step::act("A")?.ignoring_failure()).step(Step::act("B")?);
    assert_eq!(ending(careless, &[("A", Failure)]), ["starts B"]);
    let humming = plan()
        .in_order(Order::Parallel)
        .step(Step::act("Hum")?.effect_only())
        .step(Step::act("A")?);
    assert_eq!(ending(humming.clone(), &[("A", Success)]), ["cancels Hum", "succeeds at G"]);
    assert!(ending(humming.clone(), &[("Hum", Success)]).is_empty());
    assert_eq!(ending(humming, &[("Hum", Failure)]), ["cancels A", "fails at G"]);
    assert_eq!(ending(plan().step(Step::succeed()), &[]), ["succeeds at G"]);
    assert_eq!(ending(plan(), &[]), ["succeeds at G"]);
    assert_eq!(ending(plan().step(Step::fail()).step(Step::act("A")?), &[]), ["fails at G"]);
    assert_eq!(ending(plan().step(Step::act("A([unbound])")?), &[]), ["fails at G"]);
    Ok(())
}

#[test]
fn persistence_renews_a_step_on_the_outcomes_that_it_names() -> Checked {
    for (persistence, after_success, after_failure) in [
        (Persistence::Never, "succeeds at G", "fails at G"),
        (Persistence::WhenFails, "succeeds at G", "starts A"),
        (Persistence::WhenSucceeds, "starts A", "fails at G"),
        (Persistence::Always, "starts A", "starts A"),
    ] {
        let plan = Plan::new("p", "G")?.step(Step::act("A")?.persistent(persistence));
        assert_eq!(ending(plan.clone(), &[("A", Success)]), [after_success]);
        assert_eq!(ending(plan, &[("A", Failure)]), [after_failure]);
    }
    Ok(())
}

#[test]
fn a_persistent_step_runs_once_a_cycle_and_a_persistent_goal_lies_dormant() -> Checked {
    let count = Step::think("Count(Sheep, Now)", "Math(Count(Sheep, Now), Plus, 1)")?;
    let tidy = GoalRule::new("Tidy")?.until("Mess(Room) = False")?.persistent(Persistence::Always);
    let mut sam = Agent::after(
        "G",
        plans([
            Plan::new("p", "G")?.step(count.persistent(Persistence::Always)),
            acting("sweep", "Tidy", &["Sweep"]),
        ])
        .goal(tidy.initial()?),
    );
    sam.tell("Count(Sheep, Now)", "0").tell("Mess(Room)", "False").cycle();
    assert_eq!(sam.cycle(), ["thinks Count(Sheep, Now) = 2"]);
    sam.tree.drop_goal("G")?;
    assert_eq!(sam.tree.goals().count(), 0);
    assert_eq!(sam.tell("Mess(Room)", "True").cycle(), ["adopts Tidy", "starts Sweep"]);
    assert_eq!(sam.tell("Mess(Room)", "False").cycle(), ["cancels Sweep", "succeeds at Tidy"]);
    assert!(sam.cycle().is_empty());
    Ok(())
}

#[test]
fn a_mental_act_is_seen_in_the_same_cycle_by_its_own_goal_and_by_others() -> Checked {
    let done = |goal| GoalRule::new(goal)?.until("Done(It) = True");
    let think =
        Plan::new("think", "G")?.step(Step::think("Done(It)", true)?).step(Step::act("Never")?);
    let mut sam = Agent::after(
        "Other",
        plans([think, acting("toil", "Other", &["Toil"])]).goal(done("G")?).goal(done("Other")?),
    );
    sam.cycle();
    sam.tree.adopt("G", None)?;
    assert_eq!(
        sam.cycle(),
        [
            "adopts G",
            "thinks Done(It) = True",
            "succeeds at G",
            "cancels Toil",
            "succeeds at Other"
        ]
    );
    assert_eq!(sam.beliefs.own_value(&"Done(It)".parse()?), Some(true.into()));
    Ok(())
}

#[test]
fn a_wait_ends_on_time_or_on_a_condition_that_binds_and_a_spawned_goal_outlives_its_plan() -> Checked
{
    let plan = Plan::new("p", "G")?
        .step(Step::wait_for(2)?)
        .step(Step::wait().until("Knocks([who]) = True")?)
        .step(Step::spawn("Greet([who])")?);
    let mut sam = Agent::after("G", plans([plan, acting("wave", "Greet([x])", &["Wave([x])"])]));
    sam.cycle();
    sam.cycle();
    assert!(sam.tree.to_string().contains("wait until time 2 "));
    sam.cycle();
    assert!(sam.tree.to_string().contains("wait until Knocks([who]) = True "));
    assert_eq!(
        sam.tell("Knocks(Bo)", "True").cycle(),
        ["succeeds at G", "adopts Greet(Bo)", "starts Wave(Bo)"]
    );
    Ok(())
}

#[test]
fn priorities_are_inherited_declared_set_and_modified() -> Checked {
    let plan = Plan::new("p", "G")?
        .in_order(Order::Parallel)
        .step(Step::act("Inherits")?)
        .step(Step::act("Modified")?.with_priority_modifier(-1.0)?)
        .step(Step::act("Set")?.with_priority(20)?)
        .step(Step::subgoal("H")?.with_priority_modifier(0.5)?);
    let rules = plans([plan, acting("q", "H", &["Declared"])])
        .goal(GoalRule::new("G")?.with_priority(4.0)?)
        .goal(GoalRule::new("H")?.with_priority(9.0)?);
    let mut sam = Agent::after("G", rules);
    sam.cycle();
    let priorities = |sam: &Agent| sam.tree.actions().map(|a| a.priority).collect::<Vec<_>>();
    assert_eq!(sam.doing(), ["Set", "Declared", "Inherits", "Modified"]);
    assert_eq!(priorities(&sam), [20.0, 9.5, 4.0, 3.0]);
    sam.tree.adopt("G", Some(6.0))?;
    assert_eq!(priorities(&sam), [20.0, 9.5, 6.0, 5.0]);
    Ok(())
}

#[test]
fn news_of_a_goal_carries_importance_likelihood_blame_and_credit() -> Checked {
    let threat = Estimate::new(0.2)?.when("Eyes([rival], Pie) = True")?.due_to("[rival]")?;
    let behaviours = plans([
        Plan::new("dine", "Dine")?.step(Step::subgoal("Fetch")?),
        acting("fetch", "Fetch", &["Reach"])
            .blaming(Attribution::to("[thief]")?.when("Took(Pie) = [thief]")?)
            .crediting(Attribution::to("Cook")?),
    ])
    .goal(GoalRule::new("Dine")?.with_importance(3.0, 7.0)?.with_likelihood(0.9)?.estimate(threat));
    let mut sam = Agent::after("Dine", behaviours);
    sam.cycle();
    let log = sam.tell("Eyes(Bo, Pie)", "True").cycle();
    assert_eq!(log, ["puts the likelihood of Dine at 0.2, due to Bo"]);
    assert!(sam.cycle().is_empty());
    let lucky = sam.clone().end("Reach", Success).cycle();
    assert_eq!(lucky.last().unwrap(), "succeeds at Dine, due to Cook");
    let happenings = sam.tell("Took(Pie)", "Bo").end("Reach", Failure).try_cycle()?;
    let Some(Happening::Goal(report)) = happenings.last() else { panic!("{happenings:?}") };
    assert_eq!(report.to_string(), "fails at Dine, due to Bo");
    assert_eq!((report.importance.failure, report.likelihood, report.depth), (7.0, 0.2, 0));
    Ok(())
}

#[test]
fn a_plan_sets_its_features_while_it_runs() -> Checked {
    let mut sam =
        Agent::after("G", plans([acting("bluff", "G", &["Glare"]).showing("Aggressive", 6.0)?]));
    assert!(sam.try_cycle()?.contains(&Happening::FeaturesChanged));
    assert_eq!(Vec::from_iter(sam.tree.features()), [(&"Aggressive".parse()?, 6.0, "bluff")]);
    assert!(sam.end("Glare", Success).try_cycle()?.contains(&Happening::FeaturesChanged));
    assert_eq!(sam.tree.features().count(), 0);
    Ok(())
}

#[test]
fn a_mental_act_can_delete_and_ascribe_and_fails_on_a_meta_belief_or_a_missing_value() -> Checked {
    let plan =
        |belief, value| Plan::new("p", "G").unwrap().step(Step::think(belief, value).unwrap());
    assert_eq!(ending(plan("Has(Pie)", "-"), &[]), ["thinks Has(Pie) = -", "succeeds at G"]);
    assert_eq!(ending(plan("ToM(Bo, Has(Pie))", "True"), &[])[1], "succeeds at G");
    assert_eq!(ending(plan("Has(Pie)", "Unknown(Thing)"), &[]), ["fails at G"]);
    assert_eq!(ending(plan("Tick(SELF)", "3"), &[]), ["fails at G"]);
    assert_eq!(
        plans([plan("Tick(SELF)", "3")]).lint(&Default::default())[0].code,
        "computed-belief"
    );
    Ok(())
}
