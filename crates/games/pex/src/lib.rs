//! Pex: Hex on Marjorie Rice's type 11 tiling of congruent pentagons.
//!
//! ```
//! use hexkin_core::{Game, Winner};
//!
//! let mut game = Game::new(&hexkin_pex::game().rules_at(1)?);
//! game.play_all(["a1y", "a1g"])?;
//! assert_eq!(game.winner(), Some(Winner::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use hexkin_core::{
    Board, Colour, GameType, Goal, Point, Rules, RulesBuilder, SetupError, Site, Sizes, Spec,
};

/// Pex, for a registry.
pub fn game() -> GameType {
    GameType::new("pex", Sizes::new(1..=32, 8), rules)
        .played_on("a rhombus of pentagons")
        .invented_by("David Bush, on a tiling by Marjorie Rice")
        .with_weights(include_bytes!("../weights.bin"))
        .with_lessons(include_str!("../lessons.txt"))
}

/// Each site of the rhombus is cut into two pentagons.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Yellow,
    Green,
}
use Half::{Green, Yellow};

/// The corners of the yellow and the green pentagon, for each of the four kinds of site.
#[rustfmt::skip]
const CORNERS: [[[(i32, i32); 5]; 2]; 4] = [
    [[(8, 0), (2, 0), (0, -2), (4, -6), (8, -2)],      [(8, 0), (2, 0), (0, 2), (4, 6), (8, 2)]],
    [[(13, 5), (10, -4), (8, -6), (8, 2), (12, 6)],    [(13, 5), (10, -4), (10, -8), (14, -4), (14, 4)]],
    [[(15, -5), (18, 4), (20, 6), (20, -2), (16, -6)], [(15, -5), (18, 4), (18, 8), (14, 4), (14, -4)]],
    [[(20, 0), (26, 0), (28, 2), (24, 6), (20, 2)],    [(20, 0), (26, 0), (28, -2), (24, -6), (20, -2)]],
];

/// The same pentagons on a square grid, where all neighbours are a king's move apart.
const SCHEMATIC: [[(i32, i32); 2]; 4] =
    [[(0, 0), (0, 1)], [(1, 0), (2, 0)], [(4, 0), (3, 0)], [(5, 0), (5, -1)]];

/// For each side and kind of site, the half that does not reach the side, if there is one.
const INNER_AT_TOP: [Option<Half>; 4] = [Some(Green), None, None, Some(Yellow)];
const INNER_AT_BOTTOM: [Option<Half>; 4] = [Some(Yellow), None, None, Some(Green)];
const INNER_AT_LEFT: [Option<Half>; 4] = [None, Some(Green), Some(Yellow), None];
const INNER_AT_RIGHT: [Option<Half>; 4] = [None, Some(Yellow), Some(Green), None];

#[derive(Clone, Copy)]
struct Pentagon {
    site: Site,
    half: Half,
}

impl Pentagon {
    /// Which of the four kinds of site it is cut from.
    fn kind(self) -> usize {
        (self.site.x - self.site.y).rem_euclid(4) as usize
    }

    /// How many times the four kinds have repeated along its row.
    fn repeat(self) -> i32 {
        (self.site.x - self.site.y).div_euclid(4)
    }

    fn name(self) -> String {
        self.site.name() + if self.half == Yellow { "y" } else { "g" }
    }

    fn corners(self) -> Vec<Point> {
        let (row, repeat) = (self.site.y, self.repeat());
        let place = |(x, y): (i32, i32)| {
            let (x, y) = (x + 10 * row + 26 * repeat, y + 10 * row + 2 * repeat);
            Point::new(f64::from(x) * 3f64.sqrt() / 2.0, f64::from(y) / 2.0)
        };
        CORNERS[self.kind()][self.half as usize].map(place).to_vec()
    }

    fn schematic(self) -> Point {
        let (row, repeat) = (self.site.y, self.repeat());
        let (x, y) = SCHEMATIC[self.kind()][self.half as usize];
        Point::new(f64::from(x + 2 * row + 6 * repeat), f64::from(y + row - repeat))
    }

    fn reaches(self, inner_halves: [Option<Half>; 4]) -> bool {
        inner_halves[self.kind()] != Some(self.half)
    }
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let size = spec.size();
    let sites = (0..size).flat_map(|y| (0..size).map(move |x| Site::new(x, y)));
    let pentagons = sites.flat_map(|site| [Yellow, Green].map(|half| Pentagon { site, half }));
    let board = Board::polygons(pentagons.map(|cell| (cell, cell.name(), cell.corners())))
        .schematic(Pentagon::schematic)
        .region("top", |cell| cell.site.y == 0 && cell.reaches(INNER_AT_TOP))
        .region("bottom", |cell| cell.site.y == size - 1 && cell.reaches(INNER_AT_BOTTOM))
        .region("left", |cell| cell.site.x == 0 && cell.reaches(INNER_AT_LEFT))
        .region("right", |cell| cell.site.x == size - 1 && cell.reaches(INNER_AT_RIGHT))
        .build()?;
    let down = Goal::join(&board, ["top", "bottom"])?;
    let across = Goal::join(&board, ["left", "right"])?;

    Ok(Rules::on(board).wins_by(Colour::Blue, down).wins_by(Colour::Red, across).one_winner())
}
