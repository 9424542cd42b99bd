//! From a running scenario to its stored form.

use std::collections::{BTreeMap, HashMap, HashSet};

use fatima_emotional_appraisal::{EmotionType, EmotionalState, Temperament};
use fatima_knowledge_base::{Belief, Certainty, KnowledgeBase, Perspective, Rng};
use fatima_rpc::Character;
use fatima_wfn::{Hasher, Name, Time, symbol};

use super::format::{self as stored, LATER_SETTINGS, Moment, SETTINGS, changed};
use super::packing::Packer;
use super::phrases::Phrases;
use crate::Scenario;
use crate::printed::Printed;

/// Whether a save holds the events that characters remember.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Records {
    Included,
    Emptied,
}

/// A save of some characters, with nothing else that a scenario has.
pub(super) fn bare_save(
    scenario: String,
    seed: u64,
    rng: &Rng,
    characters: Vec<stored::Member>,
    phrases: Phrases,
) -> stored::Save {
    stored::Save {
        fatima_save: stored::VERSION,
        scenario,
        seed: Printed(seed),
        rng: generator(rng),
        characters,
        now: Moment::default(),
        started: false,
        removed: Vec::new(),
        states: Vec::new(),
        pending: Vec::new(),
        watches: Vec::new(),
        player: None,
        choosing: false,
        phrases: phrases.into_list(),
        scenes: stored::Scenes::default(),
        sources: Vec::new(),
        sourced: Vec::new(),
    }
}

pub(super) fn save(scenario: &Scenario, records: Records) -> stored::Save {
    let Scenario { progress, cast, timers, .. } = scenario;
    let pending = timers.pending().map(|waiting| stored::Delayed {
        due: Moment(waiting.due),
        actor: (&waiting.actor).into(),
        belief: (&waiting.effect.property).into(),
        value: (&waiting.effect.value).into(),
        observer: (&waiting.effect.observer).into(),
        adds: waiting.effect.adds,
        witnesses: waiting.witnesses.as_ref().map(|all| all.iter().map(Printed::from).collect()),
        certainty: Some(waiting.effect.certainty.get()).filter(|&certainty| certainty < 1.0),
    });
    let watches =
        scenario.world().timeouts().iter().zip(&timers.watches).filter_map(|(timeout, watch)| {
            let (holder, since) = watch.as_ref()?;
            Some(stored::Watch {
                belief: timeout.belief().into(),
                holder: holder.into(),
                since: Moment(*since),
            })
        });
    let handles = scenario.definition().roles.iter().map(|role| role.handle());
    let mut phrases = Phrases::default();
    let members = (0..cast.len()).map(|at| cast_member(scenario, at, records, &mut phrases));
    let members = members.collect();
    let title = scenario.definition().name.clone();
    let mut save = stored::Save {
        now: Moment(progress.now),
        started: progress.started,
        removed: handles
            .filter(|&handle| !cast.members.contains_key(handle))
            .map(Printed::from)
            .collect(),
        states: conversation_states(scenario),
        pending: pending.collect(),
        watches: watches.collect(),
        scenes: super::scenes::save(scenario),
        ..bare_save(title, progress.seed, &progress.rng, members, phrases)
    };
    super::sources::save(cast.members.keys().zip(&cast.characters), &mut save);
    save
}

fn conversation_states(scenario: &Scenario) -> Vec<stored::Text> {
    let beliefs =
        scenario.cast.characters.iter().flat_map(|character| character.state().beliefs.iter());
    let current: HashSet<Name, Hasher> = beliefs
        .filter(|belief| *belief.name.head() == symbol!("DialogueState"))
        .map(|belief| belief.value)
        .collect();
    scenario
        .dialogue()
        .states()
        .filter(|&state| current.contains(state))
        .map(Printed::from)
        .collect()
}

fn generator(rng: &Rng) -> stored::Generator {
    let (seed, draws) = rng.position();
    stored::Generator { seed: Printed(seed), draws }
}

fn cast_member(
    scenario: &Scenario,
    at: usize,
    records: Records,
    phrases: &mut Phrases,
) -> stored::Member {
    let handle = scenario.cast.handle(at);
    let character = &scenario.cast.characters[at];
    let in_cast = scenario.cast.members[at];
    let role = in_cast.role.filter(|_| !in_cast.guest);
    let start = role.and_then(|role| scenario.character_of_role(role, character.name()).ok());
    let like = in_cast.role.map(|role| scenario.definition().roles[role].handle());
    let has_moved = in_cast.place != in_cast.role.map_or(0, |role| scenario.start_of(role));
    stored::Member {
        place: scenario.cast.places.name(in_cast.place).filter(|_| has_moved).map(Printed::from),
        like: like.filter(|&like| like != handle || in_cast.guest).map(Printed::from),
        away: !in_cast.present,
        unpaused: scenario.cast.places.are_kept() && !in_cast.pauses,
        ..member(handle, character, start.as_ref(), records, phrases)
    }
}

/// How a character differs from its `start` or, with none, all of it.
pub(super) fn member(
    handle: &Name,
    character: &Character,
    start: Option<&Character>,
    records: Records,
    phrases: &mut Phrases,
) -> stored::Member {
    let state = character.state();
    let mut packer = Packer::new(phrases, handle);
    let own_feelings = changed(start, character, |me| feelings(&me.state().emotions, me));
    let own_feelings = own_feelings.map(|feelings| packer.feelings(feelings));
    let memories = || state.record.iter().take_while(|_| records == Records::Included);
    let is_record_new = start.is_none_or(|start| !start.state().record.iter().eq(memories()));
    let remembers = is_record_new.then(|| packer.record(memories()));
    let (forgotten, believed) =
        belief_changes(start.map(|start| &start.state().beliefs), &state.beliefs);
    let knows = state.agents.iter().map(|name| stored::Agent {
        name: name.into(),
        feelings: state.others.get(name).map(|other| packer.feelings(feelings(other, character))),
        goals: state.others.get(name).map_or_else(Vec::new, |other| {
            goal_changes(start.and_then(|start| start.state().others.get(name)), other)
        }),
    });
    let mut exchanges: Vec<_> = state.exchanges.iter().collect();
    exchanges.sort_unstable_by_key(|&(name, partner, _)| (name, partner));
    let exchanges = exchanges.into_iter().map(|(name, partner, last)| stored::Exchange {
        name: name.into(),
        partner: partner.into(),
        step: (&last.step).into(),
        mine: last.mine,
    });
    let attitudes = attitude_changes(start, character);
    let grudges =
        attitudes.iter().filter_map(|&(thing, _, set)| Some((thing.into(), Moment(set?))));
    let acquaintances = state.emotions.attitudes().acquaintances();
    let mut member = stored::Member {
        handle: handle.into(),
        rng: generator(&state.rng),
        like: None,
        guest: start.is_none(),
        away: false,
        place: None,
        unpaused: false,
        clocks: state.clocks_matched.as_deref().map(|&(own, story)| (Moment(own), Moment(story))),
        lasting: super::lasting::save(character),
        now: Moment(state.now),
        forgotten,
        believed,
        temperament: changed_temperament(start, character),
        feelings: own_feelings,
        goals: goal_changes(start.map(|start| &start.state().emotions), &state.emotions),
        identities: changed(start, character, identities),
        record: None,
        remembers,
        memory_capacity: changed(start, character, |me| {
            me.state().record.capacity().map_or(0, |most| most.get() as u64)
        }),
        knows: knows.collect(),
        exchanges: exchanges.collect(),
        doing: state.doing.clone().map(Printed),
        attitudes: attitudes.iter().map(|&(thing, liking, _)| (thing.into(), liking)).collect(),
        grudges: grudges.collect(),
        familiarity: acquaintances.map(|(who, familiarity)| (who.into(), familiarity)).collect(),
        said: said(character),
        emotional_memory: None,
        needs: None,
        need_goals: None,
        plans: None,
        em: None,
        mood_machine: None,
        components: BTreeMap::new(),
        unsaved: BTreeMap::new(),
    };
    super::systems::save(start, character, &mut member);
    member
}

/// Its temperament, unless that is as it was at the start or, with no start, the usual one.
fn changed_temperament(start: Option<&Character>, now: &Character) -> Option<stored::Temperament> {
    let usual = EmotionalState::default();
    let first = start.map_or(&usual, |start| &start.state().emotions).temperament();
    let own = now.state().emotions.temperament();
    (own != first).then(|| temperament(own))
}

/// What to delete from the starting beliefs, and then what to store, to get the present ones in
/// their present order. The order decides ties, so it is part of the story.
fn belief_changes(
    start: Option<&KnowledgeBase>,
    now: &KnowledgeBase,
) -> (Vec<stored::Belief>, Vec<stored::Belief>) {
    let start: Vec<Belief> = start.into_iter().flat_map(KnowledgeBase::iter).collect();
    let positions: HashMap<_, usize, Hasher> =
        start.iter().enumerate().map(|(at, old)| ((&old.perspective, &old.name), at)).collect();
    let mut kept = vec![false; start.len()];
    let mut believed = Vec::new();
    // A belief is still in its first place if none before it in its perspective has moved.
    let mut earliest: Option<(Perspective, usize)> = None;
    for belief in now.iter() {
        let from = match &earliest {
            Some((perspective, position)) if *perspective == belief.perspective => *position,
            _ => 0,
        };
        let is_in_place = |at: &usize| *at >= from && start[*at].name.is_spelled_like(&belief.name);
        let place =
            positions.get(&(&belief.perspective, &belief.name)).copied().filter(is_in_place);
        earliest = Some((belief.perspective.clone(), place.map_or(usize::MAX, |at| at + 1)));
        if let Some(at) = place {
            kept[at] = true;
        }
        let is_same =
            |at: usize| start[at] == belief && start[at].value.is_spelled_like(&belief.value);
        if !place.is_some_and(is_same) {
            believed.push(self::belief(belief));
        }
    }
    let gone = start.iter().zip(kept).filter(|(_, kept)| !kept).map(|(old, _)| stored::Belief {
        value: Printed(Name::NIL),
        certainty: None,
        ..belief(old.clone())
    });
    (gone.collect(), believed)
}

fn belief(Belief { name, value, certainty, perspective, .. }: Belief) -> stored::Belief {
    stored::Belief {
        name: Printed(name),
        value: Printed(value),
        certainty: (certainty != Certainty::FULL).then_some(certainty.get()),
        perspective: (perspective != Perspective::OWN).then_some(Printed(perspective)),
    }
}

fn temperament(temperament: &Temperament) -> stored::Temperament {
    let later = |temperament: &Temperament| LATER_SETTINGS.map(|setting| temperament.get(setting));
    stored::Temperament {
        steady: temperament.is_steady(),
        later_settings: Some(later(temperament))
            .filter(|own| temperament.is_steady() || *own != later(&Temperament::default())),
        settings: SETTINGS.map(|setting| temperament.get(setting)),
        thresholds: EmotionType::ALL.map(|kind| temperament.threshold(kind)),
        decay_rates: EmotionType::ALL.map(|kind| temperament.decay_rate(kind)),
    }
}

/// Emotions and mood are saved as they began, so that no decay is ever applied twice.
fn feelings(state: &EmotionalState, owner: &Character) -> stored::Feelings {
    let emotions = state.emotions(owner.state().now).map(|feeling| {
        let account = feeling.account(owner.rules().appraisal());
        let (rules, arithmetic) =
            account.map(|account| (account.rules, account.steps)).unwrap_or_default();
        stored::Emotion {
            kind: Printed(feeling.kind()),
            peak: feeling.peak(),
            began: Moment(feeling.began()),
            about: feeling.goal().unwrap_or(feeling.target()).into(),
            cause: feeling.cause().map(Printed::from),
            rules,
            arithmetic,
            subtype: feeling.subtype().map(Printed::from).unwrap_or_default(),
        }
    });
    let (mood, set) = state.last_mood();
    stored::Feelings {
        mood: mood.get(),
        mood_set: Moment(set),
        emotions: emotions.collect(),
        felt: Vec::new(),
        habits: state.habits().map(|(key, count, at)| (Printed(key), count, Moment(at))).collect(),
    }
}

fn goal_changes(start: Option<&EmotionalState>, now: &EmotionalState) -> Vec<stored::Goal> {
    let first = start.map_or(&[][..], EmotionalState::goals);
    let changed = now.goals().iter().enumerate().filter(|&(at, goal)| first.get(at) != Some(goal));
    let saved = changed.map(|(at, goal)| stored::Goal {
        name: goal.name().into(),
        likelihood: goal.likelihood(),
        significance: Some(goal.significance())
            .filter(|&now| first.get(at).is_none_or(|first| first.significance() != now)),
        settled: goal.is_settled(),
    });
    saved.collect()
}

/// Each attitude that has changed, as it was set, and for a fading grudge when that was.
fn attitude_changes<'c>(
    start: Option<&Character>,
    now: &'c Character,
) -> Vec<(&'c Name, f64, Option<Time>)> {
    let first = start.into_iter().flat_map(|start| start.state().emotions.attitudes().as_set());
    let first: HashMap<&Name, _, Hasher> =
        first.map(|(thing, liking, set)| (thing, (liking, set))).collect();
    let all = now.state().emotions.attitudes().as_set();
    all.filter(|&(thing, liking, set)| first.get(thing) != Some(&(liking, set))).collect()
}

fn said(character: &Character) -> Vec<(stored::Text, String)> {
    let lines = character.rules().dialogue().lines();
    let said = character.state().said.iter().filter_map(|at| lines.get(at));
    said.map(|line| (line.action().into(), line.id())).collect()
}

fn identities(character: &Character) -> Vec<stored::Identity> {
    let each = character.state().identities.iter().map(|identity| stored::Identity {
        name: (&identity.name).into(),
        category: (&identity.category).into(),
        salience: identity.salience.get(),
    });
    each.collect()
}
