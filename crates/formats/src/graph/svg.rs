//! The graph as SVG. It has no ids and no style sheet, so that several can share a page.

use std::fmt::{self, Display, Formatter};

use super::layout::{self, Link, Point};
use super::look::{INK, Look};
use super::text::{self, escape};
use super::{Graph, Role};

pub(super) const MARGIN: f64 = 24.0;
pub(super) const LEGEND_HEIGHT: f64 = 40.0;
const ARROW: &str = "#8793a3";
const UNROUTED: &str = "Too tangled to route: hover over an arrow to read its lines.";

pub(super) struct Svg<'g>(pub(super) &'g Graph<'g>);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Graph { states, edges } = self.0;
        let is_shaded = states.iter().any(|state| state.probability.is_some());
        let (least, tall) = if is_shaded { (96.0, 46.0) } else { (64.0, 34.0) };
        let names: Vec<_> =
            states.iter().map(|state| text::shorten(&state.name.to_string(), 40)).collect();
        let widths: Vec<_> =
            names.iter().map(|name| (text::width(name, 13.0) + 24.0).max(least)).collect();
        let labels: Vec<_> = edges.values().map(|lines| text::label(lines)).collect();
        let link = |(&(from, to), label): (_, &String)| Link {
            from,
            to,
            label_width: text::width(label, 11.0),
        };
        let links: Vec<_> = edges.keys().zip(&labels).map(link).collect();
        let start = states.iter().position(|state| state.role == Role::Start);
        let layout = layout::lay_out(&widths, tall, &links, start);

        let legend = self.legend();
        let legend_width: f64 = legend.iter().map(|(words, _)| key_width(words)).sum();
        let note = if states.is_empty() { "No dialogue." } else { UNROUTED };
        let note = (states.is_empty() || !layout.is_routed).then_some(note);
        let inner = layout.size.0.max(legend_width + text::width(note.unwrap_or(""), 11.0));
        let x = open(f, (inner, layout.size.1), &legend)?;
        if let Some(note) = note {
            legend_text(f, x, note)?;
        }

        let (left, top) = (MARGIN + (inner - layout.size.0) / 2.0, MARGIN + LEGEND_HEIGHT);
        writeln!(f, "<g transform=\"translate({left:.1} {top})\">")?;
        for (at, (route, lines)) in layout.routes.iter().zip(edges.values()).enumerate() {
            let Link { from, to, label_width } = links[at];
            let mut title = format!("{} → {}", states[from].name, states[to].name);
            lines.iter().for_each(|line| title.extend(["\n", line.utterance()]));
            write!(f, "<g class=\"edge\"><title>{}</title>", escape(&title))?;
            arrow(f, &route.curve, 1.2)?;
            if let Some(centre) = route.label {
                label(f, centre, label_width, &labels[at])?;
            }
            writeln!(f, "</g>")?;
        }
        for (at, (state, &(x, y))) in states.iter().zip(&layout.centres).enumerate() {
            let look = state.look();
            write!(f, "<g class=\"state\"><title>{}</title>", escape(&state.name.to_string()))?;
            shape(f, (x, y), (widths[at], tall), &look)?;
            words(f, (x, if is_shaded { y - 2.0 } else { y + 4.5 }), 13, look.ink, &names[at])?;
            if let Some(caption) = state.caption() {
                words(f, (x, y + 13.0), 11, look.ink, &caption)?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</g>\n</svg>")
    }
}

impl Svg<'_> {
    /// Only the marks that the picture uses.
    fn legend(&self) -> Vec<(&'static str, Look)> {
        let states = &self.0.states;
        let has = |role| states.iter().any(|state| state.role == role);
        let is_shaded = states.iter().any(|state| state.probability.is_some());
        let keys = [
            (has(Role::Start), "start", Role::Start, false, None),
            (states.iter().any(|state| state.is_end), "end", Role::Ordinary, true, None),
            (has(Role::Unreachable), "unreachable", Role::Unreachable, false, None),
            (is_shaded, "rarely reached", Role::Ordinary, false, Some(0.05)),
            (is_shaded, "always reached", Role::Ordinary, false, Some(1.0)),
        ];
        let used = keys.into_iter().filter(|key| key.0);
        used.map(|(_, words, role, is_end, share)| (words, Look::new(role, is_end, share)))
            .collect()
    }
}

/// Starts a picture with room for a drawing of this size under a legend, and gives the `x` at which
/// the legend ends.
pub(super) fn open(
    f: &mut Formatter,
    size: Point,
    legend: &[(&str, Look)],
) -> Result<f64, fmt::Error> {
    let (width, height) = (size.0 + 2.0 * MARGIN, size.1 + LEGEND_HEIGHT + 2.0 * MARGIN);
    writeln!(
        f,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"Helvetica, Arial, sans-serif\" \
             text-anchor=\"middle\">\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>"
    )?;
    let mut x = MARGIN;
    for (words, look) in legend {
        shape(f, (x + 13.0, MARGIN), (26.0, 16.0), look)?;
        legend_text(f, x + 33.0, words)?;
        x += key_width(words);
    }
    Ok(x)
}

pub(super) fn key_width(words: &str) -> f64 {
    text::width(words, 11.0) + 48.0
}

pub(super) fn legend_text(f: &mut Formatter, x: f64, words: &str) -> fmt::Result {
    write!(f, r#"<text x="{x:.1}" y="{}" font-size="11" fill="{INK}" "#, MARGIN + 4.0)?;
    writeln!(f, r#"text-anchor="start">{words}</text>"#)
}

pub(super) fn words(
    f: &mut Formatter,
    (x, y): Point,
    size: u8,
    ink: &str,
    words: &str,
) -> fmt::Result {
    let words = escape(words);
    write!(f, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{ink}">{words}</text>"#)
}

/// Words on an arrow, over a patch that hides it.
pub(super) fn label(f: &mut Formatter, (x, y): Point, width: f64, text: &str) -> fmt::Result {
    let (left, top) = (x - width / 2.0, y - 7.0);
    write!(f, r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" "#)?;
    write!(f, r##"height="14" fill="#ffffff"/>"##)?;
    words(f, (x, y + 4.0), 11, "#4b5868", text)
}

pub(super) fn shape(f: &mut Formatter, centre: Point, size: Point, look: &Look) -> fmt::Result {
    let Look { fill, outline, weight, .. } = look;
    let dashes = if look.is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
    for inset in [0.0, 3.0].into_iter().take(if look.is_doubled { 2 } else { 1 }) {
        let (width, height) = (size.0 - 2.0 * inset, size.1 - 2.0 * inset);
        let (x, y, radius) = (centre.0 - width / 2.0, centre.1 - height / 2.0, 7.0 - inset);
        write!(
            f,
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
             rx=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"{weight}\"{dashes}/>"
        )?;
    }
    Ok(())
}

pub(super) fn arrow(f: &mut Formatter, curve: &[Point], weight: f64) -> fmt::Result {
    let [.., before, (x, y)] = *curve else { return Ok(()) };
    write!(f, r#"<path fill="none" stroke="{ARROW}" stroke-width="{weight:.1}" d=""#)?;
    for (nth, (x, y)) in curve.iter().enumerate() {
        write!(f, "{}{x:.1},{y:.1}", ["M", "C", " "][nth.min(2)])?;
    }
    let (dx, dy) = (x - before.0, y - before.1);
    let scale = 3.5 / (dx * dx + dy * dy).sqrt();
    let (dx, dy) = (dx * scale, dy * scale);
    write!(f, r#""/><path fill="{ARROW}" d="M{x:.1},{y:.1}"#)?;
    for side in [1.0, -1.0] {
        write!(f, "L{:.1},{:.1}", x - 2.2 * dx + side * dy, y - 2.2 * dy - side * dx)?;
    }
    write!(f, r#"z"/>"#)
}
