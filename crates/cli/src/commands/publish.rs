//! `publish`: a page that needs no server.

use std::path::PathBuf;

use anyhow::Result;
use hexkin_app::store::cache_folder;
use hexkin_app::text::program_name;
use hexkin_core::{GameType, Rules};
use hexkin_scaffold::BrowserBuild;
use hexkin_web::Publication;

use crate::{Program, output, rule_files};

/// Write a page that needs no server, on which anyone can play your games
#[derive(clap::Args)]
#[command(
    after_help = "It builds this program for the browser, which takes Rust and a few minutes the first time.

Examples:
  hexkin publish --output site   all the games
  hexkin publish {game:49} --output site   one game, which opens at this size
  hexkin publish wedge.toml --output site   your own rules, for play-testers"
)]
pub struct Args {
    /// The games or rule files, each with the size and options that the page begins with [default: all]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The folder to write. It must be new or empty, or hold a page that was published before
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// The folder with this program's Cargo.toml [default: where it came from]
    #[arg(long, value_name = "FOLDER")]
    source: Option<PathBuf>,
}

impl Args {
    pub fn run(self, Program { registry, featured, source }: &Program) -> Result<()> {
        let all = registry.games().iter().map(GameType::name).map(str::to_owned).collect();
        let specs =
            [&self.games, featured].into_iter().find(|specs| !specs.is_empty()).unwrap_or(&all);
        let games = specs.iter().map(|spec| rule_files::rules(registry, spec));
        let page =
            Publication::new(&self.output, &games.collect::<Result<Vec<Rules>>>()?, registry)?;
        let build = BrowserBuild::of_this_program(
            self.source.as_deref(),
            !featured.is_empty(),
            source.as_deref(),
        )?;
        let program = build.run(cache_folder().ok().as_deref())?;
        for spec in &page.unlearned {
            output::warn(format!(
                "the computer has not learned {spec}, so it may play badly. To teach it, run `{} train {spec}`, and publish again",
                program_name()
            ));
        }
        page.write(program)?.iter().for_each(|backup| output::note(backup.to_string()));
        let folder = self.output.to_string_lossy();
        output::print(format!(
            "Wrote the page to {folder}. Put that folder on any file host, or try it here:\n\n  python3 -m http.server --bind 127.0.0.1 --directory {}\n",
            shlex::try_quote(&folder)?
        ))
    }
}
