//! `train`: learn games from their own play.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::builder::RangedU64ValueParser;
use hexkin_app::store::cache_folder;
use hexkin_core::{Registry, Rules};
use hexkin_engine::{Origin, Weights};
use hexkin_lab::Table;
use hexkin_train::{Cache, Curriculum, Event, History, Run, Verdict};

use crate::args::{self, GAME_HELP, SeedArg, ThreadsArg};
use crate::{interrupt, output, progress};

const SEED_HELP: &str = "The seed. Training goes by the clock, so it does not make a run repeatable \
    [default: a new one, which is reported]";

/// Learn a game from its own play, so that the computer plays it well
#[derive(clap::Args)]
#[command(
    after_help = "Without --output, it starts from the best weights that there are for the game, and keeps \
the result in the cache, where every command finds it. With --output, it starts from nothing, and \
also keeps FILE.checkpoint and the folder FILE.run. Either way, the same command goes on.

Examples:
  hexkin train {game:66},misere=on   learn a variant, for every command
  hexkin train {game:66} --output my.weights --time 10m
  hexkin match {game:66} mcts:time=100ms,weights=my.weights mcts:time=100ms,weights=none
  hexkin train {game} --from {other} --output my.weights   start from what another game's weights know
  hexkin train {game} {other} --output my.weights   one network for both
  hexkin train {game} --output my.weights --job worker   play games for a run that is under way
  hexkin train --output my.weights --status   show the losses and the Elo so far",
    mut_arg("seed", |seed| seed.help(SEED_HELP))
)]
pub struct Args {
    #[arg(
        value_name = "GAME",
        required_unless_present_all = ["status", "output"],
        help = format!("{GAME_HELP}. It is learned at this size and smaller ones, and serves for all. \
            Several games share one network, and several sizes of one game share its time")
    )]
    games: Vec<String>,
    /// The file for the best weights so far [default: one in the cache]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long to go on for. The matches at the end take up to a tenth as long again
    #[arg(long, value_name = "LIMIT", default_value = "10m", value_parser = args::time)]
    time: Duration,
    /// Start from a game's own weights, from `family` or from a file, unless there is a checkpoint
    #[arg(long, value_name = "GAME_OR_FILE")]
    from: Option<String>,
    /// Go on with a network of this width: 48, 64, 80, 96, 112 or 128 [default: as it is, or 48]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(48..=128))]
    channels: Option<usize>,
    /// Go on with a network of this depth [default: as it is, or 8]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=64))]
    blocks: Option<usize>,
    /// Also learn so many games of random rules, for a network that plays games that it has not seen
    #[arg(long, value_name = "N", requires = "output", value_parser = RangedU64ValueParser::<usize>::from(1..=20_000))]
    generated: Option<usize>,
    /// Spend the time on the constants of the search, and not on the network
    #[arg(long, conflicts_with = "job")]
    tune: bool,
    /// Do only one of the three jobs. A run needs one learner, one gate and any number of workers
    #[arg(long)]
    job: Option<Job>,
    /// Delete the oldest game files once they take more than this [default: 1GiB, or in the cache 256MiB]
    #[arg(long, value_name = "AMOUNT", value_parser = args::memory)]
    keep: Option<usize>,
    /// Show how the run has gone, and train nothing
    #[arg(long, conflicts_with_all = ["job", "tune"])]
    status: bool,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Job {
    /// Play games with the learner's latest weights
    Worker,
    /// Learn from the workers' games
    Learner,
    /// Test the learner's weights against the best, and promote them
    Gate,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let games = self.games.iter().map(|game| crate::rule_files::rules(registry, game));
        let games: Vec<Rules> = games.collect::<Result<_>>()?;
        let mut run = match (&self.output, &games[..]) {
            (Some(file), _) if self.status => return print_status(file),
            (Some(file), _) => Run::new(
                Curriculum::up_to(&games).with_generated(self.generated.unwrap_or(0)),
                file,
            ),
            (None, [rules]) if self.status => return print_status(&cache()?.run_file(rules)),
            (None, [rules]) => Run::in_cache(cache()?, rules)?,
            (None, _) => {
                bail!("the cache has a network for each game; to share one, give --output FILE")
            }
        };
        run.start = self.from.as_deref().map(|name| weights_named(name, registry)).transpose()?;
        (run.channels, run.blocks) = (self.channels, self.blocks);
        run.job = self.job.map(|job| match job {
            Job::Worker => hexkin_train::Job::Worker,
            Job::Learner => hexkin_train::Job::Learner,
            Job::Gate => hexkin_train::Job::Gate,
        });
        run.tunes = self.tune;
        run.time = self.time;
        run.max_game_bytes = self.keep.map_or(run.max_game_bytes, |bytes| bytes as u64);
        run.threads = self.threads.count();
        run.seed = self.seed.or_new();
        run.control = interrupt::control();

        let bar = progress::counter("positions")?;
        let verdict = run.train(&|event| match event {
            Event::Positions(count) => bar.set_position(count),
            Event::Note(line) => bar.suspend(|| output::note(line)),
            _ => {}
        })?;
        drop(bar);
        if run.control.is_stopped() {
            let file = run.output.display();
            bail!("interrupted: {file} has the best weights so far, and the same command goes on");
        }
        let Some(verdict) = verdict else { return Ok(()) };
        output::print(format!("{verdict}\n{}\n", self.advice(&run, verdict, &games[0])?))
    }

    /// How to play with the result.
    fn advice(&self, run: &Run, verdict: Verdict, rules: &Rules) -> Result<String> {
        let by_name = format!("Play with them as mcts:weights={}", run.output.display());
        Ok(if self.output.is_some() {
            by_name
        } else if Weights::best_for(rules)?.0 == Origin::Shipped {
            format!("hexkin comes with weights for this game, and goes on using those. {by_name}")
        } else if verdict.is_installed {
            "Every command now plays this game with the new weights.".to_owned()
        } else {
            "So the computer plays as it did before. Run the same command again to train further."
                .to_owned()
        })
    }
}

/// The cache of what has been learned on this machine.
pub fn cache() -> Result<Cache> {
    Ok(Cache::in_folder(cache_folder()?))
}

fn weights_named(name: &str, registry: &Registry) -> Result<Weights> {
    let name = &crate::rule_files::resolve(registry, name)?;
    let is_file = Path::new(name).is_file();
    if !is_file && registry.game(name).is_ok() {
        let rules = registry.rules(name)?;
        let weights = match rules.weights() {
            Some(bytes) => Some(Weights::from_bytes(bytes)?),
            None => Some(Weights::best_for(&rules)?)
                .filter(|found| found.0 != Origin::Family)
                .map(|found| found.1),
        };
        weights.with_context(|| format!("{name} has no weights of its own"))
    } else if !is_file && name.eq_ignore_ascii_case("family") {
        Ok(Weights::family())
    } else {
        Weights::read(Path::new(name)).with_context(|| format!("cannot use {name}"))
    }
}

fn print_status(file: &Path) -> Result<()> {
    let history = History::beside(file)?;
    let [losses, matches] = [history.loss_rows(), history.match_rows()].map(|rows| {
        let mut table = Table::new();
        rows.iter().for_each(|row| table.row(&row[0], &row[1..]));
        table.text(usize::MAX)
    });
    output::print(format!("{losses}\n{matches}\n{}\n", History::ELO_NOTE))
}
