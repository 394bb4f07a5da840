//! ConHex, whose pegs go in holes that have no neighbours, and win the areas beside them.

use hexkin::Game;
use hexkin::draw::{Picture, TextStyle};

use crate::examples::conhex::game;

#[test]
fn it_has_the_published_board_and_conforms() {
    let rules = game().rules_at(11).unwrap();
    let board = rules.board();
    let holes = board
        .cells()
        .filter(|&cell| board.is_territory(cell))
        .map(|area| board.pegs_of(area).len());
    let expected = [vec![3; 16], vec![5], vec![6; 24]].concat();
    assert_eq!((crate::support::sorted(holes), board.cell_count()), (expected, 41 + 69));
    hexkin::conformance::assert_conforms(game());
}

#[test]
fn two_of_three_pegs_win_a_corner_and_territory_is_never_picked() {
    let mut played = Game::new(&game().rules_at(11).unwrap());
    assert!(played.play_text("z1").unwrap_err().to_string().contains("is territory"));
    played.play_all(["a1", "f6", "c2"]).unwrap();
    let won = played.position().stones().filter(|&(cell, _)| played.board().is_territory(cell));
    assert_eq!(won.map(|(_, stone)| stone).collect::<Vec<_>>(), [hexkin::Stone::Blue]);
}

#[test]
fn its_text_fits_a_terminal() {
    let played = Game::new(&game().rules_at(11).unwrap());
    let (columns, lines) = Picture::of(&played).text_tiles(TextStyle::new()).size();
    assert!(columns <= 80 && lines <= 24, "{columns} by {lines}");
}

#[test]
fn a_network_sees_the_areas_that_a_peg_wins_and_so_learns() {
    // A random network can happen to follow the pivotal cells, and is then hard to beat so soon.
    let rules = game().rules_at(9).unwrap();
    let mut scores = [1, 2, 3].map(|seed| crate::support::score_after_learning(&rules, 6000, seed));
    scores.sort_by(f64::total_cmp);
    assert!(scores[1] > 0.7, "{scores:?}");
}
