//! A game's rules in words, from what its goals and turn say about themselves.

use anyhow::Result;
use hexkin_core::{Colour, Goal, Region, Registry, Rules, WinCondition};

use crate::screen::Screen;

/// The rules in words.
pub fn rule_sheet(registry: &Registry, rules: &Rules, screen: Screen) -> Result<String> {
    let (game, board) = (registry.game(rules.spec().name())?, rules.board());
    let by = if game.inventors().is_empty() {
        String::new()
    } else {
        format!(", by {}", game.inventors())
    };
    let shape = if game.board().is_empty() { String::new() } else { format!(": {}", game.board()) };
    let mut items = vec![
        ("Board", format!("{} cells{shape}. Sizes: {}.", board.cell_count(), game.sizes())),
        (
            "Turn",
            format!("Blue moves first, and the players alternate. {}", rules.describe_turn().text),
        ),
    ];
    items.extend(goal_items("Win", |colour| rules.winning_goal(colour)));
    items.extend(goal_items("Lose", |colour| rules.losing_goal(colour)));
    if Colour::BOTH
        .into_iter()
        .any(|colour| rules.winning_goal(colour).and(rules.losing_goal(colour)).is_some())
    {
        items.push(("", "A move that both wins and loses, wins.".into()));
    }
    items.push(("", "Stones of one colour are joined if their cells touch.".into()));
    if board.cells().any(|cell| board.regions_at(cell).len() > 1) {
        items.push(("", "A cell where two sides or islands meet touches both.".into()));
    }
    if board.regions().iter().filter_map(Region::conducts).next().is_some() {
        let text = "Your islands conduct: a chain may end on one, and go on from any other cell that touches it.";
        items.push(("", text.into()));
    }
    let draws = if rules.has_no_draws() {
        "There are none."
    } else {
        "A game in which nobody can move is drawn."
    };
    items.push(("Draws", draws.into()));
    let pie = "As the second move only, the second player may swap: take over blue and its opening, \
        which leaves red and the next move to the first player. So open with a move that is neither strong nor weak.";
    items.push(("Swap", if rules.spec().pie_rule() { pie } else { "The pie rule is off." }.into()));

    let extent = |region: &Region| match region.cells() {
        [first, .., last] => {
            format!("{} {} to {}", region.name(), board.name(*first), board.name(*last))
        }
        cells => format!("{} {}", region.name(), board.name(cells[0])),
    };
    if !board.regions().is_empty() {
        items.insert(
            1,
            ("", board.regions().iter().map(extent).collect::<Vec<String>>().join(", ") + "."),
        );
    }
    for (index, option) in game.options().iter().enumerate() {
        let values: Vec<&str> = option.values().collect();
        items.push((
            if index == 0 { "Options" } else { "" },
            format!("{}={}: {}.", option.key(), values.join("|"), option.help()),
        ));
    }

    let body = items.iter().map(|(heading, text)| screen.paragraph(&format!("{heading:9}"), text));
    Ok(screen.paragraph("", &format!("{}{by}", rules.spec())) + "\n" + &body.collect::<String>())
}

/// One line for a goal that both colours have, or else one for each colour that has one.
fn goal_items<'a>(
    heading: &'static str,
    goal: impl Fn(Colour) -> Option<&'a Goal>,
) -> Vec<(&'static str, String)> {
    let lines = match Colour::BOTH.map(|colour| Some(goal(colour)?.describe().text)) {
        [Some(blue), Some(red)] if blue == red => vec![format!("Either colour: {blue}.")],
        texts => ["Blue", "Red"]
            .iter()
            .zip(texts)
            .filter_map(|(who, text)| Some(format!("{who}: {}.", text?)))
            .collect(),
    };
    [heading, ""].into_iter().zip(lines).collect()
}
