//! A sheet of characters that grows in every direction.

use std::collections::BTreeMap;

use anstyle::Style;

/// A character's place: its column, then its line.
pub(super) type Spot = (i32, i32);

#[derive(Default)]
pub(super) struct Canvas {
    lines: BTreeMap<i32, BTreeMap<i32, (char, Style)>>,
}

impl Canvas {
    pub(super) fn is_blank(&self, (column, line): Spot) -> bool {
        self.lines.get(&line).is_none_or(|line| !line.contains_key(&column))
    }

    /// Writes from a spot to the right.
    pub(super) fn write(&mut self, (column, line): Spot, text: &str, style: Style) {
        let chars = (column..).zip(text.chars().map(|c| (c, style)));
        self.lines.entry(line).or_default().extend(chars);
    }

    pub(super) fn write_centred(&mut self, (column, line): Spot, text: &str, style: Style) {
        self.write((column - (text.chars().count() as i32 - 1) / 2, line), text, style);
    }

    /// The least and the greatest spot that is used.
    fn extent(&self) -> (Spot, Spot) {
        let columns = || self.lines.values().flat_map(|line| line.keys().copied());
        let lines = || self.lines.keys().copied();
        (
            (columns().min().unwrap_or(0), lines().min().unwrap_or(0)),
            (columns().max().unwrap_or(0), lines().max().unwrap_or(0)),
        )
    }

    /// The number of columns and of lines.
    pub(super) fn size(&self) -> (usize, usize) {
        let (min, max) = self.extent();
        ((max.0 - min.0 + 1) as usize, (max.1 - min.1 + 1) as usize)
    }

    pub(super) fn render(&self, colour: bool) -> String {
        let (min, max) = self.extent();
        let mut text = String::new();
        for line in min.1..=max.1 {
            let (mut row, mut next, mut current) = (String::new(), min.0, Style::new());
            for (&column, &(c, style)) in self.lines.get(&line).into_iter().flatten() {
                let style = if colour && c != ' ' { style } else { Style::new() };
                if style != current || column != next {
                    row += &format!("{current:#}{}{style}", " ".repeat((column - next) as usize));
                }
                row.push(c);
                (next, current) = (column + 1, style);
            }
            text += &format!("{}{current:#}\n", row.trim_end());
        }
        text
    }
}
