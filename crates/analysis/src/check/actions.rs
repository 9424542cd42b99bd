//! Actions and stimuli that are not what anything does or waits for.

use fatima_dialogue::speech_fields;
use fatima_emotional_appraisal::EmotionType;
use fatima_knowledge_base::{Diagnostic, Place, nearest};
use fatima_wfn::{Event, Hasher, Name, excerpt, symbol};
use indexmap::IndexSet;

use super::findings::Findings;
use super::patterns::is_open;
use super::spelling::Speller;
use super::survey::{Survey, is_word};

static SPEAK: Name = symbol!("Speak");

/// A game has actions of its own, so only a near miss of one that a rule does is reported.
pub(super) fn misspelt(survey: &Survey, findings: &mut Findings) {
    let done = survey.placed_actions();
    let mut awaited = survey.awaited_actions();
    awaited.extend(timed_and_chronicled(survey));
    for (place, action) in done.iter().chain(&awaited) {
        if is_misspelt_speech(action) {
            let message =
                format!("`{}` has the fields of a line, but is not `Speak`", action.head());
            let warning = Diagnostic::warning("misspelt-action", place.clone(), message);
            findings.add(warning.with_hint("did you mean `Speak`?"));
        }
    }
    for (place, action) in done.iter().filter(|_| !survey.dialogue.lines().is_empty()) {
        if *action.head() == SPEAK && speech_fields(action).is_none() {
            let message =
                format!("`{}` says no line, since a line has four fields", excerpt(action));
            let warning = Diagnostic::warning("misspelt-action", place.clone(), message);
            findings.add(
                warning.with_hint("write `Speak(from, to, meaning, style)`, with `-` for none"),
            );
        }
    }

    let heads = |actions: &[(Place, &'_ Name)]| -> IndexSet<Name, Hasher> {
        actions.iter().map(|(_, action)| action.head().clone()).collect()
    };
    let done_heads = heads(&done);
    let mut speller = Speller::new();
    for (place, action) in &awaited {
        let head = action.head();
        if is_word(head)
            && *head != SPEAK
            && !is_misspelt_speech(action)
            && !done_heads.contains(head)
            && !survey.gaps.mention(head)
            && let Some(close) = speller.suggest_typo(head, &done_heads)
        {
            let message = format!("this waits for `{}`, which no rule does", excerpt(head));
            let warning = Diagnostic::warning("misspelt-action", place.clone(), message);
            findings.add(warning.with_hint(format!("did you mean `{close}`?")));
        }
    }
}

/// The actions that timings, phrases and patterns are about, with their places.
fn timed_and_chronicled<'s>(survey: &Survey<'s>) -> Vec<(Place, &'s Name)> {
    let definition = survey.definition;
    let action_of = |event: &'s Name| match event.parts() {
        [head, kind, _, action, _]
            if *head == symbol!("Event") && *kind != symbol!("Property-Change") =>
        {
            Some(action)
        }
        _ => None,
    };
    let mut found = Vec::new();
    for (position, timing) in definition.timings.iter().enumerate() {
        found.push((Place::new("actions").at(position).at("action"), timing.action()));
    }
    for (position, phrase) in definition.phrases.iter().enumerate() {
        let place = Place::new("phrases").at(position).at("about");
        found.extend(action_of(phrase.about()).map(|action| (place, action)));
    }
    for (position, pattern) in definition.patterns.iter().enumerate() {
        let own = Place::new("patterns").at(position);
        let later = (0..).map(|step: usize| own.at("then").at(step));
        let steps = std::iter::once(own.at("first")).chain(later).zip(pattern.events());
        found.extend(steps.filter_map(|(place, event)| Some((place, action_of(event)?))));
    }
    found
}

/// `Sneak(Door)` is an action of its own, but `Speek([cs], [ns], -, -)` is not.
fn is_misspelt_speech(action: &Name) -> bool {
    action.args().len() == 4
        && *action.head() != SPEAK
        && nearest(&SPEAK, [action.head()]).is_some()
}

pub(super) fn empty(survey: &Survey, findings: &mut Findings) {
    for (place, action) in survey.placed_actions() {
        if action.is_nil() || action.is_wildcard() {
            let message = format!("the action is `{action}`, which names nothing to do");
            let warning = Diagnostic::warning("empty-action", place, message);
            findings
                .add(warning.with_hint("name the action; to do nothing on purpose, use `Wait`"));
        }
    }
}

/// A mood machine is given only events and `Emotion(type)`.
pub(super) fn stimuli(survey: &Survey, findings: &mut Findings) {
    let sets = survey.definition.rule_sets.iter();
    let subtypes = sets.flat_map(|set| &set.em).flat_map(|em| em.subtypes());
    let emotions = EmotionType::ALL.map(EmotionType::name).into_iter();
    let emotions: Vec<Name> = emotions.chain(subtypes.map(|kind| kind.name().clone())).collect();
    let mut speller = Speller::new();
    for (place, stimulus) in survey.stimuli() {
        let is_emotion = matches!(stimulus.parts(), [head, _] if *head == symbol!("Emotion"));
        if is_emotion || is_open(stimulus) || Event::check_pattern(stimulus).is_ok() {
            continue;
        }
        let word =
            stimulus.args().first().filter(|_| stimulus.args().len() == 1).unwrap_or(stimulus);
        let exact = emotions.iter().find(|emotion| *emotion == word);
        let hint = match exact.or_else(|| speller.suggest(word, &emotions)) {
            Some(emotion) => format!("write `Emotion({emotion})`"),
            None if *stimulus.head() == symbol!("Event") => {
                "an event is `Event(Action-End, subject, action, target)`".to_owned()
            }
            None => {
                format!("write `Event(Action-End, *, {}, *)` or `Emotion(type)`", excerpt(stimulus))
            }
        };
        let message = format!(
            "the stimulus `{}` never comes: it is neither an event nor `Emotion(type)`",
            excerpt(stimulus)
        );
        findings.add(Diagnostic::warning("unknown-stimulus", place, message).with_hint(hint));
    }
}
