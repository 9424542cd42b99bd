//! Each of the 22 emotions, the paper's examples, mood, decay, and the two semantics.

use std::any::Any;

use fatima_emotional_appraisal::AppraisalVariable::*;
use fatima_emotional_appraisal::{
    AppraisalRule, AppraisalRules, AppraisalVariable, EmotionType, EmotionalState, Goal, Mood,
    Reaction, Setting, Temperament, register,
};
use fatima_knowledge_base::Semantics::{Paper, Toolkit};
use fatima_knowledge_base::{Conditions, KnowledgeBase, Registry, Rng, Semantics, Solver};
use fatima_wfn::Time;

type Sets<'a> = &'a [(AppraisalVariable, f64, &'a str)];

const MOVE: &str = "Event(Action-End, Bo, Move, Ada)";

fn react(
    state: &mut EmotionalState,
    semantics: Semantics,
    event: &str,
    tick: u64,
    sets: Sets,
) -> Reaction {
    let ada = KnowledgeBase::new("Ada").unwrap();
    let rule = AppraisalRule::on("Event(*, [s], *, [t])").unwrap();
    let rule = sets.iter().fold(rule, |rule, set| rule.set(set.0, set.1, set.2).unwrap());
    let (rules, event) =
        (AppraisalRules::new(ada.registry(), [rule], semantics), event.parse().unwrap());
    state.react(&rules.appraise(&mut Solver::new(&ada), &event).unwrap(), Time::ticks(tick))
}

fn listed(state: &EmotionalState, tick: u64) -> String {
    let feelings = state.emotions(Time::ticks(tick));
    let each = feelings.map(|f| format!("{} {:.2} {}", f.kind(), f.intensity(), f.target()));
    each.collect::<Vec<_>>().join(", ")
}

fn felt(semantics: Semantics, likelihood: f64, sets: Sets) -> String {
    let mut state = EmotionalState::default();
    state.set_goal(Goal::new("Win", 5.0, likelihood).unwrap());
    react(&mut state, semantics, MOVE, 0, sets);
    listed(&state, 0)
}

macro_rules! each_emotion {
    ($($test:ident: $likelihood:literal $sets:expr => $expected:literal;)*) => {$(
        #[test]
        fn $test() {
            assert_eq!(felt(Paper, $likelihood, &$sets), $expected);
        }
    )*};
}

// The last six are the rows of the paper's table of likelihoods.
each_emotion! {
    joy: 0.5 [(Desirability, 4.0, "-")] => "Joy 4.00 -";
    distress: 0.5 [(Desirability, -40.0, "-")] => "Distress 10.00 -";
    happy_for: 0.5 [(Desirability, 1.0, "-"), (DesirabilityForOthers, 5.0, "Cy")] => "Happy-For 3.00 Cy";
    gloating: 0.5 [(Desirability, 1.0, "-"), (DesirabilityForOthers, -5.0, "Cy")] => "Gloating 3.00 Cy";
    resentment: 0.5 [(Desirability, -3.0, "-"), (DesirabilityForOthers, 5.0, "Cy")] => "Resentment 4.00 Cy";
    pity: 0.5 [(Desirability, -3.0, "-"), (DesirabilityForOthers, -5.0, "Cy")] => "Pity 4.00 Cy";
    pride: 0.5 [(Praiseworthiness, 3.0, "SELF")] => "Pride 3.00 SELF";
    shame: 0.5 [(Praiseworthiness, -3.0, "Ada")] => "Shame 3.00 SELF";
    admiration: 0.5 [(Praiseworthiness, 3.0, "-")] => "Admiration 3.00 Bo";
    reproach: 0.5 [(Praiseworthiness, -3.0, "Cy")] => "Reproach 3.00 Cy";
    love: 0.5 [(Like, 10.0, "Cake")] => "Love 7.00 Cake";
    hate: 0.5 [(Like, -2.0, "-")] => "Hate 1.40 Bo";
    gratification: 0.5 [(Desirability, 2.0, "-"), (Praiseworthiness, 4.0, "SELF")] => "Gratification 3.00 SELF";
    remorse: 0.5 [(Desirability, -2.0, "-"), (Praiseworthiness, -4.0, "SELF")] => "Remorse 3.00 SELF";
    gratitude: 0.5 [(Desirability, 2.0, "-"), (Praiseworthiness, 6.0, "[s]")] => "Gratitude 4.00 Bo";
    anger: 0.5 [(Desirability, -2.0, "-"), (Praiseworthiness, -6.0, "[s]")] => "Anger 4.00 Bo";
    hope: 0.2 [(GoalProbability, 0.3, "Win")] => "Hope 2.50 -";
    relief: 0.2 [(GoalProbability, 0.6, "Win")] => "Relief 2.40 -";
    fear: 0.8 [(GoalProbability, -0.3, "Win")] => "Fear 2.50 -";
    disappointment: 0.8 [(GoalProbability, -0.6, "Win")] => "Disappointment 2.40 -";
    fears_confirmed: 0.2 [(GoalProbability, -0.2, "Win")] => "Fears-Confirmed 5.00 -";
    satisfaction: 0.8 [(GoalProbability, 0.2, "Win")] => "Satisfaction 5.00 -";
}

#[test]
fn the_semantics_differ_as_documented() {
    let cases: [(f64, Sets, &str, &str); 8] = [
        (0.5, &[(Praiseworthiness, 3.0, "-")], "Admiration 3.00 Bo", "Pride 3.00 SELF"),
        (0.5, &[(Praiseworthiness, 3.0, "Ada")], "Pride 3.00 SELF", "Admiration 3.00 Ada"),
        (0.5, &[(Praiseworthiness, 3.0, "[t]")], "Pride 3.00 SELF", "Pride 3.00 SELF"),
        (0.5, &[(Like, 10.0, "Cake")], "Love 7.00 Cake", "Love 7.00 Bo"),
        // The paper's lost queen: distress at the loss, admiration for the move.
        (
            0.5,
            &[(Desirability, -6.0, "-"), (Praiseworthiness, 1.0, "[s]")],
            "Admiration 1.00 Bo, Distress 6.00 -",
            "Anger 2.50 Bo",
        ),
        (
            0.5,
            &[(Praiseworthiness, 1.0, "Bo"), (Praiseworthiness, -2.0, "Cy")],
            "Admiration 1.00 Bo, Reproach 2.00 Cy",
            "Reproach 2.00 Cy",
        ),
        // An expected goal fails: both emotions, and the confirmed one is the stronger.
        (
            0.8,
            &[(GoalProbability, -1.0, "Win")],
            "Disappointment 3.20 -, Fears-Confirmed 5.29 -",
            "Disappointment 5.00 -",
        ),
        (0.2, &[(GoalProbability, 0.6, "Win")], "Relief 2.40 -", "Hope 4.00 -"),
    ];
    for (likelihood, sets, paper, toolkit) in cases {
        assert_eq!(felt(Paper, likelihood, sets), paper);
        assert_eq!(felt(Toolkit, likelihood, sets), toolkit);
    }
}

#[test]
fn the_papers_competitive_player_has_other_thresholds() {
    let mut temperament = Temperament::default();
    temperament.set_threshold(EmotionType::Admiration, 5.0).unwrap();
    temperament.set_decay_rate(EmotionType::Distress, 0.5).unwrap();
    let mut state = EmotionalState::new(temperament);
    react(&mut state, Paper, MOVE, 0, &[(Desirability, -6.0, "-"), (Praiseworthiness, 4.0, "[s]")]);
    assert_eq!(listed(&state, 30), "Distress 3.00 -");
}

#[test]
fn mood_colours_emotions_and_both_fade() {
    let mut state = EmotionalState::default();
    state.set_mood(Mood::new(-4.0).unwrap(), Time::ZERO);
    react(&mut state, Paper, MOVE, 60, &[(Desirability, 0.5, "-")]);
    assert_eq!(listed(&state, 60), "", "0.5 - 2 × 0.3 is not felt");
    react(&mut state, Paper, MOVE, 60, &[(Desirability, -1.0, "-")]);
    assert_eq!(listed(&state, 60), "Distress 1.60 -");
    assert_eq!(state.mood(Time::ticks(120)).get(), -1.24);
    assert_eq!((listed(&state, 119), listed(&state, 120)), ("Distress 0.10 -".into(), "".into()));
    assert_eq!(state.mood(Time::ticks(200)).get(), 0.0);
}

#[test]
fn a_new_value_replaces_the_feeling_about_the_old_one() {
    for (semantics, expected) in
        [(Paper, "Distress 1.00 -"), (Toolkit, "Love 0.70 Bo, Distress 1.00 -")]
    {
        let mut state = EmotionalState::default();
        let sets = [(Desirability, 1.0, "-"), (Like, 1.0, "-")];
        react(&mut state, semantics, "Event(Property-Change, Bo, Hp(Ada), 9)", 0, &sets);
        let sets = [(Desirability, -1.0, "-")];
        react(&mut state, semantics, "Event(Property-Change, Bo, Hp(Ada), 2)", 0, &sets);
        assert_eq!(listed(&state, 0), expected);
    }
}

#[test]
fn ten_falls_of_a_tenth_end_a_goal_and_its_fears() {
    let mut state = EmotionalState::default();
    state.set_goal(Goal::new("Win", 5.0, 1.0).unwrap());
    for _ in 0..10 {
        react(&mut state, Paper, MOVE, 0, &[(GoalProbability, -0.1, "Win")]);
    }
    assert_eq!(
        (state.goals()[0].likelihood(), listed(&state, 0)),
        (0.0, "Fears-Confirmed 5.00 -".into())
    );
}

#[test]
fn reactions_undo_exactly_even_across_sweeps() {
    let mut state = EmotionalState::default();
    state.set_goal(Goal::new("Win", 5.0, 0.5).unwrap());
    let mut history = Vec::new();
    for step in 0..60u32 {
        let before = format!("{state:?}");
        let event = format!("Event(Property-Change, Bo, Hp({}), 1)", step % 7);
        let sign = f64::from(step % 3) - 1.0;
        let sets = [(Desirability, 3.0 * sign, "-"), (GoalProbability, 0.4 * sign, "Win")];
        let event = if step % 2 == 0 { MOVE } else { &event };
        history.push((before, react(&mut state, Paper, event, u64::from(step) * 20, &sets)));
    }
    for (before, reaction) in history.into_iter().rev() {
        state.undo(reaction);
        assert_eq!(format!("{state:?}"), before);
    }
}

#[test]
fn meta_beliefs_read_the_state() {
    let mut state = EmotionalState::default();
    state.set_goal(Goal::new("Win", 5.0, 0.25).unwrap());
    let mut temperament = Temperament::default();
    temperament.set(Setting::MoodOnEmotion, 0.0).unwrap();
    state.set_temperament(temperament);
    react(&mut state, Paper, "Event(Action-End, Cy, Sing, -)", 0, &[(Desirability, 8.0, "-")]);
    react(&mut state, Paper, MOVE, 0, &[(Desirability, 2.0, "-"), (Praiseworthiness, -5.0, "-")]);
    let mut registry = Registry::default();
    register(&mut registry).unwrap();
    let ada = KnowledgeBase::with_registry("Ada", registry).unwrap();
    let mind: [&dyn Any; 2] = [&state, &Time::ticks(15)];
    for (condition, expected) in [
        ("Mood([who]) > 1", "[who] = Ada"),
        ("Mood(Bo) = *", "none"),
        ("EmotionIntensity(SELF, Joy) = [i]", "[i] = 1"),
        ("EmotionIntensity(SELF, [e]) > 2", "[e] = Reproach"),
        ("EmotionIntensity(SELF, Fear) = [i]", "none"),
        ("StrongestEmotion(SELF) = [e]", "[e] = Joy"),
        ("StrongestWellBeingEmotion(SELF) = [e]", "[e] = Joy"),
        ("StrongestAttributionEmotion(SELF) = [e]", "[e] = Reproach"),
        ("StrongestCompoundEmotion(SELF) = [e]", "none"),
        (
            "StrongestEmotionForEvent(SELF, Event(*, [s], Move, *)) = [e]",
            "[s] = Bo, [e] = Reproach",
        ),
        ("GoalLikelihood([g]) = [l]", "[g] = Win, [l] = 0.25"),
    ] {
        let mut solver = Solver::with_mind(&ada, &mind, Rng::default());
        let rows = solver.query(&Conditions::parse([condition]).unwrap()).unwrap();
        assert!(rows.len() <= 1, "{condition}");
        assert_eq!(
            rows.first().map_or("none".into(), ToString::to_string),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn bad_settings_are_refused_by_name() {
    let error = Temperament::default().set(Setting::MoodHalfLife, 0.0).unwrap_err();
    assert_eq!(error.message(), "the mood half-life cannot be 0");
    assert!(Goal::new("Win", 5.0, f64::NAN).unwrap_err().message().contains("likelihood"));
    assert_eq!("Angre".parse::<EmotionType>().unwrap_err().hint(), "did you mean `Anger`?");
}

#[test]
fn among_very_many_emotions_a_new_value_replaces_just_the_feelings_about_its_property() {
    for semantics in [Paper, Toolkit] {
        let mut state = EmotionalState::default();
        let mut expected: Vec<String> = Vec::new();
        let mut rng = fatima_knowledge_base::Rng::resume(3, 0);
        for step in 0..2000 {
            let property = format!("Hp({})", rng.below(400));
            let event = format!("Event(Property-Change, Bo, {property}, {step})");
            let reaction = react(&mut state, semantics, &event, 0, &[(Desirability, -2.0, "-")]);
            if rng.below(50) == 0 {
                state.undo(reaction);
            } else {
                expected.retain(|old| !old.contains(&property));
                expected.push(event);
            }
        }
        let causes = state.emotions(Time::ZERO).map(|feeling| feeling.cause().unwrap().to_string());
        assert_eq!(causes.collect::<Vec<_>>(), expected);
    }
}
