//! The runs as an SVG, one strip for each.

use fatima::mood_machine::{Mood, Personality};
use plotters::prelude::*;

use crate::Outcome;
use crate::animat::{Run, targets};

const WIDTH: u32 = 900;
const STRIP: u32 = 168;
const LEGEND: u32 = 34;
const INK: RGBColor = RGBColor(40, 40, 40);
const HIT: RGBColor = RGBColor(90, 90, 90);
const UNAWARE: RGBColor = RGBColor(222, 205, 235);
const MISS: RGBColor = RGBColor(190, 190, 190);

/// Four colours that colour-blind readers can tell apart: cold for fear, warm for anger.
fn colour(mood: &Mood) -> RGBColor {
    let colours = [(0, 114, 178), (0, 158, 115), (213, 60, 0), (230, 159, 0)];
    let at = Personality::default().moods().iter().position(|known| known == mood);
    let (red, green, blue) = colours[at.unwrap_or(0)];
    RGBColor(red, green, blue)
}

pub(crate) fn draw(runs: &[(String, Run)]) -> Outcome<String> {
    let mut svg = String::new();
    {
        let size = (WIDTH, LEGEND + STRIP * runs.len() as u32);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (strips, legend) = page.split_vertically(size.1 - LEGEND);
        let font = |size| ("sans-serif", size).into_font().color(&INK);
        for ((label, run), strip) in runs.iter().zip(strips.split_evenly((runs.len(), 1))) {
            strip.draw(&PathElement::new(
                [(12, STRIP as i32 - 1), (WIDTH as i32 - 12, STRIP as i32 - 1)],
                MISS,
            ))?;
            strip.draw_text(label, &font(18), (12, 8))?;
            strip.draw_text(&run.to_string(), &font(16), (190, 10))?;
            // A metre is as long across as it is down.
            let mut chart = ChartBuilder::on(&strip)
                .margin(6)
                .margin_top(28)
                .build_cartesian_2d(-1.0..64.0, -4.9..4.9)?;
            let unaware = run.unaware.iter().filter(|frames| !frames.is_empty()).map(|frames| {
                let points = run.path[frames.start..=frames.end].iter().map(|frame| frame.0);
                PathElement::new(points.collect::<Vec<_>>(), UNAWARE.stroke_width(10))
            });
            chart.draw_series(unaware)?;
            let shot =
                |line: [_; 2], is_hit| PathElement::new(line, if is_hit { HIT } else { MISS });
            chart.draw_series(run.shots.iter().map(|it| shot(it.line, it.is_hit)))?;
            chart.draw_series(targets().map(|at| Circle::new(at, 6, INK)))?;
            let mut last = None;
            for stretch in run.path.chunk_by(|a, b| a.1 == b.1) {
                // Every other frame is as much as the eye can see.
                let points = stretch.iter().step_by(2).chain(stretch.last()).map(|frame| frame.0);
                let points: Vec<_> = last.into_iter().chain(points).collect();
                last = points.last().copied();
                chart.draw_series([PathElement::new(
                    points,
                    colour(&stretch[0].1).stroke_width(2),
                )])?;
            }
        }
        legend.draw(&Circle::new((20, 17), 6, INK))?;
        legend.draw_text("target", &font(16), (32, 11))?;
        for (x, ink, label) in [
            (100, HIT.into(), "hit"),
            (170, MISS.into(), "miss"),
            (250, UNAWARE.stroke_width(10), "target not yet noticed"),
        ] {
            legend.draw(&PathElement::new([(x, 17), (x + 24, 17)], ink))?;
            legend.draw_text(label, &font(16), (x + 30, 11))?;
        }
        legend.draw_text(
            "The path runs from left to right, in the colour of the mood.",
            &font(16),
            (460, 11),
        )?;
        page.present()?;
    }
    Ok(svg)
}
