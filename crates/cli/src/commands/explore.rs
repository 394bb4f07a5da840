//! `explore`: what was played from a position.

use std::path::PathBuf;

use anyhow::Result;
use hexkin_app::{Context, explore, lock};
use hexkin_core::Registry;
use hexkin_record::Explorer;
use serde_json::json;

use crate::archives::{ArchiveArgs, Pass};
use crate::input::PositionArg;
use crate::{output, sitting};

#[derive(clap::Args)]
pub struct ExploredArg {
    /// The files of games to explore [default: your own finished games]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    archive: Vec<PathBuf>,
}

impl ExploredArg {
    /// `None` if no file is given.
    fn read(
        &self,
        position: &PositionArg,
        registry: &Registry,
    ) -> Result<Option<(Explorer, Pass)>> {
        let mut explorer = Explorer::default();
        let archives = ArchiveArgs { files: self.archive.clone(), ..position.as_archive() };
        let pass = archives.each_game(registry, |pass, (name, number), read| {
            match read.map(|entry| explorer.add(format!("{name}, game {number}"), &entry)) {
                Ok(true) => {}
                Ok(false) => output::warn(format!("{name}: game {number} has a set-up position")),
                Err(error) => pass.fail(&error),
            }
            Ok(())
        })?;
        Ok((!self.archive.is_empty()).then_some((explorer, pass)))
    }

    /// Gives the files to the analysis board. A broken game is named, and the rest are explored.
    pub fn give_to(&self, context: &Context, position: &PositionArg) -> Result<()> {
        *lock(&context.archive) =
            self.read(position, &context.registry)?.map(|(explorer, _)| explorer.into());
        Ok(())
    }
}

/// List what was played from a position, how often and with what score
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin explore {game}   the openings of your own games
  hexkin explore {game:169} {move} --archive golem/*.hsgf
  hexkin explore {game:169} --search championship --archive golem/*.hsgf")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    archive: ExploredArg,
    /// Take only the games with this text in a player's name, the event or the date
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let game = self.position.load(registry)?.entry.game;
        let own = || explore::own_games(&sitting::context(registry, 0), output::warn);
        let (explorer, pass) = self
            .archive
            .read(&self.position, registry)?
            .unwrap_or_else(|| (own(), Pass::default()));
        let explored = explorer.explore(&game, self.search.as_deref().unwrap_or_default());
        let screen = output::screen();
        output::print(if self.json {
            let mut answer = json!(explored);
            answer["game"] = json!(game.rules().spec().to_string());
            output::json_answer(answer)?
        } else {
            format!(
                "{}\n{}",
                screen.game(&game, None),
                explore::text(&game, &explored, screen.width())
            )
        })?;
        pass.finish("read")
    }
}
