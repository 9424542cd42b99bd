//! The results as a table, a CSV log and a chart.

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
    text += &row("", "(at the start)", &|course| format!("{:+.2}", course.initial));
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
        ["treatment", "session", "exposure", "reinforcement", "fear", "relief", "attitude"];
    log.write_record(header)?;
    for course in courses {
        for (at, it) in course.sessions.iter().enumerate() {
            let numbers = [it.fear, it.relief, it.attitude].map(|number| format!("{number:.4}"));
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

/// On the left the treatments of a patient with the false belief; on the right, those that were
/// also tried without it.
pub(crate) fn chart(study: &Study, courses: &[Course]) -> Outcome<String> {
    let treatments = &study.treatments;
    let has_control = |at: usize| {
        let same = |other: &&crate::study::Treatment| {
            other.reinforcements == treatments[at].reinforcements
        };
        treatments.iter().filter(same).any(|it| !it.false_belief)
    };
    let panels: [(&str, &dyn Fn(usize) -> bool); 2] = [
        ("Different treatments", &|at| treatments[at].false_belief),
        ("With and without the false belief", &has_control),
    ];
    let stages: Vec<usize> = study.stages().collect();
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (1100, 440)).into_drawing_area();
    root.fill(&WHITE)?;
    for (area, (title, is_shown)) in root.split_evenly((1, 2)).iter().zip(panels) {
        let last = stages.len() as f64 - 1.0;
        let mut chart = ChartBuilder::on(area)
            .caption(title, ("sans-serif", 22))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(56)
            .build_cartesian_2d(-1.0..last, -1.0..1.0)?;
        chart
            .configure_mesh()
            .disable_mesh()
            .x_desc("Session (a grey line marks each new exposure)")
            .y_desc(format!("Attitude to {}", study.feared))
            .label_style(("sans-serif", 15))
            .x_label_formatter(&|session| format!("{session:.0}"))
            .draw()?;
        let changes = (1..stages.len()).filter(|&at| stages[at] != stages[at - 1]);
        let dividers = changes.map(|at| [(at as f64 - 0.5, -1.0), (at as f64 - 0.5, 1.0)]);
        chart.draw_series(dividers.map(|ends| PathElement::new(ends, BLACK.mix(0.15))))?;
        chart.draw_series([PathElement::new([(-1.0, 0.0), (last, 0.0)], BLACK.mix(0.5))])?;
        for (at, course) in courses.iter().enumerate().filter(|(at, _)| is_shown(*at)) {
            let style = COLOURS[at % COLOURS.len()].stroke_width(2);
            let after =
                course.sessions.iter().zip(0..).map(|(it, at)| (f64::from(at), it.attitude));
            let line =
                LineSeries::new([(-1.0, course.initial)].into_iter().chain(after), style.filled());
            chart
                .draw_series(line.point_size(2))?
                .label(&course.label)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 16));
        legend.background_style(WHITE).border_style(BLACK.mix(0.15)).draw()?;
    }
    drop(root);
    Ok(svg)
}

/// What a treatment did to the other attitudes that the patient began with.
pub(crate) fn side_effects(study: &Study, course: &Course) -> Outcome<String> {
    let others = study.attitudes.iter().filter(|(thing, _)| **thing != study.feared);
    let each = others.map(|(thing, before)| {
        let after = course.patient.emotions.attitudes().get(&thing.parse()?);
        Ok(format!("{thing} {before:.2} → {after:.2}"))
    });
    Ok(format!("{}: {}\n", course.label, each.collect::<Outcome<Vec<_>>>()?.join(", ")))
}
