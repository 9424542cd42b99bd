//! Modes of social exchanges that are asked for and not defined, or that no line is in.

use fatima_knowledge_base::Diagnostic;
use fatima_wfn::{Hasher, Name, excerpt, symbol};
use indexmap::{IndexMap, IndexSet};

use super::findings::{Findings, listed};
use super::patterns::is_open;
use super::spelling::Speller;
use super::survey::{Survey, is_word};

/// Some names for each exchange, by the exchange's name.
type ByExchange<'n> = IndexMap<&'n Name, IndexSet<&'n Name, Hasher>, Hasher>;

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let mut modes = ByExchange::default();
    for (_, exchange) in survey.rules("exchanges", |set| &set.exchanges) {
        let influences = exchange.influences().iter();
        modes.entry(exchange.name()).or_default().extend(influences.map(|rule| &rule.mode));
    }
    let of_any: IndexSet<&Name, Hasher> = modes.values().flatten().copied().collect();
    let calls = survey.calls_of(symbol!("SE")).chain(survey.calls_of(symbol!("Volition")));
    let mut asked: IndexSet<&Name, Hasher> = IndexSet::default();
    let mut speller = Speller::new();
    for (place, args) in calls {
        let [exchange, _, _, mode] = args else { continue };
        asked.insert(mode);
        let Some(known) = (if is_open(exchange) { Some(&of_any) } else { modes.get(exchange) })
        else {
            continue;
        };
        if !is_word(mode) || known.is_empty() || known.contains(mode) || survey.gaps.mention(mode) {
            continue;
        }
        let hint = match speller.suggest(mode, known.iter().copied()) {
            Some(close) => {
                findings.note_slip(mode, close);
                format!("did you mean `{close}`?")
            }
            // An influence rule for every mode serves any that is asked for.
            None if known.contains(&Name::WILDCARD) => continue,
            None => format!("add an influence rule for it, or use one of {}", listed(known)),
        };
        let message = match is_open(exchange) {
            true => format!("no exchange has the mode `{}`", excerpt(mode)),
            false => {
                format!("the exchange `{}` has no mode `{}`", excerpt(exchange), excerpt(mode))
            }
        };
        findings.add(Diagnostic::warning("unknown-mode", place.clone(), message).with_hint(hint));
    }
    misspelt_influences(survey, &modes, &asked, findings);
}

/// An influence rule whose mode nothing uses, and is nearly one that something does.
fn misspelt_influences(
    survey: &Survey,
    modes: &ByExchange,
    asked: &IndexSet<&Name, Hasher>,
    findings: &mut Findings,
) {
    let mut styles = ByExchange::default();
    for line in survey.dialogue.lines() {
        if let [head, exchange, _] = line.meaning().parts()
            && *head == symbol!("SE")
        {
            styles.entry(exchange).or_default().insert(line.style());
        }
    }
    let no_styles = IndexSet::default();
    let mut speller = Speller::new();
    for (place, exchange) in survey.rules("exchanges", |set| &set.exchanges) {
        let styles = styles.get(exchange.name()).unwrap_or(&no_styles);
        let is_used = |mode: &Name| styles.contains(mode) || asked.contains(mode);
        for (at, rule) in exchange.influences().iter().enumerate() {
            if !is_word(&rule.mode) || is_used(&rule.mode) || survey.gaps.mention(&rule.mode) {
                continue;
            }
            let siblings = modes[exchange.name()].iter().copied();
            let candidates = styles.iter().copied().chain(siblings);
            if let Some(close) = speller.suggest_typo(&rule.mode, candidates)
                && !findings.has_slip(&rule.mode, close)
            {
                findings.note_slip(&rule.mode, close);
                let place = place.at("influences").at(at).at("mode");
                let message = format!("no line or rule uses the mode `{}`", excerpt(&rule.mode));
                let warning = Diagnostic::warning("unknown-mode", place, message);
                findings.add(warning.with_hint(format!("did you mean `{close}`?")));
            }
        }
    }
}
