//! How large a game may be. The writer keeps to what the reader takes.

/// The most that one game, or the text before it, may take up.
pub(crate) const MAX_BYTES: usize = 16 << 20;
/// The same for a game that hexkin wrote. A game grows when it is converted, and a study as it is
/// edited.
pub(crate) const MAX_OWN_BYTES: usize = 1 << 30;
/// This leaves room for the fields that a draft or an unfinished game adds to its record.
pub(crate) const MAX_WRITTEN_BYTES: usize = 1000 << 20;
/// How every game begins, up to the number of the version.
pub(crate) const OWN_SGF_START: &str = "(;FF[4]CA[UTF-8]AP[hexkin:";

// The limits of one game in SGF.
pub(crate) const MAX_DEPTH: usize = 10_000;
pub(crate) const MAX_NODES: usize = 1_000_000;
/// A rectangle is a few bytes in the file, and may be thousands of cells in memory.
pub(crate) const MAX_POINTS: usize = 1_000_000;

/// Whether a game begins here as hexkin begins its JSON and its SGF.
pub(crate) fn is_own(text: &[u8]) -> bool {
    text.starts_with(br#"{"format":"#) || text.starts_with(OWN_SGF_START.as_bytes())
}
