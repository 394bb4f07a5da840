//! A result for the terminal.

use hexkin_core::words::printable;

use super::Sheet;
use crate::Table;

const WIDEST_PROSE: usize = 100;

pub(super) fn render(sheet: &Sheet, width: usize) -> String {
    let mut table = Table::new();
    table.row("", sheet.columns.iter().map(|name| printable(name)));
    let has_headings = sheet.sections().count() > 1;
    for (section, measures) in sheet.sections() {
        if has_headings {
            table.row(section, [""; 0]);
        }
        for measure in measures {
            let label =
                format!("{}{}", if has_headings { "  " } else { "" }, printable(&measure.label));
            table.row(label, measure.figures.iter().map(|figure| figure.text(measure.unit)));
        }
    }
    let wrap = |lead: &str, text: &str| {
        let indent = " ".repeat(lead.len());
        let options = textwrap::Options::new(width.min(WIDEST_PROSE)).break_words(false);
        textwrap::fill(&printable(text), options.initial_indent(lead).subsequent_indent(&indent))
            + "\n"
    };
    let mut text = format!("{}\n{}", wrap("", &sheet.method), table.text(width));
    if sheet.conclusion.is_some() || !sheet.findings.is_empty() {
        text.push('\n');
    }
    text.extend(sheet.conclusion.iter().map(|conclusion| wrap("", conclusion)));
    text.extend(sheet.findings.iter().map(|finding| wrap("- ", finding)));
    text
}
