//! The mood machine's axes, table and automata.

use indexmap::IndexMap;

use super::{Text, record};

record! {
    /// Moods as finite states, which set how well a character acts and senses.
    MoodMachine {
        /// What recognises sensations in events and in `Emotion(type)`.
        optional automata: Vec<Automaton>,
        /// The emotions of the first mood. Default: the first of each axis.
        optional start: Vec<Text>,
        /// Default: `Temper` (`Fear`, `Anger`) and `Expectation` (`Surprise`, `Anticipation`).
        optional axes: Vec<Axis>,
        /// The parameters of moods. With the default axes, each replaces a row of the default table.
        optional table: Vec<MoodRow>,
        /// The events to which delay and accuracy apply. Each follows the first that matches. Default: none.
        optional senses: Vec<Sense>,
    }

    /// Events that the character perceives only after its mood's delay. Its own actions and the world's effects are exempt.
    Sense {
        /// A pattern, such as `Event(Property-Change, *, Distance(*), [d])`.
        required event: Text,
        /// For variables of the pattern, the most that the number can be off at an accuracy of 0.
        optional noise: IndexMap<String, f64>,
        /// Whether such an event is missed altogether, with the chance 1 − accuracy.
        optional missable: bool,
    }

    /// Emotions of which exactly one holds at a time.
    Axis {
        /// Its name, for `MoodOnAxis`.
        required name: Text,
        /// Two or more.
        required emotions: Vec<Text>,
    }

    /// What one mood does to actions and senses.
    MoodRow {
        /// One emotion from each axis.
        required mood: Vec<Text>,
        /// How exact actions are, from 0 to 1.
        required precision: f64,
        /// How strong actions are, from 0 to 1.
        required power: f64,
        /// The ticks that an event takes to be noticed.
        required delay: f64,
        /// How exact the senses are, from 0 to 1.
        required accuracy: f64,
    }

    /// It begins in `Start`. On reaching an emotion, the mood takes that on and it begins again.
    Automaton {
        /// What explanations and saves call it.
        required name: String,
        /// The emotions that a mood must have for it to run. Default: it runs in every mood.
        optional mood: Vec<Text>,
        /// The first that matches a stimulus is taken.
        required transitions: Vec<Transition>,
        /// States that stand for several emotions at once.
        optional sensations: Vec<Sensation>,
    }

    /// In one state, a stimulus like this leads to another.
    Transition {
        /// The state that it leaves.
        required from: Text,
        /// A pattern, such as `Event(Action-End, *, Hit, SELF)` or `Emotion(Fear)`.
        required stimulus: Text,
        /// A state, an emotion or a sensation.
        required to: Text,
    }

    /// A state that changes the mood.
    Sensation {
        /// The state.
        required state: Text,
        /// At most one from each axis.
        required emotions: Vec<Text>,
    }
}
