//! `review`: the turning points and mistakes of a game, or of many.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use hexkin_app::Context;
use hexkin_app::review::{PlayerReview, ReviewedGame, Reviewer};
use hexkin_app::store::GAMES;
use hexkin_app::text::{counted, names};
use hexkin_core::words::printable;
use hexkin_core::{GameTree, Registry};
use hexkin_lab::Table;
use hexkin_record::{Entry, Format};
use serde_json::{Value, json};

use super::study::{self, open_or_warn};
use crate::archives::Pass;
use crate::args::SearchArgs;
use crate::input::{Loaded, PositionArg};
use crate::sitting::ViewArgs;
use crate::{files, interrupt, output, progress, records};

const MAX_NAME_LENGTH: usize = 24;
/// A page has no format of records.
const FORMATS: [(&str, Option<Format>); 2] = [("sgf", Some(Format::Sgf)), ("html", None)];

/// Chart a game's winning chances, and find its worst moves
#[derive(clap::Args)]
#[command(mut_arg("words", |arg| arg.required(false)), after_help = "Examples:
  hexkin review   the last game that was played here
  hexkin review --retry   play its mistakes again, as puzzles
  hexkin review game.json --output review.html
  hexkin review club.sgf --all --output reviewed.sgf   every game, and each player summed up
  hexkin review game.json --player mcts:sims=200000 --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Review every game of the file, or with no file of the history, and sum up each player
    #[arg(long, conflicts_with_all = ["pick", "after"])]
    all: bool,
    /// Also write the review: as .sgf, with the better lines as variations, or as one .html page
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Play the mistakes again, as puzzles on the analysis board
    #[arg(long, conflicts_with_all = ["all", "output", "json"])]
    retry: bool,
    #[command(flatten)]
    search: SearchArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let target = self.output.as_deref();
        let target = target.map(|path| output::format_of(path, &FORMATS).map(|kind| (path, kind)));
        let (target, (player, seed)) = (target.transpose()?, self.search.resolve()?);
        let threads = self.search.threads.count();
        let context = ViewArgs::default().context(registry, seed, threads);
        if self.retry {
            return study::retry(&context, self.load(&context)?, player);
        }
        let reviewer = Reviewer {
            player,
            seed,
            threads,
            control: interrupt::control(),
            annotates: target.is_some(),
        };
        if self.all {
            return self.review_all(&context, &reviewer, target);
        }
        let loaded = self.load(&context)?;
        if let Some((path, format)) = target {
            loaded.check_overwrite(path, format)?;
            records::warn_of_losses(&loaded.entry.left_out);
        }
        let games = review(&context, &reviewer, vec![loaded.entry.tree()])?;
        let (review, screen) = (games.first().context("interrupted")?, output::screen());
        let text = match self.json {
            true => output::json_line(&review.review)?,
            false => {
                screen.game(&loaded.entry.game, names(&loaded.entry.notes).as_ref())
                    + "\n"
                    + &review.text(screen)
            }
        };
        write(&games, target).and(output::print(text))
    }

    fn load(&self, context: &Context) -> Result<Loaded> {
        if !self.position.is_empty() {
            return self.position.load(&context.registry);
        }
        let (history, folder) = (context.history(), context.storage.store.folder(GAMES));
        history.damaged.iter().for_each(output::warn);
        let entry =
            history.playable(&context.registry).find_map(|game| open_or_warn(context, game));
        let none =
            || format!("no game has been played yet ({} has none); give a file", folder.display());
        self.position.cut(entry.with_context(none)?.into())
    }

    /// After Ctrl-C, the games that are done are still summed up and written.
    fn review_all(
        &self,
        context: &Context,
        reviewer: &Reviewer,
        target: Option<(&Path, Option<Format>)>,
    ) -> Result<()> {
        let (archives, mut trees) = (self.position.as_archive(), Vec::new());
        let mut pass = Pass::default();
        if self.position.is_empty() {
            let history = context.history();
            history.damaged.iter().for_each(output::warn);
            let finished = history.playable(&context.registry).filter(|game| game.winner.is_some());
            trees.extend(finished.filter_map(|game| Some(open_or_warn(context, game)?.tree())));
        } else {
            pass = archives.each_game(&context.registry, |pass, _, entry| {
                if let Ok(entry) = entry.inspect_err(|error| pass.fail(error)) {
                    pass.leave_out(entry.left_out.iter().filter(|_| target.is_some()));
                    trees.push(entry.tree());
                }
                Ok(())
            })?;
        }
        let check = |is_done: bool| match target {
            Some((path, format)) => {
                archives.check_overwrite(path, is_done && format.is_some() && pass.is_whole())
            }
            None => Ok(()),
        };
        check(true)?;
        let (total, games) = (trees.len(), review(context, reviewer, trees)?);
        if !games.is_empty() {
            let written = check(games.len() == total).and_then(|()| write(&games, target));
            written.and(output::print(self.summary(reviewer, &games)?))?;
        }
        pass.finish("read")?;
        ensure!(total > 0, "there is no game to review");
        ensure!(games.len() == total, "interrupted after {} of {total} games", games.len());
        Ok(())
    }

    fn summary(
        &self,
        Reviewer { player, seed, .. }: &Reviewer,
        games: &[ReviewedGame],
    ) -> Result<String> {
        let (players, player) = (PlayerReview::all_of(games), player.searched_by());
        if self.json {
            let entry = |game: &ReviewedGame| {
                let mut review = json!(game.review);
                review["names"] = json!(game.names());
                review
            };
            let games: Value = games.iter().map(entry).collect();
            return output::json_answer(
                json!({ "seed": seed, "player": player, "players": players, "games": games }),
            );
        }
        let (screen, mut table) = (output::screen(), Table::new());
        table.row("player", PlayerReview::HEADINGS);
        for player in &players {
            table.row(
                printable(&player.name.chars().take(MAX_NAME_LENGTH).collect::<String>()),
                player.figures(),
            );
        }
        let key = "The mean loss is the chance that a move gave away. A mistake gave away 12 points \
            or more, and a blunder 25.";
        let heading = format!(
            "{}, as {} sees them (seed {seed}):",
            counted(games.len(), "game"),
            printable(&player)
        );
        Ok(format!("{heading}\n\n{}\n{}", table.text(screen.width()), screen.paragraph("", key)))
    }
}

fn review(
    context: &Context,
    reviewer: &Reviewer,
    trees: Vec<GameTree>,
) -> Result<Vec<ReviewedGame>> {
    let (bar, total) = (progress::counter("positions")?, trees.len());
    let games = reviewer.review_all(trees, |index, share| {
        bar.inc(1);
        bar.set_message(format!("({:.0}% of game {} of {total})", 100.0 * share, index + 1));
    })?;
    reviewer.player.outside_failure().into_iter().for_each(output::warn);
    if let Err(error) = reviewer.keep(&games, &context.storage) {
        output::warn(format!("the review is not kept for the analysis board: {error:#}"));
    }
    Ok(games)
}

fn write(games: &[ReviewedGame], target: Option<(&Path, Option<Format>)>) -> Result<()> {
    match target {
        None => Ok(()),
        Some((path, None)) => files::write_file(path, ReviewedGame::page(games)),
        Some((path, Some(format))) => {
            let text = |game: &ReviewedGame| records::text(&Entry::from(game.tree.clone()), format);
            files::write_file(path, games.iter().map(text).collect::<Result<String>>()?)
        }
    }
}
