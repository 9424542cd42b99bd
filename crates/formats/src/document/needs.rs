//! A character's needs.

use indexmap::IndexMap;

use super::{Text, choice, record};

record! {
    /// Levels that drift, and the motivations that watch them. `{}` is a human body.
    Needs {
        /// The levels, motivations and consumables to start from. Default: human.
        optional preset: Preset,
        /// Motivations of the preset to do without, such as `Bladder`.
        optional without: Vec<Text>,
        /// Its physical attributes. Default: a woman of 60 kg, 165 cm and 30 years.
        optional body: Option<Body>,
        /// How long a tick lasts, in a story with no `clock`. Default: 1.
        optional minutes_per_tick: Option<f64>,
        /// The hour of the day at which a story with no `clock` starts, from 0 to 24. Default: 8.
        optional hour: Option<f64>,
        /// Changes that are made before the story starts, such as `Set(Energy, 900)`.
        optional start: Vec<Text>,
        /// What events do to the levels.
        optional reactions: Vec<NeedReaction>,
        /// For each need, the goal that Hap adopts while that need acts.
        optional goals: IndexMap<String, Text>,
        /// Goals that needs choose among, such as those that objects advertise.
        optional remedies: Vec<Remedy>,
        /// The distance at which a remedy is worth half. Default: 10.
        optional halving_distance: Option<f64>,
        /// Whether an urgent need sets other goals aside. Default: true in version 2, false in version 1.
        optional interrupts: Option<bool>,
        /// Foods and drinks. Each replaces the preset's of the same name.
        optional consumables: Vec<Consumable>,
        /// Internal levels. Each replaces the preset's of the same name.
        optional levels: Vec<Level>,
        /// Motivations. Each replaces the preset's of the same name.
        optional motivations: Vec<Motivation>,
        /// How the kinds of need rank. Default: erg.
        optional hierarchy: Hierarchy,
        /// Whether a need waits while one in a lower tier acts.
        optional sequential: bool,
        /// The share of its priority that a frustrated need gives to lower ones, from 0 to 1.
        optional regression: f64,
    }

    /// Physical attributes, from which resting energy and body water follow.
    Body {
        /// Which of the two equations apply.
        required sex: Sex,
        /// Its weight.
        required kg: f64,
        /// Its height.
        required cm: f64,
        /// Its age.
        required years: f64,
    }

    /// When the character perceives an event like this, its needs change so.
    NeedReaction {
        /// A pattern, such as `Event(Action-End, SELF, Eat, [food])`.
        required event: Text,
        /// Each is a change, such as `Consume([food])`, `Add(Boredom, -2)` or `Sleep`.
        required changes: Vec<Text>,
    }

    /// A goal of Hap's that bears on needs. It is on offer once for each way in which its conditions hold.
    Remedy {
        /// The goal, such as `Eat([food])`.
        required goal: Text,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
        /// How much it helps each need, with 1 for a full remedy: a number or a variable.
        required supports: IndexMap<String, Text>,
        /// How much it harms each need. It is passed over while such a need acts and is the stronger.
        optional undermines: IndexMap<String, Text>,
        /// How far away it is: a number or a variable. Default: 0.
        optional distance: Option<Text>,
        /// Whether it is only for when no need has a better goal.
        optional last_resort: bool,
    }

    /// Something that comes in portions.
    Consumable {
        /// A symbol, such as `Ale`.
        required name: Text,
        /// What one portion adds to each level.
        required contents: IndexMap<String, f64>,
    }

    /// A quantity inside the character that changes with time.
    Level {
        /// A symbol, such as `Company`.
        required name: Text,
        /// It never falls below this.
        optional min: f64,
        /// It never rises above this.
        required max: f64,
        /// Where it begins.
        required start: f64,
        /// What `min`, `max` and `start` are multiples of.
        optional measure: Measure,
        /// What reports print after its value.
        optional unit: String,
        /// How it changes. The effects of all that apply are added.
        optional regulation: Vec<Regulation>,
        /// The level that takes what is added beyond `max`.
        optional overflow: Option<Text>,
    }

    /// How a level changes. Give one of `per_hour`, `per_met_hour` and `approach`.
    Regulation {
        /// When it holds. Default: always.
        optional when: When,
        /// A steady gain, or a loss if negative.
        optional per_hour: Option<f64>,
        /// With `per_hour`: that much leaves this level and enters the one named here.
        optional flow_to: Option<Text>,
        /// A gain in an hour for each MET by which the activity exceeds 1.
        optional per_met_hour: Option<f64>,
        /// A value that the level nears exponentially.
        optional approach: Option<f64>,
        /// With `approach`: the hours in which 63% of the gap closes.
        optional hours: Option<f64>,
        /// What the rates are multiples of.
        optional measure: Measure,
    }

    /// A need: a table from a level to an intensity and a feeling.
    Motivation {
        /// A symbol, such as `Social`.
        required name: Text,
        /// Its kind, which gives its place in the hierarchy.
        required category: Category,
        /// The level that it watches. Without one, only its rhythm moves it.
        optional level: Option<Text>,
        /// From the lowest reading up. The first has no `from`.
        required zones: Vec<Zone>,
        /// Its priority within its tier. Default: 1.
        optional priority: Option<f64>,
        /// The intensity from which it acts. Default: 2.
        optional acts_from: Option<u32>,
        /// The intensity from which it is urgent. Default: 4.
        optional urgent_from: Option<u32>,
        /// What the set points are multiples of.
        optional measure: Measure,
        /// Makes the reading what the level lacks of this measure.
        optional short_of: Option<Measure>,
        /// A daily wave that moves the set points.
        optional rhythm: Option<Rhythm>,
    }

    /// A viability zone.
    Zone {
        /// The set point at which it begins.
        optional from: Option<f64>,
        /// From 0 to 5.
        required intensity: u32,
        /// Such as `Very lonely`. Rules see it as one symbol.
        required feeling: String,
        /// The share of the rhythm that moves its set point. Default: 1.
        optional sway: Option<f64>,
    }

    /// A motivation's circadian part.
    Rhythm {
        /// How far the set points move each way.
        required amplitude: f64,
        /// The hour of the day at which they are lowest.
        required peak: f64,
    }
}

choice! {
    /// What a character's needs start from.
    Preset {
        /// Energy, water, sleep pressure, bladder and boredom.
        Human,
        /// Nothing.
        Empty,
    }
    /// How the kinds of need rank.
    Hierarchy {
        /// Existence, relatedness and growth.
        Erg,
        /// Maslow's five levels.
        Maslow,
    }
    /// Which equations give resting energy and body water.
    Sex {
        /// Those for women.
        Female,
        /// Those for men.
        Male,
    }
    /// What a figure is a multiple of.
    Measure {
        /// Nothing: the figure stands as it is.
        One,
        /// The kcal that the body uses in a day of rest.
        RestingEnergy,
        /// The ml of water in the body.
        BodyWater,
        /// The body's weight in kg.
        BodyMass,
    }
    /// The states in which a regulation holds.
    When {
        /// Every state.
        Always,
        /// Awake, whether idle or busy.
        Awake,
        /// Asleep.
        Asleep,
        /// Awake and doing nothing.
        Idle,
        /// Awake and doing anything.
        Busy,
    }
    /// A kind of need.
    Category {
        /// Food, water and sleep.
        Physiological,
        /// Shelter and security.
        Safety,
        /// Love and company.
        Belonging,
        /// The regard of others.
        SocialEsteem,
        /// Competence and mastery.
        SelfEsteem,
        /// Curiosity and creation.
        Actualization,
    }
}
