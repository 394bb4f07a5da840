//! Each main measure against the size of the board.

use hexkin_core::words::printable;
use hexkin_draw::escape_markup;

use super::charts::Scale;
use super::sheet::Sheet;
use crate::Estimate;
use crate::figure::{Figure, Measure};

const PLOTTED: [&str; 4] = ["first_score", "draw_rate", "length", "settled"];
/// The characters of a plot in text.
const TRACK: usize = 31;
/// The lines differ in their dashes too, so that none is told by its hue alone.
const LINES: [(&str, &str); 6] = [
    ("#174ea6", "none"),
    ("#b45309", "7 3"),
    ("#137333", "2 3"),
    ("#7b1fa2", "9 3 2 3"),
    ("#5c5c5c", "13 4"),
    ("#a50e0e", "4 6"),
];

/// The places of each game's sizes, from the smallest. There are none unless some game has several.
fn families(sheet: &Sheet) -> Vec<Vec<usize>> {
    let games = &sheet.games[..sheet.names.len()];
    let mut families: Vec<Vec<usize>> = Vec::new();
    for (place, game) in games.iter().enumerate() {
        match families.iter_mut().find(|family| games[family[0]].family() == game.family()) {
            Some(family) => family.push(place),
            None => families.push(vec![place]),
        }
    }
    families.iter_mut().for_each(|family| family.sort_by_key(|&place| games[place].cells));
    if families.len() == games.len() { Vec::new() } else { families }
}

/// A measure with its scale, and each family's figures by their places.
type Plot<'a> = (&'a Measure, Scale, Vec<Vec<(usize, Estimate)>>);

/// One for each measure that varies.
fn plots(sheet: &Sheet) -> Vec<Plot<'_>> {
    let families = families(sheet);
    let mut plots = Vec::new();
    for measure in sheet.measures.iter().filter(|measure| PLOTTED.contains(&measure.key.as_str())) {
        let figure = |&place: &usize| match measure.figures[place] {
            Figure::Sampled(estimate) => Some((place, estimate)),
            _ => None,
        };
        let lines: Vec<Vec<(usize, Estimate)>> =
            families.iter().map(|family| family.iter().filter_map(figure).collect()).collect();
        let all: Vec<Estimate> = lines.iter().flatten().map(|&(_, estimate)| estimate).collect();
        if all.windows(2).any(|pair| pair[0].value != pair[1].value) {
            plots.push((measure, Scale::of(measure.unit, all.iter()), lines));
        }
    }
    plots
}

/// A block for each measure, in which a line is a game's interval.
pub(super) fn text(sheet: &Sheet) -> Vec<String> {
    let width = sheet.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let block = |(measure, scale, lines): Plot<'_>| {
        let mut block = format!("{}, by size\n", measure.label);
        for (place, estimate) in lines.into_iter().flatten() {
            let column = |value: f64| (scale.share(value) * (TRACK - 1) as f64).round() as usize;
            let mut track = [' '; TRACK];
            track[column(estimate.low)..=column(estimate.high)].fill('-');
            track[column(estimate.value)] = 'o';
            let (name, figure) =
                (printable(&sheet.names[place]), Figure::Sampled(estimate).text(measure.unit));
            block += &format!("  {name:width$} |{}| {figure}\n", String::from_iter(track));
        }
        block
    };
    plots(sheet).into_iter().map(block).collect()
}

/// A figure for each measure, with a line for each game.
pub(super) fn html(sheet: &Sheet) -> String {
    let cells = || sheet.games.iter().take(sheet.names.len()).map(|game| game.cells);
    let (least, most) = (cells().min().unwrap_or(0), cells().max().unwrap_or(0));
    let x = |place: usize| {
        50.0 + 225.0 * (sheet.games[place].cells - least) as f64 / (most - least).max(1) as f64
    };
    let figure = |(measure, scale, lines): Plot<'_>| {
        let y = |value: f64| 130.0 - 120.0 * scale.share(value);
        let (mut svg, mut key) = (String::new(), String::new());
        for (height, end) in [130, 10].into_iter().zip(scale.ends()) {
            svg += &format!(
                r#"<line class="track" x1="42" x2="285" y1="{height}" y2="{height}"/><text x="36" y="{}" text-anchor="end">{end}</text>"#,
                height + 4
            );
        }
        svg += &format!(
            r#"<text x="50" y="149" text-anchor="middle">{least}</text><text x="162" y="149" text-anchor="middle">cells</text><text x="275" y="149" text-anchor="middle">{most}</text>"#
        );
        for (number, (line, (colour, dashes))) in lines.iter().zip(LINES.iter().cycle()).enumerate()
        {
            // Games of one size stand a little apart, so that their intervals do not hide each other.
            let x = |place: usize| x(place) + 3.0 * (number % LINES.len()) as f64 - 3.0;
            let stroke = format!(
                r#"fill="none" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dashes}""#
            );
            let points: String = line
                .iter()
                .map(|(place, figure)| format!(" {:.1},{:.1}", x(*place), y(figure.value)))
                .collect();
            svg += &format!(r#"<path d="M{points}" {stroke}/>"#);
            for &(place, Estimate { value, low, high }) in line {
                let (x, value, low, high) = (x(place), y(value), y(low), y(high));
                svg += &format!(
                    r#"<path d="M{x:.1} {low:.1}V{high:.1}" stroke="{colour}" opacity="0.5"/><circle cx="{x:.1}" cy="{value:.1}" r="2.5"/>"#
                );
            }
            let name = line
                .first()
                .map(|&(place, _)| hexkin_core::Spec::variant_in(&sheet.names[place], &[]));
            key += &format!(
                r#"<small><svg width="34" height="8"><path d="M0 4H30" {stroke}/></svg>{}</small>"#,
                escape_markup(&name.unwrap_or_default())
            );
        }
        let label = escape_markup(&measure.label);
        format!(
            r#"<figure><figcaption>{label}</figcaption><svg class="curve" viewBox="0 0 300 152" role="img" aria-label="{label} by size">{svg}</svg>{key}</figure>"#
        )
    };
    plots(sheet).into_iter().map(figure).collect()
}
