//! The six games together.

pub use hexkin_cli::run;
pub use hexkin_core::*;
pub use {
    hexkin_draw as draw, hexkin_engine as engine, hexkin_lab as lab, hexkin_record as record,
};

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
