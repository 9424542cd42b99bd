//! Between the protocol's addresses and the names by which the service knows files.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// The path of a `file:` address. Any other, such as that of an untitled buffer, is its own name.
pub(crate) fn name_of(uri: &str) -> String {
    let Some(path) = uri.strip_prefix("file://") else { return uri.to_owned() };
    let path = percent_decode_str(path).decode_utf8_lossy();
    match path.strip_prefix('/') {
        // Editors differ in the letter case of a drive.
        Some(windows) if has_drive(windows) => windows[..1].to_lowercase() + &windows[1..],
        Some(_) => path.into_owned(),
        None => format!("//{path}"),
    }
}

/// The address of a path.
pub(crate) fn of_path(path: &str) -> String {
    let lead = if has_drive(path) { "/" } else { "" };
    format!(
        "file://{lead}{}",
        utf8_percent_encode(path.strip_prefix("//").unwrap_or(path), ESCAPED)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_and_its_address_lead_to_each_other() {
        for (uri, path) in [
            ("file:///home/a%20b/%C3%A9.fatima", "/home/a b/é.fatima"),
            ("file:///c%3A/Tales/a.fatima", "c:/Tales/a.fatima"),
            ("file://host/share/a.fatima", "//host/share/a.fatima"),
        ] {
            assert_eq!((name_of(uri).as_str(), of_path(path).as_str()), (path, uri));
        }
        assert_eq!(name_of("file:///C:/Tales/a.fatima"), "c:/Tales/a.fatima");
    }
}
