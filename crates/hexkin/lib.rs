//! Connection games: Hex, Y, Havannah, Pex, Atoll, Nex, and your own.
//!
//! Referee a game:
//!
//! ```
//! use hexkin::prelude::*;
//!
//! let mut game = Game::new(&hexkin::registry().rules("hex:2")?);
//! game.play_all(["a1", "swap", "b1", "a2"])?;
//! assert_eq!(game.winner(), Some(Winner::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a game, write a [`GameType`], and give it to [`run`] in a [`registry`]. `hexkin new NAME`
//! writes a crate that does so.
//!
//! The rules are at the top level. [`engine`] has the computer players, [`draw`] the pictures,
//! [`record`] the files, [`lab`] the matches and comparisons, and [`train`] the learning of weights.

use std::process::ExitCode;

pub use hexkin_core::*;
pub use {
    hexkin_draw as draw, hexkin_engine as engine, hexkin_lab as lab, hexkin_record as record,
    hexkin_rule_file as rule_file, hexkin_train as train,
};

/// What it takes to define a game and to referee one.
pub mod prelude {
    pub use hexkin_core::{
        Ban, Board, Cell, Colour, Effects, Game, GameOption, GameType, Goal, GoalDescription,
        Lattice, Move, NewStone, Placement, Point, Position, Refusal, Repetition, Ring, Rules,
        RulesBuilder, Seat, SetupError, Site, Sizes, Spec, Step, Stone, TurnDescription, TurnRule,
        WinCondition, Winner,
    };
}

/// The standard games.
pub fn registry() -> Registry {
    Registry::new()
        .reading_rule_files(hexkin_rule_file::read)
        .with(hexkin_hex::game())
        .with(hexkin_y::game())
        .with(hexkin_havannah::game())
        .with(hexkin_pex::game())
        .with(hexkin_atoll::game())
        .with(hexkin_nex::game())
}

/// Runs the command that the program's arguments give, with the games of `registry`. If any
/// are not standard ones, the examples in `--help` are about those.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     hexkin::run(hexkin::registry())
/// }
/// ```
pub fn run(registry: Registry) -> ExitCode {
    run_here(registry)
}

/// `publish` builds the same program for a browser, where it answers the page.
#[cfg(target_arch = "wasm32")]
fn run_here(registry: Registry) -> ExitCode {
    hexkin_wasm::serve(registry.reading_rule_files(hexkin_rule_file::read));
    ExitCode::SUCCESS
}

#[cfg(not(target_arch = "wasm32"))]
fn run_here(registry: Registry) -> ExitCode {
    let standard = self::registry();
    let names = registry.games().iter().map(|game| game.name().to_owned());
    let own: Vec<String> = names.filter(|name| standard.game(name).is_err()).collect();
    hexkin_cli::Program::new(registry).featuring(own).built_from(env!("CARGO_MANIFEST_DIR")).run()
}

/// The manual's code is compiled and run with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/adding-a-game.md")]
struct Reference;

#[cfg(doctest)]
#[doc = include_str!("../../docs/first-crate.md")]
struct Guide;
