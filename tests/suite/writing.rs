//! Writing games, and never losing what a file held.

use hexkin::record::{Entry, Format, WriteError, read_games};
use hexkin::{Concession, Game, Move, Position, Record, Registry, Rng, Seat};
use proptest::prelude::*;
use rstest::rstest;

use crate::program::Sandbox;
use crate::reading::entry;
use crate::support::{game, seeded};

/// A game with every kind of start, move and end.
fn any_game(registry: &Registry, rng: &mut Rng) -> Game {
    let kind = &registry.games()[rng.below(registry.games().len())];
    let size = rng.pick(&kind.sizes().iter().take(4).collect::<Vec<_>>()).unwrap();
    let rows = if kind.sizes().allows_oblong() { size + rng.below(2) as i32 } else { size };
    let options = ["", "", ",swap=off"][rng.below(3)];
    let mut game =
        Game::new(&registry.rules(&format!("{}:{size}x{rows}{options}", kind.name())).unwrap());
    while let Some(mv) = game.position().random_move(rng).filter(|_| !game.is_over()) {
        let seat = Seat::BOTH[rng.below(2)];
        let _refused = match rng.below(if game.can_swap() { 4 } else { 100 }) {
            0 => game.play(Move::Swap),
            1 => game.play(Move::SwapPieces),
            4 => game.play(Move::Resign),
            5 => game.concede(seat, [Concession::Time, Concession::Forfeit][rng.below(2)]),
            6 => game.play(Move::Pass),
            7 => break,
            8 if game.position() != &Position::new(game.rules()) => {
                game = Game::from_position(game.position().clone());
                continue;
            }
            _ => game.play(mv),
        };
    }
    game
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_game_survives_each_format_that_can_hold_it(seed: u64, name in "[^\r]{0,8}", comment in r"[\]\[\\();a \nFGM<é]{0,20}") {
        let registry = crate::examples::games().into_iter().fold(hexkin::registry(), Registry::with);
        let mut original = Entry::from(any_game(&registry, &mut Rng::new(seed)));
        if seed % 2 == 0 {
            original.notes.second = Some(name);
            original.notes.comments.insert(original.game.moves().len(), comment);
        }
        for format in [Format::Json, Format::Sgf, Format::Moves, Format::Link] {
            let written = match original.write(format) {
                Ok(written) => written,
                Err(error) => {
                    let is_hex = original.game.rules().spec().name() == "hex";
                    prop_assert!(format != Format::Json && format != Format::Sgf);
                    prop_assert!(original.game.setup().is_some() || format == Format::Link && !is_hex, "{error}");
                    continue;
                }
            };
            let read: Vec<Entry> = read_games(written.text.as_bytes(), &registry).map(Result::unwrap).collect();
            prop_assert!(read.len() == 1 && read[0].is_whole(), "{read:?}");
            prop_assert_eq!(read[0].game.moves(), original.game.moves(), "{}", written.text);
            let is_equal = (Record::of(&read[0].game), &read[0].notes) == (Record::of(&original.game), &original.notes);
            prop_assert_eq!(is_equal, written.left_out.is_empty(), "{:?}", written);
            prop_assert!(is_equal || format == Format::Moves || format == Format::Link);
        }
    }
}

#[rstest]
#[case(
    "hex:4x3 a2 swap b2 pass resign",
    Format::Sgf,
    "GM[11]SZ[4:3]RE[B+Resign];B[a2];W[swap-sides];W[b2];B[pass];W[resign])\n"
)]
#[case("nex:3 a1/b2", Format::Sgf, "]HK[nex:3]HV[1];B[a1/b2])\n")]
#[case(
    "hex:5 b1 swap-pieces c3 resign",
    Format::Link,
    "https://hexworld.org/board/#5c1,b1:sc3:rw\n"
)]
fn games_are_written_as_other_programs_expect(
    #[case] line: &str,
    #[case] format: Format,
    #[case] end: &str,
) {
    let text = Entry::from(game(line)).write(format).unwrap().text;
    assert!(text.ends_with(end), "{text}");
}

#[test]
fn a_link_has_one_sign_for_a_resignation_whether_it_was_a_move_or_stated() {
    let link = entry("(;GM[11]SZ[5]RE[B+];B[a1])").write(Format::Link).unwrap().text;
    assert_eq!(Record::of(&entry(link).game), Record::of(&game("hex:5 a1 resign")));
}

#[test]
fn a_set_up_position_is_never_written_as_another_game() {
    assert_eq!(entry("(;GM[11]AB[a1])").write(Format::Moves), Err(WriteError::Setup));
}

const NOTED: &str = r"PB[Аня <b>]PW[Bo \]]DT[2026-01-02]RE[W+T]EV[Cup]C[Two
lines \\];B[a1]BL[590.5]C[Odd];W[b2])";

#[test]
fn names_dates_results_and_comments_survive_sgf_to_json_to_sgf() {
    let sandbox = Sandbox::new();
    sandbox.write("in.sgf", format!("(;GM[11]SZ[3]{NOTED}\n").repeat(2));
    let ran = sandbox.run("convert in.sgf --output games.jsonl");
    assert_eq!((ran.status, &ran.err[..]), (Some(0), ""));
    assert!(
        sandbox
            .read("games.jsonl")
            .contains(r#""notes":{"first":"Аня <b>","second":"Bo ]","date":"2026-01-02""#)
    );
    assert_eq!(sandbox.run("convert games.jsonl --to sgf").ok().matches(NOTED).count(), 2);
}

#[test]
fn play_saves_sgf_and_keeps_the_notes_of_moves_that_are_taken_back() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;GM[11]SZ[3]PB[Ann];B[a1]C[kept];W[b2]C[undone])");
    sandbox.feed("play game.sgf --second human --save game.sgf", "undo\nc3\n").ok();
    let saved = sandbox.read("game.sgf");
    assert!(saved.ends_with("PB[Ann];B[a1]C[kept](;W[c3])(;W[b2]C[undone]))\n"), "{saved}");
}

#[rstest]
#[case("a.moves", "(;GM[11](;B[a1])(;B[a2]))", "convert a.moves -o a.moves", "variations")]
#[case("a.moves", "(;GM[11](;B[a1])(;B[a2]))", "show a.moves -o ./a.moves", "variations")]
#[case("a.sgf", "(;GM[11](;B[a1])(;B[z99]))", "play a.sgf --save a.sgf", "the warning")]
#[case("a.sgf", "(;GM[11];B[a1])(;GM[11];B[z99])", "convert a.sgf -o a.sgf", "would be lost")]
#[case("a.sgf", "(;GM[11];B[a1])(;GM[11])", "show a.sgf --pick 2 -o a.sgf", "other games")]
#[case("a.sgf", "(;GM[11];B[a1];W[a2])", "show a.sgf --after 1 -o a.sgf", "the rest of the game")]
#[case("a.sgf", "(;GM[11];B[a1];AB[c3])", "show a.sgf -o a.sgf", "the warning")]
#[case("a.sgf", "(;GM[11];B[a1])\nRegards", "show a.sgf -o a.sgf", "other text")]
#[case("a.sgf", "(;GM[11];B[a1])(;GM[11];B[z99])", "review a.sgf --all -o a.sgf", "would be lost")]
#[case("a.html", "(;GM[11];B[a1])", "review a.html --all -o a.html", "would be lost")]
#[case("a.txt", "hex:3 a1", "show a.txt -o a.txt", "the game")]
#[case("a.txt", "(;GM[11]PB[Ann])", "convert a.txt -o a.txt", "names")]
#[case(
    "a.json",
    r#"{"game":"y","moves":[],"mine":1}"#,
    "play a.json --save a.json",
    "the field 'mine'"
)]
fn a_source_is_never_overwritten_with_less(
    #[case] name: &str,
    #[case] text: &str,
    #[case] line: &str,
    #[case] loss: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox.run(line).fails_with(1, loss);
    assert_eq!(sandbox.read(name), text);
}

#[test]
fn converting_warns_of_what_is_left_out_and_goes_on_after_a_failure() {
    let ran = Sandbox::new()
        .feed("convert - --to link", "(;GM[11]SZ[3](;B[a1])(;B[a2]))\ny:3 a1\nhex:2 b2\n");
    assert_eq!(ran.out, "https://hexworld.org/board/#3c1,a1\nhttps://hexworld.org/board/#2c1,b2\n");
    assert!(ran.err.contains("left out: variations (1 of 3 games)"), "{ran:?}");
    ran.fails_with(1, "game 2: HexWorld has no board for y:3");
}
