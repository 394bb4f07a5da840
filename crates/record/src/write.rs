//! The formats that a game can be written in, and what each cannot hold.

use hexkin_core::{Concession, Move};

use crate::limits::{self, MAX_BYTES, MAX_WRITTEN_BYTES};
use crate::{Entry, HEX, WriteError, Written, json, link, list, sgf};

/// A way to write a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line of JSON.
    Json,
    /// SGF, which for Hex is as HexGui has it.
    Sgf,
    /// The spec and the moves, on one line.
    Moves,
    /// A link to HexWorld.
    Link,
}

impl Entry {
    /// The game in a format.
    ///
    /// # Errors
    /// If the format cannot hold the game, or the text could not be read back: see [`WriteError`].
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        let (game, spec) = (&self.game, self.game.rules().spec());
        let mut written = match format {
            Format::Json => Written { text: json::write(&self.record()), left_out: Vec::new() },
            Format::Sgf => sgf::write(&self.tree())?,
            _ if game.setup().is_some() => return Err(WriteError::Setup),
            Format::Moves => {
                Written { text: list::write(game), left_out: self.beyond_moves(false) }
            }
            Format::Link if spec.name() == HEX && !spec.is_misere() && spec.handicap() == 0 => {
                Written { text: link::write(game), left_out: self.beyond_moves(true) }
            }
            Format::Link => return Err(WriteError::NoLink(spec.to_string())),
        };
        let limit =
            if limits::is_own(written.text.as_bytes()) { MAX_WRITTEN_BYTES } else { MAX_BYTES };
        if written.text.len() > limit {
            return Err(WriteError::TooLarge(limit));
        }
        written.left_out.splice(..0, self.left_out.iter().cloned());
        Ok(written)
    }

    /// What a move list, or a link, cannot hold.
    fn beyond_moves(&self, is_link: bool) -> Vec<String> {
        let (game, mut left_out) = (&self.game, Vec::new());
        if self.has_tree() && self.tree().has_variations() {
            left_out.push("variations".to_owned());
        }
        if game.rules().game_type().rule_file().is_some() {
            left_out.push("the rule file".to_owned());
        }
        if !self.notes.is_empty() {
            left_out.push("names, dates and comments".to_owned());
        }
        let shows_result = !game.is_over()
            || game.position().outcome().is_some()
            || game.is_cut_off()
            || game.moves().last() == Some(&Move::Resign)
            || is_link && game.concession().is_some_and(|how| how != Concession::Time);
        if !shows_result {
            left_out.push("the result".to_owned());
        }
        if is_link && !game.rules().spec().pie_rule() {
            left_out.push("swap=off".to_owned());
        }
        left_out
    }
}
