//! What each visitor sees of a game.

use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use hexkin_core::{Colour, Move, Seat};
use hexkin_draw::{Picture, goal_text};
use serde_json::{Value, json};

use super::board::{board, rule_sheet, step_names, still};
use super::{Kind, Order, Room, Summary, pass_on};
use crate::play::{Request, Table};
use crate::{Activity, Refused, Reply, Visitor, lock};

/// A game on the page. Its host may be at a terminal, which then shares the table.
pub struct TableRoom {
    table: Arc<Mutex<Table>>,
    rules: Value,
}

impl TableRoom {
    /// The room of a table.
    ///
    /// # Errors
    /// If the registry lacks its game.
    pub fn new(table: Arc<Mutex<Table>>) -> Result<TableRoom> {
        let locked = lock(&table);
        let rules = rule_sheet(locked.game().rules());
        drop(locked);
        Ok(TableRoom { table, rules })
    }
}

fn player(table: &Table, visitor: Visitor, colour: Colour) -> Value {
    let (game, seat) = (table.game(), table.game().seat_of(colour));
    json!({
        "colour": colour,
        "name": table.name(visitor, seat),
        "goal": goal_text(game.rules(), colour),
        "score": game.position().score(colour),
        "isToMove": table.mover() == Some(seat),
        "clockMs": table.time_left(seat).map(|left| left.as_millis() as u64),
        "isClockRunning": table.running_clock() == Some(seat),
        "note": table.absence(seat).filter(|_| table.holder(seat) != Some(visitor)),
    })
}

/// The commands that the visitor's page has a button for now.
fn offers(table: &Table, visitor: Visitor) -> Vec<&'static str> {
    let (is_host, game) = (visitor == Visitor::Host, table.game());
    let has_guests = table.links.as_ref().is_some_and(|links| !links.seats.is_empty());
    let all = [
        ("hint", table.may_ask(visitor, Request::Hint)),
        ("undo", table.may_ask(visitor, Request::Undo)),
        ("rematch", table.may_ask(visitor, Request::Rematch)),
        ("redo", is_host && table.can_redo()),
        ("now", is_host && table.is_computers_turn()),
        ("resign", table.seat_of(visitor).is_some() && !game.is_over()),
        ("study", is_host && game.is_over()),
        ("invite", table.links.is_some() && is_host && !has_guests && game.moves().is_empty()),
    ];
    all.into_iter().filter(|&(_, is_offered)| is_offered).map(|(name, _)| name).collect()
}

/// A published page has no server to meet at, so there the game itself is sent.
fn game_link(table: &Table) -> Option<Value> {
    let fragment =
        table.context().is_published().then(|| table.named_entry().page_fragment())?.ok()?;
    let is_between_people = Seat::BOTH.iter().all(|&seat| table.holder(seat).is_some());
    Some(
        json!({ "fragment": fragment, "isForNextMove": is_between_people && !table.game().moves().is_empty() }),
    )
}

impl Room for TableRoom {
    fn summary(&self) -> Summary {
        let table = lock(&self.table);
        let ([first, second], game) = (table.names(Visitor::Host), table.game());
        let has_guest = Seat::BOTH.iter().any(|&seat| table.player(seat).is_guest());
        Summary {
            file: table.path().map(ToOwned::to_owned),
            must_stay: has_guest && !game.is_over(),
            ..Summary::new(Kind::Play, format!("{}, {first} – {second}", game.rules().spec()))
        }
    }

    fn view(&mut self, visitor: Visitor) -> Value {
        let (mut table, is_host) = (lock(&self.table), visitor == Visitor::Host);
        let bulletin = table.bulletin();
        let (revision, news) = (bulletin.revision, bulletin.latest(visitor).to_owned());
        let (warning, game) = (bulletin.warning.clone().filter(|_| is_host), table.game());
        let entry = |(mv, (_, colour)): (&Move, (Seat, Colour))| json!({ "text": mv.text(game.board()), "colour": colour });
        let links = table.links.as_ref().filter(|_| is_host).map(|links| {
            let seats: Vec<&String> = links.seats.iter().map(|(_, url)| url).collect();
            json!({ "seats": seats, "watch": links.watch, "areLocal": links.are_local })
        });
        let picture = if is_host { table.decorate(Picture::of(game)) } else { Picture::of(game) };
        json!({
            "revision": revision,
            "isPlayer": table.seat_of(visitor).is_some(),
            "mustAsk": table.is_between_friends(),
            "spec": game.rules().spec().to_string(),
            "board": board(game, picture, table.playable(visitor).is_ok()),
            "players": Colour::BOTH.map(|colour| player(&table, visitor, colour)),
            "moves": game.moves().iter().zip(game.movers()).map(entry).collect::<Value>(),
            "headline": table.headline(visitor),
            "result": table.result(visitor),
            "offer": table.offer(visitor),
            "news": news,
            "hint": table.hint(visitor).map(|mv| step_names(game, mv)),
            "offers": offers(&table, visitor),
            "request": table.request_to(visitor),
            "rating": table.rating_news().filter(|_| is_host),
            "warning": warning,
            "links": links,
            "gameLink": game_link(&table),
            "rules": self.rules,
        })
    }

    fn send(&mut self, visitor: Visitor, order: &Order) -> Result<Reply> {
        let table = &mut *lock(&self.table);
        if order.word == "look" {
            let earlier =
                table.game().after(order.with.parse::<usize>()?.min(table.game().moves().len()));
            return Ok(Reply::Json(json!({ "board": still(&earlier, &Picture::of(&earlier)) })));
        }
        ensure!(visitor != Visitor::Watcher, Refused::Forbidden);
        // A resignation stands, though the opponent has moved meanwhile.
        let is_late = order.word == "resign"
            && order
                .revision
                .is_some_and(|seen| Some(seen) == table.bulletin().revision.checked_sub(1))
            && !table.game().moves().is_empty()
            && table.holder(Seat::First) != table.holder(Seat::Second);
        pass_on(table, visitor, order, !is_late)
    }

    fn tick(&mut self, mut is_present: [bool; 4]) -> u64 {
        let mut table = lock(&self.table);
        is_present[Visitor::Host.index()] |= !table.context().is_page;
        table.attend(is_present);
        // A computer that has broken down is in the view's warning.
        table.tick().ok();
        table.bulletin().version
    }

    fn is_busy(&self) -> bool {
        let table = lock(&self.table);
        // A host at a terminal may move at any time.
        table.is_busy() || !table.context().is_page
    }

    fn table(&self) -> Option<&Mutex<Table>> {
        Some(&self.table)
    }
}
