//! What holds at one moment: states, each with an intensity.

use std::fmt;
use std::sync::Arc;

use fatima_emotional_appraisal::Short;
use fatima_wfn::{IntoName, Name, NameError, excerpt, symbol};

use crate::{checked, definite};

/// A set of states, such as `Near(Crickets)`, with intensities from 0 to 1. The symbols among a
/// state's arguments are its objects.
///
/// A state called `After(…)` says what has just happened. It has no valence and no objects, and two
/// situations merge only if they agree on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct States(Arc<[State]>);

/// Sorted by `key`, which is the same on every target, so that sums are too.
#[derive(Clone, Debug, PartialEq)]
struct State {
    key: u64,
    intensity: f64,
    name: Name,
}

impl States {
    /// How many states one situation may have.
    pub const MAX: usize = 255;

    /// States with their intensities. Those of intensity 0 are left out.
    pub fn new(
        states: impl IntoIterator<Item = (impl IntoName, f64)>,
    ) -> Result<States, NameError> {
        let mut all = Vec::new();
        for (name, intensity) in states {
            let name = definite("a state", name)?;
            checked(format_args!("the intensity of `{}`", excerpt(&name)), intensity, 0.0..=1.0)?;
            if intensity > 0.0 {
                all.push(State { key: name.stable_hash(), intensity, name });
            }
            if all.len() > States::MAX {
                let message = format!("a situation has more than {} states", States::MAX);
                return Err(NameError::new(message, "keep those that matter to the character"));
            }
        }
        all.sort_by(|a, b| (a.key, &a.name).cmp(&(b.key, &b.name)));
        if let Some(pair) = all.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let message = format!("the state `{}` is given twice", excerpt(&pair[0].name));
            return Err(NameError::new(message, "keep one"));
        }
        Ok(States(all.into()))
    }

    /// A state's intensity, or 0.
    pub fn get(&self, state: &Name) -> f64 {
        self.iter().find(|(name, _)| *name == state).map_or(0.0, |(_, intensity)| intensity)
    }

    /// Each state and its intensity, in an order that depends only on the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, f64)> {
        self.0.iter().map(|state| (&state.name, state.intensity))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The states that describe the world, as opposed to what has just happened.
    pub(crate) fn lasting(&self) -> impl Iterator<Item = (&Name, f64)> {
        self.iter().filter(|(name, _)| !is_marker(name))
    }

    pub(crate) fn markers(&self) -> impl Iterator<Item = &Name> {
        self.iter().map(|(name, _)| name).filter(|name| is_marker(name))
    }

    pub(crate) fn keyed(&self) -> impl Iterator<Item = (u64, f64)> {
        self.0.iter().map(|state| (state.key, state.intensity))
    }

    /// Σ min and Σ max of the intensities here and there.
    pub(crate) fn overlap(&self, other: &States) -> (f64, f64) {
        let (mut theirs, mut least, mut most) = (other.0.iter().peekable(), 0.0, 0.0);
        for mine in self.0.iter() {
            let comes_first = |it: &&State| {
                it.key < mine.key
                    || it.key == mine.key && it.name != mine.name && it.name < mine.name
            };
            while let Some(only_theirs) = theirs.next_if(comes_first) {
                most += only_theirs.intensity;
            }
            let shared = theirs.next_if(|it| it.key == mine.key && it.name == mine.name);
            let their = shared.map_or(0.0, |it| it.intensity);
            (least, most) = (least + mine.intensity.min(their), most + mine.intensity.max(their));
        }
        (least, theirs.fold(most, |most, only_theirs| most + only_theirs.intensity))
    }

    /// A copy in which one state is remembered as stronger or weaker than it was.
    pub(crate) fn distorted(&self, position: usize, by: f64) -> States {
        let mut all = self.0.to_vec();
        if let Some(state) = all.get_mut(position).filter(|state| !is_marker(&state.name)) {
            state.intensity = (state.intensity + by).clamp(0.01, 1.0);
        }
        States(all.into())
    }
}

fn is_marker(state: &Name) -> bool {
    state.is_composed() && *state.head() == symbol!("After")
}

/// `Hurt, Near(Crickets) 0.5`, in alphabetical order; `nothing` if there are none.
impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let worded = self.iter().map(|(name, intensity)| match intensity {
            1.0 => name.to_string(),
            _ => format!("{name} {}", Short((intensity * 100.0).round() / 100.0)),
        });
        let mut worded: Vec<String> = worded.collect();
        worded.sort();
        f.write_str(&if worded.is_empty() { "nothing".to_owned() } else { worded.join(", ") })
    }
}
