//! What hexkin's own front ends share, and a session must not know: files and sentences.
//!
//! | part | does |
//! |---|---|
//! | [`Autosave`] | saves a game in play after every change |
//! | [`History`] | reads those games back, and works out the ratings |
//! | [`Draft`] | keeps a study's unsaved work, and saves it where the user says |
//! | [`Course`] | walks through a game's lessons |
//! | [`words`] | puts events, evaluations and verdicts into English |
//!
//! It is no part of the `hexkin` crate's API, and changes with the front ends.

mod autosave;
mod course;
mod draft;
mod folders;
mod history;
mod openings;
mod saving;
mod stored;
pub mod words;

pub use autosave::{Autosave, Paused, Whereabouts};
pub use course::Course;
pub use draft::Draft;
pub use folders::{Damaged, cache_folder, games_folder, studies_folder};
pub use history::{History, PlayedGame};
pub use openings::{FAIR_RANGE, SWAP_RANGE, opening_picture, unjudged_openings};
pub use saving::format_to_save;
pub use stored::SavedGame;
