//! The columns of an archive, and the rows that only they have.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::figure::{Figure, Measure, Test, Unit};
use crate::{ArchivedGames, GameResult, Opening, RatingBand};

pub(super) const NOTE: &str =
    "An archive's ways of winning are shares of the games that were played to the end.";
const COMMONEST: usize = 3;

/// The figures of a column. People mostly resign, so only the games that they played to the end can
/// be held against the engine's in how they are won.
pub(super) fn column(games: &ArchivedGames, suffix: &str) -> GameResult {
    let mut figures = games.figures.clone();
    figures.game += suffix;
    let rates = games.played_out.clone().map(|games| (games.win_rates, games.region_rates));
    (figures.win_rates, figures.region_rates) = rates.unwrap_or_default();
    figures
}

/// The rows of some archives' columns, which stand after `before` others.
pub(super) fn rows(before: usize, archives: &[ArchivedGames]) -> Vec<Measure> {
    let mut rows = Vec::new();
    let mut add = |section: &'static str,
                   (key, label): (&str, &str),
                   unit: Unit,
                   figure: &dyn Fn(&ArchivedGames) -> Option<Figure>| {
        if archives.iter().any(|games| figure(games).is_some()) {
            let mut figures = vec![Figure::Absent; before];
            figures.extend(archives.iter().map(|games| figure(games).unwrap_or(Figure::Absent)));
            let (key, label) = (key.to_owned(), label.to_owned());
            rows.push(Measure { section, key, label, unit, test: Test::None, figures });
        }
    };
    add("Archive", ("played_out", "played to the end"), Unit::Number, &|games| {
        Some(Figure::Exact(games.played_out.as_ref().map_or(0.0, |games| games.games as f64)))
    });
    add("Archive", ("played_out_length", "moves of those"), Unit::Number, &|games| {
        Some(Figure::Sampled(games.played_out.as_ref()?.length.estimate()))
    });
    add("Archive", ("commonest_openings", "commonest openings"), Unit::Number, &|games| {
        commonest(&games.figures.openings)
    });

    type OfBand = fn(&RatingBand) -> Figure;
    let of_band: [(&str, &str, Unit, OfBand); 4] = [
        ("games", "played", Unit::Number, |band| Figure::Exact(band.games as f64)),
        ("first_score", "first seat", Unit::Share, |band| Figure::Sampled(band.first_score)),
        ("swap_rate", "swaps", Unit::Share, |band| Figure::Sampled(band.swap_rate)),
        ("length", "moves", Unit::Number, |band| Figure::Sampled(band.length.estimate())),
    ];
    let bands =
        archives.iter().flat_map(|games| &games.by_rating).map(|band| (band.low, band.high));
    let bands: BTreeSet<(u32, u32)> = bands.collect();
    for (key, label, unit, figure) in of_band {
        for &(low, high) in &bands {
            let (key, label) = (format!("{key}@{low}-{high}"), format!("{label}, {low}-{high}"));
            add("By rating", (&key, &label), unit, &|games| {
                games.by_rating.iter().find(|band| band.low == low).map(figure)
            });
        }
    }
    rows
}

fn commonest(openings: &[Opening]) -> Option<Figure> {
    let mut by_games: Vec<&Opening> = openings.iter().collect();
    by_games.sort_by_key(|opening| Reverse(opening.games));
    let names: Vec<&str> =
        by_games.iter().take(COMMONEST).map(|opening| &opening.cells[0][..]).collect();
    (!names.is_empty()).then(|| Figure::Words(names.join(" ")))
}
