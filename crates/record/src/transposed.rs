//! On an oblong board, the swap of HexWorld and of Six transposes the board itself. That is our swap
//! of sides, if every later cell is transposed back.

use hexkin_core::{Game, Site};

use crate::text::run_of;

pub(crate) fn is_oblong(game: &Game) -> bool {
    let spec = game.rules().spec();
    spec.size() != spec.rows()
}

/// Our name for a cell of the transposed board. Any other word stays as it is.
pub(crate) fn our_name(word: &str) -> String {
    let (letters, number) = word.split_at(run_of(word.as_bytes(), |b| b.is_ascii_alphabetic()));
    match (letters.len(), number.parse::<u8>()) {
        (1..=2, Ok(row @ 1..)) => {
            let value = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a') + 1;
            let column = letters.bytes().fold(0, |sum, letter| 26 * sum + value(letter));
            Site::new(i32::from(row) - 1, column - 1).name()
        }
        _ => word.to_owned(),
    }
}
