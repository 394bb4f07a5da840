//! The one position that a command is given: as words, as a link or in a file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use hexkin_app::store::FullerSource;
use hexkin_core::words::listed;
use hexkin_core::{Game, GameType, Registry};
use hexkin_record::{Entry, Format, Games, NamedGame, is_link};

use crate::archives::{ArchiveArgs, GameArg, name_of, open, warn, warn_of_skipped_text};
use crate::files::Fingerprint;
use crate::{files, output, records, rule_files};

#[derive(clap::Args)]
pub struct PositionArg {
    /// A game and its moves ({game:81} {move} {move}), a file (JSON, SGF or a move list), a link, or - for standard input
    #[arg(value_name = "POSITION", required = true)]
    words: Vec<String>,
    /// The size of the board, as in {game}:{size:81}
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<String>,
    /// In a file of many games, take game N [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pick: Option<u64>,
    /// Take the position after move N
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    assumed: GameArg,
}

/// A game, and where it came from.
pub struct Loaded {
    pub entry: Entry,
    pub source: Option<PathBuf>,
    /// What else the source holds.
    rest: Vec<String>,
}

impl From<Entry> for Loaded {
    fn from(entry: Entry) -> Loaded {
        Loaded { entry, source: None, rest: Vec::new() }
    }
}

impl Loaded {
    /// The source and its contents, if the game may be saved over it.
    pub fn own_file(&self) -> Option<(&Path, Fingerprint)> {
        let path = self
            .source
            .as_deref()
            .filter(|path| path.is_file() && self.fuller_source().is_none())?;
        Some((path, Fingerprint::of(&std::fs::read(path).ok()?)))
    }

    /// Refuses to replace the source with less than it had. A picture has no `format`.
    pub fn check_overwrite(&self, target: &Path, format: Option<Format>) -> Result<()> {
        if !self.source.as_ref().is_some_and(|source| files::is_same_file(source, target)) {
            return Ok(());
        }
        self.lost_by_writing(target, format)?.map_or(Ok(()), |source| Err(source.refusal(target)))
    }

    /// The source, if it holds more than a saved game would.
    pub fn fuller_source(&self) -> Option<FullerSource> {
        let path = self.source.as_deref().filter(|path| path.is_file())?;
        self.lost_by_writing(path, Some(records::format_to_save(path))).unwrap_or_else(|_| {
            let more = "something that this format cannot express".to_owned();
            Some(FullerSource { path: path.to_owned(), more })
        })
    }

    fn lost_by_writing(&self, path: &Path, format: Option<Format>) -> Result<Option<FullerSource>> {
        let mut lost = match format {
            Some(format) => self.entry.write(format)?.left_out,
            None => vec!["the game".to_owned()],
        };
        lost.extend(self.rest.iter().chain(&self.entry.ignored).cloned());
        if !self.entry.warnings.is_empty() {
            lost.push("what the warning names".to_owned());
        }
        let has_more = !lost.is_empty();
        Ok(has_more.then(|| FullerSource { path: path.to_owned(), more: listed(lost, "and") }))
    }
}

impl PositionArg {
    /// A position that is given in one word, with none of the flags.
    pub fn of(word: &str) -> PositionArg {
        PositionArg {
            words: vec![word.to_owned()],
            size: None,
            pick: None,
            after: None,
            assumed: GameArg::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.assumed.game.is_none() && self.size.is_none()
    }

    pub fn after(&self) -> Option<usize> {
        self.after
    }

    pub fn only_word(&self) -> Option<&str> {
        if let [word] = &self.words[..] { Some(word) } else { None }
    }

    /// The same words as the names of files, all of whose games are wanted.
    pub fn as_archive(&self) -> ArchiveArgs {
        ArchiveArgs {
            files: self.words.iter().map(PathBuf::from).collect(),
            assumed: self.assumed.clone(),
        }
    }

    /// With no words, this is the start of the registry's first game.
    pub fn load(&self, registry: &Registry) -> Result<Loaded> {
        self.cut(self.load_whole(registry)?)
    }

    /// The same with the moves beyond `--after` too.
    pub fn load_whole(&self, registry: &Registry) -> Result<Loaded> {
        let is_source =
            self.only_word().is_some_and(|word| is_link(word) || is_path(word, registry));
        anyhow::ensure!(
            !is_source || self.size.is_none(),
            "--size is for a game's name; a file has its own size"
        );
        Ok(match &self.words[..] {
            [link] if is_link(link) => {
                self.pick_from("the link", self.assumed.read(link.as_bytes(), registry)?)?
            }
            [word] if is_path(word, registry) => {
                let path = Path::new(word);
                let loaded =
                    self.pick_from(&name_of(path), self.assumed.read(open(path)?, registry)?)?;
                Loaded { source: Some(path.to_owned()), ..loaded }
            }
            _ => Entry::from(self.play_words(registry)?).into(),
        })
    }

    /// Leaves out the moves beyond `--after`.
    pub fn cut(&self, mut loaded: Loaded) -> Result<Loaded> {
        if let Some(count) = self.after {
            let game = &loaded.entry.game;
            let length = game.moves().len();
            if count > length {
                bail!("there is no position after move {count}: the game has {length}");
            }
            let earlier = game.after(count);
            if count < length || earlier.is_over() != game.is_over() {
                loaded.rest.push("the rest of the game".to_owned());
            }
            loaded.entry.follow(&earlier);
        }
        Ok(loaded)
    }

    fn play_words(&self, registry: &Registry) -> Result<Game> {
        if self.pick > Some(1) {
            bail!("--pick is for a file of many games");
        }
        let resolved = |word: Option<&String>| {
            word.map(|word| rule_files::resolve(registry, word)).transpose()
        };
        let (first, assumed) =
            (resolved(self.words.first())?, resolved(self.assumed.game.as_ref())?);
        let words = first.iter().chain(self.words.iter().skip(1));
        let mut words = words.flat_map(|word| word.split_whitespace()).peekable();
        let assumed = assumed.as_deref();
        let written = words.next_if(|word| assumed.is_none() || registry.game(word).is_ok());
        let spec = written.or(assumed).or(registry.games().first().map(GameType::name));
        let mut rules = registry.rules(spec.unwrap_or_default())?;
        // No move is a bare number, unless the board's cells are named so.
        let is_size = |word: &&str| size(word).is_ok() && rules.board().cell(word).is_err();
        if let Some(size) = self.size.as_deref().or_else(|| words.next_if(is_size)) {
            rules = registry.rules(&rules.spec().resized(size))?;
        }
        let mut game = Game::new(&rules);
        if let Some(assumed) = assumed
            && !NamedGame::new(assumed, registry)?.admits(game.rules().spec())
        {
            let found = game.rules().spec();
            bail!("this is a game of {found}, not of {assumed}, which --game names");
        }
        game.play_all(words)?;
        Ok(game)
    }

    fn pick_from(&self, name: &str, mut games: Games<'_>) -> Result<Loaded> {
        if self.after.is_none() {
            games = games.up_to_cursors();
        }
        let wanted = self.pick.unwrap_or(1);
        let Some((number, read)) = (1..=wanted).zip(&mut games).last() else {
            bail!("{name}: there is no game here")
        };
        if number < wanted && (read.is_ok() || number > 1) {
            bail!("{name} has no game {wanted}: it holds {number}");
        }
        let entry = read.map_err(|error| self.assumed.explain(name, error))?;
        warn(name, number, &entry);
        let has_more_games = number > 1 || games.next().is_some();
        if !has_more_games {
            warn_of_skipped_text(name, &mut games);
        } else if self.pick.is_none() {
            output::note(format!(
                "{name} holds more than one game; this is the first, and --pick N takes another"
            ));
        }
        let mut rest = Vec::new();
        if has_more_games {
            rest.push("other games".to_owned());
        }
        if games.has_other_text() {
            rest.push("other text".to_owned());
        }
        Ok(Loaded { entry, source: None, rest })
    }
}

fn size(text: &str) -> Result<String, &'static str> {
    let is_size = text.split('x').all(|side| side.parse::<std::num::NonZeroU16>().is_ok());
    is_size.then(|| text.to_owned()).ok_or("give a number, or for an oblong board two, as in 7x9")
}

pub fn is_path(word: &str, registry: &Registry) -> bool {
    let path = Path::new(word);
    if rule_files::split(word).is_some() {
        return false;
    } else if registry.game(word).is_err() {
        return word == "-"
            || word.contains(['/', '\\', '.']) && !word.contains(' ')
            || path.exists();
    }
    // A path may begin as a spec does: on Windows, `Y:` is a drive.
    let is_on_drive = word.split_once(':').is_some_and(|(_, rest)| rest.starts_with(['/', '\\']));
    let has_extension = word.rsplit_once('.').is_some_and(|(_, extension)| {
        !extension.is_empty() && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    registry.rules(word).is_err() && (is_on_drive || has_extension || path.exists())
}
