//! Selection, feasibility, commitment, urgency and resolving.

mod common;

use common::*;
use fatima_needs::goals::*;
use fatima_needs::{Drive, Needs, Urge};

type List = Agenda<String, String>;

/// Plans two complex actions for any goal but those that are `impossible`.
fn think(agenda: &mut List, needs: &Needs, goals: &[Goal], impossible: &[&str]) -> Vec<String> {
    let mut planner = |goal: &Goal, _: &[Drive]| {
        let goal = goal.name().to_string();
        (!impossible.contains(&&*goal)).then(|| vec![format!("go {goal}"), goal])
    };
    let notes = agenda.deliberate(&needs.drives(), goals, &mut ByPriority::default(), &mut planner);
    notes.iter().map(Note::to_string).collect()
}

fn step(agenda: &mut List) -> Step<String> {
    agenda.next(&mut |action: &String| Some(action.split(' ').map(String::from).collect()))
}

fn listed(agenda: &List) -> Vec<String> {
    agenda.plans().map(|plan| plan.goal().to_string()).collect()
}

fn man_with(changes: &[&str]) -> Needs {
    let mut needs = man();
    apply(&mut needs, changes);
    needs
}

const NOTHING: [&str; 0] = [];

#[test]
fn a_need_is_queued_once_and_an_urgent_one_clears_the_others_once() {
    let (agenda, goals) = (&mut List::default(), &Goal::human());
    assert_eq!(think(agenda, &man(), goals, &[]), NOTHING);
    let mut needs = man_with(&["Set(Boredom, 2)"]);
    assert_eq!(think(agenda, &needs, goals, &[]), ["Wander for Boredom: adopted"]);
    step(agenda);

    apply(&mut needs, &["Set(Energy, 1400)"]);
    assert_eq!(think(agenda, &needs, goals, &[]), ["Eat for Hunger: adopted"]);
    assert_eq!(think(agenda, &needs, goals, &[]), NOTHING);
    assert_eq!(listed(agenda), ["Wander", "Eat"]);

    apply(&mut needs, &["Set(Bladder, 400)"]);
    let expected = [
        "Wander for Boredom: interrupted, as Bladder is urgent",
        "Eat for Hunger: interrupted, as Bladder is urgent",
        "Void for Bladder: adopted",
    ];
    assert_eq!(think(agenda, &needs, goals, &[]), expected);
    // Its own plan goes on from where it was, however often the agent thinks.
    for atom in ["go", "Void", "Void"] {
        assert_eq!(step(agenda), Step::Act(atom.into()));
        assert_eq!(think(agenda, &needs, goals, &[]), NOTHING);
    }
    assert_eq!(step(agenda), Step::Idle);
}

#[test]
fn a_queued_plan_jumps_the_queue_when_its_need_turns_urgent() {
    let (agenda, goals) = (&mut List::default(), &Goal::human());
    think(agenda, &man_with(&["Set(Boredom, 2)"]), goals, &[]);
    step(agenda);
    think(agenda, &man_with(&["Set(Energy, 1400)"]), goals, &[]);
    let mut sated = agenda.clone();
    let notes = think(agenda, &man_with(&["Set(Energy, 600)"]), goals, &[]);
    assert_eq!(notes, ["Wander for Boredom: interrupted, as Hunger is urgent"]);
    assert_eq!(listed(agenda), ["Eat"]);

    let notes = think(&mut sated, &man(), goals, &[]);
    assert_eq!(notes, ["Eat for Hunger: dropped, as the need has passed"]);
    assert_eq!(listed(&sated), ["Wander"]);
}

#[test]
fn an_infeasible_goal_yields_to_the_next() {
    let needs = man_with(&["Set(Energy, 1400)", "Add(Water, -2200)"]);
    let notes = think(&mut List::default(), &needs, &Goal::human(), &["Drink", "Eat"]);
    let expected = [
        "Drink for Thirst: not feasible",
        "Eat for Hunger: not feasible",
        "Rest for Hunger: adopted",
    ];
    assert_eq!(notes, expected);
}

#[test]
fn a_goal_that_undermines_a_stronger_need_is_passed_over() {
    let eat = |name, strength| Goal::new(name).unwrap().supports("Hunger", strength).unwrap();
    let goals = [eat("Eat(Ham)", 1.0).undermines("Thirst", 0.1).unwrap(), eat("Eat(Bread)", 0.3)];
    let parched = man_with(&["Set(Energy, 1400)", "Add(Water, -1500)"]);
    assert_eq!(
        think(&mut List::default(), &parched, &goals, &[]),
        [
            "Eat(Ham) for Hunger: passed over, as it undermines Thirst",
            "Eat(Bread) for Hunger: adopted"
        ]
    );
    let starved = man_with(&["Set(Energy, 600)", "Add(Water, -800)"]);
    assert_eq!(
        think(&mut List::default(), &starved, &goals, &[]),
        ["Eat(Ham) for Hunger: adopted"]
    );
}

#[test]
fn adverts_are_discounted_by_distance() {
    let advert = |name, strength, distance| {
        Goal::new(name)
            .unwrap()
            .supports("Hunger", strength)
            .unwrap()
            .at_distance(distance)
            .unwrap()
    };
    let needs = man_with(&["Set(Energy, 1400)"]);
    for (distance, winner) in [(9.0, "Feast"), (11.0, "Snack")] {
        let rest = advert("Rest", 5.0, 0.0).last_resort();
        let goals = [rest, advert("Snack", 0.5, 0.0), advert("Feast", 1.0, distance)];
        let agenda = &mut List::default();
        think(agenda, &needs, &goals, &[]);
        assert_eq!(listed(agenda), [winner]);
    }
    assert!(Goal::new("Eat").unwrap().at_distance(f64::NAN).is_err());
}

#[test]
fn every_part_can_be_replaced_and_no_body_is_needed() {
    struct Contrary;
    impl Selector for Contrary {
        fn select<'a>(
            &mut self,
            all: &'a [Drive],
            goals: &'a [Goal],
        ) -> Vec<(&'a Drive, &'a Goal)> {
            all.iter().zip(goals).rev().collect()
        }
    }
    let drives =
        [("Fuel", 9.0), ("Paint", 1.0)].map(|it| Drive::new(it.0, it.1, Urge::Active).unwrap());
    let goals = ["Refuel", "Repaint"].map(|name| Goal::new(name).unwrap());
    let selector: &mut dyn Selector = &mut Contrary;
    let mut agenda = Agenda::<u8, u8>::default();
    agenda.deliberate(&drives, &goals, selector, &mut |_: &Goal, _: &[Drive]| Some(vec![0, 2, 9]));

    let mut resolver = |count: &u8| (*count < 9).then(|| (0..*count).collect());
    assert_eq!([(); 2].map(|()| agenda.next(&mut resolver)), [Step::Act(0), Step::Act(1)]);
    let Step::Failed(note) = agenda.next(&mut resolver) else { panic!("9 cannot be resolved") };
    assert_eq!(note.to_string(), "Repaint for Paint: failed");
    assert_eq!(agenda.next(&mut resolver), Step::Idle);
}
