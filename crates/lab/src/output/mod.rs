//! Results as text, JSON, CSV, Markdown and HTML. All but JSON are views of one [`Sheet`].

mod archives;
mod charts;
mod csv;
mod html;
mod markdown;
mod sheet;
mod sizes;
mod strength;
mod table;
mod text;

use crate::figure::Measure;
use crate::measures::measures;
use crate::{ComparisonResult, MatchResult, PlayerResults, RunResult};
use sheet::Sheet;
pub use table::Table;

/// A way to write a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An aligned table, wrapped to this many columns.
    Text(usize),
    /// One line of JSON.
    Json,
    /// A row for each figure.
    Csv,
    /// A Markdown table.
    Markdown,
    /// One self-contained page, with pictures.
    Html,
}

/// Whether a file that begins like this is a result in text, Markdown or CSV.
pub fn is_report(start: &str) -> bool {
    let lines = start.lines().take_while(|line| !line.is_empty());
    let words: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
    words.first().is_some_and(|header| header.ends_with(",measure,value,low,high"))
        || words
            .split_last()
            .is_some_and(|(_, before)| before.join(" ").ends_with(sheet::SIGNATURE))
}

impl RunResult {
    /// The result in a format.
    pub fn render(&self, format: Format) -> String {
        let sheet = || match self {
            RunResult::Comparison(result) => Sheet::of_comparison(result),
            RunResult::Match(result) => Sheet::of_match(result),
            RunResult::Archive(result) => Sheet::of_archive(result),
        };
        match format {
            Format::Text(width) => text::render(&sheet(), width),
            Format::Json => serde_json::to_string(self).expect("a result is plain data") + "\n",
            Format::Csv => csv::render(&sheet()),
            Format::Markdown => markdown::render(&sheet()),
            Format::Html => html::render(&sheet()),
        }
    }
}

impl ComparisonResult {
    /// The conclusions, and then a table with the games as columns.
    pub fn text(&self) -> String {
        text::render(&Sheet::of_comparison(self), usize::MAX)
    }
}

impl PlayerResults {
    /// This player's figures as the cells of a table. The first row has the games.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let row = |measure: Measure| {
            let figures = measure.figures.iter().map(|figure| figure.text(measure.unit));
            [measure.label.clone()].into_iter().chain(figures).collect()
        };
        let games = [vec![String::new()], crate::comparison::names(&self.results)].concat();
        [games].into_iter().chain(measures(&self.results).into_iter().map(row)).collect()
    }

    /// This player's figures alone, as a table wrapped to `width` columns.
    pub fn table(&self, width: usize) -> String {
        let games: Vec<String> = self.results.iter().map(|result| result.game.clone()).collect();
        text::table(&games, &measures(&self.results), width)
    }
}

impl MatchResult {
    /// The result in a few lines.
    pub fn text(&self) -> String {
        text::render(&Sheet::of_match(self), usize::MAX)
    }
}
