//! `replay`: referee every game in some files.

use std::path::PathBuf;

use anyhow::{Result, bail};
use hexkin_core::{Game, Registry};
use hexkin_draw::result_text;
use hexkin_record::{json_line, read_games};
use serde_json::json;

use crate::{input, output};

/// Referee every game in the files, and print a line for each
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  hexkin replay games.jsonl
  echo '{"game":"hex:2","moves":["a1","b1","a2"]}' | hexkin replay - --json"#)]
pub struct Args {
    /// Files of JSON records, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print each game's record, or {"error":...} in its place
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (mut total, mut failed) = (0u64, 0u64);
        let mut report = |place: &str, game: Result<Game>| -> Result<()> {
            total += 1;
            failed += u64::from(game.is_err());
            match game {
                Ok(game) if self.json => output::print(json_line(&game)),
                Ok(game) => output::print(format!(
                    "{place}: {}: {}\n",
                    game.rules().spec(),
                    result_text(&game)
                )),
                Err(error) => {
                    let message = format!("{error:#}");
                    output::note(format!("error: {message}"));
                    if self.json {
                        output::print(output::json_line(&json!({ "error": message }))?)
                    } else {
                        Ok(())
                    }
                }
            }
        };
        for path in &self.files {
            let name = hexkin_core::words::printable(&input::name_of(path));
            match input::open(path) {
                Err(error) => report(&name, Err(error))?,
                Ok(file) => {
                    for (number, game) in (1u64..).zip(read_games(file, registry)) {
                        let game =
                            game.map_err(|error| anyhow::Error::new(error).context(name.clone()));
                        report(&format!("{name}, game {number}"), game)?;
                    }
                }
            }
        }
        if failed > 0 {
            bail!("{failed} of {total} games could not be refereed");
        }
        Ok(())
    }
}
