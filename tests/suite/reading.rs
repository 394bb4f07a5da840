//! Reading games as other programs and people write them.

use std::io::{self, Read};

use hexkin::record::{Entry, Format, ReadError, read_games};
use hexkin::{Record, Rng};
use rstest::rstest;

use crate::program::{Sandbox, run};
use crate::support::{data, json_lines, rules};

pub fn entry(text: impl AsRef<[u8]>) -> Entry {
    let registry = hexkin::registry();
    let mut games: Vec<_> = read_games(text.as_ref(), &registry).collect();
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

fn summary(read: Result<Entry, ReadError>) -> String {
    let entry = match read {
        Ok(entry) => entry,
        Err(error) => return error.to_string(),
    };
    let record = Record::of(&entry.game);
    let mut words = vec![record.game];
    words.extend(record.setup.map(|setup| {
        format!(
            "[{}|{}|{}]",
            setup.stones.blue.join(" "),
            setup.stones.red.join(" "),
            setup.to_move
        )
    }));
    words.extend(record.moves);
    words.extend(record.winner.map(|winner| format!("= {winner:?} {}", record.by.join(" "))));
    words.extend(entry.warnings.iter().map(|_| "(warned)".to_owned()));
    words.join(" ").trim_end().to_owned()
}

pub fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_games(text.as_ref(), &hexkin::registry()).map(summary).collect()
}

pub fn read_as(spec: &str, text: &str) -> Vec<String> {
    read_games(text.as_bytes(), &hexkin::registry()).assuming(rules(spec)).map(summary).collect()
}

pub fn golem(header: &str, moves: &str) -> String {
    format!(
        "(;FF[4]EV[null]PB[One]PW[Two]{header}GC[ game #1]SO[http://www.littlegolem.com]{moves})"
    )
}

#[test]
fn every_typed_file_reads_as_the_clean_one() {
    let clean = read(std::fs::read(data("typed/clean.jsonl")).unwrap());
    assert!(clean[0].ends_with("a5 = First connection"), "{clean:?}");
    let files: Vec<_> =
        std::fs::read_dir(data("typed")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 16);
    for path in files {
        assert_eq!(read(std::fs::read(&path).unwrap()), clean, "{path:?}");
    }
}

#[rstest]
#[case::default_size(";B[k11]", "hex:11 k11")]
#[case::oblong("SZ[4:3];B[d1]", "hex:4x3 d1")]
#[case::sides("SZ[3];B[a2];W[swap-sides];W[b2]", "hex:3 a2 swap b2")]
#[case::plain_swap("SZ[3];B[a2];W[SWAP];W[b2]", "hex:3 a2 swap b2")]
#[case::pieces_meaning_sides("SZ[3];B[a2];W[swap-pieces];W[b2]", "hex:3 a2 swap b2")]
#[case::pieces("SZ[3];B[a2];W[swap-pieces];B[b2]", "hex:3 a2 swap-pieces b2")]
#[case::pieces_at_the_end("SZ[3];B[a2];W[swap-pieces]", "hex:3 a2 swap-pieces")]
#[case::out_of_turn("SZ[3];W[a1];B[a2];B[a3]", "hex:3 pass a1 a2 pass a3")]
#[case::empty_move("SZ[3];B[];W[a1]", "hex:3 pass a1")]
#[case::first_branch("SZ[3](;B[a1](;W[b1])(;W[c1]))(;B[c3])", "hex:3 a1 b1")]
#[case::setup("SZ[4:3]AB[a1][b2]AW[c1]PL[W];W[d1]", "hex:4x3 [a1 b2|c1|red] d1")]
#[case::setup_with_no_mover("SZ[3];AB[a1];W[c1]", "hex:3 [a1||red] c1")]
#[case::setup_in_mid_game("SZ[3];B[a1];W[b1];AE[a1]AB[c3];B[b2]", "hex:3 [c3|b1|blue] b2 (warned)")]
#[case::resigns_out_of_turn("SZ[3];B[a1];B[resign]", "hex:3 a1 = Second resignation")]
#[case::forfeit("SZ[3];B[a1];W[forfeit]", "hex:3 a1 = First forfeit")]
#[case::time("SZ[3]RE[W+Time];B[a1]", "hex:3 a1 = Second time")]
#[case::bare_result("SZ[3]RE[B+];B[a1]", "hex:3 a1 = First resignation")]
#[case::void("SZ[3]RE[Void];B[a1]", "hex:3 a1")]
#[case::agreed_draw("SZ[3]RE[0];B[a1]", "hex:3 a1 = Draw")]
#[case::result_names_a_colour(
    "SZ[3]RE[B+Resign];B[a1];W[swap-sides]",
    "hex:3 a1 swap = Second resignation"
)]
#[case::board_decides("SZ[1]RE[W+];B[a1]", "hex:1 a1 = First connection (warned)")]
#[case::moves_after_the_end(
    "SZ[2];B[a1];W[b1];B[a2];W[b2]",
    "hex:2 a1 b1 a2 = First connection (warned)"
)]
#[case::resigning_after_the_end("SZ[1];B[a1];W[resign]", "hex:1 a1 = First connection")]
#[case::small_letters("sz[3];b[A1]", "hex:3 a1")]
#[case::spelled_out("SiZe[3];Black[a1]", "hex:3 a1")]
#[case::spelled_out_in_one_case("SIZE[3];BLACK[a1];white[b2]", "hex:3 a1 b2")]
#[case::comment_with_a_game("SZ[3]C[as in\n(;GM[11\\];B[a2\\])];B[a1]", "hex:3 a1")]
fn sgf_traps(#[case] body: &str, #[case] expected: &str) {
    assert_eq!(read(format!("(;FF[4]GM[11]{body})")), [expected]);
}

#[rstest]
#[case(
    golem("SZ[5]RE[B]", ";W[ac];B[swap];W[cc];B[resign]"),
    "hex:5 a3 swap-pieces c3 resign = First resignation"
)]
#[case(golem("SZ[5]RE[W]", ";W[ac]"), "hex:5 a3 = Second resignation")]
#[case(golem("SZ[13]", ""), "hex:13")]
#[case(golem("SZ[4]RU[LG]", ";W[A1];B[swap];W[E1];B[G4]"), "havannah:4 a1 swap-pieces b5 g7")]
#[case("https://hexworld.org/board/#5x4r9c1,b1c3,d2:rb", "hex:5x4 b1 c3 d2 = Second resignation")]
#[case(
    "See <https://hexworld.org/board/#5n,b1:Sc3:p:rw>.",
    "hex:5 b1 swap c3 pass resign = Second resignation"
)]
#[case("hexworld.org/board/#5c1%2Cb1%3As:fb.", "hex:5 b1 swap-pieces = Second forfeit")]
#[case("http://trmph.com/hex/board#5,c1c1b3", "hex:5 a3 swap-pieces b3")]
#[case("http://www.trmph.com/hex/board#5,c1b3", "hex:5 c1 b3")]
#[case("hex:3 1) a1 - b1; (2) c1! 2... c2 # c3", "hex:3 a1 b1 c1 c2")]
#[case("Y, swap=off\n\n1: a1/b1\n\nThanks for the game!", "y:13,swap=off a1 b1")]
#[case(
    "Hex\nGame #2: hex: 3\nAnn against Bo\ra1-b1\rSwap-Pieces is no move here, as c3 shows",
    "game 1, line 5: move 3, 'Swap-Pieces': a swap is legal only in answer to the opening stone of a game"
)]
#[case("nex:3 a1?b1, c1 / c2 b1 + c2 / a1", "nex:3 a1/b1 c1/c2 b1+c2/a1")]
#[case("hex:3\na1\nswpa\n", "game 1, line 3: move 2, 'swpa': there is no cell 'swpa'")]
#[case("hex:3\na1\nthen I think\nb2", "game 1, line 3: 'then' is not a move")]
#[case("hex:1 a1 resign", "game 1, line 1: move 2, 'resign': the game is over")]
#[case(
    r#"{"game":"hex:3","moves":[],"winner":"first","notes":"mine"}"#,
    "hex:3 = First resignation"
)]
#[case(
    r#"{"game":"hex:1","moves":["a1"],"winner":"second"}"#,
    "hex:1 a1 = First connection (warned)"
)]
fn other_formats(#[case] text: String, #[case] expected: &str) {
    assert_eq!(read(text), [expected]);
}

#[rstest]
fn golem_does_not_escape_names(#[values("Two;]", "[x]y", "back\\", "a)(;B[")] name: &str) {
    let read = entry(golem("SZ[5]", ";W[ac]").replace("Two", name));
    assert_eq!((read.notes.second.as_deref(), read.game.moves().len()), (Some(name), 1));
}

const GAMES: [&str; 4] = [
    r#"{"game":"hex:2","moves":["a1"],"note":"} \" {"}"#,
    "(;FF[4]GM[11]SZ[2]C[a b];B[a1])",
    "hex:2 a1 # a b",
    "https://hexworld.org/board/#2c1,a1",
];

#[rstest]
fn files_read_alike_however_they_are_saved(#[values(0, 1, 2, 3)] format: usize) {
    let (one, other) = (GAMES[format], GAMES[(format + 1) % 4]);
    let utf_16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 8] = [
        format!("{one}\r\n\r\n{one}").into(),
        format!("{one}\r{one}\r").into(),
        format!("{one}\n{other}\n").into(),
        format!("\u{feff}{one}\n").repeat(2).into(),
        format!("Hex is fun (;-) {{see below}}:\n{one}\n{one}\nBye").into(),
        utf_16(format!("\u{feff}{one}\n{one}")),
        utf_16(format!("{one}\n{one}")),
        [b"Caf\xe9\n", one.as_bytes(), b"\n", one.as_bytes()].concat(),
    ];
    for file in files {
        assert_eq!(read(&file), ["hex:2 a1", "hex:2 a1"], "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn json_may_be_an_array_or_spread_out() {
    assert_eq!(read(format!("[\n{0},\n{0}\n]\n", GAMES[0])).len(), 2);
    assert_eq!(read(GAMES[0].replace(",", ",\n  ").repeat(2)), ["hex:2 a1", "hex:2 a1"]);
}

#[rstest]
#[case(b"(;GM[11]PB[Ren\xe9])", "René")]
#[case(b"(;GM[11]CA[windows-1251]PB[\xc0\xed\xff])", "Аня")]
fn names_in_old_encodings(#[case] file: &[u8], #[case] name: &str) {
    assert_eq!(entry(file).notes.first.unwrap(), name);
}

#[rstest]
#[case(0, r#"{"game":"hex:2","moves":["a1""#, "the record is cut short")]
#[case(0, r#"{"game":"hex:2","moves":["a"#, "the record is cut short")]
#[case(0, r#"{"game":"hex:2"}"#, "missing field `moves`")]
#[case(0, "rubbish", "this is not a JSON record")]
#[case(0, r#"{"game":"hex:2","moves":["a1","a1"]}"#, "move 2, 'a1': a1 is taken")]
#[case(
    0,
    r#"{"format":2,"game":"hex:2","moves":[]}"#,
    "the record has format 2, and this hexkin reads up to 1"
)]
#[case(1, "(;FF[4]GM[11];B[a", "the game is cut short")]
#[case(1, "(;FF[4]GM[11];B[a1];W", "the game is cut short")]
#[case(1, "(;FF[4]GM[11](;B[a1])(;B[a2]", "the game is cut short")]
#[case(1, "(;FF[4]GM[11];B a1(;W[a2]))", "expected a property such as B[a1], not 'B a1(;W[a2]))'")]
#[case(1, "(;FF[4]GM[11];B[a1];W[A1])", "move 2, 'A1': a1 is taken")]
#[case(1, "(;FF[4]GM[11]AB[z1])", "in the set-up position, there is no cell 'z1'")]
#[case(1, "(;FF[4]GM[1]SZ[19];B[pd])", "this is a game of Go, not a connection game")]
#[case(1, "(;FF[4]SZ[19];B[pd];W[dp])", "this is a game of Go, not a connection game")]
#[case(1, "(;FF[4]SZ[19]HA[2]AB[pd][dp];W[dd])", "this is a game of Go, not a connection game")]
#[case(1, "(;FF[4]GM[6])", "GM '6' is a game that hexkin does not know")]
#[case(1, "(;FF[4]HK[y:3]HV[2])", "the record has format '2', and this hexkin reads up to 1")]
#[case(2, "hex:2 a1 c9", "move 2, 'c9': there is no cell 'c9'")]
#[case(3, "https://hexworld.org/board/#2,a1:x", "move 2, ':x': a link has no move ':x'")]
#[case(3, "https://hexworld.org/board/", "the link holds no game: a size must follow its #")]
fn a_broken_game_spoils_no_other(
    #[case] format: usize,
    #[case] broken: &str,
    #[case] problem: &str,
) {
    let error = format!("game 2, line 2: {problem}");
    assert_eq!(
        read(format!("{0}\n{broken}\n{0}\n", GAMES[format])),
        ["hex:2 a1", &error, "hex:2 a1"]
    );
}

#[rstest]
fn no_game_is_an_error(#[values("", "[]", "hello", "()", "(;)", "Hex", "\u{feff}\n")] text: &str) {
    assert_eq!(read(text), [ReadError::NoGame.to_string()]);
}

#[rstest]
fn an_endless_game_is_refused(#[values("{\"a\":\"", "", "(;GM[11]C[", "hex:2 a1 # ")] start: &str) {
    let registry = hexkin::registry();
    let first = read_games(start.as_bytes().chain(io::repeat(b'x')), &registry).next();
    assert!(summary(first.unwrap()).contains("16 MiB"));
}

#[test]
fn the_game_after_one_that_is_too_large_is_read() {
    let games = read(format!("(;GM[11]C[{}])\n{}", "x".repeat(17 << 20), GAMES[1]));
    assert_eq!(games, ["game 1, line 1: a game may take up 16 MiB at most", "hex:2 a1"]);
}

#[test]
fn giving_up_the_search_for_the_next_game_says_that_the_rest_is_not_read() {
    let registry = hexkin::registry();
    let endless = b"(;GM[11]C[".chain(io::repeat(b'x'));
    let games: Vec<String> = read_games(endless, &registry).map(summary).collect();
    let expected = [
        "game 1, line 1: a game may take up 16 MiB at most",
        "game 2, line 1: no game begins within 64 MiB, so the rest is not read",
    ];
    assert_eq!(games, expected);
}

#[test]
fn variations_may_be_ten_thousand_deep() {
    let nested =
        |depth| format!("(;GM[11]{}{})\n{}", "(;N[x]".repeat(depth), ")".repeat(depth), GAMES[1]);
    assert_eq!(read(nested(10_000)), ["hex:11", "hex:2 a1"]);
    assert_eq!(
        read(nested(10_001)),
        ["game 1, line 1: variations may be 10000 levels deep at most", "hex:2 a1"]
    );
}

#[rstest]
fn an_archive_is_streamed_whatever_falls_on_the_edge_of_a_read(
    #[values(0, 1, 2, 3)] format: usize,
) {
    let line = format!("{}\r\n", GAMES[format]);
    let games = read(line.repeat(40_000) + &line.replace("a1", "z9"));
    assert!(games[..40_000].iter().all(|game| game == "hex:2 a1"));
    assert!(games[40_000].starts_with("game 40001, line 40001: move 1"), "{}", games[40_000]);
}

#[test]
fn mangled_files_give_games_or_errors_and_what_is_read_can_be_written() {
    let mut files: Vec<Vec<u8>> = std::fs::read_dir(data("typed"))
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .collect();
    files.extend(
        std::fs::read_dir(data("awkward"))
            .unwrap()
            .map(|file| std::fs::read(file.unwrap().path()).unwrap())
            .filter(|file| file.len() < 1000),
    );
    files.sort();
    let (registry, mut rng, mut games) = (hexkin::registry(), Rng::new(6), 0);
    for _ in 0..20_000 {
        let mut file = files[rng.below(files.len())].clone();
        for _ in 0..=rng.below(3) {
            let donor = &files[rng.below(files.len())];
            let (at, from) = (rng.below(file.len() + 1), rng.below(donor.len()));
            let end = file.len().min(at + rng.below(6));
            file.splice(at..end, donor[from..].iter().copied().take(rng.below(9)));
        }
        for read in read_games(&file[..], &registry).flatten() {
            games += 1;
            let again = entry(read.write(Format::Sgf).unwrap().text);
            assert_eq!(
                Record::of(&again.game),
                Record::of(&read.game),
                "{}",
                String::from_utf8_lossy(&file)
            );
        }
    }
    assert!(games > 1000);
}

#[test]
fn flags_pick_a_game_and_a_position() {
    let sandbox = Sandbox::new();
    sandbox.write("club.txt", "hex:3 z9\ny:4 a1 b1 c1 resign\n");
    let record = sandbox.run("show club.txt --pick 2 --after 2 --json").json();
    assert_eq!(
        (&record["moves"], &record["winner"]),
        (&serde_json::json!(["a1", "b1"]), &serde_json::Value::Null)
    );
    sandbox.run("show club.txt").fails_with(1, "club.txt: game 1, line 1: move 1");
    sandbox.run("show club.txt --pick 3").fails_with(1, "club.txt has no game 3: it holds 2");
    sandbox.run("show club.txt --pick 2 --after 5").fails_with(1, "the game has 4");
    assert_eq!(run("perft 'https://hexworld.org/board/#2c1,a1:s' --depth 1").ok(), "3\n");
}

#[rstest]
fn moves_without_a_spec_ask_for_the_flag(
    #[values("Tuesday\n1. a1 b2\n", "(;SZ[3];B[a1];W[b2])")] file: &str,
) {
    Sandbox::new().feed("replay -", file).fails_with(1, "--game");
    let records = json_lines(&Sandbox::new().feed("replay - --game hex:3 --json", file).ok());
    assert_eq!((records.len(), &records[0]["moves"]), (1, &serde_json::json!(["a1", "b2"])));
}
