//! From the nodes of an SGF file to a refereed tree.

use std::collections::BTreeMap;

use hexkin_core::tree::{Action, NodeId, Rejected, TreeBuilder};
use hexkin_core::words::quoted;
use hexkin_core::{Cell, Colour, Concession, GameTree, Move, MoveError, Rules, Stone};

use super::dialect::{Dialect, Header, identify};
use super::properties::{Kind, SETUP, is_structural};
use super::syntax::{Tree, Value};
use super::{Context, colours_alternate, date, result};
use crate::Entry;
use crate::entry::{LATE_SWAP, moves_after_the_end};
use crate::fault::{Fault, Problem, Warnings, refused_move};
use crate::limits::MAX_POINTS;
use crate::text::{after, run_of};

/// The end of a line, as far as it has been read.
#[derive(Clone, Copy)]
struct Tip {
    node: NodeId,
    mover: Colour,
    /// How many moves there have been since the start or the last set-up.
    moves: usize,
    /// Whether stones have been set up since the last move.
    is_setting_up: bool,
    /// The mover, if a `PL` has named one since the last move.
    named_mover: Option<Colour>,
    is_main: bool,
}

/// What stands in the main line and is about the whole game.
#[derive(Default)]
struct GameInfo {
    first: Option<String>,
    second: Option<String>,
    date: Option<String>,
    written_date: Option<String>,
    result: Option<String>,
}

struct Import<'a> {
    source: &'a Tree<'a>,
    dialect: Dialect,
    rules: Rules,
    /// The program that wrote the file, in small letters.
    application: String,
    is_own: bool,
    /// benzene's referee names the winner in `RE` by the colour that it had before any swap.
    names_first_colours: bool,
    has_swapped_sides: bool,
    builder: TreeBuilder,
    /// By node: the value that its move was read from, and whether it is in the main line.
    origins: Vec<(Option<&'a Value<'a>>, bool)>,
    info: GameInfo,
    points: usize,
}

pub(super) fn referee<'a>(
    source: &'a Tree<'a>,
    context: &Context<'_>,
    warnings: &mut Warnings,
) -> Result<Entry, Fault> {
    let header = Header::of(source);
    let (dialect, rules) = identify(source, &header, context)?;
    let mut import = Import {
        source,
        dialect,
        application: header.get("AP").unwrap_or_default(),
        is_own: header.is_own(),
        names_first_colours: !header.is_own() && header.get("US").as_deref() == Some("twogtp.py"),
        has_swapped_sides: false,
        builder: TreeBuilder::new(&rules),
        rules,
        origins: vec![(None, true)],
        info: GameInfo::default(),
        points: 0,
    };
    let read = import.read_nodes(warnings);
    let stated = import.info.result.as_deref().and_then(|text| import.read_result(text));
    if let (Ok(end), Some(stated)) = (&read, &stated) {
        // It is rejected if the moves have decided the game.
        import.push(*end, stated.clone(), None);
    }

    let Import { builder, origins, info, .. } = import;
    let (mut tree, rejected) = builder.build();
    // An illegal move comes before whatever could not be read after it.
    report(&rejected, &origins, warnings)?;
    read?;
    (tree.first, tree.second) = (info.first, info.second);
    // Another program may have changed DT since hexkin wrote it.
    let written_date = info.written_date.filter(|written| date::iso(written) == info.date);
    tree.date = written_date.or(info.date);

    let restart = restart_warning(&tree);
    let mut entry = Entry::from(tree);
    if let Some(warning) = restart {
        entry.warn(&warning);
    }
    if source.has_stray_text {
        entry.ignore("other text");
    }
    if let Some(stated) = stated {
        let (winner, how) = result::in_game(&stated, &entry.game);
        entry.state_result(winner, how);
    }
    // The stated result stays among the notes only if it says more than the game does.
    if matches!(dialect, Dialect::Plain | Dialect::Go)
        && result::write(&entry.game, info.result.as_deref()) != result::write(&entry.game, None)
    {
        entry.set_root_property("RE", info.result);
    }
    Ok(entry)
}

/// An illegal move is an error in the main line. In a variation it costs only that variation.
fn report(
    rejected: &[Rejected],
    origins: &[(Option<&Value<'_>>, bool)],
    warnings: &mut Warnings,
) -> Result<(), Fault> {
    let mut last_ending = None;
    for Rejected { node, action, moves_before, cause, .. } in rejected {
        let (Some(value), is_main) = origins[node.index()] else { continue };
        if *cause != MoveError::GameOver {
            let problem = refused_move(moves_before + 1, value.text().trim(), cause);
            if is_main {
                return Err(Fault::new(value.at, problem));
            }
            warnings.add(value.at, dropped_variation(&problem));
        } else if matches!(action, Action::Move(mv) if *mv != Move::Resign) {
            // One warning serves a run of such moves.
            if last_ending.replace(node.index()) != Some(node.index() - 1) {
                let place = if is_main { "" } else { "in a variation, " };
                warnings.add(value.at, format!("{place}{}", moves_after_the_end(*moves_before)));
            }
        }
    }
    Ok(())
}

fn dropped_variation(problem: &str) -> String {
    format!("a variation is dropped from here on: {problem}")
}

/// A game has no moves before its set-up. Its tree keeps them.
fn restart_warning(tree: &GameTree) -> Option<String> {
    let (mut moves, mut warning) = (0, None);
    for id in tree.line_from(GameTree::ROOT) {
        match tree.node(id).action {
            Action::Setup { .. } if moves > 0 => warning = Some(moves),
            Action::Move(Move::Swap | Move::SwapPieces) if !tree.game_at(id).was_swapped() => {
                return Some(LATE_SWAP.to_owned());
            }
            Action::Move(_) => moves += 1,
            _ => {}
        }
    }
    warning
        .map(|count| format!("stones are set up after move {count}, so the game starts from there"))
}

impl<'a> Import<'a> {
    /// Returns the end of the main line.
    fn read_nodes(&mut self, warnings: &mut Warnings) -> Result<Tip, Fault> {
        let mut end = Tip {
            node: GameTree::ROOT,
            mover: Colour::Blue,
            moves: 0,
            is_setting_up: false,
            named_mover: None,
            is_main: true,
        };
        let mut tips: Vec<Option<Tip>> = Vec::with_capacity(self.source.nodes.len());
        for (index, node) in self.source.nodes.iter().enumerate() {
            let mut before = match node.parent {
                None => Some(end),
                Some(parent) => tips[parent]
                    .map(|tip| Tip { is_main: tip.is_main && parent + 1 == index, ..tip }),
            };
            if let Some(tip) = before.as_mut().filter(|tip| tip.is_main && self.is_search(index)) {
                // An empty node ends the main line, so that the whole search becomes variations.
                end = self.push(*tip, Action::None, None);
                tip.is_main = false;
            }
            let after = match before.map(|tip| (tip.is_main, self.read_node(index, tip))) {
                None => None,
                Some((is_main, Ok(tip))) => {
                    if is_main {
                        end = tip;
                    }
                    Some(tip)
                }
                Some((is_main, Err(Fault { at, problem }))) => match problem {
                    Problem::Broken(problem) if !is_main && self.points <= MAX_POINTS => {
                        warnings.add(at, dropped_variation(&problem));
                        None
                    }
                    problem => return Err(Fault { at, problem }),
                },
            };
            tips.push(after);
        }
        Ok(end)
    }

    /// morat and Castro write the moves that were played flat, and then their search in brackets.
    fn is_search(&self, index: usize) -> bool {
        let is_statistics = |value: &Value<'_>| {
            let says = |start: &&str| after(value.raw, start).is_some();
            value.name == "C" && ["AgentMCTS", "AgentPNS", "mcts,", "pns,"].iter().any(says)
        };
        index > 0
            && self.source.nodes[index].is_bracketed
            && (["morat", "castro"].iter().any(|name| self.application.starts_with(name))
                || self.dialect == Dialect::Morat
                    && self.source.values(index).iter().any(is_statistics))
    }

    /// A node of the tree has one action, so a node of the file may become several. Within it the
    /// order is free, but the stones come before the move, and the annotations after.
    fn read_node(&mut self, index: usize, before: Tip) -> Result<Tip, Fault> {
        let values = self.source.values(index);
        let mut tip = self.set_up(index, before)?;
        let mut has_move = false;
        for (place, value) in values.iter().enumerate().filter(|(_, value)| value.is_move()) {
            tip = self.play(tip, value, |import| import.next_mover(index, place + 1))?;
            has_move = true;
        }
        for value in values.iter().filter(|value| value.name == "HR") {
            if let Some(result) = result::read(&value.text()) {
                tip = self.push(tip, result, None);
            }
        }
        if index > 0 && tip.node == before.node {
            tip = self.push(tip, Action::None, None);
        }
        for value in values.iter().filter(|value| !value.is_move()) {
            let kind = Kind::of(&value.name);
            let is_about_game =
                index == 0 && (kind == Kind::GameInfo || !has_move && !kind.is_markup());
            self.annotate(if is_about_game { before } else { tip }, value)?;
        }
        Ok(tip)
    }

    fn push(&mut self, tip: Tip, action: Action, origin: Option<&'a Value<'a>>) -> Tip {
        let mover = action.next_mover(tip.mover);
        let next = match action {
            Action::Move(_) => {
                Tip { moves: tip.moves + 1, is_setting_up: false, named_mover: None, ..tip }
            }
            Action::Setup { .. } => Tip { moves: 0, is_setting_up: true, ..tip },
            _ => tip,
        };
        self.has_swapped_sides |= tip.is_main && action == Action::Move(Move::Swap);
        self.origins.push((origin, tip.is_main));
        Tip { node: self.builder.push(tip.node, action), mover, ..next }
    }

    fn colour_of(&self, mv: &Value<'_>) -> Colour {
        self.dialect.colour(if mv.name == "B" { Colour::Blue } else { Colour::Red })
    }

    /// The colour of the next move in a line, from some value of a node on, unless a set-up or a
    /// forfeit comes first.
    fn next_mover(&self, node: usize, from: usize) -> Option<Colour> {
        let later = self.source.line_from(node).skip(1).map(|node| self.source.values(node));
        let is_setup = |value: &Value<'_>| value.name == "PL" || SETUP.contains(&&*value.name);
        let later = later.take_while(|values| !values.iter().any(is_setup)).flatten();
        let mv =
            self.source.values(node)[from..].iter().chain(later).find(|value| value.is_move())?;
        (!mv.raw.trim_ascii().eq_ignore_ascii_case(b"forfeit")).then(|| self.colour_of(mv))
    }

    fn read_cells(&mut self, value: &Value<'_>) -> Result<Result<Vec<Cell>, MoveError>, Fault> {
        let cells = self.dialect.read_cells(&self.rules, &value.text());
        self.points += cells.as_ref().map_or(0, Vec::len);
        if self.points > MAX_POINTS {
            let problem = format!("a game may set up and mark {MAX_POINTS} cells at most");
            return Err(Fault::new(value.at, problem));
        }
        Ok(cells)
    }

    fn set_up(&mut self, index: usize, mut tip: Tip) -> Result<Tip, Fault> {
        let (mut stones, mut names_mover) = (BTreeMap::new(), false);
        for value in self.source.values(index).iter().filter(|value| !value.is_move()) {
            let name = self.dialect.property(&value.name);
            if name == "PL" {
                (tip.named_mover, names_mover) = (Some(self.dialect.colour(mover(value)?)), true);
            } else if let Some(kind) = SETUP.iter().position(|setup| *setup == name)
                && !value.raw.trim_ascii().is_empty()
            {
                let cells = self.read_cells(value)?.map_err(|error| {
                    Fault::new(value.at, format!("in the set-up position, {error}"))
                })?;
                stones.extend(cells.into_iter().map(|cell| (cell, Stone::ALL.get(kind).copied())));
            }
        }
        // In mid-game, other programs' PL only announces the colour of the next move.
        let sets_mover = self.is_own
            || tip.is_setting_up
            || tip.moves == 0 && tip.named_mover != Some(tip.mover);
        if stones.is_empty() && !(names_mover && sets_mover) {
            return Ok(tip);
        }
        let to_move = tip.named_mover.or_else(|| self.next_mover(index, 0)).unwrap_or(tip.mover);
        Ok(self.push(tip, Action::Setup { stones, to_move }, None))
    }

    fn play(
        &mut self,
        mut tip: Tip,
        value: &'a Value<'a>,
        next_mover: impl Fn(&Self) -> Option<Colour>,
    ) -> Result<Tip, Fault> {
        let (colour, text) = (self.colour_of(value), value.text());
        let text = text.trim();
        if text.eq_ignore_ascii_case("forfeit") {
            return Ok(self.push(tip, Action::Concede(colour, Concession::Forfeit), None));
        }
        let mv = self.dialect.read_move(&self.rules, text);
        let mv =
            mv.map_err(|cause| Fault::new(value.at, refused_move(tip.moves + 1, text, cause)))?;
        if !colours_alternate(&self.rules) {
            tip.mover = colour;
        }
        let action = match mv {
            Move::Resign if colour != tip.mover => Action::Concede(colour, Concession::Resignation),
            Move::Swap | Move::SwapPieces => {
                Action::Move(self.swap(text, next_mover(self).map(|next| next == tip.mover)))
            }
            _ => {
                if colour != tip.mover {
                    tip = self.push(tip, Action::Move(Move::Pass), Some(value));
                }
                Action::Move(mv)
            }
        };
        Ok(self.push(tip, action, Some(value)))
    }

    /// Programs disagree on what `swap` and `swap-pieces` mean. After a swap of sides the same
    /// colour moves again, so the next move tells. With none, the program that wrote the file does.
    fn swap(&self, text: &str, same_colour_moves: Option<bool>) -> Move {
        let old_hexgui = self.application.strip_prefix("hexgui:0.").map(str::as_bytes);
        let is_of_sides = match (text.to_lowercase().as_str(), same_colour_moves) {
            ("swap-sides", _) => true,
            _ if self.dialect.is_golem() => false,
            (_, Some(is_same)) => is_same,
            ("swap", None) => self.dialect != Dialect::Morat,
            _ => old_hexgui.is_some_and(|minor| run_of(minor, |byte| byte.is_ascii_digit()) == 1),
        };
        if is_of_sides { Move::Swap } else { Move::SwapPieces }
    }

    fn read_result(&self, text: &str) -> Option<Action> {
        let is_exchanged =
            self.dialect == Dialect::Morat || self.names_first_colours && self.has_swapped_sides;
        match result::read(text)? {
            Action::Concede(loser, how) if is_exchanged => {
                Some(Action::Concede(loser.other(), how))
            }
            result => Some(result),
        }
    }

    fn annotate(&mut self, tip: Tip, value: &Value<'_>) -> Result<(), Fault> {
        let name = self.dialect.property(&value.name);
        let info = match name {
            "PB" => Some(&mut self.info.first),
            "PW" => Some(&mut self.info.second),
            "DT" => Some(&mut self.info.date),
            "HD" => Some(&mut self.info.written_date),
            "RE" => Some(&mut self.info.result),
            _ => None,
        };
        if let Some(info) = info
            && tip.is_main
        {
            *info = Some(value.text().into_owned());
            return Ok(());
        }
        if is_structural(name) || name == "EV" && value.raw == b"null" {
            return Ok(());
        }
        let values = self.with_our_cells(value)?;
        let annotations = self.builder.annotations_mut(tip.node);
        match (name, &mut annotations.comment) {
            ("C", Some(earlier)) => earlier.extend(["\n", &values.concat()]),
            ("C", comment) => *comment = Some(values.concat()),
            _ => annotations.sgf.entry(name.to_owned()).or_default().extend(values),
        }
        Ok(())
    }

    /// A value with the board's own names for cells. One that names no cell stays as it is.
    fn with_our_cells(&mut self, value: &Value<'_>) -> Result<Vec<String>, Fault> {
        let (kind, text) = (Kind::of(&value.name), value.text());
        if kind == Kind::Points
            && let Ok(cells) = self.read_cells(value)?
        {
            return Ok(cells
                .into_iter()
                .map(|cell| self.rules.board().name(cell).into())
                .collect());
        }
        let name = |text: &'_ str| match self.dialect.read_cell(&self.rules, text.trim()) {
            Ok(cell) => self.rules.board().name(cell).to_owned(),
            Err(_) => text.to_owned(),
        };
        Ok(vec![match (kind, text.split_once(':')) {
            (Kind::Labels, Some((cell, label))) => format!("{}:{label}", name(cell)),
            (Kind::Lines, Some((from, to))) => format!("{}:{}", name(from), name(to)),
            _ => text.into_owned(),
        }])
    }
}

fn mover(value: &Value<'_>) -> Result<Colour, Fault> {
    match value.text().trim().to_lowercase().as_str() {
        "b" | "black" | "1" => Ok(Colour::Blue),
        "w" | "white" | "2" => Ok(Colour::Red),
        other => Err(Fault::new(value.at, format!("PL is B or W, not {}", quoted(other)))),
    }
}
