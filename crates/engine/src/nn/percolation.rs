//! The input plane of percolation: how the joins fare if the empty cells are filled at random.
//!
//! Distances see only the shortest way to a goal. This counts every way, on any board, and so shows which
//! cells are pivotal in a game that the network has never seen (Peres and others, on random-turn Hex).

use hexkin_core::{Cell, Colour, Position, Rng, Rules, Stone};

use super::BoardFeatures;
use super::flood::{Fillings, Flood, Reached};
use super::planes::{LANES, Vector};
use crate::simd::dispatch;

/// The share that one filling has.
const ONE: f32 = 1.0 / Fillings::COUNT as f32;

/// The mover has the first half of the lanes, and the opponent the second. In each half, these say how
/// often the winning goal is reached, as a share and as log-odds.
const WINS: usize = 0;
const LOG_ODDS: usize = 1;
/// How often a stone on the cell makes the difference, and that as a share of the most for any cell.
const PIVOTAL: usize = 2;
const RELATIVELY_PIVOTAL: usize = 3;
/// How often a stone on the cell is part of a finished join.
const IN_A_JOIN: usize = 4;
/// How often the losing goal is reached, and how often a stone on the cell makes that difference.
const LOSES: usize = 5;
const PIVOTAL_TO_LOSING: usize = 6;

pub(super) struct Percolation {
    /// The fillings that give each cell to blue. They are the same in every position, so that two moves
    /// are compared under the same luck.
    coins: Vec<Fillings>,
    /// The same, with the carriers of bridges paired.
    blues: Vec<Fillings>,
    is_paired: Vec<bool>,
    flood: Flood,
}

impl Percolation {
    /// `None` if only links join, since links cannot cross and a filling would let them.
    pub(super) fn of(rules: &Rules) -> Option<Percolation> {
        let mut rng = Rng::new(1);
        (!rules.only_links_join()).then(|| Percolation {
            coins: rules.board().cells().map(|_| Fillings::random(&mut rng)).collect(),
            blues: Vec::new(),
            is_paired: vec![false; rules.board().cell_count()],
            flood: Flood::default(),
        })
    }

    /// `plane` has a vector for each cell.
    pub(super) fn read(
        &mut self,
        board: &BoardFeatures,
        position: &Position,
        plane: &mut [Vector],
    ) {
        plane.fill([0.0; LANES]);
        self.pair_carriers(board, position);
        for colour in Colour::BOTH {
            self.flood.spread(board, position, colour, &self.blues);
            let first = LANES / 2 * usize::from(colour != position.to_move());
            let side = &board.sides[colour.index()];
            if let Some(goal) = &side.winning_joins {
                let reached = self.flood.reached(goal);
                write_winning(&reached, &self.flood.in_a_join, position, first, plane);
            }
            if let Some(goal) = &side.losing_joins {
                write_losing(&self.flood.reached(goal), position, first, plane);
            }
        }
    }

    /// A player would save a bridge, so each colour gets one of its carriers.
    fn pair_carriers(&mut self, board: &BoardFeatures, position: &Position) {
        let owner = |cell: Cell| position.stone(cell).and_then(Stone::colour);
        let between_stones = board.spans.iter().filter_map(|&[end, far, one, other]| {
            (owner(end)? == owner(far)?).then_some([one, other])
        });
        let to_regions = board.region_spans.iter().filter_map(|&([end, one, other], region)| {
            board.sides[owner(end)?.index()].wanted.contains(region).then_some([one, other])
        });
        self.blues.clone_from(&self.coins);
        self.is_paired.fill(false);
        for carriers in between_stones.chain(to_regions) {
            let is_free =
                |cell: &Cell| position.stone(*cell).is_none() && !self.is_paired[cell.index()];
            if carriers.iter().all(is_free) {
                let [one, other] = carriers.map(Cell::index);
                self.blues[other] = !self.blues[one];
                (self.is_paired[one], self.is_paired[other]) = (true, true);
            }
        }
    }
}

fn write_winning(
    reached: &Reached,
    in_a_join: &[Fillings],
    position: &Position,
    first: usize,
    plane: &mut [Vector],
) {
    dispatch!(_simd => {
        let wins = reached.already.share();
        let log_odds = ((wins + 2.0 * ONE) / (1.0 - wins + 2.0 * ONE)).ln();
        for (vector, in_a_join) in plane.iter_mut().zip(in_a_join) {
            vector[first + WINS] = 4.0 * wins - 2.0;
            vector[first + LOG_ODDS] = log_odds / 3.0;
            vector[first + IN_A_JOIN] = 2.0 * in_a_join.share();
        }
        // A few fillings more or less must not look like a large difference.
        let mut most = 8.0 * ONE;
        for &cell in position.empty_cells() {
            let pivotal = reached.pivotal(cell);
            most = most.max(pivotal);
            plane[cell.index()][first + PIVOTAL] = 4.0 * pivotal.sqrt();
            plane[cell.index()][first + RELATIVELY_PIVOTAL] = pivotal;
        }
        for vector in plane {
            vector[first + RELATIVELY_PIVOTAL] *= 2.0 / most;
        }
    })
}

fn write_losing(reached: &Reached, position: &Position, first: usize, plane: &mut [Vector]) {
    let loses = reached.already.share();
    plane.iter_mut().for_each(|vector| vector[first + LOSES] = 2.0 * loses);
    for &cell in position.empty_cells() {
        plane[cell.index()][first + PIVOTAL_TO_LOSING] = 4.0 * reached.pivotal(cell).sqrt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::{Board, Game, GameType, Goal, Lattice, Outcome, SetupError, Site, Sizes};
    use rstest::rstest;

    type GoalOn = fn(&Board) -> Result<Goal, SetupError>;

    fn rules(goal: GoalOn) -> Rules {
        let game = GameType::new("toy", Sizes::new(6..=6, 6), move |_| {
            let board = Board::lattice(Lattice::Hexagons, 6, 6, |_| true)
                .region("top", |site| site.y == 0)
                .region("bottom", |site| site.y == 5)
                .region("left", |site| site.x == 0)
                .region("right", |site| site.x == 5)
                .island("isle", Colour::Red, |site: Site| site.x == 2 && [1, 4].contains(&site.y))
                .build()?;
            let goal = goal(&board)?;
            Ok(Rules::on(board).both_win_by(goal))
        });
        game.rules_at(6).unwrap()
    }

    #[rstest]
    #[case::crossing(|board: &Board| Goal::join(board, ["top", "bottom"]))]
    #[case::fork(|board: &Board| Goal::join_any(board, 3, ["top", "bottom", "left", "right"]))]
    #[case::either_way(|board: &Board| Goal::join_pair(board, [["top", "bottom"], ["left", "right"]]))]
    #[case::two_joins(|board: &Board| {
        Ok(Goal::all_of([Goal::join(board, ["top", "left"])?, Goal::join(board, ["bottom", "right"])?]))
    })]
    fn each_filling_is_judged_as_the_rules_judge_it(#[case] goal: GoalOn) {
        let (rules, mut rng) = (rules(goal), Rng::new(1));
        let (board, mut percolation) =
            (BoardFeatures::of(&rules), Percolation::of(&rules).unwrap());
        let (mut position, mut verdicts) = (Position::new(&rules), [0; 2]);
        while position.outcome().is_none() && position.empty_cells().len() > 1 {
            percolation.pair_carriers(&board, &position);
            for colour in Colour::BOTH {
                let Percolation { flood, blues, .. } = &mut percolation;
                flood.spread(&board, &position, colour, blues);
                let reached =
                    flood.reached(board.sides[colour.index()].winning_joins.as_ref().unwrap());
                for _ in 0..20 {
                    let (filling, extra) =
                        (rng.below(Fillings::COUNT), rng.pick(position.empty_cells()));
                    let is_held = |cell: Cell| match position.stone(cell) {
                        Some(stone) => stone == colour.stone(),
                        None => blues[cell.index()].has(filling) == (colour == Colour::Blue),
                    };
                    let wins_with = |extra: Option<Cell>| {
                        let cells = rules
                            .board()
                            .cells()
                            .filter(|&cell| is_held(cell) || Some(cell) == extra);
                        let stones = cells.map(|cell| (cell, colour.stone()));
                        Position::with_stones(&rules, stones, colour.other()).outcome()
                            == Some(Outcome::Win(colour))
                    };
                    assert_eq!(reached.already.has(filling), wins_with(None));
                    assert_eq!(
                        reached.with_stone[extra.unwrap().index()].has(filling),
                        wins_with(extra)
                    );
                    verdicts[usize::from(wins_with(None))] += 1;
                }
            }
            position.play_random_move(&mut rng);
        }
        assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
    }

    /// The lanes of a cell of `hex:SIZE` after these moves.
    fn lanes(size: i32, moves: &str, name: &str) -> Vector {
        let mut game = Game::new(&hexkin_hex::game().rules_at(size).unwrap());
        game.play_all(moves.split_whitespace()).unwrap();
        let mut plane = vec![[0.0; LANES]; game.board().cell_count()];
        let mut percolation = Percolation::of(game.rules()).unwrap();
        percolation.read(&BoardFeatures::of(game.rules()), game.position(), &mut plane);
        plane[game.board().cell(name).unwrap().index()]
    }

    #[test]
    fn the_middle_of_an_empty_board_is_more_pivotal_than_its_acute_corner() {
        let [middle, corner] = ["d4", "a1"].map(|name| lanes(7, "", name));
        assert!(middle[RELATIVELY_PIVOTAL] > 1.5 && corner[RELATIVELY_PIVOTAL] < 0.5);
        assert_eq!(
            middle[WINS] + middle[LANES / 2 + WINS],
            0.0,
            "just one colour wins each filling"
        );
    }

    #[test]
    fn a_chain_of_bridges_wins_every_filling() {
        let reds_view = lanes(3, "b2", "a1");
        assert_eq!([reds_view[WINS], reds_view[LANES / 2 + WINS]], [-2.0, 2.0]);
    }
}
