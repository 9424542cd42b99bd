//! `fatima session`

use std::io::{self, Write};

use fatima::scenario::Reply;

use crate::failure::Outcome;
use crate::input::{Files, next_line};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    files: Files,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut scenario = args.files.open()?.scenario;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(line) = next_line(&mut input)? {
        let reply = match line {
            Ok(line) if line.is_empty() => continue,
            Ok(line) => scenario.handle_json(&line),
            Err(fault) => Reply::failure(fault),
        };
        output.write_all((reply + "\n").as_bytes())?;
        output.flush()?;
    }
    Ok(())
}
