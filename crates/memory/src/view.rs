//! The public form of something that is stored compactly.

use std::sync::OnceLock;

/// A value that is built only when somebody asks for a reference to it. A clone starts unbuilt.
#[derive(Debug)]
pub(crate) struct View<T>(OnceLock<Box<T>>);

impl<T> View<T> {
    pub(crate) fn get_or_build(&self, build: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(build()))
    }

    /// Drops the value. Whoever changes what it was built from must call this.
    pub(crate) fn clear(&mut self) {
        self.0.take();
    }
}

impl<T> Default for View<T> {
    fn default() -> View<T> {
        View(OnceLock::new())
    }
}

impl<T> Clone for View<T> {
    fn clone(&self) -> View<T> {
        View::default()
    }
}
