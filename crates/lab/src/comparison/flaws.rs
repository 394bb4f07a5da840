//! What is wrong with a game, each with a board that shows it.

use std::collections::BTreeSet;

use hexkin_core::conformance::unreachable_goals;
use hexkin_core::words::listed;
use hexkin_core::words::percent;
use hexkin_core::{Cell, Colour, Game, Goal, Position, Seat, WinCondition, Winner};
use hexkin_draw::Picture;
use hexkin_engine::Control;
use serde::{Serialize, Serializer};

use super::examples::Examples;
use super::mirror;
use crate::{Estimate, GameResult};

/// A share is lopsided if its whole interval is this near to 0 or 1.
const LOPSIDED: f64 = 0.35;
/// Even the best first move is no help if it scores this or less.
const HOPELESS: f64 = 0.2;
/// That something never happened means little in fewer games.
const MIN_GAMES: u64 = 30;
/// A win is a trap if it takes under a third of the usual moves.
const TRAP: f64 = 3.0;
/// The share of the cells that must go unused, or of the games that must end cold.
const NOTABLE: f64 = 0.1;

/// Something about a game that its designer would not want.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Flaw {
    /// The game, as [`GameResult::game`] names it.
    pub game: String,
    /// What kind of flaw it is.
    pub kind: FlawKind,
    /// It in a plain sentence or two.
    pub text: String,
    /// A game that shows it. In JSON this is `moves`.
    #[serde(rename = "moves", serialize_with = "moves_of")]
    pub example: Game,
    #[serde(skip)]
    outlined: Vec<Cell>,
}

/// The kinds of flaw, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlawKind {
    /// Nobody can ever complete a goal.
    UnreachableGoal,
    /// Copying the opponent wins or draws.
    Mirror,
    /// One colour wins whatever the opening, so the pie rule cannot help.
    Lopsided,
    /// Best play draws, or most games are drawn.
    Draws,
    /// The first move decides who wins.
    DecidedOpening,
    /// A goal decided no game.
    IdleGoal,
    /// Games end because every move loses.
    Cold,
    /// A game can be won in very few moves.
    QuickWin,
    /// Part of the board was never played on.
    UnusedCells,
}

fn moves_of<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(game.moves().iter().map(|mv| mv.text(game.board())))
}

impl Flaw {
    /// Its board, with the moves numbered.
    pub fn picture(&self) -> Picture<'_> {
        Picture::of(&self.example).numbered().outlining(self.outlined.iter().copied())
    }
}

/// The colour that scores far better in the games of a spread of openings, if one does.
pub(super) fn favoured(result: &GameResult) -> Option<Colour> {
    let Estimate { low, high, .. } = result.blue_score;
    let colours = [(Colour::Blue, 1.0 - low), (Colour::Red, high)].into_iter();
    colours
        .filter(|&(_, rest)| rest < LOPSIDED && !result.spread.is_empty())
        .map(|(colour, _)| colour)
        .next()
}

/// All that is known of one game.
pub(super) struct Search<'a> {
    pub(super) name: &'a str,
    pub(super) start: &'a Game,
    /// Each player's figures, from the weakest.
    pub(super) results: Vec<&'a GameResult>,
    /// The strongest player's games, if it is good enough for them to tell of the game.
    pub(super) examples: Option<&'a Examples>,
}

impl Search<'_> {
    pub(super) fn flaws(&self, control: &Control) -> Vec<Flaw> {
        let mut flaws = self.goals();
        flaws.extend([self.mirror(control), self.lopsided(), self.draws()].into_iter().flatten());
        if let Some(examples) = self.examples {
            let is_explained = flaws
                .iter()
                .any(|flaw| [FlawKind::Mirror, FlawKind::Lopsided].contains(&flaw.kind));
            flaws.extend(self.decided_opening().filter(|_| !is_explained));
            flaws.extend(
                [self.cold(examples), self.quick_win(examples), self.unused(examples)]
                    .into_iter()
                    .flatten(),
            );
        }
        flaws
    }

    fn result(&self) -> &GameResult {
        self.results[self.results.len() - 1]
    }

    fn flaw(&self, kind: FlawKind, text: String, example: Option<&Game>) -> Flaw {
        let example = example.or(self.result().sample()).unwrap_or(self.start).clone();
        Flaw {
            game: self.result().game.clone(),
            kind,
            text: format!("In {}, {text}", self.name),
            example,
            outlined: Vec::new(),
        }
    }

    fn goals(&self) -> Vec<Flaw> {
        let rules = self.start.rules();
        let unreachable = unreachable_goals(rules);
        let mut flaws = Vec::new();
        for name in unreachable.iter().map(|(_, name)| name).collect::<BTreeSet<&String>>() {
            let colours: Vec<Colour> = unreachable
                .iter()
                .filter(|(_, goal)| goal == name)
                .map(|&(colour, _)| colour)
                .collect();
            let who = if let [one] = colours[..] {
                format!("{one} can never")
            } else {
                "nobody can ever".to_owned()
            };
            let text = format!("{who} complete the goal {name}, even by filling the board.");
            flaws.push(self.flaw(FlawKind::UnreachableGoal, text, None));
        }
        let goals = Colour::BOTH.into_iter().filter_map(|colour| rules.winning_goal(colour));
        let ways: BTreeSet<String> =
            goals.flat_map(Goal::ways).map(|way| way.describe().name).collect();
        let games: u64 = self.results.iter().map(|result| result.games).sum();
        for name in ways
            .iter()
            .filter(|_| self.examples.is_some() && ways.len() > 1 && games >= 2 * MIN_GAMES)
        {
            let has_decided = self.results.iter().any(|result| result.wins_by.contains_key(name));
            if !has_decided && unreachable.iter().all(|(_, goal)| goal != name) {
                let text = format!(
                    "the goal {name} decided none of {games} games, though it may still matter as a threat."
                );
                flaws.push(self.flaw(FlawKind::IdleGoal, text, None));
            }
        }
        flaws
    }

    fn mirror(&self, control: &Control) -> Option<Flaw> {
        let rules = Some(self.start.rules()).filter(|_| self.start.moves().is_empty())?;
        let mirror::Strategy { seat, games, wins, example } = mirror::find(rules, control)?;
        let how =
            if seat == Seat::First { "taking the centre, and then copying" } else { "copying" };
        let outcome = if wins == games { "wins" } else { "never loses" };
        let condition = if rules.spec().pie_rule() { ", if nobody swaps" } else { "" };
        let text = format!(
            "the {seat} player {outcome} by {how} each move across the board{condition}. That won {wins} of {games} games, and lost none."
        );
        Some(self.flaw(FlawKind::Mirror, text, Some(&example)))
    }

    fn lopsided(&self) -> Option<Flaw> {
        let result = Some(self.result()).filter(|_| self.start.opens_under_pie_rule())?;
        let text = if result
            .solved
            .is_some_and(|solved| solved.winner_without_pie == Some(Winner::Second))
        {
            "red wins whatever the opening, as the solver proves. The pie rule cannot make up for that.".to_owned()
        } else {
            let colour = favoured(result).filter(|_| self.examples.is_some())?;
            let own = |score: Estimate| {
                if colour == Colour::Blue { score.value } else { 1.0 - score.value }
            };
            let (extreme, which) = if colour == Colour::Red {
                (result.extremes[0], "strongest")
            } else {
                (result.extremes[1], "weakest")
            };
            let extreme = own(extreme?);
            if extreme < 1.0 - HOPELESS
                || self.results.iter().any(|result| own(result.blue_score) <= 0.5)
            {
                return None;
            }
            format!(
                "{colour} wins whatever the opening: it scores {} after the fairest, and {} after the {which}. The pie rule cannot make up for that.",
                percent(own(result.blue_score)),
                percent(extreme)
            )
        };
        Some(self.flaw(FlawKind::Lopsided, text, None))
    }

    fn draws(&self) -> Option<Flaw> {
        let result = self.result();
        let text = if result.solved.is_some_and(|solved| solved.winner == Some(Winner::Draw)) {
            "best play draws, as the solver proves.".to_owned()
        } else if self.examples.is_some() && result.draw_rate.low > 0.5 {
            format!("{} of the games are drawn.", percent(result.draw_rate.value))
        } else {
            return None;
        };
        Some(self.flaw(FlawKind::Draws, text, self.examples.and_then(Examples::draw)))
    }

    fn decided_opening(&self) -> Option<Flaw> {
        let result = self.result();
        let (Estimate { value, high, .. }, tried) = (result.first_score, result.spread.len());
        let text = format!(
            "the first move decides the game. After the {tried} fairest, whoever took the better colour scored {}, so the board is too small for strong players.",
            percent(1.0 - value)
        );
        let is_proved = result.solved.is_some_and(|solved| solved.winner.is_some());
        (tried > 1 && high < HOPELESS && !is_proved)
            .then(|| self.flaw(FlawKind::DecidedOpening, text, None))
    }

    fn cold(&self, examples: &Examples) -> Option<Flaw> {
        let share =
            examples.cold_games as f64 / self.result().games.min(super::examples::MAX_GAMES) as f64;
        let text = format!(
            "{} of the games end in a cold position, where every move loses at once.",
            percent(share)
        );
        Some(self.flaw(FlawKind::Cold, text, Some(&examples.cold().filter(|_| share >= NOTABLE)?)))
    }

    fn quick_win(&self, examples: &Examples) -> Option<Flaw> {
        let (game, mean) = (examples.shortest_win()?, self.result().length.mean);
        let text =
            format!("one game was won in {} moves, where {mean:.0} are usual.", game.moves().len());
        (TRAP * (game.moves().len() as f64) < mean)
            .then(|| self.flaw(FlawKind::QuickWin, text, Some(game)))
    }

    fn unused(&self, examples: &Examples) -> Option<Flaw> {
        let (rules, games) = (self.start.rules(), self.result().games);
        let symmetries = rules.symmetries();
        let is_unused =
            |&cell: &Cell| symmetries.iter().all(|turn| !examples.used.contains(&turn.image(cell)));
        let cells: Vec<Cell> =
            Position::new(rules).empty_cells().iter().copied().filter(is_unused).collect();
        let names = listed(cells.iter().take(3).map(|&cell| rules.board().name(cell)), "and");
        let text =
            format!("{} cells, such as {names}, were never played in {games} games.", cells.len());
        let is_notable = games >= MIN_GAMES
            && cells.len() > 2
            && cells.len() as f64 >= NOTABLE * rules.board().cell_count() as f64;
        is_notable.then(|| Flaw { outlined: cells, ..self.flaw(FlawKind::UnusedCells, text, None) })
    }
}
