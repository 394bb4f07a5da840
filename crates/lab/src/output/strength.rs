//! Each measure against the strength of the player.

use hexkin_draw::escape_markup;

use super::charts::Scale;
use crate::Estimate;
use crate::comparison::Trend;
use crate::figure::{Figure, Measure, Test, Unit};

pub(super) const BY_STRENGTH: &str = "Weakest player to strongest";
/// The height of one player's interval in a plot, in pixels.
const STEP: usize = 10;

/// Whether a trend says more than the strongest player's figures do.
pub(super) fn is_telling(trend: &Trend) -> bool {
    let changes = |figures: &Vec<Option<Estimate>>| {
        let values: Vec<f64> = figures.iter().flatten().map(|figure| figure.value).collect();
        let is_score = trend.measure.test == Test::PairsAndEven;
        values.windows(2).any(|pair| is_score || pair[0] != pair[1])
    };
    trend.by_game.iter().any(changes)
}

/// A row of the table, with cells such as "38→21→0%".
pub(super) fn row(trend: &Trend, columns: usize) -> Measure {
    let cell = |figures: &Vec<Option<Estimate>>| {
        words(figures, trend.measure.unit).map_or(Figure::Absent, Figure::Words)
    };
    let mut figures: Vec<Figure> = trend.by_game.iter().map(cell).collect();
    figures.resize(columns, Figure::Absent);
    Measure { section: BY_STRENGTH, test: Test::None, figures, ..trend.measure.clone() }
}

fn words(figures: &[Option<Estimate>], unit: Unit) -> Option<String> {
    let number = |figure: &Option<Estimate>| match figure {
        None => "-".to_owned(),
        Some(Estimate { value, .. }) if unit == Unit::Share => format!("{:.0}", 100.0 * value),
        Some(Estimate { value, .. }) => format!("{value:.1}"),
    };
    let numbers: Vec<String> = figures.iter().map(number).collect();
    let sign = if unit == Unit::Share { "%" } else { "" };
    figures.iter().any(Option::is_some).then(|| numbers.join("→") + sign)
}

/// For each game, a line down through the players' figures, from the weakest.
pub(super) fn plot(trend: &Trend, games: &[String]) -> String {
    let Measure { label, unit, test, .. } = &trend.measure;
    let scale = Scale::of(*unit, trend.by_game.iter().flatten().flatten());
    let mut rows = String::new();
    for (game, figures) in games.iter().zip(&trend.by_game) {
        let Some(words) = words(figures, *unit) else { continue };
        let height = STEP * (figures.len() + 1);
        let (mut marks, mut last) = (Scale::backdrop(*test, height, height - 1), None);
        for (player, figure) in figures.iter().enumerate() {
            let Some(Estimate { value, low, high }) = *figure else { continue };
            let (x, y, low, high) =
                (scale.x(value), STEP * (player + 1), scale.x(low), scale.x(high));
            let (class, radius) =
                if player + 1 == figures.len() { ("", 4) } else { (" weaker", 2) };
            if let Some((last_x, last_y)) = last.replace((x.clone(), y)) {
                marks += &format!(
                    r#"<line class="path" x1="{last_x}" y1="{last_y}" x2="{x}" y2="{y}"/>"#
                );
            }
            marks += &format!(
                r#"<line class="range{class}" x1="{low}" x2="{high}" y1="{y}" y2="{y}"/><circle cx="{x}" cy="{y}" r="{radius}"/>"#
            );
        }
        rows += &format!(
            r#"<span>{}</span><svg height="{height}" aria-hidden="true">{marks}</svg><span>{words}</span>"#,
            escape_markup(game)
        );
    }
    scale.figure(label, &rows)
}
