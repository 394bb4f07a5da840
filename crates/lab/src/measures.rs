//! The rows of a comparison, in the order in which a designer asks about them.

use std::collections::{BTreeMap, BTreeSet};

use hexkin_core::Winner;

use crate::figure::{Figure, Measure, Test, Unit};
use crate::repeats::MAX_FINGERPRINTED;
use crate::{Estimate, GameResult, Tension};

pub(crate) const WINS: &str = "How games are won";
pub(crate) const COMPETENCE: &str = "The network's competence";

struct Rows<'a> {
    results: &'a [GameResult],
    section: &'static str,
    rows: Vec<Measure>,
}

impl Rows<'_> {
    /// A row that no game has a figure for is left out.
    fn add(
        &mut self,
        (key, label): (&str, &str),
        unit: Unit,
        test: Test,
        figure: impl Fn(&GameResult) -> Figure,
    ) {
        let figures: Vec<Figure> = self.results.iter().map(figure).collect();
        if figures.iter().any(|figure| !matches!(figure, Figure::Absent)) {
            self.rows.push(Measure {
                section: self.section,
                key: key.into(),
                label: label.into(),
                unit,
                test,
                figures,
            });
        }
    }

    fn exact(&mut self, names: (&str, &str), value: impl Fn(&GameResult) -> f64) {
        self.add(names, Unit::Number, Test::None, |result| Figure::Exact(value(result)));
    }

    fn sampled(
        &mut self,
        names: (&str, &str),
        unit: Unit,
        test: Test,
        estimate: impl Fn(&GameResult) -> Option<Estimate>,
    ) {
        self.add(names, unit, test, |result| {
            if result.games > 0 { estimate(result).into() } else { Figure::Absent }
        });
    }

    fn proved(&mut self, names: (&str, &str), winner: impl Fn(&GameResult) -> Option<Winner>) {
        self.add(names, Unit::Number, Test::None, |result| {
            match winner(result).map(Winner::seat) {
                Some(Some(seat)) => Figure::Words(seat.to_string()),
                Some(None) => Figure::Words("draw".to_owned()),
                None => Figure::Absent,
            }
        });
    }

    fn rates(
        &mut self,
        verb: &str,
        test: Test,
        rates: impl Fn(&GameResult) -> &BTreeMap<String, Estimate>,
    ) {
        let results = self.results;
        for name in
            results.iter().flat_map(|result| rates(result).keys()).collect::<BTreeSet<&String>>()
        {
            let names = (&format!("{verb}:{name}")[..], &format!("{verb} {name}")[..]);
            self.sampled(names, Unit::Share, test, |result| rates(result).get(name).copied());
        }
    }
}

pub(crate) fn measures(results: &[GameResult]) -> Vec<Measure> {
    use {Test::*, Unit::*};
    let mut rows = Rows { results, section: "Board", rows: Vec::new() };
    rows.exact(("cells", "cells"), |r| r.cells as f64);
    rows.exact(("neighbours", "neighbours"), |r| r.neighbours.mean);
    rows.exact(("symmetries", "symmetries"), |r| r.symmetries as f64);

    rows.section = "Games";
    rows.exact(("games", "played"), |r| r.games as f64);
    let is_long = results.iter().any(|r| r.games > MAX_FINGERPRINTED);
    rows.exact(("distinct", if is_long { "distinct of 10,000" } else { "distinct" }), |r| {
        r.distinct as f64
    });

    rows.section = "Balance";
    rows.sampled(("first_score", "first seat's score"), Share, PairsAndEven, |r| {
        Some(r.first_score)
    });
    rows.proved(("solved", "proved winner"), |r| r.solved?.winner);
    rows.sampled(("first_score_without_pie", "first's, pie rule off"), Share, PairsAndEven, |r| {
        r.first_score_without_pie
    });
    rows.proved(("solved_without_pie", "proved, pie rule off"), |r| {
        r.solved.filter(|_| r.rules.spec().pie_rule())?.winner_without_pie
    });
    rows.sampled(("blue_score", "blue's score"), Share, PairsAndEven, |r| Some(r.blue_score));
    rows.sampled(("swap_rate", "swaps"), Share, None, |r| {
        (r.rules.spec().pie_rule() && r.spread.is_empty()).then_some(r.swap_rate)
    });
    rows.sampled(("draw_rate", "draws"), Share, Pairs, |r| Some(r.draw_rate));
    if results.iter().any(|r| r.cut_off > 0) {
        rows.exact(("cut_off", "cut off at move limit"), |r| r.cut_off as f64);
    }
    rows.add(("fairest_openings", "fairest openings"), Number, None, |r| {
        let tried = if r.openings.is_empty() { &r.spread } else { &r.openings };
        let fairest: Vec<&str> = tried
            .iter()
            .filter(|opening| opening.is_named_fairest())
            .map(|opening| &opening.cells[0][..])
            .collect();
        match fairest[..] {
            [] if tried.iter().any(|opening| opening.fairest) => Figure::Words("none".into()),
            [] => Figure::Absent,
            _ => Figure::Words(fairest.join(" ")),
        }
    });

    rows.section = "Length";
    rows.sampled(("length", "moves"), Number, Pairs, |r| Some(r.length.estimate()));
    rows.sampled(("length_sd", "spread (sd)"), Number, None, |r| {
        Some(Estimate { value: r.length.sd, low: r.length.sd_low, high: r.length.sd_high })
    });
    rows.add(("shortest_win", "shortest win"), Number, None, |r| {
        r.shortest_win.map_or(Figure::Absent, |moves| Figure::Exact(moves as f64))
    });
    rows.sampled(("fill", "board filled"), Share, Pairs, |r| Some(r.fill));
    rows.sampled(("branching", "branching"), Number, None, |r| Some(r.branching));
    rows.sampled(("tree_size_log10", "game tree, log10"), Number, None, |r| {
        Some(r.tree_size_log10)
    });

    rows.section = WINS;
    rows.rates("by", Pairs, |r| &r.win_rates);
    rows.rates("joining", None, |r| &r.region_rates);
    rows.sampled(("margin", "margin of score"), Number, None, |r| r.margin);

    rows.section = "The game's own counters";
    for name in results.iter().flat_map(|r| r.counters.keys()).collect::<BTreeSet<&String>>() {
        rows.sampled((&format!("count:{name}"), name), Number, Pairs, |r| {
            r.counters.get(name).copied()
        });
    }

    rows.section = "Tension (engine's view)";
    let tension = |part: fn(Tension) -> Estimate| move |r: &GameResult| r.tension.map(part);
    rows.sampled(("lead_changes", "lead changes"), Number, Pairs, tension(|t| t.lead_changes));
    rows.sampled(("comebacks", "comebacks"), Share, Pairs, tension(|t| t.comebacks));
    rows.sampled(("settled", "settled after"), Share, Pairs, tension(|t| t.settled));

    rows.section = "Depth";
    rows.sampled(("elo_per_doubling", "Elo per doubling"), Elo, Pairs, |r| {
        Some(r.depth.as_ref()?.elo_per_doubling)
    });

    rows.section = COMPETENCE;
    rows.sampled(("against_playouts", "against playouts"), Share, None, |r| r.against_playouts);
    rows.sampled(("against_half", "against half its sims"), Share, None, |r| r.against_half);
    rows.rows
}
