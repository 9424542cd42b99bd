//! Hap's goals, plans and demons.

use indexmap::IndexMap;

use super::{Text, choice, record};

record! {
    /// Reactive plans. A decision `Pursue(goal)` adopts a goal, and plans' actions become decisions.
    Hap {
        /// What is true of the goals that match a pattern. A goal follows the first that matches.
        optional goals: Vec<PlanGoal>,
        /// The ways to reach goals.
        optional plans: Vec<Plan>,
        /// Conditions that adopt goals.
        optional demons: Vec<Demon>,
        /// Actions that cannot run at once.
        optional conflicts: Vec<Conflict>,
        /// Sources of beliefs that the game need only poll while a plan reads them.
        optional sensors: Vec<Sensor>,
        /// The steps that one cycle may take. Default: 1,000.
        optional budget: Option<u32>,
    }

    /// The annotations of a goal.
    PlanGoal {
        /// A pattern, such as `Serve([guest])`.
        required goal: Text,
        /// The success test: when these conditions hold, the goal has succeeded.
        optional until: Vec<String>,
        /// Its priority, unless whatever adopts it gives one. Default: 1.
        optional priority: Option<f64>,
        /// How good it is to succeed, from 0 to 10. Em feels by it.
        optional success: f64,
        /// How bad it is to fail, from 0 to 10. Em feels by it.
        optional failure: f64,
        /// How likely success is while no estimate holds. Default: 0.5.
        optional likelihood: Option<f64>,
        /// Other likelihoods. The first whose conditions hold counts.
        optional estimates: Vec<Estimate>,
        /// When it begins again. Default: never.
        optional persistence: Persistence,
        /// Whether the character starts with it.
        optional initial: bool,
    }

    /// While the conditions hold, the goal is this likely to succeed.
    Estimate {
        /// From 0 to 1, or a variable that the conditions bind to that.
        required likelihood: Text,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
        /// Who brought the change about.
        optional responsible: Text,
    }

    /// One way to reach the goals that match a pattern.
    Plan {
        /// What explanations and saves call it. No two plans of a character have the same.
        required name: String,
        /// A pattern, such as `Serve([guest])`.
        required goal: Text,
        /// The precondition, which must hold for it to be chosen and binds variables for its steps.
        optional conditions: Vec<String>,
        /// The context condition. The plan fails when this stops holding.
        optional context: Vec<String>,
        /// Of the plans that apply, the most specific is chosen. Default: 0.
        optional specificity: f64,
        /// How its steps run. Default: sequential.
        optional order: Order,
        /// How many steps of a parallel plan or a collection must succeed.
        optional needed: Option<u32>,
        /// What it does.
        optional steps: Vec<Step>,
        /// The behavioural features that it sets while it runs, each from 0 to 10.
        optional features: IndexMap<String, f64>,
        /// Who is to blame if it fails.
        optional blame: Option<Responsibility>,
        /// Who has the credit if its goal succeeds.
        optional credit: Option<Responsibility>,
    }

    /// Give one of `action`, `goal`, `belief`, `ticks` and `outcome`. With only `until`, it waits.
    Step {
        /// An action, which lasts until the character perceives its end.
        optional action: Option<Text>,
        /// With `action`: to whom or what.
        optional target: Text,
        /// A subgoal, with whose outcome the step ends.
        optional goal: Option<Text>,
        /// With `goal`: adopts it as a goal of its own, and goes on at once.
        optional spawn: bool,
        /// A mental act, which stores this belief.
        optional belief: Option<Text>,
        /// With `belief`: its new value. A composed value is looked up; `-` deletes.
        optional value: Option<Text>,
        /// A wait of this many ticks.
        optional ticks: Option<Text>,
        /// Ends at once this way.
        optional outcome: Option<StepOutcome>,
        /// The success test: when these conditions hold, the step is skipped or cut short.
        optional until: Vec<String>,
        /// Replaces the priority that it would inherit.
        optional priority: Option<Text>,
        /// Is added to its priority.
        optional priority_modifier: f64,
        /// When it begins again. Default: never.
        optional persistence: Persistence,
        /// Whether its failure counts as success.
        optional ignore_failure: bool,
        /// Whether a parallel plan or a collection can succeed without waiting for it.
        optional effect_only: bool,
    }

    /// Who is responsible for the way that a plan ended.
    Responsibility {
        /// An agent, `SELF`, or a variable.
        required who: Text,
        /// Tested when the plan ends.
        optional conditions: Vec<String>,
    }

    /// When the conditions come to hold, adopt this goal.
    Demon {
        /// What saves call it. No two demons of a character have the same.
        required name: String,
        /// The goal, such as `Flee([x])`.
        required goal: Text,
        /// Each is `left OP right`. They are taken in order.
        optional conditions: Vec<String>,
        /// The goal's priority: a number, or a variable that the conditions bind to one.
        optional priority: Option<Text>,
        /// Whether it adopts the goal again for as long as the conditions hold.
        optional repeats: bool,
    }

    /// Actions of which only one can run at a time.
    Conflict {
        /// What they all need, such as `Hands`.
        required resource: Text,
        /// Patterns, such as `Pour(*)`.
        required actions: Vec<Text>,
    }

    /// A source of beliefs in the game. `state` lists those that are worth polling.
    Sensor {
        /// Its name, such as `Sight`.
        required name: Text,
        /// Patterns of the beliefs that it keeps up.
        required beliefs: Vec<Text>,
    }
}

choice! {
    /// When a goal or a step that has ended begins again.
    Persistence {
        /// It runs once.
        Never,
        /// It is tried until it succeeds.
        WhenFails,
        /// It is repeated until it fails.
        WhenSucceeds,
        /// It never ends by itself.
        Always,
    }
    /// How a plan's steps run.
    Order {
        /// One after another. The plan fails if one does.
        Sequential,
        /// All at once, until enough have succeeded or too many have failed.
        Parallel,
        /// All at once, and each to its end.
        Collection,
    }
    /// How a step that does nothing ends.
    StepOutcome {
        /// It succeeds.
        Succeed,
        /// It fails.
        Fail,
    }
}
