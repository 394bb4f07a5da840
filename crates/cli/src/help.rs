//! The examples in `--help`, which speak of the program's own games.
//!
//! Only game crates know a game by name, so help texts have placeholders:
//!
//! | placeholder | becomes |
//! |---|---|
//! | `{game}` | the line's game. The lines of a text take the featured games in turn |
//! | `{game:50}` | its spec, at the size nearest to 50 cells |
//! | `{size:50}` | that size alone |
//! | `{move}` | the next move of a game on the board that the line named last |
//! | `{other}` | each time, one more of the registry's other games |
//! | `{program}` | the program's name, as does the word `hexkin` that begins a command |
//!
//! An example that the registry cannot fill is left out. Three spaces set off an example's comment.

use clap::Command;
use hexkin_core::{Game, GameType, Registry, Rng};

const COMMENT_GAP: &str = "   ";

/// The commands by who needs them. The last group takes any that are not named.
const GROUPS: [(&str, &str); 4] = [
    ("To play and learn", "play serve learn puzzle history games rules"),
    ("To study games", "study review analyse openings explore solve show replay convert stats"),
    ("To design and compare games", "new check compare report train board publish"),
    ("To test players and programs", ""),
];

/// Lists a program's commands in groups.
pub fn grouped(program: Command) -> Command {
    let group_of =
        |name: &str| GROUPS.iter().position(|(_, names)| names.split(' ').any(|own| own == name));
    let (header, mut lists) = (*program.get_styles().get_header(), String::new());
    for (index, (heading, _)) in GROUPS.iter().enumerate() {
        let own = program
            .get_subcommands()
            .filter(|command| group_of(command.get_name()).unwrap_or(GROUPS.len() - 1) == index);
        let list = Command::new("")
            .subcommands(own.cloned())
            .disable_help_subcommand(true)
            .max_term_width(100);
        lists += &format!(
            "{header}{heading}:{header:#}\n{}\n",
            list.help_template("{subcommands}").render_help().ansi()
        );
    }
    program.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{lists}{header}Options:{header:#}\n{{options}}{{after-help}}"))
}

pub struct Examples<'a> {
    pub registry: &'a Registry,
    pub featured: Vec<GameType>,
    pub program: String,
}

impl Examples<'_> {
    /// Fills in the help of a command, its arguments and its subcommands. This builds boards, so it
    /// is done only when help is to be shown.
    pub fn fill(&self, mut command: Command) -> Command {
        if let Some(text) = command.get_after_help().map(ToString::to_string) {
            command = command.after_help(self.fill_examples(&text));
        }
        command.mut_subcommands(|subcommand| self.fill(subcommand)).mut_args(|arg| {
            match arg.get_help().and_then(|help| self.fill_line(&help.to_string(), 0)) {
                Some(help) => arg.help(help),
                None => arg,
            }
        })
    }

    fn fill_examples(&self, text: &str) -> String {
        let mut turn = 0;
        let mut lines = Vec::new();
        for line in text.lines() {
            lines.extend(self.fill_line(line, turn));
            turn += usize::from(line.contains("{game"));
        }
        let commands = lines.iter().filter_map(|line| line.split_once(COMMENT_GAP));
        let width = commands.map(|(command, _)| command.len()).max().unwrap_or(0);
        let aligned = lines.iter().map(|line| match line.split_once(COMMENT_GAP) {
            Some((command, comment)) => format!("{command:width$}{COMMENT_GAP}{}", comment.trim()),
            None => line.clone(),
        });
        aligned.collect::<Vec<String>>().join("\n")
    }

    fn fill_line(&self, line: &str, turn: usize) -> Option<String> {
        let game_type = self.featured.iter().cycle().nth(turn);
        let name = game_type.map(|game| game.name());
        let mut others =
            self.registry.games().iter().map(GameType::name).filter(|&other| Some(other) != name);
        let (mut game, mut rng) = (None, Rng::new(3));
        let line = [" ", "("].iter().fold(line.to_owned(), |line, before| {
            line.replace(&format!("{before}hexkin "), &format!("{before}{{program}} "))
        });
        let mut parts = line.split('{');
        let mut filled = parts.next()?.to_owned();
        for part in parts {
            let (placeholder, rest) = part.split_once('}').unwrap_or(("", part));
            let (word, cells) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            let rules = || self.registry.rules_near(name?, cells.parse().ok()?).ok();
            filled += &match word {
                "program" => self.program.clone(),
                "other" => others.next()?.to_owned(),
                "game" if cells.is_empty() => name?.to_owned(),
                "game" => game.insert(Game::new(&rules()?)).rules().spec().to_string(),
                "size" => rules()?.spec().size().to_string(),
                "move" => {
                    let game = game.as_mut()?;
                    let mv = game.position().random_move(&mut rng)?;
                    game.play(mv).ok()?;
                    mv.text(game.board())
                }
                // A brace of its own, as in JSON.
                _ => {
                    filled += &format!("{{{part}");
                    continue;
                }
            };
            filled += rest;
        }
        Some(filled)
    }
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::commands::Cli;

    fn nex_program(registry: &Registry) -> Examples<'_> {
        Examples { registry, featured: vec![registry.game("nex").unwrap()], program: "nx".into() }
    }

    #[test]
    fn placeholders_are_filled_and_comments_line_up() {
        let registry = Registry::new().with(hexkin_y::game()).with(hexkin_nex::game());
        let text = r#"  hexkin a {game:16}..{size:25}   one
  hexkin b {game} {other}         two
  hexkin c {other} {other}
  echo {"game":"{game}"} | hexkin d --hexkin ../hexkin"#;
        let filled = r#"  nx a nex:4..5   one
  nx b nex y      two
  echo {"game":"nex"} | nx d --hexkin ../hexkin"#;
        assert_eq!(nex_program(&registry).fill_examples(text), filled);
    }

    #[test]
    fn every_example_of_another_program_is_a_command_about_its_own_game() {
        let registry = Registry::new().with(hexkin_nex::game());
        let program = nex_program(&registry).fill(Cli::command());
        let mut with_moves = 0;
        for command in program.get_subcommands().chain([&program]) {
            let help = command.clone().render_long_help().to_string();
            assert!(!help.contains("{game") && !help.contains("{move"), "{help}");
            let text = command.get_after_help().unwrap().to_string();
            let lines = text.lines().filter_map(|line| line.strip_prefix("  nx "));
            for line in lines.filter(|line| !line.contains(['>', '&'])) {
                let words = shlex::split(line.split(COMMENT_GAP).next().unwrap()).unwrap();
                let arguments = ["nx"].into_iter().chain(words.iter().map(String::as_str));
                assert!(Cli::try_parse_from(arguments).is_ok(), "{line}");
                if let Some(spec) = words.get(1).filter(|word| word.starts_with("nex:")) {
                    let mut game = Game::new(&registry.sweep(spec).unwrap()[0]);
                    game.play_all(words[2..].iter().take_while(|word| word.contains('/'))).unwrap();
                    with_moves += usize::from(!game.moves().is_empty());
                }
            }
        }
        assert!(with_moves > 0);
    }
}
