//! A game in progress: history, seats and the pie rule.

use serde::{Deserialize, Serialize};

use crate::{
    Board, Cell, Colour, IllegalMove, Move, MoveError, Outcome, Position, RegionSet, Rules, Seat,
    TurnRule,
};

/// Who has won a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// The first seat.
    First,
    /// The second seat.
    Second,
    /// Nobody.
    Draw,
}

impl Winner {
    /// The winning seat, unless the game is drawn.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Winner::First => Some(Seat::First),
            Winner::Second => Some(Seat::Second),
            Winner::Draw => None,
        }
    }

    /// 1 if this seat won, 0 if it lost, and a half for a draw.
    pub fn score_for(self, seat: Seat) -> f64 {
        self.seat().map_or(0.5, |winner| f64::from(winner == seat))
    }
}

impl From<Seat> for Winner {
    fn from(seat: Seat) -> Winner {
        [Winner::First, Winner::Second][seat.index()]
    }
}

/// A way to lose that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concession {
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser broke off or broke the rules.
    Forfeit,
}

impl Concession {
    pub(crate) const ALL: [Concession; 3] =
        [Concession::Resignation, Concession::Time, Concession::Forfeit];

    /// The word for it in records.
    pub fn name(self) -> &'static str {
        match self {
            Concession::Resignation => "resignation",
            Concession::Time => "time",
            Concession::Forfeit => "forfeit",
        }
    }
}

/// How a game ended, in full.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won.
    pub winner: Winner,
    /// The names of the shapes that the last move completed, sorted, or of the [`Concession`], or
    /// one of `score`, `tie-break`, `stalemate`, `repetition` and `move limit`.
    pub by: Vec<String>,
    /// The stones of those shapes' groups, in board order.
    pub chain: Vec<Cell>,
    /// The regions that the chain touches.
    pub regions: RegionSet,
    /// Blue's score and red's, if the game was decided by counting.
    pub score: Option<[i32; 2]>,
}

/// A game between two seats, with its moves so far.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Option<Position>,
    position: Position,
    moves: Vec<Move>,
    /// A result that the board does not show. A draw has no concession.
    ruling: Option<(Winner, Option<Concession>)>,
}

impl Game {
    /// A game before its first move.
    pub fn new(rules: &Rules) -> Game {
        Game { setup: None, position: Position::new(rules), moves: Vec::new(), ruling: None }
    }

    /// A game that starts from a set-up position. The first seat is blue, nobody may swap, and there
    /// is no handicap. A record keeps only the set-up's stones and mover.
    pub fn from_position(position: Position) -> Game {
        let position = position.into_setup();
        Game { setup: Some(position.clone()), position, moves: Vec::new(), ruling: None }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position that the game was set up in, if it did not start as the rules say.
    pub fn setup(&self) -> Option<&Position> {
        self.setup.as_ref()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The seat that made each move, and the colour that it had then. With a handicap or hooks,
    /// neither need alternate.
    pub fn movers(&self) -> Vec<(Seat, Colour)> {
        let mut game = self.after(0);
        let mover_of = |&mv: &Move| {
            let mover = (game.to_move(), game.position.to_move());
            game.play(mv).ok();
            mover
        };
        self.moves.iter().map(mover_of).collect()
    }

    /// Whether the second move was `swap` or `swap-pieces`.
    pub fn was_swapped(&self) -> bool {
        matches!(self.moves.get(1), Some(Move::Swap | Move::SwapPieces))
    }

    fn seats_are_exchanged(&self) -> usize {
        let was_swapped = self.moves.get(1) == Some(&Move::Swap);
        usize::from(was_swapped != self.position.colours_are_exchanged())
    }

    /// The seat that plays a colour now.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let mut game = Game::new(&hexkin_hex::game().rules_at(3)?);
    /// game.play_all(["b2", "swap"])?;
    /// assert_eq!(game.seat_of(Colour::Blue), Seat::Second);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seat_of(&self, colour: Colour) -> Seat {
        Seat::BOTH[colour.index() ^ self.seats_are_exchanged()]
    }

    /// The colour that a seat plays now.
    pub fn colour_of(&self, seat: Seat) -> Colour {
        Colour::BOTH[seat.index() ^ self.seats_are_exchanged()]
    }

    /// The seat whose move it is, or would be if the game went on.
    pub fn to_move(&self) -> Seat {
        self.seat_of(self.position.to_move())
    }

    /// Whether the next move is an opening that the opponent may swap.
    pub fn opens_under_pie_rule(&self) -> bool {
        self.moves.is_empty() && self.setup.is_none() && self.rules().spec().pie_rule()
    }

    /// Whether `swap` is legal now.
    pub fn can_swap(&self) -> bool {
        !self.is_over() && self.check_swap().is_ok()
    }

    fn check_swap(&self) -> Result<(), MoveError> {
        if !self.rules().spec().pie_rule() {
            Err(MoveError::PieRuleOff)
        } else if self.setup.is_none() && matches!(self.moves[..], [Move::Steps(_)]) {
            Ok(())
        } else {
            Err(MoveError::NotTimeToSwap)
        }
    }

    /// The moves to choose from: those on the board, a forced pass, and `swap`. Resigning,
    /// `swap-pieces` and a free pass are accepted but not listed.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let mut game = Game::new(&hexkin_hex::game().rules_at(3)?);
    /// game.play_text("b2")?;
    /// assert!(game.legal_moves().contains(&Move::Swap));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if !self.is_over() {
            self.position.for_each_move(|steps| moves.push(steps.into()));
            if self.position.must_pass() {
                moves.push(Move::Pass);
            }
            if self.can_swap() {
                moves.push(Move::Swap);
            }
        }
        moves
    }

    /// The number of [legal moves](Game::legal_moves), without listing them.
    pub fn legal_move_count(&self) -> u64 {
        if self.is_over() {
            return 0;
        }
        let on_board = self.rules().turn().count_moves(&self.position).unwrap_or_else(|| {
            let mut count = 0;
            self.position.for_each_move(|_| count += 1);
            count
        });
        on_board + u64::from(self.position.must_pass()) + u64::from(self.can_swap())
    }

    /// Plays a move. A refused move changes nothing.
    ///
    /// # Errors
    /// If the game is over, or the move is not legal now.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        match mv {
            Move::Steps(steps) => self.position.play(steps)?,
            Move::Swap => self.check_swap()?,
            Move::SwapPieces => {
                self.check_swap()?;
                self.position = self.position.mirrored().ok_or(MoveError::NoMirror)?;
            }
            Move::Pass => self.position.pass()?,
            Move::Resign => self.concede(self.to_move(), Concession::Resignation)?,
        }
        // A pass has one form, which is the one that is read back.
        let own_pass = if mv == Move::Pass { self.board().action("pass") } else { None };
        self.moves.push(own_pass.map_or(mv, Move::from));
        Ok(())
    }

    /// Reads a move and plays it.
    ///
    /// # Errors
    /// If the text is not a move, or the move is not legal now. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move, IllegalMove> {
        let played = Move::parse(self.board(), text).and_then(|mv| self.play(mv).map(|()| mv));
        played.map_err(|cause| IllegalMove {
            number: self.moves.len() + 1,
            text: text.to_owned(),
            cause,
        })
    }

    /// Reads moves and plays them.
    ///
    /// # Errors
    /// The first move that cannot be read or played. Those before it stay played.
    pub fn play_all(
        &mut self,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), IllegalMove> {
        moves.into_iter().try_for_each(|text| self.play_text(text.as_ref()).map(drop))
    }

    /// Ends the game with a loss for `loser`, whoever is to move.
    ///
    /// # Errors
    /// If the game is already over.
    pub fn concede(&mut self, loser: Seat, how: Concession) -> Result<(), MoveError> {
        self.adjudicate(loser.other().into(), how)
    }

    /// Ends the game with a result that the board does not show: a win by `how`, or an agreed draw.
    ///
    /// # Errors
    /// If the game is already over.
    pub fn adjudicate(&mut self, winner: Winner, how: Concession) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        self.ruling = Some((winner, winner.seat().map(|_| how)));
        Ok(())
    }

    /// How the loser gave the game away, if it was not decided on the board.
    pub fn concession(&self) -> Option<Concession> {
        self.ruling?.1
    }

    /// The game as it stood after its first `count` moves.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let mut game = Game::new(&hexkin_hex::game().rules_at(3)?);
    /// game.play_all(["a1", "b1", "c1"])?;
    /// assert_eq!(game.after(1).position().empty_cells().len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(&self, count: usize) -> Game {
        let mut game =
            self.setup.clone().map_or_else(|| Game::new(self.rules()), Game::from_position);
        for &mv in self.moves.iter().take(count) {
            // Only a turn rule with hidden state could refuse it, which the conformance kit reports.
            game.play(mv).ok();
        }
        game
    }

    /// The moves without a resignation.
    pub fn board_moves(&self) -> &[Move] {
        self.moves.strip_suffix(&[Move::Resign]).unwrap_or(&self.moves)
    }

    /// The game as it stood on the board: without a resignation, a loss on time or an agreed draw.
    pub fn as_it_stood(&self) -> Game {
        Game { moves: self.board_moves().to_vec(), ruling: None, ..self.clone() }
    }

    /// Whether the choice to swap is still to come.
    pub fn awaits_swap(&self) -> bool {
        self.opens_under_pie_rule() || self.can_swap()
    }

    /// Takes back the last move, with any concession after it, and returns the move.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.last().copied()?;
        *self = self.after(self.moves.len() - 1);
        Some(last)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.ruling.is_some() || self.position.outcome().is_some() || self.is_cut_off()
    }

    /// Whether the game has reached its [limit of moves](Rules::move_limit) undecided. It is then
    /// over, and counts as a draw.
    pub fn is_cut_off(&self) -> bool {
        self.rules().move_limit().is_some_and(|limit| self.moves.len() >= limit)
            && self.ruling.is_none()
            && self.position.outcome().is_none()
    }

    /// Who won, once the game has ended.
    pub fn winner(&self) -> Option<Winner> {
        match (self.ruling, self.position.outcome()) {
            (Some((winner, _)), _) => Some(winner),
            (None, Some(Outcome::Win(colour))) => Some(self.seat_of(colour).into()),
            (None, Some(Outcome::Draw)) => Some(Winner::Draw),
            (None, None) => self.is_cut_off().then_some(Winner::Draw),
        }
    }

    /// Who won and how, once the game has ended.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let mut game = Game::new(&hexkin_hex::game().rules_at(3)?);
    /// game.play_all(["b1", "a1", "b2", "a2", "b3"])?;
    /// assert_eq!(game.verdict().unwrap().by, ["connection"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(&self) -> Option<Verdict> {
        let winner = self.winner()?;
        let (mut by, mut chain) = (Vec::new(), Vec::new());
        if let Some(how) = self.concession() {
            by.push(how.name().to_owned());
        }
        for win in self.position.wins() {
            by.push(win.name);
            chain.extend(win.chain);
        }
        let ending = if self.is_cut_off() { Some("move limit") } else { self.position.ending() };
        let mut score = None;
        if let Some(ending) = ending
            && by.is_empty()
        {
            by.push(ending.to_owned());
            if matches!(ending, "score" | "tie-break") {
                let [blue, red] = Colour::BOTH.map(|colour| self.position.score(colour));
                score = blue.zip(red).map(<[i32; 2]>::from);
            }
        }
        by.sort_unstable();
        by.dedup();
        chain.sort_unstable();
        chain.dedup();
        let regions =
            chain.iter().fold(RegionSet::EMPTY, |all, &c| all | self.board().regions_at(c));
        Some(Verdict { winner, by, chain, regions, score })
    }
}
