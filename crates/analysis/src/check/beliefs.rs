//! Beliefs that rules wait for in vain.

use fatima_knowledge_base::{Diagnostic, Place, Signature};
use fatima_wfn::{Hasher, Name, excerpt, symbol};
use indexmap::{IndexMap, IndexSet};

use super::findings::{FEW, Findings, Speller, listed};
use super::patterns::{Patterns, is_open, overlap};
use super::survey::{Survey, without_tom};

/// The names that are written, by their head.
type Written<'n> = IndexMap<&'n Name, IndexSet<&'n Name, Hasher>, Hasher>;

pub(super) fn unwritten(survey: &Survey, findings: &mut Findings) {
    // `-` deletes, so it gives a reader nothing.
    let stored = survey.initial.iter().chain(&survey.changes).filter(|(_, value)| !value.is_nil());
    let supplied = survey.definition.supplied.iter().map(without_tom);
    let mut written = Written::default();
    for name in stored.map(|(name, _)| name).chain(supplied) {
        written.entry(name.head()).or_default().insert(name);
    }
    let index: Patterns = written.values().flatten().copied().collect();
    let mut reads: IndexMap<&Name, Vec<&Place>, Hasher> = IndexMap::default();
    survey.reads.iter().for_each(|(place, name)| reads.entry(name).or_default().push(place));
    let metas: Vec<(Name, &Signature)> = survey
        .registry
        .signatures()
        .flat_map(|meta| Some((meta.name().parse().ok()?, meta)))
        .collect();
    let cast: IndexSet<&Name, Hasher> =
        survey.definition.roles.iter().map(|role| &role.name).collect();

    let mut speller = Speller::new();
    let mut unexplained: IndexMap<&Name, Vec<(&Name, &Place)>, Hasher> = IndexMap::default();
    for (name, places) in reads.into_iter().filter(|(name, _)| !index.overlaps(name)) {
        // `Mod(SELF)` may be meant as `Mood(SELF)`, but `Trick(Score)` is no `Tick`.
        let metas = metas.iter().filter(|(_, meta)| {
            let mut params = meta.params().zip(name.args());
            meta.params().len() == name.args().len()
                && params
                    .all(|((param, _), arg)| param != "who" || is_open(arg) || cast.contains(arg))
        });
        let Some(meant) = respelled(name, &written, metas.map(|meta| &meta.0), &mut speller) else {
            unexplained.entry(name.head()).or_default().push((name, places[0]));
            continue;
        };
        let hint = format!("did you mean `{}`? {}", excerpt(&meant), supply("If", name));
        for place in places {
            findings.add(never_written(place, [name]).with_hint(&hint));
        }
    }
    if unexplained.len() > FEW {
        let families: Vec<Name> = unexplained.values().map(|reads| family(reads)).collect();
        let hint = format!(
            "list those that the game sets under `supplied`, such as `{}`, to see the rest",
            excerpt(&families[0])
        );
        return findings.add(never_written(unexplained[0][0].1, &families).with_hint(hint));
    }
    for reads in unexplained.values() {
        let supply = supply("if", &family(reads));
        let hint = format!("give it to a character or set it in an effect; {supply}");
        findings.add(never_written(reads[0].1, reads.iter().map(|read| read.0)).with_hint(hint));
    }
}

fn never_written<'n>(place: &Place, names: impl IntoIterator<Item = &'n Name>) -> Diagnostic {
    let names: Vec<&Name> = names.into_iter().collect();
    let (is, it) = if names.len() == 1 { ("is", "it") } else { ("are", "them") };
    let message = format!("{} {is} read, but nothing writes {it}", listed(names));
    Diagnostic::warning("unwritten-belief", place.clone(), message)
}

fn supply(opening: &str, pattern: &Name) -> String {
    format!("{opening} the game sets it, list `{}` under `supplied`", excerpt(pattern))
}

/// One pattern for the reads of one head.
fn family(reads: &[(&Name, &Place)]) -> Name {
    let first = reads[0].0;
    let shared = first.args().iter().enumerate().map(|(at, arg)| {
        let is_shared = reads.iter().all(|(read, _)| read.args().get(at) == Some(arg));
        if is_shared { arg.clone() } else { Name::WILDCARD }
    });
    Name::compose(first.head().clone(), shared).unwrap_or(first.clone())
}

/// The written belief or the meta-belief that `name` would be, but for one slip.
fn respelled<'n>(
    name: &Name,
    written: &Written<'n>,
    metas: impl Iterator<Item = &'n Name>,
    speller: &mut Speller,
) -> Option<Name> {
    /// Keeps thousands of reads from each scanning thousands of beliefs.
    const MOST_COMPARED: usize = 500;
    let with = |at: usize, part: &Name| {
        let mut parts = name.parts().to_vec();
        parts[at] = part.clone();
        Name::from_parts(&parts).ok()
    };
    let Some(kin) = written.get(name.head()) else {
        let head = speller.suggest(name.head(), metas.chain(written.keys().copied()))?;
        let fits = |meant: &Name| {
            let kin = written.get(head);
            kin.is_none_or(|kin| kin.iter().take(MOST_COMPARED).any(|kin| overlap(kin, meant)))
        };
        return with(0, head).filter(fits);
    };
    let peers =
        || kin.iter().take(MOST_COMPARED).filter(|kin| kin.args().len() == name.args().len());
    if peers().next().is_none() {
        return kin.first().map(|&other| other.clone());
    }
    (1..name.parts().len()).find_map(|at| {
        let others = with(at, &Name::WILDCARD)?;
        let known = peers().filter(|peer| overlap(peer, &others)).map(|peer| &peer.parts()[at]);
        with(at, speller.suggest(&name.parts()[at], known)?)
    })
}

pub(super) fn floor(survey: &Survey, findings: &mut Findings) {
    let Ok(floor) = Name::compose(symbol!("Has"), [symbol!("Floor")]) else { return };
    let changes = survey.changes.iter().map(|(name, _)| name);
    let moves = changes.chain(&survey.definition.supplied).any(|name| overlap(name, &floor));
    // A floor that nobody starts with is an unwritten belief, and a monologue needs no turns.
    let is_held = survey.initial.iter().any(|(name, _)| *name == floor);
    if moves || !is_held || survey.definition.roles.len() < 2 {
        return;
    }
    if let Some((place, _)) = survey.reads.iter().find(|(_, name)| *name == floor) {
        let message = "rules wait for `Has(Floor)`, but no effect or timeout ever passes it on";
        let hint = format!(
            "add a world rule for `Speak` that sets `Has(Floor)` to its target; {}",
            supply("if", &floor)
        );
        findings
            .add(Diagnostic::warning("floor-never-passed", place.clone(), message).with_hint(hint));
    }
}
