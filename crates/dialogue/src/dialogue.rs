//! The lines, indexed by their four fields, and the meta-belief that lists them.

use fatima_knowledge_base::{Purity, Registry, Signature};
use fatima_wfn::index::FactIndex;
use fatima_wfn::{Name, NameError, symbol};

use crate::Line;

/// Every line of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    lines: Vec<Line>,
    /// Each line's four fields again, side by side in memory, since that is all a search reads.
    fields: Vec<[Name; 4]>,
    index: FactIndex,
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
        Dialogue { lines, fields, index }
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
