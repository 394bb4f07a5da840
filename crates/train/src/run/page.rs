//! A run's history as one page, with no script and nothing to fetch.

use anyhow::Result;
use hexkin_core::words::listed;
use hexkin_draw::escape_markup;
use hexkin_files::overwrite;

use super::history::{History, Loss, Match};
use super::setting::Setting;

const STYLE: &str = "\
body { max-width: 70rem; margin: 0 auto; padding: 1rem; font: 16px/1.45 system-ui, sans-serif; color: #222; background: #fff; overflow-wrap: anywhere; }
div { display: flex; flex-wrap: wrap; align-items: start; gap: 1.5rem 2rem; margin-bottom: 2rem; }
figure { flex: 1 1 18rem; max-width: 32rem; margin: 0; }
figcaption { font-weight: 600; }
p, text { color: #5c5c5c; fill: #5c5c5c; }
text { font-size: 10px; }
line { stroke: #d9d9d9; }
polyline, circle { fill: none; stroke: #174ea6; stroke-width: 1.5; }
circle.joined { fill: #174ea6; }
table { border-collapse: collapse; font-size: 0.88rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.15rem 0.5rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #eee; }";

const NOTE: &str = "A hollow point was not kept. The losses may rise while the network improves, since the boards grow.";

/// A point of a curve. One that is not joined stands beside the line.
struct Point {
    positions: u64,
    value: f64,
    is_joined: bool,
}

pub(super) fn write(setting: &Setting<'_>) -> Result<()> {
    let history = History::of(&setting.folder)?;
    let losses = |value: fn(&Loss) -> f64| -> Vec<Point> {
        let point = |loss| Point { value: value(loss), positions: loss.positions, is_joined: true };
        history.losses.iter().map(point).collect()
    };
    let elo = |entry: &Match| {
        Some(Point { positions: entry.positions, value: entry.elo()?, is_joined: entry.promoted })
    };
    let elos = history.matches.iter().filter_map(elo);
    let charts = [
        chart("Elo", &elos.collect::<Vec<Point>>(), 0),
        chart("Policy loss", &losses(|loss| loss.policy), 2),
        chart("Value loss", &losses(|loss| loss.value), 3),
    ];
    let games = setting.run.curriculum.games();
    let title = escape_markup(&format!(
        "Training {}",
        listed(games.iter().map(|rules| rules.spec()), "and")
    ));
    let html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <meta http-equiv=\"refresh\" content=\"60\"><link rel=\"icon\" href=\"data:,\">\
         <title>{title}</title><style>{STYLE}</style></head>\n\
         <body><h1>{title}</h1><p>{} {NOTE}</p>\n<div>{}</div>\n<div>{}{}</div></body></html>\n",
        History::ELO_NOTE,
        charts.concat(),
        table(&history.match_rows()),
        table(&history.loss_rows()),
    );
    overwrite(&setting.folder.root().join("progress.html"), html.as_bytes())
}

/// A curve over the positions played, whose values have so many decimals.
fn chart(title: &str, points: &[Point], decimals: usize) -> String {
    let values = || points.iter().map(|point| point.value);
    let Some(low) = values().reduce(f64::min) else { return String::new() };
    let high = values().fold(low + 2.0 * 0.1f64.powi(decimals as i32), f64::max);
    let last = points.iter().map(|point| point.positions).fold(1, u64::max);
    let x = |positions: u64| 45.0 + 245.0 * positions as f64 / last as f64;
    let y = |value: f64| 150.0 - 140.0 * (value - low) / (high - low);
    let mut svg = format!(
        r#"<text x="45" y="170">0</text><text x="290" y="170" text-anchor="end">{last} positions</text>"#
    );
    for value in [low, f64::midpoint(low, high), high] {
        let y = y(value);
        svg += &format!(
            r#"<line x1="45" x2="290" y1="{y:.1}" y2="{y:.1}"/><text x="39" y="{:.1}" text-anchor="end">{value:.decimals$}</text>"#,
            y + 3.5
        );
    }
    let mut line = String::new();
    for &Point { positions, value, is_joined } in points {
        let (x, y, class) = (x(positions), y(value), if is_joined { "joined" } else { "apart" });
        svg += &format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="2"/>"#);
        if is_joined {
            line += &format!("{x:.1},{y:.1} ");
        }
    }
    format!(
        r#"<figure><figcaption>{title}</figcaption><svg viewBox="0 0 300 175" role="img" aria-label="{title} by positions played">{svg}<polyline points="{line}"/></svg></figure>"#
    )
}

/// The first row has the headings.
fn table(rows: &[Vec<String>]) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect();
        format!("<tr>{cells}</tr>")
    };
    format!("<table>{}</table>", rows.iter().enumerate().map(row).collect::<String>())
}
