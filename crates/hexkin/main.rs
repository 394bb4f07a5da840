//! The `hexkin` program: the shared runner, with the six games.

fn main() -> std::process::ExitCode {
    hexkin::run(hexkin::registry())
}
