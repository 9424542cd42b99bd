//! Aggregate priority, the hierarchies, the report and the meta-beliefs.

mod common;

use common::*;
use fatima_knowledge_base::{Conditions, KnowledgeBase, Registry, Rng, Solver};
use fatima_needs::*;

fn priority(needs: &Needs, need: &str) -> f64 {
    needs.priority(&name(need)).unwrap()
}

fn urge(needs: &Needs, need: &str) -> Urge {
    needs.drives().iter().find(|drive| drive.need == name(need)).unwrap().urge
}

#[test]
fn at_equal_intensity_bladder_beats_thirst_sleep_and_hunger() {
    let mut needs = man();
    assert_eq!(needs.strongest(), None);
    for (need, change) in [
        ("Hunger", "Set(Energy, 1400)"),
        ("Sleep", "Set(SleepPressure, 0.7)"),
        ("Thirst", "Add(Water, -800)"),
        ("Bladder", "Set(Bladder, 260)"),
    ] {
        apply(&mut needs, &[change]);
        assert_eq!((intensity(&needs, need), needs.strongest()), (2, Some(&name(need))));
    }
}

#[test]
fn boredom_5_beats_hunger_2_and_loses_to_hunger_3() {
    let mut needs = man();
    apply(&mut needs, &["Set(Boredom, 5)", "Set(Energy, 1400)"]);
    assert_eq!([priority(&needs, "Boredom"), priority(&needs, "Hunger")], [5.0, 4.2]);
    assert_eq!(needs.strongest(), Some(&name("Boredom")));
    apply(&mut needs, &["Set(Energy, 1000)"]);
    assert_eq!((priority(&needs, "Hunger"), needs.strongest()), (6.3, Some(&name("Hunger"))));
}

#[test]
fn either_hierarchy_ranks_the_same_motivations() {
    let changes = ["Set(Boredom, 5)", "Set(Energy, 1400)", "Set(Company, 10)"];
    let ranked = |hierarchy| {
        let mut blueprint = sociable();
        blueprint.hierarchy = hierarchy;
        let mut needs = agent(blueprint);
        apply(&mut needs, &changes);
        ["Hunger", "Social", "Boredom"].map(|need| (priority(&needs, need), urge(&needs, need)))
    };
    use Urge::*;
    assert_eq!(ranked(Hierarchy::erg()), [(4.2, Active), (8.0, Urgent), (5.0, Urgent)]);
    assert_eq!(ranked(Hierarchy::maslow()), [(7.0, Active), (12.0, Urgent), (5.0, Urgent)]);
    let mut strict = Hierarchy::maslow();
    strict.progression = Progression::Sequential;
    assert_eq!(ranked(strict), [(7.0, Active), (0.0, Waiting), (0.0, Waiting)]);
}

#[test]
fn a_frustrated_need_regresses_only_if_asked_to() {
    let changes =
        ["Set(Boredom, 4)", "Set(Energy, 1600)", "Set(SleepPressure, 0)", "Frustrate(Boredom)"];
    let mut plain = man();
    apply(&mut plain, &changes);
    assert_eq!(plain.strongest(), Some(&name("Boredom")));

    let mut blueprint = sociable();
    blueprint.hierarchy.regression = 0.5;
    let mut needs = agent(blueprint);
    apply(&mut needs, &changes);
    assert_eq!([priority(&needs, "Boredom"), priority(&needs, "Hunger")], [2.0, 4.1]);
    assert_eq!(needs.strongest(), Some(&name("Hunger")));
    assert!(needs.report().to_string().contains("3 (Existence) + 2 (regression) = 4.1, active"));

    // The nearest lower tier takes it.
    apply(&mut needs, &["Set(Company, 30)"]);
    assert_eq!([priority(&needs, "Social"), priority(&needs, "Hunger")], [6.0, 2.1]);

    for relief in [&["Encourage(Boredom)"][..], &["Set(Boredom, 3)", "Set(Boredom, 4)"]] {
        let mut relieved = needs.clone();
        apply(&mut relieved, relief);
        assert_eq!(priority(&relieved, "Boredom"), 4.0);
    }
}

#[test]
fn the_report_shows_the_arithmetic() {
    let mut needs = man();
    needs.advance(Span::hours(3));
    let expected = "11:00, awake, activity Idle
Boredom: Bored stiff, as Boredom is 6 (zone 5 to 6); intensity 5 × 1 × 1 (Growth) = 5, urgent
Hunger: Slightly hungry, as Energy is 1443 kcal (zone 1154 to 1484); intensity 2 × 0.7 × 3 (Existence) = 4.2, active
Bladder: Normal, as Bladder is 188 ml (zone 150 to 250); intensity 1 × 1 × 3 (Existence) = 3, quiet
Sleep: Normal, as SleepPressure is 0.313 (zone 0.241 to 0.741); intensity 1 × 0.8 × 3 (Existence) = 2.4, quiet
Thirst: Quenched, as Water is 41609 ml (zone 41571 to 42760); intensity 0 × 0.9 × 3 (Existence) = 0, quiet";
    assert_eq!(needs.report().to_string(), expected);
}

fn answers(needs: Option<&Needs>, condition: &str) -> Vec<String> {
    let mut registry = Registry::default();
    register(&mut registry).unwrap();
    let sam = KnowledgeBase::with_registry("Sam", registry).unwrap();
    let mind: [&dyn std::any::Any; 1] = [needs.map_or(&(), |needs| needs)];
    let found = Solver::with_mind(&sam, &mind, Rng::default())
        .query(&Conditions::parse([condition]).unwrap())
        .unwrap();
    let row = |row: &fatima_knowledge_base::Solution| {
        ["n", "v"].iter().filter_map(|it| row.get(it)).map(Name::to_string).collect::<Vec<_>>()
    };
    found.iter().map(|it| row(it).join(" ")).collect()
}

#[test]
fn rules_read_the_owner_s_needs() {
    let mut needs = man();
    apply(&mut needs, &["Set(Energy, 600)", "Set(Bladder, 250)", "Sleep"]);
    let cases: &[(&str, &[&str])] = &[
        ("NeedLevel(energy) = [v]", &["600"]),
        ("NeedLevel([n]) = 250", &["Bladder"]),
        ("NeedIntensity([n]) >= 2", &["Hunger", "Bladder"]),
        ("NeedFeeling(Hunger) = [v]", &["VeryHungry"]),
        ("NeedPriority([n]) = 8.4", &["Hunger"]),
        ("NeedUrge([n]) = Urgent", &["Hunger"]),
        ("StrongestNeed(SELF) = [v]", &["Hunger"]),
        ("StrongestNeed([n]) = [v]", &["Sam Hunger"]),
        ("NeedIntensity(StrongestNeed(SELF)) = [v]", &["4"]),
        ("NeedActivity(SELF) = [v]", &["Asleep"]),
        ("StrongestNeed(John) = [v]", &[]),
        ("NeedLevel(Mana) = [v]", &[]),
        ("NeedIntensity(3) = [v]", &[]),
        ("ToM(John, NeedIntensity(Hunger)) = [v]", &[]),
        ("ToM(John, StrongestNeed([n])) = [v]", &[]),
    ];
    for (condition, expected) in cases {
        assert_eq!(answers(Some(&needs), condition), *expected, "{condition}");
        assert_eq!(answers(None, condition), [""; 0], "{condition}");
    }
    assert_eq!(answers(Some(&man()), "StrongestNeed(SELF) = [v]"), [""; 0]);
}
