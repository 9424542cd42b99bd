//! Em's standards, rules and features.

use indexmap::IndexMap;

use super::{Text, choice, record};

record! {
    /// Emotions from goals, standards and attitudes. `{}` feels about Hap's goals and attitudes.
    Em {
        /// What deserves praise or blame.
        optional standards: Vec<Standard>,
        /// Further ways in which emotions arise.
        optional rules: Vec<EmotionRule>,
        /// What is noticed, and so loved or hated. Whoever acts is noticed in any case.
        optional presences: Vec<Presence>,
        /// Narrower kinds of emotion.
        optional subtypes: Vec<Subtype>,
        /// General ways of acting, which conditions read with `FeatureLevel`.
        optional features: Vec<Feature>,
        /// How features colour actions.
        optional styles: Vec<Style>,
        /// How the intensities under each emotion combine; `*` is every other. Default: log_sum.
        optional combine: IndexMap<String, Combine>,
        /// How far each emotion, at intensity 10, moves the attitude to its target. Default: Anger
        /// -0.2 and Gratitude 0.2.
        optional drift: IndexMap<String, f64>,
        /// The least chance that is hoped for or feared. Default: 0.3.
        optional reasonable_chance: Option<f64>,
        /// The share of the importance of failure that a failed plan frustrates. Default: 0.5.
        optional frustration: Option<f64>,
        /// The most ticks between an outcome and a judgement that form a compound. Default: 3.
        optional compound_window: Option<f64>,
    }

    /// What sets a standard or a rule off. Give one of the first four.
    Trigger {
        /// A pattern of events.
        optional event: Option<Text>,
        /// A pattern of goals that succeed.
        optional success: Option<Text>,
        /// A pattern of goals that fail.
        optional failure: Option<Text>,
        /// A pattern of goals of which a plan fails.
        optional setback: Option<Text>,
        /// For a goal: a pattern of whoever is responsible. Default: `*`.
        optional due_to: Option<Text>,
    }

    /// Whoever does this deserves this much praise.
    Standard {
        /// What explanations call it.
        optional name: String,
        /// What sets it off.
        required on: Trigger,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
        /// From -10 to 10, or a variable that the conditions bind to that.
        required praise: Text,
        /// Whom it judges. Default: the event's subject, or whoever is responsible.
        optional agent: Option<Text>,
    }

    /// On this occasion, feel this.
    EmotionRule {
        /// What explanations call it.
        optional name: String,
        /// What sets it off. Without it, the emotion is kept up while the conditions hold.
        optional on: Option<Trigger>,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
        /// A type or a subtype.
        required emotion: Text,
        /// From 0 to 10, or a variable that the conditions bind to that.
        required intensity: Text,
        /// Whom or what it is about.
        optional target: Text,
        /// Who caused it. Joy or distress then forms a compound with a judgement of them.
        optional responsible: Text,
    }

    /// While the conditions hold, this is noticed.
    Presence {
        /// Usually a variable that the conditions bind.
        required thing: Text,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
    }

    /// A narrower kind of an emotion, as `Homesick` is of `Distress`.
    Subtype {
        /// Its name.
        required name: Text,
        /// A type, `Frustration`, or another subtype.
        required parent: Text,
        /// Patterns of the goals that give it in place of its parent.
        optional goals: Vec<Text>,
    }

    /// One reason to act in some general way. Give `emotion` or `intensity`.
    Feature {
        /// Its name, such as `Aggressive`.
        required feature: Text,
        /// The type, subtype, `Positive` or `Negative` that it is as intense as.
        optional emotion: Option<Text>,
        /// With `emotion`: the intensity from which it is on.
        optional threshold: f64,
        /// From 0 to 10, or a variable that the conditions bind to that.
        optional intensity: Option<Text>,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
    }

    /// While this feature is on, do these actions in this style.
    Style {
        /// A pattern, such as `Serve(*)`.
        required action: Text,
        /// The feature. Of several, the strongest wins.
        required feature: Text,
        /// The style, such as `Roughly`.
        required style: Text,
    }
}

choice! {
    /// How intensities come to one, which is at most 10.
    Combine {
        /// log2 of the sum of 2 to the power of each.
        LogSum,
        /// Their sum.
        Sum,
        /// The greatest.
        Max,
    }
}
