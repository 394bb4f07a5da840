//! What a mistake in a rule file is told as.

use rstest::rstest;

#[rstest]
#[case("base = 'hex'\n[bord]", (2, 2), "unknown key 'bord' (did you mean 'board'?)")]
#[case("[board]\ntiling = 'hexagon'", (2, 10), "did you mean 'hexagons'?")]
#[case("[goals.a]\njoin = ['top', 'botom']", (2, 16), "did you mean 'bottom'?")]
#[case("base = 'havanna'", (1, 8), "did you mean 'havannah'?")]
#[case("base = 'havannah'\n[goals.frok]\ncount = 4", (2, 8), "did you mean 'fork'?")]
#[case("base = 'havannah'\n[goals.fork]\ncount = 7", (3, 9), "cannot join 7")]
#[case("base = 'havannah'\n[goals.ring]\ncount = 2", (3, 9), "is no join")]
#[case("base = '../secret.toml'", (1, 8), "never a file")]
#[case("format = 2\nnew = 1", (1, 10), "has format 2")]
#[case("size = ", (1, 8), "")]
#[case("size = 'big'", (1, 8), "a whole number")]
#[case("size = 500\ngoals.a.join = 'sides'", (1, 8), "no size 500")]
#[case("sizes = [1, 2000000000]", (1, 9), "from 1 to 53")]
#[case("size = 5", (1, 1), "can never be won")]
#[case("size = 3\nboard.holes = 'a2 b2 c2'\n[goals.a]\njoin = 'top bottom'", (3, 8), "can never be won")]
#[case("[goals.a]\njoin = 'top left'", (1, 8), "over at once: a1 wins")]
#[case("base = 'hex'\nopening.blue = 'left'", (1, 1), "over before its first move")]
#[case("base = 'hex'\nopening.blue = 'a1'\nopening.red = 'b2 a1'", (3, 15), "a1 cannot be both blue and red")]
#[case("base = 'hex'\nturn.stones = 9", (2, 15), "from 1 to 4")]
#[case("base = 'hex'\nturn.bans = ['crosscut']", (2, 13), "needs the tiling squares")]
#[case("base = 'hex'\ngoals.loop.round = 'left-right'", (2, 20), "wraps that way")]
#[case("base = 'y'\nboard.shape = 'hexagon'", (2, 15), "does not fit this board")]
#[case("board.picture = \"\"\"\n. .\n. .\"\"\"", (1, 17), "row 2 of the picture")]
#[case("[goals.\"<b>\"]\njoin = 'sides'", (1, 8), "letters, digits")]
fn a_mistake_gets_its_place_and_its_cause(
    #[case] text: &str,
    #[case] place: (usize, usize),
    #[case] cause: &str,
) {
    let error = hexkin::registry().read_rule_file("test", text).unwrap_err();
    let hexkin::SpecError::RuleFile { line, column, problem } = &error else { panic!("{error}") };
    assert!((*line, *column) == place && problem.contains(cause), "{error}");
}

#[test]
fn a_huge_file_is_refused() {
    let error = hexkin::registry().read_rule_file("test", &"#".repeat(1 << 20)).unwrap_err();
    assert!(error.to_string().contains("64 KiB"), "{error}");
}
