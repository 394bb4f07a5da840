//! Positions and files that commands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hexkin_core::{Game, GameType, Registry};
use hexkin_record::read_games;

use crate::output;

#[derive(clap::Args)]
pub struct PositionArg {
    /// A game and its moves (hex:9 e5 swap c4), or a file with a saved game, or - for standard input
    #[arg(value_name = "POSITION", required = true)]
    words: Vec<String>,
}

/// A game, and the file that it came from.
pub struct Loaded {
    pub game: Game,
    pub source: Option<Source>,
}

pub struct Source {
    pub path: PathBuf,
    pub has_more_games: bool,
}

impl Loaded {
    /// Refuses to write this one game over the many that it came from.
    pub fn check_overwrite(&self, target: &Path) -> Result<()> {
        let holds_more =
            |source: &Source| source.has_more_games && output::is_same_file(&source.path, target);
        if self.source.as_ref().is_some_and(holds_more) {
            bail!(
                "{} holds other games too, which would be lost; give another file",
                target.display()
            );
        }
        Ok(())
    }
}

impl PositionArg {
    #[cfg(feature = "full-screen")]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// With no words, this is the start of the registry's first game.
    pub fn load(&self, registry: &Registry) -> Result<Loaded> {
        if let [word] = &self.words[..]
            && registry.game(word).is_err()
            && (word == "-"
                || word.contains(['/', '\\', '.']) && !word.contains(' ')
                || Path::new(word).exists())
        {
            return load_file(Path::new(word), registry);
        }
        let mut words = self.words.iter().flat_map(|word| word.split_whitespace());
        let spec = words.next().or(registry.games().first().map(GameType::name));
        let mut game = Game::new(&registry.rules(spec.unwrap_or_default())?);
        game.play_all(words)?;
        Ok(Loaded { game, source: None })
    }
}

fn load_file(path: &Path, registry: &Registry) -> Result<Loaded> {
    let mut games = read_games(open(path)?, registry);
    let Some(first) = games.next() else { bail!("{}: there is no game here", name_of(path)) };
    let game = first.with_context(|| name_of(path))?;
    let has_more_games = games.next().is_some();
    if has_more_games {
        output::note(format!("{} holds more than one game; this is the first", name_of(path)));
    }
    Ok(Loaded { game, source: Some(Source { path: path.to_owned(), has_more_games }) })
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// A file's name in messages.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}
