//! From an archive's games of one spec to their figures.

use std::collections::BTreeMap;

use hexkin_core::{Cell, Game, Rules};

use super::{ArchivedGames, PlayedOut, RatingBand};
use crate::Opening;
use crate::book::openings;
use crate::comparison::{Details, Summary};
use crate::series::Played;
use crate::stats::Sample;

/// The width of a band of ratings.
const BAND: u32 = 200;
/// An opening with fewer games than this is not called fair.
const MIN_GAMES: u64 = 10;

#[derive(Debug)]
pub(super) struct SpecTally {
    rules: Rules,
    all: Details,
    played_out: Details,
    /// By the band's lowest rating.
    by_rating: BTreeMap<u32, Details>,
    /// Blue's half points after each first cell.
    by_opening: BTreeMap<Cell, Sample>,
}

impl SpecTally {
    pub(super) fn new(rules: &Rules) -> SpecTally {
        SpecTally {
            rules: rules.clone(),
            all: Details::new(rules),
            played_out: Details::new(rules),
            by_rating: BTreeMap::new(),
            by_opening: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, game: Game, rating: Option<f64>) {
        let is_played_out = game.position().outcome().is_some() || game.is_cut_off();
        let first_cell = game.moves().first().and_then(|mv| mv.cells().first().copied());
        let played = Played { game, values: Vec::new(), spent: None, reason: None };
        let summary = Summary::of(self.all.games(), played);
        if let Some(cell) = first_cell {
            self.by_opening.entry(cell).or_default().add(summary.blues_half_points());
        }
        if is_played_out {
            self.played_out.add(summary.brief());
        }
        if let Some(rating) = rating {
            let band = self.by_rating.entry(rating as u32 / BAND * BAND);
            band.or_insert_with(|| Details::new(&self.rules)).add(summary.brief());
        }
        self.all.add(summary);
    }

    pub(super) fn result(&self) -> ArchivedGames {
        // Other people who play the same moves are more evidence, as a repeat of one player is not.
        let figures_of = |details: &Details| details.result(&self.rules, false);
        let (mut figures, played_out) = (figures_of(&self.all), figures_of(&self.played_out));
        figures.openings = self.openings();
        let band = |(&low, details): (&u32, &Details)| {
            let figures = figures_of(details);
            RatingBand {
                low,
                high: low + BAND - 1,
                games: figures.games,
                first_score: figures.first_score,
                blue_score: figures.blue_score,
                swap_rate: figures.swap_rate,
                length: figures.length,
                wins_by: figures.wins_by,
            }
        };
        ArchivedGames {
            figures,
            played_out: (played_out.games > 0).then_some(PlayedOut {
                games: played_out.games,
                length: played_out.length,
                win_rates: played_out.win_rates,
                region_rates: played_out.region_rates,
            }),
            by_rating: self.by_rating.iter().map(band).collect(),
        }
    }

    fn openings(&self) -> Vec<Opening> {
        let pooled = |cells: Vec<Cell>| {
            let samples = cells.iter().filter_map(|cell| self.by_opening.get(cell).copied());
            let sample = samples.reduce(Sample::with)?;
            let names = cells.iter().map(|&cell| self.rules.board().name(cell).to_owned());
            let (games, score) = (sample.count, sample.share_of(2));
            Some(Opening { cells: names.collect(), games, score, fairest: false })
        };
        let mut played: Vec<Opening> =
            openings(&self.rules).into_iter().filter_map(pooled).collect();
        Opening::mark_fairest(&mut played, MIN_GAMES);
        played
    }
}
