//! Telling a second copy of a game from another game with the same moves.

use std::collections::BTreeSet;

use hexkin_core::{Game, Move, Notes, Winner, checksum};

use super::property;

/// The SGF properties in which sites number their games: the round, the name, the game's comment
/// (Little Golem) and the place (PlayHex).
const IDS: [&str; 4] = ["RO", "GN", "GC", "PC"];

/// Hashes of the games so far. A game's label is its date and its ids.
#[derive(Debug, Default)]
pub(super) struct SeenGames {
    /// The contents of the games that have come only without a label.
    unlabelled: BTreeSet<u64>,
    /// The contents of those that have come with one.
    labelled: BTreeSet<u64>,
    /// Their contents and labels together.
    labels: BTreeSet<u64>,
}

impl SeenGames {
    /// Notes a game, and says whether it is new. Some formats drop the label, so a game with none
    /// is a copy of a game with the same contents, whichever comes first.
    pub(super) fn insert(&mut self, game: &Game, notes: &Notes) -> bool {
        let contents = contents(game, notes);
        let date = notes.date.as_deref().map(str::trim);
        let ids = IDS.map(|name| property(notes, name));
        if date.is_none() && ids.iter().all(Option::is_none) {
            return !self.labelled.contains(&contents) && self.unlabelled.insert(contents);
        }
        self.labelled.insert(contents);
        self.labels.insert(hash(hash(contents, &[date]), &ids))
            && !self.unlabelled.remove(&contents)
    }
}

/// A hash of the rules, the players, the event, the moves and the winner.
fn contents(game: &Game, notes: &Notes) -> u64 {
    let [first, second] = [&notes.first, &notes.second].map(|name| name.as_deref().map(str::trim));
    let winner = game.winner().and_then(Winner::seat).map(|seat| ["first", "second"][seat.index()]);
    // A checksum of moves does not tell the two swaps from a pass.
    let swap = match game.moves().get(1) {
        Some(Move::Swap) => Some("sides"),
        Some(Move::SwapPieces) => Some("pieces"),
        _ => None,
    };
    let spec = game.rules().spec().to_string();
    hash(
        checksum::of_moves(game.moves()),
        &[Some(&spec), first, second, property(notes, "EV"), winner, swap],
    )
}

/// Of an earlier hash and some texts.
fn hash(earlier: u64, texts: &[Option<&str>]) -> u64 {
    let mut hash = earlier;
    for text in texts {
        hash = hash.rotate_left(5).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ text.map_or(0, |text| checksum::of_bytes(text.as_bytes()));
    }
    hash
}
