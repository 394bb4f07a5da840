//! A tree as `FF[4]`.

use hexkin_core::tree::{Action, Annotations, NodeId};
use hexkin_core::{Colour, Concession, GameTree, Stone};

use super::dialect::Dialect;
use super::properties::{Kind, SETUP, is_structural, split_at_colons};
use super::result::tag;
use super::syntax::{MAX_NAME, name_of};
use super::{HEX_NUMBER, VERSION, colours_alternate, date, result};
use crate::limits::{MAX_DEPTH, MAX_NODES, MAX_POINTS, OWN_SGF_START};
use crate::{HEX, WriteError, Written};

/// `GM` for the games that SGF has no number for. With none, a file would be one of Go.
const OTHER_NUMBER: &str = "999";
/// The root's properties that the tree holds in fields of their own.
const PLACED: [&str; 4] = ["PB", "PW", "DT", "RE"];

struct Writer<'a> {
    tree: &'a GameTree,
    sgf: String,
    left_out: Vec<String>,
    /// What the reader will count against its limits.
    nodes: usize,
    points: usize,
}

pub(crate) fn write(tree: &GameTree) -> Result<Written, WriteError> {
    let mut writer = Writer { tree, sgf: String::new(), left_out: Vec::new(), nodes: 1, points: 0 };
    let main_end = tree.line_from(GameTree::ROOT).last();
    // The variations that are still to come, each with its mover. `None` closes one.
    let mut pending = vec![Some((GameTree::ROOT, Colour::Blue))];
    let mut depth = 0;
    while let Some(next) = pending.pop() {
        let Some((start, mut mover)) = next else {
            writer.sgf.push(')');
            depth -= 1;
            continue;
        };
        if depth > MAX_DEPTH {
            return Err(WriteError::TooDeep);
        }
        writer.sgf.push('(');
        depth += 1;
        pending.push(None);
        let mut game = (!colours_alternate(tree.rules()))
            .then(|| tree.game_at(tree.parent(start).unwrap_or(start)));
        for id in tree.line_from(start) {
            let node = tree.node(id);
            if let Some(game) = &mut game {
                mover = game.position().to_move();
                match node.action {
                    Action::None => {}
                    Action::Move(mv) if game.play(mv).is_ok() => {}
                    _ => *game = tree.game_at(id),
                }
            }
            let is_result = matches!(node.action, Action::Concede(..) | Action::Draw);
            if id == GameTree::ROOT {
                writer.add_root();
            } else if !is_result
                || Some(id) != main_end
                || id == start
                || !node.annotations.is_empty()
            {
                // Otherwise RE has said it.
                writer.add_node(id, mover);
            }
            mover = node.action.next_mover(mover);
            if tree.children(id).nth(1).is_some() {
                let first = pending.len();
                pending.extend(tree.children(id).map(|child| Some((child, mover))));
                pending[first..].reverse();
                break;
            }
        }
    }
    if writer.nodes > MAX_NODES || writer.points > MAX_POINTS {
        return Err(WriteError::TooManyNodes);
    }
    Ok(Written { text: writer.sgf + "\n", left_out: writer.left_out })
}

impl Writer<'_> {
    fn add_root(&mut self) {
        let (tree, spec) = (self.tree, self.tree.rules().spec());
        let number = if spec.name() == HEX { HEX_NUMBER } else { OTHER_NUMBER };
        self.sgf += &format!(
            "{}{}]GM[{number}]SZ[{}]",
            OWN_SGF_START.trim_start_matches('('),
            env!("CARGO_PKG_VERSION"),
            spec.size_text(':')
        );
        if spec.name() != HEX || spec.to_string().contains(',') {
            self.add("HK", [spec.to_string()]);
            self.add("HKR", tree.rules().game_type().rule_file());
            self.add("HV", [VERSION]);
        }
        self.add("PB", &tree.first);
        self.add("PW", &tree.second);
        let iso = tree.date.as_deref().and_then(date::iso);
        self.add("DT", &iso);
        if iso != tree.date {
            self.add("HD", &tree.date);
        }
        let annotations = &tree.node(GameTree::ROOT).annotations;
        let stated = annotations.sgf.get("RE").and_then(|values| values.last());
        self.add("RE", result::write(&tree.game(), stated.map(String::as_str)));
        self.add_annotations(annotations, &PLACED);
    }

    fn begin_node(&mut self) {
        self.sgf.push(';');
        self.nodes += 1;
    }

    fn add_node(&mut self, id: NodeId, mover: Colour) {
        let (node, board) = (self.tree.node(id), self.tree.rules().board());
        self.begin_node();
        match &node.action {
            Action::Move(mv) => self.add(tag(mover), [mv.text_for_others(board)]),
            Action::Setup { stones, to_move } => {
                for (kind, name) in SETUP.into_iter().enumerate() {
                    let cells =
                        stones.iter().filter(|(_, stone)| stone.as_ref() == Stone::ALL.get(kind));
                    self.add(name, cells.map(|(&cell, _)| board.name(cell)));
                }
                self.add("PL", [tag(*to_move)]);
            }
            Action::Concede(loser, Concession::Forfeit) => self.add(tag(*loser), ["forfeit"]),
            Action::Concede(loser, how) => self.add("HR", [result::win(loser.other(), Some(*how))]),
            Action::Draw => self.add("HR", [result::DRAW]),
            _ => {}
        }
        self.add_annotations(&node.annotations, &[]);
    }

    /// A node may have a property once, and most properties have one value. Notes by move may have
    /// more, from several nodes, and those get nodes of their own again.
    fn add_annotations(&mut self, annotations: &Annotations, placed: &[&str]) {
        let mut further = Vec::new();
        for (name, values) in
            annotations.sgf.iter().filter(|(name, _)| !placed.contains(&name.as_str()))
        {
            let is_name = (1..=MAX_NAME).contains(&name.len())
                && name.bytes().all(|byte| byte.is_ascii_uppercase())
                && name_of(name.as_bytes()) == *name;
            match Kind::of(name) {
                _ if !is_name || name == "C" || is_structural(name) => {
                    self.left_out = vec!["properties whose names SGF does not allow".to_owned()];
                }
                Kind::GameInfo if values.len() > 1 => self.add(name, [values.join(", ")]),
                Kind::Single => {
                    self.add(name, values.first());
                    further.extend(values.iter().skip(1).map(|value| (name, value)));
                }
                _ => self.add(name, values),
            }
        }
        self.add("C", &annotations.comment);
        for (name, value) in further {
            self.begin_node();
            self.add(name, [value]);
        }
    }

    fn add(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        let kind = Kind::of(name);
        for (index, value) in values.into_iter().enumerate() {
            if index == 0 {
                self.sgf += name;
            }
            if kind == Kind::Points || SETUP.contains(&name) {
                let cells = Dialect::Plain.read_cells(self.tree.rules(), value.as_ref());
                self.points += cells.map_or(0, |cells| cells.len());
            }
            self.sgf.push('[');
            for (count, (text, colon)) in split_at_colons(value.as_ref()).enumerate() {
                self.add_escaped(text);
                match (kind, colon.strip_suffix(':')) {
                    (Kind::Unknown, _) => self.sgf += colon,
                    // Only its first colon parts a label from its cell.
                    (Kind::Labels, Some(backslashes)) if count > 0 => {
                        self.add_escaped(backslashes);
                        self.sgf += "\\:";
                    }
                    _ => self.add_escaped(colon),
                }
            }
            self.sgf.push(']');
        }
    }

    fn add_escaped(&mut self, text: &str) {
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '\r' if chars.peek() == Some(&'\n') => {}
                // A semicolon is escaped so that no text looks like the start of another game.
                ']' | '\\' | ';' => self.sgf.extend(['\\', c]),
                _ => self.sgf.push(c),
            }
        }
    }
}
