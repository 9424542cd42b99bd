//! `fatima dialogue`: a scenario's lines out to a sheet, and back in.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use fatima::formats::graph::Graph;
use fatima::formats::{Loaded, read_bytes, sheet};

use crate::convert::write_native;
use crate::failure::{Failure, Outcome, misuse, note, warn};
use crate::input::{Files, is_same_file};
use crate::output::{Kind, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write the dialogue to a sheet, with its ids and translations, or draw its graph
    Export {
        #[command(flatten)]
        files: Files,
        /// The file to write: .xlsx, .csv, .dot or .svg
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

type Render = fn(&Loaded) -> Outcome<Vec<u8>>;

fn export(files: &Files, output: &Path) -> Outcome {
    let extension = output.extension().and_then(OsStr::to_str).unwrap_or_default();
    let (kind, render): (Kind, Render) = match &*extension.to_lowercase() {
        "xlsx" => (Kind::Sheet, |loaded| Ok(sheet::to_xlsx(&loaded.document.dialogue)?)),
        "csv" => (Kind::Sheet, |loaded| Ok(sheet::to_csv(&loaded.document.dialogue))),
        "dot" => (Kind::Dot, |loaded| Ok(Graph::new(loaded.scenario.dialogue()).to_dot().into())),
        "svg" => (Kind::Svg, |loaded| Ok(Graph::new(loaded.scenario.dialogue()).to_svg().into())),
        _ => misuse(format_args!(
            "cannot tell what to write to {}: end it in .xlsx, .csv, .dot or .svg",
            output.display()
        )),
    };
    let loaded = files.open()?;
    Output::new(output, kind)?.write(render(&loaded)?)
}

fn import(files: &Files, from: &Path, output: &Path) -> Outcome {
    if is_same_file(from, output) {
        return Err(Failure::with_file(
            "write",
            output,
            "it is the sheet being read; give another name",
        ));
    }
    let Loaded { mut document, warnings: known, .. } = files.open()?;
    let bytes = read_bytes(from).map_err(|error| Failure::with_file("read", from, error))?;
    let imported = sheet::read(&from.display().to_string(), &bytes, &document.dialogue)?;
    warn(&imported.warnings);
    if imported.lines.is_empty() && !document.dialogue.is_empty() {
        return Err(Failure::with_file(
            "import",
            from,
            "it has no lines, and would wipe out the dialogue",
        ));
    }
    document.dialogue = imported.into_marked_lines();
    let built = files.loader().build(document)?;
    // What the scenario was warned of when it opened has been shown already.
    let shown: HashSet<_> = known.iter().map(|problem| &problem.diagnostic.message).collect();
    let new = built.warnings.iter().filter(|problem| !shown.contains(&problem.diagnostic.message));
    warn(&new.cloned().collect());
    note(format_args!("read {} line(s) of dialogue", built.document.dialogue.len()));
    write_native(files, output, &built.document)
}
