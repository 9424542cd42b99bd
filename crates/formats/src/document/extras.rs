//! Making many characters of one kind, each with a name, a place and traits of its own.

use std::collections::HashSet;

use fatima_knowledge_base::{Place, Rng};
use fatima_wfn::symbol;

use super::kinds::Casting;
use super::{Belief, Character, DetailedBelief, Document, Draw, Extras, Personality, Text};

/// How many extras one story may have.
const MOST_EXTRAS: usize = 100_000;

// A save knows an extra by its name, so these lists and the order of the draws must never change.
const ONSETS: [&str; 24] = [
    "B", "Br", "C", "Cl", "D", "F", "G", "Gr", "H", "J", "K", "L", "M", "N", "Fl", "R", "S", "St",
    "T", "Th", "V", "W", "Y", "Z",
];
const VOWELS: [&str; 5] = ["a", "e", "i", "o", "u"];
const MIDDLES: [&str; 16] =
    ["b", "d", "l", "ld", "lm", "m", "n", "nd", "r", "rd", "rn", "rv", "s", "st", "th", "v"];
const ENDINGS: [&str; 14] =
    ["a", "an", "ard", "el", "en", "et", "ia", "ic", "in", "is", "o", "or", "us", "y"];
/// What those can spell that nobody should be called.
const UNFIT: [&str; 12] = [
    "bastard", "biden", "busty", "dild", "homo", "labia", "lenin", "nud", "semen", "sodom",
    "stalin", "turd",
];
/// After so many names that were taken, the next try has one more syllable.
const TRIES_PER_LENGTH: usize = 8;

/// Adds all of a document's extras to the end of its cast.
pub(super) fn add(document: &Document, casting: &mut Casting, cast: &mut Vec<Character>) {
    let given = document.extras.iter().flat_map(|extras| &extras.names);
    let written = cast.iter().chain(&document.kinds).map(|character| &character.name);
    let mut taken: HashSet<String> = given
        .chain(written)
        .chain(&document.places)
        .map(|name| name.as_str().to_lowercase())
        .collect();
    for (position, extras) in document.extras.iter().enumerate() {
        let place = Place::new("extras").at(position);
        let room = MOST_EXTRAS - (cast.len() - document.characters.len());
        if let Some((key, message, hint)) = mistake(extras, room) {
            casting.refuse("bad-value", place.join_pointer(key), message, hint);
            continue;
        }
        let Some(model) = model(extras, &place, cast.len(), casting) else { return };
        // No name goes into the seed, so that renaming a kind leaves its people as they are.
        let mut rng =
            Rng::derived(u64::from(extras.seed) << 32 | position as u64, &symbol!("Extras"));
        for number in 0..extras.count as usize {
            let name = extras.names.get(number).cloned();
            let name = name.unwrap_or_else(|| made_up_name(&mut rng, &mut taken));
            cast.push(drawn(Character { name, ..model.clone() }, extras, &mut rng));
        }
    }
}

/// The place within them, the message and the hint of what is wrong with some extras, if anything is.
fn mistake(extras: &Extras, room: usize) -> Option<(&'static str, String, &'static str)> {
    let Extras { count, names, variety, draws, .. } = extras;
    Some(if *count == 0 || *count as usize > room {
        let message = format!("there cannot be {count} of these");
        ("/count", message, "cast at least one, and at most 100,000 extras in all")
    } else if names.len() > *count as usize {
        let message = format!("there are {} names for {count} extras", names.len());
        ("/names/0", message, "cast more of them, or give fewer names")
    } else if !(0.0..=1.0).contains(variety) {
        ("/variety", format!("personalities cannot vary by {variety}"), "use 0 to 1")
    } else if draws.iter().any(|draw| draw.values.is_empty()) {
        ("/draws", "a belief has no values to draw from".to_owned(), "list one or more")
    } else {
        return None;
    })
}

/// What all of some extras have in common. Its last beliefs are those that are drawn.
fn model(extras: &Extras, place: &Place, first: usize, casting: &mut Casting) -> Option<Character> {
    let written = Character {
        name: extras.kind.clone(),
        is: vec![extras.kind.clone()],
        rules: Some(Vec::new()),
        at: extras.at.first().cloned(),
        beliefs: extras.draws.iter().map(|draw| belief(draw, &draw.values[0])).collect(),
        ..Character::default()
    };
    casting.origins.note(place.at("is").at(0), place.at("kind"));
    let model = casting.complete(&written, place, first, extras.count as usize)?;
    casting.origins.note_extras(first..first + extras.count as usize);
    let own = Place::new("characters").at(first);
    casting.origins.note(own.at("name"), place.at("names").at(0));
    if !extras.at.is_empty() {
        casting.origins.note(own.at("at"), place.at("at").at(0));
    }
    let inherited = model.beliefs.len() - extras.draws.len();
    for draw in 0..extras.draws.len() {
        casting.origins.note(own.at("beliefs").at(inherited + draw), place.at("draws").at(draw));
    }
    Some(model)
}

fn belief(draw: &Draw, value: &Text) -> Belief {
    let belief = draw.belief.clone();
    Belief::Detailed(DetailedBelief { belief, value: value.clone(), ..DetailedBelief::default() })
}

fn one_of<'o, T>(options: &'o [T], rng: &mut Rng) -> &'o T {
    &options[rng.below(options.len() as u64) as usize]
}

/// A copy of the model, with its own place, beliefs and personality.
fn drawn(mut extra: Character, extras: &Extras, rng: &mut Rng) -> Character {
    if !extras.at.is_empty() {
        extra.at = Some(one_of(&extras.at, rng).clone());
    }
    extra.beliefs.truncate(extra.beliefs.len() - extras.draws.len());
    extra.beliefs.extend(extras.draws.iter().map(|draw| belief(draw, one_of(&draw.values, rng))));
    if extras.variety > 0.0 {
        let Personality { openness, conscientiousness, extraversion, agreeableness, neuroticism } =
            &mut extra.personality;
        for value in [openness, conscientiousness, extraversion, agreeableness, neuroticism] {
            let share = rng.below(201) as f64 / 100.0 - 1.0;
            // One that is out of range stays so, and is reported.
            if (-1.0..=1.0).contains(value) {
                *value = ((*value + share * extras.variety) * 100.0).round().clamp(-100.0, 100.0)
                    / 100.0;
            }
        }
    }
    extra
}

fn made_up_name(rng: &mut Rng, taken: &mut HashSet<String>) -> Text {
    let mut tries = 0;
    loop {
        let mut name = (*one_of(&ONSETS, rng)).to_owned();
        for _ in 0..=tries / TRIES_PER_LENGTH {
            name += *one_of(&VOWELS, rng);
            name += *one_of(&MIDDLES, rng);
        }
        name += *one_of(&ENDINGS, rng);
        let lower = name.to_lowercase();
        if !UNFIT.iter().any(|word| lower.starts_with(word)) && taken.insert(lower) {
            return name.as_str().into();
        }
        tries += 1;
    }
}
