//! The games to choose from, and what each looks like: also one whose rules are being written.

use hexkin_core::{Game, GameOption, GameType, Registry, Rng, Rules, SpecError};
use hexkin_draw::Picture;
use hexkin_engine::{PlayerSpec, Rung};
use serde_json::{Map, Value, json};

use super::board::rule_sheet;
use crate::Context;
use crate::rating::Rating;
use crate::text::player_name;

const THUMBNAIL_CELLS: usize = 30;
const THUMBNAIL_MOVES: usize = 8;

/// A small board after a few moves, so that games on the same board differ too.
fn thumbnail(rules: &Rules) -> String {
    let (mut game, mut rng) = (Game::new(rules), Rng::new(1));
    for _ in 0..THUMBNAIL_MOVES {
        game.position().random_move(&mut rng).and_then(|mv| game.play(mv).ok());
    }
    Picture::of(&game).live_svg()
}

pub fn games(Context { registry, published, .. }: &Context) -> Value {
    let option = |option: &GameOption| json!({ "key": option.key(), "help": option.help(), "values": option.values().collect::<Value>() });
    let game = |game: &GameType| {
        json!({
            "name": game.name(),
            "label": game.short_name(),
            "sizes": game.sizes().iter().collect::<Value>(),
            "defaultSize": game.sizes().default_size(),
            "preset": published.iter().find(|rules| rules.spec().name() == game.name()).map(choice),
            "options": game.options().iter().map(option).collect::<Value>(),
            "thumbnail": registry.rules_near(game.name(), THUMBNAIL_CELLS).ok().map(|rules| thumbnail(&rules)),
        })
    };
    let level = |level: Rung| {
        let spec = PlayerSpec::from(level).to_string();
        let name = level.name().map(|name| format!(", {name}")).unwrap_or_default();
        json!({ "spec": spec, "label": format!("{}{name} ({:.0})", player_name(&spec), level.rating()) })
    };
    let strong = ["hard", "max"].map(|spec| json!({ "spec": spec, "label": player_name(spec) }));
    let mut games: Vec<GameType> =
        published.iter().map(|rules| rules.game_type().clone()).collect();
    let standard = registry.games().iter().filter(|_| published.is_empty()).cloned();
    for other in standard.chain(registry.adopted()) {
        games.extend(games.iter().all(|known| known.name() != other.name()).then_some(other));
    }
    json!({
        "games": games.iter().map(game).collect::<Value>(),
        "computers": Rung::all().map(level).chain(strong).collect::<Value>(),
    })
}

pub fn preview(context: &Context, rules: &Rules) -> Value {
    let rating = context.history().ratings.get(rules);
    json!({
        "spec": rules.spec().to_string(),
        "svg": Picture::of(&Game::new(rules)).live_svg(),
        "rules": rule_sheet(rules),
        "advice": rating.map(Rating::advice),
        "evenOpponent": PlayerSpec::from(rating.unwrap_or_default().even_rung()).to_string(),
    })
}

/// The game, the size and the options that the page's form needs for these rules.
pub fn choice(rules: &Rules) -> Value {
    let spec = rules.spec();
    let setting = |option: &GameOption| {
        Some((option.key().to_owned(), json!(spec.option(option.key()).ok()?)))
    };
    let options: Map<String, Value> =
        rules.game_type().options().iter().filter_map(setting).collect();
    json!({ "game": spec.name(), "size": spec.size_text('x'), "options": options })
}

/// The text that the editor begins with: the game's own rule file, or else the template.
pub fn rule_text(registry: &Registry, game: Option<GameType>) -> Value {
    match game.as_ref().and_then(|game| Some((game.short_name(), game.rule_file()?))) {
        Some((name, text)) => json!({ "name": name, "text": text }),
        None => {
            let base = game.as_ref().or(registry.games().first()).map_or("GAME", GameType::name);
            json!({ "name": "variant", "text": hexkin_rule_file::TEMPLATE.replace("GAME", base) })
        }
    }
}

/// The board of a rule file that is being written, or else its mistake.
pub fn draft(registry: &Registry, name: &str, text: &str) -> Value {
    let game = registry.try_rule_file(name, text);
    match game.and_then(|game| game.rules_at(game.sizes().default_size())) {
        Ok(rules) => {
            json!({ "svg": Picture::of(&Game::new(&rules)).live_svg(), "rules": rule_sheet(&rules) })
        }
        Err(SpecError::RuleFile { line, column, problem }) => {
            json!({ "line": line, "problem": format!("Line {line}, column {column}: {problem}") })
        }
        Err(error) => json!({ "problem": error.to_string() }),
    }
}
