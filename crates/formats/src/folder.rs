//! Finding the files that a scenario's files name.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

/// Where the files that another file names are found.
pub(crate) enum Folder<'m> {
    Disk,
    /// Among these, by name, and nowhere else.
    Memory(&'m [(&'m str, &'m [u8])]),
    /// Among these, which an editor has decoded already.
    Texts(&'m [(&'m str, &'m str)]),
}

pub(crate) fn steps(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).map(str::trim).filter(|step| !step.is_empty() && *step != ".")
}

/// What a file holds.
pub(crate) enum Contents<'m> {
    Bytes(Cow<'m, [u8]>),
    Text(&'m str),
}

impl<'m> Folder<'m> {
    /// The names of the files in memory, or `None` for the disk.
    fn names(&self) -> Option<Vec<&'m str>> {
        match self {
            Folder::Disk => None,
            Folder::Memory(files) => Some(files.iter().map(|(name, _)| *name).collect()),
            Folder::Texts(texts) => Some(texts.iter().map(|(name, _)| *name).collect()),
        }
    }

    /// The name of the file that `reference`, written in the file `from`, means. Files may come
    /// from Windows, so either slash will do, and so will any letter case.
    pub(crate) fn resolve(&self, from: &str, reference: &str) -> String {
        // A path on the author's own machine is looked for beside the file that names it.
        let is_absolute = reference.starts_with(['/', '\\']) || reference.contains(':');
        let folders = if is_absolute { steps(reference).count().saturating_sub(1) } else { 0 };
        let wanted = steps(reference).skip(folders);
        let Some(names) = self.names() else {
            let folder = Path::new(from).parent().unwrap_or(Path::new("")).to_owned();
            return wanted.fold(folder, |path, step| on_disk(&path, step)).display().to_string();
        };
        let mut path: Vec<&str> = steps(from).collect();
        path.pop();
        for step in wanted {
            match (step, path.last()) {
                ("..", Some(&last)) if last != ".." => drop(path.pop()),
                _ => path.push(step),
            }
        }
        let path = path.join("/");
        let find = |path: &str| {
            let has_path = |name: &&str| {
                steps(name).collect::<Vec<_>>().join("/").to_lowercase() == path.to_lowercase()
            };
            names.iter().copied().find(has_path)
        };
        // Files are often given without the folders that are above the main one.
        let found = find(&path).or_else(|| find(path.trim_start_matches("../")));
        found.map_or(path.clone(), str::to_owned)
    }

    /// A key that is the same for all names of one file.
    pub(crate) fn identity(&self, name: &str) -> PathBuf {
        match self {
            Folder::Disk => Path::new(name).canonicalize().unwrap_or_else(|_| name.into()),
            Folder::Memory(_) | Folder::Texts(_) => name.into(),
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names().map_or_else(|| Path::new(name).exists(), |names| names.contains(&name))
    }

    pub(crate) fn read(&self, name: &str) -> io::Result<Contents<'m>> {
        let found = match self {
            // Opening a pipe would wait for ever.
            Folder::Disk if !std::fs::metadata(name)?.is_file() => {
                return Err(io::Error::other("it is not a file"));
            }
            Folder::Disk => Some(Contents::Bytes(crate::read_bytes(Path::new(name))?.into())),
            Folder::Memory(files) => named(files, name).map(|bytes| Contents::Bytes(bytes.into())),
            Folder::Texts(texts) => named(texts, name).map(Contents::Text),
        };
        found.ok_or_else(|| {
            io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")
        })
    }
}

fn named<T: Copy>(files: &[(&str, T)], wanted: &str) -> Option<T> {
    files.iter().find(|(name, _)| *name == wanted).map(|(_, contents)| *contents)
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
