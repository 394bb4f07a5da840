//! What the page shows of a study.

use std::collections::BTreeMap;

use anyhow::Result;
use hexkin_core::tree::{Action, Mark, NodeId};
use hexkin_core::{Cell, Game, GameTree, Move, Seat};
use hexkin_draw::Picture;
use hexkin_record::Continuation;
use serde_json::{Map, Value, json};

use super::board::{board, rule_sheet, step_names};
use super::{Kind, Order, Room, Summary, pass_on};
use crate::explore::{self, Panel};
use crate::study::{AnalysisBoard, Ply, Study};
use crate::text::{chance, counted, percent};
use crate::{Activity, Explanation, Judgement, Line, Reply, Visitor};

/// Of a larger tree, the page gets this much, and the line that is shown with its alternatives.
const MAX_NODES: usize = 1500;
/// Of a comment, the list of moves shows this many characters.
const COMMENT_LENGTH: usize = 200;

pub struct StudyRoom {
    board: AnalysisBoard,
    /// What was wrong with the file that it came from.
    warnings: Vec<String>,
    rules: Value,
}

impl StudyRoom {
    pub fn new(board: AnalysisBoard, warnings: Vec<String>) -> Result<StudyRoom> {
        Ok(StudyRoom { rules: rule_sheet(board.game().rules()), board, warnings })
    }

    /// One player's part of the review of the line.
    fn players(&self, line: &[Ply]) -> [Value; 2] {
        let end = self.board.study.tree().game_at(line[line.len() - 1].node);
        Seat::BOTH.map(|seat| {
            let count = |kind| line.iter().filter(|ply| ply.seat == seat && ply.judgement == Some(kind)).count();
            json!({
                "seat": seat,
                "colour": end.colour_of(seat),
                "name": self.board.names().map(|names| &names[seat.index()]),
                "faults": ([Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder].map(count)),
            })
        })
    }
}

/// The nodes in preorder, each with its parent, so that neither side nests JSON deeply. A retry
/// shows only the way to its question.
fn nodes(study: &Study, line: &[Ply]) -> Vec<Value> {
    let (tree, is_secret) = (study.tree(), study.is_secret());
    let plies: BTreeMap<NodeId, &Ply> = line.iter().map(|ply| (ply.node, ply)).collect();
    let (mut nodes, mut pending) = (Vec::new(), vec![(GameTree::ROOT, 0)]);
    while let Some((id, before)) = pending.pop() {
        let (node, ply) = (tree.node(id), plies.get(&id));
        let number = match node.action {
            Action::Move(_) => before + 1,
            Action::Setup { .. } => 0,
            _ => before,
        };
        let comment = node.annotations.comment.as_ref().filter(|_| !is_secret);
        nodes.push(json!({
            "id": id.index(),
            "parent": tree.parent(id).map(NodeId::index),
            "name": study.node_name(id),
            "number": matches!(node.action, Action::Move(_)).then_some(number),
            "sign": ply.and_then(|ply| ply.judgement).map(Judgement::sign),
            "comment": comment.map(|text| text.chars().take(COMMENT_LENGTH).collect::<String>()),
        }));
        let is_shown = |child: &NodeId| match plies.contains_key(child) {
            true => !is_secret || id != study.shown(),
            false => !is_secret && nodes.len() < MAX_NODES * (1 + usize::from(ply.is_some())),
        };
        let children: Vec<NodeId> = tree.children(id).filter(is_shown).take(MAX_NODES).collect();
        pending.extend(children.into_iter().rev().map(|child| (child, number)));
    }
    nodes
}

fn candidate(study: &Study, line: &Line) -> Value {
    let (game, board) = (study.game(), study.game().board());
    json!({
        "steps": step_names(game, line.moves[0]),
        "cell": line.moves[0].cells_on(board).next().map(|cell| board.name(cell)),
        "value": line.value,
        "isProved": line.proved.is_some(),
        "chance": chance(line.value, line.proved, game.to_move()),
        "line": line.moves.iter().map(|mv| mv.text(board)).collect::<Value>(),
    })
}

fn mark(study: &Study, (cell, mark): (Cell, Mark)) -> Value {
    let (shape, text) = match mark {
        Mark::Label(text) => ("letter", text),
        Mark::Triangle => ("triangle", String::new()),
        Mark::Square | Mark::Selected => ("square", String::new()),
        Mark::Cross => ("cross", String::new()),
        _ => ("circle", String::new()),
    };
    json!({ "cell": study.game().board().name(cell), "shape": shape, "text": text })
}

/// For each empty cell, blue's probability of holding it less red's, in percent.
fn owners(study: &Study) -> Map<String, Value> {
    let (game, ownership) =
        (study.game(), study.evaluation().map_or(&[][..], |found| &found.ownership));
    let empty = game
        .board()
        .cells()
        .zip(ownership)
        .filter(|&(cell, _)| game.position().stone(cell).is_none());
    empty
        .map(|(cell, [blue, red])| {
            (game.board().name(cell).into(), json!((100.0 * (blue - red)).round()))
        })
        .collect()
}

fn explored(panel: &Panel, game: &Game) -> Value {
    let found = panel.explore(game);
    let row = |next: &Continuation| {
        let steps = Move::parse(game.board(), &next.text).ok().map(|mv| step_names(game, mv));
        json!({ "text": next.text, "steps": steps, "games": next.games, "score": next.score.map(percent) })
    };
    json!({
        "title": format!("{}: {}", panel.title, counted(found.games as usize, "game")),
        "moves": found.moves.iter().take(explore::MAX_MOVES).map(row).collect::<Value>(),
        "games": found.records.iter().map(explore::line).collect::<Value>(),
    })
}

impl Room for StudyRoom {
    fn summary(&self) -> Summary {
        let file = &self.board.draft.file;
        Summary {
            file: file.exists.then(|| file.path.clone()),
            ..Summary::new(Kind::Study, self.board.game().rules().spec())
        }
    }

    fn view(&mut self, visitor: Visitor) -> Value {
        let bulletin = self.board.bulletin();
        let (revision, news) = (bulletin.revision, bulletin.latest(visitor).to_owned());
        let (warning, study) = (bulletin.warning.clone(), &self.board.study);
        let (game, line, playable) = (study.game(), study.line(), study.game_as_it_stood());
        let point = |ply: &Ply| json!({ "id": ply.node.index(), "blue": ply.blues_value, "sign": ply.judgement.map(Judgement::sign) });
        let sign = |(cell, sign): (Cell, char)| mark(study, (cell, Mark::Label(sign.to_string())));
        json!({
            "revision": revision,
            "spec": game.rules().spec().to_string(),
            "board": board(&playable, Picture::of(&playable), true),
            "toMove": game.position().to_move(),
            "result": self.board.result(),
            "shown": study.shown().index(),
            "isMainLine": study.tree().line_from(GameTree::ROOT).any(|node| node == study.shown()),
            "nodes": nodes(study, &line),
            "line": line.iter().map(point).collect::<Value>(),
            "blue": study.shown_ply().blues_value,
            "outlook": study.outlook(),
            "sims": study.evaluation().map(|found| found.sims),
            "candidates": study.candidates().map(|line| candidate(study, line)).collect::<Value>(),
            "owners": owners(study),
            "marks": study.marks().into_iter().map(|one| mark(study, one)).collect::<Value>(),
            "reasons": study.reasons().iter().map(|reason| &*reason.sentence).collect::<Value>(),
            "reasonMarks": Explanation::marks_of(study.reasons()).into_iter().map(sign).collect::<Value>(),
            "explorer": self.board.explorer.as_ref().filter(|_| !study.is_secret()).map(|panel| explored(panel, &playable)),
            "comment": study.comment(),
            "verdict": study.verdict(),
            "retry": study.retry().map(|retry| json!({ "stage": retry.stage(), "text": study.retry_text() })),
            "players": self.players(&line),
            "progress": study.progress(),
            "isSearchOn": study.is_search_on(),
            "hasDraft": self.board.is_unsaved(),
            "news": news,
            "warnings": self.warnings.iter().chain(&warning).collect::<Vec<&String>>(),
            "rules": self.rules,
        })
    }

    fn send(&mut self, visitor: Visitor, order: &Order) -> Result<Reply> {
        self.board.rest(false);
        let is_for_position = ["delete", "line", "continue", "open"].contains(&&*order.word);
        pass_on(&mut self.board, visitor, order, is_for_position)
    }

    fn tick(&mut self, is_present: [bool; 4]) -> u64 {
        self.board.rest(!is_present.contains(&true));
        self.board.tick().ok();
        self.board.bulletin().version
    }

    fn is_busy(&self) -> bool {
        self.board.is_busy()
    }
}
