//! Hashes that are the same everywhere and for ever, which the standard hashers are not.

use crate::Move;

/// FNV-1a (Fowler, Noll and Vo).
pub fn of_bytes(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// That of some moves' cells. Moves with none, such as a swap and a pass, are alike to it.
pub fn of_moves(moves: &[Move]) -> u64 {
    let mut bytes = Vec::with_capacity(4 * moves.len());
    for mv in moves {
        mv.cells().iter().for_each(|cell| bytes.extend((cell.index() as u16).to_le_bytes()));
        bytes.extend(u16::MAX.to_le_bytes());
    }
    of_bytes(&bytes)
}
