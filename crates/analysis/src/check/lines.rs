//! Lines whose words or ids cannot be what their author meant.

use std::collections::HashMap;

use fatima_dialogue::{Line, utterance_id};
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_scenario::BeatKind;
use fatima_wfn::excerpt;

use super::findings::{FEW, Findings};
use super::survey::Survey;

pub(super) fn quotes(survey: &Survey, findings: &mut Findings) {
    for (place, line) in survey.definition.wordings() {
        if line.is_in_scene() && line.utterance().contains("\\[") {
            continue;
        }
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
        let hint = match line.is_in_scene() {
            true => {
                "write a belief, a role or a variable, as in `[[Price(Tea)]]`; or `\\[[` for the brackets themselves"
            }
            false => "write a composed name with no variable, such as `[[Price(Tea)]]`",
        };
        findings.add(warning.with_hint(hint));
    }
}

/// Each line of the dialogue and of the scenes, with its place.
fn worded_lines<'s>(survey: &Survey<'s>) -> impl Iterator<Item = (Place, &'s Line)> {
    let free = survey.definition.original_lines().iter().enumerate();
    let free = free.map(|(at, line)| (Place::new("dialogue").at(at), line));
    let worded =
        survey.beats.iter().filter(|(_, beat)| !matches!(beat.kind(), BeatKind::Action { .. }));
    free.chain(worded.filter_map(|(place, beat)| Some((place.clone(), beat.spoken()?))))
}

pub(super) fn wordless(survey: &Survey, findings: &mut Findings) {
    for (place, line) in worded_lines(survey) {
        if line.utterance().trim().is_empty() {
            let place = place.at("text");
            let warning = Diagnostic::warning("empty-line", place, "this line has no words");
            findings.add(warning.with_hint("write its words, or `...` for a silence"));
        }
    }
}

/// Lines with the same words may share a recording, and by default they do share an id.
pub(super) fn shared_ids(survey: &Survey, findings: &mut Findings) {
    let mut first_with_id = HashMap::new();
    let mut clashes = Vec::new();
    for (place, line) in worded_lines(survey) {
        if survey.gaps.is_rule_damaged(&place) {
            continue;
        }
        // An id names a file, and many file systems ignore letter case.
        let first = *first_with_id.entry(line.id().to_lowercase()).or_insert(line);
        let words = [first, line].map(|line| line.utterance());
        if words[0] != words[1] && utterance_id(words[0]) != utterance_id(words[1]) {
            clashes.push((place, line.id(), words[0]));
        }
    }
    let is_habit = clashes.len() > FEW;
    for (place, id, other_words) in clashes {
        let message = format!(
            "the id `{}` is also that of the line \"{}\", whose words differ",
            excerpt(&id),
            excerpt(other_words)
        );
        let warning = Diagnostic::warning("duplicate-id", place.at("id"), message);
        let hint = "an id names one recording; give this line its own, or leave `id` out";
        findings.add_for(if is_habit { "" } else { &id }, warning.with_hint(hint));
    }
}
