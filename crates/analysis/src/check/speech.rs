//! Rules and lines that are meant for each other, and miss by a letter.

use fatima_dialogue::speech_fields;
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::index::PatternIndex;
use fatima_wfn::{Hasher, Name, excerpt, symbol};
use indexmap::IndexSet;

use super::findings::{Findings, Speller};
use super::survey::Survey;

const FIELDS: [&str; 4] = ["from", "to", "meaning", "style"];

/// Every constant that stands at each of the four places of some `Speak`.
fn tags<'n>(actions: impl Iterator<Item = &'n Name>) -> [IndexSet<&'n Name, Hasher>; 4] {
    let mut tags: [IndexSet<&Name, Hasher>; 4] = Default::default();
    for fields in actions.filter_map(speech_fields) {
        tags.iter_mut()
            .zip(fields)
            .filter(|(_, tag)| tag.is_ground())
            .for_each(|(known, tag)| known.extend([tag]));
    }
    tags
}

/// A game may speak lines of its own, so only a near miss of a known tag is reported.
pub(super) fn unheard(survey: &Survey, findings: &mut Findings) {
    let (known, mut speller) = (
        tags(survey.dialogue.lines().iter().map(|line| line.action()).chain(survey.actions())),
        Speller::new(),
    );
    let appraisal =
        survey.rules("appraisal", |set| &set.appraisal).map(|(place, rule)| (place, rule.event()));
    let world = survey
        .definition
        .world
        .iter()
        .enumerate()
        .map(|(at, rule)| (Place::new("world").at(at), rule.event()));
    for (place, action) in appraisal
        .chain(world)
        .filter_map(|(place, event)| Some((place.at("event"), event.args().get(2)?)))
    {
        let warning = |message| Diagnostic::warning("unheard-speech", place.clone(), message);
        let Some(fields) = speech_fields(action) else {
            if *action.head() == symbol!("Speak") && !survey.dialogue.lines().is_empty() {
                let message =
                    format!("`{}` matches no line, since a line has four fields", excerpt(action));
                findings.add(
                    warning(message)
                        .with_hint("write `Speak(from, to, meaning, style)`, with `*` for any"),
                );
            }
            continue;
        };
        for (tag, known) in fields
            .iter()
            .zip(&known)
            .filter(|(tag, known)| tag.as_symbol().is_some() && !known.contains(tag))
        {
            if let Some(close) = speller.suggest(tag, known.iter().copied()) {
                findings.add(
                    warning(format!("no line has `{tag}` in that place"))
                        .with_hint(format!("did you mean `{close}`?")),
                );
            }
        }
    }
}

/// A game may offer lines by itself, so this is only for a scenario that names its own player.
pub(super) fn unspeakable(survey: &Survey, findings: &mut Findings) {
    let actions: Vec<&Name> = survey.actions().collect();
    if survey.definition.player.is_none() || actions.iter().any(|action| action.is_variable()) {
        return;
    }
    let (known, mut speller, mut index) =
        (tags(actions.iter().copied()), Speller::new(), PatternIndex::default());
    (0..).zip(&actions).for_each(|(at, action)| index.insert(action.parts(), at));
    for (at, line) in survey.dialogue.lines().iter().enumerate() {
        if index
            .candidates(line.action().parts())
            .iter()
            .any(|&rule| actions[rule as usize].covers(line.action()))
        {
            continue;
        }
        let mut unknown = line
            .action()
            .args()
            .iter()
            .zip(&known)
            .zip(FIELDS)
            .filter(|((tag, known), _)| !known.contains(tag));
        let slip = unknown.find_map(|((tag, known), field)| {
            Some((field, speller.suggest(tag, known.iter().copied())?))
        });
        let place = Place::new("dialogue").at(at);
        let (place, hint) = match slip {
            Some((field, close)) => (place.at(field), format!("did you mean `{close}`?")),
            None => (
                place,
                "write a decision rule whose action matches its meaning and style".to_owned(),
            ),
        };
        let warning =
            Diagnostic::warning("unspeakable-line", place, "no decision rule can say this line");
        findings
            .add_for(format_args!("{} {}", line.meaning(), line.style()), warning.with_hint(hint));
    }
}

pub(super) fn quotes(survey: &Survey, findings: &mut Findings) {
    for (at, line) in survey.dialogue.lines().iter().enumerate() {
        if line.utterance().matches("[[").count() > line.quoted_beliefs().count() {
            let message = "the words hold `[[` with no belief after it, so it is said as it stands";
            let warning =
                Diagnostic::warning("bad-quote", Place::new("dialogue").at(at).at("text"), message);
            findings.add(
                warning
                    .with_hint("write a composed name with no variable, such as `[[Price(Tea)]]`"),
            );
        }
    }
}
