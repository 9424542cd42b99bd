//! What the woggles want, know how to do, and care about. They share one plan library, and differ
//! in their beliefs about themselves and in their sensibilities.

use fatima::em::{EmotionRule, FeatureRule, Presence, Sensibility, Standard, Style, Trigger};
use fatima::hap::{
    Attribution, Behaviours, Conflict, Demon, Estimate, GoalRule, Order, Persistence, Plan, Sensor,
    Step,
};
use fatima::knowledge_base::Registry;

use crate::Outcome;

pub(crate) struct Temper {
    pub(crate) name: &'static str,
    pub(crate) nature: &'static str,
    /// How long it goes without a game before it wants one.
    pub(crate) patience: i32,
    /// The energy below which it turns a game down.
    pub(crate) reluctance: i32,
    /// How blameworthy it finds being turned down.
    pub(crate) touchiness: i32,
    /// The emotion that makes it aggressive. One that has none keeps the peace.
    pub(crate) provoked_by: Option<&'static str>,
}

pub(crate) const CAST: [Temper; 3] = [
    Temper {
        name: "Wolf",
        nature: "always wants a game, and takes a refusal badly",
        patience: 12,
        reluctance: 25,
        touchiness: 6,
        provoked_by: Some("Anger"),
    },
    Temper {
        name: "Shrimp",
        nature: "tires of company, and lashes out when frightened",
        patience: 60,
        reluctance: 80,
        touchiness: 1,
        provoked_by: Some("Fear"),
    },
    Temper {
        name: "Bear",
        nature: "is slow to take offence, and cannot bear a fight",
        patience: 35,
        reluctance: 40,
        touchiness: 0,
        provoked_by: None,
    },
];

pub(crate) const PLACES: [&str; 20] = [
    "Arch", "Bank", "Brook", "Cave", "Chute", "Dell", "Dune", "Fern", "Ford", "Gorse", "Hill",
    "Hollow", "Knoll", "Ledge", "Log", "Moss", "Pond", "Reeds", "Stone", "Stump",
];

/// The deeds of others that a woggle keeps count of.
pub(crate) const DEEDS: [&str; 8] =
    ["Invite", "Accept", "Refuse", "Jump", "Shove", "Part", "Sleep", "Sniff"];

pub(crate) fn registry() -> Outcome<Registry> {
    let mut registry = Registry::default();
    fatima::emotional_appraisal::register(&mut registry)?;
    fatima::em::register(&mut registry)?;
    Ok(registry)
}

fn plan(
    name: &str,
    goal: &str,
    when: &[&str],
    steps: impl IntoIterator<Item = Step>,
) -> Outcome<Plan> {
    let plan = when.iter().try_fold(Plan::new(name, goal)?, |plan, one| plan.when(one))?;
    Ok(steps.into_iter().fold(plan, Plan::step))
}

fn demon(name: &str, goal: &str, when: &[&str]) -> Outcome<Demon> {
    Ok(when.iter().try_fold(Demon::new(name, goal)?, |demon, one| demon.when(one))?)
}

fn goal(goal: &str, priority: f64, success: f64, failure: f64) -> Outcome<GoalRule> {
    Ok(GoalRule::new(goal)?.with_priority(priority)?.with_importance(success, failure)?)
}

pub(crate) fn behaviours() -> Outcome<Behaviours> {
    let body =
        ["Go(*)", "Sniff", "Jump", "Shove", "Part", "Sleep", "Cower", "Invite", "Accept", "Refuse"];
    let behaviours = Behaviours::default()
        .conflict(Conflict::over("Body", body)?)
        .sensor(Sensor::new("Eyes", ["At(*)", "Doing(*)", "Facing(*)"])?)
        .sensor(Sensor::new("Body", ["Energy(*)", "Boredom(*)"])?)
        .sensor(Sensor::new("Skin", ["Parted(*)"])?);
    quarrelling(playing(living(watching(behaviours)?)?)?)
}

/// Most goals are of this kind: they sense and remember, and do nothing that shows.
fn watching(behaviours: Behaviours) -> Outcome<Behaviours> {
    let lasting = |goal| Outcome::Ok(GoalRule::new(goal)?.persistent(Persistence::Always));
    let (until, other) = (|test| Step::wait().until(test), "Other([x]) = True");
    let track =
        [until("At([x]) = [p]")?, Step::think("LastSeen([x])", "[p]")?, until("At([x]) != [p]")?];
    let count = [
        until("Doing([x]) = [deed]")?,
        Step::think("Times([x], [deed])", "Math(Times([x], [deed]), Plus, 1)")?,
        until("Doing([x]) != [deed]")?,
    ];
    let shun = [
        until("Doing([x]) = Shove")?.until("At([x]) = [p]")?,
        Step::think("Pleasant([p])", false)?,
        Step::wait_for(100)?,
        Step::think("Pleasant([p])", true)?,
    ];
    Ok(behaviours
        .goal(lasting("Track(*, *)")?)
        .demon(demon("track others", "Track([x], [p])", &[other, "Place([p]) = True"])?)
        .plan(plan("note arrivals", "Track([x], [p])", &[], track)?)
        .goal(lasting("Tally(*, *)")?)
        .demon(demon("count deeds", "Tally([x], [deed])", &[other, "Deed([deed]) = True"])?)
        .plan(plan("keep a tally", "Tally([x], [deed])", &[], count)?)
        .goal(lasting("Judge(*)")?)
        .demon(demon("judge places", "Judge([p])", &["Place([p]) = True"])?)
        .plan(plan("shun the scene of a fight", "Judge([p])", &[], shun)?)
        .goal(lasting("Explore(*)")?)
        .demon(demon("be curious", "Explore([p])", &["Place([p]) = True"])?))
}

fn living(behaviours: Behaviours) -> Outcome<Behaviours> {
    let visit = [Step::wait_for("[lull]")?, Step::subgoal("Reach([p])")?, Step::act("Sniff")?];
    let visit = plan("drop by", "Explore([p])", &["Random(0, 900) = [lull]"], visit)?;
    let blink = [Step::wait_for(9)?, Step::act("Blink")?];
    let threat = Estimate::new(0.2)?.when("Doing([x]) = Shove")?.when("Facing([x]) = SELF")?;
    let safety = goal("Safety", 1.0, 0.0, 8.0)?.with_likelihood(0.5)?.estimate(threat);
    Ok(behaviours
        .plan(visit.as_long_as("Pleasant([p]) = True")?)
        .goal(GoalRule::new("Reach([p])")?.until("At(SELF) = [p]")?)
        .plan(plan("walk", "Reach([p])", &[], [Step::act("Go([p])")?])?)
        .goal(GoalRule::new("Join([x])")?.until("At([x]) = At(SELF)")?)
        .plan(plan(
            "catch up",
            "Join([x])",
            &[],
            [Step::subgoal("Seek([x])")?.persistent(Persistence::Always)],
        )?)
        .plan(plan(
            "go where it was",
            "Seek([x])",
            &["LastSeen([x]) = [p]"],
            [Step::subgoal("Reach([p])")?],
        )?)
        .goal(GoalRule::new("Blink")?.persistent(Persistence::Always).initial()?)
        .plan(plan("blink", "Blink", &[], blink)?)
        .goal(safety.initial()?)
        .plan(plan("stay alert", "Safety", &[], [Step::wait()])?)
        .goal(goal("Rest", 6.0, 2.0, 2.0)?)
        .demon(demon("tire", "Rest", &["Energy(SELF) < 20"])?.repeating())
        .plan(plan("sleep", "Rest", &[], [Step::act("Sleep")?])?))
}

fn playing(behaviours: Behaviours) -> Outcome<Behaviours> {
    let ask = [Step::subgoal("Join([x])")?, Step::act_on("Invite", "[x]")?, Step::subgoal("Romp")?];
    let willing = ["Other([x]) = True", "Doing([x]) != Sleep", "AttitudeToward([x]) > -0.6"];
    let ask = plan("ask a friend", "Play", &willing, ask)?
        .blaming(Attribution::to("[x]")?)
        .crediting(Attribution::to("[x]")?);
    let bored = ["Boredom(SELF) > Patience(SELF)", "Energy(SELF) >= 20"];
    let keen = [
        "Energy(SELF) > Reluctance(SELF)",
        "Times([x], Shove) < 9",
        "FeelingToward(Anger, [x]) < 3",
    ];
    let accept = [Step::act_on("Accept", "[x]")?, Step::subgoal("Romp")?];
    let romp = plan("jump and turn", "Romp", &[], [Step::act("Jump")?, Step::act("Turn")?])?;
    Ok(behaviours
        .goal(goal("Play", 3.0, 5.0, 6.0)?)
        .demon(demon("get bored", "Play", &bored)?)
        .plan(ask)
        .goal(goal("Answer(*)", 4.0, 0.0, 0.0)?)
        .demon(demon("be asked", "Answer([x])", &["Doing([x]) = Invite", "Facing([x]) = SELF"])?)
        .plan(plan("join in", "Answer([x])", &keen, accept)?.with_specificity(1.0)?)
        .plan(plan("say no", "Answer([x])", &[], [Step::act_on("Refuse", "[x]")?])?)
        .plan(romp.in_order(Order::Parallel)))
}

fn quarrelling(behaviours: Behaviours) -> Outcome<Behaviours> {
    let strike = [Step::subgoal("Join([x])")?, Step::act_on("Shove", "[x]")?];
    let fight = vec![Step::subgoal("Strike([x])")?; 3];
    let cornered = [
        "Peaceful(SELF) = False",
        "FeatureLevel(Aggressive) > 0",
        "Doing([x]) = Shove",
        "Facing([x]) = SELF",
    ];
    let fight = plan("fight", "Confront([x])", &[], fight)?.as_long_as("Parted(SELF) = False")?;
    let (aggressive, shoving) = ("FeatureLevel(Aggressive) > 0", "Doing([x]) = Shove");
    let fighting = ["Peaceful(SELF) = True", shoving, "Facing([x]) = [y]", "Other([y]) = True"];
    let part = [Step::subgoal("Join([x])")?, Step::act_on("Part", "[x]")?];
    let hurt = [shoving, "Facing([x]) = SELF", "FeatureLevel(Aggressive) = 0"];
    Ok(behaviours
        .goal(goal("Confront(*)", 7.0, 0.0, 0.0)?)
        .demon(demon(
            "lose one's temper",
            "Confront([x])",
            &[aggressive, "FeelingToward(Anger, [x]) > 3"],
        )?)
        .demon(demon("lash out", "Confront([x])", &cornered)?)
        .plan(fight.as_long_as("Energy(SELF) >= 20")?)
        .plan(plan("shove", "Strike([x])", &[], strike)?)
        .goal(goal("Shield", 5.0, 0.0, 0.0)?)
        .demon(demon("flinch", "Shield", &hurt)?)
        .plan(plan("cower", "Shield", &[], [Step::act("Cower")?])?)
        .goal(goal("Peace", 9.0, 4.0, 4.0)?)
        .demon(demon("notice a fight", "Peace", &fighting)?)
        .plan(plan("look fierce", "Peace", &fighting, part)?.showing("Aggressive", 5.0)?))
}

pub(crate) fn sensibility(temper: &Temper) -> Outcome<Sensibility> {
    let done_to_me = |deed| Trigger::event(format!("Event(Action-End, [x], {deed}, SELF)"));
    let shove = Standard::new(Trigger::event("Event(Action-End, [x], Shove, *)")?, -4)?;
    let mut sensibility = Sensibility::default()
        .standard(
            Standard::new(done_to_me("Refuse")?, -temper.touchiness)?.named("be a good sport"),
        )
        .standard(Standard::new(Trigger::success("Play", "*")?, 3)?.named("play along"))
        .standard(Standard::new(Trigger::success("Peace", "*")?, 4)?.judging("SELF")?)
        .standard(shove.when("[x] != SELF")?.named("no shoving"))
        .rule(EmotionRule::new(done_to_me("Shove")?, "Distress", 3)?.due_to("[x]")?)
        .presence(Presence::of("[x]")?.when("Other([x]) = True")?.when("At([x]) = At(SELF)")?)
        .feature(FeatureRule::from_emotion("Glum", "Distress", 3.0)?)
        .feature(FeatureRule::from_emotion("Merry", "Joy", 2.0)?)
        .style(Style::new("Go(*)", "Aggressive", "stomps")?)
        .style(Style::new("Go(*)", "Glum", "trudges")?)
        .style(Style::new("Go(*)", "Merry", "skips")?);
    if let Some(emotion) = temper.provoked_by {
        sensibility = sensibility.feature(FeatureRule::from_emotion("Aggressive", emotion, 3.5)?);
    }
    Ok(sensibility)
}
