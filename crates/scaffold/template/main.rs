//! Every hexkin command, with this game beside the standard ones.

fn main() -> std::process::ExitCode {
    hexkin::run(hexkin::registry().with({{library}}::game()))
}
