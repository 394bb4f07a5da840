//! The boards that are trained on, and how time is shared among them.
//!
//! Each game gets the same time. Small boards teach the same tactics for less, so most of it goes to
//! boards near a size that grows with the positions played, and some to all the others. A network gets
//! weaker on the boards that it has left behind, so the game's default size and each size that was
//! asked for keep a share of the time.

use std::sync::Arc;

use hashbrown::HashMap;
use hexkin_core::{Rng, Rules};

use crate::{generated, uniform};

/// A smaller board than this teaches next to nothing.
const MIN_CELLS: usize = 16;
/// The favoured number of cells is `FIRST_CELLS × (1 + positions / GROWTH_POSITIONS) ^ GROWTH_POWER`,
/// up to a course's limit: 60 after 150,000 positions, 120 after a million, 360 after 15 million.
const FIRST_CELLS: f64 = 25.0;
const GROWTH_POSITIONS: f64 = 20_000.0;
const GROWTH_POWER: f64 = 0.4;
/// The standard deviation of the logarithm of the cells, around the favoured number.
const SPREAD: f64 = 0.55;
/// For oblong boards whose sides differ by 1 and by 2, the time that each gets against a square one.
const OBLONG_SHARES: [f64; 2] = [0.1, 0.02];
/// The share of the time that generated games get in all.
const GENERATED_SHARE: f64 = 0.6;

/// The boards that a network is trained on. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Curriculum {
    /// With the pie rule off.
    boards: Arc<[Rules]>,
    /// Each board's place, by its spec, which is how a game file names it.
    places: Arc<HashMap<String, usize>>,
    games: Vec<Course>,
    /// The last so many boards are generated games.
    generated: usize,
}

/// One game's boards.
#[derive(Clone, Debug)]
struct Course {
    largest: Rules,
    /// Each board's place, and its share of the time against a board of as many cells.
    boards: Vec<(usize, f64)>,
    /// The cells of the smaller boards that must not be left behind. The time is split evenly among
    /// these limits and the largest board, and each part goes to the boards up to its limit.
    limits: Vec<usize>,
}

/// The odds of each board at some stage of training.
pub(crate) struct Odds<'a> {
    boards: &'a [Rules],
    cumulative: Vec<f64>,
}

impl Curriculum {
    /// Each of these boards, and the smaller ones with the same options. Where a game has oblong
    /// boards, it gets those that are nearly square too. However long the training, each of these
    /// sizes keeps a share of the time, and so does the game's default size if it is smaller.
    ///
    /// # Panics
    /// If there is no board.
    pub fn up_to(games: &[Rules]) -> Curriculum {
        let mut boards: Vec<(Rules, f64)> = games.iter().map(|game| (game.clone(), 1.0)).collect();
        for game in games {
            for square in game.smaller_boards().chain([game.clone()]) {
                let size = square.spec().size();
                boards.push((square, 1.0));
                for (less, share) in (1..).zip(OBLONG_SHARES) {
                    let oblong = [game.resized(size, size - less), game.resized(size - less, size)];
                    boards.extend(oblong.into_iter().flatten().map(|rules| (rules, share)));
                }
            }
        }
        let smaller = boards.split_off(games.len());
        boards.extend(smaller.into_iter().filter(|(rules, _)| cell_count(rules) >= MIN_CELLS));
        let mut curriculum = Curriculum::of(boards);
        curriculum.games.iter_mut().for_each(|course| course.keep_sizes_of(games));
        curriculum
    }

    fn of(shares: Vec<(Rules, f64)>) -> Curriculum {
        assert!(!shares.is_empty(), "there must be a board to train on");
        let mut boards: Vec<Rules> = Vec::new();
        let mut games: Vec<Course> = Vec::new();
        for (rules, share) in shares {
            let board = rules.without_pie_rule();
            if boards.iter().any(|known| known.spec() == board.spec()) {
                continue;
            }
            let entry = (boards.len(), share);
            boards.push(board);
            match games.iter_mut().find(|game| game.largest.fingerprint() == rules.fingerprint()) {
                None => games.push(Course { largest: rules, boards: vec![entry], limits: vec![] }),
                Some(game) => {
                    game.boards.push(entry);
                    if cell_count(&rules) > cell_count(&game.largest) {
                        game.largest = rules;
                    }
                }
            }
        }
        Curriculum { places: places_of(&boards), boards: boards.into(), games, generated: 0 }
    }

    /// The same, and so many games of random rules, which get most of the time. A network that has seen
    /// them plays games that it has never seen. The first games are the same whatever their number.
    #[must_use]
    pub fn with_generated(self, count: usize) -> Curriculum {
        let generated = (self.generated..self.generated + count).map(generated::game);
        let boards: Vec<Rules> = self.boards.iter().cloned().chain(generated).collect();
        let generated = self.generated + count;
        Curriculum { places: places_of(&boards), boards: boards.into(), generated, ..self }
    }

    /// The largest board of each game, without the generated ones.
    pub fn games(&self) -> Vec<Rules> {
        self.games.iter().map(|game| game.largest.clone()).collect()
    }

    /// Every board, with the pie rule off.
    pub fn boards(&self) -> &[Rules] {
        &self.boards
    }

    pub(crate) fn place_of(&self, spec: &str) -> Option<usize> {
        self.places.get(spec).copied()
    }

    /// The odds of the boards once so many positions have been played in all.
    pub(crate) fn odds(&self, positions: u64) -> Odds<'_> {
        let named_share = if self.generated == 0 { 1.0 } else { 1.0 - GENERATED_SHARE };
        let game_share = named_share / self.games.len() as f64;
        let growth = 1.0 + positions as f64 * game_share / GROWTH_POSITIONS;
        let cells = |rules: &Rules| cell_count(rules) as f64;
        let mut times = vec![0.0; self.boards.len() - self.generated];
        times.resize(self.boards.len(), GENERATED_SHARE / self.generated.max(1) as f64);
        for game in &self.games {
            let part = game_share / (game.limits.len() + 1) as f64;
            for &limit in game.limits.iter().chain([&cell_count(&game.largest)]) {
                let favoured = (FIRST_CELLS * growth.powf(GROWTH_POWER)).min(limit as f64);
                let time = |&(board, share): &(usize, f64)| {
                    let distance = (cells(&self.boards[board]) / favoured).ln() / SPREAD;
                    share * (-0.5 * distance.powi(2)).exp()
                };
                let boards =
                    game.boards.iter().filter(|entry| cell_count(&self.boards[entry.0]) <= limit);
                let total: f64 = boards.clone().map(time).sum();
                boards.for_each(|entry| times[entry.0] += part * time(entry) / total);
            }
        }
        let mut sum = 0.0;
        // Both a game's length and the cost of each position grow with the cells.
        let add = |(time, rules): (f64, &Rules)| {
            sum += time / cells(rules).powi(2);
            sum
        };
        let cumulative = times.into_iter().zip(self.boards.iter()).map(add).collect();
        Odds { boards: &self.boards, cumulative }
    }
}

impl Course {
    /// Sets the limits: this game's boards among `named`, and its default size.
    fn keep_sizes_of(&mut self, named: &[Rules]) {
        let size = self.largest.game_type().sizes().default_size();
        let usual = self.largest.resized(size, size);
        let named = named.iter().filter(|rules| rules.fingerprint() == self.largest.fingerprint());
        let smaller = MIN_CELLS..cell_count(&self.largest);
        let cells = named.chain(&usual).map(cell_count);
        self.limits = cells.filter(|cells| smaller.contains(cells)).collect();
        self.limits.sort_unstable();
        self.limits.dedup();
    }
}

fn cell_count(rules: &Rules) -> usize {
    rules.board().cell_count()
}

fn places_of(boards: &[Rules]) -> Arc<HashMap<String, usize>> {
    Arc::new(boards.iter().map(|rules| rules.spec().to_string()).zip(0..).collect())
}

impl From<Vec<Rules>> for Curriculum {
    /// Just these boards.
    ///
    /// # Panics
    /// If there is none.
    fn from(boards: Vec<Rules>) -> Curriculum {
        Curriculum::of(boards.into_iter().map(|rules| (rules, 1.0)).collect())
    }
}

impl<'a> Odds<'a> {
    /// The board for a game.
    pub(crate) fn pick(&self, rng: &mut Rng) -> &'a Rules {
        let last = self.cumulative.len() - 1;
        let draw = f64::from(uniform(rng)) * self.cumulative[last];
        &self.boards[self.cumulative[..last].partition_point(|&sum| sum <= draw)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// Each board's share of the time.
    fn times(curriculum: &Curriculum, positions: u64) -> HashMap<String, f64> {
        let (odds, mut rng) = (curriculum.odds(positions), Rng::new(1));
        let mut times: HashMap<String, f64> = HashMap::new();
        for rules in (0..100_000).map(|_| odds.pick(&mut rng)) {
            let spec = rules.spec().to_string().replace(",swap=off", "");
            *times.entry(spec).or_default() += (rules.board().cell_count() as f64).powi(2);
        }
        let total: f64 = times.values().sum();
        times.into_iter().map(|(spec, time)| (spec, time / total)).collect()
    }

    fn hex_up_to(size: i32) -> Curriculum {
        Curriculum::up_to(&[hexkin_hex::game().rules_at(size).unwrap()])
    }

    #[test]
    fn time_moves_to_larger_boards_and_reaches_them_all() {
        let favoured = |positions: u64| {
            times(&hex_up_to(19), positions)
                .into_iter()
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap()
                .0
        };
        assert_eq!(favoured(0), "hex:5");
        assert_eq!(favoured(1_000_000), "hex:11");
        let times = times(&hex_up_to(19), 1_000_000);
        assert!((5..=19).all(|size| times.contains_key(&format!("hex:{size}"))));
    }

    #[rstest]
    #[case::the_default_size(&[19], "hex:11", 0.1)]
    #[case::the_largest(&[19], "hex:19", 0.06)]
    #[case::a_size_that_was_asked_for(&[7, 19], "hex:7", 0.1)]
    fn a_long_run_leaves_no_wanted_size_behind(
        #[case] sizes: &[i32],
        #[case] board: &str,
        #[case] least_share: f64,
    ) {
        let named: Vec<Rules> =
            sizes.iter().map(|&size| hexkin_hex::game().rules_at(size).unwrap()).collect();
        let share = times(&Curriculum::up_to(&named), 50_000_000)[board];
        assert!(share > least_share, "{share}");
    }

    #[test]
    fn oblong_boards_get_some_of_the_time_either_way_round() {
        let times = times(&hex_up_to(11), 1_000_000);
        let oblong: f64 =
            times.iter().filter(|(spec, _)| spec[3..].contains('x')).map(|(_, time)| time).sum();
        assert!((0.1..0.25).contains(&oblong), "{oblong}");
        assert!(times.contains_key("hex:9x10") && times.contains_key("hex:10x9"));
    }

    #[test]
    fn generated_games_get_their_share_and_are_no_games_of_their_own() {
        let curriculum = hex_up_to(7).with_generated(20);
        let times = times(&curriculum, 0);
        let hex: f64 =
            times.iter().filter(|(spec, _)| spec.starts_with("hex:")).map(|(_, time)| time).sum();
        assert!((hex - 0.4).abs() < 0.02, "{hex}");
        assert_eq!(curriculum.games().len(), 1);
    }
}
