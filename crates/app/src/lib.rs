//! Playing, studying, learning and reviewing, written once for all of hexkin's front ends.
//!
//! An [`Activity`] takes commands, and owns the rules of play, the saving and the sentences. A front
//! end draws it, and turns keys and clicks into the same words that a person can type.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hexkin_app::play::Table;
//! use hexkin_app::store::{Folders, SavedGame};
//! use hexkin_app::{Activity, Context, Visitor};
//! use hexkin_core::{Game, Registry, Seat};
//!
//! let (registry, folder) = (Registry::new().with(hexkin_hex::game()), tempfile::tempdir()?);
//! let game = Game::new(&registry.rules("hex:5")?);
//! let context = Arc::new(Context::new(registry, Folders::within(folder.path().into()), 1));
//! let mut table = Table::new(&context, SavedGame::against(game, Seat::First, "easy"))?;
//!
//! table.type_line(Visitor::Host, "c3")?;
//! while table.is_busy() {
//!     table.tick()?;
//! }
//! assert_eq!(table.game().moves().len(), 2);
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! It reaches files through [`store::Store`], and threads through [`Workers`].
//! This crate is internal: it changes with the front ends.

mod activity;
pub mod clock;
mod context;
mod effort;
mod evaluation;
pub mod explore;
mod job;
pub mod learn;
pub mod openings;
pub mod page;
pub mod play;
pub mod rating;
mod reasons;
pub mod review;
pub mod store;
pub mod study;
pub mod text;

pub use activity::{Activity, Bulletin, Refused, Reply, Visitor, lock};
pub use context::Context;
pub use evaluation::{Evaluation, Judgement, Line};
pub use job::{Task, Threads, Workers};
pub use reasons::Explanation;
