//! A result for the terminal.

use hexkin_core::words::printable;
use hexkin_draw::{TextStyle, paragraph};

use super::sheet::{Conclusion, sections};
use super::{Sheet, Table, sizes};
use crate::figure::Measure;

pub(super) fn table(columns: &[String], measures: &[Measure], width: usize) -> String {
    let mut table = Table::new();
    table.row("", columns.iter().map(|name| printable(name)));
    let has_headings = sections(measures).count() > 1;
    for (section, measures) in sections(measures) {
        if has_headings {
            table.row(section, [""; 0]);
        }
        for measure in measures {
            let label =
                format!("{}{}", if has_headings { "  " } else { "" }, printable(&measure.label));
            table.row(label, measure.figures.iter().map(|figure| figure.text(measure.unit)));
        }
    }
    table.text(width)
}

pub(super) fn render(sheet: &Sheet, width: usize) -> String {
    let wrap = |lead: &str, text: &str| paragraph(lead, &printable(text), width);
    let list = |Conclusion { heading, items }: &Conclusion| -> String {
        let heading = heading.iter().map(|heading| wrap("", heading));
        heading.chain(items.iter().map(|item| wrap("- ", item))).collect()
    };
    let warnings = || sheet.warnings.iter().map(|warning| wrap("Warning: ", warning)).collect();
    let mut blocks = vec![wrap("", &sheet.preamble())];
    blocks.extend(sheet.lead.iter().map(list));
    blocks.extend(sheet.late_method().map(|_| warnings()));
    blocks.extend(sizes::text(sheet));
    for flaw in &sheet.flaws {
        let moves: Vec<String> =
            flaw.example.moves().iter().map(|mv| mv.text(flaw.example.board())).collect();
        let board = flaw.picture().text(TextStyle::new());
        blocks.push(wrap("", &flaw.text) + &board + &wrap("Moves: ", &moves.join(" ")));
    }
    blocks.extend(sheet.late_method().map(|method| wrap("", method)));
    blocks.push(table(&sheet.columns, &sheet.measures, width));
    blocks.extend(sheet.lead.is_empty().then(warnings));
    blocks.extend(sheet.conclusions.iter().map(list));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}
