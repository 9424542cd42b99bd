//! `fatima fmt` and `fatima ids`, which rewrite scripts in place.

use std::io::Write;
use std::path::{Path, PathBuf};

use fatima::Loader;
use fatima::formats::{decode, read_bytes, script};

use crate::failure::{Failure, Outcome, note, warn};
use crate::output::{Kind, Output, is_script};

#[derive(clap::Args)]
pub(crate) struct FormatArgs {
    /// The scripts. Those that they include are left alone
    #[arg(value_name = "FILES", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing; list the scripts that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

#[derive(clap::Args)]
pub(crate) struct IdsArgs {
    /// The main script. Those that it includes get ids too
    #[arg(value_name = "FILE")]
    path: PathBuf,
}

/// The text of a script that is to be rewritten, and so must have been read without a guess.
fn read_script(path: &Path) -> Outcome<String> {
    if !is_script(path) {
        return Err(Failure::with_file(
            "rewrite",
            path,
            "only a script, whose name ends in .fatima, can be",
        ));
    }
    match decode(&read_bytes(path).map_err(|error| Failure::with_file("read", path, error))?) {
        (text, None) => Ok(text),
        (_, Some(doubt)) => {
            Err(Failure::with_file("rewrite", path, format!("{doubt}; save it as UTF-8 first")))
        }
    }
}

pub(crate) fn format(args: &FormatArgs) -> Outcome {
    let mut changed = Vec::new();
    for path in &args.paths {
        let text = read_script(path)?;
        let formatted = script::format(&path.display().to_string(), &text)?;
        if formatted != text {
            changed.push((path.clone(), formatted));
        }
    }
    if !args.check {
        return rewrite(&changed);
    }
    for (path, _) in &changed {
        // The exit status must tell of a difference even if nobody is reading.
        let _ = writeln!(std::io::stdout(), "{}", path.display());
    }
    match changed.len() {
        0 => Ok(()),
        count => Err(Failure::Message(format!(
            "{count} script(s) are not laid out as `fatima fmt` would"
        ))),
    }
}

pub(crate) fn ids(args: &IdsArgs) -> Outcome {
    read_script(&args.path)?;
    let loaded = Loader::new().open([&args.path])?;
    warn(&loaded.warnings);
    let scripts =
        loaded.scripts_with_ids().into_iter().map(|(name, text)| (PathBuf::from(name), text));
    let scripts: Vec<(PathBuf, String)> = scripts.collect();
    scripts.iter().try_for_each(|(path, _)| read_script(path).map(drop))?;
    if scripts.is_empty() {
        note("every line has an id already");
    }
    rewrite(&scripts)
}

/// Writes none of the scripts unless all of them may be written.
fn rewrite(scripts: &[(PathBuf, String)]) -> Outcome {
    let outputs = scripts.iter().map(|(path, _)| Output::new(path, Kind::Script));
    let outputs: Vec<Output> = outputs.collect::<Outcome<_>>()?;
    outputs.iter().zip(scripts).try_for_each(|(output, (_, text))| output.write(text))
}
