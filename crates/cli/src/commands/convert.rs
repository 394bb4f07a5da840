//! `convert`: every game in some files, in another format.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail, ensure};
use hexkin_app::text::counted;
use hexkin_core::Registry;
use hexkin_record::Format;

use crate::archives::{ArchiveArgs, Pass, Place};
use crate::files::{self, Output};
use crate::interrupt;
use crate::output::{self, printed};
use crate::records::To;

const FORMATS: [(&str, Format); 5] = [
    ("json", Format::Json),
    ("jsonl", Format::Json),
    ("sgf", Format::Sgf),
    ("moves", Format::Moves),
    ("txt", Format::Moves),
];

/// Write every game in the files in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin convert golem.hsgf --output games.sgf
  hexkin convert golem.hsgf --to sgf --output games/   a file for each game, as HexGui needs
  hexkin convert *.sgf --output all.jsonl
  hexkin convert game.json --to link")]
pub struct Args {
    #[command(flatten)]
    archives: ArchiveArgs,
    /// Of each file, take only game N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pick: Option<u64>,
    /// The format [default: by the extension of --output, or else json]
    #[arg(long, value_name = "FORMAT")]
    to: Option<To>,
    /// Write to a file, whose extension picks the format: .json, .jsonl, .sgf, .moves or .txt. A folder, such as games/, gets a file for each game
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        if let Some(path) = &self.output {
            let is_folder = path.is_dir() || path.to_string_lossy().ends_with(is_separator);
            return match is_folder && path != Path::new("-") {
                true => self.write_folder(path, registry),
                false => self.write_file(path, registry),
            };
        }
        let (format, mut out) =
            (self.to.unwrap_or(To::Json).into(), BufWriter::new(io::stdout().lock()));
        let pass =
            self.convert(format, registry, |_, text| printed(out.write_all(text.as_bytes())))?;
        printed(out.flush())?;
        pass.finish("converted")
    }

    fn write_file(&self, path: &Path, registry: &Registry) -> Result<()> {
        let format =
            self.to.map_or_else(|| output::format_of(path, &FORMATS), |to| Ok(to.into()))?;
        // Ending by an error, and not by the signal, clears away the unfinished file.
        let control = interrupt::control();
        let mut file = Output::create(path)?;
        let check = || {
            ensure!(!control.is_stopped(), "interrupted: {} is as it was", path.display());
            Ok(())
        };
        let mut count = 0;
        let pass = self.convert(format, registry, |_, text| {
            check()?;
            count += 1;
            file.write(text.as_bytes())
        })?;
        // The same Ctrl-C may have cut short a pipe that it was reading.
        check()?;
        let finished = pass.finish("converted");
        self.archives.check_overwrite(path, pass.is_whole())?;
        if pass.has_games() {
            file.commit()?;
        }
        if format == Format::Sgf && count > 1 && path.is_file() && !files::is_stdout(path) {
            output::note(
                "HexGui opens only the first game of a file. For a file for each game, give a \
                 folder: --to sgf --output games/",
            );
        }
        finished
    }

    /// A file is named for its source, and for the number by which `--pick` takes its game.
    fn write_folder(&self, folder: &Path, registry: &Registry) -> Result<()> {
        let format = self.to.unwrap_or(To::Json).into();
        let extension = FORMATS.iter().find(|(_, of)| *of == format).map_or("txt", |found| found.0);
        let (control, mut taken) = (interrupt::control(), BTreeSet::new());
        let (mut stem, mut last, mut count) = (String::new(), None, 0);
        let pass = self.convert(format, registry, |(source, number), text| {
            ensure!(!control.is_stopped(), "interrupted after {}", counted(count, "game"));
            let previous = last.replace((source.to_owned(), number));
            if previous.is_none_or(|(name, before)| name != source || before >= number) {
                stem = fresh_stem(source, &mut taken);
            }
            let path = folder.join(format!("{stem}-{number:04}.{extension}"));
            let is_source = |source: &PathBuf| files::is_same_file(source, &path);
            if path.exists() && self.archives.files.iter().any(is_source) {
                bail!("{} is one of the files to convert; give another folder", path.display());
            }
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            files::write_file(&path, text)?;
            count += 1;
            Ok(())
        })?;
        output::note(format!("Wrote {} in {}.", counted(count, "file"), folder.display()));
        pass.finish("converted")
    }

    fn convert(
        &self,
        format: Format,
        registry: &Registry,
        mut put: impl FnMut(Place<'_>, &str) -> Result<()>,
    ) -> Result<Pass> {
        let mut is_picked = self.pick.is_none();
        let pass = self.archives.each_game(registry, |pass, (name, number), read| {
            if self.pick.is_some_and(|pick| pick != number) {
                pass.pass_over();
                return Ok(());
            }
            is_picked = true;
            let converted = read.and_then(|entry| {
                let written =
                    entry.write(format).with_context(|| format!("{name}: game {number}"))?;
                pass.leave_out(written.left_out.iter().chain(&entry.ignored));
                Ok(written.text)
            });
            converted
                .inspect_err(|error| pass.fail(error))
                .map_or(Ok(()), |text| put((name, number), &text))
        })?;
        ensure!(is_picked, "there is no game {}", self.pick.unwrap_or_default());
        Ok(pass)
    }
}

/// Sources in different folders may have one name, and some systems ignore letter case.
fn fresh_stem(source: &str, taken: &mut BTreeSet<String>) -> String {
    let stem =
        Path::new(source).file_stem().unwrap_or_default().to_string_lossy().replace(' ', "-");
    let mut stems = [stem.clone()].into_iter().chain((2..).map(|copy| format!("{stem}.{copy}")));
    stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default()
}
