//! Lines from a terminal, with editing and history, or from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, bail};
use hexkin_core::internal::printable;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::output;

const LONGEST_LINE: u64 = 64 << 10;

pub enum Lines {
    Terminal(Box<DefaultEditor>),
    Pipe,
}

impl Lines {
    pub fn new() -> Lines {
        let editor =
            (io::stdin().is_terminal() && io::stdout().is_terminal()).then(DefaultEditor::new);
        editor.and_then(Result::ok).map_or(Lines::Pipe, |editor| Lines::Terminal(Box::new(editor)))
    }

    /// The next line, or `None` at the end of input and on Ctrl-C.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        match self {
            Lines::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) => editor
                    .add_history_entry(&line)
                    .map(|_| Some(line))
                    .context("cannot keep history"),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(error).context("cannot read from the terminal"),
            },
            Lines::Pipe => {
                output::print(prompt)?;
                let mut bytes = Vec::new();
                let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
                if length.context("cannot read standard input")? as u64 == LONGEST_LINE {
                    bail!("a line of input is longer than {} KiB", LONGEST_LINE >> 10);
                }
                let line = String::from_utf8_lossy(&bytes)
                    .trim_start_matches('\u{feff}')
                    .trim()
                    .to_owned();
                // Nobody typed it here, so the echo keeps the transcript readable.
                output::print(printable(&line) + "\n")?;
                Ok((!bytes.is_empty()).then_some(line))
            }
        }
    }
}
