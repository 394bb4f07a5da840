//! Self-play games, as workers hand them to the learner. They hold what was played and what the
//! search found, and nothing of the network, so they outlive it.

/// A policy target keeps each logit in a byte, in this many steps for each nat below the largest.
const STEPS_A_NAT: f32 = 12.0;

/// Some self-play games: the contents of one game file.
#[derive(Clone, Debug, Default)]
pub struct SelfPlayGames {
    pub(crate) games: Vec<SelfPlayGame>,
}

#[derive(Clone, Debug)]
pub(crate) struct SelfPlayGame {
    /// With the pie rule off.
    pub(crate) spec: String,
    /// Every step's cell, the opening's included.
    pub(crate) steps: Vec<u16>,
    /// One for each step after the opening.
    pub(crate) searches: Vec<SearchResult>,
}

#[derive(Clone, Debug)]
pub(crate) struct SearchResult {
    /// For each legal step in board order, how far its logit lies below the largest. It is empty
    /// where the step was not searched.
    pub(crate) policy: Vec<u8>,
    /// The mover's win probability after the step that was played.
    pub(crate) value: f32,
    /// Whether it had the full number of simulations.
    pub(crate) is_full: bool,
}

impl SearchResult {
    /// The byte for a logit of 0 or less.
    pub(crate) fn encode(logit: f32) -> u8 {
        (-logit * STEPS_A_NAT).round() as u8
    }

    pub(crate) fn logits(&self) -> Vec<f32> {
        self.policy.iter().map(|&byte| f32::from(byte) / -STEPS_A_NAT).collect()
    }
}

impl SelfPlayGames {
    /// About the most positions that one game file should hold.
    pub const POSITIONS_A_FILE: u64 = 10_000;

    /// How many positions the games have, after their openings.
    pub fn positions(&self) -> u64 {
        self.games.iter().map(|game| game.searches.len() as u64).sum()
    }
}
