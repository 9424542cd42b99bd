//! The files of stories that are not open in the editor.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fatima_formats::{decode, read_bytes};
use fatima_language_service::Service;

/// How many entries of a workspace are looked at, and how far above an open file.
const MOST_ENTRIES: usize = 50_000;
const MOST_LEVELS_UP: usize = 3;
/// The folders of tools, which are large and hold no story.
const SKIPPED: [&str; 4] = ["node_modules", "target", "Library", "obj"];

#[derive(Default)]
pub(crate) struct Disk {
    pub(crate) roots: Vec<PathBuf>,
    /// The time and the length that each file had when it was last read.
    stamps: HashMap<String, (SystemTime, u64)>,
}

fn name_of(path: &Path) -> String {
    let name = path.to_string_lossy();
    if cfg!(windows) { name.replace('\\', "/") } else { name.into_owned() }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

impl Disk {
    /// Brings the service up to date with the disk, for the files that are not `open`. They are looked
    /// for in the workspace, beside and above the open ones, and wherever an `include` leads.
    pub(crate) fn refresh(&mut self, service: &mut Service, open: &BTreeSet<&str>) {
        let mut names: BTreeSet<String> = self.stamps.keys().cloned().collect();
        names.extend(self.candidates(open));
        let mut tried = BTreeSet::new();
        while !names.is_empty() {
            for name in names.iter().filter(|name| !open.contains(name.as_str())) {
                self.read(service, name);
            }
            tried.append(&mut names);
            names =
                service.missing_files().into_iter().filter(|name| !tried.contains(name)).collect();
        }
    }

    /// Has the next refresh read a file again, which the editor has closed.
    pub(crate) fn forget(&mut self, name: &str) {
        self.stamps.insert(name.to_owned(), (SystemTime::UNIX_EPOCH, u64::MAX));
    }

    fn read(&mut self, service: &mut Service, name: &str) {
        let file = Path::new(name).metadata().ok().filter(|file| file.is_file());
        let stamp =
            file.map(|file| (file.modified().unwrap_or(SystemTime::UNIX_EPOCH), file.len()));
        if stamp.as_ref() == self.stamps.get(name) {
            return;
        }
        let text =
            stamp.and_then(|_| read_bytes(Path::new(name)).ok()).map(|bytes| decode(&bytes).0);
        match text.filter(|text| is_story(name, text)) {
            Some(text) => service.set_file(name, &text),
            None => service.remove_file(name),
        }
        match stamp {
            Some(stamp) => self.stamps.insert(name.to_owned(), stamp),
            None => self.stamps.remove(name),
        };
    }

    fn candidates(&self, open: &BTreeSet<&str>) -> Vec<String> {
        let files = open.iter().map(Path::new).filter(|path| path.is_absolute());
        let near: BTreeSet<&Path> =
            files.flat_map(|path| path.ancestors().skip(1).take(1 + MOST_LEVELS_UP)).collect();
        let roots = self.roots.iter().map(|root| (root.clone(), true));
        let mut folders: Vec<(PathBuf, bool)> =
            roots.chain(near.into_iter().map(|folder| (folder.to_owned(), false))).collect();
        let mut found = Vec::new();
        let mut left = MOST_ENTRIES;
        while let Some((folder, goes_down)) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten().take(left) {
                left -= 1;
                let path = entry.path();
                let own = entry.file_name().to_string_lossy().into_owned();
                if own.starts_with('.') || SKIPPED.contains(&own.as_str()) {
                    continue;
                }
                if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    found.extend(
                        has_ending(&path, &["fatima", "json", "story"]).then(|| name_of(&path)),
                    );
                } else if goes_down || has_ending(&path, &["stories"]) {
                    folders.push((path, goes_down));
                }
            }
        }
        found
    }
}

/// Whether a file is one of a story's. Of JSON, only a native scenario and translations are.
pub(crate) fn is_story(name: &str, text: &str) -> bool {
    !has_ending(Path::new(name), &["json"])
        || ["\"fatima\"", "\"fatima_translations\""].iter().any(|key| {
            let mut values =
                text.split(key).skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
            values.any(|value| value.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        })
}
