#![doc = include_str!("../README.md")]

mod call;
mod fault;
mod guard;
mod hub;
mod keys;
mod limits;
mod listen;
mod server;
mod signal;
mod store;
mod toolkit;
mod upload;
mod v1;

pub use guard::Guard;
pub use server::{Server, Settings};
pub use signal::stop_signal;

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
