//! Files of games, read one game at a time.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use hexkin_core::words::{listed, printable};
use hexkin_core::{Notes, Registry};
use hexkin_lab::{Archive, ArchiveResult, Counted, RunResult};
use hexkin_record::{
    Entry, Games, LINES_IN_DOUBT, Lines, NamedGame, ReadError, is_link, read_games,
};

use crate::{files, output};

/// An archive may leave out something else in every game, and the message must stay short.
const MAX_KINDS: usize = 8;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LinesName {
    /// A game goes on over its lines
    Joined,
    /// Each line is a game
    Separate,
}

#[derive(clap::Args, Clone, Default)]
pub struct GameArg {
    /// The game of moves that come without a spec, or that are written as Go, such as {game:121}. Any other game is an error
    #[arg(long, value_name = "GAME")]
    pub game: Option<String>,
    /// How lines of moves without a spec make up games [default: as the moves show]
    #[arg(long, value_name = "HOW", requires = "game")]
    lines: Option<LinesName>,
    /// Whether the command has neither flag, so that an error must not advise them.
    #[arg(skip)]
    is_absent: bool,
}

impl GameArg {
    pub fn read<'a>(&self, input: impl Read + 'a, registry: &'a Registry) -> Result<Games<'a>> {
        let mut games = read_games(input, registry);
        if let Some(spec) = &self.game {
            games = games
                .expecting(NamedGame::new(&crate::rule_files::resolve(registry, spec)?, registry)?);
        }
        Ok(match self.lines {
            Some(LinesName::Joined) => games.with_lines(Lines::Joined),
            Some(LinesName::Separate) => games.with_lines(Lines::Separate),
            None => games,
        })
    }

    /// An error with its file, and the flag that mends it if there is one.
    pub fn explain(&self, name: &str, error: ReadError) -> Error {
        let advice = match error {
            ReadError::NoSpec { .. } => "; give it with --game NAME:SIZE",
            ReadError::Unexpected { .. } => ", which --game names",
            _ if error.needs_game() => "; if it is KataHex's Hex, say so with --game hex",
            _ => lines_advice(&error.to_string()),
        };
        let needs_convert = self.is_absent && !advice.is_empty();
        let detour =
            if needs_convert { " to convert, and use the file that it writes" } else { "" };
        anyhow!("{name}: {error}{advice}{detour}")
    }
}

#[derive(clap::Args)]
pub struct ArchiveArgs {
    /// Files of JSON, SGF, move lists or links, plain or in gzip, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub assumed: GameArg,
}

/// Where a game stands: the name of its file, and its number there.
pub type Place<'a> = (&'a str, u64);

/// How a pass over some archives went.
#[derive(Default)]
pub struct Pass {
    total: u64,
    failed: u64,
    /// What was left out, each with the number of times.
    losses: Vec<(String, u64)>,
    /// Whether anything in the files was put right or passed over.
    has_changes: bool,
}

impl ArchiveArgs {
    /// Gives `take` every game, or the error in its place, which it passes to [`Pass::fail`].
    pub fn each_game(
        &self,
        registry: &Registry,
        mut take: impl FnMut(&mut Pass, Place<'_>, Result<Entry>) -> Result<()>,
    ) -> Result<Pass> {
        let mut pass = Pass::default();
        for path in &self.files {
            let link = path.to_str().filter(|text| is_link(text));
            let name = printable(&link.map_or_else(|| name_of(path), |_| "the link".to_owned()));
            let input: Result<Box<dyn Read>> = match link {
                Some(link) => Ok(Box::new(io::Cursor::new(link.to_owned()))),
                None => open(path),
            };
            let mut games = match input {
                Ok(input) => self.assumed.read(input, registry)?,
                Err(error) => {
                    pass.total += 1;
                    take(&mut pass, (&name, 1), Err(error))?;
                    continue;
                }
            };
            for (number, read) in (1..).zip(&mut games) {
                pass.total += 1;
                if let Ok(entry) = &read {
                    warn(&name, number, entry);
                    pass.has_changes |= !entry.is_whole();
                }
                take(
                    &mut pass,
                    (&name, number),
                    read.map_err(|error| self.assumed.explain(&name, error)),
                )?;
            }
            warn_of_skipped_text(&name, &mut games);
            pass.has_changes |= games.has_other_text();
        }
        Ok(pass)
    }

    /// Refuses to replace one of the files, unless what is written `is_whole`.
    pub fn check_overwrite(&self, target: &Path, is_whole: bool) -> Result<()> {
        let is_source = self.files.iter().any(|source| files::is_same_file(source, target));
        ensure!(
            is_whole || !is_source || files::is_stdout(target),
            "{} holds more than would be written, which would be lost; give another file",
            target.display()
        );
        Ok(())
    }

    /// The figures of all the games. Those that are left out are named as they come.
    pub fn measure(&self, registry: &Registry) -> Result<(ArchiveResult, Pass)> {
        let mut archive = Archive::new();
        let pass = self.each_game(registry, |pass, (name, number), read| {
            let name = format!("{name}: game {number}");
            match read.map(|entry| archive.add(&name, &entry.game, &notes_with_id(&entry))) {
                Ok(Counted::Unfinished) => output::warn(format!("{name} is unfinished")),
                Ok(Counted::SetUp) => output::warn(format!("{name} has a set-up position")),
                Ok(Counted::Unplayed) => output::warn(format!("{name}: a player never moved")),
                Ok(Counted::Repeat) => output::warn(format!("{name} repeats an earlier game")),
                Ok(_) => {}
                Err(error) => {
                    archive.add_unreadable(&format!("{error:#}"));
                    pass.fail(&error);
                }
            }
            Ok(())
        })?;
        Ok((archive.result(), pass))
    }
}

/// A game's notes, with its id as its name (SGF's `GN`) if it has no other.
fn notes_with_id(entry: &Entry) -> Cow<'_, Notes> {
    let mut notes = Cow::Borrowed(&entry.notes);
    if let Some(id) = &entry.id {
        let root = notes.to_mut().sgf.entry(0).or_default();
        root.entry("GN".to_owned()).or_insert_with(|| vec![id.clone()]);
    }
    notes
}

#[derive(clap::Args)]
pub struct BesideArg {
    /// Show the figures of the games in these files beside those of the same games in a comparison
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub archive: Vec<PathBuf>,
}

/// The archive that is to stand beside a comparison, if there is one.
pub struct Beside(Option<ArchiveResult>);

impl BesideArg {
    /// Fails only if no game can be read, since the result names those that cannot.
    pub fn read(&self, registry: &Registry) -> Result<Beside> {
        if self.archive.is_empty() {
            return Ok(Beside(None));
        }
        let assumed = GameArg { is_absent: true, ..GameArg::default() };
        let archives = ArchiveArgs { files: self.archive.clone(), assumed };
        let (figures, pass) = archives.measure(registry)?;
        if !pass.has_games() {
            bail!("the archive has no game that can be read");
        }
        Ok(Beside(Some(figures)))
    }
}

impl Beside {
    pub fn add_to(&self, result: RunResult) -> RunResult {
        match (result, &self.0) {
            (RunResult::Comparison(result), Some(archive)) => result.beside(archive).into(),
            (result, Some(_)) => {
                output::warn("only a comparison can show an archive");
                result
            }
            (result, None) => result,
        }
    }
}

impl Pass {
    pub fn fail(&mut self, error: &Error) {
        self.failed += 1;
        output::note(format!("error: {error:#}"));
    }

    /// Leaves a game out because it is not wanted.
    pub fn pass_over(&mut self) {
        (self.total, self.has_changes) = (self.total - 1, true);
    }

    pub fn leave_out<'a>(&mut self, losses: impl IntoIterator<Item = &'a String>) {
        for loss in losses {
            match self.losses.iter().position(|(known, _)| known == loss) {
                Some(place) => self.losses[place].1 += 1,
                None if self.losses.len() < MAX_KINDS => self.losses.push((loss.clone(), 1)),
                None => {}
            }
        }
    }

    pub fn has_games(&self) -> bool {
        self.failed < self.total
    }

    /// Whether what was written holds all that the files did.
    pub fn is_whole(&self) -> bool {
        self.failed == 0 && self.losses.is_empty() && !self.has_changes
    }

    /// Says what was left out, and fails if any game did.
    pub fn finish(&self, verb: &str) -> Result<()> {
        if !self.losses.is_empty() {
            let counted = self
                .losses
                .iter()
                .map(|(loss, games)| format!("{loss} ({games} of {} games)", self.total));
            output::note(format!("warning: left out: {}", listed(counted, "and")));
        }
        if self.failed > 0 {
            bail!("{} of {} games could not be {verb}", self.failed, self.total);
        }
        Ok(())
    }
}

fn lines_advice(message: &str) -> &'static str {
    let advice = "; say which with --lines joined or --lines separate";
    if message.contains(LINES_IN_DOUBT) { advice } else { "" }
}

pub fn warn(name: &str, number: u64, entry: &Entry) {
    for warning in &entry.warnings {
        output::warn(format!("{name}: game {number}: {warning}{}", lines_advice(warning)));
    }
}

/// What was skipped after the last game that was read.
pub fn warn_of_skipped_text(name: &str, games: &mut Games<'_>) {
    for warning in games.take_warnings() {
        output::note(format!("warning: {name}: {warning}"));
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    let name = path.display().to_string();
    if path.is_dir() {
        bail!(
            "{name} is a folder; give a file in it, or several, as in {}",
            path.join("*.sgf").display()
        );
    } else if name.starts_with("http") && name.contains("://") {
        bail!(
            "hexkin downloads nothing, and {name} has no moves in it; save the game's record from that page, and give the file"
        );
    }
    files::open_input(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A file's name in messages.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}
