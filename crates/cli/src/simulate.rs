//! `fatima simulate`

use std::io::Write;
use std::path::PathBuf;

use fatima::analysis::Simulation;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Outcome;
use crate::input::Files;
use crate::output::{Kind, Output};
use crate::transcript::harmless;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    files: Files,
    /// How many days of the story's clock to play
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    days: u32,
    /// The most entries to keep for each day
    #[arg(long, value_name = "N", default_value_t = 8)]
    per_day: usize,
    /// Print a JSON list of flat rows instead of text
    #[arg(long)]
    json: bool,
    /// Also write a page with the relationships over time, and the trees of the widest rumours
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut scenario = args.files.open()?.scenario;
    args.html.iter().try_for_each(|path| args.files.spare(path))?;
    let page = args.html.as_deref().map(|path| Output::new(path, Kind::Page)).transpose()?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} rounds, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style);
    let simulation = Simulation::new().days(args.days).entries_per_day(args.per_day);
    let chronicle = simulation.run(&mut scenario, |done, rounds| {
        bar.set_length(rounds);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let chronicle = chronicle?;

    if let Some(page) = page {
        page.write(chronicle.to_html())?;
    }
    let text = match args.json {
        true => {
            serde_json::to_string_pretty(chronicle.entries()).map_err(std::io::Error::from)? + "\n"
        }
        false => harmless(&chronicle.to_string()),
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
