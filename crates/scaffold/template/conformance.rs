//! The tests that every hexkin game must pass.

#[test]
fn the_game_conforms() {
    hexkin::conformance::assert_conforms({{library}}::game());
}
