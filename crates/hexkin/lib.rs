//! The six games together.

pub use hexkin_core::*;

/// Hex, Y, Havannah, Pex, Atoll and Nex.
pub fn registry() -> Registry {
    Registry::new()
        .with(hexkin_hex::game())
        .with(hexkin_y::game())
        .with(hexkin_havannah::game())
        .with(hexkin_pex::game())
        .with(hexkin_atoll::game())
        .with(hexkin_nex::game())
}
