//! The graph in Graphviz's language.

use std::fmt::{self, Display, Formatter};

use super::look::Look;
use super::{Graph, text};

pub(super) struct Dot<'g>(pub(super) &'g Graph<'g>);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "digraph dialogue {{")?;
        writeln!(f, "  node [shape=box, fontname=Helvetica];\n  edge [fontname=Helvetica];")?;
        for (at, state) in self.0.states.iter().enumerate() {
            let Look { fill, outline, ink, weight, is_dashed, is_doubled } = state.look();
            let caption = state.caption().map_or(String::new(), |caption| format!("\n{caption}"));
            writeln!(
                f,
                "  s{at} [label={}, style=\"rounded,filled{}\", peripheries={}, penwidth={weight}, \
                 color=\"{outline}\", fillcolor=\"{fill}\", fontcolor=\"{ink}\"];",
                quote(&(shortened(&state.name.to_string()) + &caption)),
                if is_dashed { ",dashed" } else { "" },
                if is_doubled { 2 } else { 1 },
            )?;
        }
        for ((from, to), lines) in &self.0.edges {
            for line in lines {
                writeln!(f, "  s{from} -> s{to} [label={}];", quote(&shortened(line.utterance())))?;
            }
        }
        writeln!(f, "}}")
    }
}

/// Graphviz refuses a string of 16 KiB, and cannot lay out labels well short of that.
fn shortened(words: &str) -> String {
    const LONGEST: usize = 200;
    if words.chars().count() > LONGEST { text::shorten(words, LONGEST - 1) } else { words.into() }
}

fn quote(words: &str) -> String {
    let mut quoted = String::from('"');
    for c in words.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            // Graphviz reads entities even in plain labels.
            '&' => quoted += "&amp;",
            '\n' => quoted += "\\n",
            '\r' => {}
            c => quoted.push(text::printable(c)),
        }
    }
    quoted + "\""
}
