//! The small charts of a page. Their words are HTML and their widths are in percent, so they stay
//! legible on a phone, and nothing in them depends on hue.

use std::collections::BTreeMap;

use hexkin_draw::escape_markup;

use crate::figure::{Figure, Test, Unit};
use crate::{Estimate, Rung};

const MAX_BARS: u64 = 40;

/// The horizontal scale of a plot.
pub(super) struct Scale {
    unit: Unit,
    min: f64,
    max: f64,
}

impl Scale {
    pub(super) fn of<'a>(unit: Unit, estimates: impl Iterator<Item = &'a Estimate>) -> Scale {
        if unit == Unit::Share {
            return Scale { unit, min: 0.0, max: 1.0 };
        }
        let ends = estimates.flat_map(|e| [e.low, e.value, e.high]).filter(|end| end.is_finite());
        let (min, max) = ends.fold((0.0, 1e-9), |(min, max), end| (end.min(min), end.max(max)));
        Scale { unit, min: 0.0 - round_up(-min), max: round_up(max) }
    }

    /// How far along the scale a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
    }

    pub(super) fn x(&self, value: f64) -> String {
        format!("{:.1}%", 100.0 * self.share(value))
    }

    pub(super) fn ends(&self) -> [String; 2] {
        [self.min, self.max].map(|end| match self.unit {
            Unit::Share => format!("{:.0}%", 100.0 * end),
            _ => end.to_string(),
        })
    }

    /// A row's rule at the height `y`, and for a score the line at a half.
    pub(super) fn backdrop(test: Test, height: usize, y: usize) -> String {
        let mut svg = format!(r#"<line class="track" x1="0" x2="100%" y1="{y}" y2="{y}"/>"#);
        if test == Test::PairsAndEven {
            svg += &format!(r#"<line class="even" x1="50%" x2="50%" y1="0" y2="{height}"/>"#);
        }
        svg
    }

    /// The whole plot, round its rows.
    pub(super) fn figure(&self, title: &str, rows: &str) -> String {
        let [from, to] = self.ends();
        format!(
            r#"<figure><figcaption>{}</figcaption><div class="plot">{rows}<span></span>{}</div></figure>"#,
            escape_markup(title),
            axis(&from, "", &to)
        )
    }
}

/// A dot with its interval for each named figure, on one scale.
pub(super) fn intervals(title: &str, unit: Unit, test: Test, rows: &[(&str, &Figure)]) -> String {
    let sampled: Vec<(&str, Estimate)> = (rows.iter())
        .filter_map(|(name, figure)| {
            if let Figure::Sampled(estimate) = figure { Some((*name, *estimate)) } else { None }
        })
        .collect();
    if sampled.is_empty() {
        return String::new();
    }
    let scale = Scale::of(unit, sampled.iter().map(|(_, estimate)| estimate));
    let (backdrop, mut html) = (Scale::backdrop(test, 24, 12), String::new());
    for &(name, estimate) in &sampled {
        let [low, value, high] = [estimate.low, estimate.value, estimate.high].map(|x| scale.x(x));
        html += &format!(
            r#"<span>{}</span><svg height="24" aria-hidden="true">{backdrop}<line class="range" x1="{low}" x2="{high}" y1="12" y2="12"/><circle cx="{value}" cy="12" r="4"/></svg><span>{}</span>"#,
            escape_markup(name),
            Figure::Sampled(estimate).text(unit),
        );
    }
    scale.figure(title, &html)
}

/// The next round number, such as 40 for 33 and 1200 for 1010.
fn round_up(value: f64) -> f64 {
    if value <= 0.0 {
        return 0.0;
    }
    let step = libm::exp10(libm::log10(value).floor().max(0.0));
    let step = if step >= 10.0 && value < 2.0 * step { step / 5.0 } else { step };
    (value / step).ceil() * step
}

fn axis(from: &str, name: &str, to: &str) -> String {
    format!(r#"<div class="axis"><span>{from}</span><span>{name}</span><span>{to}</span></div>"#)
}

/// Game lengths from 0 to `longest`, which all games share so that they can be compared by eye.
pub(super) fn histogram(lengths: &BTreeMap<u64, u64>, longest: u64) -> String {
    // An even width, or the colour that wins more often would make the bars zigzag.
    let width = (longest + 1).div_ceil(MAX_BARS).next_multiple_of(2);
    let mut bars = vec![0; (longest / width + 1) as usize];
    lengths.iter().for_each(|(length, games)| bars[(length / width) as usize] += games);
    let tallest = bars.iter().copied().max().unwrap_or(0).max(1);
    let rectangles =
        bars.iter().enumerate().filter(|(_, games)| **games > 0).map(|(bar, &games)| {
            let height = 100.0 * games as f64 / tallest as f64;
            format!(
                r#"<rect x="{bar}" y="{:.1}" width="0.9" height="{height:.1}"/>"#,
                100.0 - height
            )
        });
    let name = format!("moves; the tallest bar is {tallest}");
    format!(
        r#"<svg class="bars" viewBox="0 0 {} 100" preserveAspectRatio="none" role="img" aria-label="histogram">{}</svg>{}"#,
        bars.len(),
        rectangles.collect::<String>(),
        axis("0", &name, &(bars.len() as u64 * width).to_string()),
    )
}

/// The Elo over the lowest rung at each budget, with the rungs' errors added in squares. A rung
/// that was a clean sweep counts as the finite end of its interval.
pub(super) fn skill_points(rungs: &[Rung]) -> Vec<Estimate> {
    let (mut elo, mut variance) = (0.0, 0.0);
    let mut points = vec![Estimate { value: 0.0, low: 0.0, high: 0.0 }];
    for Estimate { value, low, high } in rungs.iter().map(|rung| rung.elo) {
        let gain = [value, low, high].into_iter().find(|elo| elo.is_finite()).unwrap_or(0.0);
        let margin = [gain - low, high - gain]
            .into_iter()
            .filter(|margin| margin.is_finite())
            .fold(0.0, f64::max);
        (elo, variance) = (elo + gain, variance + margin * margin);
        points.push(Estimate {
            value: elo,
            low: elo - f64::sqrt(variance),
            high: elo + f64::sqrt(variance),
        });
    }
    points
}

/// All games share the range of Elo, so that they can be compared by eye.
pub(super) fn skill_curve(rungs: &[Rung], [lowest, highest]: [f64; 2]) -> String {
    let points = skill_points(rungs);
    let (bottom, top) = (0.0 - round_up(-lowest), round_up(highest.max(1.0)));
    let x = |index: usize| 45.0 + 230.0 * index as f64 / rungs.len() as f64;
    let y = |elo: f64| 130.0 - 120.0 * (elo - bottom) / (top - bottom);
    let line: Vec<String> = points
        .iter()
        .enumerate()
        .map(|(i, point)| format!("{:.1},{:.1}", x(i), y(point.value)))
        .collect();
    let mut svg = format!(
        r#"<svg class="curve" viewBox="0 0 300 152" role="img" aria-label="skill curve"><polyline points="{}"/>"#,
        line.join(" ")
    );
    // A label too near to that of zero would lie on it.
    let is_clear = |&elo: &f64| (y(elo) - y(0.0)).abs() >= 12.0;
    for elo in [bottom, top / 2.0, top].into_iter().filter(is_clear).chain([0.0]) {
        let y = y(elo);
        svg += &format!(
            r#"<line class="track" x1="45" x2="275" y1="{y}" y2="{y}"/><text x="36" y="{}" text-anchor="end">{elo}</text>"#,
            y + 4.0
        );
    }
    let budgets = rungs.iter().map(|rung| rung.sims).chain(rungs.last().map(|rung| 2 * rung.sims));
    for (index, (point, sims)) in points.iter().zip(budgets).enumerate() {
        let (x, low, value, high) = (x(index), y(point.low), y(point.value), y(point.high));
        svg += &format!(
            r#"<line class="range" x1="{x:.1}" x2="{x:.1}" y1="{low:.1}" y2="{high:.1}"/><circle cx="{x:.1}" cy="{value:.1}" r="3.5"/><text x="{x:.1}" y="149" text-anchor="middle">{sims}</text>"#
        );
    }
    svg + "</svg>"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_histogram_gives_the_count_of_its_tallest_bar() {
        // Lengths 6 and 7 share a bar.
        let html = histogram(&BTreeMap::from([(5, 4), (6, 3), (7, 2)]), 7);
        assert!(html.contains("the tallest bar is 5<"), "{html}");
    }
}
