//! A result as one page, with no script and nothing to fetch.

use hexkin_core::Game;
use hexkin_draw::escape_markup as escape;
use hexkin_draw::{Picture, result_text};

use super::sheet::Conclusion;
use super::strength::{self, BY_STRENGTH};
use super::{Sheet, charts, sizes};
use crate::figure::{Figure, Measure, Test, Unit};
use crate::measures::{COMPETENCE, WINS};
use crate::{Flaw, GameResult};

/// What each section's figures mean, for a reader who has only the page.
const NOTES: [(&str, &str); 7] = [
    (
        COMPETENCE,
        "Shares of the pairs of games that one player won with both colours. Where two games differ in these, no other difference between them is a finding.",
    ),
    (
        "Balance",
        "A draw counts half. The first seat opens as blue, and is red after a swap. The dashed line is even.",
    ),
    (
        "Length",
        "A swap counts as a move. Branching is the mean number of legal moves, and the game tree their product over a game.",
    ),
    (
        WINS,
        "Shares of the games that were played to the end. A move that wins in two ways counts under both.",
    ),
    (
        "Tension (engine's view)",
        "From the engine's own estimates, so they say how the games felt to it. A lead is 55%, a comeback is a win from 30%, and a game is settled once its winner stays above 75%.",
    ),
    ("Depth", "What twice the simulations gain. The more it is, the more skill pays."),
    (
        BY_STRENGTH,
        "Each game has a dot for each player, with the strongest at the bottom. A line that runs straight down has settled. One that slants is still changing with the player.",
    ),
];

pub(super) fn render(sheet: &Sheet) -> String {
    let games = &sheet.games[..];
    let mut body = format!("<h1>{}</h1><p>{}</p>", escape(&sheet.title), escape(&sheet.preamble()));
    for Conclusion { heading, items } in &sheet.lead {
        let list = conclusion(&Conclusion { heading: None, items: items.clone() });
        body += &section(heading.as_deref().unwrap_or_default(), "", &list);
    }
    for warning in &sheet.warnings {
        body += &format!(r#"<p class="warning"><strong>Warning:</strong> {}</p>"#, escape(warning));
    }
    body += &section(
        "By size",
        "Each upright line is a 95% interval.",
        &grid("grid", sizes::html(sheet)),
    );
    let flaw = |flaw: &Flaw| {
        format!("<figure>{}<small>{}</small></figure>", flaw.picture().svg(), escape(&flaw.text))
    };
    body += &section("Flaws", "", &grid("grid", sheet.flaws.iter().map(flaw).collect()));
    let boards = gallery(games, "grid small", |game| {
        // An archive beside a comparison has the same board.
        (game.game == game.rules.spec().to_string()).then(|| {
            let board = Picture::of(&Game::new(&game.rules)).svg();
            format!("{board}<small>{} cells</small>", game.cells)
        })
    });
    body += &section("Boards and players", sheet.late_method().unwrap_or_default(), &boards);
    body += &section("Findings", "", &sheet.conclusions.iter().map(conclusion).collect::<String>());
    for (name, measures) in sheet.sections() {
        let note = NOTES.iter().find(|(section, _)| *section == name).map_or("", |(_, note)| note);
        body += &section(name, note, &plots(sheet, name, measures));
    }
    body += &section(
        "Skill curves",
        "Elo over the weakest player, by simulations a move.",
        &skill_curves(games),
    );
    body += &section("Lengths", "How many games took each number of moves.", &histograms(games));
    body += &section(
        "Opening maps",
        "Blue's score in percent after each first stone, pooled over symmetries: without the pie rule, or in an archive as it was played. \
         Blue cells favour blue, and red ones red. The three openings nearest to even are outlined.",
        &gallery(games, "grid", opening_map),
    );
    body += &section(
        "Sample games",
        "The first game of each. Blue is the darker colour, and a white line marks the deciding chain.",
        &gallery(games, "grid", sample),
    );
    body += &section("All figures", "", &table(sheet));
    if let Some(command) = &sheet.command {
        body += &section("To repeat this run", "", &format!("<pre>{}</pre>", escape(command)));
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><link rel=\"icon\" href=\"data:,\">\
         <title>{}</title><style>{}</style></head>\n<body>{body}</body></html>\n",
        escape(&sheet.title),
        include_str!("page.css"),
    )
}

fn section(heading: &str, note: &str, content: &str) -> String {
    let note = if note.is_empty() { String::new() } else { format!("<p>{}</p>", escape(note)) };
    if content.is_empty() {
        String::new()
    } else {
        format!("\n<h2>{}</h2>{note}{content}", escape(heading))
    }
}

fn conclusion(Conclusion { heading, items }: &Conclusion) -> String {
    let mut html: String = heading.iter().map(|text| format!("<p>{}</p>", escape(text))).collect();
    if !items.is_empty() {
        let items: String = items.iter().map(|item| format!("<li>{}</li>", escape(item))).collect();
        html += &format!("<ul>{items}</ul>");
    }
    html
}

fn grid(class: &str, figures: String) -> String {
    if figures.is_empty() { figures } else { format!(r#"<div class="{class}">{figures}</div>"#) }
}

/// A figure for each game that has one.
fn gallery(
    games: &[GameResult],
    class: &str,
    content: impl Fn(&GameResult) -> Option<String>,
) -> String {
    let figure = |game: &GameResult| {
        Some(format!(
            "<figure><figcaption>{}</figcaption>{}</figure>",
            escape(&game.game),
            content(game)?
        ))
    };
    grid(class, games.iter().filter_map(figure).collect())
}

fn plots(sheet: &Sheet, section: &str, measures: &[Measure]) -> String {
    if section == BY_STRENGTH {
        let telling = sheet.trends.iter().filter(|trend| strength::is_telling(trend));
        return grid("grid", telling.map(|trend| strength::plot(trend, &sheet.columns)).collect());
    }
    // Kinds of win differ from game to game, and a lone column has nothing to be held against.
    if section == WINS || measures.iter().any(|measure| measure.key == "score") {
        let of_column = |(column, name): (usize, &String)| {
            let shares = measures.iter().filter(|measure| measure.unit == Unit::Share);
            let rows: Vec<(&str, &Figure)> =
                shares.map(|measure| (&measure.label[..], &measure.figures[column])).collect();
            charts::intervals(
                name,
                Unit::Share,
                if section == WINS { Test::None } else { Test::PairsAndEven },
                &rows,
            )
        };
        return grid("grid", sheet.columns.iter().enumerate().map(of_column).collect());
    }
    let of_measure = |measure: &Measure| {
        let rows: Vec<(&str, &Figure)> =
            sheet.columns.iter().map(String::as_str).zip(&measure.figures).collect();
        charts::intervals(&measure.label, measure.unit, measure.test, &rows)
    };
    grid("grid", measures.iter().map(of_measure).collect())
}

fn histograms(games: &[GameResult]) -> String {
    let longest =
        games.iter().filter_map(|game| game.length.histogram.keys().last()).max().copied();
    gallery(games, "grid", |game| Some(charts::histogram(&game.length.histogram, longest?)))
}

fn skill_curves(games: &[GameResult]) -> String {
    let points = games
        .iter()
        .flat_map(|game| &game.depth)
        .flat_map(|depth| charts::skill_points(&depth.rungs));
    let range =
        points.fold([0.0, 0.0], |[low, high], point| [point.low.min(low), point.high.max(high)]);
    gallery(games, "grid", |game| Some(charts::skill_curve(&game.depth.as_ref()?.rungs, range)))
}

fn opening_map(game: &GameResult) -> Option<String> {
    let (board, played) =
        (game.rules.board(), || game.openings.iter().filter(|opening| opening.games > 0));
    let cells = || {
        played().flat_map(|opening| {
            opening.cells.iter().filter_map(move |name| Some((board.cell(name).ok()?, opening)))
        })
    };
    let widest =
        played().map(|opening| (opening.score.high - opening.score.low) / 2.0).reduce(f64::max)?;
    let empty = Game::new(&game.rules);
    let picture = Picture::of(&empty)
        .with_chances(cells().map(|(cell, opening)| (cell, opening.score.value)))
        .outlining(cells().filter(|(_, opening)| opening.is_named_fairest()).map(|(cell, _)| cell));
    let fairest = played().filter(|opening| opening.is_named_fairest());
    let fairest: Vec<String> = fairest
        .map(|opening| {
            format!("{} {}", opening.cells[0], Figure::Sampled(opening.score).text(Unit::Share))
        })
        .collect();
    let fairest = match &fairest[..] {
        [] => String::new(),
        _ => format!("Fairest: {}. ", escape(&fairest.join(", "))),
    };
    let margin = 100.0 * widest;
    Some(format!("{}<small>{fairest}Each figure is good to ±{margin:.0}.</small>", picture.svg()))
}

fn sample(game: &GameResult) -> Option<String> {
    let sample = game.sample.as_ref()?;
    let moves: Vec<String> = sample.moves().iter().map(|mv| mv.text(sample.board())).collect();
    let words = format!("{}: {}", result_text(sample), moves.join(" "));
    Some(format!("{}<small>{}</small>", Picture::of(sample).numbered().svg(), escape(&words)))
}

fn table(sheet: &Sheet) -> String {
    let headings: String = sheet
        .columns
        .iter()
        .map(|name| format!(r#"<th scope="col">{}</th>"#, escape(name)))
        .collect();
    let mut rows = format!("<thead><tr><td></td>{headings}</tr></thead>");
    for (name, measures) in sheet.sections() {
        rows += &format!(r#"<tr class="section"><th>{}</th></tr>"#, escape(name));
        for measure in measures {
            let cells: String = measure
                .figures
                .iter()
                .map(|figure| format!("<td>{}</td>", escape(&figure.text(measure.unit))))
                .collect();
            rows += &format!(r#"<tr><th scope="row">{}</th>{cells}</tr>"#, escape(&measure.label));
        }
    }
    format!(r#"<div class="scroll"><table>{rows}</table></div>"#)
}
