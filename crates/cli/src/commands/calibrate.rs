//! `calibrate`: fit the levels to some weights.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hexkin_core::Registry;
use hexkin_engine::{Levels, Rung, Weights};
use hexkin_lab::Table;
use hexkin_train::Calibration;
use serde_json::{Value, json};

use super::train::cache;
use crate::args::{self, GAME_HELP, SeedArg, ThreadsArg};
use crate::{interrupt, output, progress};

/// Fit the levels to a game's weights, so that each keeps its strength when the weights improve
#[derive(clap::Args)]
#[command(
    after_help = "Level 1 is made even with a search by playouts, which needs no weights. Each further level is made to \
score 70% against the one below. The result is stored in the weights file.

Examples:
  hexkin calibrate {game},misere=on   the weights that train has put in the cache
  hexkin calibrate {game} --weights my.weights"
)]
pub struct Args {
    #[arg(value_name = "GAME", help = format!("{GAME_HELP}. The levels are fitted at this size, and serve for all"))]
    game: String,
    /// The weights file [default: the game's in the cache]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The simulations of the search by playouts that level 1 is even with [default: as before, or 16]
    #[arg(long, value_name = "SIMS", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    anchor: Option<u64>,
    /// How many games each level plays. The lowest play three times as many, and the highest a third
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = args::games())]
    games: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let rules = crate::rule_files::rules(registry, &self.game)?;
        let file = self
            .weights
            .clone()
            .map_or_else(|| cache().map(|cache| cache.weights_file(&rules)), Ok)?;
        ensure!(
            self.weights.is_some() || file.exists(),
            "{} has not been learned on this machine; train it first, or give --weights FILE",
            rules.spec()
        );
        let read = || {
            let weights = Weights::read(&file)
                .and_then(|weights| weights.check_game(&rules).map(|()| weights));
            weights.with_context(|| format!("cannot use {}", file.display()))
        };
        let weights = read()?;
        let mut calibration = Calibration::new(&rules, weights.clone());
        calibration.anchor_sims = self.anchor.unwrap_or(calibration.anchor_sims);
        calibration.games = self.games;
        calibration.seed = self.seed.or_new();
        calibration.threads = self.threads.count();

        let bar = progress::counter(&format!("of {} levels", Rung::all().len()))?;
        let fitted = calibration.fit(&interrupt::control(), |_, _| bar.inc(1));
        drop(bar);
        let fitted =
            fitted.with_context(|| format!("interrupted: {} is as it was", file.display()))?;
        let has_changed = read()?.to_bytes() != weights.to_bytes();
        ensure!(!has_changed, "{} has changed meanwhile, so it is left as it is", file.display());
        hexkin_files::overwrite(&file, &fitted.to_bytes())?;
        self.print(&fitted.levels(&rules), calibration.seed)
    }

    fn print(&self, levels: &Levels, seed: u64) -> Result<()> {
        let rows = Rung::all()
            .zip(levels.noises)
            .map(|(rung, noise)| (rung, noise, rung.network_sims(levels)));
        if self.json {
            let entry = |(rung, noise, sims): (Rung, f32, f64)| json!({ "level": rung.number(), "noise": noise, "sims": sims });
            let entries: Vec<Value> = rows.map(entry).collect();
            let answer = json!({ "seed": seed, "anchor": levels.anchor_sims, "levels": entries });
            return output::print(output::json_answer(answer)?);
        }
        let mut table = Table::new();
        table.row("level", ["rating", "root noise", "simulations"]);
        for (rung, noise, sims) in rows {
            table.row(
                rung.number().to_string(),
                [rung.rating().to_string(), format!("{noise:.2}"), format!("{sims:.1}")],
            );
        }
        output::print(format!(
            "Level 1 is even with mcts:sims={},weights=none (seed {seed}).\n\n{}",
            levels.anchor_sims,
            table.text(usize::MAX)
        ))
    }
}
