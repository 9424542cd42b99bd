//! The C# FAtiMA Toolkit's formats: a scenario file with a storage file, or the older split files.

mod character;
mod export;
mod object;
mod rules;
mod split;
mod world;

pub use export::ToolkitFiles;
#[cfg(feature = "sheets")]
pub(crate) use world::join_tags;

use fatima_knowledge_base::Place;
use fatima_wfn::{Name, NameMap, excerpt};
use object::Object;
pub(crate) use split::Folder;

use crate::document::{Character, Document, RuleSet, Semantics};
use crate::json::{Node, suggest};
use crate::problems::Findings;

pub(crate) const WHICH_FILES: &str =
    "give one native file, or the toolkit's scenario and storage files, or one .iat file";

/// The four assets of a storage file, and the keys by which a split character names their files.
const ASSETS: [(&str, &str); 4] = [
    ("EmotionalAppraisalAsset", "EmotionalAppraisalAssetSource"),
    ("EmotionalDecisionMakingAsset", "EmotionalDecisionMakingSource"),
    ("SocialImportanceAsset", "SocialImportanceAssetSource"),
    ("CommeillFautAsset", "CommeillFautAssetSource"),
];

pub(crate) fn read(
    files: &[Node<'_>],
    folder: &Folder,
    findings: &mut Findings,
) -> Option<Document> {
    let (storage, scenarios): (Vec<Node>, Vec<Node>) =
        files.iter().partition(|file| file.is_array());
    let ([scenario], [] | [_]) = (&scenarios[..], &storage[..]) else {
        let message = match scenarios.len() {
            0 => "the scenario file is missing: this one holds only rules",
            _ => "these files do not make one scenario",
        };
        findings.error("wrong-files", files.last()?.span(), message.to_owned(), WHICH_FILES);
        return None;
    };
    let mut root = unwrap(*scenario, Place::default(), findings)?;
    let is_split = root.node.get("CharacterSources").is_some();
    if !is_split
        && ["Characters", "Dialogues", "PlayerDialogues", "ScenarioName"]
            .iter()
            .all(|key| root.node.get(key).is_none())
    {
        root.findings.error(
            "wrong-files",
            scenario.span(),
            "this toolkit file is not a scenario".to_owned(),
            WHICH_FILES,
        );
        root.ignore(&root.node.members().map(|member| member.key).collect::<Vec<_>>());
        return None;
    }
    let mut document = Document::new(&root.string("ScenarioName"));
    (document.description, document.semantics) = (root.string("Description"), Semantics::Toolkit);
    document.dialogue = world::dialogue(&mut root);
    document.characters = root.list("Characters", "characters", character::read);
    document.world =
        root.inner("WorldModel").map(|mut model| world::rules(&mut model)).unwrap_or_default();
    match storage.first() {
        Some(storage) => read_storage(*storage, &mut document, root.findings),
        None if !document.characters.is_empty() => {
            let message = "there is no storage file, so the characters have no rules".to_owned();
            root.findings.warn("no-storage", scenario.span(), message, "give the storage file too");
        }
        None => {}
    }
    split::follow_sources(&mut root, folder, &mut document);
    give_handles(&mut document.characters, root.findings);
    Some(document)
}

/// The object inside `{"root": ..., "types": ...}`.
fn unwrap<'j, 'f>(
    file: Node<'j>,
    place: Place,
    findings: &'f mut Findings,
) -> Option<Object<'j, 'f>> {
    match file.get("root") {
        Some(root) if root.text().is_some_and(|text| text.starts_with("refId")) => {
            let message =
                "this file is in the toolkit's 2016 format, which is not supported".to_owned();
            findings.error(
                "unknown-version",
                root.span(),
                message,
                "open and save it with a toolkit from 2017 or later",
            );
            None
        }
        Some(root) => Object::new(root, place, findings),
        None => {
            findings.error(
                "missing-key",
                file.span(),
                "`root` is missing here".to_owned(),
                "this is not a toolkit object",
            );
            None
        }
    }
}

/// A storage file alternates the names of assets with the assets. All characters share them.
fn read_storage(storage: Node<'_>, document: &mut Document, findings: &mut Findings) {
    let (mut set, place) =
        (RuleSet { name: "rules".to_owned(), ..RuleSet::default() }, Place::new("rules").at(0));
    let items: Vec<Node> = storage.items().collect();
    for pair in items.chunks(2) {
        let (Some(name), Some(&asset)) = (pair[0].text(), pair.get(1)) else {
            let message = "expected the name of an asset, and then the asset".to_owned();
            findings.error(
                "wrong-type",
                pair[0].span(),
                message,
                "is this the toolkit's storage file?",
            );
            break;
        };
        let Some(kind) = ASSETS.iter().position(|known| known.0.eq_ignore_ascii_case(name.trim()))
        else {
            let hint = suggest(name, ASSETS.iter().map(|known| known.0));
            findings.warn(
                "dropped",
                pair[0].span(),
                format!("the asset `{}` is left out", excerpt(name)),
                &hint,
            );
            continue;
        };
        if let Some(mut asset) = unwrap(asset, place.clone(), findings) {
            let traits = rules::read(kind, &mut asset, &mut set);
            document.characters.iter_mut().for_each(|character| traits.give_to(character));
        }
    }
    document.rules.push(set);
}

/// Studies keep several variants of one robot under one name. Each after the first gets a handle.
fn give_handles(characters: &mut [Character], findings: &mut Findings) {
    let names: Vec<Option<Name>> =
        characters.iter().map(|character| character.name.as_str().parse().ok()).collect();
    let mut copies: NameMap<usize> = names.iter().flatten().map(|name| (name.clone(), 0)).collect();
    for (at, name) in names.iter().enumerate() {
        let Some((name, seen)) = name.as_ref().and_then(|name| Some((name, *copies.get(name)?)))
        else {
            continue;
        };
        let numbered = |number: usize| format!("{name}-{number}");
        let is_free = |&number: &usize| {
            numbered(number).parse().ok().is_none_or(|handle| !copies.contains_key(&handle))
        };
        let number = (seen + 1..).find(|number| seen == 0 || is_free(number)).unwrap_or(seen);
        copies.insert(name.clone(), number);
        if seen > 0 {
            let (handle, place) = (numbered(number), Place::new("characters").at(at).at("name"));
            let message = format!("there is already a character called `{name}`");
            let warning =
                fatima_knowledge_base::Diagnostic::warning("duplicate-character", place, message);
            findings
                .extend([warning.with_hint(format!("requests can reach this one as `{handle}`"))]);
            characters[at].handle = Some(handle.as_str().into());
        }
    }
}
