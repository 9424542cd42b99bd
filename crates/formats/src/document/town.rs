//! The settings of a town.

use super::record;

record! {
    /// The share of a teller's certainty that a hearer takes on, each from 0 to 1.
    Trust {
        /// At a liking of -1 for the teller. Default: 0.2.
        optional enemy: Option<f64>,
        /// At a liking of 0. Default: 0.7.
        optional stranger: Option<f64>,
        /// At a liking of 1. Default: 0.95.
        optional friend: Option<f64>,
    }
}
