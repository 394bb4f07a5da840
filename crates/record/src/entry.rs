//! A game as a file holds it, and the leniency that other programs' records need.

use hexkin_core::{
    Colour, Concession, Game, GameTree, Move, MoveError, Notes, Record, RecordError, Registry,
    Winner,
};

pub(crate) const LATE_SWAP: &str =
    "a stone that was not the opening move is swapped, so the game starts from there";

pub(crate) fn moves_after_the_end(count: usize) -> String {
    format!("the game ended at move {count}; the later moves are dropped")
}

/// A game with what its file said about it.
///
/// `game` and `notes` are its main line. [`Entry::tree`] has the variations too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game.
    pub game: Game,
    /// Names, a date and comments.
    pub notes: Notes,
    /// What was wrong with the source and has been put right, in sentences.
    pub warnings: Vec<String>,
    /// What the source holds and this does not, such as the moves after a link's cursor.
    pub left_out: Vec<String>,
    /// What stands in the source and is no part of a game, such as an unknown field.
    pub ignored: Vec<String>,
    /// What tells it from other games with the same moves, if its JSON record has such a field.
    pub id: Option<String>,
    /// The tree as it was read, if it is more than the main line. `game` and `notes` may have
    /// changed since, and they prevail.
    tree: Option<GameTree>,
}

fn add_once(list: &mut Vec<String>, item: &str) {
    if !list.iter().any(|known| known == item) {
        list.push(item.to_owned());
    }
}

/// Whether an SGF property says something about a move. The state of the clocks does not.
fn is_remark(name: impl AsRef<str>) -> bool {
    !["BL", "WL", "OB", "OW"].contains(&name.as_ref())
}

impl From<Game> for Entry {
    fn from(game: Game) -> Entry {
        Entry {
            game,
            notes: Notes::default(),
            warnings: Vec::new(),
            left_out: Vec::new(),
            ignored: Vec::new(),
            id: None,
            tree: None,
        }
    }
}

impl From<GameTree> for Entry {
    fn from(tree: GameTree) -> Entry {
        let (game, notes) = tree.game_and_notes();
        Entry { notes, tree: (!tree.is_plain()).then_some(tree), ..Entry::from(game) }
    }
}

impl Entry {
    /// Referees a record, with its notes and its variations.
    pub(crate) fn of_record(record: &Record, registry: &Registry) -> Result<Entry, RecordError> {
        let mut entry = Entry::from(record.replay(registry)?);
        entry.tree = record.tree(entry.game.rules())?;
        entry.notes = record.notes.clone();
        entry.notes.truncate(entry.game.moves().len());
        entry.warnings.extend(entry.tree.as_ref().and_then(|tree| entry.overruled(tree)));
        Ok(entry)
    }

    /// A warning, if `game` and `notes` prevail over something that only the tree holds.
    fn overruled(&self, tree: &GameTree) -> Option<String> {
        if tree.game().setup() != self.game.setup() {
            return Some("the tree starts from another set-up, so its moves are dropped".into());
        }
        let mut followed = tree.clone();
        followed.follow(&self.game);
        let (Notes { comments, sgf, .. }, notes) = (followed.notes(), &self.notes);
        let comments = comments.iter().filter(|&(at, text)| notes.comments.get(at) != Some(text));
        let sgf = sgf.iter().filter(|&(at, properties)| {
            let kept = |name| notes.sgf.get(at).and_then(|kept| kept.get(name));
            properties.iter().any(|(name, values)| kept(name) != Some(values))
        });
        let number = comments.map(|(at, _)| at).chain(sgf.map(|(at, _)| at)).min()?;
        Some(format!(
            "'notes' replaces the main line's comments or properties in 'tree', first at move {number}"
        ))
    }

    /// The game's record, with its notes and its variations.
    pub(crate) fn record(&self) -> Record {
        if self.tree.is_some() {
            return Record::of_tree(&self.tree());
        }
        let mut record = Record::of(&self.game);
        record.notes = self.notes.clone();
        record
    }

    /// The whole game, with `game` and `notes` as its main line. To keep an edited tree, make an
    /// entry from it.
    pub fn tree(&self) -> GameTree {
        let mut tree = self.tree.clone().unwrap_or_else(|| GameTree::new(self.game.rules()));
        tree.follow(&self.game);
        tree.set_notes(&self.notes);
        tree
    }

    /// Goes on as another state of the same game.
    ///
    /// The moves that are taken back become a variation if they have comments or marks, or if the
    /// game has variations already. Otherwise they are dropped.
    pub fn follow(&mut self, game: &Game) {
        let pairs = self.game.moves().iter().zip(game.moves());
        let kept = pairs.take_while(|(a, b)| a == b).count();
        let is_noted = self.notes.comments.range(kept + 1..).next().is_some()
            || self.notes.sgf.range(kept + 1..).flat_map(|(_, of)| of.keys()).any(is_remark);
        if is_noted || self.tree.is_some() {
            let mut tree = self.tree();
            let has_variations = tree.has_variations();
            tree.follow(game);
            self.notes = tree.notes();
            if !has_variations && !is_noted {
                tree.remove_variations();
            }
            if !has_variations {
                self.tree = Some(tree);
            }
        } else {
            self.notes.truncate(kept);
        }
        self.game = game.clone();
    }

    /// Whether it holds all that its source did, so that it may take the source's place.
    pub fn is_whole(&self) -> bool {
        self.warnings.is_empty() && self.left_out.is_empty() && self.ignored.is_empty()
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        add_once(&mut self.warnings, warning);
    }

    pub(crate) fn leave_out(&mut self, what: &str) {
        add_once(&mut self.left_out, what);
    }

    pub(crate) fn ignore(&mut self, what: &str) {
        add_once(&mut self.ignored, what);
    }

    pub(crate) fn has_tree(&self) -> bool {
        self.tree.is_some()
    }

    /// Sets an SGF property of the whole game, if there is a value for it.
    pub(crate) fn set_root_property(&mut self, name: &str, value: Option<String>) {
        let Some(value) = value else { return };
        if let Some(tree) = &mut self.tree {
            tree.annotations_mut(GameTree::ROOT).sgf.insert(name.to_owned(), vec![value.clone()]);
        }
        self.notes.sgf.entry(0).or_default().insert(name.to_owned(), vec![value]);
    }

    /// Plays the next move of another program's record, in which play may go on after the end.
    pub(crate) fn import_next(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.game.is_over() {
            self.game.play(mv)?;
        } else if mv != Move::Resign {
            self.warn(&moves_after_the_end(self.game.moves().len()));
        }
        Ok(())
    }

    /// After the end, giving up says nothing new.
    pub(crate) fn import_concession(&mut self, loser: Colour, how: Concession) {
        if how == Concession::Resignation && loser == self.game.position().to_move() {
            self.game.play(Move::Resign).ok();
        } else {
            self.game.concede(self.game.seat_of(loser), how).ok();
        }
    }

    /// Keeps a stated result if the moves leave the game open, and warns if they contradict it.
    pub(crate) fn state_result(&mut self, stated: Winner, how: Concession) {
        self.game.adjudicate(stated, how).ok();
        if let Some(found) = self.game.winner().filter(|&found| found != stated) {
            let words = |winner: Winner| {
                winner.seat().map_or("a draw".to_owned(), |seat| format!("a win for {seat}"))
            };
            let warning =
                format!("the record states {}, but the moves give {}", words(stated), words(found));
            self.warn(&warning);
        }
    }
}
