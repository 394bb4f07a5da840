//! Images, and boards for the full screen.

use hexkin::draw::{Picture, TextStyle};
use hexkin::{Game, Stone};

use crate::program::*;
use crate::support::*;

#[test]
fn an_svg_has_every_cell_its_coordinates_and_the_moves_numbers() {
    let sandbox = Sandbox::new();
    sandbox.run("show hex:3 b2 swap a1 b1 a2 b3 --numbers --output g.svg").ok();
    let svg = sandbox.read("g.svg");
    assert_eq!(svg.matches("<polygon").count(), 9);
    assert!(
        ["a", "c", "5", "6"].iter().all(|text| svg.contains(&format!(">{text}</text>"))),
        "{svg}"
    );
    assert_eq!(
        (svg.matches(r##"fill="#174ea6""##).count(), svg.matches(r##"fill="#f05a3c""##).count()),
        (3, 2)
    );
    assert!(svg.contains("second (blue) wins by connection"));
}

#[test]
fn a_page_holds_its_copies() {
    let sandbox = Sandbox::new();
    sandbox.run("board hex:7 --output default.svg").ok();
    sandbox.run("board hex:2 y:2 --copies 3 --output three.svg").ok();
    assert_eq!(
        ["default.svg", "three.svg"].map(|name| sandbox.read(name).matches("<polygon").count()),
        [6 * 49, 3 * 7]
    );
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_its_letters_without_any_font_on_the_machine() {
    let svg = Picture::of(&game("hex:2 a1")).svg();
    let png = hexkin::draw::png(&svg).unwrap();
    assert!(png.starts_with(b"\x89PNG"));
    assert_ne!(png, hexkin::draw::png(&svg.replace(">a</text>", "></text>")).unwrap());
}

#[test]
fn every_board_has_a_mosaic_in_which_cells_touch_only_their_neighbours() {
    let games = hexkin::registry()
        .games()
        .iter()
        .cloned()
        .chain(crate::examples::games())
        .collect::<Vec<_>>();
    for game_type in games {
        let game = Game::new(&game_type.rules_at(game_type.sizes().default_size()).unwrap());
        let (board, tiles) = (
            game.board(),
            Picture::of(&game).mosaic((123, 48)).unwrap_or_else(|| panic!("{game_type:?}")),
        );
        let (columns, lines) = tiles.size();
        assert!(columns <= 123 && lines <= 48);
        assert!(board.cells().all(|cell| tiles.get(tiles.spot(cell)).unwrap().cell == Some(cell)));
        for (column, line) in
            (0..lines).flat_map(|line| (1..columns).map(move |column| (column, line)))
        {
            if let [Some(left), Some(right)] =
                [column - 1, column].map(|column| tiles.get((column, line)).unwrap().cell)
            {
                let near = |cell| board.neighbours(cell).contains(&right);
                // Where four cells meet, or nearly, a pixel can bring two opposite ones together.
                assert!(
                    left == right
                        || near(left)
                        || board.neighbours(left).iter().any(|&between| near(between))
                );
            }
        }
    }
}

#[test]
fn stones_differ_by_character_in_every_form() {
    let game = game("nex:5 c3/a1 d2/e5");
    let picture = Picture::of(&game);
    for tiles in [picture.mosaic((99, 40)).unwrap(), picture.text_tiles(TextStyle::new())] {
        for (cell, stone) in game.position().stones() {
            let glyph = ['X', 'O', '#'][Stone::ALL.iter().position(|&kind| kind == stone).unwrap()];
            assert_eq!(tiles.get(tiles.spot(cell)).unwrap().glyph, glyph);
        }
    }
}
