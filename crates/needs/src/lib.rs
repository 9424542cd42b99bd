//! Bodily needs, motivations and the goals that they raise.
