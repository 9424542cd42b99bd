//! What can go wrong in a call to a scenario.

use fatima_wfn::{Name, NameError};

/// Why a scenario could not do what it was asked. Everybody is as they were before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name, event, character or request was refused.
    #[error(transparent)]
    Refused(#[from] NameError),
    /// A request or a snapshot does not have the right form.
    #[error("{0}")]
    Malformed(String),
    /// One character could not do its part.
    #[error("{who}: {error}")]
    Character {
        /// The character.
        who: Name,
        /// What went wrong.
        error: fatima_rpc::Error,
    },
}

impl Error {
    pub(crate) fn refused(message: impl Into<String>, hint: impl Into<String>) -> Error {
        Error::Refused(NameError::new(message, hint))
    }
}
