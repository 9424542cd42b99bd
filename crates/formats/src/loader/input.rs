//! Taking in the files that were given, and choosing the reader for their format.

use std::io;
use std::path::Path;
use std::sync::Arc;

use fatima_knowledge_base::{Diagnostic, Place};

use crate::files::{self, MAX_FILE_BYTES};
use crate::folder::{Contents, Folder};
use crate::json::{self, Node};
use crate::problems::{Findings, Source, Span};
use crate::{Document, includes, script, toolkit};

/// The files in memory from which reading starts. The others are read only if one of these names them.
pub(super) fn top_files<'f>(
    files: &[(&'f str, &'f [u8])],
) -> impl Iterator<Item = (&'f str, &'f [u8])> {
    let ends_in = |name: &str, extension: &str| name.to_lowercase().ends_with(extension);
    let has = |extension| files.iter().any(|(name, _)| ends_in(name, extension));
    let is_split = has(".iat");
    let has_character = has(".rpc");
    let main = main_file(files);
    files.iter().copied().filter(move |&(name, _)| match main {
        Some(main) => name == main,
        None if is_split => ends_in(name, ".iat"),
        None if has_character => ends_in(name, ".rpc") || ends_in(name, ".json"),
        None => true,
    })
}

/// Among several files of which some include others, the first that none includes. In a circle, it
/// is the first of all.
fn main_file<'f>(files: &[(&'f str, &[u8])]) -> Option<&'f str> {
    if files.len() < 2 {
        return None;
    }
    let folder = Folder::Memory(files);
    let mut included = std::collections::HashSet::new();
    let mut candidates = Vec::new();
    for (name, bytes) in files.iter().filter(|(_, bytes)| bytes.len() <= MAX_FILE_BYTES) {
        let text = files::decode(bytes).0;
        let is_script = script::is_script(name, &text);
        let named = if is_script || text.contains("\"includes\"") {
            includes::named_in(name, &text)
        } else {
            Vec::new()
        };
        if is_script || !named.is_empty() {
            candidates.push((*name, !named.is_empty()));
        }
        included.extend(named.iter().map(|path| folder.resolve(name, path)));
    }
    let roots = candidates.iter().filter(|(name, _)| !included.contains(*name));
    // A file that includes others is likelier to be meant than a stray one.
    roots
        .min_by_key(|(_, includes_others)| !includes_others)
        .or(candidates.first())
        .map(|(name, _)| *name)
}

pub(super) fn parse_texts(texts: &[(&str, &str)], findings: &mut Findings) -> Option<Document> {
    let &(name, text) = texts.first()?;
    let main = findings.add_file(name, Ok(Contents::Text(text)), None);
    parse(&[main], &Folder::Texts(texts), findings)
}

/// The document that some files hold, as far as it can be read.
pub(super) fn parse(
    files: &[Option<usize>],
    folder: &Folder,
    findings: &mut Findings,
) -> Option<Document> {
    let texts: Vec<(usize, Arc<str>)> = files
        .iter()
        .flatten()
        .map(|&file| (file, findings.sources.files[file].text.clone()))
        .collect();
    let is_script = |(file, text): &&(usize, Arc<str>)| {
        script::is_script(&findings.sources.files[*file].name, text)
    };
    match texts.iter().find(is_script) {
        Some((main, _)) if files.len() == 1 => {
            return includes::read(*main, None, folder, findings);
        }
        Some(_) if texts.len() == files.len() => {
            let hint = "give only the main script, and `include` the others in it";
            findings.report(mismatched_files(hint), None);
            return None;
        }
        Some(_) => return None,
        None => {}
    }
    let values: Vec<_> = texts
        .iter()
        .filter_map(|(file, text)| Some((*file, json::parse(text, *file, findings)?)))
        .collect();
    let roots: Vec<Node> = values.iter().map(|(file, value)| Node { value, file: *file }).collect();
    if roots.len() == files.len() { read_document(&roots, folder, findings) } else { None }
}

fn read_document(roots: &[Node<'_>], folder: &Folder, findings: &mut Findings) -> Option<Document> {
    let is_native = |root: &Node| root.is_object() && root.get("root").is_none();
    match roots {
        [root] if is_native(root) => includes::read(root.file, Some(*root), folder, findings),
        [_, ..] if !roots.iter().any(is_native) => toolkit::read(roots, folder, findings),
        _ => {
            let span = roots.last().map(|root| root.span());
            findings.report(mismatched_files(toolkit::WHICH_FILES), span);
            None
        }
    }
}

fn mismatched_files(hint: &str) -> Diagnostic {
    Diagnostic::error("wrong-files", Place::default(), "these files do not make one scenario")
        .with_hint(hint)
}

fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::FileTooLarge => "no scenario needs this much; is it the right file?",
        io::ErrorKind::IsADirectory => toolkit::WHICH_FILES,
        _ => "check the path, and that it is a file you may read",
    };
    Diagnostic::error("unreadable", Place::default(), format!("cannot read {name}: {error}"))
        .with_hint(hint)
}

impl Findings {
    /// Reads files from the disk, and gives the number of each that could be read.
    pub(super) fn add_paths(
        &mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Vec<Option<usize>> {
        let files = paths.into_iter().map(|path| {
            let path = path.as_ref();
            let contents = files::read_bytes(path).map(|bytes| Contents::Bytes(bytes.into()));
            self.add_file(&path.display().to_string(), contents, None)
        });
        files.collect()
    }

    /// Decodes a file and gives its number. `named_at` is where another file refers to it.
    pub(crate) fn add_file(
        &mut self,
        name: &str,
        contents: io::Result<Contents>,
        named_at: Option<Span>,
    ) -> Option<usize> {
        let decoded = contents.and_then(|contents| match contents {
            Contents::Bytes(bytes) if bytes.len() <= MAX_FILE_BYTES => Ok(files::decode(&bytes)),
            Contents::Text(text) if text.len() <= MAX_FILE_BYTES => {
                Ok((text.strip_prefix('\u{feff}').unwrap_or(text).to_owned(), None))
            }
            _ => Err(files::too_large()),
        });
        let (text, doubt) =
            decoded.map_err(|error| self.report(unreadable(name, &error), named_at)).ok()?;
        let file = self.sources.files.len();
        if let Some(doubt) = doubt {
            let start = text.find(|c: char| !c.is_ascii()).unwrap_or(0);
            let hint = "if the letters look right, all is well; saving the file as UTF-8 ends this warning";
            self.warn("encoding", Span { file, start, end: start + 1 }, doubt.to_owned(), hint);
        }
        self.sources.files.push(Source { name: name.to_owned(), text: text.into() });
        Some(file)
    }
}
