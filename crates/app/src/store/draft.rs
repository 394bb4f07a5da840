//! A study's files: the user's own, which change only when they save, and a draft, which has every
//! edit until then.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use hexkin_core::tree::NodeId;
use hexkin_core::{GameTree, Registry, Rules};
use hexkin_files::{OwnFiles, is_same_file};
use hexkin_record::Entry;

use super::file::StateFile;
use super::{Kept, STUDIES, Storage, passing_over, v1};

/// An unsaved study, as its file sums it up.
pub struct ListedDraft {
    /// Its file.
    pub path: PathBuf,
    /// When it was last edited.
    pub time: SystemTime,
    /// The game's spec.
    pub game: String,
    /// How many moves its main line has.
    pub moves: usize,
    /// The user's files that it came from or was saved in.
    pub sources: Vec<PathBuf>,
}

/// A file that holds more than the game that was read from it, so that the game must not replace it.
pub struct FullerSource {
    /// The file.
    pub path: PathBuf,
    /// What else it holds, such as `other games`.
    pub more: String,
}

impl FullerSource {
    /// Why nothing is written to `target`, which is this file.
    pub fn refusal(&self, target: &Path) -> anyhow::Error {
        let (name, more) = (target.display(), &self.more);
        anyhow!("{name} holds {more} too, which would be lost; give another file")
    }
}

/// Keeps a study's unsaved work through a kill.
pub struct Draft {
    /// The file that the study came from or was last saved in, if it may be saved there again.
    pub save: Option<PathBuf>,
    /// The files of the user's naming that hold nothing but this study.
    pub files: OwnFiles,
    /// The file that the study came from, if it may not be saved there.
    pub fuller_source: Option<FullerSource>,
    /// Whether there are edits that the user has not saved.
    pub(crate) is_unsaved: bool,
    pub(crate) file: StateFile,
}

impl Draft {
    /// For a study with no edits yet.
    pub fn new(storage: &Arc<Storage>, rules: &Rules) -> Draft {
        let file = StateFile::new(storage, STUDIES, rules);
        Draft {
            save: None,
            files: OwnFiles::default(),
            fuller_source: None,
            is_unsaved: false,
            file,
        }
    }

    /// The drafts of games that the registry has, the newest first, and a warning for each damaged one.
    pub fn list(storage: &Storage, registry: &Registry) -> (Vec<ListedDraft>, Vec<String>) {
        let (mut drafts, mut damaged) = (Vec::new(), Vec::new());
        for (time, path) in storage.newest_first(STUDIES) {
            match storage.store.read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)) {
                Ok(v1::Summary { game, moves, study, .. }) => {
                    let files = study.files.into_iter().map(|file| file.path);
                    let fuller = study.source.map(|source| source.path);
                    let sources = study.save.into_iter().chain(fuller).chain(files).collect();
                    drafts.push(ListedDraft { path, time, game, moves: moves.len(), sources });
                }
                Err(error) => damaged.push(passing_over(&path, &error)),
            }
        }
        drafts.retain(|draft| registry.can_open(&draft.game));
        (drafts, damaged)
    }

    /// Takes over a draft, with its tree and the node that was shown.
    ///
    /// # Errors
    /// If it is open elsewhere, or cannot be read.
    pub fn resume(
        storage: &Arc<Storage>,
        registry: &Registry,
        path: &Path,
    ) -> Result<(Draft, GameTree, Option<NodeId>)> {
        let read = || {
            let (file, bytes) = StateFile::take_over(storage, path)?;
            let v1::Summary { study, .. } = serde_json::from_slice(&bytes)?;
            let (tree, files) =
                (v1::read_entry(&bytes, registry)?.tree(), v1::load_files(study.files)?);
            let shown = tree.nodes().nth(study.shown);
            let fuller_source =
                study.source.map(|v1::Source { path, more }| FullerSource { path, more });
            let draft = Draft { save: study.save, files, fuller_source, is_unsaved: true, file };
            draft.note_in_ledger();
            anyhow::Ok((draft, tree, shown))
        };
        read().with_context(|| path.display().to_string())
    }

    fn note_in_ledger(&self) {
        let sentence = format!(
            "Your unsaved study is kept in {}. To go on with it:",
            self.file.path.display()
        );
        let kept = Kept { sentence, command: vec!["study".into(), "--resume".into()] };
        let mut ledger = self.file.storage.ledger();
        let key = (STUDIES, Some(self.file.path.clone()));
        ledger.kept.remove(&key);
        ledger.kept.extend(self.file.exists.then_some((key, kept)));
    }

    pub(crate) fn keep(&mut self, tree: &GameTree, shown: NodeId) -> Result<()> {
        self.is_unsaved = true;
        let stored = v1::Study {
            shown: tree.nodes().position(|node| node == shown).unwrap_or(0),
            save: v1::store_path(self.save.as_deref()),
            files: v1::store_files(&self.files),
            source: self.fuller_source.as_ref().and_then(|FullerSource { path, more }| {
                Some(v1::Source { path: v1::store_path(Some(path))?, more: more.clone() })
            }),
        };
        let line = v1::record_with(&Entry::from(tree.clone()), "study", stored)?;
        self.file.storage.clone().save(|| self.file.write(line).map(|()| self.note_in_ledger()))
    }

    /// Saves the tree in a file of the user's. The draft goes only if that succeeds.
    pub(crate) fn save_as(&mut self, tree: &GameTree, path: &Path) -> Result<()> {
        if let Some(source) = &self.fuller_source
            && is_same_file(&source.path, path)
        {
            return Err(source.refusal(path));
        }
        self.file.storage.clone().save(|| {
            self.file.storage.write_game(path, &Entry::from(tree.clone()), &mut self.files)?;
            self.save = Some(path.to_owned());
            self.discard();
            Ok(())
        })
    }

    pub(crate) fn discard(&mut self) {
        self.file.remove();
        self.is_unsaved = false;
        self.note_in_ledger();
    }
}
