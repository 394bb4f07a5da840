//! `board`: the empty board, or its graph.

use anyhow::Result;
use hexkin_core::{Cell, Game, Registry, Rules};
use serde_json::{Value, json};

use crate::args::GAME_HELP;
use crate::output;
use crate::screen::Screen;

/// Draw a game's empty board, or print its graph
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hexkin board pex\n  hexkin board atoll:7 --json")]
pub struct Args {
    #[arg(help = GAME_HELP)]
    game: String,
    /// Print the cells, with their neighbours and polygons, and the regions
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let rules = registry.rules(&self.game)?;
        if self.json {
            output::print(output::json_line(&graph(&rules))?)
        } else {
            output::print(Screen::of_stdout().game(&Game::new(&rules), None))
        }
    }
}

fn graph(rules: &Rules) -> Value {
    let board = rules.board();
    let names = |cells: &[Cell]| cells.iter().map(|&cell| board.name(cell)).collect::<Vec<&str>>();
    let cells = board.cells().map(|cell| {
        let corners = board.polygon(cell).iter().map(|p| [p.x, p.y].map(|v| (v * 1e6).round() / 1e6 + 0.0));
        let polygon: Vec<[f64; 2]> = corners.collect();
        json!({ "name": board.name(cell), "neighbours": names(board.neighbours(cell)), "polygon": polygon })
    });
    let regions = board.regions().iter().enumerate().map(|(index, region)| {
        json!({
            "name": region.name(),
            "cells": names(region.cells()),
            "owner": rules.region_owner(index),
            "conducts": region.conducts().is_some(),
        })
    });
    json!({
        "game": rules.spec().to_string(),
        "cells": cells.collect::<Vec<Value>>(),
        "regions": regions.collect::<Vec<Value>>(),
    })
}
