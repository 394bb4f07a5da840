//! What a review has found, so that the same game opens with it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use hexkin_core::{Game, Seat, Winner};
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::{Evaluation, Line};

const REVIEWS: &str = "reviews";
const FORMAT: u32 = 1;
/// Any review can be made again, so only the newest are kept.
const MAX_FILES: usize = 1_000;

/// Version 1 of the file. It is frozen: a new field must have a default.
#[derive(Serialize, Deserialize)]
struct File {
    format: u32,
    /// The spec, and the moves on the board.
    of: String,
    player: String,
    weights: Option<u64>,
    positions: Vec<Position>,
}

#[derive(Serialize, Deserialize)]
struct Position {
    best: Option<String>,
    /// The first seat's chance.
    chance: f64,
    proved: bool,
    sims: u64,
}

pub(crate) struct KeptReview {
    pub(crate) player: String,
    /// The checksum of the weights that it was made with.
    pub(crate) weights: Option<u64>,
    /// Of the position before the first move, and after each on the board.
    pub(crate) evaluations: Vec<Evaluation>,
}

/// The file for a game, and the words that tell the game from all others. A set-up position has none.
fn place(storage: &Storage, game: &Game) -> Option<(PathBuf, String)> {
    let moves = game.board_moves().iter();
    let text =
        moves.fold(game.rules().spec().to_string(), |text, mv| text + " " + &mv.text(game.board()));
    game.setup().is_none().then(|| (storage.file_for(REVIEWS, &text), text))
}

impl KeptReview {
    pub(crate) fn write(self, storage: &Storage, game: &Game) -> Result<()> {
        let Some((path, of)) = place(storage, game) else { return Ok(()) };
        let position = |found: &Evaluation| Position {
            best: found.best().map(|mv| mv.text(game.board())),
            chance: found.value_for(Seat::First),
            proved: found.proved.is_some(),
            sims: found.sims,
        };
        let positions = self.evaluations.iter().map(position).collect();
        let file =
            File { format: FORMAT, of, player: self.player, weights: self.weights, positions };
        storage.overwrite(&path, &serde_json::to_string(&file)?)?;
        storage
            .newest_first(REVIEWS)
            .iter()
            .skip(MAX_FILES)
            .for_each(|(_, old)| storage.store.remove(old));
        Ok(())
    }

    /// `None` if the game has none.
    pub(crate) fn read(storage: &Storage, game: &Game) -> Option<Result<KeptReview, String>> {
        let (path, of) = place(storage, game).filter(|(path, _)| storage.store.exists(path))?;
        let read = || {
            let file: File = serde_json::from_slice(&storage.store.read(&path)?)?;
            ensure!(
                file.format == FORMAT,
                "it has format {}, and this hexkin reads {FORMAT}",
                file.format
            );
            ensure!(
                file.of == of && file.positions.len() == of.split(' ').count(),
                "it is of another game"
            );
            let evaluations = file
                .positions
                .iter()
                .enumerate()
                .map(|(count, found)| found.evaluation(&game.after(count)));
            Ok(KeptReview {
                evaluations: evaluations.collect::<Result<_>>()?,
                player: file.player,
                weights: file.weights,
            })
        };
        Some(read().map_err(|error| super::passing_over(&path, &error)))
    }
}

impl Position {
    fn evaluation(&self, game: &Game) -> Result<Evaluation> {
        ensure!((0.0..=1.0).contains(&self.chance), "{} is no chance", self.chance);
        let mut winners = [Winner::First, Winner::Second, Winner::Draw].into_iter();
        let proved =
            winners.find(|winner| self.proved && winner.score_for(Seat::First) == self.chance);
        let (mover, sims) = (game.to_move(), self.sims);
        let value = if mover == Seat::First { self.chance } else { 1.0 - self.chance };
        let best = self.best.as_deref().map(|text| game.clone().play_text(text)).transpose()?;
        let lines = Vec::from_iter(best.map(|mv| Line { moves: vec![mv], value, sims, proved }));
        Ok(Evaluation { mover, lines, proved, sims, ownership: Vec::new() })
    }
}
