//! Draws the charts of `docs/feelings.md`: how steady feelings behave over minutes, a day and a month.
//!
//! Run it with `cargo run --example feelings -- FOLDER`. It writes five SVG files there.

mod chart;
mod scenes;

use std::path::PathBuf;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let folder = std::env::args_os().nth(1).map_or_else(|| "target/feelings".into(), PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    for chart in scenes::all()? {
        let path = folder.join(chart.file_name());
        fatima::formats::write_atomically(&path, chart.draw()?)?;
        println!("{}", path.display());
    }
    Ok(())
}

#[test]
fn the_manual_shows_what_the_engine_does() {
    for chart in scenes::all().unwrap() {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../docs/img")
            .join(chart.file_name());
        let drawn = chart.draw().unwrap();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &drawn).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).is_ok_and(|stored| stored == drawn);
        assert!(is_current, "{} is out of date: run `UPDATE_DOCS=1 cargo test`", path.display());
    }
}
