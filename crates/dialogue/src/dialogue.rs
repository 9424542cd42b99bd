//! The lines, indexed by their four fields, and the meta-belief that lists them.

use fatima_knowledge_base::{Purity, Registry, Signature};
use fatima_wfn::index::FactIndex;
use fatima_wfn::{Name, NameError, symbol};

use crate::Line;

/// Every line of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    lines: Vec<Line>,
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
        Dialogue { lines, index }
    }

    /// The lines, in the author's order.
    #[inline]
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The lines that a `Speak` action may mean, with their positions. Any other action has none.
    #[inline]
    pub fn lines_for<'d>(&'d self, action: &Name) -> impl Iterator<Item = (usize, &'d Line)> {
        let candidates = speech_fields(action).map(|fields| self.candidates(fields));
        candidates.into_iter().flatten().filter(|(_, line)| action.covers(line.action()))
    }

    #[inline]
    fn candidates<'d>(
        &'d self,
        fields: &[Name],
    ) -> impl Iterator<Item = (usize, &'d Line)> + use<'d> {
        let listed = self.index.candidates(0, fields);
        let positions = 0..listed.map_or(self.lines.len(), <[u32]>::len);
        let positions = positions.map(move |at| listed.map_or(at, |ids| ids[at] as usize));
        positions.map(|at| (at, &self.lines[at]))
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
        let fields: [Name; 4] = std::array::from_fn(|at| call.pattern(at));
        for (_, line) in dialogue.candidates(&fields) {
            let own = line.action().args();
            if fields.iter().zip(own).all(|(wanted, field)| wanted.covers(field)) {
                call.answer_for(own.iter().enumerate(), true)?;
            } else {
                call.spend(1)?;
            }
        }
        Ok(())
    }))
}
