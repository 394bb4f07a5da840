//! Sharing out a clock's time over a game.

use std::time::Duration;

/// An even share of the time left over the moves that a player can expect, and most of the
/// increment, but never over half of what is left.
pub fn time_for_move(left: Duration, increment: Duration, empty_cells: usize) -> Duration {
    (left / (empty_cells as u32 / 2).max(8) + increment.mul_f64(0.8)).min(left / 2)
}
