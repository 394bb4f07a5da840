//! `study`: the analysis board.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context as _, Result, ensure};
use hexkin_app::store::{Draft, ListedDraft, PlayedGame, STUDIES};
use hexkin_app::study::{AnalysisBoard, StudySettings};
use hexkin_app::{Activity, Context, Visitor};
use hexkin_core::tree::{Action, NodeId};
use hexkin_core::{GameTree, Registry};
use hexkin_engine::PlayerSpec;
use hexkin_record::Entry;
use hexkin_tui::Start;

use crate::args::{self, SeedArg, ThreadsArg};
use crate::input::{Loaded, PositionArg};
use crate::sitting::ViewArgs;
use crate::{files, output, records};

/// Step through a game, try other moves, and see what the search thinks
#[derive(clap::Args)]
#[command(mut_arg("words", |arg| arg.required(false)), after_help = "Examples:
  hexkin study   the last game that was played here, or your unsaved study if that is newer
  hexkin study {game:81}   an empty board
  hexkin study game.sgf --after 20   the whole game, shown after move 20
  hexkin study --resume   go on with the last unsaved study
  hexkin study --resume 2   with the second of those that history lists")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Go on with an unsaved study: the newest, that of the FILE given, or number N in the list of history
    #[arg(long, conflicts_with_all = ["pick", "after", "game"])]
    resume: bool,
    #[command(flatten)]
    archive: super::explore::ExploredArg,
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(clap::Args)]
pub struct StudyArgs {
    /// Who searches: mcts:KEY=VALUE,... with the keys threads and weights, or gtp:COMMAND for an outside engine
    #[arg(long, default_value = "mcts")]
    player: String,
    /// The most memory for the search, however long it runs
    #[arg(long, value_name = "SIZE", default_value = "256MiB", value_parser = args::memory)]
    memory: usize,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (context, after) = (self.study.context(registry), self.position.after());
        self.archive.give_to(&context, &self.position)?;
        let (drafts, damaged) = Draft::list(&context.storage, registry);
        damaged.iter().for_each(output::warn);
        let word = self.position.only_word();
        let is_wanted = |(number, draft): &(usize, &ListedDraft)| match word {
            None => true,
            Some(word) if word.parse() == Ok(*number) => true,
            Some(file) => {
                draft.sources.iter().any(|source| files::is_same_file(source, Path::new(file)))
            }
        };
        let mut wanted = (1..).zip(&drafts).filter(is_wanted).map(|(_, draft)| draft);
        if self.resume {
            ensure!(
                word.is_some() || self.position.is_empty(),
                "--resume takes a file or a number"
            );
            let folder = context.storage.store.folder(STUDIES);
            return self.study.resume(&context, wanted).with_context(|| match word {
                Some(word) => format!("there is no unsaved study of {word} that can be opened"),
                None => {
                    format!("there is no unsaved study in {} that can be opened", folder.display())
                }
            })?;
        }
        if !self.position.is_empty() {
            let mut board =
                self.study.board(&context, self.position.load_whole(registry)?, after)?;
            if word.is_some() && wanted.next().is_some() {
                board.say("This file has an unsaved study too, which study FILE --resume opens.");
            }
            return show(&context, board, &self.study.view);
        }
        let history = context.history();
        let last_played = history.playable(registry).next().map(|game| game.time);
        let newer = wanted.filter(|draft| after.is_none() && Some(draft.time) > last_played);
        self.study.resume(&context, newer).unwrap_or_else(|| {
            history.damaged.iter().for_each(output::warn);
            let played = history.playable(registry).find_map(|game| open_or_warn(&context, game));
            let loaded = played
                .map_or_else(|| self.position.load_whole(registry), |entry| Ok(entry.into()))?;
            show(&context, self.study.board(&context, loaded, after)?, &self.study.view)
        })
    }
}

/// A game of the history, unless it is damaged or is being played.
pub fn open_or_warn(context: &Context, game: &PlayedGame) -> Option<Entry> {
    let opened = game.open(&context.storage, &context.registry);
    opened.inspect_err(|error| output::warn(format!("passing over {error:#}"))).ok()
}

impl StudyArgs {
    pub fn context(&self, registry: &Registry) -> Arc<Context> {
        self.view.context(registry, self.seed.or_new(), self.threads.count())
    }

    fn settings(&self) -> Result<StudySettings> {
        Ok(StudySettings {
            searcher: self.threads.analyst(&self.player)?,
            memory: self.memory,
            ..Default::default()
        })
    }

    fn board(
        &self,
        context: &Arc<Context>,
        loaded: Loaded,
        after: Option<usize>,
    ) -> Result<AnalysisBoard> {
        board(context, loaded, after, self.settings()?)
    }

    /// Shows the end of a game.
    pub fn open(&self, context: &Arc<Context>, entry: Entry) -> Result<()> {
        show(context, self.board(context, entry.into(), None)?, &self.view)
    }

    /// Goes on with the first of these drafts that can be opened, if any can.
    fn resume<'a>(
        &self,
        context: &Arc<Context>,
        mut drafts: impl Iterator<Item = &'a ListedDraft>,
    ) -> Option<Result<()>> {
        let resumed = drafts.find_map(|draft| {
            let resumed = Draft::resume(&context.storage, &context.registry, &draft.path);
            resumed.inspect_err(|error| output::warn(format!("passing over {error:#}"))).ok()
        })?;
        Some(self.settings().and_then(|settings| {
            let mut board = AnalysisBoard::new(context, resumed, Some(settings))?;
            board.say("This is your unsaved study. Type save to keep it, or discard.");
            show(context, board, &self.view)
        }))
    }
}

/// Sets a game's mistakes as puzzles.
pub fn retry(context: &Arc<Context>, loaded: Loaded, searcher: PlayerSpec) -> Result<()> {
    let mut board = board(context, loaded, None, StudySettings { searcher, ..Default::default() })?;
    board.run(Visitor::Host, "retry")?;
    show(context, board, &ViewArgs::default())
}

fn show(context: &Arc<Context>, board: AnalysisBoard, view: &ViewArgs) -> Result<()> {
    hexkin_tui::run(context, view.style(), |_| Ok(Some(Start::Study(Box::new(Mutex::new(board))))))
}

fn board(
    context: &Arc<Context>,
    loaded: Loaded,
    after: Option<usize>,
    settings: StudySettings,
) -> Result<AnalysisBoard> {
    let tree = loaded.entry.tree();
    let shown = after.map(|count| node_after(&tree, count)).transpose()?;
    let mut draft = Draft::new(&context.storage, tree.rules());
    records::warn_of_losses(&loaded.entry.left_out);
    if let Some((path, contents)) = loaded.own_file() {
        draft.files.adopt(path, contents);
        // A list of moves would become JSON, which a bare `save` must not do unasked.
        let is_record =
            |name: &str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(name));
        draft.save = (is_record("json") || is_record("sgf")).then(|| path.to_owned());
    } else {
        draft.fuller_source = loaded.fuller_source();
    }
    AnalysisBoard::new(context, (draft, tree, shown), Some(settings))
}

/// The main line's node after so many moves of its game, which begins at the last set-up.
fn node_after(tree: &GameTree, count: usize) -> Result<NodeId> {
    let length = tree.game().moves().len();
    ensure!(count <= length, "there is no position after move {count}: the game has {length}");
    let is_move = |&node: &NodeId| matches!(tree.node(node).action, Action::Move(_));
    let moves: Vec<NodeId> = tree.line_from(GameTree::ROOT).filter(is_move).collect();
    Ok(match moves.get(moves.len() - length + count) {
        Some(&next) => tree.parent(next).unwrap_or(GameTree::ROOT),
        None => tree.line_from(GameTree::ROOT).last().unwrap_or(GameTree::ROOT),
    })
}
