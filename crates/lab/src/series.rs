//! A series is many games of one kind, each of which follows from the seed and its number alone.

use std::sync::Arc;
use std::time::Instant;

use hexkin_core::{Cell, Concession, Game, Move, Rng, Rules, Seat, checksum};
use hexkin_engine::{Choice, Control, PlayerError};

use crate::book::{Book, Entry};
use crate::dealer::Dealer;
use crate::header::Header;
use crate::repeats::fingerprint;
use crate::{Contestant, LabError};

/// Players' values are kept as whole numbers out of this, so that saving them changes nothing.
pub(crate) const CERTAIN: u16 = 1000;

/// The moves of an opening in a series of up to 31 games. Each doubling of the games adds one.
const OPENING_MOVES: usize = 8;

/// What a series is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A comparison's own games.
    Main,
    /// The same without the pie rule.
    NoPie,
    /// Twice this many simulations against this many.
    Ladder(u64),
    /// Games that begin on one of these equal cells.
    Opening(Vec<Cell>),
    /// Games that begin with the strongest first move, or with the weakest.
    Extreme { is_strongest: bool },
    /// The game's network against playouts.
    Playouts,
    /// A few simulations against half as many.
    Doubling,
    /// A match's games.
    Match,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Its name in saved runs.
    pub(crate) name: String,
    /// Which of the run's games it is about.
    pub(crate) subject: usize,
    /// In a comparison, whose games they are.
    pub(crate) player: usize,
    pub(crate) rules: Rules,
    pub(crate) role: Role,
    /// How many games it has at first, and if it is followed up.
    pub(crate) games: u64,
    pub(crate) most_games: u64,
    /// Whether the pie rule is left out of play, to be applied to the results.
    pub(crate) defers_swap: bool,
    /// Its book, once it is to be played, and up to which move that is used.
    pub(crate) book: Option<Arc<Book>>,
    pub(crate) book_until: Option<usize>,
    /// Where the games are paired and neither player varies, what keeps the pairs apart.
    dealer: Option<Dealer>,
    start: Game,
    seed: u64,
}

/// A finished game.
pub(crate) struct Played {
    pub(crate) game: Game,
    /// For each move, the mover's own win probability. Empty if there is none at all.
    pub(crate) values: Vec<Option<u16>>,
    /// In a match, what each player spent, in the order in which they were given.
    pub(crate) spent: Option<[Spent; 2]>,
    /// Why the game was forfeited, if it was.
    pub(crate) reason: Option<String>,
}

/// A player's moves, and the time that they took by the wall clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spent {
    pub(crate) moves: u64,
    pub(crate) micros: u64,
    pub(crate) longest_micros: u64,
}

impl Spent {
    pub(crate) fn add(&mut self, more: Spent) {
        self.moves = self.moves.saturating_add(more.moves);
        self.micros = self.micros.saturating_add(more.micros);
        self.longest_micros = self.longest_micros.max(more.longest_micros);
    }
}

/// The same position without the pie rule, unless the time to swap has passed anyway.
fn without_pie_rule(game: &Game) -> Game {
    let mut open = Game::new(&game.rules().without_pie_rule());
    let is_played = game.awaits_swap() && game.moves().iter().all(|&mv| open.play(mv).is_ok());
    if is_played { open } else { game.clone() }
}

impl Role {
    /// How many games it has at first, and if it is followed up.
    fn games(&self, header: &Header) -> (u64, u64) {
        const EXTREME_GAMES: u64 = 10;
        const COMPETENCE_GAMES: u64 = 32;
        let always = |games: u64| (games, games);
        match self {
            Role::Main if header.follows_up => (header.games, 2 * header.games),
            Role::Extreme { .. } if header.follows_up => (0, EXTREME_GAMES),
            Role::Extreme { .. } => always(header.games.min(EXTREME_GAMES)),
            Role::Playouts | Role::Doubling => {
                always(header.games.next_multiple_of(2).min(COMPETENCE_GAMES))
            }
            Role::Opening(_) => always(header.opening_games),
            _ => always(header.games),
        }
    }
}

impl Series {
    /// `start` is the game's, with its pie rule.
    pub(crate) fn new(
        header: &Header,
        subject: usize,
        player: usize,
        start: &Game,
        role: Role,
    ) -> Series {
        let purpose = match &role {
            Role::Main | Role::Match => String::new(),
            Role::NoPie => " no-pie".into(),
            Role::Ladder(sims) => format!(" ladder {sims}"),
            Role::Opening(cells) => format!(" opening {}", start.board().name(cells[0])),
            Role::Extreme { is_strongest: true } => " strongest opening".into(),
            Role::Extreme { is_strongest: false } => " weakest opening".into(),
            Role::Playouts => " against playouts".into(),
            Role::Doubling => " doubling".into(),
        };
        let mut name = format!("{}{purpose}", header.name(subject));
        // By name and not by place, so a game's figures do not depend on what it is compared with.
        let seed = Rng::stream(header.seed, checksum::of_bytes(name.as_bytes())).next_u64();
        if player < header.strongest() {
            name += &format!(" player {}", player + 1);
        }
        let has_book = header.booked.contains(&player)
            && matches!(role, Role::Main | Role::NoPie | Role::Extreme { .. });
        let defers_swap = has_book && role == Role::Main && start.awaits_swap();
        let is_open =
            defers_swap || matches!(role, Role::NoPie | Role::Opening(_) | Role::Extreme { .. });
        let start = if is_open { without_pie_rule(start) } else { start.clone() };
        let depth = OPENING_MOVES + (header.games / 16).max(1).ilog2() as usize;
        let (games, most_games) = role.games(header);
        let needs_dealer = match role {
            Role::Match => {
                !(0..2).filter_map(|place| header.player(place)).any(|spec| spec.is_stochastic())
            }
            Role::Ladder(sims) => {
                header.player(player).is_some_and(|spec| !spec.with_sims(sims).is_stochastic())
            }
            _ => false,
        };
        Series {
            name,
            subject,
            player,
            rules: start.rules().clone(),
            role,
            games,
            most_games,
            defers_swap,
            book: None,
            book_until: has_book.then_some(start.moves().len() + depth),
            dealer: needs_dealer.then(|| Dealer::new(&start, !seed)),
            start,
            seed,
        }
    }

    /// Whether games go in pairs, with one random opening and the seats exchanged.
    fn is_paired(&self) -> bool {
        matches!(self.role, Role::Match | Role::Ladder(_) | Role::Playouts | Role::Doubling)
    }

    /// What tells one piece of evidence from another: the opening if there is a book, or else all moves.
    pub(crate) fn fingerprint(&self, index: u64, game: &Game) -> Option<u64> {
        let moves = game.moves();
        fingerprint(index, moves.get(..self.book_until.unwrap_or(usize::MAX)).unwrap_or(moves))
    }

    /// The seat of the player given first.
    pub(crate) fn seat_of_first_player(&self, index: u64) -> Seat {
        if self.is_paired() && index % 2 == 1 { Seat::Second } else { Seat::First }
    }

    /// The first moves, where the players do not choose them.
    fn opening(&self, index: u64, rng: &mut Rng) -> Vec<Move> {
        if let Some(dealer) = &self.dealer {
            return dealer.opening(index / 2);
        }
        let start = self.start.position();
        Vec::from_iter(match &self.role {
            Role::Opening(cells) => start.random_move_from(cells[0], rng),
            _ if self.is_paired() => start.random_move(&mut Rng::stream(!self.seed, index / 2)),
            _ => None,
        })
    }

    /// The next move, while the game is in its book. `line` begins as the game's number, and each choice
    /// takes a digit from it. So no opening comes twice while the book has another.
    fn book_move(
        &self,
        game: &Game,
        line: &mut u64,
        control: &Control,
    ) -> Result<Option<Entry>, PlayerError> {
        let Some(book) = self.book.as_ref().filter(|_| Some(game.moves().len()) < self.book_until)
        else {
            return Ok(None);
        };
        let is_first = game.moves().is_empty();
        let moves = match self.role {
            Role::Extreme { is_strongest } if is_first => {
                let moves = book.first_moves(game, control)?;
                Vec::from_iter(if is_strongest { moves.first() } else { moves.last() }.copied())
            }
            _ if is_first && self.defers_swap => book.fair_moves(game, control)?,
            _ => book.good_moves(game, control)?,
        };
        let count = moves.len().max(1) as u64;
        let offset =
            Rng::stream(self.seed, fingerprint(0, game.moves()).unwrap_or(0)).next_u64() % count;
        let place = (*line + offset) % count;
        *line /= count;
        Ok(moves.get(place as usize).copied())
    }

    /// Plays one game. `None` if it was stopped, since a hurried game would not be the same.
    pub(crate) fn play(
        &self,
        contestants: &[Contestant; 2],
        index: u64,
        control: &Control,
    ) -> Result<Option<Played>, LabError> {
        let mut rng = Rng::stream(self.seed, index);
        let mut players = contestants.each_ref().map(|player| (player.make)(rng.next_u64()));
        let (mut game, mut values) = (self.start.clone(), Vec::new());
        let mut opening = self.opening(index, &mut rng).into_iter();
        let mut line = index;
        let failed = |player: usize, problem: String| LabError::Player {
            player: contestants[player].name().to_owned(),
            game: self.name.clone(),
            number: index + 1,
            problem,
        };
        for (place, player) in players.iter_mut().enumerate() {
            match player.prepare(&self.rules, control) {
                _ if control.is_stopped() => return Ok(None),
                ready => ready.map_err(|error| failed(place, error.to_string()))?,
            }
        }
        let (mut spent, mut reason) = ([Spent::default(); 2], None);
        let is_timed = self.role == Role::Match;
        while !game.is_over() {
            let mover = usize::from(game.to_move() != self.seat_of_first_player(index));
            let given = opening.next();
            let started = (is_timed && given.is_none()).then(Instant::now);
            let chosen = match given {
                Some(mv) => Ok(Choice::from(mv)),
                None => self.book_move(&game, &mut line, control).and_then(|entry| {
                    let Some((mv, value)) = entry else {
                        return players[mover].choose(&game, control);
                    };
                    let mut choice = Choice::from(mv);
                    choice.value = Some(value);
                    Ok(choice)
                }),
            };
            if let Some(micros) = started.map(|started| started.elapsed().as_micros() as u64) {
                spent[mover].add(Spent { moves: 1, micros, longest_micros: micros });
            }
            let played = match chosen {
                _ if control.is_stopped() => return Ok(None),
                Err(PlayerError::Forfeit(why)) => {
                    reason = Some(why);
                    game.concede(game.to_move(), Concession::Forfeit)
                }
                Err(error) => return Err(failed(mover, error.to_string())),
                Ok(choice) => {
                    if let Some(value) = choice.value {
                        values.resize(game.moves().len(), None);
                        values.push(Some(
                            (value.clamp(0.0, 1.0) * f64::from(CERTAIN)).round() as u16
                        ));
                    }
                    game.play(choice.mv)
                }
            };
            played.map_err(|error| failed(mover, format!("its move is illegal: {error}")))?;
        }
        Ok(Some(Played { game, values, spent: is_timed.then_some(spent), reason }))
    }
}

impl Played {
    /// 2 if the seat won, 1 for a draw, and 0 if it lost.
    pub(crate) fn half_points(&self, seat: Seat) -> u64 {
        let winner = self.game.winner().and_then(|winner| winner.seat());
        winner.map_or(1, |winner| 2 * u64::from(winner == seat))
    }
}
