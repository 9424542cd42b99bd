//! The one buffer through which text crosses between the module and JavaScript.

use std::cell::RefCell;

use fatima::scenario::protocol::Reply;
use serde::Serialize;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer a length, keeping what it holds, and says where it now is.
#[unsafe(no_mangle)]
extern "C" fn fatima_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Takes what JavaScript has written.
pub(crate) fn take() -> Vec<u8> {
    BUFFER.take()
}

/// Leaves bytes for JavaScript to read, and gives their number.
pub(crate) fn put(bytes: Vec<u8>) -> usize {
    let length = bytes.len();
    BUFFER.set(bytes);
    length
}

/// Leaves a value's JSON for JavaScript to read, and gives its length.
pub(crate) fn put_json(value: &impl Serialize) -> usize {
    put(serde_json::to_vec(value).unwrap_or_else(|error| Reply::failure(error).into_bytes()))
}
