//! `fatima serve`

use std::net::Ipv4Addr;

use fatima_server::Guard;

use crate::failure::{Failure, Outcome, misuse, note};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// Let web pages of this origin use the server
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let guard = args.allow_origin.iter().try_fold(Guard::new(), |guard, it| guard.allow_origin(it));
    let guard = guard.unwrap_or_else(|error| misuse(error));
    let ready = |address| note(format_args!("listening on http://{address}"));
    fatima_server::serve((Ipv4Addr::LOCALHOST, args.port).into(), guard, ready)
        .map_err(|error| Failure::Message(error.to_string()))
}
