//! Events in words: `[s] does Pay to Odo` for `Event(Action-End, [s], Pay, Odo)`.

use fatima_script::SyntaxKind;
use fatima_wfn::Name;

use super::line::Line;

/// Each verb, and the kind of its event. `says` is `does` for a line with a meaning.
const VERBS: [(&str, &str); 4] = [
    ("does", "Action-End"),
    ("says", "Action-End"),
    ("starts", "Action-Start"),
    ("sets", "Property-Change"),
];
/// The words for `*` as a subject or a target.
const ANYONE: [&str; 4] = ["anyone", "anybody", "someone", "somebody"];

pub(super) fn is_anyone(word: &str) -> bool {
    ANYONE.iter().any(|anyone| anyone.eq_ignore_ascii_case(word))
}

/// The part after the event that begins at `start`. An event may also be just one name.
pub(super) fn end(line: &Line, start: usize) -> usize {
    let is_term = |offset: usize| line.is(start + offset, SyntaxKind::Term);
    if !(VERBS.iter().any(|(verb, _)| line.has_word(start + 1, verb)) && is_term(2)) {
        return start + 1;
    }
    if line.has_word(start + 3, "to") && is_term(4) { start + 5 } else { start + 3 }
}

/// The name of the event that some terms describe. `unstated` is its target if they give none.
pub(super) fn read(terms: &[String], unstated: &str) -> String {
    let [subject, verb, what, rest @ ..] = terms else { return terms.concat() };
    let person = |word: &'_ str| if is_anyone(word) { "*".to_owned() } else { word.to_owned() };
    let kind = VERBS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(verb))
        .map_or("", |(_, kind)| kind);
    let what = if verb.eq_ignore_ascii_case("says") {
        format!("Speak(*, *, {what}, *)")
    } else {
        what.clone()
    };
    let target = rest.last().map_or(unstated.to_owned(), |target| person(target));
    format!("Event({kind}, {}, {what}, {target})", person(subject))
}

/// An event in words, if those read back as exactly the same name.
pub(super) fn write(event: &Name, unstated: &str) -> Option<String> {
    let [_, kind, subject, what, target] = event.parts() else { return None };
    let person =
        |name: &Name| if name.is_wildcard() { ANYONE[0].to_owned() } else { name.to_string() };
    let (verb, _) = VERBS.iter().find(|(_, known)| *known == kind.to_string())?;
    let as_line = what
        .args()
        .get(2)
        .filter(|meaning| !meaning.is_wildcard())
        .map(|meaning| ("says", meaning));
    as_line.into_iter().chain([(*verb, what)]).find_map(|(verb, what)| {
        let mut terms = vec![person(subject), verb.to_owned(), what.to_string()];
        if target.to_string() != unstated {
            terms.extend(["to".to_owned(), person(target)]);
        }
        (read(&terms, unstated) == event.to_string()).then(|| terms.join(" "))
    })
}
