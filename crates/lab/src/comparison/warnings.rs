//! Why some figures of a comparison should not be trusted. Each sentence begins with its game.

use hexkin_core::{Seat, Winner};

use crate::figure::{Figure, Unit};
use crate::header::Header;
use crate::repeats::Variety;
use crate::{Estimate, GameResult, PlayerResults};

/// A sample contradicts a proof if it shows the proved result to come less often than this.
const MIN_AGREEMENT: f64 = 0.9;

pub(super) fn all(header: &Header, by_player: &[PlayerResults]) -> Vec<String> {
    let mut warnings = Vec::new();
    let Some(strongest) = by_player.last() else { return warnings };
    for (game, result) in strongest.results.iter().enumerate() {
        warnings.extend(of_weights(header, result));
        warnings.extend(of_proofs(result));
        warnings.extend(of_ladder(header, result, &strongest.player));
        let of_player = |player: &PlayerResults| of_repeats(&player.results[game], &player.player);
        // The strongest that repeats itself stands for all.
        warnings.extend(
            by_player
                .iter()
                .rev()
                .map(of_player)
                .find(|found| !found.is_empty())
                .unwrap_or_default(),
        );
    }
    warnings
}

fn of_weights(header: &Header, result: &GameResult) -> Option<String> {
    let (game, typed) = (&result.rules.spec().to_string(), result.rules.typed_spec());
    let stand_in = if header.with_family.contains(game) {
        "a network that has learned other games"
    } else if header.with_playouts.contains(game) {
        "playouts"
    } else {
        return None;
    };
    Some(format!(
        "{game}: hexkin has not learned these rules, so it played with {stand_in}, which may be far \
         weaker. To learn them, run `hexkin train {typed}`, and then compare again."
    ))
}

/// A player that does not search has no budget to double, and another takes its place.
fn of_ladder(header: &Header, result: &GameResult, player: &str) -> Option<String> {
    let (game, stand_in) = (&result.game, header.stand_in.as_ref()?);
    Some(format!(
        "{game}: {player} has no simulations to double, so the Elo per doubling is that of {stand_in}."
    ))
}

/// One for each score that contradicts the solver.
fn of_proofs(result: &GameResult) -> Vec<String> {
    let Some(solved) = result.solved else { return Vec::new() };
    let mut samples = vec![(solved.winner, Some(result.first_score), Some(result.draw_rate), "")];
    if result.rules.spec().pie_rule() {
        let score = result.first_score_without_pie;
        samples.push((solved.winner_without_pie, score, None, " without the pie rule"));
    }
    let warning = |(proved, score, draws, rules): (Option<Winner>, _, _, &str)| {
        let (proved, score) = proved.zip(score)?;
        let best_play = match proved.seat() {
            Some(seat) => format!("a win for the {seat} seat"),
            None => "a draw".to_owned(),
        };
        let figure = Figure::Sampled(score).text(Unit::Share);
        contradicts(proved, score, draws).then(|| {
            format!(
                "{}: the sample contradicts the solver, which proves {best_play}{rules}. The first \
                 seat's score of {figure} shows this player's mistakes, and not the game's balance.",
                result.game
            )
        })
    };
    samples.into_iter().filter_map(warning).collect()
}

fn contradicts(proved: Winner, firsts_score: Estimate, draws: Option<Estimate>) -> bool {
    let Estimate { value, low, high } = firsts_score;
    match proved.seat() {
        Some(Seat::First) => value < 0.5 || high < MIN_AGREEMENT,
        Some(Seat::Second) => value > 0.5 || 1.0 - low < MIN_AGREEMENT,
        None => low > 0.5 || high < 0.5 || draws.is_some_and(|draws| draws.high < MIN_AGREEMENT),
    }
}

/// One for each series in which under half of the games are distinct.
fn of_repeats(result: &GameResult, player: &str) -> Vec<String> {
    let (game, varieties) = (&result.game, result.varieties);
    let mut series = vec![(varieties.main, "games")];
    if result.rules.spec().pie_rule() {
        series.push((varieties.no_pie, "games without the pie rule"));
    }
    series.push((varieties.ladder, "pairs of games on the ladder"));
    series.retain(|(variety, _)| variety.is_too_low());
    let warning = |(Variety { distinct, total }, games): (Variety, &str)| {
        format!(
            "{game}: the {total} {games} hold only {distinct} distinct, so they give no finding. \
             Either the board is too small, or {player} repeats itself."
        )
    };
    series.into_iter().map(warning).collect()
}
