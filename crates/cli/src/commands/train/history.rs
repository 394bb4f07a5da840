//! The losses and the matches of a run. The learner and the gate each have a file of their own.
//!
//! The types that are stored are frozen: fields may only be added.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use hexkin_engine::{GateResult, Pentanomial};
use hexkin_lab::Table;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::folder::{RunFolder, read_small_file};
use super::page;
use crate::output;

const FORMAT: u32 = 1;
const LOSSES: &str = "losses.json";
const MATCHES: &str = "matches.json";
const ELO_NOTE: &str =
    "Each Elo is that candidate's over the first weights. Only one that is kept raises the next.";

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    entries: T,
}

/// The mean cross-entropies in one stretch of learning.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Loss {
    /// How many had been played by its end.
    pub(super) positions: u64,
    /// How long it took.
    seconds: f64,
    pub(super) policy: f64,
    pub(super) value: f64,
}

/// A candidate's match against the best weights.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Match {
    pub(super) positions: u64,
    /// How many pairs of games gave it 0 to 4 half points.
    pairs: [u32; 5],
    pub(super) promoted: bool,
}

pub(super) struct History {
    pub(super) losses: Vec<Loss>,
    pub(super) matches: Vec<Match>,
}

impl Loss {
    pub(super) fn new(positions: u64, time: Duration, losses: [f32; 2]) -> Loss {
        let [policy, value] = losses.map(f64::from);
        Loss { positions, seconds: time.as_secs_f64(), policy, value }
    }
}

impl Match {
    pub(super) fn new(positions: u64, result: Option<GateResult>, promoted: bool) -> Match {
        let pairs = result.map_or([0; 5], |result| result.pairs.counts().map(|pairs| pairs as u32));
        Match { positions, pairs, promoted }
    }

    fn games(&self) -> u64 {
        2 * self.pairs.into_iter().map(u64::from).sum::<u64>()
    }

    /// In percent, if it had any games.
    fn score(&self) -> Option<f64> {
        let half_points = (0..).zip(self.pairs).map(|(points, pairs)| points * u64::from(pairs));
        (self.games() > 0).then(|| 50.0 * half_points.sum::<u64>() as f64 / self.games() as f64)
    }

    /// One even pair is added, or a clean sweep would be worth an infinite lead.
    fn lead(&self) -> f64 {
        let mut pairs = Pentanomial::from(self.pairs.map(u64::from));
        pairs.add(2);
        pairs.elo()
    }

    fn verdict(&self) -> &'static str {
        if self.promoted { "kept" } else { "not kept" }
    }
}

fn read<T: DeserializeOwned>(folder: &RunFolder, name: &str) -> Result<Vec<T>> {
    let path = folder.root().join(name);
    let parse = || -> Result<Vec<T>> {
        let stored: Stored<serde_json::Value> = serde_json::from_slice(&read_small_file(&path)?)?;
        if stored.format != FORMAT {
            bail!("the file has format {}, which is newer than this hexkin", stored.format);
        }
        Ok(serde_json::from_value(stored.entries)?)
    };
    let entries = if path.exists() { parse() } else { Ok(Vec::new()) };
    entries.with_context(|| format!("cannot read {}; move it away to go on", path.display()))
}

fn write<T: Serialize>(folder: &RunFolder, name: &str, entries: &[T]) -> Result<()> {
    let line = output::json_line(&Stored { format: FORMAT, entries })?;
    output::replace_file(&folder.root().join(name), line)
}

/// Stores a loss, and gives it in words.
pub(super) fn add_loss(folder: &RunFolder, loss: Loss) -> Result<String> {
    let mut history = History::read(folder)?;
    history.losses.push(loss);
    write(folder, LOSSES, &history.losses)?;
    page::write(folder, &history)?;
    Ok(format!("loss {:.3} for moves and {:.3} for values", loss.policy, loss.value))
}

/// Stores a match, and gives it in words.
pub(super) fn add_match(folder: &RunFolder, entry: Match) -> Result<String> {
    let mut history = History::read(folder)?;
    history.matches.push(entry);
    write(folder, MATCHES, &history.matches)?;
    page::write(folder, &history)?;
    let (games, elo) = (entry.games(), history.elos().last().map_or(0.0, |(_, elo)| elo));
    let result = entry
        .score()
        .map(|score| format!("{score:.0}% in {games} games against the best, Elo {elo:+.0}; "));
    Ok(result.unwrap_or_default() + entry.verdict())
}

impl History {
    pub(super) fn read(folder: &RunFolder) -> Result<History> {
        if !folder.root().is_dir() {
            bail!("there is no training run at {}", folder.root().display());
        }
        Ok(History { losses: read(folder, LOSSES)?, matches: read(folder, MATCHES)? })
    }

    /// Each candidate with its Elo over the run's first best weights, by the chain of promotions.
    pub(super) fn elos(&self) -> impl Iterator<Item = (Match, f64)> {
        self.matches.iter().scan(0.0, |best, &entry| {
            let elo = *best + entry.lead();
            if entry.promoted {
                *best = elo;
            }
            Some((entry, elo))
        })
    }

    pub(super) fn loss_rows(&self) -> Vec<Vec<String>> {
        let mut rows =
            vec![["positions", "minutes", "policy loss", "value loss"].map(Into::into).into()];
        let mut minutes = 0.0;
        for Loss { positions, seconds, policy, value } in &self.losses {
            minutes += seconds / 60.0;
            rows.push(vec![
                positions.to_string(),
                format!("{minutes:.1}"),
                format!("{policy:.3}"),
                format!("{value:.3}"),
            ]);
        }
        rows
    }

    pub(super) fn match_rows(&self) -> Vec<Vec<String>> {
        let mut rows = vec![["positions", "games", "score", "Elo", "gate"].map(Into::into).into()];
        for (entry, elo) in self.elos() {
            rows.push(vec![
                entry.positions.to_string(),
                entry.games().to_string(),
                entry.score().map_or("-".into(), |score| format!("{score:.0}%")),
                format!("{elo:+.0}"),
                entry.verdict().into(),
            ]);
        }
        rows
    }

    pub(super) fn text(&self) -> String {
        let table = |rows: Vec<Vec<String>>| {
            let mut table = Table::new();
            rows.iter().for_each(|row| table.row(&row[0], &row[1..]));
            table.text(usize::MAX)
        };
        format!("{}\n{}\n{ELO_NOTE}\n", table(self.loss_rows()), table(self.match_rows()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_promotion_moves_the_base_of_the_elo() {
        // With the even pair that is added, these score 75%, 25% and 75%.
        let matches = [([0, 0, 1, 0, 2], true), ([2, 0, 1, 0, 0], false), ([0, 0, 0, 0, 1], true)];
        let matches = matches.map(|(pairs, promoted)| Match { positions: 0, pairs, promoted });
        let history = History { losses: Vec::new(), matches: matches.into() };
        let elos: Vec<f64> = history.elos().map(|(_, elo)| elo.round()).collect();
        assert_eq!(elos, [191.0, 0.0, 382.0]);
    }
}
