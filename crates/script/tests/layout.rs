//! Whatever is typed, the tree keeps all of it, and formatting settles at once.

use fatima_script::Script;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n  ", "\n    ", "\n\t", "\r\n", "\r", " ", "  ", "\u{a0}", "\u{feff}", "scene", "Ann",
    "or", "to", "does", "when", "set", "story", "include", "in", ":", "*", ">", "//", "#Rude", "~Cold",
    "@a1", "\\", "\"", "“", "”", "(", ")", "[x]", "[[", "]]", ",", "=", "+=", "<", "-", "3.5", "é", "🙂",
];

fn typed() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

fn without_spaces(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && *c != '\u{feff}').collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_tree_prints_as_what_was_typed(text in typed()) {
        prop_assert_eq!(Script::parse(&text).to_string(), text);
    }

    #[test]
    fn formatting_moves_only_spaces_and_only_once(text in typed()) {
        if let Some(once) = Script::parse(&text).formatted() {
            prop_assert_eq!(without_spaces(&once), without_spaces(&text));
            prop_assert_eq!(Script::parse(&once).formatted(), Some(once));
        }
    }
}

#[test]
fn comments_stay_with_what_follows_them() {
    let typed = "// Top.\nscene A\n\t\t// First.\n\t\t*   Hello.   #Greet  \n\t\t\tend\n// Last.";
    let tidy = "// Top.\nscene A\n  // First.\n  * Hello. #Greet\n      end\n// Last.\n";
    assert_eq!(Script::parse(typed).formatted().as_deref(), Some(tidy));
}

#[test]
fn a_line_at_no_known_depth_is_one_mistake_and_is_not_formatted() {
    let script = Script::parse("scene A\n    Ann: One.\n  Ann: Two.\n    Ann: Three.\n");
    assert_eq!(script.mistakes().len(), 1);
    assert_eq!(script.formatted(), None);
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth: usize| -> String {
        (0..=depth).map(|level| format!("{}* On.\n", " ".repeat(level))).collect()
    };
    assert_eq!(Script::parse(&nested(Script::MAX_DEPTH - 1)).mistakes(), []);
    let deep = nested(3000);
    let script = Script::parse(&deep);
    assert_eq!(script.mistakes().len(), 1);
    assert_eq!(script.to_string(), deep);
}
