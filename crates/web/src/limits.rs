//! What the server takes on. `docs/browser.md` states these.

use std::time::Duration;

pub use hexkin_app::page::MAX_FILE_BYTES;

pub const MAX_CONNECTIONS: usize = 256;
/// From one other machine. A tunnel's or a proxy's all come from this one.
pub const MAX_PEER_CONNECTIONS: usize = 32;
pub const MAX_HEAD_BYTES: usize = 16 << 10;
pub const MAX_COMMAND_BYTES: usize = 64 << 10;
/// Requests at once that wait for one room, for the lobby, and that bring a file.
pub const MAX_ROOM_REQUESTS: usize = 64;
pub const MAX_LOBBY_REQUESTS: usize = 64;
pub const MAX_FILE_REQUESTS: usize = 2;

pub const MAX_GAMES: usize = 64;
/// Studies, lessons, opening maps and reviews together. Each searches on one thread.
pub const MAX_SEARCH_ROOMS: usize = 8;

/// For a request's head to arrive.
pub const HEAD_TIME: Duration = Duration::from_secs(10);
/// A request for a change is answered after this long, though there is none.
pub const LONG_POLL: Duration = Duration::from_secs(20);
/// For a whole request and its answer.
pub const REQUEST_TIME: Duration = Duration::from_secs(30);
/// A visitor who has asked nothing for this long has left.
pub const PRESENCE: Duration = Duration::from_secs(4);
pub const LAST_WORDS: Duration = Duration::from_millis(300);
/// For a browser to start, and to use its token.
pub const TOKEN_TIME: Duration = Duration::from_secs(120);
