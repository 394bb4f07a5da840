//! A file's rules at one size.

use std::collections::BTreeMap;

use hexkin_core::{Board, Cell, Colour, Goal, Rules, RulesBuilder, Spec, Stone, WinCondition};

use crate::board::{Cut, is_straight};
use crate::fault::Fault;
use crate::goals::{MAX_PARTS, Setting};
use crate::places::Places;
use crate::v1::{self, Axis, in_order, offset, value};

/// `is_usual` says whether the spec is the default one.
pub(crate) fn of(
    file: &v1::File,
    parent: Option<RulesBuilder>,
    spec: &Spec,
    is_usual: bool,
) -> Result<RulesBuilder, Fault> {
    let Cut { mut places, mut stones } = match &parent {
        Some(parent) if file.board.offset().is_none() => Cut {
            places: Places::of(parent.board().clone()),
            stones: parent.starting_stones().to_vec(),
        },
        _ => file.board.cut(spec.size(), spec.rows())?,
    };
    let islands = file.board.add_places(&mut places)?;
    stones.extend(opening_stones(&file.opening, &places)?);
    let mut wanted =
        parent.as_ref().map(|parent| inherited_regions(file, parent)).unwrap_or_default();
    let parts: Vec<&v1::Goal> = file.goals.values().flat_map(v1::Goal::parts).collect();
    if parts.len() > MAX_PARTS {
        return Err(Fault::new(0, format!("the goals may have {MAX_PARTS} parts at most")));
    }
    for list in parts.iter().filter_map(|part| part.join.as_ref()) {
        wanted.extend(places.names(list)?);
    }
    let board = file.board.finish(&places, &islands, &wanted)?;
    let mut rules = match parent {
        None => Rules::on(board.clone()).with_proved_claims(),
        Some(parent) => moved(file, parent, &board)?,
    };
    if let Some(colour) = file.board.colour_without_diagonals() {
        rules = rules.joined_only(colour, "along rows and columns only", is_straight);
    }
    let setting = Setting {
        places: &places,
        board: &board,
        against_rings: against_rings(&file.board, &board),
        is_usual,
    };
    for (name, goal) in in_order(&file.goals) {
        rules = goal.add_to(rules, name, &setting)?;
    }
    if let Some(placement) = crate::turn::of(file, &board)? {
        rules = rules.placing(placement);
    }
    let mut start = vec![None; board.cell_count()];
    for (cell, stone) in stones {
        board
            .cell(places.board.name(cell))
            .into_iter()
            .for_each(|cell| start[cell.index()] = Some(stone));
    }
    Ok(rules.start_with(|_, cell| start[cell.index()]))
}

/// The stones that `[opening]` names. They replace those of the base or the picture, but not each other.
fn opening_stones(opening: &v1::Opening, places: &Places) -> Result<BTreeMap<Cell, Stone>, Fault> {
    let v1::Opening { blue, red, neutral, .. } = opening;
    let mut stones = BTreeMap::new();
    for (list, stone) in [blue, red, neutral].into_iter().zip(Stone::ALL) {
        let Some(list) = list else { continue };
        for cell in places.cells(list)? {
            if let Some(other) = stones.insert(cell, stone).filter(|&other| other != stone) {
                let name = places.board.name(cell);
                return Err(Fault::at(list, format!("{name} cannot be both {other} and {stone}")));
            }
        }
    }
    Ok(stones)
}

/// Whether the file gives one of a colour's goals a new shape, or takes it away.
fn is_replaced(file: &v1::File, colour: Colour, name: &str) -> bool {
    let is_new = |goal: &v1::Goal| goal.has_shape() || value(&goal.off) == Some(true);
    let mut named = file.goals.iter().filter(|(key, _)| key.get_ref().eq_ignore_ascii_case(name));
    named.any(|(_, goal)| {
        is_new(goal) || [&goal.blue, &goal.red][colour.index()].as_deref().is_some_and(is_new)
    })
}

/// The regions that the base's goals need, unless the file replaces those goals.
fn inherited_regions(file: &v1::File, parent: &RulesBuilder) -> Vec<String> {
    let kept = |colour: Colour| {
        let goals = parent.goals(colour).into_iter().map(|(goal, _)| goal.describe());
        goals.filter(move |goal| !is_replaced(file, colour, &goal.name))
    };
    let regions = Colour::BOTH
        .into_iter()
        .flat_map(kept)
        .flat_map(|goal| parent.board().region_names(goal.shape.regions()));
    regions.map(str::to_owned).collect()
}

/// The base on the file's board.
fn moved(file: &v1::File, mut parent: RulesBuilder, board: &Board) -> Result<RulesBuilder, Fault> {
    let old = parent.board();
    let is_same = (old.cell_count(), old.regions(), old.is_on_crossings())
        == (board.cell_count(), board.regions(), board.is_on_crossings());
    if file.board.offset().is_none() && is_same {
        return Ok(parent);
    }
    // A goal that is to be replaced may need regions that the new board lacks, so another stands in for it.
    for colour in Colour::BOTH {
        for (goal, loses) in parent.goals(colour) {
            let name = goal.describe().name;
            if is_replaced(file, colour, &name) {
                let stand_in = Goal::any_of([]).named(&name);
                parent = parent.without_goal_of(colour, &name);
                parent = if loses {
                    parent.loses_by(colour, stand_in)
                } else {
                    parent.wins_by(colour, stand_in)
                };
            }
        }
    }
    let offset =
        file.board.offset().or(offset(&file.board.holes)).or(offset(&file.base)).unwrap_or(0);
    parent
        .on_board(board.clone())
        .map_err(|error| Fault::new(offset, format!("the base does not fit this board: {error}")))
}

fn against_rings(written: &v1::Board, board: &Board) -> Option<&'static str> {
    let is_sparse =
        board.grid().is_none() && board.cells().all(|cell| board.neighbours(cell).len() <= 3);
    let reasons = [
        (
            value(&written.wrap) == Some(Axis::Both),
            "a ring needs a board that does not wrap both ways",
        ),
        (
            written.colour_without_diagonals().is_some(),
            "a ring needs both colours to have the same diagonals",
        ),
        (
            board.regions().iter().any(|region| region.conducts().is_some()),
            "a ring needs a board without islands",
        ),
        (is_sparse || board.has_pegs(), "a ring needs cells that meet in threes or fours"),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}
