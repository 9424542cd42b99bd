//! The open document: its files, its unsaved work, and the rules for saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fatima::formats::document::{NEWEST_VERSION, VERSION};
use fatima::formats::{Document, Problems, decode, read_bytes, write_atomically};
use fatima::{Loader, Scenario};
use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fault::{Code, Fault, Outcome};
use crate::folder::{Folder, Kind};
use crate::play::Play;
use crate::reply::{Edited, Everything, Status};
use crate::review::Review;

const DRAFT_VERSION: u32 = 1;

#[derive(Debug)]
pub(crate) struct Desk {
    pub(crate) folder: Folder,
    pub(crate) files: Vec<PathBuf>,
    /// Whether `files` is one native file. Any others are never written.
    is_native: bool,
    /// The fingerprint of the files as the author last saw them.
    seen: String,
    saved: Document,
    pub(crate) document: Document,
    /// The fingerprint of `document`, by which a page says what it has edited.
    revision: String,
    pub(crate) review: Review,
    /// What the author should hear on opening.
    notes: Vec<String>,
    pub(crate) play: Option<Play>,
}

/// Unsaved work, as it is kept in the folder.
#[derive(Serialize, Deserialize)]
struct Draft {
    fatima_draft: u32,
    seen: String,
    document: Document,
}

fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let digest =
        parts.into_iter().fold(Md5::new(), |sum, part| sum.chain_update(part).chain_update([0]));
    format!("{:x}", digest.finalize())
}

fn on_disk(files: &[PathBuf]) -> String {
    fingerprint(files.iter().map(|path| read_bytes(path).unwrap_or_default()))
}

fn revision_of(document: &Document) -> String {
    fingerprint(serde_json::to_vec(document))
}

fn files_id(files: &[PathBuf]) -> String {
    let mut names: Vec<&[u8]> = files.iter().map(|it| it.as_os_str().as_encoded_bytes()).collect();
    names.sort();
    fingerprint(names)[..12].to_owned()
}

pub(crate) fn draft_path(folder: &Folder, files: &[PathBuf]) -> PathBuf {
    folder.path().join(format!(".fatima-draft-{}.json", files_id(files)))
}

struct Reading {
    document: Document,
    is_native: bool,
    /// What the reader left out or changed, which the document itself no longer shows.
    notes: Vec<String>,
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fatima"))
}

fn has_known_version(document: &Document) -> bool {
    (VERSION..=NEWEST_VERSION).contains(&document.fatima)
}

fn new_document() -> Document {
    let mut document = Document::new("");
    document.fatima = NEWEST_VERSION;
    document
}

/// Reads a scenario even if it has mistakes, as long as the document would hold all that it says.
fn read(files: &[PathBuf]) -> Result<Reading, Problems> {
    let may_be_native = matches!(files, [path] if !is_script(path));
    let plain = |document| Ok(Reading { document, is_native: may_be_native, notes: Vec::new() });
    let text = match files {
        [] => return plain(new_document()),
        [path] => match read_bytes(path) {
            Ok(bytes) => decode(&bytes).0,
            Err(_) if !path.exists() && Kind::of(path).is_none() => {
                return plain(new_document());
            }
            Err(_) => "unreadable".to_owned(),
        },
        _ => String::new(),
    };
    match Loader::new().open(files) {
        Ok(loaded) => {
            let root = serde_json::from_str::<Value>(&text).unwrap_or_default();
            let keys = root.as_object().into_iter().flat_map(|members| members.keys());
            // The document has all that its includes hold, which must not be saved into the one file.
            let is_whole = loaded.files().count() == 1;
            let is_native =
                is_whole && keys.into_iter().any(|key| key.eq_ignore_ascii_case("fatima"));
            let lost = loaded.warnings.iter().map(|it| &it.diagnostic);
            let lost = lost.filter(|it| it.place.as_str().is_empty());
            let notes = lost.map(|it| format!("{}; {}", it.message, it.hint)).collect();
            Ok(Reading { document: loaded.document, is_native, notes })
        }
        Err(_) if files.len() == 1 && text.trim().is_empty() => plain(new_document()),
        Err(problems) => match serde_json::from_slice::<Document>(text.as_bytes()) {
            Ok(document)
                if has_known_version(&document)
                    && problems.iter().all(|it| it.diagnostic.code != "duplicate-key") =>
            {
                plain(document)
            }
            _ => Err(problems),
        },
    }
}

impl Desk {
    pub(crate) fn open(folder: Folder, files: Vec<PathBuf>) -> Result<Desk, Problems> {
        // Taken first, so that a change during the reading counts as unseen.
        let mut seen = on_disk(&files);
        let Reading { document: saved, is_native, mut notes } = read(&files)?;
        let (mut document, path) = (saved.clone(), draft_path(&folder, &files));
        if let Ok(bytes) = read_bytes(&path) {
            match serde_json::from_slice::<Draft>(&bytes) {
                Ok(draft) if draft.fatima_draft == DRAFT_VERSION => {
                    if draft.document != saved {
                        (seen, document) = (draft.seen, draft.document);
                    }
                }
                _ => {
                    let aside = path.with_extension(format!("{}.json", &fingerprint([bytes])[..8]));
                    let kept = if std::fs::rename(&path, &aside).is_ok() { &aside } else { &path };
                    let kept = folder.name(kept);
                    notes.push(format!("this fatima cannot read the unsaved work in {kept}"));
                }
            }
        }
        let (revision, review) = (revision_of(&document), Review::of(&document));
        Ok(Desk {
            folder,
            files,
            is_native,
            seen,
            saved,
            document,
            revision,
            review,
            notes,
            play: None,
        })
    }

    /// The scenario, if the document has no errors.
    pub(crate) fn scenario(&self) -> Outcome<&Arc<Scenario>> {
        let refusal = || Fault::refused("The scenario has errors. Mend them first.");
        self.review.scenario.as_ref().ok_or_else(refusal)
    }

    fn has_changed_on_disk(&self) -> bool {
        self.files.iter().all(|path| path.exists()) && on_disk(&self.files) != self.seen
    }

    pub(crate) fn status(&self) -> Status {
        let is_gone = self.files.iter().any(|path| !path.exists());
        Status {
            id: files_id(&self.files),
            folder: self.folder.path().display().to_string(),
            files: self.files.iter().map(|path| self.folder.name(path)).collect(),
            native: self.is_native,
            revision: self.revision.clone(),
            unsaved: self.document != self.saved || is_gone,
            changed_on_disk: self.has_changed_on_disk(),
        }
    }

    pub(crate) fn everything(&self) -> Everything {
        Everything {
            status: self.status(),
            document: Box::new(self.document.clone()),
            review: self.review.findings.clone(),
            notes: self.notes.clone(),
        }
    }

    /// Refuses a page that has not seen the latest document, or is about other files.
    pub(crate) fn expect(&self, id: &str, revision: &str) -> Outcome<()> {
        match id == files_id(&self.files) && revision == self.revision {
            true => Ok(()),
            false => Err(Fault::new(Code::Behind, "The scenario was changed in another tab.")),
        }
    }

    fn set(&mut self, document: Document) {
        (self.revision, self.review) = (revision_of(&document), Review::of(&document));
        self.document = document;
    }

    pub(crate) fn edit(&mut self, document: Document) -> Outcome<Edited> {
        if !has_known_version(&document) {
            return Err(Fault::refused(format_args!(
                "This fatima writes versions {VERSION} and {NEWEST_VERSION} only."
            )));
        }
        self.set(document);
        // In a folder that cannot be written, the author can still check and play.
        let unkept = self.keep_draft().err().map(|fault| fault.message);
        Ok(Edited { status: self.status(), review: self.review.findings.clone(), unkept })
    }

    fn keep_draft(&self) -> Outcome<()> {
        let path = draft_path(&self.folder, &self.files);
        if self.document == self.saved {
            let removed = if path.exists() { std::fs::remove_file(&path) } else { Ok(()) };
            return removed.map_err(|error| Fault::unwritten(&path, error));
        }
        let (seen, document) = (self.seen.clone(), self.document.clone());
        let draft = serde_json::to_vec(&Draft { fatima_draft: DRAFT_VERSION, seen, document })?;
        write(&self.folder.inside(self.folder.name(&path))?, draft)
    }

    /// Takes the files as they now are, in place of the unsaved work.
    pub(crate) fn revert(&mut self) -> Outcome<Everything> {
        let seen = on_disk(&self.files);
        let reading = read(&self.files)?;
        (self.seen, self.is_native, self.notes) = (seen, reading.is_native, reading.notes);
        self.saved = reading.document.clone();
        self.set(reading.document);
        self.keep_draft()?;
        Ok(self.everything())
    }

    /// Saves to the open native file or, with a name, to that file in the folder.
    pub(crate) fn save(&mut self, name: Option<&str>, may_overwrite: bool) -> Outcome<Status> {
        let own = self.files.first().filter(|_| self.is_native);
        let path = match name.map(str::trim) {
            None => own.cloned().ok_or_else(|| Fault::refused("Give the scenario a file name."))?,
            Some("") => return Err(Fault::refused("Give the scenario a file name.")),
            Some(name) if name.to_lowercase().ends_with(".json") => self.folder.inside(name)?,
            Some(name) => self.folder.inside(format!("{name}.json"))?,
        };
        let shown = self.folder.name(&path);
        let doubt = match own == Some(&path) {
            true => self.has_changed_on_disk().then_some("has changed on disk since you opened it"),
            false if !path.exists() => None,
            false if Kind::of(&path) == Some(Kind::Native) => Some("already exists"),
            false => {
                return Err(Fault::refused(format_args!(
                    "{shown} is not a fatima scenario, so it is left alone. Give another name."
                )));
            }
        };
        if let Some(doubt) = doubt.filter(|_| !may_overwrite) {
            return Err(Fault::new(Code::Overwrite, format_args!("{shown} {doubt}.")));
        }
        let text = self.document.to_json();
        write(&path, &text)?;
        (self.saved, self.seen) = (self.document.clone(), fingerprint([text]));
        // Once for the old files and once for the new. A draft that stays does no harm.
        let _ = self.keep_draft();
        (self.files, self.is_native, self.notes) = (vec![path], true, Vec::new());
        let _ = self.keep_draft();
        Ok(self.status())
    }
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Outcome<()> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| write_atomically(path, contents))
        .map_err(|error| Fault::unwritten(path, error))
}
