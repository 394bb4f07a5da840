//! A result as CSV: one row for each figure, so that a spreadsheet can pivot it.

use hexkin_core::words::printable;

use super::Sheet;
use super::strength::BY_STRENGTH;
use crate::figure::Figure;

/// A spreadsheet would run a name that begins like a formula.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(name))
}

/// The column that a warning begins by naming, or else the first.
fn column_of(sheet: &Sheet, warning: &str) -> usize {
    sheet.columns.iter().position(|name| warning.starts_with(&format!("{name}: "))).unwrap_or(0)
}

pub(super) fn render(sheet: &Sheet) -> String {
    let games = &sheet.games;
    let subject = if games.len() < sheet.columns.len() { "player" } else { "game" };
    let mut rows = vec![[subject, "measure", "value", "low", "high"].map(str::to_owned)];
    let mut add = |subject: &str, key: &str, figure: &Figure| {
        let number = |value: f64| {
            if value.is_finite() {
                ((value * 1e6).round() / 1e6).to_string()
            } else {
                String::new()
            }
        };
        let [value, low, high] = match figure {
            Figure::Absent => return,
            Figure::Exact(value) => [number(*value), String::new(), String::new()],
            Figure::Sampled(estimate) => [estimate.value, estimate.low, estimate.high].map(number),
            Figure::Words(words) => [as_text(words), String::new(), String::new()],
        };
        rows.push([as_text(subject), as_text(key), value, low, high]);
    };
    if sheet.columns.is_empty() {
        add("", "version", &Figure::Words(sheet.version.clone()));
        sheet.warnings.iter().for_each(|text| add("", "warning", &Figure::Words(text.clone())));
    }
    for (column, subject) in sheet.columns.iter().enumerate() {
        for measure in sheet.measures.iter().filter(|measure| measure.section != BY_STRENGTH) {
            add(subject, &measure.key, &measure.figures[column]);
        }
        for trend in &sheet.trends {
            for (player, &figure) in
                sheet.players.iter().zip(trend.by_game.get(column).into_iter().flatten())
            {
                add(subject, &format!("{}@{player}", trend.measure.key), &figure.into());
            }
        }
        add(subject, "version", &Figure::Words(sheet.version.clone()));
        for warning in sheet.warnings.iter().filter(|warning| column_of(sheet, warning) == column) {
            add(subject, "warning", &Figure::Words(warning.clone()));
        }
        let Some(game) = games.get(column) else { continue };
        for (length, &count) in &game.length.histogram {
            add(subject, &format!("games_of_length:{length}"), &Figure::Exact(count as f64));
        }
        for rung in game.depth.iter().flat_map(|depth| &depth.rungs) {
            add(subject, &format!("elo_over_sims:{}", rung.sims), &Figure::Sampled(rung.elo));
        }
        for opening in &game.openings {
            opening.cells.iter().for_each(|cell| {
                add(subject, &format!("opening:{cell}"), &Figure::Sampled(opening.score))
            });
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).expect("memory takes any row"));
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any row")).into_owned()
}
