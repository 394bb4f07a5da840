//! The result of a whole comparison.

use serde::Serialize;

use crate::{ArchiveResult, ArchivedGames, Difference, Flaw, GameResult, PlayerResults, Unsettled};

/// What a [`Comparison`](crate::Comparison) found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ComparisonResult {
    /// The version of this format.
    pub format: u32,
    /// The version of hexkin that worked out the figures.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// What to conclude, in plain sentences, the most important first.
    pub conclusions: Vec<String>,
    /// What is still unknown, and what it would cost to know.
    pub unknown: Vec<String>,
    /// What is wrong with the games.
    pub flaws: Vec<Flaw>,
    /// The player in both seats: the last and strongest, if there are several.
    pub player: String,
    /// That player's result for each game.
    pub results: Vec<GameResult>,
    /// Every player's results, from the weakest.
    pub by_player: Vec<PlayerResults>,
    /// How many differences were tested.
    pub tests: usize,
    /// Those that are significant, after Holm's correction for their number, and that survive a
    /// change of player if there are several.
    pub differences: Vec<Difference>,
    /// Those that are significant for some player, and do not survive.
    pub depends_on_player: Vec<Difference>,
    /// The figures that still change between the two strongest players.
    pub unsettled: Vec<Unsettled>,
    /// The figures of people's games, if they were put [beside](ComparisonResult::beside) these.
    pub archive: Vec<ArchivedGames>,
    /// Why some figures should not be trusted, in sentences.
    pub warnings: Vec<String>,
    /// The command that repeats the run.
    pub command: String,
}

impl ComparisonResult {
    /// Shows an archive's figures beside its own, for the specs that both have.
    #[must_use]
    pub fn beside(mut self, archive: &ArchiveResult) -> ComparisonResult {
        for result in &self.results {
            let same = archive.results.iter().find(|games| games.figures.game == result.game);
            self.archive.extend(same.cloned());
        }
        if self.archive.is_empty() {
            self.warnings
                .push("The archive has no finished game of any of these specs.".to_owned());
        }
        self.warnings.extend(archive.warnings.iter().map(|warning| format!("Archive: {warning}")));
        self
    }
}
