//! Spelling names so that the toolkit can read them.
//!
//! A symbol there starts with an ASCII letter, `_` or a digit from 1 to 9, and a variable's name
//! with an ASCII letter or `_`. Other letters may follow.

use std::collections::{BTreeSet, HashMap};

use fatima_knowledge_base::Place;
use fatima_wfn::{Name, excerpt};
use serde_json::Value;

use super::Export;
use crate::toolkit::{tree, words};

/// The keys of the toolkit's files whose values are not names.
const PROSE: [&str; 7] =
    ["ScenarioName", "Description", "UtteranceId", "BodyName", "VoiceName", "RuleName", "types"];

/// Gives every name a spelling that the toolkit reads, and remembers those that it changed.
struct Speller {
    prefix: String,
    prefixed: BTreeSet<String>,
    unreadable: BTreeSet<String>,
}

impl Export<'_> {
    /// Puts underscores before each name in the files that starts with a character that the toolkit
    /// refuses, and writes numbers such as `.5` in full.
    pub(super) fn respell_names(&mut self, files: [&mut Value; 2]) {
        let mut document = tree::of(self.document());
        let mut speller = Speller {
            prefix: unused_prefix(&mut document),
            prefixed: BTreeSet::new(),
            unreadable: BTreeSet::new(),
        };
        for file in files {
            speller.respell_tree(file, "");
        }
        let places = first_places(&mut document);
        let place_of = |word: &str| places.get(word).cloned().unwrap_or_default();
        for word in &speller.prefixed {
            let message = format!(
                "the C# toolkit cannot read a name that starts as `{}` does",
                excerpt(word)
            );
            let hint = format!(
                "it is written as `{}{}`, which a game that uses the toolkit must say too",
                speller.prefix,
                excerpt(word)
            );
            self.warn(place_of(word), message, &hint);
        }
        for word in &speller.unreadable {
            let message = format!("the C# toolkit cannot read every letter of `{}`", excerpt(word));
            self.warn(place_of(word), message, "rename it, or the toolkit will not load the file");
        }
        self.stand_ins.prefix = (!speller.prefixed.is_empty()).then_some(speller.prefix);
    }
}

impl Speller {
    fn respell_tree(&mut self, tree: &mut Value, key: &str) {
        match tree {
            _ if PROSE.contains(&key) => {}
            Value::String(text) if key == "Utterance" => *text = self.respell_quotes(text),
            Value::String(text) => *text = self.respell(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.respell_tree(item, key)),
            Value::Object(members) => {
                // Beliefs and perspectives are keys.
                for (key, mut value) in std::mem::take(members) {
                    self.respell_tree(&mut value, &key);
                    members.insert(self.respell(&key), value);
                }
            }
            _ => {}
        }
    }

    /// Respells only the beliefs that an utterance quotes as `[[Belief(x)]]`.
    fn respell_quotes(&mut self, utterance: &str) -> String {
        let mut respelled = String::new();
        for piece in utterance.split_inclusive("]]") {
            let quote = piece.strip_suffix("]]").and_then(|open| open.rsplit_once("[["));
            let is_belief = |name: Name| name.is_composed() && !name.has_variable();
            match quote.filter(|(_, quoted)| quoted.parse().is_ok_and(is_belief)) {
                Some((before, quoted)) => {
                    respelled += &format!("{before}[[{}]]", self.respell(quoted));
                }
                None => respelled += piece,
            }
        }
        respelled
    }

    fn respell(&mut self, text: &str) -> String {
        words::replace(text, |word, is_variable| {
            // .NET sees a letter beyond the first 65,536 as two halves, neither of which is a letter.
            if word.contains(|c| c > '\u{ffff}' || c == '·') {
                self.unreadable.insert(word.to_owned());
            }
            let is_symbol = word == "-" || word.starts_with(|c| ('1'..='9').contains(&c));
            if starts_plainly(word) {
                return None;
            }
            let number = word.parse::<Name>().ok().filter(|name| name.as_number().is_some());
            if !is_variable && (is_symbol || number.is_some()) {
                return number.map(|number| number.to_string());
            }
            self.prefixed.insert(word.to_owned());
            Some(format!("{}{word}", self.prefix))
        })
    }
}

fn starts_plainly(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// The word that the prefix was put before, if it looks like one that got it.
fn unprefixed<'w>(word: &'w str, prefix: &str) -> Option<&'w str> {
    word.strip_prefix(prefix).filter(|rest| !rest.is_empty() && !starts_plainly(rest))
}

/// A text with the prefix taken off the words that an export put it before.
pub(super) fn without_prefix(text: &str, prefix: &str) -> String {
    words::replace(text, |word, _| unprefixed(word, prefix).map(str::to_owned))
}

/// The fewest underscores that no word of the document already has in that position.
fn unused_prefix(document: &mut Value) -> String {
    let mut lengths = BTreeSet::new();
    tree::visit_texts(document, &mut |_, _, text| {
        for word in words::split(text) {
            let length = word.len() - word.trim_start_matches('_').len();
            lengths.extend(unprefixed(word, &word[..length]).map(|_| length));
        }
    });
    "_".repeat((1..).find(|length| !lengths.contains(length)).unwrap_or(1))
}

/// The first place in the document of each word that is not plain ASCII.
fn first_places(document: &mut Value) -> HashMap<String, Place> {
    let mut places = HashMap::new();
    tree::visit_texts(document, &mut |place, key, text| {
        // The title and the descriptions may use a name before the scenario does.
        if place.as_str() == "/name" || key == "description" {
            return;
        }
        for word in words::split(text).filter(|word| !word.is_ascii() || !starts_plainly(word)) {
            places.entry(word.to_owned()).or_insert_with(|| place.clone());
        }
    });
    places
}
