#![doc = include_str!("../README.md")]

mod again;
mod assist;
mod desk;
mod disk;
mod drafts;
mod edition;
mod exploring;
mod fault;
mod folder;
mod http;
mod inspect;
mod opening;
mod outline;
mod play;
mod reference;
mod reply;
mod request;
mod review;
mod saving;
mod sheets;
mod shelf;
mod shown;
mod stories;
mod town;
mod transcript;
mod windows;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use fatima::formats::Problems;

use crate::desk::{Desk, Opening};
use crate::exploring::Exploring;
use crate::folder::Folder;
use crate::windows::Sign;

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
    /// Another tool, at this address, has the same story open.
    #[error("this story is already open in the authoring tool at http://{0}")]
    AlreadyOpen(SocketAddr),
    /// The system refused something.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One author's open scenario, with its unsaved work and the story being played.
#[derive(Debug)]
pub struct Tool {
    desk: Mutex<Desk>,
    /// The latest exploration.
    exploring: Mutex<Arc<Exploring>>,
    /// Where it listens, once it does.
    port: Option<u16>,
}

impl Tool {
    /// Opens a scenario's files, as `fatima play` takes them, and any unsaved work on them.
    ///
    /// With a file that does not exist yet, the scenario is empty. With none, it is the latest that
    /// was never saved, or else an empty script. The tool will touch only these files, those that they
    /// include, and what is in `folder`.
    pub fn open(
        folder: impl AsRef<Path>,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Tool, Error> {
        let folder = Folder::new(folder.as_ref())?;
        let files: Vec<PathBuf> = files.into_iter().map(|it| folder.given(it.as_ref())).collect();
        let opening =
            if files.is_empty() { opening::untitled(&folder, &[]) } else { Opening::Given(files) };
        let desk = Desk::open(folder, opening).map_err(Error::Files)?;
        Ok(Tool { desk: Mutex::new(desk), exploring: Mutex::default(), port: None })
    }

    /// Serves on a loopback port until the process is asked to stop. With `None` it takes the usual
    /// port or, if that is taken, any free one. `ready` is told the address.
    ///
    /// Fails if another tool in the same folder has the same files open.
    pub fn serve(mut self, port: Option<u16>, ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
        if !LACK.is_empty() {
            return Err(Error::NoPage(LACK));
        }
        self.give_way()?;
        let bind = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}"))
            })
        };
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        let port = *self.port.insert(listener.local_addr()?.port());
        let _sign = Sign::put_up(&self.desk().folder, port);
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

    /// If another tool has the same story open, fails; or for one with no file, takes another.
    fn give_way(&self) -> Result<(), Error> {
        let others = self.other_windows();
        let mut desk = self.desk();
        let Some(other) = others.iter().find(|window| window.id == desk.id) else { return Ok(()) };
        if !desk.files.is_empty() {
            return Err(Error::AlreadyOpen(other.address));
        }
        let taken: Vec<String> = others.into_iter().map(|window| window.id).collect();
        let opening = opening::untitled(&desk.folder, &taken);
        *desk = Desk::open(desk.folder.clone(), opening).map_err(Error::Files)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
