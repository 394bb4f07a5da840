//! The commands, one to a module.

mod analyse;
mod bench;
mod board;
mod calibrate;
mod check;
mod compare;
mod completions;
mod convert;
mod explore;
mod games;
mod gtp;
mod history;
mod ladder;
mod learn;
mod match_players;
mod new;
mod openings;
mod perft;
mod play;
#[cfg(feature = "web")]
mod publish;
mod puzzle;
mod replay;
mod report;
mod review;
mod rules;
#[cfg(feature = "web")]
mod serve;
mod show;
mod solve;
mod stats;
mod study;
mod train;

use anyhow::Result;
use hexkin_core::{GameType, Registry};
use hexkin_engine::WeightsSources;

use crate::{Program, output};

/// Play and compare connection games.
#[derive(clap::Parser)]
#[command(
    name = "hexkin",
    version,
    max_term_width = 100,
    after_help = "Examples:
  hexkin play   choose a game, and play the computer
  hexkin learn {game}   learn a game, on the board
  hexkin compare   compare all the games
  hexkin match {game:45} hard medium   compare two players"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Learn(learn::Args),
    Study(study::Args),
    History(history::Args),
    Games(games::Args),
    Rules(rules::Args),
    Board(board::Args),
    Show(show::Args),
    Replay(replay::Args),
    Convert(convert::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Review(review::Args),
    Openings(openings::Args),
    Explore(explore::Args),
    Solve(solve::Args),
    Puzzle(puzzle::Args),
    Compare(compare::Args),
    Match(match_players::Args),
    Ladder(ladder::Args),
    Report(report::Args),
    Stats(stats::Args),
    Gtp(gtp::Args),
    Train(train::Args),
    Calibrate(calibrate::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    New(new::Args),
    Check(check::Args),
    #[cfg(feature = "web")]
    Publish(publish::Args),
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self, program: &Program) -> Result<()> {
        let registry = &program.registry;
        install_weights_sources(registry);
        match self.command {
            Command::Play(args) => args.run(registry),
            Command::Learn(args) => args.run(registry),
            Command::Study(args) => args.run(registry),
            Command::History(args) => args.run(registry),
            Command::Openings(args) => args.run(registry),
            #[cfg(feature = "web")]
            Command::Serve(args) => args.run(registry),
            Command::Games(args) => args.run(registry),
            Command::Rules(args) => args.run(registry),
            Command::Board(args) => args.run(registry),
            Command::Show(args) => args.run(registry),
            Command::Replay(args) => args.run(registry),
            Command::Convert(args) => args.run(registry),
            Command::Gtp(args) => args.run(registry),
            Command::Explore(args) => args.run(registry),
            Command::Solve(args) => args.run(registry),
            Command::Puzzle(args) => args.run(registry),
            Command::Train(args) => args.run(registry),
            Command::Calibrate(args) => args.run(registry),
            Command::Analyse(args) => args.run(registry),
            Command::Review(args) => args.run(registry),
            Command::Completions(args) => args.run(program),
            #[cfg(feature = "web")]
            Command::Publish(args) => args.run(program),
            Command::Check(args) => args.run(registry),
            Command::Compare(args) => args.run(registry),
            Command::Match(args) => args.run(registry),
            Command::Ladder(args) => args.run(registry),
            Command::Report(args) => args.run(registry),
            Command::Stats(args) => args.run(registry),
            Command::Perft(args) => args.run(registry),
            Command::Bench(args) => args.run(registry),
            Command::New(args) => args.run(registry, program.source.as_deref()),
        }
    }
}

/// Lets `weights=builtin` find every game's weights, and those that were learned on this machine.
fn install_weights_sources(registry: &Registry) {
    let mut sources = WeightsSources::default();
    sources.shipped = registry.games().iter().filter_map(GameType::weights).collect();
    sources.cache = train::cache().ok().map(|cache| cache.weights_folder());
    sources.notify = Some(|sentence| output::warn(sentence));
    sources.install();
}
