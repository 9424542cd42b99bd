//! Beliefs that are compared with a value that they never have, as in `Has(Key) = Ture`.

use std::collections::HashMap;

use fatima_knowledge_base::{Diagnostic, Place, Registry, nearest};
use fatima_wfn::{Hasher, Name, excerpt, symbol};
use indexmap::IndexSet;

use super::findings::{Findings, listed};
use super::floor::floor;
use super::patterns::{Patterns, is_open};
use super::spelling::Speller;
use super::survey::{Comparison, Survey, is_word, without_tom};

/// Keeps thousands of conditions from each scanning thousands of beliefs.
const MOST_VALUES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Truth,
    Word,
}

/// The standard meta-beliefs whose values are all of one kind.
const KINDS: [(Kind, &str); 3] = [
    (
        Kind::Number,
        "CountSubs Count Math SquareDistance RoundMethod RoundtoTensMethod Random Tick Mood \
         EmotionIntensity AttitudeToward GoalLikelihood IdentitySalience EventId LastEventId \
         EventElapsedTime ExpectedOutcome PraiseFor ValenceOf DominanceOver SolidarityWith \
         FamiliarityWith BigFive NeedLevel NeedIntensity NeedPriority TotalFeeling FeelingToward \
         FeatureLevel MoodParameter SI SE Volition SharedSalience",
    ),
    (Kind::Truth, "Exists HasLiteral IsAgent IdentitySalient Recalls IsPursuing ValidDialogue"),
    (
        Kind::Word,
        "StrongestEmotion StrongestWellBeingEmotion StrongestAttributionEmotion \
         StrongestCompoundEmotion StrongestEmotionForEvent NeedFeeling NeedUrge StrongestNeed \
         NeedActivity MoodOnAxis",
    ),
];

impl Kind {
    /// What a name comes to, if that can be told from its text.
    fn of(name: &Name, registry: &Registry) -> Option<Kind> {
        let name = without_tom(name);
        if let Some(meta) = registry.signature_of(name) {
            let mut kinds = KINDS.iter();
            let listed = kinds.find(|(_, metas)| metas.split(' ').any(|name| name == meta.name()));
            return listed.map(|(kind, _)| *kind);
        }
        match name {
            _ if name.as_number().is_some() => Some(Kind::Number),
            _ if name.as_bool().is_some() => Some(Kind::Truth),
            _ => is_word(name).then_some(Kind::Word),
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Kind::Number => "a number",
            Kind::Truth => "`True` or `False`",
            Kind::Word => "a word",
        }
    }
}

/// What one belief or meta-belief may be.
#[derive(Default)]
struct Range<'s> {
    /// The values that are spelled out.
    values: IndexSet<&'s Name, Hasher>,
    /// The kind of all its values, if they are known to have one.
    kind: Option<Kind>,
}

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let mut writes = survey.writes();
    writes.retain(|(_, _, value)| !value.is_nil());
    let patterns: Vec<Name> = writes.iter().map(|(_, belief, _)| survey.stored(belief)).collect();
    let written: Patterns = patterns.iter().collect();
    let supplied: Patterns = survey.definition.supplied.iter().map(without_tom).collect();
    let range_of = |belief: &Name| {
        let values: Vec<&Name> =
            written.overlapping(belief).take(MOST_VALUES + 1).map(|at| writes[at].2).collect();
        if values.len() > MOST_VALUES || survey.gaps.mention(belief) {
            return Range::default();
        }
        let is_spelled_out = |value: &&Name| !is_open(value) && !value.is_composed();
        let mut kinds = values.iter().map(|value| Kind::of(value, survey.registry));
        let first = kinds.next().flatten();
        Range {
            kind: first.filter(|_| !supplied.overlaps(belief) && kinds.all(|kind| kind == first)),
            values: values.into_iter().filter(is_spelled_out).collect(),
        }
    };

    let floor = floor();
    let mut ranges: HashMap<Name, Range, Hasher> = HashMap::default();
    let mut speller = Speller::new();
    let mut truths = Vec::new();
    for test in survey.comparisons.iter().filter(|test| !test.other.is_composed()) {
        let belief = looked_up(test.subject);
        // The floor and the states of the dialogue have checks of their own.
        if !belief.is_composed() || *belief == floor || survey.holds_state(belief) {
            continue;
        }
        let Some(wanted) = Kind::of(test.other, survey.registry) else { continue };
        if wanted == Kind::Truth {
            truths.push(belief);
        }
        if let Some(warning) = beyond_any_attitude(test, survey.registry) {
            findings.add(warning);
        }
        let range = ranges.entry(survey.stored(belief)).or_insert_with_key(|stored| {
            match survey.registry.signature_of(belief) {
                Some(_) => Range { kind: Kind::of(belief, survey.registry), ..Range::default() },
                None => range_of(stored),
            }
        });
        if let Some((problem, hint)) = mismatch(test, wanted, range, &mut speller) {
            let message = format!("`{}` {problem}", excerpt(belief));
            let warning = Diagnostic::warning("unknown-value", test.place.clone(), message);
            findings.add(warning.with_hint(hint));
        }
    }
    let written_truths = writes.iter().filter(|(_, _, value)| value.as_bool().is_some());
    let truths: Patterns = written_truths.map(|(_, belief, _)| *belief).chain(truths).collect();
    misspelt_truths(&writes, &truths, findings);
}

/// Moods and emotions run to 10, so an attitude is easily taken to do the same.
fn beyond_any_attitude(test: &Comparison, registry: &Registry) -> Option<Diagnostic> {
    registry.signature_of(test.subject).filter(|meta| meta.name() == "AttitudeToward")?;
    let number = test.other.as_number().filter(|number| number.abs() > 1.0)?;
    let message = format!("`{}` never reaches {number}", excerpt(test.subject));
    let warning = Diagnostic::warning("unknown-value", test.place.clone(), message);
    Some(
        warning
            .with_hint("an attitude is from -1 to 1, and one strong emotion moves it by about 0.1"),
    )
}

/// The belief whose value a side has: `Ask(X)` has that of `X`.
fn looked_up(side: &Name) -> &Name {
    match side.parts() {
        [head, inner] if *head == symbol!("Ask") => looked_up(without_tom(inner)),
        _ => side,
    }
}

/// The truth value that a word is a slip for. `Tue` and `Fall` are words of their own.
fn truth_meant(word: &Name) -> Option<Name> {
    let is_long_enough =
        word.as_symbol().is_some_and(|word| word.len() > 3) || *word == symbol!("Tru");
    let mut truths =
        [Name::TRUE, Name::FALSE].into_iter().filter(|_| is_word(word) && is_long_enough);
    truths.find(|truth| nearest(truth, [word]).is_some())
}

/// Why a comparison can never find its value, and what to do about it.
fn mismatch(
    test: &Comparison,
    wanted: Kind,
    range: &Range,
    speller: &mut Speller,
) -> Option<(String, String)> {
    let value = test.other;
    // A value that is written with a slip in `True` or `False` is reported where it is written.
    let has_slip = || range.values.iter().any(|value| truth_meant(value).is_some());
    if test.is_ordering() {
        let kind = range.kind.filter(|&kind| kind != Kind::Number && wanted == Kind::Number)?;
        let problem =
            format!("is always {}, so `{}` never holds for it", kind.in_words(), test.operator);
        return Some((problem, "compare it with `=` or `!=`".to_owned()));
    }
    if range.values.contains(value) || wanted == Kind::Truth && has_slip() {
        return None;
    }
    let never = format!("is never `{}`", excerpt(value));
    // `Tree` is a slip for `True` only where truth values are expected. `Ture` is one anywhere.
    let holds_truths = range.kind == Some(Kind::Truth)
        || range.values.iter().any(|value| value.as_bool().is_some());
    if let Some(truth) = truth_meant(value)
        && (holds_truths || speller.suggest_typo(value, [&truth]).is_some())
    {
        return Some((never, format!("did you mean `{truth}`?")));
    }
    let words = range.values.iter().copied();
    if let Some(close) = speller.suggest_typo(value, words) {
        return Some((never, format!("did you mean `{close}`?")));
    }
    let kind = range.kind.filter(|&kind| kind != wanted)?;
    let hint = match kind {
        // One word, such as `None`, often stands in until the game sets the real value.
        Kind::Word if range.values.len() == 1 => return None,
        Kind::Word if !range.values.is_empty() => {
            format!("its values are {}", listed(&range.values))
        }
        _ => format!("compare it with {}", kind.in_words()),
    };
    Some((format!("is always {}, and never `{}`", kind.in_words(), excerpt(value)), hint))
}

/// `truths` are the beliefs that are given `True` or `False` elsewhere, or compared with them.
fn misspelt_truths(writes: &[(Place, &Name, &Name)], truths: &Patterns, findings: &mut Findings) {
    for (place, belief, value) in writes {
        if let Some(truth) = truth_meant(value).filter(|_| truths.overlaps(belief)) {
            let message = format!(
                "`{}` is given `{}`, though elsewhere it is `True` or `False`",
                excerpt(belief),
                excerpt(value)
            );
            let warning = Diagnostic::warning("unknown-value", place.clone(), message);
            findings.add(warning.with_hint(format!("did you mean `{truth}`?")));
        }
    }
}
