//! `openings`: the value of every first move.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use hexkin_app::openings::{
    Opening, OpeningList, OpeningMap, OpeningProgress, OpeningSettings, OpeningVerdict,
};
use hexkin_core::{Game, Registry, Rules};
use hexkin_draw::{Picture, TextStyle};
use serde_json::{Value, json};

use crate::args::{self, GAME_HELP, SeedArg, ThreadsArg};
use crate::files;
use crate::pictures::{Image, ThemeArg};
use crate::{interrupt, output, progress};

/// A list names so many openings at most.
const LISTED: usize = 12;
/// About as many lines as the words under the map take up.
const WORD_LINES: usize = 9;
/// JSON is no image.
const FORMATS: [(&str, Option<Image>); 3] =
    [("svg", Some(Image::Svg)), ("png", Some(Image::Png)), ("json", None)];

/// Map the value of every first move, with the fair ones and the ones to swap
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin openings {game}
  hexkin openings {game:25}   small boards are solved
  hexkin openings {game:81} --player mcts:sims=5000 --output openings.svg")]
pub struct Args {
    #[arg(help = GAME_HELP)]
    game: String,
    /// Who searches the position after each opening [default: up to 800 evaluations each, then 2000 for the most even]
    #[arg(long)]
    player: Option<String>,
    /// The solver's time limit. It gets this time only if it proves some opening in its first seconds
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = args::time)]
    time: Duration,
    /// The most memory for the solver's table
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = args::memory)]
    memory: usize,
    /// Also write the map, as .svg, .png or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    theme: ThemeArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let rules = crate::rule_files::rules(registry, &self.game)?;
        let image =
            self.output.as_deref().map(|path| output::format_of(path, &FORMATS)).transpose()?;
        let settings = OpeningSettings {
            searcher: self.player.as_deref().map(|spec| self.threads.analyst(spec)).transpose()?,
            solver_time: self.time,
            memory: self.memory,
            threads: self.threads.count(),
            seed: self.seed.or_new(),
        };
        let bar = progress::counter("positions")?;
        let map =
            OpeningMap::of(&rules, &settings, &interrupt::control(), |progress| match progress {
                OpeningProgress::Searched(done, total) => {
                    bar.set_position(done as u64);
                    bar.set_message(format!("of {total} to search"));
                }
                OpeningProgress::Solving(positions) => {
                    bar.set_position(positions);
                    bar.set_message("by the solver; Ctrl-C keeps what is proved");
                }
            })?;
        drop(bar);
        settings.searcher.iter().filter_map(|spec| spec.outside_failure()).for_each(output::warn);

        let (game, json) = (Game::new(&rules), json_text(&rules, &map, settings.seed)?);
        let picture = map.picture(&game).themed(self.theme.get());
        let written = match (&self.output, image.flatten()) {
            (Some(path), Some(image)) => image.write(path, &picture.svg()),
            (Some(path), None) => files::write_file(path, &json),
            (None, _) => Ok(()),
        };
        let answer = if self.json { json } else { text(&rules, &map, &picture, settings.seed) };
        written.and(output::print(answer))
    }
}

fn json_text(rules: &Rules, map: &OpeningMap, seed: u64) -> Result<String> {
    let entry = |opening: &Opening| {
        let Opening { mv, value, proved, evaluations, .. } = *opening;
        let (fair, swap) = (opening.is_fair(), opening.is_worth_swapping());
        json!({
            "move": mv.text(rules.board()),
            "value": value,
            "proved": proved,
            "evaluations": evaluations,
            "verdict": opening.verdict().map(OpeningVerdict::name),
            "fair": fair,
            "swap": swap,
        })
    };
    let moves: Vec<Value> = map.openings.iter().map(entry).collect();
    output::json_answer(json!({
        "game": rules.spec().to_string(),
        "seed": seed,
        "pie_rule": rules.spec().pie_rule(),
        "is_sample": map.is_sample,
        "moves": moves,
        "warnings": Vec::from_iter(map.unknown(rules)),
    }))
}

fn text(rules: &Rules, map: &OpeningMap, picture: &Picture<'_>, seed: u64) -> String {
    let screen = output::screen();
    let (columns, lines) = screen.size.unwrap_or((usize::MAX, usize::MAX));
    let board = picture.text(
        TextStyle::new().coloured(screen.colour).within(columns, lines.saturating_sub(WORD_LINES)),
    );
    let mut text = format!(
        "{board}\n{}",
        screen.paragraph("", &format!("{} (seed {seed}). {}", rules.spec(), map.key(rules)))
    );
    for OpeningList { title, openings, rest } in map.lists(rules, LISTED) {
        let entry = |(mv, chance): (String, Option<String>)| {
            chance.map_or(mv.clone(), |chance| format!("{mv}:{chance}"))
        };
        let entries: Vec<String> = openings.into_iter().map(entry).chain([rest]).collect();
        text +=
            &screen.paragraph(&format!("{:23}", format!("{title}:")), entries.join("  ").trim());
    }
    text + &map.unknown(rules).map(|unknown| screen.paragraph("", &unknown)).unwrap_or_default()
}
