//! Reading a script or a native file with all that it includes, as one document.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use fatima_knowledge_base::{Diagnostic, Place};
use serde_json::{Map, Value};

use crate::document::{Document, EVERYONE, NEWEST_VERSION, note_resets};
use crate::draft::Gap;
use crate::folder::Folder;
use crate::json::{self, Node};
use crate::problems::{Findings, Span};
use crate::{native, script};

/// How many files one story may have, how many bytes in all, and how deep includes may go.
const MOST_FILES: usize = 4096;
const MOST_BYTES: usize = 256 << 20;
const MOST_DEPTH: usize = 64;

/// What one file holds. The places are its own.
struct Part {
    fields: Map<String, Value>,
    spans: HashMap<Place, Span>,
    gaps: Vec<Gap>,
}

/// The document of a main file. `root` is its JSON, unless it is a script.
pub(crate) fn read(
    main: usize,
    root: Option<Node<'_>>,
    folder: &Folder,
    findings: &mut Findings,
) -> Option<Document> {
    let name = findings.sources.files[main].name.clone();
    let seen = HashSet::from([folder.identity(&name)]);
    let mut gatherer =
        Gatherer { folder, findings, parts: Vec::new(), seen, bytes: 0, is_incomplete: false };
    gatherer.gather(main, root, 0)?;
    let Gatherer { parts, is_incomplete, .. } = gatherer;
    let Part { mut fields, spans, gaps } = join(parts, findings)?;
    findings.sources.spans = spans;
    findings.gaps = gaps;
    if is_incomplete {
        // Anything may be in a file that could not be read.
        findings.add_gap(Gap { place: Place::new(Gap::SOMEWHERE), text: None });
    }
    fields.entry("fatima").or_insert(NEWEST_VERSION.into());
    let written = Value::Object(fields);
    let document: Result<Document, _> = serde::Deserialize::deserialize(&written);
    let unfit = |error: serde_json::Error| {
        Diagnostic::error("wrong-type", Place::default(), error.to_string())
            .with_hint("see the format reference")
    };
    let mut document = document.map_err(|error| findings.extend([unfit(error)])).ok()?;
    if !document.kinds.is_empty() {
        note_resets(&mut document, &written);
    }
    if root.is_none() {
        script::translations::add(&name, &mut document, folder, findings);
    }
    Some(document)
}

/// The paths that a file includes, as it writes them.
pub(crate) fn named_in(name: &str, text: &str) -> Vec<String> {
    if script::is_script(name, text) {
        return script::includes(text);
    }
    let document: Value = serde_json::from_str(text).unwrap_or_default();
    paths(document.get("includes")).collect()
}

fn paths(list: Option<&Value>) -> impl Iterator<Item = String> {
    list.and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .map(str::to_owned)
}

struct Gatherer<'g> {
    folder: &'g Folder<'g>,
    findings: &'g mut Findings,
    /// Each comes after those that it includes.
    parts: Vec<Part>,
    seen: HashSet<PathBuf>,
    bytes: usize,
    is_incomplete: bool,
}

impl Gatherer<'_> {
    fn gather(&mut self, file: usize, root: Option<Node<'_>>, depth: usize) -> Option<()> {
        let source = &self.findings.sources.files[file];
        let name = source.name.clone();
        let text = source.text.clone();
        let value = match root {
            Some(root) => native::read(root, self.findings),
            None => Some(script::read(file, &text, self.findings)),
        };
        let spans = std::mem::take(&mut self.findings.sources.spans);
        let gaps = std::mem::take(&mut self.findings.gaps);
        let Some(Value::Object(mut fields)) = value else { return None };
        if let Some(version) = fields.get("fatima").and_then(Value::as_u64)
            && let Some(&span) = spans.get(&Place::new("fatima"))
            && !native::is_known_version(version.into(), span, self.findings)
        {
            return None;
        }
        for (position, path) in paths(fields.shift_remove("includes").as_ref()).enumerate() {
            let span = spans.get(&Place::new("includes").at(position)).copied();
            self.is_incomplete |= self.include(&name, &path, span, depth + 1).is_none();
        }
        self.parts.push(Part { fields, spans, gaps });
        Some(())
    }

    fn include(&mut self, from: &str, path: &str, span: Option<Span>, depth: usize) -> Option<()> {
        let name = self.folder.resolve(from, path);
        if !self.seen.insert(self.folder.identity(&name)) {
            return Some(());
        }
        if depth > MOST_DEPTH || self.seen.len() > MOST_FILES || self.bytes > MOST_BYTES {
            let message = format!(
                "a story may have at most {MOST_FILES} files, of {} MiB in all, and includes may go {MOST_DEPTH} deep",
                MOST_BYTES >> 20
            );
            let error = Diagnostic::error("too-large", Place::default(), message);
            self.findings
                .report(error.with_hint("include the files from the main one, or join some"), span);
            return None;
        }
        let file = self.findings.add_file(&name, self.folder.read(&name), span)?;
        let text = self.findings.sources.files[file].text.clone();
        self.bytes += text.len();
        if !name.to_lowercase().ends_with(".json") {
            return self.gather(file, None, depth);
        }
        let value = json::parse(&text, file, self.findings)?;
        self.gather(file, Some(Node { value: &value, file }), depth)
    }
}

/// Joins the files' lists in order. Of a setting, the last counts, which is the main file's.
fn join(mut parts: Vec<Part>, findings: &mut Findings) -> Option<Part> {
    let mut everyone_sets = 0;
    parts.iter_mut().for_each(|part| part.number_shared_rules(&mut everyone_sets));
    if parts.len() == 1 {
        return parts.pop();
    }
    let main = parts.last_mut()?;
    let version = main.fields.entry("fatima").or_insert(NEWEST_VERSION.into()).clone();
    let scenes = main.fields.get("scenes").and_then(Value::as_array).into_iter().flatten();
    let first = scenes.filter_map(|scene| scene["name"].as_str()).find(|name| !name.contains('('));
    let opening = Value::from(first.unwrap_or("-"));
    main.fields.entry("opening").or_insert(opening);

    let mut whole = Part { fields: Map::new(), spans: HashMap::new(), gaps: Vec::new() };
    for Part { fields, spans, gaps } in parts {
        if let Some((own, span)) = fields
            .get("fatima")
            .filter(|own| **own != version)
            .zip(spans.get(&Place::new("fatima")))
        {
            let message = format!(
                "this file is in version {own}, and is read as version {version}, as the main file is"
            );
            findings.warn(
                "mixed-versions",
                *span,
                message,
                "give all files of a story the same version",
            );
        }
        let shifted = |place: Place| shifted(place, &whole.fields);
        whole.spans.extend(spans.into_iter().map(|(place, span)| (shifted(place), span)));
        whole.gaps.extend(gaps.into_iter().map(|gap| Gap { place: shifted(gap.place), ..gap }));
        for (key, value) in fields {
            match (whole.fields.get_mut(&key), value) {
                (Some(Value::Array(all)), Value::Array(more)) => all.extend(more),
                (_, value) => drop(whole.fields.insert(key, value)),
            }
        }
    }
    if !whole.fields.contains_key("scenes") {
        whole.fields.shift_remove("opening");
    }
    Some(whole)
}

/// Where a place of one file is, once that file's lists come after those of `earlier`.
fn shifted(place: Place, earlier: &Map<String, Value>) -> Place {
    let mut steps = place.as_str().splitn(4, '/').skip(1);
    let (Some(list), Some(Ok(position))) = (steps.next(), steps.next().map(str::parse::<usize>))
    else {
        return place;
    };
    let before = earlier.get(list).and_then(Value::as_array).map_or(0, Vec::len);
    let rest = steps.next().map(|rest| format!("/{rest}")).unwrap_or_default();
    Place::new(list).at(before + position).join_pointer(&rest)
}

impl Part {
    /// Each `everyone` of a script makes a rule set of that name, so all but the first get a number.
    fn number_shared_rules(&mut self, count: &mut usize) {
        let mut names = Vec::new();
        let kinds =
            self.fields.get_mut("kinds").and_then(Value::as_array_mut).into_iter().flatten();
        for used in kinds
            .filter(|kind| kind["name"] == EVERYONE)
            .filter_map(|kind| kind.get_mut("rules")?.as_array_mut()?.last_mut())
        {
            if *used == EVERYONE {
                *count += 1;
                *used = if *count == 1 {
                    EVERYONE.into()
                } else {
                    format!("{EVERYONE} {count}").into()
                };
                names.push(used.clone());
            }
        }
        let sets = self.fields.get_mut("rules").and_then(Value::as_array_mut).into_iter().flatten();
        for (set, name) in sets.filter(|set| set["name"] == EVERYONE).zip(names) {
            set["name"] = name;
        }
    }
}
