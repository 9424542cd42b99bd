//! Hap, the reactive planner of the Tok architecture.
