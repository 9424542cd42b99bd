//! Lines whose words or ids cannot be what their author meant.

use std::collections::HashMap;

use fatima_dialogue::utterance_id;
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::excerpt;

use super::findings::{FEW, Findings};
use super::survey::Survey;

pub(super) fn quotes(survey: &Survey, findings: &mut Findings) {
    for (place, line) in survey.definition.wordings() {
        let quoted = line.quoted_beliefs().count();
        let problem = match ["[[", "]]"].map(|mark| line.utterance().matches(mark).count()) {
            [opened, _] if opened > quoted => "`[[` with no belief after it",
            [_, closed] if closed > quoted => "`]]` with no `[[` before it",
            _ => continue,
        };
        let message = match place.as_str().split_once("/translations/") {
            Some((_, language)) => format!("the words in `{}` hold {problem}", excerpt(language)),
            None => format!("the words hold {problem}"),
        };
        let warning =
            Diagnostic::warning("bad-quote", place, message + ", so it is said as it stands");
        let hint = "write a composed name with no variable, such as `[[Price(Tea)]]`";
        findings.add(warning.with_hint(hint));
    }
}

pub(super) fn wordless(survey: &Survey, findings: &mut Findings) {
    for (at, line) in survey.definition.original_lines().iter().enumerate() {
        if line.utterance().trim().is_empty() {
            let place = Place::new("dialogue").at(at).at("text");
            let warning = Diagnostic::warning("empty-line", place, "this line has no words");
            findings.add(warning.with_hint("write its words, or `...` for a silence"));
        }
    }
}

/// Lines with the same words may share a recording, and by default they do share an id.
pub(super) fn shared_ids(survey: &Survey, findings: &mut Findings) {
    let lines = survey.definition.original_lines();
    let mut first_with_id = HashMap::new();
    let mut clashes = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if survey.gaps.is_rule_damaged(&Place::new("dialogue").at(at)) {
            continue;
        }
        // An id names a file, and many file systems ignore letter case.
        let first = *first_with_id.entry(line.id().to_lowercase()).or_insert(line);
        let words = [first, line].map(|line| line.utterance());
        if words[0] != words[1] && utterance_id(words[0]) != utterance_id(words[1]) {
            clashes.push((at, line.id(), words[0]));
        }
    }
    let is_habit = clashes.len() > FEW;
    for (at, id, other_words) in clashes {
        let message = format!(
            "the id `{}` is also that of the line \"{}\", whose words differ",
            excerpt(&id),
            excerpt(other_words)
        );
        let warning =
            Diagnostic::warning("duplicate-id", Place::new("dialogue").at(at).at("id"), message);
        let hint = "an id names one recording; give this line its own, or leave `id` out";
        findings.add_for(if is_habit { "" } else { &id }, warning.with_hint(hint));
    }
}
