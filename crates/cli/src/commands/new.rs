//! `new`: a crate or a rule file for a new game.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use hexkin_core::{GameType, Registry};
use hexkin_scaffold::write_crate;

use crate::{files, output, rule_files};

/// Write a rule file or a crate for a new game, ready to play, test and edit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin new trident --rules && hexkin play trident.toml   a rule file needs no build
  hexkin new trident && cd trident && cargo run -- play trident
  hexkin new trident --hexkin ../hexkin")]
pub struct Args {
    /// The name of the game, its crate and its folder
    name: String,
    /// Write the rule file NAME.toml, and no crate
    #[arg(long, conflicts_with = "hexkin")]
    rules: bool,
    /// Where the crate gets hexkin from [default: where this program came from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    hexkin: Option<String>,
}

impl Args {
    pub fn run(self, registry: &Registry, built_from: Option<&Path>) -> Result<()> {
        if self.rules {
            return write_rule_file(&self.name, registry);
        }
        let game = write_crate(&self.name, registry, self.hexkin.as_deref(), built_from)?;
        output::print(format!(
            "Wrote the crate {0}. Its rules are in {0}/src/lib.rs.\n\n  cd {0}\n  cargo run -- play {game}\n  cargo test\n",
            self.name
        ))
    }
}

fn write_rule_file(name: &str, registry: &Registry) -> Result<()> {
    let is_whole = rule_files::split(name).is_some_and(|(_, rest)| rest.is_empty());
    let path = if is_whole { name.to_owned() } else { format!("{name}.toml") };
    if fs::symlink_metadata(&path).is_ok() {
        bail!("{path} exists already, and is left as it is");
    }
    let base = registry.games().first().map_or("GAME", GameType::name);
    files::write_file(Path::new(&path), hexkin_rule_file::TEMPLATE.replace("GAME", base))?;
    let (program, path) = (hexkin_app::text::program_name(), shlex::try_quote(&path)?);
    output::print(format!(
        "Wrote the rule file {path}. Edit it, and then try:\n\n  {program} play {path}\n  {program} serve {path}\n  {program} check {path}\n"
    ))
}
