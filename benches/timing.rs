//! Timing two pieces of work against each other.

use std::time::Instant;

/// The seconds that each piece of work takes at its fastest. They take turns, so that whatever else
/// the machine is doing slows both alike.
pub(crate) fn side_by_side(rounds: usize, mut work: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let mut fastest = [f64::MAX; 2];
    for _ in 0..rounds {
        for (fastest, work) in fastest.iter_mut().zip(&mut work) {
            let began = Instant::now();
            work();
            *fastest = fastest.min(began.elapsed().as_secs_f64());
        }
    }
    fastest
}
