//! A folder of static files: the page, its program, and the weights of its games.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hexkin_core::{Registry, Rules};
use hexkin_engine::{Origin, Weights, WeightsSources};
use hexkin_files::{Backup, Fingerprint, overwrite, replace};
use hexkin_wasm::{PublishedGame, Site};

use crate::page;

const FORMAT: u32 = 1;
const PROGRAM: &str = "hexkin.wasm";

/// A page that is about to be written.
pub struct Publication {
    folder: PathBuf,
    site: Site,
    contents: BTreeMap<String, Vec<u8>>,
    /// The files of the page that is there now, with their checksums.
    earlier: BTreeMap<String, String>,
    /// The games that no weights have learned, as they are typed.
    pub unlearned: Vec<String>,
}

fn checksum(contents: &[u8]) -> String {
    format!("{:016x}", Fingerprint::of(contents).xxh3)
}

impl Publication {
    /// Gathers all but the program, and writes nothing.
    ///
    /// # Errors
    /// If the folder holds something else than a published page, a game is named twice, or weights cannot be read.
    pub fn new(folder: &Path, games: &[Rules], registry: &Registry) -> Result<Publication> {
        let earlier = earlier_files(folder)?;
        let mut site = Site { format: FORMAT, ..Site::default() };
        let mut contents: BTreeMap<String, Vec<u8>> =
            page::published_files().map(|(name, text)| (name.into(), text.into())).collect();
        // Rules that are edited on the page need it, whatever the games are.
        contents.insert(WeightsSources::FAMILY_FILE.into(), Weights::family().to_bytes());
        let mut unlearned = Vec::new();
        for (place, rules) in games.iter().enumerate() {
            let (game, spec) = (rules.game_type(), rules.spec());
            ensure!(
                games[..place].iter().all(|other| other.spec().name() != game.name()),
                "{} is named twice; name it once, since the page offers all its sizes and options",
                game.short_name()
            );
            site.games.push(PublishedGame {
                spec: spec.to_string(),
                rule_file: game.rule_file().map(Into::into),
            });
            // A rule file has the weights of the game that it is based on.
            for owner in registry.games().iter().filter(|owner| owner.weights() == rules.weights())
            {
                let Some(weights) = owner.weights() else { continue };
                let name = format!("{}.weights", checksum(weights));
                site.weights.insert(owner.name().to_owned(), name.clone());
                contents.insert(name, weights.to_vec());
            }
            let own = rules.weights().map(Weights::from_bytes).transpose()?;
            match Weights::best_for(rules)? {
                _ if own.is_some_and(|own| own.has_learned(rules)) => {}
                (Origin::Shipped | Origin::Cache, weights) => {
                    contents.insert(WeightsSources::file_name(rules), weights.to_bytes());
                }
                _ => unlearned.push(rules.typed_spec()),
            }
        }
        Ok(Publication { folder: folder.into(), site, contents, earlier, unlearned })
    }

    /// Writes the page with this program. A file that somebody has edited or added gets a backup if
    /// it is in the way, and is otherwise left alone.
    ///
    /// # Errors
    /// If the folder cannot be written.
    pub fn write(mut self, program: Vec<u8>) -> Result<Vec<Backup>> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make {}", self.folder.display()))?;
        self.contents.insert(PROGRAM.into(), program);
        self.site.files =
            self.contents.iter().map(|(name, bytes)| (name.clone(), checksum(bytes))).collect();
        let is_as_published = |name: &str| {
            let found = fs::read(self.folder.join(name)).map(|bytes| checksum(&bytes));
            found.is_ok_and(|found| {
                [&self.earlier, &self.site.files]
                    .iter()
                    .any(|files| files.get(name) == Some(&found))
            })
        };
        // The list comes first, so that a run that is cut short leaves a folder that is known as a page.
        overwrite(&self.folder.join(Site::FILE), &serde_json::to_vec_pretty(&self.site)?)?;
        let mut backups = Vec::new();
        for (name, bytes) in &self.contents {
            backups.extend(replace(&self.folder.join(name), bytes, |_| is_as_published(name))?);
        }
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !self.contents.contains_key(&name)
                && self.earlier.contains_key(&name)
                && is_as_published(&name)
            {
                fs::remove_file(entry.path()).ok();
            }
        }
        Ok(backups)
    }
}

/// Those of the page that is in a folder. Hidden files, such as `.git`, are no obstacle.
fn earlier_files(folder: &Path) -> Result<BTreeMap<String, String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        entries => {
            entries.with_context(|| format!("cannot use {} as a folder", folder.display()))?
        }
    };
    let site = fs::read(folder.join(Site::FILE))
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Site>(&bytes).ok());
    let other = entries
        .flatten()
        .map(|entry| entry.file_name())
        .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
        .min();
    match (site, other) {
        (Some(site), _) => Ok(site.files),
        (None, None) => Ok(BTreeMap::new()),
        (None, Some(other)) => bail!(
            "{} holds other files, such as {}, and is left as it is; give a new or empty folder",
            folder.display(),
            other.display()
        ),
    }
}
