//! The losses and the matches of a run. The learner and the gate each have a file of their own.
//!
//! The types that are stored are frozen: fields may only be added.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use hexkin_engine::Pentanomial;
use hexkin_files::overwrite;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::folder::{RunFolder, read_small_file};
use crate::GateResult;

const FORMAT: u32 = 1;
const MIN_GAMES_FOR_ELO: u64 = 10;
const LOSSES: &str = "losses.json";
const MATCHES: &str = "matches.json";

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
    /// The same against the run's fixed opponent.
    #[serde(default)]
    fixed: [u32; 5],
}

/// The losses and the matches of a run so far.
pub struct History {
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
    pub(super) fn new(
        positions: u64,
        result: Option<GateResult>,
        fixed: Pentanomial,
        promoted: bool,
    ) -> Match {
        let [pairs, fixed] = [result.map(|result| result.pairs).unwrap_or_default(), fixed]
            .map(|pairs| pairs.counts().map(|count| count as u32));
        Match { positions, pairs, promoted, fixed }
    }

    fn against_best(&self) -> Pentanomial {
        self.pairs.map(u64::from).into()
    }

    /// Its lead over the fixed opponent, if they have met often enough. One even pair is added, or a clean sweep
    /// would be worth an infinite lead.
    pub(super) fn elo(&self) -> Option<f64> {
        let mut pairs = Pentanomial::from(self.fixed.map(u64::from));
        (pairs.games() >= MIN_GAMES_FOR_ELO).then(|| {
            pairs.add(2);
            pairs.elo()
        })
    }

    fn fixed_games(&self) -> u32 {
        2 * self.fixed.iter().sum::<u32>()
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
    let line = serde_json::to_string(&Stored { format: FORMAT, entries })? + "\n";
    overwrite(&folder.root().join(name), line.as_bytes())
}

/// Stores a loss, and gives it in words.
pub(super) fn add_loss(folder: &RunFolder, loss: Loss) -> Result<String> {
    let mut history = History::of(folder)?;
    history.losses.push(loss);
    write(folder, LOSSES, &history.losses)?;
    Ok(format!("loss {:.3} for moves and {:.3} for values", loss.policy, loss.value))
}

/// Stores a match, and gives it in words.
pub(super) fn add_match(folder: &RunFolder, entry: Match) -> Result<String> {
    let mut history = History::of(folder)?;
    history.matches.push(entry);
    write(folder, MATCHES, &history.matches)?;
    let pairs = entry.against_best();
    let mut parts = Vec::from_iter(
        entry.elo().map(|elo| format!("Elo {elo:+.0} in {} games", entry.fixed_games())),
    );
    parts.extend(
        pairs.score().map(|score| {
            format!("{:.0}% in {} games against the best", 100.0 * score, pairs.games())
        }),
    );
    parts.push(entry.verdict().to_owned());
    Ok(parts.join("; "))
}

impl History {
    /// What the Elo figures mean.
    pub const ELO_NOTE: &str = "Each Elo is from a match against one fixed opponent: the run's first \
        weights, or playouts if it began from nothing.";

    /// That of the run whose best weights are in this file.
    ///
    /// # Errors
    /// If there is no such run, or its history cannot be read.
    pub fn beside(output: &Path) -> Result<History> {
        History::of(&RunFolder::beside(output))
    }

    pub(super) fn of(folder: &RunFolder) -> Result<History> {
        if !folder.root().is_dir() {
            bail!("there is no training run at {}", folder.root().display());
        }
        Ok(History { losses: read(folder, LOSSES)?, matches: read(folder, MATCHES)? })
    }

    /// A table of the losses. Its first row has the headings.
    pub fn loss_rows(&self) -> Vec<Vec<String>> {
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

    /// A table of the matches. Its first row has the headings.
    pub fn match_rows(&self) -> Vec<Vec<String>> {
        let headings = ["positions", "games", "score", "Elo", "in games", "gate"];
        let row = |entry: &Match| {
            vec![
                entry.positions.to_string(),
                entry.against_best().games().to_string(),
                entry
                    .against_best()
                    .score()
                    .map_or("-".into(), |score| format!("{:.0}%", 100.0 * score)),
                entry.elo().map_or("-".into(), |elo| format!("{elo:+.0}")),
                entry.fixed_games().to_string(),
                entry.verdict().into(),
            ]
        };
        [headings.map(Into::into).into()].into_iter().chain(self.matches.iter().map(row)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_elo_is_that_against_the_fixed_opponent_however_many_gates_were_won() {
        // With the even pair that is added, these score 75% and 25%.
        let won =
            |fixed: [u32; 5]| Match { positions: 0, pairs: [0, 0, 0, 0, 9], promoted: true, fixed };
        let matches = [[0, 0, 2, 0, 3], [3, 0, 2, 0, 0], [0, 0, 0, 0, 1]].map(won);
        let rows = History { losses: Vec::new(), matches: matches.into() }.match_rows();
        assert_eq!(
            rows.iter().map(|row| &row[3][..]).collect::<Vec<&str>>(),
            ["Elo", "+191", "-191", "-"]
        );
    }
}
