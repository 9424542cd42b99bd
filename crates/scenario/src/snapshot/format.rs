//! What a save holds. These types are the stored format, so a field's name and meaning are fixed.
//!
//! A character is saved as its difference from its role, and a part that has not changed is left
//! out, so an edit to the scenario reaches a story that is already under way.
//!
//! Version 1 wrote remembered events and emotions out in full, under `record` and `emotions`.
//! Version 2 packs them under `remembers` and `felt`, and only adds to the other fields, so these
//! types read both.

use std::collections::BTreeMap;

use fatima_em::saved::SavedEm;
use fatima_emotional_appraisal::EmotionType;
use fatima_hap::saved::SavedTree;
use fatima_knowledge_base::Perspective;
use fatima_memory::saved::SavedMemory;
use fatima_needs::saved::SavedNeeds;
use fatima_rpc::{Character, Data, How};
use fatima_wfn::{Event, Name, Time};
use serde::{Deserialize, Serialize};

use super::phrases::Coded;
use crate::printed::Printed;

/// The version that is written, and the newest that is read.
pub(super) const VERSION: u32 = 2;

pub(super) type Text = Printed<Name>;

/// A part of the character, unless it is as it was at the start.
pub(super) fn changed<T: PartialEq>(
    start: Option<&Character>,
    now: &Character,
    part: impl Fn(&Character) -> T,
) -> Option<T> {
    Some(part(now)).filter(|now| start.is_none_or(|start| part(start) != *now))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares stored records. The fields after `;` are left out when they have their default.
macro_rules! stored {
    ($($name:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty),*;
        $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty),* $(,)?
    })*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $($(#[$doc])* pub(super) $field: $type,)*
            $(
                $(#[$optional_doc])*
                #[serde(default, skip_serializing_if = "is_default")]
                pub(super) $optional: $optional_type,
            )*
        }
    )*};
}

stored! {
    Save {
        /// The version of this format.
        fatima_save: u32,
        scenario: String,
        /// Seeds are strings, which JavaScript does not round.
        seed: Printed<u64>,
        rng: Generator,
        characters: Vec<Member>;
        now: Moment,
        started: bool,
        /// Roles that were taken out for good, as opposed to roles added to the scenario since.
        removed: Vec<Text>,
        /// The dialogue states in which conversations stand.
        states: Vec<Text>,
        pending: Vec<Delayed>,
        watches: Vec<Watch>,
        player: Option<Text>,
        /// Whether the player had been offered choices, and not yet chosen.
        choosing: bool,
        /// The texts that packed events and reasons refer to.
        phrases: Vec<String>,
        scenes: Scenes,
        /// How characters came by beliefs. Each comes after its teller's.
        sources: Vec<Source>,
        /// A character's handle, a belief of its own, and the position of that belief's source.
        /// For characters in no scenario, the handle is the character's position.
        sourced: Vec<(Text, Text, u64)>,
    }
    Source { who: Text, value: Text, how: Printed<How>; time: Moment, certainty: Option<f64>, teller: Option<u64> }
    Generator { seed: Printed<u64>, draws: u64; }
    Delayed { due: Moment, actor: Text, belief: Text, value: Text, observer: Text; adds: bool, certainty: Option<f64>, witnesses: Option<Vec<Text>> }
    Scenes {
        ;
        /// Lines go by their id and, if an earlier line has the same id, a space and a number.
        conversations: Vec<Conversation>,
        /// The lines with alternatives that have been said, the latest last.
        said: Vec<String>,
        /// Each line that is said only once, with each speaker who has said it.
        spent: Vec<(String, Text)>,
        picks: Vec<Pick>,
        /// The speaker, action, target and words of each line of the latest round that had any.
        latest: Vec<(Text, Text, Text, String)>,
    }
    Conversation {
        scene: Text,
        /// How many of the scene's states come before its own. It counts if none of `lines` is left.
        state: u64;
        /// The lines of which one is said next.
        lines: Vec<String>,
        values: Vec<(Text, Text)>,
        cast: Vec<Text>,
        speakers: Vec<Text>,
        host: Option<Text>,
    }
    Pick { who: Text, time: Moment, verdicts: Vec<(String, String)>; }
    Watch { belief: Text, holder: Text, since: Moment; }
    Member {
        handle: Text,
        rng: Generator;
        /// The role whose rules it has, if that is not its own.
        like: Option<Text>,
        /// The game built it, so it is saved whole.
        guest: bool,
        away: bool,
        /// Where it is, if not where it started.
        place: Option<Text>,
        /// Whether time passes for it while it is away from a town.
        unpaused: bool,
        /// What its own clock and the story's showed at one moment, if they differ.
        clocks: Option<(Moment, Moment)>,
        lasting: Vec<Lasting>,
        now: Moment,
        forgotten: Vec<Belief>,
        believed: Vec<Belief>,
        temperament: Option<Temperament>,
        feelings: Option<Feelings>,
        goals: Vec<Goal>,
        identities: Option<Vec<Identity>>,
        record: Option<Vec<Memory>>,
        remembers: Option<PackedRecord>,
        /// 0 is no limit.
        memory_capacity: Option<u64>,
        knows: Vec<Agent>,
        exchanges: Vec<Exchange>,
        doing: Option<Printed<Event>>,
        attitudes: Vec<(Text, f64)>,
        /// When each of those attitudes was set that is a fading grudge.
        grudges: Vec<(Text, Moment)>,
        familiarity: Vec<(Text, f64)>,
        /// The action and the id of each wording that it has used, the latest last.
        said: Vec<(Text, String)>,
        /// The stored form of each optional system has a version of its own.
        emotional_memory: Option<SavedMemory>,
        needs: Option<SavedNeeds>,
        need_goals: Option<Data>,
        plans: Option<SavedTree>,
        em: Option<SavedEm>,
        mood_machine: Option<Data>,
        components: BTreeMap<String, Data>,
        /// Why each component that could not give its state failed to.
        unsaved: BTreeMap<String, String>,
    }
    Lasting {
        start: Printed<Event>, began: Moment, ends: Moment;
        layer: Text, utility: Option<f64>, asleep: bool, in_scene: bool, needs_target: bool,
        witnesses: Option<Vec<Text>>,
    }
    Belief { name: Text; value: Text, certainty: Option<f64>, perspective: Option<Printed<Perspective>> }
    Temperament {
        /// In the order of `SETTINGS` below, and of `EmotionType::ALL`.
        settings: [f64; 7], thresholds: [f64; 22], decay_rates: [f64; 22];
        steady: bool,
        /// In the order of `LATER_SETTINGS`.
        later_settings: Option<[f64; 11]>,
    }
    Feelings {
        mood: f64;
        mood_set: Moment, emotions: Vec<Emotion>, felt: Vec<PackedEmotion>,
        /// For each cause and emotion that has lately recurred: its key, and its count at a time.
        habits: Vec<(Printed<u64>, f64, Moment)>,
    }
    Emotion {
        kind: Printed<EmotionType>, peak: f64, began: Moment;
        about: Text, cause: Option<Printed<Event>>, rules: Vec<String>, arithmetic: Vec<String>,
        subtype: Text,
    }
    Goal { name: Text, likelihood: f64; significance: Option<f64>, settled: bool }
    Identity { name: Text, category: Text, salience: f64; }
    Memory { id: u64, event: Printed<Event>; time: Moment, emotions: Vec<Printed<EmotionType>> }
    PackedRecord {
        events: Vec<Coded>,
        times: Vec<Moment>;
        /// The first id, if the others count on from it; otherwise every id.
        ids: Vec<u64>,
        /// For each event, one bit for each type of emotion, in the order of `EmotionType::ALL`.
        /// It is left out if all are 0.
        felt: Vec<u32>,
    }
    Page { fatima_save: u32, remembers: PackedRecord; phrases: Vec<String> }
    Agent { name: Text; feelings: Option<Feelings>, goals: Vec<Goal> }
    Exchange { name: Text, partner: Text, step: Text, mine: bool; }
}

#[expect(clippy::derivable_impls, reason = "the macro that declares it takes no attributes")]
impl Default for Scenes {
    fn default() -> Scenes {
        Scenes {
            conversations: Vec::new(),
            said: Vec::new(),
            spent: Vec::new(),
            picks: Vec::new(),
            latest: Vec::new(),
        }
    }
}

/// An emotion's type, peak, beginning, object, subtype, cause, rules and arithmetic.
pub(super) type PackedEmotion =
    (Printed<EmotionType>, f64, Moment, Text, Text, Option<Coded>, Vec<Coded>, Vec<Coded>);

/// The order is part of the stored format, so it must not follow changes to the enum.
pub(super) const SETTINGS: [fatima_emotional_appraisal::Setting; 7] = {
    use fatima_emotional_appraisal::Setting::*;
    [
        EmotionHalfLife,
        MoodHalfLife,
        DecayFactor,
        MoodOnEmotion,
        EmotionOnMood,
        MinimumMood,
        MinimumIntensity,
    ]
};

/// The settings that version 1 did not have.
pub(super) const LATER_SETTINGS: [fatima_emotional_appraisal::Setting; 11] = {
    use fatima_emotional_appraisal::Setting::*;
    [
        Habituation,
        HabitHalfLife,
        RestingMood,
        AttitudeShift,
        GrudgeHalfLife,
        FamiliarityGain,
        Openness,
        Conscientiousness,
        Extraversion,
        Agreeableness,
        Neuroticism,
    ]
};

/// A whole tick, or a tick and parts of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredMoment", into = "StoredMoment")]
pub(super) struct Moment(pub(super) Time);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a tick, or a list of a tick and its parts")]
enum StoredMoment {
    Whole(u64),
    Parts(u64, u32),
}

impl From<Moment> for StoredMoment {
    fn from(Moment(time): Moment) -> StoredMoment {
        if time.parts() == 0 {
            StoredMoment::Whole(time.tick())
        } else {
            StoredMoment::Parts(time.tick(), time.parts())
        }
    }
}

impl TryFrom<StoredMoment> for Moment {
    type Error = &'static str;

    fn try_from(stored: StoredMoment) -> Result<Moment, &'static str> {
        match stored {
            StoredMoment::Whole(ticks) => Ok(Moment(Time::ticks(ticks))),
            StoredMoment::Parts(ticks, parts) => {
                Time::from_parts(ticks, parts).map(Moment).ok_or("too many parts for one tick")
            }
        }
    }
}
