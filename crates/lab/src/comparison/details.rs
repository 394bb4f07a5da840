//! From the games of one spec to its figures.

use std::collections::BTreeMap;

use hexkin_core::{Board, Colour, Game, RegionSet, Rules};

use super::figures::Varieties;
use super::spread;
use super::summary::{PARTS, Summary, alternatives};
use crate::repeats::Repeats;
use crate::series::CERTAIN;
use crate::stats::Sample;
use crate::{GameResult, Length, Neighbours, Tension};

/// The sums over some games of one spec.
#[derive(Debug, Default)]
pub(crate) struct Details {
    /// The first seat's losses, draws and wins.
    by_half_points: [u64; 3],
    blue: Sample,
    swaps: u64,
    cut_off: u64,
    margin: Sample,
    lengths: BTreeMap<u64, u64>,
    stones: Sample,
    wins_by: BTreeMap<String, u64>,
    by_regions: Vec<((Colour, RegionSet), u64)>,
    repeats: Repeats,
    branching: Sample,
    tree: Sample,
    lead_changes: Sample,
    comebacks: Sample,
    settled: Sample,
    counts: Vec<Sample>,
    sample: Option<Game>,
}

impl Details {
    pub(crate) fn new(rules: &Rules) -> Details {
        let by_regions = alternatives(rules).into_iter().map(|set| (set, 0)).collect();
        let counts = vec![Sample::default(); rules.game_type().counters().len()];
        Details { by_regions, counts, ..Details::default() }
    }

    pub(crate) fn games(&self) -> u64 {
        self.by_half_points.iter().sum()
    }

    pub(crate) fn add(&mut self, summary: Summary) {
        self.by_half_points[summary.half_points[0] as usize] += 1;
        self.blue.add(summary.half_points[1]);
        self.swaps += u64::from(summary.swapped);
        self.cut_off += u64::from(summary.is_cut_off);
        if let Some(margin) = summary.margin {
            self.margin.add(margin);
        }
        *self.lengths.entry(summary.length).or_default() += 1;
        self.stones.add(summary.stones);
        summary.by.into_iter().for_each(|name| *self.wins_by.entry(name).or_default() += 1);
        for ((colour, set), count) in &mut self.by_regions {
            *count += u64::from(
                summary
                    .reach
                    .is_some_and(|(winner, reach)| winner == *colour && reach & *set == *set),
            );
        }
        self.repeats.add(summary.fingerprint);
        if let Some((branching, tree)) = summary.tree {
            self.branching.add(branching);
            self.tree.add(tree);
        }
        if let Some(tension) = summary.tension {
            self.lead_changes.add(tension.lead_changes);
            if let Some((came_back, settled)) = tension.ending {
                self.comebacks.add(came_back.into());
                self.settled.add(settled);
            }
        }
        self.counts.iter_mut().zip(summary.counts).for_each(|(sum, count)| sum.add(count.into()));
        if summary.sample.is_some() {
            self.sample = summary.sample;
        }
    }

    /// The figures that these games alone give.
    pub(crate) fn result(&self, rules: &Rules, allows_for_repeats: bool) -> GameResult {
        let (board, games) = (rules.board(), self.games());
        let [second_wins, draws, first_wins] = self.by_half_points;
        let repeat_rate = if allows_for_repeats { self.repeats.rate() } else { 0.0 };
        let share = |sample: Sample, max: u64| sample.repeating(repeat_rate).share_of(max);
        let mean = |sample: Sample| sample.repeating(repeat_rate).mean_estimate();
        let rate = |times: u64| share(Sample::of([(1, times), (0, games - times)]), 1);
        let rates = |counts: &BTreeMap<String, u64>| {
            counts.iter().map(|(name, &count)| (name.clone(), rate(count))).collect()
        };
        let mut by_regions: BTreeMap<String, u64> = BTreeMap::new();
        for &((_, set), count) in &self.by_regions {
            let name = board.region_names(set).collect::<Vec<&str>>().join("-");
            *by_regions.entry(name).or_default() += count;
        }
        GameResult {
            game: rules.spec().to_string(),
            cells: board.cell_count(),
            neighbours: neighbours(board),
            symmetries: rules.symmetries().len(),
            games,
            distinct: self.repeats.variety().distinct,
            first_wins,
            second_wins,
            draws,
            cut_off: self.cut_off,
            swaps: self.swaps,
            first_score: share(Sample::of((0..).zip(self.by_half_points)), 2),
            blue_score: share(self.blue, 2),
            first_score_without_pie: None,
            solved: None,
            swap_rate: rate(self.swaps),
            draw_rate: rate(draws),
            length: length(&self.lengths, repeat_rate),
            fill: share(self.stones, board.cell_count() as u64),
            branching: mean(self.branching).map(|parts| parts / PARTS),
            tree_size_log10: mean(self.tree).map(|parts| parts / PARTS),
            wins_by: self.wins_by.clone(),
            margin: (self.margin.count > 0).then(|| mean(self.margin)),
            win_rates: rates(&self.wins_by),
            region_rates: rates(&by_regions),
            tension: (self.lead_changes.count > 0).then(|| Tension {
                lead_changes: mean(self.lead_changes),
                comebacks: share(self.comebacks, 1),
                settled: share(self.settled, CERTAIN.into()),
            }),
            counters: (rules.game_type().counters().iter().zip(&self.counts))
                .map(|((name, _), &sample)| (name.clone(), mean(sample)))
                .collect(),
            shortest_win: None,
            against_playouts: None,
            against_half: None,
            spread: Vec::new(),
            extremes: [None; 2],
            depth: None,
            openings: Vec::new(),
            rules: rules.clone(),
            sample: self.sample.clone(),
            varieties: Varieties { main: self.repeats.variety(), ..Varieties::default() },
        }
    }
}

fn neighbours(board: &Board) -> Neighbours {
    let counts = || board.cells().map(|cell| board.neighbours(cell).len());
    let mean = counts().sum::<usize>() as f64 / board.cell_count() as f64;
    Neighbours { mean, min: counts().min().unwrap_or(0), max: counts().max().unwrap_or(0) }
}

fn length(histogram: &BTreeMap<u64, u64>, repeat_rate: f64) -> Length {
    let counts = histogram.iter().map(|(&length, &games)| (length, games));
    let mean = Sample::of(counts).repeating(repeat_rate).mean_estimate();
    let spread = spread::bonett(histogram, repeat_rate);
    Length {
        mean: mean.value,
        low: mean.low,
        high: mean.high,
        sd: spread.value,
        sd_low: spread.low,
        sd_high: spread.high,
        histogram: histogram.clone(),
    }
}
