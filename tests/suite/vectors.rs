//! The rules against boards, games and counts that other programs agree on.

use hexkin::{Game, Point, Record};
use rstest::rstest;

use crate::support::*;

#[rstest]
fn boards(
    #[values("hex-3", "hex-4x3", "y-4", "havannah-3", "pex-3", "pex-8", "atoll-7", "atoll-11")]
    name: &str,
) {
    let expected = json(&format!("vectors/boards/{name}.json"));
    let rules = rules(expected["game"].as_str().unwrap());
    let board = rules.board();
    let names = |cells: &[_]| sorted(cells.iter().map(|&cell| board.name(cell)));

    let cells = expected["cells"].as_array().unwrap();
    assert_eq!(board.cell_count(), cells.len());
    for entry in cells {
        let cell = board.cell(entry["name"].as_str().unwrap()).unwrap();
        assert_eq!(names(board.neighbours(cell)), sorted(strings(&entry["neighbours"])), "{entry}");
        let corners: Vec<[f64; 2]> = serde_json::from_value(entry["polygon"].clone()).unwrap();
        assert_eq!(board.polygon(cell).len(), corners.len());
        for [x, y] in corners {
            let matches = |corner: &Point| corner.distance(Point::new(x, y)) < 0.002;
            assert!(board.polygon(cell).iter().any(matches), "{entry}");
        }
    }

    let regions = expected["regions"].as_array().unwrap().iter();
    assert_eq!(
        sorted(board.regions().iter().map(|region| (region.name(), names(region.cells())))),
        sorted(regions.map(|r| (r["name"].as_str().unwrap(), sorted(strings(&r["cells"]))))),
    );
}

#[rstest]
fn games(#[values("hex", "y", "havannah", "pex", "atoll", "nex")] name: &str) {
    let registry = hexkin::registry();
    for vector in vectors_of("games.jsonl", name) {
        let mut game = Game::new(&registry.rules(vector["game"].as_str().unwrap()).unwrap());
        game.play_all(strings(&vector["moves"]))
            .unwrap_or_else(|error| panic!("{error}: {vector}"));
        let record = serde_json::to_value(Record::of(&game)).unwrap();
        assert_eq!(
            (&record["winner"], &record["by"]),
            (&vector["winner"], &vector["by"]),
            "{vector}"
        );
    }
}

#[rstest]
fn illegal_games(#[values("hex", "y", "havannah", "pex", "atoll", "nex")] name: &str) {
    for vector in vectors_of("illegal.jsonl", name) {
        let moves = strings(&vector["moves"]);
        let (last, legal) = moves.split_last().unwrap();
        let mut game = Game::new(&rules(vector["game"].as_str().unwrap()));
        game.play_all(legal).unwrap();
        let before = game.position().clone();
        let error = game.play_text(last).expect_err(&vector.to_string());
        assert_eq!(error.number, moves.len());
        assert_eq!((game.position(), game.moves().len()), (&before, legal.len()));
    }
}

#[rstest]
fn perft(#[values("hex:", "y:", "havannah:", "pex:", "atoll:", "nex:")] name: &str) {
    let all = json("vectors/perft.json");
    let mut tables =
        all.as_object().unwrap().iter().filter(|(spec, _)| spec.starts_with(name)).peekable();
    assert!(tables.peek().is_some());
    for (spec, counts) in tables {
        for (index, count) in counts.as_array().unwrap().iter().enumerate() {
            assert_eq!(
                game(spec).perft(index + 1),
                count.as_u64().unwrap(),
                "{spec} at {}",
                index + 1
            );
        }
    }
}

#[rstest]
#[case("hex:3 a1", "a1", "a1 is taken")]
#[case("hex:3", "d1", "there is no cell 'd1'")]
#[case("hex:3 a1 b1", "swap", "only in answer to the opening stone")]
#[case("hex:3 pass", "swap", "only in answer to the opening stone")]
#[case("hex:3,swap=off a1", "swap", "the pie rule is off")]
#[case("hex:4x3 a1", "swap-pieces", "no mirror")]
#[case("hex:3", "a1/b1", "too many cells")]
#[case("pex:3", "b2", "did you mean b2y or b2g?")]
#[case("nex:3", "a1", "it must also put a neutral stone on an empty cell")]
#[case("nex:3", "a1+b1", "after a1 this move needs '/'")]
#[case("nex:3", "a1/", "a cell's name is missing")]
#[case("nex:3 a1/b1 c1/a2", "b1+a2/b1", "b1 is picked twice")]
#[case("nex:3 a1/b1 c1/a2", "b1+a2/c1", "c1 is not your stone")]
fn an_illegal_move_says_why(#[case] before: &str, #[case] mv: &str, #[case] why: &str) {
    let message = game(before).play_text(mv).unwrap_err().to_string();
    assert!(message.contains(why) && message.contains(mv), "{message}");
}
