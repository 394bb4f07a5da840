//! Telling rules apart by how they play, since a hook's code cannot be compared.
//!
//! Weights files and the cache hold fingerprints, so what is hashed here must never change.

use xxhash_rust::xxh3::Xxh3Default;

use crate::{Cell, Colour, Joiner, Outcome, Position, Rng, Rules, Spec, Stone};

/// The board that stands for all sizes is the smallest with so many cells, or else the largest.
const MIN_CELLS: usize = 50;
/// The random steps that are played on it in all, and for each cell in one game.
const STEPS: usize = 2_000;
const STEPS_A_CELL: usize = 4;

impl Rules {
    /// A number that stands for these rules at every size, with or without the pie rule or a handicap.
    ///
    /// It comes from the board's graph, the options, and what seeded random games allow and decide.
    /// So a copy of a game under another name has the same fingerprint, and a changed rule gives
    /// another, unless the change never shows in those games.
    ///
    /// ```
    /// use hexkin_core::*;
    ///
    /// let rules = |spec: &Spec| {
    ///     let board = Board::lattice(Lattice::Squares, spec.size(), spec.size(), |_| true)
    ///         .region("top", |site| site.y == 0)
    ///         .region("bottom", |site| site.y == spec.size() - 1)
    ///         .build()?;
    ///     let goal = Goal::join(&board, ["top", "bottom"])?;
    ///     Ok(Rules::on(board).both_win_by(goal))
    /// };
    /// let registry = Registry::new().with(GameType::new("race", Sizes::new(2..=19, 9), rules));
    /// let fingerprint = |spec: &str| registry.rules(spec).map(|rules| rules.fingerprint());
    /// assert_eq!(fingerprint("race:3")?, fingerprint("race:12,swap=off")?);
    /// assert_ne!(fingerprint("race:3")?, fingerprint("race:3,misere=on")?);
    /// # Ok::<(), SpecError>(())
    /// ```
    pub fn fingerprint(&self) -> u64 {
        let (game, key) = (&self.0.game, self.spec().even_at(0));
        let mut known = game.fingerprints.lock();
        *known.entry(key).or_insert_with(|| self.reference_board().hash_of_play())
    }

    fn reference_board(&self) -> Rules {
        let game = &self.0.game;
        let mut chosen = self.clone();
        for size in game.sizes().iter() {
            if let Ok(rules) = game.build(self.spec().even_at(size)) {
                chosen = rules;
                if chosen.board().cell_count() >= MIN_CELLS {
                    break;
                }
            }
        }
        chosen
    }

    fn hash_of_play(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        hash_options(self.spec(), &mut hasher);
        for cell in self.board().cells() {
            let mut neighbours = self.board().neighbours(cell).to_vec();
            neighbours.sort();
            neighbours.into_iter().chain([cell]).for_each(|cell| hasher.update(&code_of(cell)));
        }
        let mut rng = Rng::new(1);
        let mut steps_left = STEPS;
        while steps_left > 0 {
            let mut position = Position::new(self);
            for _ in 0..steps_left.min(STEPS_A_CELL * self.board().cell_count()) {
                steps_left -= 1;
                let Some(cell) = rng.pick(&hash_position(&position, &mut hasher)) else { break };
                if position.play_step(cell).is_ok() && position.must_pass() {
                    position.pass().ok();
                }
            }
        }
        hasher.digest()
    }
}

fn hash_options(spec: &Spec, hasher: &mut Xxh3Default) {
    let text = spec.to_string();
    hasher.update(text.split_once(',').map_or("", |(_, options)| options).as_bytes());
}

/// Hashes what a position holds, allows and would decide, and gives its legal steps.
fn hash_position(position: &Position, hasher: &mut Xxh3Default) -> Vec<Cell> {
    let mut bytes = vec![outcome_code(position.outcome()), position.to_move().index() as u8];
    for cell in position.board().cells() {
        let [blue, red] = Colour::BOTH.map(|colour| {
            let stone = position.imagine(colour, cell);
            outcome_code(stone.and_then(|stone| position.rules().judge(&stone)))
        });
        bytes.push(stone_code(position.stone(cell)) | blue << 2 | red << 4);
    }
    let mut legal = Vec::new();
    for (cell, step) in position.steps() {
        let next = step.next.map_or(0, |joiner| 1 + u8::from(joiner == Joiner::Slash));
        bytes.extend(code_of(cell));
        bytes.push(stone_code(step.stone) | next << 2);
        legal.push(cell);
    }
    hasher.update(&bytes);
    legal
}

fn code_of(cell: Cell) -> [u8; 2] {
    (cell.index() as u16).to_le_bytes()
}

fn stone_code(stone: Option<Stone>) -> u8 {
    stone.map_or(0, |stone| stone.colour().map_or(3, |colour| 1 + colour.index() as u8))
}

fn outcome_code(outcome: Option<Outcome>) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Win(colour)) => 1 + colour.index() as u8,
        Some(Outcome::Draw) => 3,
    }
}
