//! Playing line by line.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use hexkin_core::words::{nearest, printable, quoted};
use hexkin_core::{Move, MoveError, Registry, Rng, Seat};

use super::keeper::write_record;
use super::lines::Lines;
use super::sitting::Sitting;
use crate::commands::analyse::chance;
use crate::commands::rules::rule_sheet;
use crate::screen::Screen;
use crate::{interrupt, output};

const COMMANDS: [(&str, &str, &str); 11] = [
    ("swap", "", "as the second move: take over blue and its opening"),
    ("undo", "", "go back to your last turn"),
    ("redo", "", "go forward again"),
    ("hint", "", "ask the computer for a good move"),
    ("board", "", "draw the board again"),
    ("moves", "", "list the moves so far"),
    ("rules", "", "explain the game"),
    ("save", "FILE", "write the game to a file"),
    ("resign", "", "give up"),
    ("help", "", "show this list"),
    ("quit", "", "leave; an unfinished game is saved"),
];

struct Prompt<'a> {
    sitting: Sitting,
    registry: &'a Registry,
    /// What has happened since the board was last drawn.
    news: Vec<String>,
    needs_drawing: bool,
}

pub fn play(sitting: Sitting, registry: &Registry) -> Result<()> {
    let keeper = sitting.keeper().clone();
    let on_signal = keeper.clone();
    interrupt::on_interrupt(move || {
        output::note("");
        on_signal.say_farewell(|saved| {
            let failure = saved.inspect_err(|error| output::note(format!("error: {error:#}")));
            std::process::exit(i32::from(failure.is_err()))
        })
    });
    let played = Prompt { sitting, registry, news: Vec::new(), needs_drawing: true }.run();
    keeper.say_farewell(|saved| saved.and(played))
}

impl Prompt<'_> {
    fn run(&mut self) -> Result<()> {
        let [first, second] = self.sitting.names();
        let (spec, seed) = (self.sitting.game().rules().spec(), self.sitting.seed());
        output::print(format!("{spec}: {first} against {second}, seed {seed}\n"))?;
        if self.sitting.has_human() {
            self.news.push(format!("Type a move, such as {}, or help.", self.example_move()));
        }
        let mut lines = Lines::new();
        loop {
            if let Some(error) = self.sitting.take_save_failure() {
                output::note(format!("warning: {error:#}"));
            }
            if self.sitting.waits_for_computer() {
                self.computer_moves()?;
                continue;
            }
            self.draw()?;
            if !self.sitting.has_human() {
                return Ok(());
            }
            let game = self.sitting.game();
            let prompt = if game.is_over() {
                "game over> ".into()
            } else {
                format!("{}> ", game.position().to_move())
            };
            let Some(line) = lines.read(&prompt)? else { return Ok(()) };
            let (word, rest) =
                line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            match word.to_lowercase().as_str() {
                "quit" | "exit" => return Ok(()),
                word => match self.obey(word, rest.trim(), line.trim()) {
                    Ok(reply) => output::print(reply)?,
                    Err(error) => output::note(format!("{error:#}")),
                },
            }
        }
    }

    fn computer_moves(&mut self) -> Result<()> {
        if !self.sitting.has_human() {
            self.draw()?;
        }
        let seat = self.sitting.game().to_move();
        let mv = self.sitting.let_computer_move()?;
        self.report(seat, mv);
        Ok(())
    }

    /// Carries out a line, and returns what to print.
    fn obey(&mut self, word: &str, rest: &str, line: &str) -> Result<String> {
        let game = self.sitting.game();
        match word {
            "" => {}
            "help" | "?" => return Ok(self.help()),
            "rules" => return rule_sheet(self.registry, game.rules(), Screen::of_stdout()),
            "board" => self.needs_drawing = true,
            "moves" => {
                let moves: Vec<String> =
                    game.moves().iter().map(|mv| mv.text(game.board())).collect();
                return Ok(Screen::of_stdout()
                    .paragraph("", &format!("{} {}", game.rules().spec(), moves.join(" "))));
            }
            "hint" => {
                let best = self.sitting.hint()?;
                return Ok(format!(
                    "Try {} (your chance: {}).\n",
                    best.mv.text(game.board()),
                    chance(&best)
                ));
            }
            "save" if rest.is_empty() => {
                let spec = game.rules().spec();
                let names = (1..).map(|number: u32| format!("{}-{number}.json", spec.name()));
                let free =
                    names.into_iter().find(|name| !Path::new(name).exists()).unwrap_or_default();
                return self.obey(word, &free, line);
            }
            "save" => {
                let name = rest.trim_matches(['"', '\'']);
                write_record(Path::new(name), game)?;
                return Ok(format!("Saved in {}.\n", printable(name)));
            }
            "undo" | "redo" => {
                let count = if word == "undo" { self.sitting.undo() } else { self.sitting.redo() };
                if count == 0 {
                    bail!("there is nothing to {word}");
                }
                let moves = if count == 1 { "1 move".into() } else { format!("{count} moves") };
                self.news.push(format!(
                    "Went {} {moves}.",
                    if word == "undo" { "back" } else { "forward" }
                ));
                self.needs_drawing = true;
            }
            _ => self.human_moves(line)?,
        }
        Ok(String::new())
    }

    fn human_moves(&mut self, line: &str) -> Result<()> {
        let game = self.sitting.game();
        let (seat, number) = (game.to_move(), game.moves().len() + 1);
        let example = self.example_move();
        let played =
            Move::parse(game.board(), line).and_then(|mv| self.sitting.play(mv).map(|()| mv));
        let mv = played.map_err(|error| match error {
            MoveError::NoSuchCell { .. } if !line.contains(|c: char| c.is_ascii_digit()) => {
                let near = nearest(line, COMMANDS.map(|(name, ..)| name)).unwrap_or("help");
                anyhow!("{} is neither a move nor a command; try {near}", quoted(line))
            }
            MoveError::NoSuchCell { name, .. } if name.contains(' ') => {
                anyhow!("{} is not one move; type one at a time, such as {example}", quoted(line))
            }
            _ => anyhow!("move {number}, {}: {error}", quoted(line)),
        })?;
        self.report(seat, mv);
        Ok(())
    }

    fn report(&mut self, seat: Seat, mv: Move) {
        let game = self.sitting.game();
        let (name, number) = (&self.sitting.names()[seat.index()], game.moves().len());
        let deed = match mv {
            Move::Swap => format!("swaps, and is now blue; {} is red", seat.other()),
            Move::Resign => "resigns".to_owned(),
            _ => format!("plays {}", mv.text(game.board())),
        };
        self.news.push(format!("{number}. {seat} ({name}) {deed}"));
        self.needs_drawing = true;
    }

    fn draw(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.needs_drawing) {
            return Ok(());
        }
        let (game, screen) = (self.sitting.game(), Screen::of_stdout());
        let mut news = std::mem::take(&mut self.news);
        if self.sitting.has_human() {
            if game.is_over() {
                news.push("Type undo, save or quit.".into());
            } else if game.can_swap() {
                news.push("You may type swap, to take over blue and its opening.".into());
            } else if game.position().must_pass() {
                news.push("You have no move, so type pass.".into());
            }
        }
        let news: String = news.iter().map(|line| screen.paragraph("", line)).collect();
        output::print(format!("\n{}{news}", screen.game(game, Some(self.sitting.names()))))
    }

    fn example_move(&self) -> String {
        let game = self.sitting.game();
        let example = game.position().random_move(&mut Rng::new(3)).unwrap_or(Move::Resign);
        example.text(game.board())
    }

    fn help(&self) -> String {
        let turn = self.sitting.game().rules().describe_turn().text;
        let intro =
            format!("{turn} Type a move as its cell or cells, such as {}.", self.example_move());
        let commands = COMMANDS
            .map(|(name, argument, help)| format!("  {:11}{help}\n", format!("{name} {argument}")));
        Screen::of_stdout().paragraph("", &intro) + &commands.concat()
    }
}
