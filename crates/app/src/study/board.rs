//! The analysis board as an activity: words become commands, and every edit is kept.

use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};
use hexkin_core::tree::{Mark, NodeId};
use hexkin_core::words::{printable, quoted};
use hexkin_core::{Cell, Colour, Game, GameTree, Move, Seat, Stone};
use hexkin_draw::{Picture, result_naming, result_text};
use hexkin_engine::{PlayerSpec, Weights};
use hexkin_record::{Entry, Format};

use super::command::{StudyCommand as Command, StudyError, StudyEvent};
use super::{Study, StudySettings};
use crate::context::PAGE_MEMORY;
use crate::explore::Panel;
use crate::store::{Draft, KeptReview, SavedGame};
use crate::text::{Entries, names, split};
use crate::{Activity, Bulletin, Context, Explanation, Reply, Visitor, explore};

const COMMANDS: &Entries = &[
    ("back", "[N]", "go back; next goes on, and start and end go to the ends"),
    ("go", "N", "go to move N of this line"),
    ("mistake", "[back]", "go to the next mistake, or to the one before"),
    ("variation", "", "go to the next alternative; main goes back to the main line"),
    ("best", "", "play the best move; line adds the best line"),
    ("promote", "", "make this line the main line"),
    ("delete", "", "delete this move and all after it"),
    ("undo", "", "take back the last edit; redo makes it again"),
    ("comment", "[TEXT]", "add to the comment, or show it all; uncomment removes it"),
    ("mark", "CELL [A]", "put a mark or a letter on a cell; unmark takes it off"),
    ("blue", "[CELLS]", "set up stones; so do red, neutral and clear"),
    ("turn", "COLOUR", "set up who is to move"),
    ("owners", "", "show or hide who is likely to hold each cell"),
    ("why", "", "show or hide threats, connections and cells that no longer matter"),
    ("explore", "[TEXT]", "list what was played from here, in the games with this name or event"),
    ("open", "N", "study game N of that list"),
    ("pause", "", "pause the search, or start it again"),
    ("retry", "[SEAT]", "play the mistakes again: of first, second or both"),
    ("continue", "", "in a retry: show the answer, try again, or go on; stop ends it"),
    ("play", "[PLAYER]", "play this position out against the computer"),
    ("save", "[FILE]", "write the whole tree, as .sgf or as JSON"),
    ("rules", "", "explain the game"),
    ("help", "", "show this list"),
    ("quit", "", "leave; unsaved work is kept, unless you type discard"),
];

/// A [`Study`] that a person works on.
pub struct AnalysisBoard {
    /// The tree and the search.
    pub study: Study,
    /// Its files.
    pub draft: Draft,
    /// Whether the likely owners are shown in place of the candidates.
    pub shows_owners: bool,
    /// Whether the reasons are shown in place of either.
    pub shows_reasons: bool,
    /// The explorer, once it has been asked for.
    pub explorer: Option<Panel>,
    /// The players' names by seat, with the set-up from which they played.
    names: Option<([String; 2], Game)>,
    context: Arc<Context>,
    /// Who searches, until any failure of an outside engine has been told.
    searcher: Option<PlayerSpec>,
    /// A command that is waiting for the search to get far enough.
    pending: Option<Command>,
    /// Whether the search is off only because nobody is looking.
    is_resting: bool,
    bulletin: Bulletin,
}

impl AnalysisBoard {
    /// Shows the end of a game, with the usual search.
    ///
    /// # Errors
    /// If the search cannot start.
    pub fn of(context: &Arc<Context>, tree: GameTree) -> Result<AnalysisBoard> {
        AnalysisBoard::new(context, (Draft::new(&context.storage, tree.rules()), tree, None), None)
    }

    /// Shows a node of a tree, or else the end of its main line.
    ///
    /// # Errors
    /// If the search cannot start.
    pub fn new(
        context: &Arc<Context>,
        (draft, tree, shown): (Draft, GameTree, Option<NodeId>),
        settings: Option<StudySettings>,
    ) -> Result<AnalysisBoard> {
        let usual = |searcher| StudySettings { searcher, ..StudySettings::default() };
        let mut settings =
            settings.or_else(|| context.analyst.clone().map(usual)).unwrap_or_default();
        (settings.seed, settings.workers) = (context.next_seed(), context.workers.clone());
        settings.memory = if context.is_page { PAGE_MEMORY } else { settings.memory };
        let (game, notes) = tree.game_and_notes();
        let mut study = Study::new(tree, &settings)?;
        let mut bulletin = Bulletin::default();
        match KeptReview::read(&context.storage, &game) {
            None => {}
            Some(Err(warning)) => bulletin.say(format!("Warning: {warning}.")),
            Some(Ok(kept)) => {
                study.take_in(&kept.evaluations);
                let is_same = kept.weights == settings.searcher.weights_checksum(game.rules())?;
                let weights = if is_same { "" } else { ", which had other weights" };
                bulletin.say(format!(
                    "The chances are from a saved review by {}{weights}.",
                    printable(&kept.player)
                ));
            }
        }
        study.send(shown.map_or(Command::Forward(usize::MAX), Command::GoTo))?;
        Ok(AnalysisBoard {
            study,
            draft,
            shows_owners: false,
            shows_reasons: false,
            explorer: None,
            names: names(&notes).zip(Some(game)),
            context: context.clone(),
            searcher: Some(settings.searcher),
            pending: None,
            is_resting: false,
            bulletin,
        })
    }

    /// The players' names by seat, if the record has any. After another set-up, the seats are no
    /// longer those of the record.
    pub fn names(&self) -> Option<&[String; 2]> {
        self.names
            .as_ref()
            .filter(|(_, game)| game.setup() == self.game().setup())
            .map(|(names, _)| names)
    }

    /// The result of the game that is shown, once it is over.
    pub fn result(&self) -> Option<String> {
        let game = Some(self.game()).filter(|game| game.is_over())?;
        Some(self.names().map_or_else(|| result_text(game), |names| result_naming(game, names)))
    }

    /// The reasons in words, while they are shown.
    pub fn reasons_text(&self) -> Option<String> {
        let sentences: Vec<&str> = Some(self)
            .filter(|_| self.shows_reasons)?
            .study
            .reasons()
            .iter()
            .map(|reason| &*reason.sentence)
            .collect();
        Some(if sentences.is_empty() {
            "No threat or connection is proved here.".to_owned()
        } else {
            sentences.join(" ")
        })
    }

    /// Adds the marks of whatever is shown: the reasons, the likely owners or the candidates.
    pub fn decorate<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        match self.shows_reasons {
            true => picture.marking(Explanation::marks_of(self.study.reasons())),
            false => self.study.decorate(picture, self.shows_owners),
        }
    }

    /// Whether there are edits that the user has not saved.
    pub fn is_unsaved(&self) -> bool {
        self.draft.is_unsaved
    }

    /// Whether a command is waiting for the search.
    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    /// Says something to the person.
    pub fn say(&mut self, sentence: &str) {
        self.bulletin.say(sentence);
    }

    /// Leaves the processor to others, or takes it back.
    pub fn rest(&mut self, is_resting: bool) {
        if is_resting != self.is_resting && (self.is_resting || self.study.is_search_on()) {
            self.is_resting = is_resting;
            self.study.send(Command::Search(!is_resting)).ok();
            self.bulletin.version += 1;
        }
    }

    /// Carries out a command. One that needs more of the search is sent again until that has got far enough.
    ///
    /// # Errors
    /// If it is not possible now.
    pub fn send(&mut self, command: Command) -> Result<()> {
        self.pending = None;
        self.bulletin.version += 1;
        // A transcript cannot mend a first guess later, as a board that is drawn again does.
        let needs_review = matches!(command, Command::Retry(_))
            || command == Command::NextMistake && self.context.pace.is_zero();
        if needs_review && self.study.progress() < 1.0 {
            self.study.send(Command::Search(true))?;
            self.pending = Some(command);
            return Ok(());
        }
        match self.study.send(command.clone()) {
            Err(StudyError::NotSearched)
                if self.study.is_secret() && command != Command::Continue =>
            {
                bail!("that would give the answer away; continue shows it")
            }
            Err(StudyError::NotSearched) if self.study.is_search_on() => {
                self.pending = Some(command)
            }
            Err(StudyError::IllegalMove(error)) => bail!(error),
            sent => self.follow(sent?),
        }
        Ok(())
    }

    fn follow(&mut self, mut events: Vec<StudyEvent>) {
        // What is said of a new position must come after it.
        events.sort_by_key(|event| !matches!(event, StudyEvent::Shown(_)));
        for event in events {
            match event {
                StudyEvent::Shown(_) => self.bulletin.note_new_position(),
                StudyEvent::Edited => {
                    let failure = self.draft.keep(self.study.tree(), self.study.shown()).err();
                    self.bulletin.warning = failure.map(|error| format!("Not saved: {error:#}"));
                }
                StudyEvent::RetryEnded { solved, total } => {
                    self.bulletin.say(format!("You found a good move in {solved} of {total}."));
                }
                StudyEvent::Evaluated(_) | StudyEvent::Retried => self.bulletin.version += 1,
            }
        }
    }

    /// The command of the study's that some words stand for.
    fn parse(&self, word: &str, rest: &str) -> Result<Option<Command>> {
        let (study, board) = (&self.study, self.game().board());
        let number = |text: &str| {
            text.parse().ok().with_context(|| format!("give a number, as in {word} 3"))
        };
        let count = || if rest.is_empty() { Ok(1) } else { number(rest) };
        let node =
            |text: &str| anyhow::Ok(study.node_at(number(text)?).ok_or(StudyError::NoSuchNode)?);
        let put = |stone: Option<Stone>| {
            let names = rest.split([' ', ',', '\t']).filter(|name| !name.is_empty());
            let cells = names.map(|name| board.cell(name)).collect::<Result<Vec<Cell>, _>>()?;
            anyhow::Ok(Command::Put(cells, stone))
        };
        Ok(Some(match (word, rest.to_lowercase().as_str()) {
            ("back", _) => Command::Back(count()?),
            ("next", _) => Command::Forward(count()?),
            ("go", _) => {
                let (line, wanted) = (study.line(), number(rest)?);
                let found = line
                    .iter()
                    .rfind(|ply| ply.number == wanted && (ply.mv.is_some() || wanted == 0));
                let last = line.last().map_or(0, |ply| ply.number);
                Command::GoTo(
                    found
                        .with_context(|| {
                            format!("this line has no move {wanted}: it ends at {last}")
                        })?
                        .node,
                )
            }
            // A click names a node by its index.
            ("node", _) => Command::GoTo(node(rest)?),
            ("annotate", _) => {
                let (index, text) = rest.split_once(' ').unwrap_or((rest, ""));
                Command::CommentOn(node(index)?, text.to_owned())
            }
            ("paint", _) => self.paint(&split(rest).0, board.cell(split(rest).1)?)?,
            ("comment", _) if study.is_secret() => bail!("comments are hidden during a retry"),
            ("comment", _) => {
                Command::Comment([study.comment(), rest].join("\n").trim_start().into())
            }
            ("blue" | "red" | "neutral" | "clear" | "mark" | "unmark", "") => {
                bail!("{word} takes a cell")
            }
            ("blue", _) => put(Some(Stone::Blue))?,
            ("red", _) => put(Some(Stone::Red))?,
            ("neutral", _) => put(Some(Stone::Neutral))?,
            ("clear", _) => put(None)?,
            ("mark", _) => match split(rest) {
                (cell, "") => Command::Mark(board.cell(&cell)?, Some(Mark::Cross)),
                (cell, label) => Command::Mark(board.cell(&cell)?, Some(Mark::Label(label.into()))),
            },
            ("unmark", _) => Command::Mark(board.cell(rest)?, None),
            ("turn", "blue") => Command::SetMover(Colour::Blue),
            ("turn", "red") => Command::SetMover(Colour::Red),
            ("turn", _) => bail!("turn takes blue or red"),
            ("retry", "") => {
                let is_own =
                    |seat: &Seat| self.names().is_some_and(|names| names[seat.index()] == "You");
                Command::Retry(Seat::BOTH.into_iter().find(is_own))
            }
            ("retry", "first") => Command::Retry(Some(Seat::First)),
            ("retry", "second") => Command::Retry(Some(Seat::Second)),
            ("retry", "both") => Command::Retry(None),
            ("retry", _) => bail!("retry takes first, second or both, and not {}", quoted(rest)),
            ("mistake", "back") => Command::PreviousMistake,
            ("variation", "back") => Command::PreviousVariation,
            _ => {
                let command = match word {
                    "start" => Command::Back(usize::MAX),
                    "end" => Command::Forward(usize::MAX),
                    "mistake" => Command::NextMistake,
                    "variation" => Command::NextVariation,
                    "main" => Command::MainLine,
                    "best" => Command::PlayBest,
                    "line" => Command::AddBestLine,
                    "promote" => Command::Promote,
                    "delete" => Command::Delete,
                    "undo" => Command::Undo,
                    "redo" => Command::Redo,
                    "uncomment" => Command::Comment(String::new()),
                    "continue" => Command::Continue,
                    "stop" => Command::Stop,
                    "pause" => Command::Search(!study.is_search_on()),
                    _ => return Ok(None),
                };
                ensure!(rest.is_empty(), "{word} takes nothing after it");
                command
            }
        }))
    }

    /// What a click does with a stone's or a mark's name, or `clear`. A second click undoes the first.
    fn paint(&self, tool: &str, cell: Cell) -> Result<Command> {
        let marks = self.study.marks();
        let mark = marks.iter().find(|(marked, _)| *marked == cell).map(|(_, mark)| mark);
        let put = |stone: Stone| {
            Command::Put(
                vec![cell],
                Some(stone).filter(|&new| self.game().position().stone(cell) != Some(new)),
            )
        };
        let toggle = |new: Mark| Command::Mark(cell, Some(new).filter(|new| mark != Some(new)));
        Ok(match tool {
            "blue" => put(Stone::Blue),
            "red" => put(Stone::Red),
            "neutral" => put(Stone::Neutral),
            "circle" => toggle(Mark::Circle),
            "triangle" => toggle(Mark::Triangle),
            "square" => toggle(Mark::Square),
            "cross" => toggle(Mark::Cross),
            _ if mark.is_some() => Command::Mark(cell, None),
            "letter" => {
                let mut letters = ('A'..='Z').map(|letter| Mark::Label(letter.to_string()));
                let free = letters.find(|letter| marks.iter().all(|(_, mark)| mark != letter));
                toggle(free.context("every letter is in use")?)
            }
            _ => Command::Put(vec![cell], None),
        })
    }

    /// The person takes the seat to move.
    fn play_out(&self, opponent: &str) -> Result<Reply> {
        let game = self.study.game_as_it_stood();
        ensure!(!game.is_over(), "the game is over here; go back first");
        ensure!(
            opponent != "guest",
            "a friend needs a link; save the game, and play it with --second guest"
        );
        let opponent =
            if opponent.is_empty() { &self.context.even_opponent(game.rules()) } else { opponent };
        let seat = game.to_move();
        Ok(Reply::Play(Box::new(SavedGame {
            is_practice: true,
            ..SavedGame::against(game, seat, opponent)
        })))
    }

    /// A game of the explorer's list, by its place there.
    fn open_listed(&self, place: &str) -> Result<Reply> {
        let panel = self.explorer.as_ref().context("there is no list of games; type explore")?;
        let game = self.study.game_as_it_stood();
        let listed = (1..)
            .zip(panel.explore(&game).records)
            .find(|(number, _)| place.parse() == Ok(*number));
        let entry =
            listed.and_then(|(_, listing)| panel.explorer.game(game.rules(), listing.number));
        let entry = entry.with_context(|| format!("the list has no game {}", quoted(place)))?;
        Ok(Reply::Study(Box::new(entry.tree())))
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let last = self.draft.save.clone().filter(|_| name.is_empty());
        let path = last
            .unwrap_or_else(|| self.context.storage.path_to_save(name, self.game().rules(), "sgf"));
        self.draft.save_as(self.study.tree(), &path)?;
        self.bulletin.warning = None;
        self.bulletin.say(format!("Saved in {}.", printable(&path.to_string_lossy())));
        Ok(())
    }
}

impl Activity for AnalysisBoard {
    const COMMANDS: &'static Entries = COMMANDS;

    fn context(&self) -> &Context {
        &self.context
    }

    fn bulletin(&mut self) -> &mut Bulletin {
        &mut self.bulletin
    }

    fn game(&self) -> &Game {
        self.study.game()
    }

    fn playable(&self, _: Visitor) -> Result<Game> {
        Ok(self.study.game_as_it_stood())
    }

    fn play(&mut self, _: Visitor, mv: Move) -> Result<()> {
        self.send(Command::Play(mv))
    }

    fn command(&mut self, _: Visitor, word: &str, rest: &str) -> Result<Option<Reply>> {
        let (tree, rules) = (self.study.tree(), self.study.tree().rules());
        match word {
            "comment" if rest.is_empty() => {
                ensure!(
                    !self.study.comment().is_empty(),
                    "there is no comment here; type comment TEXT"
                );
                return Ok(Some(Reply::Text(self.study.comment().to_owned())));
            }
            "owners" => {
                let has_owners =
                    self.study.evaluation().is_some_and(|found| !found.ownership.is_empty());
                ensure!(
                    has_owners || Weights::best_for(rules)?.1.has_learned(rules),
                    "only weights that have learned this game can tell who will hold each cell"
                );
                self.shows_owners = !self.shows_owners;
                self.shows_reasons = false;
            }
            "why" => {
                self.shows_reasons = !self.shows_reasons;
                self.bulletin.version += 1;
            }
            "explore" => {
                ensure!(!self.study.is_secret(), "that might give the answer away");
                let panel = self.explorer.get_or_insert_with(|| Panel::new(&self.context));
                rest.clone_into(&mut panel.search);
                self.bulletin.version += 1;
                if !self.context.is_page {
                    let game = self.study.game_as_it_stood();
                    let text = explore::text(&game, &panel.explore(&game), usize::MAX);
                    return Ok(Some(Reply::Text(text)));
                }
            }
            "unexplore" => {
                self.explorer = None;
                self.bulletin.version += 1;
            }
            "open" => return self.open_listed(rest).map(Some),
            "play" => return self.play_out(rest).map(Some),
            "review" if self.context.is_page => {
                return Ok(Some(Reply::Review(Box::new(tree.clone()))));
            }
            // The draft stays, since the browser may not be allowed to keep the file.
            "save" if self.context.is_page => {
                let written = Entry::from(tree.clone()).write(Format::Sgf)?;
                return Ok(Some(Reply::download(rules, ".sgf", &written.text)));
            }
            "link" if self.context.is_published() => {
                let fragment = Entry::from(tree.clone()).page_fragment()?;
                return Ok(Some(Reply::Json(serde_json::json!({ "fragment": fragment }))));
            }
            "save" => self.save(rest)?,
            "discard" => {
                self.draft.discard();
                self.bulletin.version += 1;
                return Ok(Some(Reply::Leave));
            }
            _ => match self.parse(word, rest)? {
                Some(command) => self.send(command)?,
                None => return Ok(None),
            },
        }
        Ok(Some(Reply::Done))
    }

    fn tick(&mut self) -> Result<()> {
        let events =
            self.study.poll().inspect_err(|error| self.bulletin.say(error)).unwrap_or_default();
        let pending = self.pending.take_if(|_| !events.is_empty() || !self.study.is_busy());
        self.follow(events);
        if let Some(spec) = self.searcher.take_if(|spec| spec.outside_failure().is_some()) {
            self.bulletin.say(format!("Warning: {}.", spec.outside_failure().unwrap_or_default()));
        }
        if let Some(command) = pending.filter(|_| self.study.is_search_on())
            && let Err(error) = self.send(command)
        {
            self.bulletin.say(format!("{error:#}"));
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.study.is_busy() || self.is_waiting()
    }
}
