//! Games in files and links: reading them as people save them, and writing them without losing
//! anything unannounced.
//!
//! ```
//! use hexkin_core::{Registry, Winner};
//! use hexkin_record::{Format, read_games};
//!
//! let registry = Registry::new().with(hexkin_hex::game());
//! let file = "(;FF[4]GM[11]SZ[2];B[a1];W[b1];B[a2])";
//! for entry in read_games(file.as_bytes(), &registry) {
//!     let entry = entry?;
//!     assert_eq!(entry.game.winner(), Some(Winner::First));
//!     assert_eq!(entry.write(Format::Moves)?.text, "hex:2 a1 b1 a2\n");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod explorer;
mod fault;
mod json;
mod limits;
mod link;
mod list;
mod named_game;
mod page_link;
mod read;
mod sgf;
mod text;
mod transposed;
mod write;
mod written;

pub use entry::Entry;
pub use explorer::{Continuation, Explored, Explorer, Listing};
pub use json::json_line;
pub use link::is_link;
pub use list::layout::{LINES_IN_DOUBT, Lines};
pub use named_game::NamedGame;
pub use page_link::is_page_link;
pub use read::{Games, ReadError, read_games};
pub use write::Format;
pub use written::{WriteError, Written};

/// The game of all the other programs' formats that name none.
const HEX: &str = "hex";
