//! What crosses into and out of C: statuses, messages and strings. No panic does.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. After any but OK, `fatima_error` says why. Later releases may add values.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum FatimaStatus {
    /// It was done.
    Ok = 0,
    /// A pointer was null, a string was not UTF-8, an option was wrong, or the engine refused a call
    /// that has no JSON reply, such as `fatima_tick`.
    BadArgument = 1,
    /// The session is 0, was closed, or never existed.
    BadHandle = 2,
    /// The scenario could not be read, or has errors.
    BadScenario = 3,
    /// The session is answering a request, on another thread or further up this one.
    Busy = 4,
    /// The library has a bug. A session that it happened in can only be closed.
    Internal = 5,
}

#[derive(Debug)]
pub(crate) struct Failure(pub(crate) FatimaStatus, pub(crate) String);

impl Failure {
    pub(crate) fn argument(message: impl ToString) -> Failure {
        Failure(FatimaStatus::BadArgument, message.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the latest failed call on this thread failed. It is never null, it is not yours to free, and
/// it lasts until the next call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn fatima_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn guarded(call: impl FnOnce() -> Result<(), Failure>) -> FatimaStatus {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let said =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(
            FatimaStatus::Internal,
            format!("a bug in fatima: {}", said.unwrap_or("a panic")),
        ))
    });
    let Err(Failure(status, message)) = result else { return FatimaStatus::Ok };
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|error| error.replace(c_string(message)));
    status
}

/// A message may quote a file that holds a NUL, which would cut it short.
pub(crate) fn c_string(text: String) -> CString {
    CString::new(text)
        .or_else(|error| {
            CString::new(String::from_utf8_lossy(&error.into_vec()).replace('\0', "\u{fffd}"))
        })
        .unwrap_or_default()
}

pub(crate) fn give(text: String) -> *mut c_char {
    c_string(text).into_raw()
}

/// # Safety
/// `pointer` is null, or a C string that outlives `'t`.
pub(crate) unsafe fn text<'t>(what: &str, pointer: *const c_char) -> Result<&'t str, Failure> {
    if pointer.is_null() {
        return Err(Failure::argument(format_args!("`{what}` is null")));
    }
    // SAFETY: as this function requires.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|error| Failure::argument(format_args!("`{what}` is not UTF-8: {error}")))
}

/// Gives an output its value for a failure, before anything can fail.
///
/// # Safety
/// `pointer` is null, or can be written throughout `'o`.
pub(crate) unsafe fn clear<'o, T>(pointer: *mut T, empty: T) -> Result<&'o mut T, Failure> {
    if pointer.is_null() {
        return Err(Failure::argument("the pointer for the result is null"));
    }
    // SAFETY: as this function requires. It is written first, since it may be uninitialised.
    unsafe {
        pointer.write(empty);
        Ok(&mut *pointer)
    }
}
