//! How a character starts.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EmotionalMemory, Needs, Personality, Text, record};

record! {
    /// One character, as it is when the story starts.
    Character {
        /// What it is called in events and beliefs: one symbol, such as `Ann`.
        required name: Text,
        /// Its kinds. Later ones, and then the character itself, override values and add rules.
        optional is: Vec<Text>,
        /// The values of its kinds that it sets back to their default, such as `mood` or
        /// `personality/openness`. Writing such a default out does the same.
        optional resets: Vec<String>,
        /// What requests call it, if another character has the same name.
        optional handle: Option<Text>,
        /// The names of its rule sets. If it and its kinds leave this out, it uses all of them.
        optional rules: Option<Vec<String>>,
        /// Whether it waits outside the scene until the game lets it join.
        optional offstage: bool,
        /// The place in which it starts. Default: the first.
        optional at: Option<Text>,
        /// Its mood, from -10 to 10. If this is 0 or left out, it starts at its resting mood.
        optional mood: f64,
        /// What it believes.
        optional beliefs: Vec<Belief>,
        /// What it wants.
        optional goals: Vec<Goal>,
        /// What it already feels.
        optional emotions: Vec<Emotion>,
        /// The Big Five, which set its resting mood and scale all that it feels.
        optional personality: Personality,
        /// How readily it feels, and for how long.
        optional temperament: Temperament,
        /// How much it likes each agent or object, from -1 to 1.
        optional attitudes: IndexMap<String, f64>,
        /// The groups that it sees itself as part of, one for each category.
        optional identities: Vec<Identity>,
        /// The other agents that it already knows.
        optional knows: Vec<Text>,
        /// The tick at which its clock starts. Its mood and emotions decay from then.
        optional tick: u64,
        /// What it already remembers, oldest first.
        optional memories: Vec<Memory>,
        /// How many events it keeps. If this is left out, it keeps all of them.
        optional memory_capacity: Option<u32>,
        /// A memory that learns what to hope for and fear.
        optional emotional_memory: Option<EmotionalMemory>,
        /// Its bodily and other needs.
        optional needs: Option<Needs>,
        /// The systems that a game adds, each under its key with its settings.
        optional components: IndexMap<String, fatima_rpc::Data>,
        /// The game's name for its body. The engine only keeps it.
        optional body: String,
        /// The game's name for its voice. The engine only keeps it.
        optional voice: String,
    }

    /// A belief with a certainty or a perspective.
    DetailedBelief {
        /// A composed name, such as `Age(John)`.
        required belief: Text,
        /// Its value.
        required value: Text,
        /// How sure the holder is, from 0 to 1. Default: 1.
        optional certainty: Option<f64>,
        /// Whose belief it is: `John` for what this character thinks John believes,
        /// `John(Mary)` for a level deeper, or `*` for everyone. Default: its own.
        optional perspective: Option<Text>,
    }

    /// Something to attain.
    Goal {
        /// Its name, such as `Survive`.
        required name: Text,
        /// How much it matters, from 0 to 10.
        required significance: f64,
        /// How likely it is at the start, from 0 to 1.
        required likelihood: f64,
        /// The agent whose goal the character takes it to be, so that it can tell when they hope or
        /// fear. Default: its own.
        optional perspective: Option<Text>,
    }

    /// An emotion that a character starts with.
    Emotion {
        /// One of the 22 types, such as `Joy` or `Fears-Confirmed`.
        #[serde(rename = "type")]
        required kind: Text,
        /// From 0 to 10.
        required intensity: f64,
        /// Whom it is toward or, for hope, fear and the like, the goal.
        optional target: Text,
        /// The event that caused it.
        optional cause: Option<Text>,
    }

    /// The constants of a character's emotions.
    Temperament {
        /// What is taken off the intensity of each type of emotion; `*` is every other type.
        /// Default: 0.
        optional thresholds: IndexMap<String, f64>,
        /// How many times faster than usual each type fades; `*` is every other type. Default: 1.
        optional decay_rates: IndexMap<String, f64>,
        /// The ticks in which an emotion falls by the decay factor. Default: 15.
        optional emotion_half_life: Option<f64>,
        /// The ticks in which the mood falls by the decay factor. Default: 60.
        optional mood_half_life: Option<f64>,
        /// What is left after one half-life. Default: 0.5.
        optional decay_factor: Option<f64>,
        /// How far the mood colours an emotion of the same valence. Steady dynamics make the emotion
        /// this share stronger at a mood of 10; classic ones add this share of the mood. Default: 0.3.
        optional mood_on_emotion: Option<f64>,
        /// The share of an emotion's intensity by which it moves the mood. Default: 0.3.
        optional emotion_on_mood: Option<f64>,
        /// A mood nearer to 0 than this is 0. Default: 0 if steady, 0.5 if classic.
        optional minimum_mood: Option<f64>,
        /// An emotion that has faded to this is gone. Default: 0.1.
        optional minimum_intensity: Option<f64>,
        /// The mood to which it returns, before personality moves that. Default: 0.
        optional resting_mood: Option<f64>,
        /// How much each recent repetition dulls an emotion: it is divided by 1 + this × their
        /// count. Default: 0.25 if steady, 0 if classic.
        optional habituation: Option<f64>,
        /// The ticks in which the count of repetitions halves. Default: 15.
        optional habit_half_life: Option<f64>,
        /// How far, up to 0.5, an emotion of intensity 10 about somebody moves a neutral attitude
        /// toward them. Default: 0.2 if steady, 0 if classic.
        optional attitude_shift: Option<f64>,
        /// The ticks in which a dislike halves. Default: 0, which is never.
        optional grudge_half_life: Option<f64>,
        /// The share of the way to full familiarity that one contact goes. Default: 0.05 if steady,
        /// 0 if classic.
        optional familiarity_gain: Option<f64>,
    }

    /// An active social identity.
    Identity {
        /// The group, such as `Lions`.
        required name: Text,
        /// The kind of group, such as `Team`.
        required category: Text,
        /// How strongly the character identifies with it, from 0 to 1. Default: 1.
        optional salience: Option<f64>,
    }

    /// A remembered event.
    Memory {
        /// `Event(kind, subject, what, target)`
        required event: Text,
        /// The tick at which it happened.
        optional tick: u64,
        /// Its id. Default: one more than the memory before, from 1.
        optional id: Option<u32>,
        /// The types of the emotions that it caused.
        optional emotions: Vec<Text>,
    }
}

/// Something that a character believes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Belief {
    /// A certain belief of its own, written as `Has(Key) = True`.
    Plain(String),
    /// A belief with a certainty or a perspective.
    Detailed(DetailedBelief),
}
