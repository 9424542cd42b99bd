//! Putting off Ctrl-C, and a request to terminate, until nothing would be lost by it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// Whether a signal ends the program at once.
    may_stop: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    waiting: Arc<AtomicUsize>,
}

/// Set up by the first deferral, so that a command which writes no file keeps its own handling.
static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { may_stop: Arc::new(true.into()), waiting: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // The last action lets a second signal through, for work that never ends. If the system
        // refuses the handlers, a signal ends the program at once, as it would without them.
        let _ = flag::register_conditional_default(signal, signals.may_stop.clone())
            .and_then(|_| flag::register_usize(signal, signals.waiting.clone(), signal as usize))
            .and_then(|_| flag::register(signal, signals.may_stop.clone()));
    }
    signals
});

/// While this lives, a signal waits. It ends the program when the outermost deferral is dropped.
pub(crate) struct Deferral {
    is_outermost: bool,
}

impl Deferral {
    pub(crate) fn begin() -> Deferral {
        let was_free = SIGNALS.may_stop.swap(false, SeqCst);
        Deferral { is_outermost: was_free && SIGNALS.waiting.load(SeqCst) == 0 }
    }

    /// Whether a signal is waiting, so that long work should come to an end.
    pub(crate) fn is_interrupted(&self) -> bool {
        SIGNALS.waiting.load(SeqCst) != 0
    }

    /// Lets signals through during something that loses nothing, such as waiting for input.
    pub(crate) fn lifted<T>(&self, work: impl FnOnce() -> T) -> T {
        let_signals_through();
        let result = work();
        SIGNALS.may_stop.store(false, SeqCst);
        result
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        if self.is_outermost {
            let_signals_through();
        }
    }
}

fn let_signals_through() {
    SIGNALS.may_stop.store(true, SeqCst);
    if let signal @ 1.. = SIGNALS.waiting.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
}
