//! The rules that characters feel and decide by.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Em, Hap, MoodMachine, Text, record};

record! {
    /// Rules that characters pick by name.
    RuleSet {
        /// What characters call it.
        required name: String,
        /// What is felt when something is said, done or learnt.
        optional reactions: Vec<ReactionRule>,
        /// When each style of speaking is favoured among a scene's alternatives.
        optional styles: Vec<StyleRule>,
        /// How events are judged, which causes emotions.
        optional appraisal: Vec<AppraisalRule>,
        /// What is worth doing.
        optional decisions: Vec<DecisionRule>,
        /// Who matters, for the meta-belief `SI`.
        optional importance: Vec<ImportanceRule>,
        /// Social exchanges, for the meta-beliefs `SE` and `Volition`.
        optional exchanges: Vec<Exchange>,
        /// Reactive plans. A character has those of all its sets.
        optional hap: Option<Hap>,
        /// Emotions from goals, standards and attitudes. A character has the rules of all its sets.
        optional em: Option<Em>,
        /// Moods that colour actions and senses. Only one of a character's sets may have one.
        optional mood_machine: Option<MoodMachine>,
    }

    /// Give one of `on`, `on_seeing` and `on_learning`. Of the reactions to the same thing whose
    /// conditions hold, only the last counts.
    ReactionRule {
        /// The meaning of a line that is said to the character, or an action that is done to it.
        optional on: Option<Text>,
        /// The same, whoever it is said or done to.
        optional on_seeing: Option<Text>,
        /// A pattern of beliefs that the character comes to hold, such as `Stole([x], *)`.
        optional on_learning: Option<Text>,
        /// With `on_learning`: the value. Default: `True`.
        optional value: Option<Text>,
        /// Who says or does it: a name, or a variable to bind. Default: anybody.
        optional by: Option<Text>,
        /// With `on_seeing`: whom it is said or done to. Default: anybody.
        optional to: Option<Text>,
        /// The emotions, as a calm character of the usual temperament feels them.
        required feel: Vec<ReactionEmotion>,
        /// What must hold as well.
        optional conditions: Vec<String>,
    }

    /// One emotion that a reaction causes.
    ReactionEmotion {
        /// One of the 22 types, such as `Anger`.
        required emotion: Text,
        /// From 0 to 10, or a variable that the reaction binds to that.
        required intensity: Text,
        /// Whom or what it is about. Default: whoever acted or, for Pity, Gloating, Happy-For and
        /// Resentment at something seen, whoever it was done to.
        optional toward: Text,
    }

    /// While the conditions hold, lines in this style are favoured.
    StyleRule {
        /// A style, such as `Rude`.
        required style: Text,
        /// What must hold in the speaker's mind.
        optional conditions: Vec<String>,
    }

    /// A name for some conditions.
    NamedCondition {
        /// A composed name whose arguments are variables or `SELF`, such as `Trusts([x])`.
        required name: Text,
        /// What must hold for it to be `True`.
        required conditions: Vec<String>,
    }

    /// When an event like this happens and the conditions hold, judge it so.
    AppraisalRule {
        /// What explanations call the rule.
        optional name: String,
        /// A pattern, such as `Event(Action-End, [s], Smile, SELF)`.
        required event: Text,
        /// Each is `left OP right`, such as `Likes([s]) = True`. They are taken in order.
        optional conditions: Vec<String>,
        /// Whether the conditions must hold for some values of their variables, or for all.
        optional quantifier: Quantifier,
        /// The appraisal variables that it sets.
        optional variables: Vec<Variable>,
    }

    /// One appraisal variable. Its value is a number, or a variable that the rule binds to one.
    Variable {
        /// How good the event is for the character, usually from -10 to 10.
        optional desirability: Option<Text>,
        /// How good it is for the target.
        optional desirability_for_others: Option<Text>,
        /// How well the target behaved.
        optional praiseworthiness: Option<Text>,
        /// How appealing the target is.
        optional like: Option<Text>,
        /// The change, from -1 to 1, in the likelihood of the goal that is the target.
        optional goal_probability: Option<Text>,
        /// Whom or what the judgement is about. Praise and liking default to the event's subject.
        optional target: Text,
    }

    /// While the conditions hold, this action is worth this much.
    DecisionRule {
        /// What explanations call the rule.
        optional name: String,
        /// What to do, such as `Eat` or `Speak([cs], [ns], [meaning], [style])`.
        required action: Text,
        /// To whom or what.
        optional target: Text,
        /// Where it is done: a place, or a belief that holds one, such as `Home(SELF)`. Anywhere else,
        /// the rule gives `Go` to there.
        optional at: Option<Text>,
        /// With `to_hour`: the hour of the day from which the rule holds.
        optional from_hour: Option<f64>,
        /// With `from_hour`: the hour at which it no longer does, which may be past midnight.
        optional to_hour: Option<f64>,
        /// A number, or a variable that the conditions bind to one. Default: 1.
        optional priority: Option<Text>,
        /// A group of rules that the game can ask for alone, such as `Expressive`.
        optional layer: Text,
        /// Each is `left OP right`, such as `Mood(SELF) < 0`. They are taken in order.
        optional conditions: Vec<String>,
        /// Whether the conditions must hold for some values of their variables, or for all.
        optional quantifier: Quantifier,
    }

    /// While the conditions hold, the target matters this much more.
    ImportanceRule {
        /// What explanations call the rule.
        optional name: String,
        /// Who: usually a variable, such as `[t]`.
        required target: Text,
        /// A number, or a variable that the conditions bind to one.
        required value: Text,
        /// Each is `left OP right`, such as `Friend([t]) = True`. They are taken in order.
        optional conditions: Vec<String>,
        /// Whether the conditions must hold for some values of their variables, or for all.
        optional quantifier: Quantifier,
    }

    /// Steps that two agents take in turn, each by saying a line with the meaning `SE(name, step)`.
    Exchange {
        /// Its name, such as `Flirt`.
        required name: Text,
        /// What it is for. The engine only keeps it.
        optional description: String,
        /// The partner: usually a variable, such as `[t]`.
        required target: Text,
        /// The names of the steps, in order.
        required steps: Vec<Text>,
        /// What must hold for the first step to be taken.
        optional conditions: Vec<String>,
        /// Whether the conditions must hold for some values of their variables, or for all.
        optional quantifier: Quantifier,
        /// What makes a character want to take a step in each mode.
        optional influences: Vec<Influence>,
    }

    /// While the conditions hold, this mode is wanted this much more.
    Influence {
        /// A manner, such as `Sarcastic`; `*` is every mode.
        required mode: Text,
        /// A number, or a variable that the conditions bind to one.
        required value: Text,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
        /// Whether the conditions must hold for some values of their variables, or for all.
        optional quantifier: Quantifier,
    }
}

/// Whether conditions must hold for some values of their variables, or for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Quantifier {
    /// Values that fail a condition are dropped.
    #[default]
    Existential,
    /// The rule fails as soon as a condition drops a value.
    Universal,
}

impl Variable {
    /// The five variables, in the order of [`AppraisalVariable`](fatima_emotional_appraisal::AppraisalVariable).
    pub(crate) fn values(&self) -> [&Option<Text>; 5] {
        [
            &self.desirability,
            &self.desirability_for_others,
            &self.praiseworthiness,
            &self.like,
            &self.goal_probability,
        ]
    }

    /// Sets the variable at a position in [`values`](Self::values).
    pub(crate) fn new(position: usize, value: Text, target: Text) -> Variable {
        let [desirability, desirability_for_others, praiseworthiness, like, goal_probability] =
            std::array::from_fn(|at| (at == position).then(|| value.clone()));
        Variable {
            desirability,
            desirability_for_others,
            praiseworthiness,
            like,
            goal_probability,
            target,
        }
    }
}
