//! `show`: one position.

use std::path::PathBuf;

use anyhow::Result;
use hexkin_core::{Game, Registry};
use hexkin_draw::Picture;
use hexkin_record::json_line;

use crate::input::PositionArg;
use crate::output;
use crate::screen::Screen;

type Render = fn(&Game) -> String;

const FORMATS: [(&str, Render); 4] = [
    ("txt", |game| Screen::PLAIN.game(game, None)),
    ("svg", |game| Picture::of(game).svg()),
    ("json", json_line),
    ("jsonl", json_line),
];

/// Draw a position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin show hex:7 d4 swap c5
  hexkin show nex:5 c3/d2 b4/c2 --json
  hexkin show game.json --output game.txt")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Print the game's record
    #[arg(long)]
    json: bool,
    /// Write to a file, whose extension picks the format: .txt, .svg or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let loaded = self.position.load(registry)?;
        let game = &loaded.game;
        if let Some(path) = &self.output {
            let render = output::format_of(path, &FORMATS)?;
            loaded.check_overwrite(path)?;
            output::write_file(path, render(game))?;
        }
        match (self.json, &self.output) {
            (true, _) => output::print(json_line(game)),
            (false, None) => output::print(Screen::of_stdout().game(game, None)),
            (false, Some(_)) => Ok(()),
        }
    }
}
