//! SGF, as HexGui, benzene, PlayHex, Little Golem, morat, Castro, KataHex and hexkin write it.

mod date;
mod dialect;
mod encoding;
mod import;
mod properties;
mod result;
mod syntax;
mod write;

use hexkin_core::{Registry, Rules};

use crate::fault::{Fault, Parsed, Warnings};
pub(crate) use dialect::GO;
pub(crate) use syntax::{starts, starts_with_game_info};
pub(crate) use write::write;

/// SGF's number for Hex, which is the only one of these games that has one.
const HEX_NUMBER: &str = "11";
/// The version of hexkin's own properties: see [`properties::is_structural`].
const VERSION: &str = "1";

/// What the reader needs to know besides the text.
pub(crate) struct Context<'a> {
    pub(crate) registry: &'a Registry,
    /// The game of a tree that names none.
    pub(crate) fallback: Option<&'a Rules>,
    /// Whether the text has been decoded already, whatever encoding it names.
    pub(crate) is_decoded: bool,
    pub(crate) max_nodes: usize,
    /// Whether a game in another format begins in this line.
    pub(crate) begins_a_game: &'a dyn Fn(&[u8]) -> bool,
}

pub(crate) fn read(text: &[u8], context: &Context<'_>) -> Parsed {
    match encoding::stated(text) {
        Some(encoding) if !context.is_decoded => {
            encoding::read_decoded(text, encoding, |text| read_text(text, context))
        }
        _ => read_text(text, context),
    }
}

fn read_text(text: &[u8], context: &Context<'_>) -> Parsed {
    let mut warnings = Warnings::default();
    match syntax::parse(text, context.begins_a_game, &mut warnings) {
        Ok(tree) if tree.nodes.len() > context.max_nodes => {
            let problem = format!("a game may have {} nodes at most", context.max_nodes);
            Parsed::new(tree.length, Err(Fault::new(0, problem)))
        }
        Ok(tree) => {
            let entry = import::referee(&tree, context, &mut warnings);
            Parsed { length: tree.length, entry, warnings }
        }
        Err(fault) => Parsed::new(fault.at.max(1), Err(fault)),
    }
}

/// Whether the colours take turns. If not, the game says whose move it is, and a tag only repeats that.
fn colours_alternate(rules: &Rules) -> bool {
    !rules.has_hooks() && rules.spec().handicap() == 0
}
