//! Michail Antonow's ConHex. Its stones go on holes that have no neighbours, and win the areas beside them.

use hexkin::prelude::*;

type Hole = (i32, i32);

/// The holes round each area, from the rim inwards.
fn areas(size: i32) -> Vec<Vec<Hole>> {
    let (last, middle) = (size - 1, size / 2);
    let mut areas = Vec::new();
    for ring in 0..middle - 1 {
        let half = if ring == 0 {
            vec![(2, 1)]
        } else {
            vec![(ring + 1, ring), (ring + 2, ring), (ring + 2, ring + 1)]
        };
        let corner =
            half.iter().flat_map(|&(x, y)| [(x, y), (y, x)]).chain((ring == 0).then_some((0, 0)));
        let side = |x: i32| {
            (ring.max(1)..=ring + 1).flat_map(|y| [(x, y), (x + 1, y), (x + 2, y)]).collect()
        };
        for mut area in
            (ring + 2..last - ring - 3).step_by(2).map(side).chain([corner.collect::<Vec<Hole>>()])
        {
            for _ in 0..4 {
                areas.push(area.clone());
                area.iter_mut().for_each(|(x, y)| (*x, *y) = (last - *y, *x));
            }
        }
    }
    areas.push(
        [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)].map(|(x, y)| (middle + x, middle + y)).into(),
    );
    areas
}

/// The areas are the board's first cells.
struct OnHoles(usize);

impl TurnRule for OnHoles {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        match position.stone(cell) {
            _ if cell.index() < self.0 => Err(Refusal("is no hole")),
            Some(_) => Err(Refusal::TAKEN),
            None => Ok(Step::put(position.to_move().stone())),
        }
    }

    fn describe(&self) -> TurnDescription {
        TurnDescription::new("one peg", "Put a peg in an empty hole.")
    }
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let (areas, last) = (areas(spec.size()), spec.size() - 1);
    let mut holes = areas.concat();
    holes.sort();
    holes.dedup();
    let at = |&(x, y): &Hole| Point::new(x.into(), y.into());
    let centre = |area: &Vec<Hole>| {
        area.iter().map(at).fold(Point::new(0.0, 0.0), |sum, hole| sum + hole)
            * (1.0 / area.len() as f64)
            + Point::new(0.1, 0.1)
    };
    let area_name = |area: usize| format!("z{}", area + 1);
    let area_points =
        areas.iter().enumerate().map(|(area, round)| (Some(area), area_name(area), centre(round)));
    let hole_points = holes.iter().map(|hole| (None, Site::new(hole.0, hole.1).name(), at(hole)));
    let is_on_rim = |area: usize| areas[area].len() == 3;
    let touch = |&(one, other): &(usize, usize)| {
        let shared = areas[one].iter().filter(|hole| areas[other].contains(hole)).count();
        shared >= if is_on_rim(one) && is_on_rim(other) { 1 } else { 2 }
    };
    let pairs =
        (0..areas.len()).flat_map(|one| (0..one).map(move |other| (one, other))).filter(touch);
    let on_side = |area: Option<usize>, depth: fn(Hole, i32) -> i32| {
        area.is_some_and(|area| {
            is_on_rim(area) && areas[area].iter().all(|&hole| depth(hole, last) <= 2)
        })
    };
    let board = Board::points(area_points.chain(hole_points))
        .links(pairs.map(|(one, other)| (area_name(one), area_name(other))))
        .region("top", |area| on_side(area, |(_, y), _| y))
        .region("bottom", |area| on_side(area, |(_, y), last| last - y))
        .region("left", |area| on_side(area, |(x, _), _| x))
        .region("right", |area| on_side(area, |(x, _), last| last - x))
        .build()?;
    let cell_of = |hole: &Hole| Cell::new(areas.len() + holes.binary_search(hole).unwrap());
    let pegs: Vec<Vec<Cell>> =
        areas.iter().map(|area| area.iter().map(cell_of).collect()).collect();
    let claim = move |effects: &mut Effects<'_>| {
        let (Some(peg), own) = (effects.cell(), effects.mover().stone()) else { return };
        for (area, round) in pegs.iter().enumerate().filter(|(_, round)| round.contains(&peg)) {
            let held =
                round.iter().filter(|&&hole| effects.position().stone(hole) == Some(own)).count();
            if 2 * held >= round.len() && effects.position().stone(Cell::new(area)).is_none() {
                effects.put(Cell::new(area), own);
            }
        }
    };
    let (down, across) =
        (Goal::join(&board, ["top", "bottom"])?, Goal::join(&board, ["left", "right"])?);
    Ok(Rules::on(board)
        .turn(OnHoles(areas.len()))
        .after_step("Whoever first holds half of an area's holes wins that area.", claim)
        .wins_by(Colour::Blue, down)
        .wins_by(Colour::Red, across))
}

pub fn game() -> GameType {
    GameType::new("conhex", Sizes::new(7..=11, 11).odd_only(), rules)
}

#[test]
fn it_has_the_published_board_and_conforms() {
    assert_eq!((areas(11).len(), game().rules_at(11).unwrap().board().cell_count()), (41, 41 + 69));
    hexkin::conformance::assert_conforms(game());
}

#[test]
fn a_network_sees_the_areas_that_a_peg_wins_and_so_learns() {
    let score = crate::support::score_after_learning(&game().rules_at(9).unwrap(), 6000);
    assert!(score > 0.7, "{score}");
}
