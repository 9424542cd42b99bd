//! Getting text out of files as people save them, and putting it back safely.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest file that is read: 64 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

pub(crate) fn too_large() -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20),
    )
}

/// The contents of a file of at most [`MAX_FILE_BYTES`].
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Text from UTF-8 or UTF-16, with or without a byte-order mark, or else from Windows-1252.
/// If anything had to be guessed or replaced, it also says what.
pub fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    const DAMAGED: &str = "the file holds bytes that are not text in its encoding; they read as �";
    const GUESSED: &str = "the file is not UTF-8, so it was read as Windows-1252";
    // Every format here starts with an ASCII character, which shows the byte order of UTF-16.
    let marked = Encoding::for_bom(bytes).or(match bytes {
        [1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    });
    match (marked, str::from_utf8(bytes)) {
        (Some((encoding, mark)), _) => {
            let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
            (text.into_owned(), damaged.then_some(DAMAGED))
        }
        (None, Ok(text)) => (text.to_owned(), None),
        (None, Err(_)) => {
            (WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(), Some(GUESSED))
        }
    }
}

/// Writes a file so that a crash leaves either the old contents or the new, never a part.
/// A read-only file is refused.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    // Follows a link, so that the link is not replaced by a file.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, cannot be renamed over.
        return std::fs::write(&path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        // Renaming over it would work, since that asks only the folder's permission.
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Not `tempfile_in`, whose files only their owner can read.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
