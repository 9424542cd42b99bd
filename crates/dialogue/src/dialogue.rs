//! The lines, indexed by their four fields, and the meta-belief that lists them.

use std::collections::HashSet;
use std::sync::Arc;

use fatima_knowledge_base::{Purity, Registry, Signature};
use fatima_wfn::index::FactIndex;
use fatima_wfn::{Hasher, Name, NameError, NameMap, symbol};

use crate::Line;

/// Every line of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    lines: Vec<Line>,
    /// Each line's four fields again, side by side in memory, since that is all a search reads.
    fields: Vec<[Name; 4]>,
    index: FactIndex,
    /// Each line's id, which would otherwise cost a hash of its words each time.
    ids: Vec<Arc<str>>,
    /// The positions of the lines of each action that has several wordings.
    wordings: NameMap<Vec<usize>>,
}

/// The current state, next state, meaning and style, if `action` is a `Speak`.
#[inline]
pub fn speech_fields(action: &Name) -> Option<&[Name; 4]> {
    action.args().try_into().ok().filter(|_| *action.head() == symbol!("Speak"))
}

impl Dialogue {
    /// Indexes lines.
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Dialogue {
        let (lines, mut index): (Vec<Line>, _) =
            (lines.into_iter().collect(), FactIndex::default());
        (0..).zip(&lines).for_each(|(at, line)| index.insert(0, line.action().args(), at));
        let fields =
            lines.iter().filter_map(|line| speech_fields(line.action())).cloned().collect();
        let ids: Vec<Arc<str>> = lines.iter().map(|line| line.id().into()).collect();
        let mut seen = HashSet::with_hasher(Hasher::default());
        let mut wordings: NameMap<Vec<usize>> = NameMap::default();
        for (at, line) in lines.iter().enumerate() {
            if seen.insert((line.action(), &ids[at], line.utterance())) {
                wordings.entry(line.action().clone()).or_default().push(at);
            }
        }
        wordings.retain(|_, positions| positions.len() > 1);
        wordings.shrink_to_fit();
        Dialogue { lines, fields, index, ids, wordings }
    }

    /// The [id](Line::id) of the line at a position.
    #[inline]
    #[doc(hidden)]
    pub fn id_at(&self, line: usize) -> Option<&Arc<str>> {
        self.ids.get(line)
    }

    /// The positions of the lines of an action, if it has several wordings.
    #[inline]
    #[doc(hidden)]
    pub fn wordings(&self, action: &Name) -> Option<&[usize]> {
        self.wordings.get(action).map(Vec::as_slice)
    }

    /// Whether the line at a position is more than a copy of one before it.
    pub(crate) fn is_distinct(&self, line: usize) -> bool {
        let action = self.lines[line].action();
        match self.wordings(action) {
            Some(wordings) => wordings.contains(&line),
            None => self.lines_for(action).next().is_some_and(|(first, _)| first == line),
        }
    }

    /// The lines, in the author's order.
    #[inline]
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The lines that a `Speak` action may mean, with their positions. Any other action has none.
    #[inline]
    pub fn lines_for<'d>(&'d self, action: &Name) -> impl Iterator<Item = (usize, &'d Line)> {
        let wanted = speech_fields(action);
        let mut candidates = wanted.map(|wanted| self.candidates(wanted));
        std::iter::from_fn(move || {
            let wanted = wanted?;
            candidates.as_mut()?.find(|&at| self.fits(at, wanted)).map(|at| (at, &self.lines[at]))
        })
    }

    /// The positions of the lines that the index cannot rule out.
    #[inline]
    fn candidates(&self, wanted: &[Name; 4]) -> impl ExactSizeIterator<Item = usize> {
        let listed = self.index.candidates(0, wanted);
        let positions = 0..listed.map_or(self.lines.len(), <[u32]>::len);
        positions.map(move |at| listed.map_or(at, |ids| ids[at] as usize))
    }

    #[inline]
    fn fits(&self, at: usize, wanted: &[Name; 4]) -> bool {
        wanted
            .iter()
            .zip(&self.fields[at])
            .all(|(wanted, field)| wanted.is_wildcard() || wanted.covers(field))
    }
}

/// Adds the meta-belief `ValidDialogue`, which reads a [`Dialogue`] from the solver's mind.
pub fn register(registry: &mut Registry) -> Result<(), NameError> {
    let signature = ["cs", "ns", "meaning", "style"]
        .into_iter()
        .fold(Signature::new("ValidDialogue"), Signature::pattern)
        .with_purity(Purity::Table)
        .with_doc("`True` for each line with that current state, next state, meaning and style.");
    registry.add(signature.answered_by(|call| {
        let Some(dialogue) = call.part::<Dialogue>() else { return Ok(()) };
        let wanted = [call.pattern(0), call.pattern(1), call.pattern(2), call.pattern(3)];
        let candidates = dialogue.candidates(&wanted);
        call.spend(candidates.len() as u64)?;
        for at in candidates.filter(|&at| dialogue.fits(at, &wanted)) {
            call.answer_for(dialogue.fields[at].iter().enumerate(), true)?;
        }
        Ok(())
    }))
}
