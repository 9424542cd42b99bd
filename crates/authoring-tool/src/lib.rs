#![doc = include_str!("../README.md")]

mod desk;
mod fault;
mod folder;
mod http;
mod inspect;
mod play;
mod reply;
mod request;
mod review;
mod stories;
mod transcript;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use fatima::formats::Problems;

use crate::desk::Desk;
use crate::folder::Folder;

/// Why the build script could not make the page. It is empty if it could.
const LACK: &str = include_str!(concat!(env!("OUT_DIR"), "/lack.txt"));
/// The same port each time lets a page that is still open find a restarted tool.
const USUAL_PORT: u16 = 7411;

/// Why the tool could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The files cannot be read as a scenario, not even as one with mistakes.
    #[error("{0}")]
    Files(Problems),
    /// The program was built without the page, for this reason.
    #[error(
        "this fatima was built without the authoring tool's page: {0}\n\
         Install Node.js 20.19 or later with npm (https://nodejs.org), and install fatima again. \
         In a checkout, run `cargo clean -p fatima-authoring-tool` before you build."
    )]
    NoPage(&'static str),
    /// The system refused something.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One author's open scenario, with its unsaved work and the story being played.
#[derive(Debug)]
pub struct Tool {
    desk: Mutex<Desk>,
}

impl Tool {
    /// Opens a scenario's files, as `fatima play` takes them, and any unsaved work on them.
    ///
    /// With no file, or one that does not exist yet, the scenario is empty. The tool will touch
    /// only these files and what is in `folder`.
    pub fn open(
        folder: impl AsRef<Path>,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Tool, Error> {
        let folder = Folder::new(folder.as_ref())?;
        let files: Vec<PathBuf> = files.into_iter().map(|it| folder.given(it.as_ref())).collect();
        Ok(Tool { desk: Mutex::new(Desk::open(folder, files).map_err(Error::Files)?) })
    }

    /// Serves on a loopback port until the process is asked to stop. With `None` it takes the usual
    /// port or, if that is taken, any free one. `ready` is told the address.
    pub fn serve(self, port: Option<u16>, ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
        if !LACK.is_empty() {
            return Err(Error::NoPage(LACK));
        }
        let bind = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}"))
            })
        };
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(async {
            let stop = fatima_server::stop_signal()?;
            ready(listener.local_addr()?);
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::spawn(axum::serve(listener, http::app(self)).into_future());
            stop.await;
            Ok(())
        });
        // A save gets time to finish; a long exploration does not.
        runtime.shutdown_timeout(std::time::Duration::from_secs(2));
        served
    }
}

#[cfg(test)]
mod tests;
