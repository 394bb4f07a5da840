//! The goal that connection games are named for.

use super::{Goal, GoalDescription, NewStone, Shape, Win, WinCondition};
use crate::words::listed;
use crate::{Board, Cell, Colour, Position, RegionSet, SetupError};

const NAME: &str = "connection";

/// One group must touch `count` of `regions`.
#[derive(Clone)]
pub(super) struct Join {
    pub(super) regions: RegionSet,
    count: usize,
    needs_all: bool,
    text: String,
}

impl Join {
    pub(super) fn new(board: &Board, regions: RegionSet, count: usize) -> Result<Join, SetupError> {
        let names: Vec<String> = board.region_names(regions).map(str::to_owned).collect();
        if count == 0 || count > names.len() {
            return Err(SetupError::ImpossibleGoal { count, regions: names });
        }
        let needs_all = count == names.len();
        let text = match count {
            1 => format!("reach {}", listed(names, "or")),
            _ if needs_all => format!("join {}", listed(names, "and")),
            _ if let Some(kind) = kind_of(board, regions) => format!("join any {count} {kind}"),
            _ => format!("join any {count} of {}", listed(names, "and")),
        };
        Ok(Join { regions, count, needs_all, text })
    }

    /// A stone of a group that meets the goal.
    fn member(&self, position: &Position, colour: Colour) -> Option<Cell> {
        position.board().cells().find(|&cell| self.is_met_at(position, colour, cell))
    }

    #[inline]
    fn is_met_at(&self, position: &Position, colour: Colour, cell: Cell) -> bool {
        let group = position.group(colour, cell);
        group.is_some_and(|group| self.is_met_by(position.group_regions(group)))
    }

    #[inline]
    pub(super) fn is_met_by(&self, touched: RegionSet) -> bool {
        let touched = touched & self.regions;
        if self.needs_all { touched == self.regions } else { touched.has_at_least(self.count) }
    }
}

/// "sides", if the regions are all of the board's `side1`, `side2` and so on.
fn kind_of(board: &Board, regions: RegionSet) -> Option<String> {
    let stem = |region: usize| {
        board.regions()[region].name().trim_end_matches(|c: char| c.is_ascii_digit())
    };
    let all_of = |kind: &str| {
        (0..board.regions().len()).filter(|&region| stem(region) == kind).collect::<RegionSet>()
    };
    let kind = stem(regions.iter().next()?);
    let corners = all_of("corner");
    let is_apart = |cell: &Cell| board.regions_at(*cell) & regions == RegionSet::EMPTY;
    let are_corners_apart = corners != RegionSet::EMPTY
        && corners.iter().flat_map(|corner| board.regions()[corner].cells()).all(is_apart);
    let note = if are_corners_apart { ", not counting corners" } else { "" };
    (all_of(kind) == regions && !kind.is_empty()).then(|| format!("{kind}s{note}"))
}

impl WinCondition for Join {
    #[inline]
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        self.is_met_by(stone.regions())
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription {
            shape: Shape::Join { regions: self.regions, count: self.count },
            ..GoalDescription::new(NAME, &self.text).monotone()
        }
    }

    fn on_board(&self, old: &Board, new: &Board) -> Result<Goal, SetupError> {
        Goal::join_any(new, self.count, old.region_names(self.regions))
    }

    fn wins(&self, position: &Position, colour: Colour) -> Vec<Win> {
        let member = self.member(position, colour);
        member.map(|cell| Win::new(NAME, position.chain(cell))).into_iter().collect()
    }

    fn is_met(&self, position: &Position, colour: Colour) -> bool {
        // A group that needs all the regions has a stone on the first.
        let regions = self.regions.iter().take(if self.needs_all { 1 } else { usize::MAX });
        let mut cells = regions.flat_map(|region| position.board().regions()[region].cells());
        cells.any(|&cell| self.is_met_at(position, colour, cell))
    }
}
