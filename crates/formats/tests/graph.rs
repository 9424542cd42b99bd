//! The picture of a dialogue: what it shows, where, and that authors' text stays text.

use fatima_dialogue::{Dialogue, Line};
use fatima_formats::graph::{Graph, escape};

fn dialogue(lines: &[(&str, &str, &str)]) -> Dialogue {
    Dialogue::new(lines.iter().map(|&(from, to, words)| Line::new(from, to, words).unwrap()))
}

fn numbered(links: impl Iterator<Item = (usize, usize)>) -> Dialogue {
    let name = |at| format!("S{at}");
    Dialogue::new(links.map(|(from, to)| Line::new(&*name(from), &*name(to), "Hi").unwrap()))
}

fn groups<'s>(svg: &'s str, class: &str) -> Vec<&'s str> {
    let opening = format!("<g class=\"{class}\"><title>");
    svg.split(&opening).skip(1).map(|rest| rest.split_once("</g>").unwrap().0).collect()
}

fn state<'s>(svg: &'s str, name: &str) -> &'s str {
    groups(svg, "state").into_iter().find(|group| group.starts_with(&format!("{name}<"))).unwrap()
}

/// The left, top, width and height of a group's first rectangle.
fn frame(group: &str) -> [f64; 4] {
    let rect = group.split_once("<rect").unwrap().1;
    [" x=\"", " y=\"", " width=\"", " height=\""]
        .map(|key| rect.split_once(key).unwrap().1.split_once('"').unwrap().0.parse().unwrap())
}

fn assert_apart(groups: &[&str]) {
    let frames: Vec<_> = groups.iter().map(|group| frame(group)).collect();
    for (at, a) in frames.iter().enumerate() {
        for b in &frames[..at] {
            let apart =
                |axis: usize| a[axis] + a[axis + 2] <= b[axis] || b[axis] + b[axis + 2] <= a[axis];
            assert!(apart(0) || apart(1), "{a:?} overlaps {b:?}");
        }
    }
}

#[test]
fn start_is_on_top_and_ends_and_unreachable_states_are_marked() {
    let lines = [("Lost", "Start", "a"), ("start", "Mid", "b"), ("MID", "Bye", "c")];
    let svg = Graph::new(&dialogue(&lines)).to_svg();
    assert_eq!(groups(&svg, "state").len(), 4);
    let [start, mid, bye, lost] = ["Start", "Mid", "Bye", "Lost"].map(|name| state(&svg, name));
    let top = |group| frame(group)[1];
    assert!(top(start) < top(mid) && top(mid) < top(bye) && top(start) < top(lost));
    let all = [start, mid, bye, lost];
    assert_eq!(all.map(|it| it.contains("stroke-width=\"2.5\"")), [true, false, false, false]);
    assert_eq!(all.map(|it| it.matches("<rect").count()), [1, 1, 2, 1]);
    assert_eq!(all.map(|it| it.contains("dasharray")), [false, false, false, true]);
    assert!(svg.contains(">unreachable<"));
}

#[test]
fn nothing_is_unreachable_without_a_start() {
    let svg = Graph::new(&dialogue(&[("A", "B", "a"), ("始め", "Конец", "b")])).to_svg();
    assert!(!svg.contains("dasharray") && !svg.contains("unreachable"));
    assert!(state(&svg, "始め").contains(">始め</text>"));
}

#[test]
fn lines_merge_in_svg_but_not_in_dot() {
    let line = |to, words| Line::new("A", to, words).unwrap();
    let dialogue = Dialogue::new([
        line("B", "One"),
        line("b", "Two"),
        line("C", "x").with_meaning("Ask").unwrap().with_style("Rude").unwrap(),
        line("D", "x").with_meaning("Ask").unwrap(),
        line("E", "It was a dark and stormy night"),
    ]);
    let graph = Graph::new(&dialogue);
    let svg = graph.to_svg();
    let edges = groups(&svg, "edge");
    let labels: Vec<_> = edges.iter().map(|edge| edge.rsplit('>').nth(1).unwrap()).collect();
    assert_eq!(labels, ["2 lines</text", "Rude</text", "Ask</text", "It was a dark and…</text"]);
    assert!(edges[0].starts_with("A → B\nOne\nTwo</title>"));
    assert!(graph.to_dot().contains("s0 -> s1 [label=\"One\"];\n  s0 -> s1 [label=\"Two\"];"));
}

#[test]
fn text_stays_text() {
    assert_eq!(escape("<a b='c'>\"&\0\u{ffff}\né"), "&lt;a b=&#39;c&#39;&gt;&quot;&amp;��\né");
    let dialogue = dialogue(&[("A", "B", "<b>\"&\\N\u{1}\n\\")]);
    let graph = Graph::new(&dialogue);
    assert!(graph.to_dot().contains(r#"[label="<b>\"&amp;\\N�\n\\"];"#));
    let svg = graph.to_svg();
    assert!(svg.contains("&lt;b&gt;&quot;&amp;\\N�\n\\</title>"));
    assert!(!svg.contains("<b>") && !svg.contains('\u{1}'));
}

#[test]
fn shading_tells_rare_from_never() {
    let dialogue = numbered((0..5).map(|at| (at, at + 1)));
    let shares = [7.0, 0.999, 0.25, 0.0001, 0.0, f64::NAN];
    let graph = Graph::new(&dialogue)
        .shaded(|name| shares[name.to_string()[1..].parse::<usize>().unwrap()]);
    let svg = graph.to_svg();
    let captions = ["100%", "&gt;99%", "25%", "&lt;1%", "never reached", "never reached"];
    for (at, caption) in captions.into_iter().enumerate() {
        let state = state(&svg, &format!("S{at}"));
        assert!(state.contains(&format!(">{caption}<")), "{state}");
        assert_eq!(state.contains("fill=\"#ffffff\""), at >= 4);
    }
    assert!(graph.to_dot().contains(r#"label="S2\n25%""#));
}

#[test]
fn an_empty_dialogue_says_so() {
    let dialogue = Dialogue::default();
    let svg = Graph::new(&dialogue).to_svg();
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && svg.contains("No dialogue."));
}

#[test]
fn loops_cycles_and_islands_overlap_nothing_and_draw_the_same_each_time() {
    for seed in 1..30 {
        let dialogue = numbered((0..45).map(|at| (at % 23, (at * at + seed * at) % 29)));
        let svg = Graph::new(&dialogue).to_svg();
        assert_apart(&[groups(&svg, "state"), groups(&svg, "edge")].concat());
        assert!(!svg.contains("NaN"));
        assert_eq!(svg, Graph::new(&dialogue).to_svg());
    }
}

#[test]
fn a_tangle_beyond_the_limit_keeps_every_arrow() {
    let links = (0..500).flat_map(|at| [1, 7, 61, 233].map(|step| (at, (at + step) % 500)));
    let svg = Graph::new(&numbered(links)).to_svg();
    assert!(svg.contains("Too tangled") && !svg.contains("NaN"));
    assert_eq!(groups(&svg, "edge").len(), 2000);
    assert_apart(&groups(&svg, "state"));
}

#[test]
fn a_long_chain_is_one_routed_column() {
    let svg = Graph::new(&numbered((1..20_000).map(|at| (at - 1, at)))).to_svg();
    let tops: Vec<f64> = groups(&svg, "state").into_iter().map(|state| frame(state)[1]).collect();
    assert_eq!(tops.len(), 20_000);
    assert!(tops.is_sorted_by(|a, b| a < b) && !svg.contains("Too tangled"));
}
