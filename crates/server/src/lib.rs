#![doc = include_str!("../README.md")]

mod fault;
mod guard;
mod signal;

use std::net::{SocketAddr, TcpListener};

pub use guard::Guard;
pub use signal::stop_signal;

/// Why a server could not start, or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is wrong, or unsafe.
    #[error("{0}")]
    Setting(String),
    /// The system refused something.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Serves on an address until the process is asked to stop.
pub fn serve(
    address: SocketAddr,
    guard: Guard,
    ready: impl FnOnce(SocketAddr),
) -> Result<(), Error> {
    let listener = TcpListener::bind(address)?;
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        ready(listener.local_addr()?);
        let health = axum::routing::get(async || r#"{"ok":true}"#);
        let app = guard.protect(axum::Router::new().route("/v1/health", health));
        let listener = tokio::net::TcpListener::from_std(listener)?;
        Ok(axum::serve(listener, app).with_graceful_shutdown(stop).await?)
    })
}
