//! A few curves as an SVG.

use std::ops::Range;

use plotters::prelude::*;

use crate::Outcome;

const SIZE: (u32, u32) = (760, 280);
const LEGEND_HEIGHT: u32 = 26;
const INK: RGBColor = RGBColor(40, 40, 40);
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Colours that colour-blind readers can tell apart.
const COLOURS: [RGBColor; 3] =
    [RGBColor(213, 94, 0), RGBColor(0, 114, 178), RGBColor(130, 130, 130)];

pub(crate) struct Curve {
    pub(crate) label: &'static str,
    pub(crate) points: Vec<(f64, f64)>,
}

pub(crate) struct Chart {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// The unit of time.
    pub(crate) axis: &'static str,
    pub(crate) range: Range<f64>,
    pub(crate) curves: Vec<Curve>,
}

impl Chart {
    pub(crate) fn file_name(&self) -> String {
        format!("feelings-{}.svg", self.name)
    }

    pub(crate) fn draw(&self) -> Outcome<String> {
        let mut svg = String::new();
        self.draw_into(&mut svg)?;
        Ok(svg)
    }

    fn draw_into(&self, svg: &mut String) -> Outcome {
        let font = |size| ("sans-serif", size).into_font().color(&INK);
        let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        page.draw_text(self.title, &font(19), (12, 8))?;
        let (plot, legend) = page.split_vertically(SIZE.1 - LEGEND_HEIGHT);
        let end = self
            .curves
            .iter()
            .flat_map(|curve| &curve.points)
            .map(|point| point.0)
            .fold(0.0, f64::max);
        let mut chart = ChartBuilder::on(&plot)
            .margin_top(38)
            .margin_right(20)
            .x_label_area_size(38)
            .y_label_area_size(48)
            .build_cartesian_2d(0.0..end, self.range.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .y_labels(8)
            .x_label_formatter(&|time| format!("{time:.0}"))
            .x_desc(self.axis)
            .label_style(font(15))
            .draw()?;
        let mut left = 48;
        for (curve, colour) in self.curves.iter().zip(COLOURS) {
            let stroke = colour.stroke_width(2);
            chart.draw_series(LineSeries::new(curve.points.iter().copied(), stroke))?;
            legend.draw(&PathElement::new([(left, 12), (left + 22, 12)], stroke))?;
            legend.draw_text(curve.label, &font(16), (left + 28, 6))?;
            left += 56 + 7 * curve.label.len() as i32;
        }
        Ok(page.present()?)
    }
}
