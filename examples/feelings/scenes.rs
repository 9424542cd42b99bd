//! What happens in each chart. Bo does things to his neighbours, and a belief of theirs is plotted.

use fatima::Loader;

use crate::Outcome;
use crate::chart::{Chart, Curve};

const NEIGHBOURS: &str = include_str!("neighbours.json");
const MOOD: &str = "Mood(SELF)";
const ANGER: &str = "EmotionIntensity(SELF, Anger)";
/// In the longer scenes, a tick is a minute.
const HOUR: u64 = 60;
const DAY: u64 = 24 * HOUR;

/// What Bo does, and at which tick.
type Deeds = Vec<(u64, &'static str)>;

struct Scene {
    document: String,
    deeds: Deeds,
    ticks: u64,
    /// How many ticks there are between two points of a curve, and to one unit of its axis.
    step: u64,
    unit: u64,
}

impl Scene {
    fn new(ticks: u64, deeds: Deeds) -> Scene {
        Scene { document: NEIGHBOURS.to_owned(), deeds, ticks, step: 1, unit: 1 }
    }

    /// Plays it with one neighbour as Bo's target, and follows one of that neighbour's numbers.
    fn curve(&self, label: &'static str, who: &str, belief: &str) -> Outcome<Curve> {
        let mut scenario = Loader::new().read([("neighbours.json", &self.document)])?.scenario;
        let mut points = Vec::new();
        for tick in 0..=self.ticks {
            for &(_, action) in self.deeds.iter().filter(|(due, _)| *due == tick) {
                scenario.act("Bo", action, who)?;
            }
            if tick % self.step == 0 {
                let value = scenario.character_mut(who)?.ask(belief)?;
                let value = value.and_then(|value| value.as_number()).unwrap_or(0.0);
                points.push((tick as f64 / self.unit as f64, value));
            }
            scenario.tick(1)?;
        }
        Ok(Curve { label, points })
    }
}

fn blow() -> Outcome<Chart> {
    let scene = Scene::new(150, vec![(10, "Hit")]);
    let curves = vec![scene.curve("Anger", "Ann", ANGER)?, scene.curve("mood", "Ann", MOOD)?];
    Ok(Chart {
        name: "blow",
        title: "One blow of size 8",
        axis: "ticks",
        range: -4.0..10.0,
        curves,
    })
}

fn nagging() -> Outcome<Chart> {
    let steady = Scene::new(240, (5..120).step_by(3).map(|tick| (tick, "Nag")).collect());
    let document = NEIGHBOURS.replace(r#""fatima": 2"#, r#""fatima": 2, "dynamics": "classic""#);
    let classic = Scene { document, ..Scene::new(steady.ticks, steady.deeds.clone()) };
    let curves = vec![
        steady.curve("latest Distress", "Ann", "EmotionIntensity(SELF, Distress)")?,
        steady.curve("mood", "Ann", MOOD)?,
        classic.curve("mood under classic dynamics", "Ann", MOOD)?,
    ];
    let title = "A nag of size 3 every third tick, until tick 120";
    Ok(Chart { name: "nagging", title, axis: "ticks", range: -10.0..4.0, curves })
}

fn apology() -> Outcome<Chart> {
    let quarrel = vec![(5, "Insult"), (8, "Insult"), (11, "Hit")];
    let unrepented = Scene::new(150, quarrel.clone());
    let repented = Scene::new(150, [quarrel, vec![(30, "Apologise"), (45, "Help")]].concat());
    let curves = vec![
        unrepented.curve("mood, left alone", "Ann", MOOD)?,
        repented.curve("mood, with an apology at 30 and help at 45", "Ann", MOOD)?,
    ];
    Ok(Chart {
        name: "apology",
        title: "Two insults and a blow",
        axis: "ticks",
        range: -6.0..2.0,
        curves,
    })
}

fn personalities() -> Outcome<Chart> {
    let day = [
        (1, "Chat"),
        (3, "Nag"),
        (4, "Insult"),
        (7, "Help"),
        (9, "Chat"),
        (11, "Hit"),
        (13, "Apologise"),
    ];
    let deeds = day.map(|(hour, action)| (hour * HOUR, action)).to_vec();
    let scene = Scene { step: 5, unit: HOUR, ..Scene::new(16 * HOUR, deeds) };
    let curves = vec![
        scene.curve("outgoing and calm", "Sunny", MOOD)?,
        scene.curve("average", "Ann", MOOD)?,
        scene.curve("withdrawn and neurotic", "Worrier", MOOD)?,
    ];
    let title = "The mood of three personalities on the same day";
    Ok(Chart { name: "personalities", title, axis: "hours", range: -6.0..6.0, curves })
}

fn friendship() -> Outcome<Chart> {
    let mut deeds = Deeds::new();
    for day in 0..30 {
        let action = match day {
            16 => "Betray",
            17..=19 => continue,
            20 => "Apologise",
            _ if day % 4 == 2 => "Help",
            _ => "Chat",
        };
        deeds.push((day * DAY + 10 * HOUR, action));
    }
    let scene = Scene { step: 4 * HOUR, unit: DAY, ..Scene::new(30 * DAY, deeds) };
    let curves = vec![
        scene.curve("attitude", "Ann", "AttitudeToward(Bo)")?,
        scene.curve("familiarity", "Ann", "FamiliarityWith(Bo)")?,
    ];
    let title = "Daily chats and some help, a betrayal on day 16, and an apology on day 20";
    Ok(Chart { name: "friendship", title, axis: "days", range: 0.0..1.0, curves })
}

pub(crate) fn all() -> Outcome<[Chart; 5]> {
    Ok([blow()?, nagging()?, apology()?, personalities()?, friendship()?])
}
