//! Messages on a stream. After one that is malformed, the next is found again by its header.

use std::io::{self, BufRead, Read, Write};
use std::sync::Mutex;

use lsp_server::{Message, Notification};
use serde_json::Value;

/// Twice the largest file, since JSON escapes some of it.
const LONGEST_MESSAGE: u64 = 2 * fatima_formats::MAX_FILE_BYTES as u64;
const LENGTH: &str = "content-length:";

/// The next message, or what is wrong with it; `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, String>>> {
    let mut length: Option<u64> = None;
    let length = loop {
        let mut line = Vec::new();
        if input.take(LONGEST_MESSAGE).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // What is left of a message with a wrong length may stand before the header.
        let line = String::from_utf8_lossy(&line).to_lowercase();
        match (line.rsplit_once(LENGTH), length) {
            (Some((_, number)), _) => {
                length = number.trim().parse().ok().filter(|&length| length <= LONGEST_MESSAGE)
            }
            (None, Some(length)) if line.trim().is_empty() => break length,
            (None, _) => {}
        }
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(serde_json::from_slice(&body).map_err(|error| format!("this is no message: {error}"))))
}

/// Where messages go, from any thread.
pub(crate) struct Output<'o>(pub(crate) Mutex<Box<dyn Write + Send + 'o>>);

impl Output<'_> {
    pub(crate) fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        message
            .into()
            .write(&mut *self.0.lock().map_err(|_| io::Error::other("a write was cut short"))?)
    }

    pub(crate) fn notify(&self, method: &str, params: Value) -> io::Result<()> {
        self.send(Notification { method: method.to_owned(), params })
    }
}
