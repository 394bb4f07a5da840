//! What a comparison has shown and what it has not, in plain sentences.

use hexkin_core::Winner;
use hexkin_core::words::listed;

use hexkin_core::words::percent;

use super::differences::{Claim, Standing};
use super::flaws::favoured;
use super::pairs::{Bar, Pair, Unfit, unfit};
use crate::figure::Unit;
use crate::header::Header;
use crate::{Flaw, FlawKind, GameResult};

/// What a designer cares about, from the most. Any other measure comes last.
const IMPORTANCE: [&str; 6] = ["first_score", "draw_rate", "length", "by:", "count:", "elo"];
/// With more pairs than this and no baseline, there is a sentence for each measure and not each pair.
const FEW_PAIRS: usize = 3;
const MAX_CLAUSES: usize = 3;
const MAX_OPEN: usize = 2;
/// A gap shows in four runs of five once it is so many times its interval's margin, allowing for ten tests.
const CLEAR_MARGINS: f64 = 1.9;

/// The games' names in sentences: without a rule file's checksum, unless only that tells two apart.
pub(crate) fn names(results: &[GameResult]) -> Vec<String> {
    let short = |result: &GameResult| {
        let game = result.rules.game_type();
        result.game.replacen(game.name(), game.short_name(), 1)
    };
    let is_shared = |result: &GameResult| {
        results.iter().filter(|other| short(other) == short(result)).count() > 1
    };
    results
        .iter()
        .map(|result| if is_shared(result) { result.game.clone() } else { short(result) })
        .collect()
}

/// Whether a run is about a few pairs of games, so that each gets its sentence, and further games.
pub(super) fn is_by_pair(header: &Header, pairs: &[Pair]) -> bool {
    !header.baselines.is_empty() || pairs.len() <= FEW_PAIRS
}

pub(super) fn importance(claim: &Claim<'_>) -> Option<usize> {
    IMPORTANCE.iter().position(|start| claim.measure().key.starts_with(start))
}

pub(super) struct Evidence<'a> {
    pub(super) header: &'a Header,
    /// The strongest player's.
    pub(super) results: &'a [GameResult],
    pub(super) names: &'a [String],
    pub(super) pairs: &'a [Pair],
    pub(super) claims: &'a [Claim<'a>],
    /// From the gravest.
    pub(super) flaws: &'a [Flaw],
}

impl Evidence<'_> {
    pub(super) fn conclusions(&self) -> Vec<String> {
        let flaws = |are_grave: bool| {
            let chosen = self
                .flaws
                .iter()
                .filter(move |flaw| (flaw.kind <= FlawKind::Lopsided) == are_grave);
            chosen.map(|flaw| flaw.text.clone())
        };
        let mut sentences: Vec<String> = flaws(true).chain(self.uneven_seats()).collect();
        let is_by_pair = is_by_pair(self.header, self.pairs);
        sentences.extend(if is_by_pair { self.by_pair() } else { self.by_measure() });
        sentences.extend(
            self.pairs.iter().filter(|_| is_by_pair).filter_map(|pair| self.no_difference(pair)),
        );
        sentences.extend(self.unfit_players().chain(self.proofs()).chain(flaws(false)));
        sentences.extend(
            (0..self.results.len())
                .filter(|_| self.pairs.is_empty())
                .filter_map(|game| self.portrait(game)),
        );
        if sentences.is_empty() {
            sentences.push("No difference between these games is beyond noise.".to_owned());
        }
        if self.header.players.len() == 1 && !self.findings().is_empty() {
            sentences.push(format!("All this describes play by {} alone. Another player may play these games differently.", self.header.players[0]));
        }
        sentences
    }

    /// The most important first, and then the largest.
    fn with_standing(&self, is_wanted: impl Fn(Standing) -> bool) -> Vec<&Claim<'_>> {
        let mut claims: Vec<&Claim<'_>> =
            self.claims.iter().filter(|claim| is_wanted(claim.standing)).collect();
        let rank = |claim: &Claim<'_>| importance(claim).unwrap_or(IMPORTANCE.len());
        claims.sort_by(|a, b| rank(a).cmp(&rank(b)).then(gap(b).abs().total_cmp(&gap(a).abs())));
        claims
    }

    fn findings(&self) -> Vec<&Claim<'_>> {
        self.with_standing(|standing| standing == Standing::Finding)
    }

    fn uneven_seats(&self) -> Vec<String> {
        let uneven = self.findings().into_iter().filter(|claim| {
            claim.rival.is_none() && importance(claim) == Some(0) && !claim.is_refuted()
        });
        let sentence = |claim: &Claim<'_>| {
            let (seat, score) = match claim.figures()[0].value {
                score if score > 0.5 => ("first", score),
                score => ("second", 1.0 - score),
            };
            let condition =
                if claim.measure().key == "first_score" { "" } else { " without the pie rule" };
            format!(
                "The {seat} player is ahead in {}{condition}, and scores {}.",
                self.names[claim.game],
                percent(score)
            )
        };
        uneven.map(sentence).collect()
    }

    fn by_pair(&self) -> Vec<String> {
        let findings = self.findings();
        let mut sentences: Vec<(usize, String)> = Vec::new();
        for pair in self.pairs {
            let mut own: Vec<&Claim<'_>> =
                findings.iter().copied().filter(|claim| is_of(claim, pair)).collect();
            // These would only say the same again.
            for (implied, by) in [("fill", "length"), ("blue_score", "first_score")] {
                let is_implied = own.iter().any(|claim| claim.measure().key == by);
                own.retain(|claim| !is_implied || claim.measure().key != implied);
            }
            let Some(first) = own.first() else { continue };
            let clauses: Vec<String> =
                own.iter().take(MAX_CLAUSES).map(|claim| clause(claim)).collect();
            let sentence = format!(
                "{} differs from {}: {}.",
                self.names[pair.game],
                self.names[pair.rival],
                clauses.join("; ")
            );
            sentences.push((importance(first).unwrap_or(IMPORTANCE.len()), sentence));
        }
        sentences.sort_by_key(|&(rank, _)| rank);
        sentences.into_iter().map(|(_, sentence)| sentence).collect()
    }

    /// The largest difference in each measure.
    fn by_measure(&self) -> Vec<String> {
        let mut said = vec!["blue_score"];
        let mut sentences = Vec::new();
        for claim in self.findings() {
            let (Some(rival), key) = (claim.rival, claim.measure().key.as_str()) else { continue };
            if !said.contains(&key) {
                said.push(key);
                sentences.push(format!(
                    "In {}, {} in {}.",
                    self.names[claim.game],
                    clause(claim),
                    self.names[rival]
                ));
            }
        }
        sentences
    }

    fn no_difference(&self, pair: &Pair) -> Option<String> {
        let (game, rival) = (&self.names[pair.game], &self.names[pair.rival]);
        let own = || self.claims.iter().filter(|claim| is_of(claim, pair));
        let bound = |key: &str| {
            let [own, rivals] = own().find(|claim| claim.measure().key == key)?.figures();
            let gap = own.minus(rivals);
            Some(gap.high.max(-gap.low)).filter(|bound| bound.is_finite())
        };
        match pair.bar {
            Some(Bar::SameRules) => Some(format!(
                "{game} and {rival} have the same rules, so any gap between their figures is the player's, or chance."
            )),
            Some(Bar::Unequal) => Some(format!(
                "Nothing is concluded about {game} against {rival}, since the computer plays one of them much better. Train the other for longer."
            )),
            None if own().next().is_none() => Some(format!(
                "Nothing is concluded about {game} against {rival}, since too few of the games differ."
            )),
            None if own().all(|claim| claim.standing != Standing::Finding) => Some(format!(
                "No difference between {game} and {rival} is established. Any in length is under {:.0} moves, and any in draws under {:.0} games in 100.",
                bound("length")?.ceil(),
                (100.0 * bound("draw_rate")?).ceil()
            )),
            _ => None,
        }
    }

    fn unfit_players(&self) -> impl Iterator<Item = String> {
        let reasons = [
            (Unfit::Unlearned, "the computer has not learned the rules"),
            (Unfit::LosesToPlayouts, "the network loses to playouts"),
        ];
        reasons.into_iter().filter_map(|(kind, reason)| {
            let games = self.named(|result| unfit(self.header, result) == Some(kind))?;
            Some(format!("The games of {games} give no findings, since {reason}. `hexkin train`, or a longer --learn, mends that."))
        })
    }

    fn named(&self, is_wanted: impl Fn(&GameResult) -> bool) -> Option<String> {
        let names: Vec<&String> = self
            .names
            .iter()
            .zip(self.results)
            .filter(|(_, result)| is_wanted(result))
            .map(|(name, _)| name)
            .collect();
        (!names.is_empty()).then(|| listed(names, "and"))
    }

    fn proofs(&self) -> impl Iterator<Item = String> {
        [(Winner::First, "first"), (Winner::Second, "second")].into_iter().filter_map(
            |(winner, seat)| {
                let games = self.named(|result| {
                    result.solved.is_some_and(|solved| solved.winner == Some(winner))
                })?;
                Some(format!(
                    "The solver proves that the {seat} player wins {games} with best play."
                ))
            },
        )
    }

    /// A game that is held against no other.
    fn portrait(&self, game: usize) -> Option<String> {
        let result = Some(&self.results[game]).filter(|result| result.games > 0)?;
        let draws = if result.draws == 0 { "none".to_owned() } else { result.draws.to_string() };
        Some(format!(
            "Games of {} take about {:.0} moves, and {draws} of {} ended in a draw.",
            self.names[game], result.length.mean, result.games
        ))
    }

    pub(super) fn unknown(&self) -> Vec<String> {
        let open = self.with_standing(|standing| {
            [Standing::Open, Standing::DependsOnPlayer].contains(&standing)
        });
        let open = open.into_iter().filter(|claim| importance(claim).is_some());
        let mut sentences: Vec<String> =
            open.take(MAX_OPEN).map(|claim| self.question(claim)).collect();
        for (name, result) in self.names.iter().zip(self.results) {
            let is_flawed = self
                .flaws
                .iter()
                .any(|flaw| flaw.game == result.game && flaw.kind == FlawKind::Lopsided);
            let is_solved = result.solved.is_some();
            if let Some(colour) =
                favoured(result).filter(|_| !is_flawed && !is_solved && result.openings.is_empty())
            {
                sentences.push(format!("The openings that were tried favour {colour} in {name}. Another may be fair: --openings tries them all."));
            }
        }
        sentences
    }

    fn question(&self, claim: &Claim<'_>) -> String {
        let rival = claim.rival.map_or(String::new(), |rival| format!(" in {}", self.names[rival]));
        let seen = format!("In {}, {}{rival}", self.names[claim.game], clause(claim));
        if !claim.is_unanimous() {
            return format!(
                "{seen}. But the players disagree about that, so only a stronger --player can tell."
            );
        }
        let [own, rivals] = claim.figures();
        let size = own.minus(rivals);
        let margin = if size.value > 0.0 { size.value - size.low } else { size.high - size.value };
        let times = (CLEAR_MARGINS * margin / size.value).powi(2).ceil().max(2.0) as u64;
        let games = times.saturating_mul(self.results[claim.game].games);
        let doubt = if claim.standing == Standing::Open {
            "That may be chance"
        } else {
            "Not every player shows that clearly"
        };
        let cost = if times == 2 { "twice".to_owned() } else { format!("{times} times") };
        format!("{seen}. {doubt}: --games {games} should tell, and takes {cost} as long.")
    }
}

fn is_of(claim: &Claim<'_>, pair: &Pair) -> bool {
    (claim.game, claim.rival) == (pair.game, Some(pair.rival))
}

fn gap(claim: &Claim<'_>) -> f64 {
    let [own, rivals] = claim.figures();
    own.value - rivals.value
}

/// A difference with its magnitude. The rival's name may follow it.
fn clause(claim: &Claim<'_>) -> String {
    let measure = claim.measure();
    let [own, rivals] = claim.figures().map(|figure| match measure.unit {
        Unit::Share => percent(figure.value),
        Unit::Number if figure.value < 10.0 => format!("{:.1}", figure.value),
        _ => format!("{:.0}", figure.value),
    });
    let rivals = if rivals == "0%" { "none" } else { &rivals };
    let subject = match (measure.key.as_str(), measure.key.strip_prefix("by:")) {
        (_, Some(way)) => format!("{own} of games are won by {way}"),
        ("draw_rate", _) => format!("{own} of games are drawn"),
        ("length", _) => {
            let way = if gap(claim) > 0.0 { "longer" } else { "shorter" };
            format!("games are {:.0} moves {way}, with {own}", gap(claim).abs())
        }
        ("first_score", _) => format!("the first player scores {own}"),
        ("first_score_without_pie", _) => {
            format!("the first player scores {own} without the pie rule")
        }
        ("blue_score", _) => format!("blue scores {own}"),
        ("fill", _) => format!("games fill {own} of the board"),
        ("lead_changes", _) => format!("the lead changes {own} times a game"),
        ("comebacks", _) => format!("{own} of wins are comebacks"),
        ("settled", _) => format!("a game is settled after {own} of its moves"),
        ("elo_per_doubling", _) => format!("twice the thinking gains {own} Elo"),
        _ => format!("a game has {own} {}", measure.label),
    };
    format!("{subject}, against {rivals}")
}
