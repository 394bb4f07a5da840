//! What was played from a position, in many games.
//!
//! Each game is kept as the hash of every position and the number of every move. A question compares one
//! hash of each game with those of the position's symmetric images.

use std::collections::{BTreeMap, HashMap};

use hexkin_core::{
    Cell, Concession, Game, Move, Position, Rng, Rules, Seat, Spec, Stone, Symmetry, Winner,
};
use serde::Serialize;

use crate::Entry;

/// The games that an answer lists.
const MAX_LISTED: usize = 20;

/// An index of games, by their positions. It takes about 16 bytes for each move.
#[derive(Default)]
pub struct Explorer {
    /// By the rules and size, whatever the pie rule.
    shelves: HashMap<String, Shelf>,
}

#[derive(Default)]
struct Shelf {
    games: Vec<Indexed>,
    /// For each game in turn: each position with the move from it, and the last with [`NO_MOVE`].
    hashes: Vec<u64>,
    plies: Vec<(u32, Seat)>,
    moves: Vec<Move>,
    numbers: HashMap<Move, u32>,
}

const NO_MOVE: u32 = u32::MAX;

struct Indexed {
    /// Where its plies begin, and how many positions it has.
    first: usize,
    positions: usize,
    rules: Rules,
    was_swapped: bool,
    concession: Option<Concession>,
    listing: Listing,
}

/// One game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// What [`Explorer::game`] knows it by.
    #[serde(skip)]
    pub number: usize,
    /// Where it is from.
    pub source: String,
    /// The players' names by seat, where they are known.
    pub names: [Option<String>; 2],
    /// The event.
    pub event: Option<String>,
    /// The date, as it was written.
    pub date: Option<String>,
    /// Who won, if it was finished.
    pub winner: Option<Winner>,
}

/// A move that was played from a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Continuation {
    /// The move. Of those that a symmetry of the position makes equal, it is one.
    #[serde(rename = "move")]
    pub text: String,
    /// In how many games it was played.
    pub games: u64,
    /// The mover's share of the points in the finished ones, if there are any.
    pub score: Option<f64>,
}

/// What is known of one position.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explored {
    /// How many games reached it.
    pub games: u64,
    /// What was played next, the commonest first.
    pub moves: Vec<Continuation>,
    /// The first 20 of those games.
    pub records: Vec<Listing>,
}

/// The games, the finished ones, and the mover's points in those.
type Count = (u64, u64, f64);

fn shelf_of(rules: &Rules) -> String {
    format!(
        "{} {}",
        Spec::variant_in(&rules.spec().to_string(), &["swap"]),
        rules.spec().size_text('x')
    )
}

fn code(cell: Cell, stone: Option<Stone>) -> u64 {
    stone.map_or(0, |stone| Rng::new(4 * cell.index() as u64 + stone as u64).next_u64())
}

fn hash_of_stones(position: &Position, image: impl Fn(Cell) -> Cell) -> u64 {
    position.stones().fold(0, |hash, (cell, stone)| hash ^ code(image(cell), Some(stone)))
}

fn hash_of_rest(position: &Position) -> u64 {
    position.state().wrapping_mul(2) ^ position.to_move().index() as u64
}

/// The same game with a swap of sides for any swap of pieces, and without a resignation.
fn with_swap_of_sides(game: &Game) -> Option<Vec<Move>> {
    let moves = game.board_moves();
    let [opening, Move::SwapPieces, later @ ..] = moves else { return Some(moves.to_vec()) };
    let mut plain = Game::new(game.rules());
    [*opening, Move::Swap].into_iter().try_for_each(|mv| plain.play(mv).ok())?;
    for &mv in later {
        let image = if mv == Move::Pass {
            mv
        } else {
            plain.position().move_like(mv, |cell| mirrored(game, cell))?
        };
        plain.play(image).ok()?;
    }
    Some(plain.moves().to_vec())
}

/// Where a cell of a game lies once its swap of pieces is one of sides, and the other way round.
fn mirrored(game: &Game, cell: Cell) -> Cell {
    game.rules()
        .mirror(cell)
        .filter(|_| game.moves().get(1) == Some(&Move::SwapPieces))
        .unwrap_or(cell)
}

impl Listing {
    fn mentions(&self, lower_case: &str) -> bool {
        let mut texts = self.names.iter().chain([&self.event, &self.date]).flatten();
        lower_case.is_empty() || texts.any(|text| text.to_lowercase().contains(lower_case))
    }
}

impl Explorer {
    /// Adds a game's main line. It says whether it could, which it cannot for a set-up position.
    pub fn add(&mut self, source: String, entry: &Entry) -> bool {
        let Entry { game, notes, .. } = entry;
        let Some(moves) = with_swap_of_sides(game).filter(|_| game.setup().is_none()) else {
            return false;
        };
        let shelf = self.shelves.entry(shelf_of(game.rules())).or_default();
        let (first, mut replay) = (shelf.hashes.len(), Game::new(game.rules()));
        let mut stones = hash_of_stones(replay.position(), |cell| cell);
        let touched = |game: &Game, mv: Move| {
            mv.cells_on(game.board())
                .fold(0, |hash, cell| hash ^ code(cell, game.position().stone(cell)))
        };
        for &mv in &moves {
            if mv != Move::Swap {
                let number = *shelf.numbers.entry(mv).or_insert_with(|| {
                    shelf.moves.push(mv);
                    shelf.moves.len() as u32 - 1
                });
                shelf.hashes.push(stones ^ hash_of_rest(replay.position()));
                shelf.plies.push((number, replay.to_move()));
            }
            let before = touched(&replay, mv);
            replay.play(mv).ok();
            // Only a hook changes other cells than those of the move.
            stones = match game.rules().has_hooks() {
                true => hash_of_stones(replay.position(), |cell| cell),
                false => stones ^ before ^ touched(&replay, mv),
            };
        }
        shelf.hashes.push(stones ^ hash_of_rest(replay.position()));
        shelf.plies.push((NO_MOVE, replay.to_move()));
        let event = notes.sgf.get(&0).and_then(|root| root.get("EV")?.first().cloned());
        let names = [notes.first.clone(), notes.second.clone()];
        let listing = Listing {
            number: shelf.games.len(),
            source,
            names,
            event,
            date: notes.date.clone(),
            winner: game.winner(),
        };
        shelf.games.push(Indexed {
            first,
            positions: shelf.hashes.len() - first,
            rules: game.rules().clone(),
            was_swapped: game.was_swapped(),
            concession: game.concession(),
            listing,
        });
        true
    }

    /// The games that reached this position, or a symmetric one, in as many moves. Only those count whose
    /// names, event or date hold the `search` text.
    pub fn explore(&self, game: &Game, search: &str) -> Explored {
        self.try_to_explore(game, &search.to_lowercase()).unwrap_or_default()
    }

    /// The main line of a [listed](Listing::number) game of these rules, with its names and its date.
    pub fn game(&self, rules: &Rules, number: usize) -> Option<Entry> {
        let shelf = self.shelves.get(&shelf_of(rules))?;
        let Indexed { first, positions, rules, was_swapped, concession, listing } =
            shelf.games.get(number)?;
        let mut entry = Entry::from(Game::new(rules));
        for &(number, _) in &shelf.plies[*first..][..positions - 1] {
            entry.game.play(shelf.moves[number as usize]).ok()?;
            if *was_swapped && entry.game.moves().len() == 1 {
                entry.game.play(Move::Swap).ok()?;
            }
        }
        if let Some((winner, how)) = listing.winner.zip(*concession) {
            entry.game.adjudicate(winner, how).ok()?;
        }
        [entry.notes.first, entry.notes.second] = listing.names.clone();
        entry.notes.date.clone_from(&listing.date);
        Some(entry)
    }

    fn try_to_explore(&self, game: &Game, search: &str) -> Option<Explored> {
        let shelf = self.shelves.get(&shelf_of(game.rules()))?;
        let moves = with_swap_of_sides(game)?;
        let mut plain = game.after(0);
        moves.iter().try_for_each(|&mv| plain.play(mv).ok())?;
        let (ply, position) = (moves.len() - usize::from(game.was_swapped()), plain.position());
        let symmetries = game.rules().symmetries();
        let hash = |turn: &Symmetry| {
            hash_of_stones(position, |cell| turn.image(cell)) ^ hash_of_rest(position)
        };
        let hashes: Vec<u64> = symmetries.iter().map(hash).collect();

        let mut explored = Explored::default();
        // By the hash that matched and the move's number, which a swap lacks.
        let mut counts: BTreeMap<(u64, Option<u32>), Count> = BTreeMap::new();
        for indexed in shelf.games.iter().filter(|indexed| ply < indexed.positions) {
            let (found, listing) = (shelf.hashes[indexed.first + ply], &indexed.listing);
            if !hashes.contains(&found) || !listing.mentions(search) {
                continue;
            }
            explored.games += 1;
            explored.records.extend((explored.records.len() < MAX_LISTED).then(|| listing.clone()));
            let (number, mover) = match shelf.plies[indexed.first + ply] {
                _ if indexed.was_swapped && plain.can_swap() => (None, Seat::Second),
                (NO_MOVE, _) => continue,
                (number, mover) => (Some(number), mover),
            };
            let points = listing.winner.map(|winner| winner.score_for(mover));
            add(
                counts.entry((found, number)).or_default(),
                (1, points.is_some().into(), points.unwrap_or(0.0)),
            );
        }

        let mut by_text: BTreeMap<String, Count> = BTreeMap::new();
        for ((found, number), count) in counts {
            let mv = number.map_or(Move::Swap, |number| shelf.moves[number as usize]);
            let turns = symmetries.iter().zip(&hashes).filter(|&(_, &hash)| hash == found);
            let ours = turns.filter_map(|(turn, _)| {
                let back = |theirs: Cell| {
                    game.board().cells().find(|&cell| turn.image(cell) == theirs).unwrap_or(theirs)
                };
                game.position().move_like(mv, |cell| mirrored(game, back(cell)))
            });
            let ours = ours.min_by(|a, b| a.cells().cmp(b.cells())).unwrap_or(mv);
            add(by_text.entry(ours.text(game.board())).or_default(), count);
        }
        let continuation = |(text, (games, finished, points)): (String, Count)| Continuation {
            text,
            games,
            score: (finished > 0).then(|| points / finished as f64),
        };
        explored.moves = by_text.into_iter().map(continuation).collect();
        explored.moves.sort_by_key(|found| std::cmp::Reverse(found.games));
        Some(explored)
    }
}

fn add(sum: &mut Count, more: Count) {
    *sum = (sum.0 + more.0, sum.1 + more.1, sum.2 + more.2);
}
