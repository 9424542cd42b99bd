//! `fatima new`, `fatima convert` and `fatima schema`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use fatima::formats::{Document, write_atomically};

use crate::failure::{Failure, Outcome, note, warn};
use crate::input::{Files, SHOWCASE, spare_other_kinds};

#[derive(clap::Args)]
pub(crate) struct NewArgs {
    /// Where to write it. A file that is already there is left alone
    #[arg(default_value = "scenario.json")]
    file: PathBuf,
    /// Write the showcase, a tavern that uses every system
    #[arg(long)]
    showcase: bool,
}

#[derive(clap::Args)]
pub(crate) struct ConvertArgs {
    #[command(flatten)]
    files: Files,
    /// The native file to write or, with `--to toolkit`, the folder for the two files
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The format to write
    #[arg(long, default_value = "native")]
    to: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Native,
    Toolkit,
}

pub(crate) fn make_folder(path: &Path) -> Outcome {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::with_file("make the folder", path, error))
}

pub(crate) fn write_quietly(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    write_atomically(path, contents).map_err(|error| Failure::with_file("write", path, error))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    write_quietly(path, contents)?;
    note(format_args!("wrote {}", path.display()));
    Ok(())
}

/// A native file may be rewritten in place. A toolkit file would be lost that way, so it may not.
pub(crate) fn write_native(from: &Files, output: &Path, document: &Document) -> Outcome {
    let is_split = from.paths[0].extension().is_some_and(|end| end.eq_ignore_ascii_case("iat"));
    if from.paths.len() > 1 || is_split {
        from.spare(output)?;
    }
    write(output, document.to_json())
}

pub(crate) fn new(NewArgs { file, showcase }: &NewArgs) -> Outcome {
    if file.symlink_metadata().is_ok() {
        return Err(Failure::with_file("write", file, "it already exists; give another name"));
    }
    // The schema's path is that of the repository.
    let lines = SHOWCASE.split_inclusive('\n').filter(|line| !line.contains("\"$schema\""));
    write(file, if *showcase { lines.collect() } else { include_str!("starter.json").to_owned() })?;
    note(format_args!("play it with: fatima play {}", file.display()));
    Ok(())
}

pub(crate) fn convert(ConvertArgs { files, output, to }: &ConvertArgs) -> Outcome {
    let loaded = files.open()?;
    let Format::Toolkit = to else {
        return write_native(files, output, &loaded.document);
    };
    let exported = loaded.to_toolkit();
    warn(&exported.warnings);
    make_folder(output)?;
    let [scenario, storage] = ["scenario.json", "storage.json"].map(|name| output.join(name));
    for path in [&scenario, &storage] {
        files.spare(path)?;
        spare_other_kinds(path, "a toolkit file", "\"root\"")?;
    }
    write(&storage, exported.storage)?;
    write(&scenario, exported.scenario)
}

pub(crate) fn schema() -> Outcome {
    Ok(std::io::stdout().write_all(Document::json_schema().as_bytes())?)
}
