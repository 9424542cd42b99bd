//! Strong feelings. Those who feel the same about the same thing in a round make one entry.

use fatima_emotional_appraisal::EmotionType;
use fatima_scenario::Happening;
use fatima_wfn::{Event, EventKind, Hasher, Name};
use indexmap::IndexMap;

use super::entry::{Day, Entry, EntryKind, Moment};
use super::words::{Words, people, spelled};

/// The intensity from which a feeling is worth telling.
const STRONG: f64 = 5.0;

/// The type, the target and the cause that some feelings share.
type Occasion = (EmotionType, Name, Option<Event>);

pub(super) fn note(happened: &[Happening], now: Moment, words: &Words, day: &mut Day) {
    let mut occasions: IndexMap<Occasion, Vec<(&Name, f64)>, Hasher> = IndexMap::default();
    for happening in happened {
        if let Happening::Felt { who, emotion, .. } = happening
            && emotion.peak() >= STRONG
        {
            let occasion = (emotion.kind(), emotion.target().clone(), emotion.cause().cloned());
            occasions.entry(occasion).or_default().push((who, emotion.peak()));
        }
    }
    for ((kind, target, cause), mut feelers) in occasions {
        feelers.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (who, intensity) = feelers[0];
        let names: Vec<&Name> = feelers.iter().map(|(who, _)| *who).collect();
        let text = sentence(&names, kind, &target, cause.as_ref(), words);
        let entry = now.entry(EntryKind::Feeling, who, &target, text);
        let theme = cause.as_ref().map(|cause| cause.what().head().clone()).unwrap_or_default();
        let weight = intensity * 0.7 + (names.len() as f64).ln();
        day.add(Entry { about: kind.to_string(), value: Some(intensity), ..entry }, theme, weight);
    }
}

fn sentence(
    feelers: &[&Name],
    kind: EmotionType,
    target: &Name,
    cause: Option<&Event>,
    words: &Words,
) -> String {
    let is_action = |event: &&Event| event.kind() != EventKind::PropertyChange;
    // The cause already says whom a feeling is about, if that is its doer or its first name.
    let evident = match cause {
        Some(action) if is_action(&action) => Some(action.subject()),
        change => change.and_then(|change| change.what().args().first()),
    };
    let is_worth_naming = !target.is_nil() && Some(target) != evident && !feelers.contains(&target);
    let feeling = felt(kind, Some(target).filter(|_| is_worth_naming));
    let feeling = if feelers.len() > 1 { feeling.replacen("was ", "were ", 1) } else { feeling };
    match cause.filter(is_action).map(|action| words.event(action)) {
        Some(deed) if feelers.len() == 1 && deed.ends_with(&format!(" {}", people(feelers))) => {
            format!("{deed}, who {feeling}.")
        }
        Some(deed) => format!("{deed}, and {} {feeling}.", people(feelers)),
        None => format!("{} {feeling}{}.", people(feelers), words.cause(cause)),
    }
}

/// What somebody who felt an emotion did, in the past tense.
fn felt(kind: EmotionType, toward: Option<&Name>) -> String {
    use EmotionType::*;
    let (verb, preposition) = match kind {
        Joy => ("was delighted", None),
        Distress => ("was distraught", None),
        Hope => ("took heart", None),
        Fear => ("took fright", None),
        Satisfaction => ("saw a hope come true", None),
        FearsConfirmed => ("saw a fear come true", None),
        Relief => ("breathed again", None),
        Disappointment => ("saw a hope dashed", None),
        Pride => ("swelled with pride", None),
        Shame => ("burned with shame", None),
        Gratification => ("felt well pleased", None),
        Remorse => ("felt bitter remorse", None),
        HappyFor => ("felt glad", Some("for")),
        Pity => ("felt sorry", Some("for")),
        Resentment => ("felt resentment", Some("toward")),
        Gloating => ("gloated", Some("over")),
        Admiration => ("was impressed", Some("by")),
        Reproach => ("was appalled", Some("at")),
        Gratitude => ("was grateful", Some("to")),
        Anger => ("was furious", Some("with")),
        Love => ("felt love", Some("for")),
        Hate => ("felt hatred", Some("for")),
    };
    match preposition.zip(toward) {
        Some((preposition, whom)) => format!("{verb} {preposition} {}", spelled(whom)),
        None => verb.to_owned(),
    }
}
