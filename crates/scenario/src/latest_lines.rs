//! The lines of the latest round in which anybody spoke, which a brief quotes.

use fatima_wfn::Name;

use crate::state::SpokenLine;
use crate::{Happening, Scenario};

impl Scenario {
    #[inline]
    pub(crate) fn note_latest_lines(&mut self, happened: &[Happening]) {
        let deeds = happened.iter().filter_map(Happening::deed);
        let mut lines = deeds.filter_map(|deed| {
            Some(SpokenLine {
                words: deed.utterance.clone()?,
                who: deed.who.clone(),
                action: deed.event.what().clone(),
                target: deed.event.target().clone(),
            })
        });
        if let Some(first) = lines.next() {
            self.latest_lines.clear();
            self.latest_lines.push(first);
            self.latest_lines.extend(lines);
        }
    }

    /// The `Speak` action of the latest line that anybody said.
    #[doc(hidden)]
    pub fn latest_speech(&self) -> Option<&Name> {
        self.latest_lines.last().map(|line| &line.action)
    }
}
