//! The results as a table, a CSV log and a chart.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::study::Study;
use crate::{Course, Outcome};

const COLOURS: [RGBColor; 4] =
    [RGBColor(23, 63, 140), RGBColor(70, 160, 220), RGBColor(60, 145, 80), RGBColor(215, 120, 30)];

pub(crate) fn table(study: &Study, courses: &[Course]) -> String {
    let row = |first: &str, second: &str, cell: &dyn Fn(&Course) -> String| {
        let cells = courses.iter().map(|it| format!("  {:>1$}", cell(it), it.label.len().max(6)));
        format!("{first:>7}  {second:<28}{}\n", cells.collect::<String>())
    };
    let mut text =
        format!("{}'s attitude to {}, after each session\n\n", study.patient, study.feared);
    text += &row("Session", "Exposure", &|course| course.label.clone());
    text += &row("", "(at the start)", &|course| format!("{:+.2}", course.untreated.attitude()));
    for (at, stage) in study.stages().enumerate() {
        let cell = |course: &Course| format!("{:+.2}", course.sessions[at].attitude);
        text += &row(&at.to_string(), &study.exposures[stage].label, &cell);
    }
    text + &row("", "Cured in session", &|it| {
        it.cured().map_or("never".into(), |at| at.to_string())
    })
}

pub(crate) fn csv(study: &Study, courses: &[Course]) -> Outcome<Vec<u8>> {
    let mut log = csv::Writer::from_writer(Vec::new());
    let header =
        ["treatment", "session", "exposure", "reinforcement", "fear", "relief", "attitude", "gain"];
    log.write_record(header)?;
    for course in courses {
        for (at, it) in course.sessions.iter().enumerate() {
            let numbers =
                [it.fear, it.relief, it.attitude, it.gain].map(|number| format!("{number:.4}"));
            log.serialize((
                &course.label,
                at,
                &study.exposures[it.stage].label,
                &it.reinforcement,
                numbers,
            ))?;
        }
    }
    Ok(log.into_inner()?)
}

/// One panel of the chart.
struct Panel<'c> {
    title: &'static str,
    y_label: String,
    y_range: Range<f64>,
    legend: SeriesLabelPosition,
    lines: Vec<Line<'c>>,
}

/// A course's position, which gives its colour, the course, and its points.
type Line<'c> = (usize, &'c Course, Vec<(f64, f64)>);

/// On the left, the attitude under each treatment. On the right, the gain in each session of those
/// that were tried both with and without the false belief.
pub(crate) fn chart(study: &Study, courses: &[Course]) -> Outcome<String> {
    let has_control = |at: usize| {
        let mut controls = study.treatments.iter().filter(|other| !other.false_belief);
        controls.any(|control| control.reinforcements == study.treatments[at].reinforcements)
    };
    let mut attitudes = Vec::new();
    let mut gains = Vec::new();
    let mut gain_range = -0.002..0.002_f64;
    for (at, course) in courses.iter().enumerate() {
        let sessions = || (0..).map(f64::from).zip(&course.sessions);
        let mut points = vec![(-1.0, course.untreated.attitude())];
        points.extend(sessions().map(|(number, session)| (number, session.attitude)));
        attitudes.push((at, course, points));
        if has_control(at) {
            let points = sessions().map(|(number, session)| (number, session.gain));
            gains.push((at, course, points.collect()));
            for session in &course.sessions {
                let reach = session.gain * 1.15;
                gain_range = gain_range.start.min(reach)..gain_range.end.max(reach);
            }
        }
    }
    let panels = [
        Panel {
            title: "Different treatments",
            y_label: format!("Attitude to {}", study.feared),
            y_range: -1.0..1.0,
            legend: SeriesLabelPosition::UpperLeft,
            lines: attitudes,
        },
        Panel {
            title: "With and without the false belief",
            y_label: "Gain in the session".to_owned(),
            y_range: gain_range,
            legend: SeriesLabelPosition::UpperRight,
            lines: gains,
        },
    ];
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (1100, 440)).into_drawing_area();
    root.fill(&WHITE)?;
    for (area, panel) in root.split_evenly((1, 2)).iter().zip(panels) {
        draw(area, panel, study)?;
    }
    drop(root);
    Ok(svg)
}

fn draw(area: &DrawingArea<SVGBackend, Shift>, panel: Panel, study: &Study) -> Outcome<()> {
    let stages: Vec<usize> = study.stages().collect();
    let last = stages.len() as f64 - 1.0;
    let Range { start: bottom, end: top } = panel.y_range;
    let mut chart = ChartBuilder::on(area)
        .caption(panel.title, ("sans-serif", 22))
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(62)
        .build_cartesian_2d(-1.0..last, bottom..top)?;
    chart
        .configure_mesh()
        .disable_mesh()
        .x_desc("Session (a grey line marks each new exposure)")
        .y_desc(panel.y_label)
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|session| format!("{session:.0}"))
        .draw()?;
    let changes = (1..stages.len()).filter(|&at| stages[at] != stages[at - 1]);
    let dividers = changes.map(|at| [(at as f64 - 0.5, bottom), (at as f64 - 0.5, top)]);
    chart.draw_series(dividers.map(|ends| PathElement::new(ends, BLACK.mix(0.15))))?;
    chart.draw_series([PathElement::new([(-1.0, 0.0), (last, 0.0)], BLACK.mix(0.5))])?;
    for (at, course, points) in panel.lines {
        let style = COLOURS[at % COLOURS.len()].stroke_width(2);
        chart
            .draw_series(LineSeries::new(points, style.filled()).point_size(2))?
            .label(&course.label)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(panel.legend).label_font(("sans-serif", 16));
    Ok(legend.background_style(WHITE).border_style(BLACK.mix(0.15)).draw()?)
}

/// What a treatment did to the other attitudes that the patient began with.
pub(crate) fn side_effects(course: &Course) -> String {
    let each = course.untreated.other_attitudes().map(|(thing, before)| {
        format!("{thing} {before:.2} → {:.2}", course.patient.attitude_to(thing))
    });
    format!("{}: {}\n", course.label, each.collect::<Vec<_>>().join(", "))
}
