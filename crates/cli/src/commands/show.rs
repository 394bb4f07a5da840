//! `show`: one position.

use std::path::PathBuf;

use anyhow::Result;
use hexkin_core::Registry;
use hexkin_draw::Picture;
use hexkin_record::json_line;

use crate::input::PositionArg;
use crate::output;
use crate::pictures::{Image, ThemeArg};
use crate::screen::Screen;

#[derive(Clone, Copy)]
enum Format {
    Text,
    Image(Image),
    Record,
}

const FORMATS: [(&str, Format); 5] = [
    ("txt", Format::Text),
    ("svg", Format::Image(Image::Svg)),
    ("png", Format::Image(Image::Png)),
    ("json", Format::Record),
    ("jsonl", Format::Record),
];

/// Draw a position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin show hex:7 d4 swap c5
  hexkin show nex:5 c3/d2 b4/c2 --json
  hexkin show game.json --numbers --output game.png")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Print the game's record
    #[arg(long)]
    json: bool,
    /// Write to a file, whose extension picks the format: .png, .svg, .txt or .json
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// In an image, write the moves' numbers on the stones
    #[arg(long, requires = "output")]
    numbers: bool,
    #[command(flatten)]
    theme: ThemeArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let loaded = self.position.load(registry)?;
        let game = &loaded.game;
        if let Some(path) = &self.output {
            let format = output::format_of(path, &FORMATS)?;
            loaded.check_overwrite(path)?;
            let picture = Picture::of(game).themed(self.theme.get());
            match format {
                Format::Text => output::write_file(path, Screen::PLAIN.game(game, None))?,
                Format::Record => output::write_file(path, json_line(game))?,
                Format::Image(image) => image
                    .write(path, &if self.numbers { picture.numbered() } else { picture }.svg())?,
            }
        }
        match (self.json, &self.output) {
            (true, _) => output::print(json_line(game)),
            (false, None) => {
                output::print(Screen::of_stdout().themed(self.theme.get()).game(game, None))
            }
            (false, Some(_)) => Ok(()),
        }
    }
}
