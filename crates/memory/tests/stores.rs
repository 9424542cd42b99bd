//! The three stores: likeness, the ring, the graph, forgetting, episodes and queries.

mod common;

use common::*;
use fatima_emotional_appraisal::{EmotionalState, Mood};
use fatima_knowledge_base::Rng;
use fatima_memory::{
    Affect, Aspect, EmotionalMemory, Jaccard, Outlook, Profile, Query, Setting, Similarity, States,
    Store, Trace,
};
use fatima_wfn::Time;

#[test]
fn likeness_is_jaccard() {
    let eat = act("Eat").tagged(["Food", "Solid"]).unwrap();
    let drink = act("Drink").tagged(["Food", "Liquid"]).unwrap();
    assert_eq!(Jaccard.actions(&eat, &drink), 1.0 / 3.0);
    let [a, b] =
        [[("a", 1.0), ("b", 0.5)], [("a", 0.5), ("c", 0.5)]].map(|it| States::new(it).unwrap());
    assert_eq!((Jaccard.states(&a, &b), Jaccard.states(&b, &a)), (0.25, 0.25));
}

#[test]
fn bad_settings_and_states_are_refused_by_name() {
    let refusal = |setting, value| Profile::default().set(setting, value).unwrap_err().to_string();
    assert!(refusal(Setting::LearningRate, 1.5).contains("`learning_rate` cannot be 1.5"));
    assert!(refusal(Setting::Horizon, 1.5).contains("whole"));
    assert!(refusal(Setting::GraphCapacity, f64::NAN).contains("graph_capacity"));
    assert!("lerning_rate".parse::<Setting>().unwrap_err().hint().contains("learning_rate"));
    assert!(States::new([("Wet", 1.2)]).unwrap_err().to_string().contains("`Wet`"));
    assert!(
        States::new([("Wet", 1.0), ("wet", 0.5)]).is_err() && States::new([("[x]", 1.0)]).is_err()
    );
}

#[test]
fn a_full_ring_drops_its_oldest_and_a_skip_crosses_exactly_one() {
    let (mut memory, mut emotions) = mind(&[(Setting::ShortTermCapacity, 3.0)]);
    for at in 1..=4 {
        memory.witness(act(&format!("Do{at}")), felt(&format!("S{at}"), 0.0), &mut emotions);
    }
    assert_eq!(memory.short_term()[0].to_string(), "[S1] Ann Do2 [S2] Ann Do3 [S3] Ann Do4 [S4]");

    let between = |a, b| memory.recall(&Query::default().states(states(a)).states(states(b)));
    assert_eq!(between("S2", "S3")[0].trace.to_string(), "[S2] Ann Do3 [S3]");
    assert!(between("S2", "S4").is_empty() && between("S3", "S2").is_empty());
    let after = |a, b| memory.recall(&Query::default().action(act(a)).action(act(b))).len();
    assert_eq!((after("Do2", "Do3"), after("Do2", "Do4")), (1, 0));
}

#[test]
fn a_query_searches_all_three_stores() {
    let (mut memory, mut emotions) = mind(&[]);
    memory.witness(act("Jump"), felt("Wet", 0.0), &mut emotions);
    memory.consolidate(&mut emotions);
    let found = memory.recall(&Query::default().action(act("Jump")).states(states("Wet")));
    let stores: Vec<Store> = found.iter().map(|it| it.store).collect();
    assert_eq!(stores, [Store::ShortTerm, Store::Semantic, Store::Episode(1)]);
    assert!(memory.recall(&Query::default()).is_empty());
}

#[test]
fn short_term_memory_fades_and_the_salient_fades_last() {
    let (mut memory, mut emotions) = mind(&[(Setting::ConsolidationSaliency, 2.0)]);
    memory.witness(act("Fall"), felt("Hurt", -9.0), &mut emotions);
    memory.witness(act("Yawn"), felt("Idle", 0.0), &mut emotions);
    memory.advance_to(Time::ticks(150), &mut emotions);
    assert_eq!(memory.short_term()[0].steps().len(), 1);
    assert!(memory.short_term()[0].last().confidence < 0.5);
    memory.advance_to(Time::ticks(400), &mut emotions);
    assert!(memory.short_term().is_empty());
}

#[test]
fn repetition_polarises_and_gets_a_mild_outcome_consolidated() {
    let (mut memory, mut emotions) = mind(&[]);
    for time in 1..=4 {
        assert_eq!(memory.graph().nodes().len(), 0);
        memory.witness(act("Hum").with_certainty(0.5).unwrap(), felt("Glad", 2.0), &mut emotions);
        memory.advance_to(Time::ticks(time), &mut emotions);
    }
    assert_eq!(memory.present().feelings.get(Affect::Joy), 2.2);
    assert!(memory.short_term()[0].steps()[3].0.certainty() > 0.7);
    assert_eq!(memory.graph().edges().map(|edge| edge.count).sum::<u64>(), 4);
}

#[test]
fn probabilities_follow_counts_and_merging_conserves_them() {
    let (mut memory, _) = mind(&[]);
    memory.implant(&step("Home", "Knock", felt("Open Door", 0.0)), 3);
    memory.implant(&step("Home", "Knock", felt("Shut Door", 0.0)), 1);
    memory.implant(&step("Home", "Leave", felt("Street", 0.0)), 6);
    let graph = memory.graph();
    let probabilities: Vec<f64> = graph.edges().map(|edge| graph.probability(&edge)).collect();
    assert_eq!(probabilities, [0.75, 0.25, 1.0]);

    let visits =
        |memory: &EmotionalMemory| memory.graph().nodes().map(|it| it.visits()).sum::<u64>();
    let before = visits(&memory);
    memory.combine(0.3);
    let counts: Vec<u64> = memory.graph().edges().map(|edge| edge.count).collect();
    assert_eq!((memory.graph().nodes().len(), counts, visits(&memory)), (3, vec![4, 6], before));
    assert!(memory.graph().to_dot().contains("n0 -> n1 [label=\"Ann Knock\\n4×, p 1.00\""));
}

#[test]
fn a_nodes_feelings_are_a_rolling_average() {
    let (mut memory, _) = mind(&[(Setting::RollingWindow, 2.0)]);
    for joy in [8.0, 4.0, 2.0] {
        memory.implant(&step("Home", "Sing", felt("Glad", joy)), 1);
    }
    assert_eq!(memory.graph().nodes().nth(1).unwrap().situation().feelings.get(Affect::Joy), 4.0);
}

#[test]
fn the_salient_outlast_the_neutral_and_the_saturated_stay() {
    let (mut memory, mut emotions) = mind(&[(Setting::MutationRate, 0.0)]);
    for (state, feeling) in [("Dull", 0.0), ("Sharp", -7.0), ("Awful", -10.0)] {
        memory.implant(&step("Home", state, felt(state, feeling)), 1);
    }
    let mut held_at = |ticks| {
        memory.advance_to(Time::ticks(ticks), &mut emotions);
        let whole = memory.graph().nodes().filter(|node| !node.is_blank());
        (
            whole.map(|it| it.situation().states.to_string()).collect::<Vec<_>>(),
            memory.graph().nodes().len(),
        )
    };
    assert_eq!(held_at(1500), (vec!["Sharp".into(), "Awful".into()], 4));
    assert_eq!(held_at(u64::MAX), (vec!["Awful".into()], 1));
    assert!(memory.graph().nodes().all(|it| it.is_saturated() && it.situation().confidence < 0.01));
}

#[test]
fn a_blank_node_yields_a_guess_that_says_so() {
    let (mut memory, mut emotions) = mind(&[]);
    memory.implant(&step("Home", "Bake", felt("Burnt", 0.0)), 1);
    memory.advance_to(Time::ticks(1000), &mut emotions);
    memory.implant(&step("Home", "Bake", felt("Bread", 0.0)), 1);
    memory.implant(&step("Street", "Walk", felt("Home", 0.0)), 1);
    memory.advance_to(Time::ticks(1200), &mut emotions);
    let found = memory.recall(&Query::default().states(states("Home")).action(act("Bake")));
    let outcomes: Vec<String> = found.iter().map(|it| it.trace.last().to_string()).collect();
    assert_eq!(outcomes, ["[Bread]", "[perhaps Bread]"]);
}

#[test]
fn a_mood_recalls_what_agrees_with_it_first() {
    let (mut memory, _) = mind(&[]);
    memory.implant(&step("Home", "Swim", felt("Lake Sun", 6.0)), 1);
    memory.implant(&step("Home", "Swim", felt("Lake Cramp", -6.0)), 1);
    for cue in [
        Query::default().at_least(0.3).states(states("Lake")),
        Query::default().action(act("Swim")),
    ] {
        let first = |mood| memory.recall(&cue.clone().in_mood(Mood::new(mood).unwrap()).limit(1));
        assert!(first(-5.0)[0].trace.last().feelings.worth() < 0.0);
        assert!(first(5.0)[0].trace.last().feelings.worth() > 0.0);
    }
}

#[test]
fn mutation_follows_the_seed_and_not_the_length_of_a_tick() {
    let aged = |seed, tick: usize| {
        let (mut memory, mut emotions) = mind(&[(Setting::MutationRate, 0.5)]);
        memory.set_seed(seed);
        memory.implant(&step("Home", "Bake", felt("Bread Flour Heat", 1.0)), 1);
        (0..=300).step_by(tick).for_each(|at| memory.advance_to(Time::ticks(at), &mut emotions));
        memory.graph().nodes().nth(1).unwrap().situation().clone()
    };
    assert_eq!(aged(1, 1), aged(1, 300));
    assert_ne!(aged(1, 1).states, aged(2, 1).states);
    assert_ne!(aged(1, 1).states, states("Bread Flour Heat"));
}

#[test]
fn every_store_stays_within_its_capacity() {
    let (mut memory, mut emotions) =
        mind(&[(Setting::GraphCapacity, 20.0), (Setting::EpisodeCapacity, 5.0)]);
    for at in 0..600 {
        let outcome = felt(&format!("S{}", if at < 300 { at } else { at % 7 }), -10.0);
        memory.witness(act(&format!("Do{at}")), outcome, &mut emotions);
        assert!(memory.graph().nodes().len() <= 20 && memory.graph().edges().len() <= 80);
    }
    assert_eq!(memory.episodes().len(), 5);
    assert_eq!(memory.graph().nodes().filter(|node| node.is_saturated()).count(), 10);
}

fn with_a_bad_swim() -> (EmotionalMemory, EmotionalState) {
    let (mut memory, mut emotions) =
        mind(&[(Setting::LongTermHalfLife, 100.0), (Setting::MutationRate, 0.0)]);
    memory.witness(act("Swim"), felt("Cramp", -5.0), &mut emotions);
    memory.consolidate(&mut emotions);
    (memory, emotions)
}

#[test]
fn an_episode_is_reconstructed_as_it_fades_and_then_deleted() {
    let (mut memory, mut emotions) = with_a_bad_swim();
    memory.implant(&step("Home", "Swim", felt("Sun", 5.0)), 1);
    let mut end = |outlook| memory.reconstruct(1, outlook).unwrap().last().to_string();
    assert_eq!([end(Outlook::Faithful), end(Outlook::Rosy)], ["[Cramp]", "[perhaps Sun]"]);
    memory.advance_to(Time::ticks(400), &mut emotions);
    assert!(memory.reconstruct(1, Outlook::Faithful).unwrap().last().is_guess);
    memory.advance_to(Time::ticks(1_000_000), &mut emotions);
    assert!(memory.reconstruct(1, Outlook::Faithful).unwrap_err().hint().contains("forgotten"));
}

#[test]
fn reappraising_an_episode_updates_the_graph() {
    let (mut memory, emotions) = with_a_bad_swim();
    let worth =
        |it: &EmotionalMemory| it.graph().nodes().nth(1).unwrap().situation().feelings.worth();
    assert_eq!(memory.value(Aspect::Valence, &name("Cramp"), emotions.attitudes()), -0.15);
    memory.reappraise(1, emotions.attitudes()).unwrap();
    assert!((worth(&memory) + (0.5 + 0.15 + 0.075) / 2.0).abs() < 1e-12);
    memory.reappraise_with(1, |_, _, _| felt("Cramp", 9.0).feelings).unwrap();
    assert!(worth(&memory) > 0.0);
}

/// The default measure under another name, which has no index.
#[derive(Debug)]
struct Scanned;
impl Similarity for Scanned {}

#[derive(Debug)]
struct BySize;
impl Similarity for BySize {
    fn states(&self, a: &States, b: &States) -> f64 {
        f64::from(a.iter().len() == b.iter().len())
    }
}

#[test]
fn likeness_can_be_replaced_for_a_memory_or_for_one_cue() {
    let mut profile = Profile::default();
    profile.set_similarity(BySize);
    let mut memory = EmotionalMemory::new("Ann", profile).unwrap();
    memory.implant(&step("Home", "Walk", felt("Park Rain", 0.0)), 1);
    assert_eq!(memory.recall(&Query::default().states(states("A B"))).len(), 1);
    assert!(memory.recall(&Query::default().compared_by(Jaccard).states(states("A B"))).is_empty());
}

#[test]
fn the_index_finds_what_a_scan_does() {
    let mut rng = Rng::resume(5, 0);
    for vocabulary in [6, 40, 400] {
        let mut random = || {
            let names: std::collections::BTreeSet<_> =
                (0..rng.below(18)).map(|_| rng.below(vocabulary)).collect();
            let states = names.iter().map(|it| (format!("S{it}"), (1 + rng.below(4)) as f64 / 4.0));
            (States::new(states).unwrap(), rng.below(21) as f64 - 10.0, rng.below(3) as f64 * 0.2)
        };
        let (mut memory, _) = mind(&[]);
        for _ in 0..300 {
            let ((states, feeling, _), mut situation) = (random(), felt("", 0.0));
            (situation.states, situation.feelings) = (states, felt("", feeling).feelings);
            memory.implant(&Trace::new(situation), 1);
        }
        for _ in 0..60 {
            let (cue, mood, floor) = random();
            let query = Query::default().in_mood(Mood::new(mood).unwrap()).at_least(floor);
            let scanned = memory.recall(&query.clone().compared_by(Scanned).states(cue.clone()));
            assert_eq!(memory.recall(&query.states(cue)), scanned);
        }
    }
}

#[test]
fn the_next_upkeep_is_the_first_time_at_which_memories_fade() {
    let (mut memory, mut emotions) = with_a_bad_swim();
    let confidence =
        |memory: &EmotionalMemory| memory.graph().nodes().next().unwrap().situation().confidence;
    assert_eq!(memory.next_upkeep(), Some(Time::ticks(25)));
    memory.advance_to(Time::from_f64(24.9).unwrap(), &mut emotions);
    assert_eq!(confidence(&memory), 1.0);
    memory.advance_to(Time::ticks(25), &mut emotions);
    let faded = confidence(&memory);
    assert!(faded < 1.0);
    assert_eq!(memory.next_upkeep(), Some(Time::ticks(50)));

    memory.set_clock(Time::ticks(u64::MAX));
    assert_eq!(memory.next_upkeep(), None);
    assert_eq!(confidence(&memory), faded);
}
