//! A life without a terminal, drawn as an SVG chart of its levels.

use std::ops::Range;

use fatima::needs::{NameError, Span};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::Outcome;
use crate::life::{DAWN, Life};

/// A title and a colour for each of the human preset's levels.
const PANELS: [(&str, RGBColor); 5] = [
    ("Energy, kcal", RGBColor(196, 110, 20)),
    ("Water, ml above or below normal", RGBColor(30, 110, 190)),
    ("Sleep pressure", RGBColor(110, 70, 170)),
    ("Bladder, ml", RGBColor(20, 135, 120)),
    ("Boredom", RGBColor(180, 60, 90)),
];
const NIGHT: RGBColor = RGBColor(232, 235, 242);
const INK: RGBColor = RGBColor(70, 70, 70);
/// The days that are shown again, enlarged.
const CLOSE_UP: f64 = 2.0;

pub(crate) struct Sample {
    /// Since the midnight before the story.
    day: f64,
    levels: Vec<f64>,
    pub(crate) asleep: bool,
}

/// Lives for so many days or until a collapse, with a sample every few minutes.
pub(crate) fn record(life: &mut Life, days: u32) -> Result<Vec<Sample>, NameError> {
    let (mut samples, mut due) = (Vec::new(), Span::ZERO);
    while life.needs.now() < Span::days(days.into()) && life.collapse().is_none() {
        if life.needs.now() >= due {
            let mut levels: Vec<f64> = life.needs.levels().map(|level| level.1).collect();
            levels[1] -= 1000.0 * life.needs.body().water_litres();
            let day = (life.needs.now() + DAWN).as_hours() / 24.0;
            samples.push(Sample { day, levels, asleep: life.needs.is_asleep() });
            due = due + Span::minutes(5);
        }
        life.cycle()?;
    }
    Ok(samples)
}

pub(crate) fn svg(samples: &[Sample], title: &str) -> Outcome<String> {
    let mut text = String::new();
    {
        let page = SVGBackend::with_string(&mut text, (1200, 780)).into_drawing_area();
        page.fill(&WHITE)?;
        let page = page.margin(10, 6, 6, 14).titled(title, ("sans-serif", 22))?;
        let (whole, close) = page.split_horizontally(830);
        let first = &samples[..samples.partition_point(|sample| sample.day < CLOSE_UP)];
        let rows = whole.split_evenly((5, 1)).into_iter().zip(close.split_evenly((5, 1)));
        for (level, (whole, close)) in rows.enumerate() {
            let values = samples.iter().map(|sample| sample.levels[level]);
            let range =
                values.clone().fold(0.0, f64::min) * 1.05..values.fold(0.1, f64::max) * 1.05;
            let days = samples.last().map_or(1.0, |last| last.day.max(1.0));
            panel(&whole, samples, level, days, range.clone(), PANELS[level].0)?;
            panel(&close, first, level, CLOSE_UP, range, "The first two days")?;
        }
        page.present()?;
    }
    Ok(text)
}

fn panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    samples: &[Sample],
    level: usize,
    days: f64,
    range: Range<f64>,
    title: &str,
) -> Outcome<()> {
    area.draw_text(title, &("sans-serif", 16).into_font().color(&INK), (56, 8))?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(26)
        .x_label_area_size(22)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..days, range.clone())?;
    let nights = samples.chunk_by(|a, b| a.asleep == b.asleep).filter(|run| run[0].asleep);
    chart.draw_series(nights.map(|run| {
        Rectangle::new(
            [(run[0].day, range.start), (run[run.len() - 1].day, range.end)],
            NIGHT.filled(),
        )
    }))?;
    let round = |value: &f64| ((value * 100.0).round() / 100.0 + 0.0).to_string();
    (chart.configure_mesh().disable_mesh().axis_style(INK).x_labels(7).y_labels(5))
        .label_style(("sans-serif", 14).into_font().color(&INK))
        .x_label_formatter(&round)
        .y_label_formatter(&round)
        .draw()?;
    // Only the extremes of each column of pixels can be seen, and the rest would fatten the file.
    let column = |sample: &Sample| chart.backend_coord(&(sample.day, 0.0)).0;
    let mut points = Vec::new();
    for run in samples.chunk_by(|a, b| column(a) == column(b)) {
        let run = run.iter().map(|sample| (sample.day, sample.levels[level]));
        let by_value = |a: &(f64, f64), b: &(f64, f64)| a.1.total_cmp(&b.1);
        let mut ends: Vec<_> =
            run.clone().min_by(by_value).into_iter().chain(run.max_by(by_value)).collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.extend(ends);
    }
    points.dedup_by_key(|point| chart.backend_coord(point));
    chart.draw_series(LineSeries::new(points, PANELS[level].1))?;
    Ok(())
}
