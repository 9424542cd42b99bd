//! The split format of 2017 to 2019: an `.iat` names its characters' files, and each of those
//! names its own rules.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use fatima_knowledge_base::Place;

use super::object::Object;
use super::rules::Traits;
use super::{ASSETS, character, rules, unwrap, world};
use crate::document::{Character, Document, RuleSet};
use crate::json::{self, Node};
use crate::problems::Findings;

/// An `.iat` may name one file many times, so the files' total is bounded as well as each one.
const MOST_FILES: usize = 4096;
const MOST_BYTES: usize = 256 << 20;

/// Where the files that an `.iat` names are found.
pub(crate) enum Folder<'m> {
    Disk,
    /// Among these, by name, and nowhere else.
    Memory(&'m [(&'m str, &'m [u8])]),
}

fn steps(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).map(str::trim).filter(|step| !step.is_empty() && *step != ".")
}

impl Folder<'_> {
    /// The name of the file that `reference`, written in the file `from`, means. These files come
    /// from Windows: either slash will do, and so will any letter case.
    fn resolve(&self, from: &str, reference: &str) -> String {
        // A path on the author's own machine is looked for beside the file that names it.
        let is_absolute = reference.starts_with(['/', '\\']) || reference.contains(':');
        let wanted = steps(reference).skip(if is_absolute {
            steps(reference).count().saturating_sub(1)
        } else {
            0
        });
        let Folder::Memory(files) = self else {
            let folder = Path::new(from).parent().unwrap_or(Path::new("")).to_owned();
            return wanted.fold(folder, |path, step| on_disk(&path, step)).display().to_string();
        };
        let mut path: Vec<&str> = steps(from).collect();
        path.pop();
        for step in wanted {
            match step {
                ".." => path.truncate(path.len().saturating_sub(1)),
                _ => path.push(step),
            }
        }
        let path = path.join("/");
        let is_it = |name: &&str| {
            steps(name).collect::<Vec<_>>().join("/").to_lowercase() == path.to_lowercase()
        };
        files.iter().map(|file| file.0).find(is_it).map_or(path.clone(), str::to_owned)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        match self {
            // Opening a pipe would wait for ever.
            Folder::Disk if !std::fs::metadata(name)?.is_file() => {
                Err(io::Error::other("it is not a file"))
            }
            Folder::Disk => crate::read_bytes(Path::new(name)),
            Folder::Memory(files) => {
                let found = files.iter().find(|file| file.0 == name).map(|file| file.1.to_vec());
                found.ok_or_else(|| {
                    io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")
                })
            }
        }
    }
}

fn on_disk(folder: &Path, step: &str) -> PathBuf {
    let exact = folder.join(step);
    if exact.exists() {
        return exact;
    }
    let entries =
        folder.join(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let alike =
        entries.filter(|name| name.to_string_lossy().to_lowercase() == step.to_lowercase()).min();
    alike.map_or(exact, |name| folder.join(name))
}

/// Reads the files that the scenario names into the document.
pub(super) fn follow_sources(root: &mut Object<'_, '_>, folder: &Folder, document: &mut Document) {
    let mut split = Split { folder, sets: HashMap::new(), document };
    for source in root.items("CharacterSources") {
        let place = Place::new("characters").at(split.document.characters.len());
        let read =
            with_file(source, folder, place, root.findings, |object| split.character(object));
        split.document.characters.extend(read.flatten());
    }
    if let Some(source) = root.take("WorldModelSource") {
        let read = with_file(source, folder, Place::default(), root.findings, world::rules);
        split.document.world.extend(read.into_iter().flatten());
    }
}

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
    let file = findings.add_file(&name, folder.read(&name).as_deref(), Some(reference.span()))?;
    let text = findings.sources.files[file].text.clone();
    let value = json::parse(&text, file, findings)?;
    let mut object = unwrap(Node { value: &value, file }, place, findings)?;
    Some(read(&mut object))
}

struct Split<'s> {
    folder: &'s Folder<'s>,
    /// The rule set that each file became, and what else the file said.
    sets: HashMap<String, Option<(String, Traits)>>,
    document: &'s mut Document,
}

impl Split<'_> {
    fn character(&mut self, object: &mut Object<'_, '_>) -> Option<Character> {
        let sources = ASSETS.map(|(_, key)| object.take(key));
        let mut character = character::read(object)?;
        let mut names = Vec::new();
        for (kind, source) in sources.into_iter().enumerate() {
            if let Some((name, traits)) =
                source.and_then(|source| self.rule_set(kind, source, object.findings))
            {
                traits.give_to(&mut character);
                names.push(name);
            }
        }
        Some(Character { rules: Some(names), ..character })
    }

    /// Each file becomes one rule set, named after it, however many characters use it.
    fn rule_set(
        &mut self,
        kind: usize,
        source: Node<'_>,
        findings: &mut Findings,
    ) -> Option<(String, Traits)> {
        let path = referred(source, self.folder, findings)?;
        if let Some(known) = self.sets.get(&path) {
            return known.clone();
        }
        let (sets, file) = (&mut self.document.rules, steps(&path).next_back().unwrap_or_default());
        let is_taken = sets.iter().any(|set| set.name.to_lowercase() == file.to_lowercase());
        let name = if is_taken { format!("{file} ({})", sets.len() + 1) } else { file.to_owned() };
        let mut set = RuleSet { name: name.clone(), ..RuleSet::default() };
        let place = Place::new("rules").at(sets.len());
        let traits = with_file(source, self.folder, place, findings, |asset| {
            rules::read(kind, asset, &mut set)
        });
        sets.push(set);
        self.sets.entry(path.clone()).or_insert(traits.map(|traits| (name, traits))).clone()
    }
}
