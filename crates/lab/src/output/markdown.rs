//! A result as Markdown.

use hexkin_core::internal::printable;

use super::Sheet;

fn escape(text: &str) -> String {
    let signs = printable(text).chars().collect::<Vec<char>>();
    signs
        .into_iter()
        .flat_map(|c| r"\`*_[]<>|&#~$".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

pub(super) fn render(sheet: &Sheet) -> String {
    let row = |label: String, cells: Vec<String>| format!("| {label} | {} |\n", cells.join(" | "));
    let mut text = format!("{}\n\n", escape(&sheet.method));
    text += &row(String::new(), sheet.columns.iter().map(|name| escape(name)).collect());
    text += &format!("|---|{}\n", "---:|".repeat(sheet.columns.len()));
    for (section, measures) in sheet.sections() {
        text += &row(format!("**{section}**"), vec![String::new(); sheet.columns.len()]);
        for measure in measures {
            text += &row(
                escape(&measure.label),
                measure.figures.iter().map(|figure| escape(&figure.text(measure.unit))).collect(),
            );
        }
    }
    text.extend(sheet.conclusion.iter().map(|conclusion| format!("\n{}\n", escape(conclusion))));
    text += if sheet.findings.is_empty() { "" } else { "\n" };
    text.extend(sheet.findings.iter().map(|finding| format!("- {}\n", escape(finding))));
    text + &format!("\nTo repeat this run:\n\n    {}\n", printable(&sheet.command))
}
