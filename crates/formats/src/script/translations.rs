//! The translations of a script, which live in a file beside it: `story.translations.json` for
//! `story.fatima`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fatima_knowledge_base::Place;
use fatima_wfn::excerpt;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::{Document, Line};
use crate::folder::Folder;
use crate::json::{self, Node};
use crate::native;
use crate::problems::{Findings, Span};

const VERSION: u32 = 1;
pub(crate) const ENDING: &str = "translations.json";

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
struct File {
    /// The version of this format.
    fatima_translations: u32,
    lines: Vec<Entry>,
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
struct Entry {
    /// The id of the line.
    id: String,
    /// The words that were translated, for whoever reads the file.
    #[serde(default)]
    text: String,
    /// The words in other languages.
    translations: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    translation_marks: IndexMap<String, String>,
}

/// Where the translations of a script are kept.
pub fn translations_path(script: &Path) -> PathBuf {
    script.with_extension(ENDING)
}

/// The file for [`translations_path`], with the translations of these lines by their ids.
pub fn translations_file(lines: &[Line]) -> String {
    let entries = lines.iter().filter(|line| !line.translations.is_empty()).map(|line| Entry {
        id: line.effective_id(),
        text: line.text.clone(),
        translations: line.translations.clone(),
        translation_marks: line.translation_marks.clone(),
    });
    native::pretty(&File { fatima_translations: VERSION, lines: entries.collect() })
}

/// Adds the translations that stand beside a script, if there are any, to its document.
pub(crate) fn add(
    script: &str,
    document: &mut Document,
    folder: &Folder,
    findings: &mut Findings,
) -> Option<()> {
    static SCHEMA: LazyLock<Value> = LazyLock::new(native::schema_of::<File>);
    let name = folder.resolve(script, translations_path(Path::new(script)).file_name()?.to_str()?);
    if !folder.has(&name) {
        return None;
    }
    let file = findings.add_file(&name, folder.read(&name), None)?;
    let text = findings.sources.files[file].text.clone();
    let value = json::parse(&text, file, findings)?;
    let root = Node { value: &value, file };
    if let Some(version) =
        root.get("fatima_translations").filter(|version| version.integer() != Some(VERSION.into()))
    {
        let message =
            format!("this fatima reads only version {VERSION} of the file of translations");
        findings.error("unknown-version", version.span(), message, "use a newer fatima");
        return None;
    }
    let top = Place::new("translations");
    let read: File =
        serde_json::from_value(native::conform(root, &SCHEMA, &top, findings)?).ok()?;

    let entries: HashMap<&str, &Entry> =
        read.lines.iter().map(|entry| (entry.id.as_str(), entry)).collect();
    let mut unused = entries.clone();
    // For each id, a language in which the script has other words, and those words.
    let mut overridden: HashMap<String, (String, String)> = HashMap::new();
    let mut translate = |id: &str,
                         translations: &mut IndexMap<String, String>,
                         marks: &mut IndexMap<String, String>| {
        unused.remove(id);
        if let Some(entry) = entries.get(id) {
            for (language, words) in &entry.translations {
                let in_script = translations.insert(language.clone(), words.clone());
                if let Some(other_words) = in_script.filter(|in_script| in_script != words) {
                    overridden.insert(id.to_owned(), (language.clone(), other_words));
                }
            }
            marks.extend(entry.translation_marks.clone());
        }
    };
    for line in &mut document.dialogue {
        translate(&line.effective_id(), &mut line.translations, &mut line.translation_marks);
    }
    document.change_scene_lines(|id, beat| {
        translate(&id, &mut beat.translations, &mut beat.translation_marks)
    });
    for (position, entry) in read.lines.iter().enumerate() {
        let span = |findings: &Findings| findings.sources.span_of(&top.at("lines").at(position));
        if unused.contains_key(entry.id.as_str()) {
            warn_of_unknown_line(entry, span(findings)?, findings);
        } else if let Some((language, words)) = overridden.get(&entry.id) {
            warn_of_override(language, words, span(findings)?, findings);
        }
    }
    Some(())
}

fn warn_of_unknown_line(entry: &Entry, span: Span, findings: &mut Findings) {
    let id = excerpt(&entry.id);
    let message =
        format!("\"{}\" is translated, but no line has its id `{id}`", excerpt(&entry.text));
    let hint =
        format!("if its words were changed, end the line with `@{id}`; `fatima ids` prevents this");
    findings.warn("unknown-line", span, message, &hint);
}

fn warn_of_override(language: &str, words: &str, span: Span, findings: &mut Findings) {
    let message = format!(
        "the script's `in {}: {}` is never used, since this file has other words",
        excerpt(language),
        excerpt(words)
    );
    let hint = "remove the translation that you do not want, from the script or from this file";
    findings.warn("overridden-translation", span, message, hint);
}
