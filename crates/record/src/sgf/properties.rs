//! What `FF[4]` says about each property, as far as reading and writing need it.

/// Whether the game and its tree stand for a property. All others are annotations.
///
/// hexkin's own are `HK` for the spec, `HKR` for its rule file, `HV` for their version, `HN` for neutral stones, `HR` for
/// the result of one line, and `HD` for a date as it was written.
pub(super) fn is_structural(name: &str) -> bool {
    matches!(name, "B" | "W" | "AB" | "AW" | "AE" | "PL" | "FF" | "GM" | "SZ" | "AP" | "CA")
        || matches!(name, "HK" | "HKR" | "HV" | "HN" | "HR" | "HD")
}

/// The properties that set up stones, in the order of `Stone::ALL`, and the one that clears cells.
pub(super) const SETUP: [&str; 4] = ["AB", "AW", "HN", "AE"];

/// What a property's values are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// One text about the whole game.
    GameInfo,
    /// One value about its node.
    Single,
    /// Cells, or rectangles of them.
    Points,
    /// Pairs of cells.
    Lines,
    /// A cell, a colon and a text.
    Labels,
    Unknown,
}

impl Kind {
    pub(super) fn of(name: &str) -> Kind {
        match name {
            "AN" | "BR" | "BT" | "CP" | "DT" | "EV" | "GC" | "GN" | "HA" | "KM" | "ON" | "OT"
            | "PB" | "PC" | "PW" | "RE" | "RO" | "RU" | "SO" | "ST" | "TM" | "US" | "WR" | "WT" => {
                Kind::GameInfo
            }
            "BL" | "BM" | "C" | "DM" | "DO" | "GB" | "GW" | "HKR" | "HO" | "IT" | "KO" | "MN"
            | "N" | "OB" | "OW" | "PM" | "TE" | "UC" | "V" | "WL" => Kind::Single,
            "CR" | "DD" | "MA" | "SL" | "SQ" | "TB" | "TR" | "TW" | "VW" => Kind::Points,
            "AR" | "LN" => Kind::Lines,
            "LB" => Kind::Labels,
            _ => Kind::Unknown,
        }
    }

    pub(super) fn is_markup(self) -> bool {
        matches!(self, Kind::Points | Kind::Lines | Kind::Labels)
    }
}

/// The text in pairs: some ordinary text, then a colon with the backslashes before it.
///
/// In a property that we do not know, `:` may part two values where `\:` does not. So those
/// backslashes are kept as they stand, both in reading and in writing.
pub(super) fn split_at_colons(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_inclusive(':').map(|piece| match piece.strip_suffix(':') {
        Some(before) => piece.split_at(before.trim_end_matches('\\').len()),
        None => (piece, ""),
    })
}
