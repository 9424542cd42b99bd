//! A character's emotional memory.

use indexmap::IndexMap;

use super::{Text, record};

record! {
    /// A memory that learns what to hope for and fear. `{}` is one with every default.
    EmotionalMemory {
        /// The Big Five. Under classic dynamics they act on this memory alone; under steady ones
        /// they are the character's `personality`.
        optional personality: Personality,
        /// The beliefs and meta-beliefs that make up a situation, such as `At(SELF)`.
        optional senses: Vec<Text>,
        /// Patterns of the events that are remembered. Default: all of them.
        optional heeds: Vec<Text>,
        /// Patterns of the events that set off a consolidation, such as falling asleep.
        optional consolidate_on: Vec<Text>,
        /// Whether attitudes, praise and valences cause emotions, beside the appraisal rules.
        optional appraises: bool,
        /// Whether episodes are judged again by today's values, on recall and over time. Default: from version 2 on.
        optional reappraises: Option<bool>,
        /// How praiseworthy each action is at the start, from -1 to 1.
        optional praise: IndexMap<String, f64>,
        /// How good each state is at the start, from -1 to 1.
        optional valences: IndexMap<String, f64>,
        /// What each adjective adds to an action's praise, from -1 to 1.
        optional adjectives: IndexMap<String, f64>,
        /// Social relations at the start. Liking is among the character's `attitudes`.
        optional relations: Vec<Relation>,
        /// The tags and adjectives of actions.
        optional actions: Vec<ActionKind>,
        /// What it believes has happened before, truly or not.
        optional past: Vec<Past>,
        /// Constants by name, such as `learning_rate`.
        optional settings: IndexMap<String, f64>,
    }

    /// The Big Five, each from -1 to 1. Default: 0.
    Personality {
        /// Speeds learning, habituation and the change of attitudes.
        optional openness: f64,
        /// Amplifies what is felt about one's own deeds.
        optional conscientiousness: f64,
        /// Amplifies pleasant emotions, and raises the resting mood.
        optional extraversion: f64,
        /// Amplifies warm emotions, damps hostile ones, and speeds the growth of solidarity.
        optional agreeableness: f64,
        /// Amplifies unpleasant emotions, and lowers the resting mood.
        optional neuroticism: f64,
    }

    /// How a character stands with another agent.
    Relation {
        /// The other agent.
        required with: Text,
        /// How far the character has the upper hand, from -1 to 1.
        optional dominance: f64,
        /// How far it sees the other as being on its side, from -1 to 1.
        optional solidarity: f64,
        /// How well it knows the other, from 0 to 1.
        optional familiarity: f64,
    }

    /// Words for every action that a pattern covers.
    ActionKind {
        /// A pattern, such as `Eat(*)`.
        required action: Text,
        /// Actions that share tags remind the character of each other.
        optional tags: Vec<Text>,
        /// Each makes the action more or less praiseworthy.
        optional adjectives: Vec<Text>,
    }

    /// A run of events that a character starts out knowing.
    Past {
        /// How many times it happened. Default: 1.
        optional times: Option<u32>,
        /// The states that held before it, each with an intensity from 0 to 1.
        optional states: IndexMap<String, f64>,
        /// What happened, in order.
        required steps: Vec<PastStep>,
    }

    /// One action in a character's past, and its outcome.
    PastStep {
        /// Who did it. `SELF` is the character.
        required subject: Text,
        /// What they did.
        required action: Text,
        /// To whom or what.
        optional target: Text,
        /// The states that then held, each with an intensity from 0 to 1.
        optional states: IndexMap<String, f64>,
        /// The types of the emotions that it caused, each with an intensity from 0 to 10.
        optional feelings: IndexMap<String, f64>,
    }
}
