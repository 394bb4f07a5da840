//! Chess clocks, with a Fischer increment.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use hexkin_core::Seat;
use hexkin_engine::clock::Instant;
use hexkin_engine::parse_time;

/// Each player's time for the game, and what each move adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub(crate) start: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    /// Reads "10m" or "5m+3s". Bare numbers are minutes and seconds, as in "5+3".
    fn from_str(text: &str) -> Result<TimeControl, &'static str> {
        let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
        let read = |text: &str, unit: &str| match text.trim() {
            bare if bare.parse::<f64>().is_ok() => parse_time(&format!("{bare}{unit}")),
            text => parse_time(text),
        };
        let none = ["0", "0s"].contains(&increment.trim()).then_some(Duration::ZERO);
        match (read(start, "m"), none.or_else(|| read(increment, "s"))) {
            (Some(start), Some(increment)) => Ok(TimeControl { start, increment }),
            _ => {
                Err("give the minutes, and perhaps the seconds that a move adds: 10, 5+3 or 90s+1s")
            }
        }
    }
}

/// Both clocks at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClockState {
    pub(crate) control: TimeControl,
    /// By seat.
    pub(crate) left: [Duration; 2],
}

impl From<TimeControl> for ClockState {
    fn from(control: TimeControl) -> ClockState {
        ClockState { control, left: [control.start; 2] }
    }
}

/// What a computer may spend on a move: an even share of the time left over the moves that it can
/// expect, and most of the increment, but never over half of what is left.
pub fn time_for_move(left: Duration, increment: Duration, empty_cells: usize) -> Duration {
    let share = left / (empty_cells as u32 / 2).max(8);
    share.saturating_add(increment.mul_f64(0.8)).min(left / 2)
}

/// "4:07", rounded up, so that a clock shows 0:00 only when its time is gone.
pub fn clock_text(left: Duration) -> String {
    let seconds = left.as_nanos().div_ceil(1_000_000_000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) struct Clocks {
    /// The clocks as they were at `since`.
    pub(crate) state: ClockState,
    since: Instant,
    /// The states after each number of moves, so that undo gives the time back.
    history: BTreeMap<usize, ClockState>,
}

impl Clocks {
    pub(crate) fn new(state: ClockState, moves: usize) -> Clocks {
        Clocks { state, since: Instant::now(), history: BTreeMap::from([(moves, state)]) }
    }

    /// A seat's time, given whose clock is running.
    pub(crate) fn left(&self, seat: Seat, running: Option<Seat>) -> Duration {
        let spent = if running == Some(seat) { self.since.elapsed() } else { Duration::ZERO };
        self.state.left[seat.index()].saturating_sub(spent)
    }

    /// Charges the time so far to the clock that was running.
    pub(crate) fn stop(&mut self, running: Option<Seat>) {
        self.state.left = Seat::BOTH.map(|seat| self.left(seat, running));
        self.since = Instant::now();
    }

    /// Adds the increment for a seat's move, after which the game has `moves` moves.
    pub(crate) fn reward(&mut self, seat: Seat, moves: usize) {
        let left = &mut self.state.left[seat.index()];
        *left = left.saturating_add(self.state.control.increment);
        self.history.insert(moves, self.state);
    }

    /// Sets the clocks as they were after this many moves, or as near as is known.
    pub(crate) fn wind_to(&mut self, moves: usize) {
        self.state = self.history.range(moves..).next().map_or(self.state, |(_, &state)| state);
        self.since = Instant::now();
    }

    /// What the computer may spend on a move.
    pub(crate) fn budget(&self, seat: Seat, empty_cells: usize) -> Duration {
        time_for_move(self.left(seat, Some(seat)), self.state.control.increment, empty_cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_never_takes_over_half_the_clock() {
        let minutes = Duration::from_mins;
        assert_eq!(time_for_move(minutes(60), Duration::ZERO, 120), minutes(1));
        assert_eq!(time_for_move(minutes(10), minutes(60), 120), minutes(5));
    }

    #[test]
    fn bare_numbers_are_minutes_and_seconds() {
        for (bare, full) in
            [("5+3", "5m+3s"), ("10", "10m"), ("0.5 + 0", "30s"), ("90s+1", "90s+1s")]
        {
            assert_eq!(bare.parse::<TimeControl>().unwrap(), full.parse().unwrap());
        }
        assert!(["0", "+3", "5+", "five"].iter().all(|text| text.parse::<TimeControl>().is_err()));
    }
}
