//! Fitting boards and words to the terminal, if there is one.

use std::io;

use hexkin_core::{Colour, Game, Seat};
use hexkin_draw::{Picture, TextStyle, Theme, goal_text, result_text};

/// The lines that the words under a board and a prompt take up.
const CAPTION_LINES: usize = 8;

/// Where text is going.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Its columns and lines, if it is a terminal.
    size: Option<(usize, usize)>,
    colour: bool,
}

pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Whether standard output gets colour. clap asks the same library about `--help`.
pub fn wants_colour() -> bool {
    // Making the stream is what switches colour on in the classic console of Windows.
    anstream::AutoStream::auto(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi
}

impl Screen {
    /// A file or a pipe.
    pub const PLAIN: Screen = Screen { size: None, colour: false };

    /// A page of this many columns and lines, without colour.
    #[cfg(feature = "full-screen")]
    pub fn of_size(size: (usize, usize)) -> Screen {
        Screen { size: Some(size), colour: false }
    }

    /// In text, black and white is the terminal's own ink.
    pub fn themed(self, theme: Theme) -> Screen {
        Screen { colour: self.colour && theme == Theme::BlueRed, ..self }
    }

    pub fn of_stdout() -> Screen {
        let size = terminal_size::terminal_size_of(io::stdout());
        Screen {
            size: size.map(|(width, height)| (usize::from(width.0), usize::from(height.0))),
            colour: wants_colour(),
        }
    }

    /// The width for tables. A pipe has no limit.
    pub fn width(self) -> usize {
        self.size.map_or(usize::MAX, |(columns, _)| columns)
    }

    /// Wraps a paragraph whose first line starts with `lead`.
    pub fn paragraph(self, lead: &str, text: &str) -> String {
        hexkin_lab::paragraph(lead, text, self.width())
    }

    /// The board, who is who, and how the game stands. `names` are the players by seat.
    pub fn game(self, game: &Game, names: Option<&[String; 2]>) -> String {
        self.picture(&Picture::of(game), game, names)
    }

    /// The same with a picture of the game that shows more.
    pub fn picture(
        self,
        picture: &Picture<'_>,
        game: &Game,
        names: Option<&[String; 2]>,
    ) -> String {
        let (columns, lines) = self.size.unwrap_or_default();
        let style = TextStyle::new()
            .coloured(self.colour)
            .within(columns, lines.saturating_sub(CAPTION_LINES));
        let mut text = picture.text(style) + "\n";
        let goals = Colour::BOTH.map(|colour| goal_text(game.rules(), colour));
        let [blue, red] = Colour::BOTH.map(|colour| {
            let seat: Seat = game.seat_of(colour);
            let name = names.map(|names| format!(", {}", names[seat.index()])).unwrap_or_default();
            format!("{} {colour} ({seat}{name})", style.stone(colour.stone()))
        });
        if goals[0] == goals[1] {
            text += &self.paragraph("", &format!("{blue} and {red} both: {}", goals[0]));
        } else {
            text += &self.paragraph("", &format!("{blue}: {}", goals[0]));
            text += &self.paragraph("", &format!("{red}: {}", goals[1]));
        }
        let key = picture.text_key();
        if !key.is_empty() {
            text += &self.paragraph("", &key.join(";  "));
        }
        text + &format!("{}: {}\n", game.rules().spec(), result_text(game))
    }
}
