//! `fatima dialogue`: a scenario's lines out to a sheet, and back in.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use clap::error::ErrorKind;
use fatima::formats::{Loaded, read_bytes, sheet, write_atomically};

use crate::failure::{Failure, Outcome, note, warn};
use crate::input::Files;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write the dialogue to a sheet, with its ids and translations
    Export {
        #[command(flatten)]
        files: Files,
        /// The file to write: .xlsx or .csv
        #[arg(short, long, value_name = "SHEET")]
        output: PathBuf,
    },
    /// Write a native scenario whose dialogue is that of a sheet
    Import {
        #[command(flatten)]
        files: Files,
        /// The .xlsx or .csv file to read
        #[arg(long, value_name = "SHEET")]
        from: PathBuf,
        /// The scenario to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
}

pub(crate) fn run(args: &Args) -> Outcome {
    match &args.action {
        Action::Export { files, output } => export(files, output),
        Action::Import { files, from, output } => import(files, from, output),
    }
}

fn export(files: &Files, output: &Path) -> Outcome {
    let extension = output.extension().and_then(OsStr::to_str).unwrap_or_default();
    let render: fn(&Loaded) -> Outcome<Vec<u8>> = match &*extension.to_lowercase() {
        "xlsx" => |loaded| Ok(sheet::to_xlsx(&loaded.document.dialogue)?),
        "csv" => |loaded| Ok(sheet::to_csv(&loaded.document.dialogue)),
        _ => {
            let message = format!(
                "cannot tell what to write to {}: end it in .xlsx or .csv\n",
                output.display()
            );
            clap::Error::raw(ErrorKind::InvalidValue, message).exit()
        }
    };
    let loaded = files.open()?;
    write(output, &render(&loaded)?, &loaded)
}

fn import(files: &Files, from: &Path, output: &Path) -> Outcome {
    let Loaded { mut document, warnings: known, .. } = files.open()?;
    let bytes = read_bytes(from).map_err(|error| Failure::with_file("read", from, error))?;
    let imported = sheet::read(&from.display().to_string(), &bytes, &document.dialogue)?;
    warn(&imported.warnings);
    document.dialogue = imported.lines;
    let built = files.loader().build(document)?;
    // What the scenario was warned of when it opened has been shown already.
    let shown: HashSet<_> = known.iter().map(|problem| &problem.diagnostic.message).collect();
    let new = built.warnings.iter().filter(|problem| !shown.contains(&problem.diagnostic.message));
    warn(&new.cloned().collect());
    write(output, built.document.to_json().as_bytes(), &built)
}

fn write(output: &Path, bytes: &[u8], loaded: &Loaded) -> Outcome {
    write_atomically(output, bytes).map_err(|error| Failure::with_file("write", output, error))?;
    let count = loaded.document.dialogue.len();
    let plural = if count == 1 { "" } else { "s" };
    note(format_args!("wrote {count} line{plural} of dialogue to {}", output.display()));
    Ok(())
}
