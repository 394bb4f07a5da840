//! Games in files: reading them as people save them, and writing them without losing anything.
//!
//! ```
//! use hexkin_core::{Registry, Winner};
//!
//! let registry = Registry::new().with(hexkin_hex::game());
//! let file = r#"{"game": "hex:2", "moves": ["a1", "b1", "a2"]}"#;
//! for game in hexkin_record::read_games(file.as_bytes(), &registry) {
//!     assert_eq!(game?.winner(), Some(Winner::First));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod json;
mod read;
mod write;

pub use read::{ReadError, read_games};
pub use write::{json_line, replace_file};
