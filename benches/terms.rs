//! The pairs of names that the unification benchmarks use.

use fatima::Name;

/// A label, two names, and whether they unify.
pub(crate) fn pairs() -> [(&'static str, Name, Name, bool); 4] {
    let list = |item: fn(usize) -> String| {
        format!("Row({})", (0..64).map(item).collect::<Vec<_>>().join(", "))
    };
    let nested = |core: &str| format!("{}{core}{}", "Box(".repeat(32), ")".repeat(32));
    let speech = "Event(Action-End, John, Speak(Start, Greeting, Hello, Polite), Sam)";
    [
        (
            "flat",
            "Gives([who], [what], Sam)".to_owned(),
            "Gives(John, Apple, Sam)".to_owned(),
            true,
        ),
        ("deep", nested("[x]"), nested("Apple"), true),
        ("wide", list(|at| format!("[v{at}]")), list(|at| format!("Item{at}")), true),
        (
            "failing",
            "Event(Action-End, [s], Speak([a], [b], [c], Rude), [t])".to_owned(),
            speech.to_owned(),
            false,
        ),
    ]
    .map(|(label, a, b, unifies)| (label, a.parse().unwrap(), b.parse().unwrap(), unifies))
}
