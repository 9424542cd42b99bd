//! Making each character of its kinds: later ones, and then the character, override the earlier.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::{Name, excerpt};
use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::{Character, Document, Origins};
use crate::json::suggest;

/// The kind that every character is, without saying so.
pub(crate) const EVERYONE: &str = "everyone";
/// How many kinds may stand on one another.
const MAX_DEPTH: usize = 32;
/// How many values and items of lists all characters together may get from their kinds.
const MAX_INHERITED: usize = 4_000_000;

/// A document's characters, each with all that its kinds give it.
pub(crate) struct Cast<'d> {
    pub(crate) characters: Cow<'d, [Character]>,
    pub(crate) origins: Origins,
    /// The positions of the kinds that no character is.
    pub(crate) unused_kinds: Vec<usize>,
    pub(crate) errors: Vec<Diagnostic>,
}

impl Document {
    pub(crate) fn cast(&self) -> Cast<'_> {
        let has_no_kinds = |character: &Character| character.is.is_empty();
        if self.kinds.is_empty()
            && self.extras.is_empty()
            && self.characters.iter().all(has_no_kinds)
        {
            return Cast {
                characters: Cow::Borrowed(&self.characters),
                origins: Origins::default(),
                unused_kinds: Vec::new(),
                errors: Vec::new(),
            };
        }
        let mut casting = Casting {
            lineage: Lineage::of(self),
            kinds: self.kinds.iter().map(as_value).collect(),
            is_used: vec![false; self.kinds.len()],
            origins: Origins::default(),
            inherited: 0,
        };
        let mut characters = self.characters.clone();
        let named = characters.iter_mut().enumerate().try_for_each(|(position, character)| {
            let place = Place::new("characters").at(position);
            *character = casting.complete(character, &place, position, 1)?;
            Some(())
        });
        if named.is_some() {
            super::extras::add(self, &mut casting, &mut characters);
        }
        let Casting { mut lineage, is_used, origins, .. } = casting;
        let unused_kinds: Vec<usize> = (0..is_used.len()).filter(|&kind| !is_used[kind]).collect();
        for &kind in &unused_kinds {
            lineage.kinds_of(&Place::new("kinds").at(kind), &self.kinds[kind]);
        }
        Cast { characters: Cow::Owned(characters), origins, unused_kinds, errors: lineage.errors }
    }
}

/// Gives characters what their kinds hold.
pub(super) struct Casting<'d> {
    lineage: Lineage<'d>,
    kinds: Vec<Value>,
    is_used: Vec<bool>,
    pub(super) origins: Origins,
    /// How many values the characters hold so far.
    inherited: usize,
}

impl Casting<'_> {
    /// A character that was `written` at a place, with all that its kinds give it. It will stand at
    /// `position` in the cast, and there will be so many `copies`. `None` if that is too much.
    pub(super) fn complete(
        &mut self,
        character: &Character,
        written: &Place,
        position: usize,
        copies: usize,
    ) -> Option<Character> {
        let owner: Name = character.name.as_str().parse().unwrap_or_default();
        let mut merged = Merged::Object(IndexMap::new(), written.clone());
        for kind in self.lineage.kinds_of(written, character) {
            self.is_used[kind] = true;
            merged.add_layer(&self.kinds[kind], &Place::new("kinds").at(kind), &owner);
        }
        merged.add_layer(&as_value(character), written, &owner);
        let mut count = 0;
        let place = Place::new("characters").at(position);
        let whole = merged.finish(&place, &mut self.origins, &mut count);
        self.inherited = self.inherited.saturating_add(count.saturating_mul(copies));
        if self.inherited > MAX_INHERITED {
            let message =
                format!("with their kinds, the characters hold more than {MAX_INHERITED} values");
            self.refuse("too-large", written.clone(), message, "give the kinds fewer beliefs");
            return None;
        }
        let whole = serde_json::from_value(whole).unwrap_or_else(|_| character.clone());
        Some(Character { handle: character.handle.clone(), ..whole })
    }

    pub(super) fn refuse(&mut self, code: &'static str, place: Place, message: String, hint: &str) {
        self.lineage.report(code, place, message, hint.to_owned());
    }
}

fn as_value(character: &Character) -> Value {
    serde_json::to_value(character).unwrap_or_default()
}

/// Finds the kinds that a character is, directly and through other kinds.
struct Lineage<'d> {
    kinds: &'d [Character],
    by_name: HashMap<String, usize>,
    everyone: Vec<usize>,
    errors: Vec<Diagnostic>,
    reported: HashSet<Place>,
}

impl<'d> Lineage<'d> {
    fn of(document: &'d Document) -> Lineage<'d> {
        let mut lineage = Lineage {
            kinds: &document.kinds,
            by_name: HashMap::new(),
            everyone: Vec::new(),
            errors: Vec::new(),
            reported: HashSet::new(),
        };
        for (position, kind) in document.kinds.iter().enumerate() {
            let name = kind.name.as_str().to_lowercase();
            if name == EVERYONE {
                lineage.everyone.push(position);
            } else if lineage.by_name.insert(name, position).is_some() {
                let message = format!("there are two kinds called `{}`", excerpt(&kind.name));
                let place = Place::new("kinds").at(position).at("name");
                lineage.report(
                    "duplicate-kind",
                    place,
                    message,
                    "give each its own name".to_owned(),
                );
            }
        }
        lineage
    }

    fn report(&mut self, code: &'static str, place: Place, message: String, hint: String) {
        if self.reported.insert(place.clone()) {
            self.errors.push(Diagnostic::error(code, place, message).with_hint(hint));
        }
    }

    /// Their positions, each once, and each after those that it is itself.
    fn kinds_of(&mut self, place: &Place, character: &Character) -> indexmap::IndexSet<usize> {
        let mut found = indexmap::IndexSet::new();
        for kind in self.everyone.clone() {
            self.gather(
                &Place::new("kinds").at(kind),
                &self.kinds[kind],
                &mut vec![kind],
                &mut found,
            );
            found.insert(kind);
        }
        self.gather(place, character, &mut Vec::new(), &mut found);
        found
    }

    fn gather(
        &mut self,
        place: &Place,
        heir: &Character,
        path: &mut Vec<usize>,
        found: &mut indexmap::IndexSet<usize>,
    ) {
        for (position, name) in heir.is.iter().enumerate() {
            let place = || place.at("is").at(position);
            let Some(&kind) = self.by_name.get(&name.as_str().to_lowercase()) else {
                let known = self.kinds.iter().map(|kind| kind.name.as_str());
                let hint = match self.by_name.is_empty() {
                    true => format!("add `kind {}`", excerpt(name)),
                    false => suggest(
                        name.as_str(),
                        known.filter(|name| !name.eq_ignore_ascii_case(EVERYONE)),
                    ),
                };
                self.report(
                    "unknown-kind",
                    place(),
                    format!("there is no kind called `{}`", excerpt(name)),
                    hint,
                );
                continue;
            };
            if path.contains(&kind) || path.len() == MAX_DEPTH {
                let message = match path.contains(&kind) {
                    true => format!("the kind `{name}` is, in the end, a kind of itself"),
                    false => format!("kinds stand more than {MAX_DEPTH} deep on one another"),
                };
                self.report("endless-kind", place(), message, "take this one out".to_owned());
            } else if !found.contains(&kind) {
                path.push(kind);
                self.gather(&Place::new("kinds").at(kind), &self.kinds[kind], path, found);
                path.pop();
                found.insert(kind);
            }
        }
    }
}

/// A value that is being merged. Each part has the place where it was written.
enum Merged {
    Plain(Value, Place),
    List(Vec<(Value, Place)>),
    Object(IndexMap<String, Merged>, Place),
}

impl Merged {
    fn add_layer(&mut self, layer: &Value, place: &Place, owner: &Name) {
        for path in layer["resets"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            self.remove(path);
        }
        self.add(layer, place, owner);
        self.remove("is");
        self.remove("resets");
    }

    fn remove(&mut self, path: &str) {
        let Merged::Object(members, _) = self else { return };
        match path.split_once('/') {
            Some((key, rest)) => {
                members.get_mut(key).into_iter().for_each(|member| member.remove(rest))
            }
            None => drop(members.shift_remove(path)),
        }
    }

    fn add(&mut self, value: &Value, place: &Place, owner: &Name) {
        match (value, &mut *self) {
            (Value::Object(new), Merged::Object(members, _)) => {
                for (key, value) in new {
                    let unset = || Merged::Plain(Value::Null, Place::default());
                    members.entry(key.clone()).or_insert_with(unset).add(
                        value,
                        &place.at(key),
                        owner,
                    );
                }
            }
            (Value::Array(new), Merged::List(items)) => {
                let overridden: HashSet<String> =
                    new.iter().filter_map(|item| subject(item, owner)).collect();
                items.retain(|(item, _)| {
                    subject(item, owner).is_none_or(|own| !overridden.contains(&own))
                });
                items.extend(new.iter().enumerate().map(|(at, item)| (item.clone(), place.at(at))));
            }
            (Value::Object(_), _) => {
                *self = Merged::Object(IndexMap::new(), place.clone());
                self.add(value, place, owner);
            }
            (Value::Array(_), _) => {
                *self = Merged::List(Vec::new());
                self.add(value, place, owner);
            }
            _ => *self = Merged::Plain(value.clone(), place.clone()),
        }
    }

    fn finish(self, place: &Place, origins: &mut Origins, count: &mut usize) -> Value {
        let mut note = |place: Place, origin: Place| {
            *count += 1;
            origins.note(place, origin);
        };
        match self {
            Merged::Plain(value, origin) => {
                note(place.clone(), origin);
                value
            }
            Merged::List(items) => {
                let items = items.into_iter().enumerate().map(|(at, (item, origin))| {
                    note(place.at(at), origin);
                    item
                });
                items.collect()
            }
            Merged::Object(members, origin) => {
                note(place.clone(), origin);
                let members = members.into_iter().map(|(key, member)| {
                    let value = member.finish(&place.at(&key), origins, count);
                    (key, value)
                });
                Value::Object(members.collect())
            }
        }
    }
}

/// What an item of a list is about, if a later item about the same replaces it: the belief, the
/// identity's category, the name of a goal or a need, or a plain word itself.
fn subject(item: &Value, owner: &Name) -> Option<String> {
    let written = match item {
        Value::String(text) => text.split('=').next(),
        _ => ["belief", "name"].iter().find_map(|key| item[key].as_str()),
    };
    let is_identity = item.get("category").is_some() && item.get("zones").is_none();
    let written = if is_identity { item["category"].as_str() } else { written }?;
    let name = written.parse::<Name>().and_then(|name| name.with_self(owner));
    let name = name.map_or_else(|_| written.to_owned(), |name| name.to_string());
    Some(format!("{name} {}", item["perspective"].as_str().unwrap_or("SELF")).to_lowercase())
}

/// A document leaves defaults out, so one that overrides a kind's value must be listed. `written`
/// is the document as it was read.
pub(crate) fn note_resets(document: &mut Document, written: &Value) {
    fn gather(written: &Map<String, Value>, kept: &Value, path: &str, resets: &mut Vec<String>) {
        for (key, value) in written {
            match value {
                Value::Object(members) => {
                    gather(members, &kept[key], &format!("{path}{key}/"), resets)
                }
                Value::Array(_) => {}
                _ if kept.get(key).is_none() => resets.push(format!("{path}{key}")),
                _ => {}
            }
        }
    }
    for (key, list) in [("kinds", &mut document.kinds), ("characters", &mut document.characters)] {
        for (position, character) in list.iter_mut().enumerate() {
            if let Some(members) = written[key][position].as_object() {
                gather(members, &as_value(character), "", &mut character.resets);
            }
        }
    }
}
