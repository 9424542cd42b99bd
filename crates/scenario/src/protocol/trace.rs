//! The reply to `trace`.

use fatima_rpc::{Character, Error, Source};
use fatima_wfn::Name;

use super::shapes::{Text, replies};

replies! {
    /// Where a belief came from.
    Traced {
        /// From the character who was asked to the origin. It is empty if there is no such belief.
        chain: Vec<Link>;
    }
    /// How one character came by a belief.
    Link {
        /// The character.
        who: Text,
        /// `heard`, `saw`, `began` or `made up`.
        how: String,
        /// Who told it, or `-`.
        from: Text,
        /// When it came by it.
        tick: u64,
        /// How sure it then was, from 0 to 1.
        certainty: f64;
    }
}

impl Traced {
    pub(super) fn new(character: &Character, belief: &Name) -> Result<Traced, Error> {
        let source = character.source_of(&belief.with_self(character.name())?);
        let link = |source: &Source| Link {
            who: (&source.who).into(),
            how: source.how.to_string(),
            from: source.teller().map(|teller| (&teller.who).into()).unwrap_or_default(),
            tick: source.time.tick(),
            certainty: source.certainty.get(),
        };
        Ok(Traced { chain: source.iter().flat_map(|source| source.chain()).map(link).collect() })
    }
}
