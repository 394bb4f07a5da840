//! `solve`: who wins with best play.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use hexkin_app::text::Screen;
use hexkin_core::{Cell, Colour, Game, Move, Registry, Winner};
use hexkin_draw::Picture;
use hexkin_engine::{Solution, Solver};
use serde_json::{Value, json};

use crate::args::{self, ThreadsArg};
use crate::input::PositionArg;
use crate::pictures::Image;
use crate::{interrupt, output, progress};

const FORMATS: [(&str, Image); 2] = [("svg", Image::Svg), ("png", Image::Png)];
/// More moves than this are counted and not named.
const MAX_NAMED: usize = 100;

/// Prove who wins with best play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin solve {game:36},swap=off --all
  hexkin solve game.sgf --after 40 --time 1m
  hexkin solve {game:21},swap=off --all --output openings.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Judge every move, and draw their values on the board
    #[arg(long)]
    all: bool,
    /// Give up after this long [default: at Ctrl-C]
    #[arg(long, value_name = "LIMIT", value_parser = args::time)]
    time: Option<Duration>,
    /// The most memory for the table of positions
    #[arg(long, value_name = "AMOUNT", default_value = "2GiB", value_parser = args::memory)]
    memory: usize,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also draw the board in a file: .svg or .png
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What a move leads to for its mover, from the worst to the best that it may be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Loses,
    Draws,
    Unknown,
    Wins,
}

/// Each worth with its mark on the board, and its name.
const WORTHS: [(Worth, char, &str); 4] = [
    (Worth::Wins, 'W', "winning"),
    (Worth::Draws, 'D', "drawing"),
    (Worth::Loses, '-', "losing"),
    (Worth::Unknown, '?', "unknown"),
];

struct Answer<'a> {
    game: &'a Game,
    solution: Solution,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let loaded = self.position.load(registry)?;
        let image = self
            .output
            .as_ref()
            .map(|path| loaded.check_overwrite(path, None).and(output::format_of(path, &FORMATS)))
            .transpose()?;
        let (game, started) = (&as_it_stood(&loaded.entry.game), Instant::now());
        let mut control = interrupt::control();
        if let Some(time) = self.time {
            control = control.within(time);
        }
        let solution = {
            let bar = progress::counter("positions")?;
            let solver = Solver::new().threads(self.threads.count()).memory(self.memory);
            let solver = if bar.is_hidden() {
                solver
            } else {
                solver.progress(|count| bar.set_position(count))
            };
            if self.all { solver.solve_all(game, &control) } else { solver.solve(game, &control) }
        };
        output::note(format!(
            "{} positions in {:.2} s",
            solution.positions,
            started.elapsed().as_secs_f64()
        ));
        if solution.is_out_of_memory {
            output::note("the table of positions is too small for this; give more --memory");
        }
        if self.all && solution.moves.is_empty() && !game.is_over() {
            output::note(format!(
                "{} moves are too many to judge one by one",
                game.legal_move_count()
            ));
        }
        let answer = Answer { game, solution };
        let written = self
            .output
            .iter()
            .zip(image)
            .try_for_each(|(path, image)| image.write(path, &answer.picture().svg()));
        let text = if self.json {
            output::json_answer(answer.json(self.all))?
        } else {
            answer.text(output::screen())
        };
        written.and(output::print(text))
    }
}

/// A resignation, a loss on time or an agreed draw proves nothing, so the board is solved without it.
fn as_it_stood(game: &Game) -> Game {
    if game.is_over() && game.position().outcome().is_none() && !game.is_cut_off() {
        output::note("the game did not end on the board, which is solved as it stood");
    }
    game.as_it_stood()
}

impl Answer<'_> {
    fn worth(&self, winner: Option<Winner>) -> Worth {
        match winner.map(Winner::seat) {
            None => Worth::Unknown,
            Some(None) => Worth::Draws,
            Some(Some(seat)) if seat == self.game.to_move() => Worth::Wins,
            Some(Some(_)) => Worth::Loses,
        }
    }

    fn names(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        moves.into_iter().map(|mv| mv.text(self.game.board())).collect()
    }

    fn moves_that_are(&self, worth: Worth) -> Vec<String> {
        self.names(
            self.solution
                .moves
                .iter()
                .filter(|&&(_, winner)| self.worth(winner) == worth)
                .map(|&(mv, _)| mv),
        )
    }

    fn json(&self, all: bool) -> Value {
        let line = self.names(self.solution.line.iter().copied());
        let mut json = json!({
            "game": self.game.rules().spec().to_string(),
            "to_move": self.game.to_move(),
            "winner": self.solution.winner,
            "best": line.first(),
            "line": line,
        });
        if all {
            for (worth, _, name) in WORTHS {
                json[format!("{name}_moves")] = self.moves_that_are(worth).into();
            }
        }
        json
    }

    /// A cell shows the best of the moves that begin there.
    fn picture(&self) -> Picture<'_> {
        let mut cells: BTreeMap<Cell, Worth> = BTreeMap::new();
        for (mv, winner) in &self.solution.moves {
            if let Some(cell) = mv.cells_on(self.game.board()).next() {
                let best = cells.entry(cell).or_insert(Worth::Loses);
                *best = self.worth(*winner).max(*best);
            }
        }
        let blues_value = if self.game.position().to_move() == Colour::Blue { 1.0 } else { 0.0 };
        let wins = cells
            .iter()
            .filter(|&(_, &worth)| worth == Worth::Wins)
            .map(|(&cell, _)| (cell, blues_value));
        let mark = |worth: Worth| {
            WORTHS.iter().find(|(known, ..)| *known == worth).map_or('?', |&(_, mark, _)| mark)
        };
        Picture::of(self.game)
            .with_chances(wins)
            .marking(cells.iter().map(|(&cell, &worth)| (cell, mark(worth))))
    }

    fn text(&self, screen: Screen) -> String {
        let verdict = match self.solution.winner.map(Winner::seat) {
            None => "Unknown: the search ended before it had a proof.".to_owned(),
            Some(None) => "Proved: the game is a draw.".to_owned(),
            Some(Some(seat)) => format!("Proved: {seat} wins."),
        };
        let mut text = format!("{}\n{verdict}\n", screen.picture(&self.picture(), self.game, None));
        let line = self.names(self.solution.line.iter().copied());
        if let Some(best) = line.first() {
            text +=
                &format!("Best move: {best}\n{}", screen.paragraph("Main line: ", &line.join(" ")));
        }
        for (worth, mark, name) in WORTHS {
            let moves = self.moves_that_are(worth);
            let listed =
                if moves.len() > MAX_NAMED { "see --json".to_owned() } else { moves.join(" ") };
            if !moves.is_empty() {
                text += &screen.paragraph(&format!("{mark} {} {name}: ", moves.len()), &listed);
            }
        }
        text
    }
}
