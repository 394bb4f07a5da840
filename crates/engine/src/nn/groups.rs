//! One side's groups, each as the cells that are in it or beside it.

use hexkin_core::Cell;

#[derive(Default)]
pub(super) struct Groups {
    /// The cells of one group after another's.
    cells: Vec<u16>,
    /// Where each group's cells end.
    ends: Vec<usize>,
}

impl Groups {
    /// Sorts cells by their groups, which are numbered from 0 up to `count`.
    pub(super) fn set(&mut self, members: &[(Cell, u16)], count: usize) {
        self.ends.clear();
        self.ends.resize(count, 0);
        members.iter().for_each(|&(_, group)| self.ends[usize::from(group)] += 1);
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        self.cells.resize(members.len(), 0);
        for &(cell, group) in members {
            let end = &mut self.ends[usize::from(group)];
            self.cells[*end] = cell.index() as u16;
            *end += 1;
        }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.cells[std::mem::replace(&mut start, end)..end])
    }
}
