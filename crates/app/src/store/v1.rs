//! The files of games and drafts: JSON records with one more field, `sitting` for a game and `study`
//! for a draft.
//!
//! The record's `format` is the version of those too. These types are what users have on disk: they
//! may gain fields with defaults, and any other change is a new module beside this one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hexkin_core::{Registry, Winner};
use hexkin_files::{Fingerprint, OwnFiles};
use hexkin_record::{Entry, Format, read_games};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What is read of a file before its record is.
#[derive(Deserialize)]
pub struct Summary {
    pub game: String,
    #[serde(default)]
    pub moves: Vec<String>,
    pub winner: Option<Winner>,
    #[serde(default)]
    pub by: Vec<String>,
    #[serde(default)]
    pub sitting: Sitting,
    #[serde(default)]
    pub study: Study,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Sitting {
    pub first: String,
    pub second: String,
    pub clocks: Option<Clocks>,
    pub save: Option<PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<File>,
    pub unrated: Option<String>,
    /// The rating of the level that the person played, so that a later scale changes no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_rating: Option<f64>,
    /// Since 1970. Unlike the file's own time, it survives a copy.
    pub time_ms: Option<u64>,
}

impl Default for Sitting {
    fn default() -> Sitting {
        Sitting {
            first: "human".into(),
            second: "medium".into(),
            clocks: None,
            save: None,
            files: Vec::new(),
            unrated: Some("unknown".into()),
            opponent_rating: None,
            time_ms: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Clocks {
    pub start_ms: u32,
    pub increment_ms: u32,
    pub left_ms: [u32; 2],
}

#[derive(Serialize, Deserialize)]
pub struct File {
    pub path: PathBuf,
    pub length: u64,
    /// In hexadecimal, since many readers of JSON round so long a number.
    pub xxh3: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    /// The place in preorder of the node that was shown.
    pub shown: usize,
    pub save: Option<PathBuf>,
    pub files: Vec<File>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// The file that a study came from, if that holds `more` than the study.
#[derive(Serialize, Deserialize)]
pub struct Source {
    pub path: PathBuf,
    pub more: String,
}

pub fn read_entry(bytes: &[u8], registry: &Registry) -> Result<Entry> {
    Ok(read_games(bytes, registry).next().context("it holds no game")??)
}

/// A record's line of JSON, with one more field.
pub fn record_with(entry: &Entry, key: &str, field: impl Serialize) -> Result<String> {
    let mut record: Value = serde_json::from_str(&entry.write(Format::Json)?.text)?;
    record[key] = serde_json::to_value(field)?;
    Ok(record.to_string() + "\n")
}

/// Work may be resumed from another folder. JSON cannot hold a path that is not Unicode, so such a
/// one is forgotten.
pub fn store_path(path: Option<&Path>) -> Option<PathBuf> {
    std::path::absolute(path?).ok().filter(|path| path.to_str().is_some())
}

pub fn store_files(files: &OwnFiles) -> Vec<File> {
    let stored = |(path, Fingerprint { length, xxh3 })| {
        Some(File { path: store_path(Some(path))?, length, xxh3: format!("{xxh3:016x}") })
    };
    files.iter().filter_map(stored).collect()
}

pub fn load_files(stored: Vec<File>) -> Result<OwnFiles> {
    let mut files = OwnFiles::default();
    for File { path, length, xxh3 } in stored {
        files.adopt(&path, Fingerprint { length, xxh3: u64::from_str_radix(&xxh3, 16)? });
    }
    Ok(files)
}
