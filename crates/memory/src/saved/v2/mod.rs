//! Version 2: tables of the distinct names, numbers, actions and sets of states, and rows of whole
//! numbers that refer to them by position.
//!
//! Each table is in order of first use, so equal memories are written alike. In this grammar, `x*`
//! is a count and then that many `x`, and a flag is 0 or 1:
//!
//! ```text
//! actions    each: actor what patient tag* adjective*     (all of them names)
//! states     each: state*
//! state      0 actor what patient                         (an `After` of intensity 1)
//!            or name+1 intensity
//! rows       time origin entry* node* edge* last_id episode* drift* awaited
//! time       whole ticks; its parts of a tick are the next of `fractions`
//! action     position certainty
//! situation  states confidence 2×groups+is_guess, then for each group: kinds amount
//! uses       count time*
//! entry      action situation time weight is_open+2×is_consolidated
//! node       situation uses is_blank+2×is_saturated
//! edge       from to action count
//! episode    id uses situation (action situation)*
//! drift      aspect name number
//! awaited    0, or 1 action time steps_left side side seen
//! side       0, or 1 action probability magnitude intensity   (hoped, then feared)
//! seen       0, or 1 best worst
//! ```
//!
//! `kinds` has a bit for each of [`Affect::ALL`](crate::Affect::ALL) that has the amount, and
//! `aspect` is a position in [`Aspect::ALL`](crate::Aspect::ALL).

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use super::fields::versioned_fields;

/// An entry of a table that stands for more text than this is used only once, and is written anew
/// for each further use. So a small file cannot stand for a huge memory.
const MOST_SHARED_BYTES: usize = 1024;

versioned_fields! {
    names: Vec<String>,
    /// The eight little-endian bytes of each number, in base64 without padding.
    numbers: String,
    actions: Vec<u64>,
    states: Vec<u64>,
    rows: Vec<u64>,
    /// The parts of a tick of each time in `rows`, without the zeros at the end.
    fractions: Vec<u32>,
}
