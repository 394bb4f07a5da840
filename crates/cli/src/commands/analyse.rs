//! `analyse`: what the search thinks of a position.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use hexkin_app::text::chance;
use hexkin_core::{Game, Registry};
use hexkin_draw::result_text;
use hexkin_engine::{Analysis, Candidate, Proof};
use hexkin_lab::Table;
use serde_json::{Value, json};

use crate::args::SearchArgs;
use crate::input::PositionArg;
use crate::{interrupt, output};

/// Find the best moves in a position, with their chances
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin analyse {game:81} {move}
  hexkin analyse game.json --player max
  hexkin analyse {game:45},swap=off --player mcts:sims=100000 --seed 1 --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    search: SearchArgs,
    /// How many moves to list at most
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let game = self.position.load(registry)?.entry.game;
        let (spec, seed) = self.search.resolve()?;
        let mut searcher = spec
            .searcher(seed)
            .with_context(|| format!("{spec} does not search; give a level or mcts"))?;
        if game.is_over() {
            bail!("the game is over: {}", result_text(&game));
        }
        let started = Instant::now();
        let analysis = searcher.analyse(&game, self.count.into(), &interrupt::control())?;
        output::note(format!(
            "{} simulations in {:.2} s",
            analysis.sims,
            started.elapsed().as_secs_f64()
        ));
        spec.outside_failure().into_iter().for_each(output::warn);
        let player = spec.searched_by();
        if game.opens_under_pie_rule() && player != spec.to_string() {
            output::warn("an outside engine is not asked for an opening under the pie rule");
        }
        if self.json {
            let entry = |c: &Candidate| json!({ "move": c.mv.text(game.board()), "value": c.value, "sims": c.sims, "proved": c.proof.is_some() });
            return output::print(output::json_answer(json!({
                "game": game.rules().spec().to_string(),
                "to_move": game.to_move(),
                "player": player,
                "seed": seed,
                "sims": analysis.sims,
                "moves": analysis.moves.iter().map(entry).collect::<Vec<Value>>(),
            }))?);
        }
        let screen = output::screen();
        let pie = if game.opens_under_pie_rule() {
            "The opponent may swap, so the most even opening is best.\n"
        } else {
            ""
        };
        let table = table(&game, &analysis).text(screen.width());
        output::print(format!(
            "{}\nSearched by {player}, seed {seed}.\n{pie}\n{table}",
            screen.game(&game, None)
        ))
    }
}

fn table(game: &Game, analysis: &Analysis) -> Table {
    let mut table = Table::new();
    table.row("move", ["chance", "simulations"]);
    for candidate in &analysis.moves {
        let proved = candidate.proof.map(Proof::winner);
        table.row(
            candidate.mv.text(game.board()),
            [chance(candidate.value, proved, game.to_move()), candidate.sims.to_string()],
        );
    }
    table
}
