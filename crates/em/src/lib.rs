//! Em, the emotion model of the Tok architecture.
