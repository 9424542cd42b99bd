//! Reading a scenario with the files that it names. In the split format of 2016 to 2019, an `.iat`
//! names its characters' files, and each of those names its own rules.

use std::collections::HashMap;

use fatima_knowledge_base::Place;

use super::object::Object;
use super::praise::RulePosition;
use super::rules::Dispositions;
use super::{ASSETS, AssetKind, character, root_object, rules, world};
use crate::document::{Character, Document, RuleSet, Text};
use crate::folder::{Folder, steps};
use crate::json::{self, Node};
use crate::problems::Findings;

/// An `.iat` may name one file many times, so the files' total is bounded as well as each one.
const MOST_FILES: usize = 4096;
const MOST_BYTES: usize = 256 << 20;

/// The name of the file that a reference means, unless the reference is empty.
fn referred(reference: Node<'_>, folder: &Folder, findings: &mut Findings) -> Option<String> {
    let Some(text) = reference.text() else {
        reference.expected("text", findings);
        return None;
    };
    (!text.trim().is_empty())
        .then(|| folder.resolve(&findings.sources.files[reference.file].name, text))
}

fn with_file<T>(
    reference: Node<'_>,
    folder: &Folder,
    place: Place,
    findings: &mut Findings,
    read: impl FnOnce(&mut Object<'_, '_>) -> T,
) -> Option<T> {
    let name = referred(reference, folder, findings)?;
    let files = &findings.sources.files;
    if files.len() > MOST_FILES
        || files.iter().map(|file| file.text.len()).sum::<usize>() > MOST_BYTES
    {
        let message =
            format!("the scenario names more than {MOST_FILES} files or {} MiB", MOST_BYTES >> 20);
        findings.error("too-large", reference.span(), message, "split it into several scenarios");
        return None;
    }
    let file = findings.add_file(&name, folder.read(&name), Some(reference.span()))?;
    let text = findings.sources.files[file].text.clone();
    let value = json::parse(&text, file, findings)?;
    let mut object = root_object(Node { value: &value, file }, place, findings)?;
    Some(read(&mut object))
}

/// What an asset's file gave.
#[derive(Clone)]
struct AssetFile {
    /// The name of the rule set that it became.
    set: String,
    dispositions: Dispositions,
    /// The beliefs, feelings and memories in an appraisal asset, if a character needed them.
    mind: Option<Character>,
}

/// A document that files are being read into.
pub(super) struct Split<'s> {
    folder: &'s Folder<'s>,
    /// The assets read so far, by path. One that could not be read is `None`.
    assets: HashMap<String, Option<AssetFile>>,
    /// Whether an asset that is not there is left out with a warning, and is no error.
    may_lack_assets: bool,
    pub(super) document: &'s mut Document,
    /// The appraisal rules whose praiseworthiness is in the older form.
    pub(super) old_praise: Vec<RulePosition>,
}

impl<'s> Split<'s> {
    pub(super) fn new(folder: &'s Folder<'s>, document: &'s mut Document) -> Split<'s> {
        Split {
            folder,
            assets: HashMap::new(),
            may_lack_assets: false,
            document,
            old_praise: Vec::new(),
        }
    }

    /// Reads a scenario of any age.
    pub(super) fn read_scenario(&mut self, root: &mut Object<'_, '_>) {
        self.document.name = root.string("ScenarioName");
        self.document.description = root.string("Description");
        self.document.dialogue = world::dialogue(root);
        for key in ["Characters", "CharacterSources", "CharacterFiles"] {
            for entry in root.items(key) {
                self.read_cast_entry(entry, root.findings);
            }
        }
        if let Some(mut model) = root.inner("WorldModel") {
            self.document.world = world::rules(&mut model);
        }
        if let Some(source) = root.take("WorldModelSource") {
            let rules =
                with_file(source, self.folder, Place::default(), root.findings, world::rules);
            self.document.world.extend(rules.into_iter().flatten());
        }
    }

    /// An entry is the path of a character's file, a `Name` with such a `Source`, or a character.
    fn read_cast_entry(&mut self, entry: Node<'_>, findings: &mut Findings) {
        let place = Place::new("characters").at(self.document.characters.len());
        if !entry.is_object() {
            with_file(entry, self.folder, place, findings, |file| self.read_character(file, None));
            return;
        }
        let Some(mut object) = Object::new(entry, place.clone(), findings) else { return };
        if !entry.members().any(|member| member.is("Source")) {
            let character = character::read(&mut object);
            self.add_character(character, &mut object);
        } else if let Some(source) = object.require("Source") {
            object.ignore(&["Id"]);
            let listed_name = object.name("Name", "name");
            with_file(source, self.folder, place, object.findings, |file| {
                self.read_character(file, listed_name);
            });
        }
    }

    /// Reads a character that came with no scenario. Such a file is often a save or a copy, far
    /// from the assets that it names, and the toolkit opens it without them.
    pub(super) fn read_lone_character(&mut self, file: &mut Object<'_, '_>) {
        self.may_lack_assets = true;
        self.read_character(file, None);
    }

    /// Reads a character's own file, and the assets that it names. `listed_name` is what the
    /// scenario calls the character, which counts only if this file gives no name.
    fn read_character(&mut self, file: &mut Object<'_, '_>, listed_name: Option<Text>) {
        let needs_mind = file.node.get("KnowledgeBase").is_none();
        let mut character = character::read(file);
        if !character::is_named(&character) {
            character.name = listed_name.unwrap_or_default();
        }
        let mut sets = Vec::new();
        for asset in &ASSETS {
            let source = asset.source_keys.map(|key| file.take(key)).into_iter().flatten().next();
            let read =
                source.and_then(|source| self.asset(asset.kind, source, needs_mind, file.findings));
            let Some(AssetFile { set, dispositions, mind }) = read else { continue };
            if let Some(mind) = mind.filter(|_| needs_mind) {
                character::inherit(&mut character, &mind);
            }
            dispositions.give_to(&mut character);
            sets.push(set);
        }
        self.add_character(Character { rules: Some(sets), ..character }, file);
    }

    fn add_character(&mut self, mut character: Character, object: &mut Object<'_, '_>) {
        if !character::is_named(&character) {
            let name = format!("Character{}", self.document.characters.len() + 1);
            let message = format!("this character has no name, and is called `{name}`");
            let hint = "name it in the `Perspective` of its `KnowledgeBase`";
            object.findings.warn("adapted", object.node.span(), message, hint);
            character.name = name.as_str().into();
        }
        self.document.characters.push(character);
    }

    /// Reads an asset that came with no character to use it.
    pub(super) fn read_lone_rules(
        &mut self,
        kind: AssetKind,
        path: &str,
        asset: &mut Object<'_, '_>,
    ) {
        if self.add_rule_set(kind, path, asset).dispositions.change_anything() {
            let what = "what this asset says about a character's goals and dispositions".to_owned();
            asset.drop_because(asset.node, what, "open an .rpc or .iat file that uses the asset");
        }
    }

    /// Reads the asset that `source` names, once however many characters use it.
    fn asset(
        &mut self,
        kind: AssetKind,
        source: Node<'_>,
        needs_mind: bool,
        findings: &mut Findings,
    ) -> Option<AssetFile> {
        let path = referred(source, self.folder, findings)?;
        if let Some(known) = self.assets.get(&path) {
            return known.clone();
        }
        if self.may_lack_assets && !self.folder.has(&path) {
            let message =
                format!("the rules in {path} are left out, because there is no such file");
            findings.warn(
                "dropped",
                source.span(),
                message,
                "correct the path, or give the file too",
            );
            return None;
        }
        let place = Place::new("rules").at(self.document.rules.len());
        let read = with_file(source, self.folder, place, findings, |asset| {
            let mut read = self.add_rule_set(kind, &path, asset);
            if needs_mind && asset.node.get("KnowledgeBase").is_some() {
                asset.place = Place::new("characters").at(self.document.characters.len());
                read.mind = Some(character::read(asset));
            }
            read
        });
        self.assets.insert(path, read.clone());
        read
    }

    /// Makes a rule set of an asset, and names it after its file.
    fn add_rule_set(
        &mut self,
        kind: AssetKind,
        path: &str,
        asset: &mut Object<'_, '_>,
    ) -> AssetFile {
        let sets = &mut self.document.rules;
        let file = steps(path).next_back().unwrap_or_default();
        let is_taken = sets.iter().any(|set| set.name.to_lowercase() == file.to_lowercase());
        let name = if is_taken { format!("{file} ({})", sets.len() + 1) } else { file.to_owned() };
        let mut set = RuleSet { name: name.clone(), ..RuleSet::default() };
        let dispositions = rules::read(kind, asset, &mut set);
        self.old_praise.extend(dispositions.old_praise.iter().map(|&rule| (sets.len(), rule)));
        sets.push(set);
        AssetFile { set: name, dispositions, mind: None }
    }
}
