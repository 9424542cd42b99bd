//! What can go wrong with a server as a whole.

/// Why a server could not start, or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is wrong, or unsafe.
    #[error("{0}")]
    Setting(String),
    /// What is stored could not be opened, or written.
    #[error("{0}")]
    Store(String),
    /// The system refused something.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
