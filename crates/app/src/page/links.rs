//! A game that has come as a link to a published page.

use anyhow::Result;
use hexkin_core::Seat;
use hexkin_record::Entry;
use serde_json::{Value, json};

use super::{Lobby, catalogue};
use crate::Activity;
use crate::play::Table;
use crate::store::{PlayedGame, SavedGame};

impl Lobby<'_> {
    /// A link with no move offers its rules. A game that is on goes on between the same players, and takes
    /// the place of its own earlier turns in the history. Anything else is studied.
    pub(super) fn open_link(&self, mut entry: Entry) -> Result<Value> {
        let (context, game) = (self.0.context(), entry.game.clone());
        let is_plain =
            |entry: &Entry| !entry.tree().has_variations() && entry.notes.comments.is_empty();
        if game.moves().is_empty() && game.setup().is_none() && is_plain(&entry) {
            context.registry.adopt(game.rules().game_type().clone());
            return Ok(json!({ "choice": catalogue::choice(game.rules()) }));
        }
        let names = [&entry.notes.first, &entry.notes.second].map(Option::as_deref);
        let is_known = |name: &&str| *name != "guest" && context.player(name).is_ok();
        let players = names.map(|name| name.filter(is_known).unwrap_or("human").to_owned());
        let leads_here = |played: &PlayedGame| {
            played.winner.is_none()
                && played.players == ["human"; 2]
                && played.read(&context.storage, &context.registry).is_ok_and(|earlier| {
                    is_plain(&earlier)
                        && game.moves().starts_with(earlier.game.moves())
                        && earlier.game.after(0).position() == game.after(0).position()
                })
        };
        let mut earlier = context.history().games;
        earlier.retain(|played| players == ["human"; 2] && leads_here(played));
        if !is_plain(&entry) || game.is_over() && earlier.is_empty() {
            return self.open_study(entry.tree(), Vec::new());
        }
        // The names that were only specs would be out of date after a rematch.
        for name in [&mut entry.notes.first, &mut entry.notes.second] {
            name.take_if(|name| is_known(&name.as_str()));
        }
        let mut saved = SavedGame::against(entry, Seat::First, "human");
        saved.change(players.map(Some), None);
        let mut table = Table::new(context, saved)?;
        let is_saved = table.bulletin().warning.is_none();
        let answer = self.open_table(table)?;
        if is_saved {
            let store = &context.storage.store;
            earlier.iter().for_each(|played| self.0.close(&played.path));
            // A link often opens in a new tab. If play goes on in the old one, that saves its game again.
            let is_free = |played: &&PlayedGame| {
                context.is_published() || store.claim(&played.path).is_some()
            };
            let free = earlier.iter().filter(is_free);
            free.for_each(|played| store.remove(&played.path));
        }
        Ok(answer)
    }
}
