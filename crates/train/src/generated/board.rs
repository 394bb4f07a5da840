//! The boards of generated games: a tiling, cut to an outline.

use hexkin_core::{Board, Colour, Lattice, Rng, RulesBuilder, SetupError, Site, Stone};

use super::{chance, weighted};

/// The least and the most cells, roughly.
const CELLS: [f64; 2] = [28.0, 110.0];
/// The share of boards whose sides bend or differ in length, as those of a rule file may.
const UNEVEN_SHARE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tiling {
    Hexagons,
    /// Hexagons with some edges turned, which gives cells of five and seven neighbours.
    Irregular,
    Squares,
    /// Squares with both diagonals.
    Diagonals,
    /// Squares with every other diagonal, which is the graph of octagons and squares.
    Octagons,
    RandomDiagonals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outline {
    Triangle,
    Rhombus,
    Pentagon,
    Hexagon,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) tiling: Tiling,
    pub(super) outline: Outline,
    /// The largest `x` and `y`.
    last: Site,
    /// The least and the largest `x + y`.
    sums: [i32; 2],
    /// If the sides are not those of the outline, the sites of each, clockwise.
    uneven_sides: Option<Vec<Vec<Site>>>,
    /// Whether the left side is joined to the right.
    pub(super) wraps: bool,
    /// Whether the corners belong to no side, as in Havannah.
    has_bare_corners: bool,
    holes: Vec<Site>,
    /// Each island touches a site and those round it.
    islands: Vec<(Colour, Site)>,
    stones: Vec<(Site, Stone)>,
    /// For the tilings that are random.
    seed: u64,
}

impl Tiling {
    fn lattice(self) -> Lattice {
        match self {
            Tiling::Hexagons | Tiling::Irregular => Lattice::Hexagons,
            _ => Lattice::Squares,
        }
    }

    /// Whether any three mutual neighbours enclose nothing, and every larger loop does.
    pub(super) fn is_triangulated(self) -> bool {
        !matches!(self, Tiling::Squares | Tiling::Diagonals)
    }
}

/// Divides the rim of a convex board into sides of unequal lengths. Each shares a corner with the next.
fn divide(mut rim: Vec<Site>, rng: &mut Rng) -> Vec<Vec<Site>> {
    let length = rim.len();
    let [x, y] = rim.iter().fold([0, 0], |[x, y], site| [x + site.x, y + site.y]);
    let angle = |site: &Site| {
        f64::from(site.y * length as i32 - y).atan2(f64::from(site.x * length as i32 - x))
    };
    rim.sort_by(|one, other| angle(one).total_cmp(&angle(other)));
    rim.rotate_left(rng.below(length));
    let count = weighted(rng, &[(3, 3), (4, 4), (5, 1), (6, 2)]);
    let corner = |number: usize| number * length / count + rng.below(2 * length / (3 * count));
    let mut corners: Vec<usize> = (0..count).map(corner).collect();
    corners.push(corners[0] + length);
    let side = |ends: &[usize]| (ends[0]..=ends[1]).map(|place| rim[place % length]).collect();
    corners.windows(2).map(side).collect()
}

impl Layout {
    pub(super) fn draw(rng: &mut Rng) -> Layout {
        use {Outline::*, Tiling::*};
        let tiling = weighted(
            rng,
            &[
                (Hexagons, 54),
                (Irregular, 12),
                (Squares, 7),
                (Diagonals, 11),
                (Octagons, 8),
                (RandomDiagonals, 8),
            ],
        );
        let outline = match tiling.lattice() {
            Lattice::Hexagons => {
                weighted(rng, &[(Triangle, 20), (Rhombus, 30), (Pentagon, 12), (Hexagon, 38)])
            }
            _ => Rhombus,
        };
        let cells = CELLS[0] * (CELLS[1] / CELLS[0]).powf(f64::from(crate::uniform(rng)));
        let side = |cells_a_square: f64| (cells / cells_a_square).sqrt().round() as i32;
        let longer = weighted(rng, &[(0, 14), (1, 2), (-1, 2), (2, 1), (-2, 1)]);
        let (last, sums) = match outline {
            Triangle => (Site::new(side(0.5) - 1, side(0.5) - 1), [0, side(0.5) - 1]),
            Rhombus => (Site::new(side(1.0) - 1 + longer, side(1.0) - 1), [0, i32::MAX]),
            Pentagon => (Site::new(side(0.85) - 1, side(0.85) - 1), [side(0.85) / 2, i32::MAX]),
            Hexagon => {
                let (radius, longer) = (side(3.4), longer.abs());
                (Site::new(2 * radius + longer, 2 * radius), [radius, 3 * radius + longer])
            }
        };
        let mut layout = Layout {
            tiling,
            outline,
            last,
            sums,
            uneven_sides: None,
            wraps: outline == Rhombus && last.x >= 4 && chance(rng, 0.08),
            has_bare_corners: outline == Hexagon && chance(rng, 0.4),
            holes: Vec::new(),
            islands: Vec::new(),
            stones: Vec::new(),
            seed: rng.next_u64(),
        };
        let (rim, inner): (Vec<Site>, Vec<Site>) =
            layout.sites().partition(|&site| layout.edges(site).contains(&true));
        if !layout.wraps && chance(rng, UNEVEN_SHARE) {
            layout.uneven_sides = Some(divide(rim, rng));
        }
        let mut some = |probability: f32, most: usize| -> Vec<Site> {
            let count = if chance(rng, probability) { 1 + rng.below(most) } else { 0 };
            (0..count).filter_map(|_| rng.pick(&inner)).collect()
        };
        layout.holes = some(0.2, 5);
        layout.islands = Colour::BOTH.into_iter().cycle().zip(some(0.05, 2)).collect();
        layout.stones = some(0.1, 6)
            .into_iter()
            .zip([Stone::Neutral, Stone::Red, Stone::Blue].into_iter().cycle())
            .collect();
        layout
    }

    pub(super) fn is_plain(&self) -> bool {
        let has_extras = self.has_islands() || !self.holes.is_empty() || !self.stones.is_empty();
        !self.wraps && self.uneven_sides.is_none() && !has_extras
    }

    pub(super) fn has_islands(&self) -> bool {
        !self.islands.is_empty()
    }

    fn holds(&self, site: Site) -> bool {
        (0..=self.last.x).contains(&site.x)
            && (0..=self.last.y).contains(&site.y)
            && (self.sums[0]..=self.sums[1]).contains(&(site.x + site.y))
            && !self.holes.contains(&site)
    }

    fn sites(&self) -> impl Iterator<Item = Site> {
        let rows = (0..=self.last.y).flat_map(|y| (0..=self.last.x).map(move |x| Site::new(x, y)));
        rows.filter(|&site| self.holds(site))
    }

    /// Whether a site is on each edge of the outline, clockwise from the top.
    fn edges(&self, Site { x, y }: Site) -> Vec<bool> {
        let [top, right, bottom, left] = [y == 0, x == self.last.x, y == self.last.y, x == 0];
        let [upper_left, lower_right] = self.sums.map(|sum| x + y == sum);
        match self.outline {
            Outline::Triangle => vec![top, lower_right, left],
            Outline::Rhombus => vec![top, right, bottom, left],
            Outline::Pentagon => vec![top, right, bottom, left, upper_left],
            Outline::Hexagon => vec![top, right, lower_right, bottom, left, upper_left],
        }
    }

    /// Whether a site is on each side.
    fn sides_at(&self, site: Site) -> Vec<bool> {
        match &self.uneven_sides {
            Some(sides) => sides.iter().map(|side| side.contains(&site)).collect(),
            None => self.edges(site),
        }
    }

    pub(super) fn side_count(&self) -> usize {
        self.sides_at(self.last).len()
    }

    /// The pairs of neighbours. In the sites' own coordinates every tiling is squares with some diagonals:
    /// hexagons have the one from upper right to lower left.
    fn links(&self) -> Vec<(String, String)> {
        let mut rng = Rng::new(self.seed);
        let wrapped = |site: Site| {
            Site::new(if self.wraps { site.x % (self.last.x + 1) } else { site.x }, site.y)
        };
        let mut pairs = Vec::new();
        for (x, y) in (0..=self.last.y).flat_map(|y| (0..=self.last.x).map(move |x| (x, y))) {
            let corners = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            let [here, right, below, across] = corners.map(|(x, y)| wrapped(Site::new(x, y)));
            let is_whole = [here, right, below, across].iter().all(|&site| self.holds(site));
            let is_turned = match self.tiling {
                Tiling::Irregular => is_whole && (x + y) % 2 == 0 && chance(&mut rng, 0.35),
                Tiling::Octagons => (x + y) % 2 == 0,
                Tiling::RandomDiagonals => chance(&mut rng, 0.5),
                _ => false,
            };
            pairs.extend([[here, right], [here, below]]);
            match self.tiling {
                Tiling::Squares => {}
                Tiling::Diagonals => pairs.extend([[here, across], [right, below]]),
                _ => pairs.push(if is_turned { [here, across] } else { [right, below] }),
            }
        }
        pairs.retain(|pair| pair.iter().all(|&site| self.holds(site)));
        // A lattice has linked the rest already, which is far quicker.
        let is_native =
            |&[one, other]: &[Site; 2]| self.tiling.lattice().around(one).any(|near| near == other);
        pairs.retain(|pair| self.tiling == Tiling::Irregular || !is_native(pair));
        pairs.into_iter().map(|[one, other]| (one.name(), other.name())).collect()
    }

    /// Its regions are `side0` and on, `corner0` and on, and each side's halves, `half0` and on.
    pub(super) fn board(&self) -> Result<Board, SetupError> {
        let lattice = self.tiling.lattice();
        let mut board = match self.tiling {
            Tiling::Irregular => {
                Board::points(self.sites().map(|site| (site, site.name(), lattice.centre(site))))
            }
            _ => Board::lattice(lattice, self.last.x + 1, self.last.y + 1, |site| self.holds(site)),
        };
        let count = self.side_count();
        for side in 0..count {
            let is_on = |site: Site, side: usize| self.sides_at(site)[side % count];
            let is_corner = |site: Site| is_on(site, side + 1) || is_on(site, side + count - 1);
            let is_bare = |site: Site| self.has_bare_corners && is_corner(site);
            board = board.region(format!("side{side}"), |site| is_on(site, side) && !is_bare(site));
            board = board
                .region(format!("corner{side}"), |site| is_on(site, side) && is_on(site, side + 1));
        }
        for half in (0..8).filter(|_| self.outline == Outline::Rhombus) {
            let (side, last) = (half / 2, self.last);
            let is_on = |site: Site| {
                let past_the_middle = [
                    2 * site.x - last.x,
                    2 * site.y - last.y,
                    last.x - 2 * site.x,
                    last.y - 2 * site.y,
                ];
                self.edges(site)[side] && past_the_middle[side] * [-1, 1][half % 2] >= 0
            };
            board = board.region(format!("half{half}"), is_on);
        }
        for (number, &(colour, centre)) in self.islands.iter().enumerate() {
            let touches =
                |site: Site| site == centre || lattice.around(centre).any(|near| near == site);
            board = board.island(format!("island{number}"), colour, touches);
        }
        board.links(self.links()).build()
    }

    pub(super) fn with_start(&self, rules: RulesBuilder) -> RulesBuilder {
        rules.start_with(|board, cell| {
            let is_here = |(site, _): &&(Site, Stone)| site.name() == board.name(cell);
            self.stones.iter().find(is_here).map(|&(_, stone)| stone)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_sides_go_once_round_the_rim_and_differ_in_length() {
        let layouts = (0..300).map(|seed| Layout::draw(&mut Rng::new(seed)));
        let mut most_unequal = 0;
        for layout in layouts.filter(|layout| layout.uneven_sides.is_some()) {
            let sides = layout.uneven_sides.as_ref().unwrap();
            for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
                assert_eq!(side.last(), next.first());
                let touch = |pair: &[Site]| {
                    layout.tiling.lattice().around(pair[0]).any(|near| near == pair[1])
                };
                assert!(side.len() >= 2 && side.windows(2).all(touch), "{layout:?}");
                most_unequal = most_unequal.max(side.len() / next.len());
            }
            let rim = layout.sites().filter(|&site| layout.edges(site).contains(&true));
            assert_eq!(sides.iter().map(|side| side.len() - 1).sum::<usize>(), rim.count());
        }
        assert!(most_unequal >= 2);
    }
}
