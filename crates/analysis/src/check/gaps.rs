//! What the parts that could not be read might have supplied, so that no check misses it aloud.

use std::collections::{HashMap, HashSet};

use fatima_formats::Gap;
use fatima_knowledge_base::Place;
use fatima_wfn::Name;

use super::patterns::is_open;

/// A scenario without errors has none.
#[derive(Default)]
pub(super) struct Gaps<'g> {
    /// The steps to each gap.
    paths: Vec<Vec<&'g str>>,
    /// The places where the definition has something that the author did not write.
    stand_ins: HashSet<Place>,
    /// Those places, and all that hold one of them.
    holders: HashSet<Place>,
    /// What each rule lacks, by the rule's place.
    by_rule: HashMap<Place, Words>,
    /// What the scenario lacks, apart from conditions that only read.
    lost: Words,
}

impl<'g> Gaps<'g> {
    pub(super) fn of(all: &'g [Gap]) -> Gaps<'g> {
        let mut gaps = Gaps::default();
        for gap in all {
            let path = gap.steps();
            let of_rule = gaps.by_rule.entry(rule_of(&gap.place)).or_default();
            match &gap.text {
                Some(text) => {
                    of_rule.add(text);
                    if !is_in_conditions(&path) || text.to_lowercase().contains("tell") {
                        gaps.lost.add(text);
                    }
                }
                None => {
                    of_rule.is_unknown = true;
                    gaps.lost.is_unknown |= path.is_empty();
                }
            }
            gaps.stand_ins.insert(gap.place.clone());
            gaps.holders.extend(std::iter::successors(Some(gap.place.clone()), Place::parent));
            gaps.paths.push(path);
        }
        gaps
    }

    /// Whether what stands at a place only takes the place of something unreadable.
    pub(super) fn is_stand_in(&self, place: &Place) -> bool {
        !self.stand_ins.is_empty()
            && std::iter::successors(Some(place.clone()), Place::parent)
                .any(|place| self.stand_ins.contains(&place))
    }

    /// Whether anything at a place, or within it, could not be read.
    pub(super) fn is_within(&self, place: &Place) -> bool {
        self.holders.contains(place)
    }

    /// Whether the rule, line or character that holds a place lacks anything.
    pub(super) fn is_rule_damaged(&self, place: &Place) -> bool {
        !self.by_rule.is_empty() && self.by_rule.contains_key(&rule_of(place))
    }

    /// Whether what the rule that holds a place lacks may give a variable its value.
    pub(super) fn may_bind(&self, place: &Place, variable: &str) -> bool {
        self.by_rule.get(&rule_of(place)).is_some_and(|words| words.has(variable))
    }

    /// Whether anything may be missing at or within one of some paths, such as `rules/*/hap`.
    pub(super) fn touch(&self, paths: &[&str]) -> bool {
        paths.iter().any(|path| self.paths.iter().any(|gap| lies_on(gap, path)))
    }

    /// Whether anything but conditions may be missing at or within a path.
    pub(super) fn touch_beyond_conditions(&self, path: &str) -> bool {
        self.paths.iter().any(|gap| lies_on(gap, path) && !is_in_conditions(gap))
    }

    /// Whether an unreadable part names something, and so may write, define or declare it.
    pub(super) fn mention(&self, name: &Name) -> bool {
        let is_mentioned = |part: &Name| self.lost.has(&part.head().to_string());
        let fits = |arg: &Name| is_open(arg) || self.lost.has_open_name || is_mentioned(arg);
        !self.paths.is_empty() && is_mentioned(name) && name.args().iter().all(fits)
    }
}

fn lies_on(gap: &[&str], path: &str) -> bool {
    gap.iter().zip(path.split('/')).all(|(step, wanted)| wanted == "*" || *step == wanted)
}

fn is_in_conditions(path: &[&str]) -> bool {
    path.iter().any(|step| ["conditions", "until", "context"].contains(step))
}

/// The place of the rule, line or character that holds a place.
fn rule_of(place: &Place) -> Place {
    let steps: Vec<&str> = place.as_str().split('/').skip(1).collect();
    let depth = match steps[..] {
        ["rules", _, "hap" | "em" | "mood_machine", ..] => 5,
        ["rules", ..] => 4,
        _ => 2,
    };
    steps.iter().take(depth).fold(Place::default(), |rule, step| rule.at(step))
}

/// The words of some text that does not parse, in lower case.
#[derive(Default)]
struct Words {
    /// Each word, and each two neighbours joined, since `Old Tom` may be meant as `OldTom`.
    known: HashSet<String>,
    /// Whether the text has a variable, `*` or `SELF`, which may stand for any name.
    has_open_name: bool,
    /// Whether there is also text of which nothing is known.
    is_unknown: bool,
}

impl Words {
    fn add(&mut self, text: &str) {
        let text = text.to_lowercase();
        let mut previous = "";
        for word in words_of(&text) {
            self.known.extend([word.to_owned(), format!("{previous}{word}")]);
            previous = word;
        }
        let has_variable =
            text.split('[').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        self.has_open_name |= has_variable || text.contains('*') || self.known.contains("self");
    }

    fn has(&self, symbol: &str) -> bool {
        let symbol = symbol.to_lowercase();
        let mut words = words_of(&symbol).peekable();
        self.is_unknown || words.peek().is_some() && words.all(|word| self.known.contains(word))
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
