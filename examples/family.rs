//! The program that trains the family network: it has the six games and all the examples.
//! docs/training.md has the command.
//!
//! `cargo run --example family -- games`

#![allow(dead_code, reason = "each example has a `main` of its own")]

#[path = "bridg_it.rs"]
mod bridg_it;
#[path = "chameleon.rs"]
mod chameleon;
#[path = "geodesic_y.rs"]
mod geodesic_y;
#[path = "gonnect.rs"]
mod gonnect;
#[path = "master_y.rs"]
mod master_y;
#[path = "rex.rs"]
mod rex;
#[path = "star.rs"]
mod star;
#[path = "twixt.rs"]
mod twixt;
#[path = "unlur.rs"]
mod unlur;

fn main() -> std::process::ExitCode {
    let examples = [
        bridg_it::game(),
        chameleon::game(),
        geodesic_y::game(),
        gonnect::game(),
        master_y::game(),
        rex::game(),
        star::game(),
        twixt::game(),
        unlur::game(),
    ];
    hexkin::run(examples.into_iter().fold(hexkin::registry(), hexkin::Registry::with))
}
