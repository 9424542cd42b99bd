//! The course, the AI that knows nothing of moods, and the mood machine between the two.

use std::f64::consts::{PI, TAU};
use std::fmt;
use std::ops::Range;

use fatima::knowledge_base::Rng;
use fatima::mood_machine::{
    Analog, Automaton, Change, Effector, Machine, Mood, MoodRules, Personality, Senses, Subscriber,
};
use fatima::{Name, Time};

use crate::Outcome;

pub(crate) type Point = (f64, f64);

/// Frames in a second, which is one tick.
const RATE: u32 = 10;
const TARGETS: usize = 12;
const TARGET_RADIUS: f64 = 0.45;
const FIRING_RANGE: f64 = 3.0;
/// A target gets away after this many shots.
const SHOTS: usize = 3;

/// Where the nth target pops up, in metres.
pub(crate) fn targets() -> impl Iterator<Item = Point> {
    (0..TARGETS).map(|at| (6.0 + 5.0 * at as f64, if at % 2 == 0 { 3.5 } else { -3.5 }))
}

/// Frightened, it gains heart from hits and tenses at misses. Angry, it grows careless with hits,
/// and loses its nerve when a target gets away.
pub(crate) fn personality() -> Outcome<Personality> {
    let frightened = Automaton::new("frightened")
        .in_mood(["Fear"])?
        .on("Start", "Hit", "Heartened")?
        .on("Heartened", "Hit", "Bold")?
        .sensation("Bold", ["Anger", "Surprise"])?
        .on("Start", "Escape", "Anger")?;
    let angry = Automaton::new("angry")
        .in_mood(["Anger"])?
        .on("Start", "Hit", "Smug")?
        .on("Smug", "Hit", "Anticipation")?
        .on("Start", "Escape", "Fear")?
        .on("Smug", "Escape", "Fear")?;
    Ok(Personality::default().automaton(frightened).automaton(angry))
}

/// A glimpse of a target.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    target: usize,
    from: Point,
    bearing: f64,
    distance: f64,
}

impl Analog for Sighting {
    fn distort(&mut self, distort: &mut dyn FnMut(f64, f64) -> f64) {
        self.bearing = distort(self.bearing, 0.3);
        self.distance = distort(self.distance, 1.0);
    }
}

/// What the AI asks of the body in one frame.
#[derive(Clone, Copy, Debug)]
enum Command {
    Move { turn: f64, stride: f64 },
    Fire { swing: f64 },
}

impl Analog for Command {
    fn distort(&mut self, distort: &mut dyn FnMut(f64, f64) -> f64) {
        match self {
            Command::Move { turn, stride } => {
                (*turn, *stride) = (distort(*turn, 0.6), distort(*stride, 0.1));
            }
            Command::Fire { swing } => *swing = distort(*swing, 0.35),
        }
    }
}

fn ahead((x, y): Point, bearing: f64, distance: f64) -> Point {
    (x + distance * bearing.cos(), y + distance * bearing.sin())
}

/// The bearing and the distance.
fn toward(from: Point, to: Point) -> (f64, f64) {
    ((to.1 - from.1).atan2(to.0 - from.0), (to.1 - from.1).hypot(to.0 - from.0))
}

fn angle_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The whole AI: face where the target seems to be, walk into range, and fire.
fn decide(at: Point, heading: f64, seen: Sighting, is_loaded: bool) -> Command {
    let (bearing, distance) = toward(at, ahead(seen.from, seen.bearing, seen.distance));
    let turn = angle_between(heading, bearing);
    match distance < FIRING_RANGE {
        true if is_loaded && turn.abs() < 0.15 => Command::Fire { swing: turn },
        true => Command::Move { turn, stride: 0.0 },
        false => Command::Move { turn: turn.clamp(-0.6, 0.6), stride: 0.4 },
    }
}

pub(crate) struct Shot {
    pub(crate) line: [Point; 2],
    pub(crate) is_hit: bool,
    error: f64,
}

/// What became of one run of the course.
#[derive(Default)]
pub(crate) struct Run {
    /// Where it was in each frame, and in what mood.
    pub(crate) path: Vec<(Point, Mood)>,
    /// The frames in which a target was up and had not been noticed.
    pub(crate) unaware: Vec<Range<usize>>,
    pub(crate) shots: Vec<Shot>,
    pub(crate) changes: Vec<Change>,
}

impl Run {
    pub(crate) fn reaction_time(&self) -> f64 {
        let frames: usize = self.unaware.iter().map(Range::len).sum();
        frames as f64 / f64::from(RATE) / self.unaware.len() as f64
    }

    /// The mean, in degrees.
    pub(crate) fn aim_error(&self) -> f64 {
        self.shots.iter().map(|shot| shot.error).sum::<f64>().to_degrees() / self.shots.len() as f64
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.path.len() as f64 / f64::from(RATE)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hits, shots) =
            (self.shots.iter().filter(|shot| shot.is_hit).count(), self.shots.len());
        let (reaction, error, seconds) = (self.reaction_time(), self.aim_error(), self.seconds());
        write!(
            f,
            "reacts in {reaction:.1} s, aims {error:.1}° off, hits with {hits} of {shots} shots, takes {seconds:.0} s"
        )
    }
}

pub(crate) fn run(personality: Personality, seed: u64) -> Outcome<Run> {
    let mut machine = Machine::new(&MoodRules::new(personality)?, &"Animat".parse()?);
    let mut body = Effector::new(Rng::derived(seed, &"Body".parse()?));
    let mut eyes = Senses::new(Rng::derived(seed, &"Eyes".parse()?));
    // The body polls the mood whenever it acts. The eyes subscribe, so they poll only this once.
    eyes.poll(&machine);
    let (mut run, mut at, mut heading, mut frame) = (Run::default(), (0.0, 0.0), 0.0, 0);
    for (target, place) in targets().enumerate() {
        let (popped, mut loaded, mut shots, mut seen) = (frame, frame, 0, None);
        let ending = loop {
            let now = Time::from_f64(f64::from(frame) / f64::from(RATE)).ok_or("out of time")?;
            let (bearing, distance) = toward(at, place);
            let sighting = Sighting { target, from: at, bearing, distance };
            eyes.sense(sighting, now).map_err(|_| "too many sightings")?;
            let latest = eyes.deliver(now).filter(|it| it.target == target).last();
            if seen.is_none() && latest.is_some() {
                run.unaware.push(popped as usize..frame as usize);
            }
            (seen, frame) = (latest.or(seen), frame + 1);
            run.path.push((at, machine.mood().clone()));
            // Until it notices the target, it walks on.
            let idle = Command::Move { turn: 0.0, stride: 0.2 };
            let command = seen.map_or(idle, |seen| decide(at, heading, seen, frame >= loaded));
            match body.poll(&machine).act(command) {
                Command::Move { turn, stride } => {
                    heading += turn;
                    at = ahead(at, heading, stride);
                }
                Command::Fire { swing } => {
                    let error = angle_between(heading + swing, bearing).abs();
                    let is_hit = error < TARGET_RADIUS.atan2(distance);
                    let reach = if is_hit { distance } else { distance + 1.0 };
                    run.shots.push(Shot {
                        line: [at, ahead(at, heading + swing, reach)],
                        is_hit,
                        error,
                    });
                    (loaded, shots) = (frame + RATE / 2, shots + 1);
                    if is_hit || shots == SHOTS {
                        break (if is_hit { "Hit" } else { "Escape" }, now);
                    }
                }
            }
        };
        let stimulus: Name = ending.0.parse()?;
        run.changes.extend(machine.publish(&stimulus, ending.1, &mut [&mut eyes]).cloned());
    }
    Ok(run)
}
