//! A toolkit character: its beliefs, feelings and memories.

use fatima_wfn::{Name, excerpt};

use super::object::{Object, is_empty};
use crate::document::{
    Belief, Character, DetailedBelief, Emotion, Goal, Memory, Temperament, Text,
};
use crate::json::Member;

/// The toolkit's name for each constant, the document's, and the default.
pub(super) const SETTINGS: [(&str, &str, f64); 6] = [
    ("HalfLifeDecayConstant", "decay_factor", 0.5),
    ("EmotionInfluenceOnMoodFactor", "emotion_on_mood", 0.3),
    ("MoodInfluenceOnEmotionFactor", "mood_on_emotion", 0.3),
    ("MinimumMoodValueForInfluencingEmotions", "minimum_mood", 0.5),
    ("EmotionalHalfLifeDecayTime", "emotion_half_life", 15.0),
    ("MoodHalfLifeDecayTime", "mood_half_life", 60.0),
];

/// The fields for [`SETTINGS`], in the same order.
pub(super) fn settings(temperament: &mut Temperament) -> [&mut Option<f64>; 6] {
    let Temperament {
        decay_factor,
        emotion_on_mood,
        mood_on_emotion,
        minimum_mood,
        emotion_half_life,
        mood_half_life,
        ..
    } = temperament;
    [
        decay_factor,
        emotion_on_mood,
        mood_on_emotion,
        minimum_mood,
        emotion_half_life,
        mood_half_life,
    ]
}

pub(super) fn read(object: &mut Object<'_, '_>) -> Option<Character> {
    let mut character = Character {
        body: object.string("BodyName"),
        voice: object.string("VoiceName"),
        ..Character::default()
    };
    if let Some(mut memory) = object.inner("AutobiographicMemory") {
        character.tick = memory.integer("Tick").unwrap_or(0);
        let mut records = memory.items("records");
        records.sort_by_key(|record| record.get("Id").and_then(|id| id.integer()));
        memory.read_into(records, "memories", &mut character.memories, record);
    }
    if let Some(mut state) = object.inner("EmotionalState") {
        feelings(&mut state, &mut character);
    }
    character.goals = object.list("Goals", "goals", goal);
    let others = object.entries("OtherAgents");
    object.read_into(others, "knows", &mut character.knows, other_agent);
    let base = object.require("KnowledgeBase")?;
    let mut base = Object::new(base, object.place.clone(), object.findings)?;
    for perspective in base.take("Knowledge").iter().flat_map(|knowledge| knowledge.members()) {
        if !perspective.node.is_object() && !perspective.node.is_null() {
            perspective.node.expected("an object", base.findings);
        }
        for member in perspective.node.members() {
            let place = base.place.at("beliefs").at(character.beliefs.len());
            base.findings.mark(
                &place,
                crate::problems::Span { end: member.node.span().end, ..member.key_span },
            );
            character.beliefs.extend(belief(&mut base, perspective.key, member));
        }
    }
    character.name = base.required_name("Perspective", "name")?;
    Some(character)
}

/// `"name": "value, certainty"`. Older files have only the value.
fn belief(base: &mut Object<'_, '_>, perspective: &str, member: Member<'_>) -> Option<Belief> {
    let written = member.node.text().or_else(|| {
        member.node.expected("text", base.findings);
        None
    })?;
    let split = written
        .split_once(',')
        .filter(|(value, _)| !value.contains('('))
        .or(written.rsplit_once(','));
    // Under a decimal-comma locale, the toolkit writes `True, 0,8`.
    let certain = split.and_then(|(value, rest)| {
        Some((value, rest.trim().replacen(',', ".", 1).parse::<f64>().ok()?))
    });
    let (value, certainty) = certain.unwrap_or((written, 1.0));
    let (name, value) =
        (base.unspaced::<Name>(member.key, member.node), base.unspaced::<Name>(value, member.node));
    let (belief, value) = (Text::from(name.as_str()), Text::from(value.as_str()));
    let perspective =
        Some(Text::from(perspective)).filter(|text| !text.as_str().eq_ignore_ascii_case("SELF"));
    Some(match (Some(certainty).filter(|&certainty| certainty != 1.0), perspective) {
        (None, None) => Belief::Plain(format!("{belief} = {value}")),
        (certainty, perspective) => {
            Belief::Detailed(DetailedBelief { belief, value, certainty, perspective })
        }
    })
}

pub(super) fn goal(goal: &mut Object<'_, '_>) -> Option<Goal> {
    let significance = goal.number("Significance", "significance").unwrap_or(0.0);
    let likelihood = goal.number("Likelihood", "likelihood").unwrap_or(0.0);
    Some(Goal { name: goal.required_name("Name", "name")?, significance, likelihood })
}

fn record(record: &mut Object<'_, '_>) -> Option<Memory> {
    let (id, tick) = (record.integer("Id"), record.integer("Timestamp").unwrap_or(0));
    let emotions = record
        .items("LinkedEmotions")
        .iter()
        .filter_map(|kind| Some(kind.text()?.into()))
        .collect();
    let (kind, subject) =
        (record.required_name("Type", "event"), record.required_name("Subject", "event"));
    let (what, target) = match record.name("Property", "event") {
        Some(property) => (Some(property), record.name("NewValue", "event")),
        None => (record.required_name("Action", "event"), record.name("Target", "event")),
    };
    record.findings.mark(&record.place.at("event"), record.node.span());
    let event =
        format!("Event({}, {}, {}, {})", kind?, subject?, what?, target.unwrap_or_default());
    Some(Memory { event: event.as_str().into(), tick, id, emotions })
}

fn feelings(state: &mut Object<'_, '_>, character: &mut Character) {
    // Mood and emotions decay from the memory's tick; reading this one too decayed them twice.
    state.ignore(&["initialTick"]);
    character.mood = state.number("Mood", "mood").unwrap_or(0.0);
    if let Some(mut configuration) = state.inner("AppraisalConfiguration") {
        configuration.place = configuration.place.at("temperament");
        for ((key, field, default), value) in
            SETTINGS.into_iter().zip(settings(&mut character.temperament))
        {
            *value = configuration.number(key, field).filter(|&value| value != default);
        }
    }
    character.emotions = state.list("EmotionalPool", "emotions", |emotion| {
        // These follow from the type, or were used up when the emotion began.
        emotion.ignore(&["Valence", "AppraisalVariables", "InfluenceMood", "Threshold"]);
        if let Some(decay) = emotion.take("Decay").filter(|decay| decay.number() != Some(1.0)) {
            emotion.drop_because(
                decay,
                "this emotion's own decay rate".to_owned(),
                "it fades at the rate of its type",
            );
        }
        let (id, named) = (emotion.integer::<u32>("CauseId"), emotion.name("EventName", "cause"));
        let remembered = character.memories.binary_search_by_key(&id, |memory| memory.id).ok();
        let cause = remembered
            .filter(|_| id.is_some())
            .map(|at| character.memories[at].event.clone())
            .or(named);
        let target = emotion
            .name("Direction", "target")
            .or_else(|| emotion.name("Target", "target"))
            .unwrap_or_default();
        let intensity = emotion.number("Intensity", "intensity").unwrap_or(0.0);
        Some(Emotion {
            kind: emotion.required_name("EmotionType", "type")?,
            intensity,
            target,
            cause,
        })
    });
}

fn other_agent(entry: &mut Object<'_, '_>) -> Option<Text> {
    let (name, state) = (
        entry.required_name("key", "name"),
        entry.take("value").and_then(|value| value.get("EmotionalState")),
    );
    let is_calm = |state: &crate::json::Node| {
        state.get("Mood").is_none_or(|mood| mood.number() == Some(0.0))
            && state.get("EmotionalPool").is_none_or(is_empty)
    };
    if let Some(state) = state.filter(|state| !is_calm(state)) {
        let what = format!("what this character thinks that `{}` feels", excerpt(name.as_ref()?));
        entry.drop_because(state, what, "other agents start calm");
    }
    name
}
