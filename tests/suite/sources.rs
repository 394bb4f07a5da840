//! What the players' other programs write: sites' archives, engines' SGF, and lists with more in them.

use std::io::{Read, Write};

use flate2::{Compression, write::GzEncoder};
use hexkin::record::{Format, read_games};
use rstest::rstest;
use serde_json::{Value, json};

use crate::program::Sandbox;
use crate::reading::{entry, golem, read, read_as};
use crate::support::{data, json_lines, sorted, strings};

fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A file as it is, and as it may be saved again without changing what it means.
fn resaved(name: &str, file: Vec<u8>) -> Vec<Vec<u8>> {
    let lines: Vec<&[u8]> = file.split(|&byte| byte == b'\n').collect();
    let mut files = vec![file.clone()];
    if !name.ends_with(".gz") {
        let marked = ["\u{feff}".as_bytes(), &file].concat();
        files.extend([lines.join(&b"\r\n"[..]), lines.join(&b'\r'), marked, gzip(&file)]);
    }
    if file.is_ascii() && !name.ends_with(".json") {
        files.extend([file.to_ascii_lowercase(), file.to_ascii_uppercase()]);
    }
    files
}

#[test]
fn every_awkward_file_reads_as_expected_however_it_is_saved() {
    let samples = json_lines(&std::fs::read_to_string(data("awkward/expected.jsonl")).unwrap());
    assert_eq!(samples.len(), 27);
    let sandbox = Sandbox::new();
    for expected in samples {
        let name = expected["file"].as_str().unwrap();
        let args = expected.get("args").map(|args| strings(args).join(" ")).unwrap_or_default();
        let files = resaved(name, std::fs::read(data("awkward").join(name)).unwrap());
        let mut line = format!("replay --json {args}");
        for (index, file) in files.iter().enumerate() {
            sandbox.write(&index.to_string(), file);
            line += &format!(" {index}");
        }
        let found = json_lines(&sandbox.run(&line).out);
        let games = if name == "list-a-game-a-line.txt" { 2 } else { 1 };
        assert_eq!(found.len(), games * files.len(), "{name}");
        for found in found.into_iter().step_by(games) {
            if let Some(game) = expected["refused_as"].as_str() {
                assert!(found["error"].as_str().unwrap().contains(game), "{found}");
                continue;
            }
            let summary = |record: &Value| {
                let stones =
                    ["blue", "red"].map(|side| sorted(strings(&record["stones"][side])).join(" "));
                (record["game"].clone(), record["winner"].clone(), stones)
            };
            assert!(found.get("error").is_none(), "{name}: {found}");
            assert_eq!(summary(&found), summary(&expected), "{name}");
            let text = expected["holds"].as_str().unwrap_or_default();
            assert!(found.to_string().contains(text), "{name}: {found}");
        }
    }
}

#[rstest]
#[case::old_hexgui("(;AP[HexGui:0.6]GM[11]SZ[3];B[a2];W[swap-pieces])", "hex:3 a2 swap")]
#[case::new_hexgui("(;AP[HexGui:0.10]GM[11]SZ[3];B[a2];W[swap-pieces])", "hex:3 a2 swap-pieces")]
#[case::swap_after_a_pass(
    "(;GM[11]SZ[3];B[pass];W[a2];B[swap-pieces];W[c3])",
    "hex:3 [b1||red] c3 (warned)"
)]
#[case::swap_of_a_set_up_stone(
    "(;GM[11]SZ[3];AB[a2];W[swap-sides];W[c3])",
    "hex:3 [a2||red] c3 (warned)"
)]
#[case::two_letter_cells("(;GM[11]SZ[4]AB[aa];W[dc];B[AD])", "hex:4 [a1||red] d3 a4")]
#[case::rectangle("(;GM[11]SZ[4]AB[c2:b1]AW[ad:bd])", "hex:4 [b1 c1 b2 c2|a4 b4|blue]")]
#[case::no_pie_rule("(;GM[11]SZ[3]HA[1.5];B[a1];W[pass])", "hex:3,swap=off a1 pass")]
#[case::whole_handicap("(;GM[11]SZ[3]HA[0];B[a1])", "hex:3 a1")]
#[case::stray_line("(;GM[11]SZ[3];B[a1]\n  -- cut (here) --\n;W[b1]\n...)", "hex:3 a1 b1")]
#[case::stray_move("(;GM[11]SZ[3];B[a1]\nor c3\n;W[b1])", "hex:3 a1 b1 (warned)")]
#[case::quoted_mail("(;GM[11]SZ[3];B[a1]\n> ;W[b1])", "hex:3 a1 b1")]
#[case::no_first_semicolon("(GM[11]SZ[3](B[a1])(B[b1]))", "hex:3 a1")]
#[case::morat(
    "(;FF[4]GM[y]AP[morat:1]SZ[3]RE[B+R]\n ;W[a1];B[b1]\n)",
    "y:3 a1 b1 = Second resignation"
)]
#[case::benzenes_referee(
    "(\n;GM[11]SZ[3]RE[W+]US[twogtp.py];B[b2];W[swap-pieces];W[resign])",
    "hex:3 b2 swap resign = Second resignation"
)]
#[case::castro("(;GM[Havannah]SZ[4];W[a1];B[swap];W[g7])", "havannah:4 a1 swap-pieces g7")]
#[case::six(
    "BoardSize: 4x3\nFirst: V\nSwap: 0\nMoves:\n  1. D1 (0 ms) B2 (51 ms)\n  2. Resign (7 ms)",
    "hex:4x3,swap=off d1 b2 resign = Second resignation"
)]
#[case::six_swaps_pieces(
    "BoardSize: 3x3\nFirst: V\nSwap: 1\nMoves:\n  1. A2 (0 ms) Swap (2 ms)\n  2. Forfeit (1 ms)\n",
    "hex:3 a2 swap-pieces = Second forfeit"
)]
#[case::six_with_red_first(
    "BoardSize: 3x3\nFirst: H\nSwap: 1\nMoves:\n  1. A2 (0 ms) Swap (2 ms)\n  2. C3 (1 ms)\n",
    "hex:3 [b1||red] c3 (warned)"
)]
#[case::six_with_a_diagram(
    "InitialBoard: \n  A B C \n 1 . V . 1\n  2 H . . 2\n     A B C \n\nFirst: H\nSwap: 0\nMoves:\n  1. C1 (0 ms)",
    "hex:3x2,swap=off [b1|a2|red] c1"
)]
#[case::six_swaps_an_oblong_board(
    "BoardSize: 4x3\nFirst: V\nSwap: 1\nMoves:\n  1. D1 (0 ms) Swap (2 ms)\n  2. B4 (1 ms)\n",
    "hex:4x3 d1 swap d2"
)]
#[case::hexworld_swaps_an_oblong_board(
    "https://hexworld.org/board/#5x4c1,b1:sa5d2:rb",
    "hex:5x4 b1 swap e1 b4 resign = Second resignation"
)]
#[case::label_after_a_spec("hex:3\nMoves played: c1\nMove 2: b2", "hex:3 c1 b2")]
#[case::times("hex:3 1. a2 (1m 20.5s) b2 [0:03]\n(2) c3 {4 sec}", "hex:3 a2 b2 c3")]
#[case::swap_header("hex:3\nSwap: 1\nMoves:\na1 b1", "hex:3 a1 b1")]
fn other_writers(#[case] file: &str, #[case] expected: &str) {
    assert_eq!(read(file), [expected]);
}

#[rstest]
#[case::label("hex:3", "Moves: c1\nb2 c2", &["hex:3 c1 b2 c2"])]
#[case::any_label("hex:3", "Partie: c1 b2\nc2", &["hex:3 c1 b2 c2"])]
#[case::labelled_games("hex:3", "Game 1: c1 b2\nGame 2: a1", &["hex:3 c1 b2", "hex:3 a1"])]
#[case::times("hex:3", "1. a2 (12 s) c3 (3 s)\n2. b1", &["hex:3 a2 c3 b1"])]
#[case::header("hex:3", "Swap: 0\n1. a2 (12 ms)", &["hex:3,swap=off a2"])]
#[case::a_game_a_line("hex:2", "a1 b1 a2\n\nb1 a1 b2", &["hex:2 a1 b1 a2 = First connection", "hex:2 b1 a1 b2 = First connection"])]
#[case::a_turn_a_line("hex:2", "a1 b1\na2", &["hex:2 a1 b1 a2 = First connection"])]
#[case::lines_that_clash("hex:5", "a1 b1 c1\nb1 a2 a3", &["hex:5 a1 b1 c1 (warned)", "hex:5 b1 a2 a3"])]
#[case::colours("hex:3", "B a1, W b1, B c1, W resign", &["hex:3 a1 b1 c1 resign = First resignation"])]
#[case::a_wrong_colour("hex:3", "b a1,b b1", &["game 1, line 1: move 2, 'b1': it is marked as black's, but white is to move"])]
#[case::run_together("hex:11", "a10k11b2", &["hex:11 a10 k11 b2"])]
#[case::pex_run_together("pex:3", "a1yb2gc3y", &["pex:3 a1y b2g c3y"])]
#[case::katahex("hex", "(;FF[4]GM[1]SZ[4:3]RU[x];B[da];W[];B[tt];W[ac])", &["hex:4x3 d1 pass pass a3"])]
#[case::large_katahex("hex,swap=off", "(;GM[1]SZ[30];B[aA])", &["hex:30,swap=off a27"])]
#[case::go("y:9", "(;GM[1]SZ[9];B[aa])", &["game 1, line 1: this is a game of Go, not a connection game"])]
#[case::castro_with_no_name("havannah", "(;FF[4]SZ[3]\n;W[a1];B[c3])", &["havannah:3 a1 c3"])]
fn with_the_game_named(#[case] spec: &str, #[case] file: &str, #[case] expected: &[&str]) {
    assert_eq!(read_as(spec, file), expected);
}

#[rstest]
#[case::before_a_list("So c1, said I\nb2 c2", "game 1: line 1: 'So c1, said I' may hold a move")]
#[case::after_a_list("a1 b1\n\nand then he played c3", "game 1: line 3: 'and then he played c3'")]
#[case::after_a_spec("hex:3\nWe opened with c1\nb2", "game 1: line 2: 'We opened with c1'")]
#[case::after_a_number_sign("hex:3\nGame #7: a2 b2\nc3", "game 1: line 2: 'Game #7: a2 b2'")]
#[case::full_width("ａ１ ｂ１\nc1 c2", "game 1: line 1: 'ａ１ ｂ１' may hold a move")]
#[case::cyrillic("hex:3 b1\nс3 а2", "game 1: line 2: 'с3 а2' may hold a move")]
#[case::spaced("1. a 1, b 1\nc1 c2", "game 1: line 1: '1. a 1, b 1' may hold a move")]
#[case::unclosed_comment(
    "(;GM[11];B[a1]C[good\n;W[b1];B[c1])",
    "game 1: line 2: ';W[b1]' is read as part of C, whose ] may be missing"
)]
#[case::closed_too_early("(;GM[11];B[a1])\n;W[bc])", "input: line 2: ';W[bc])' may hold a move")]
#[case::broken_link("https://hexworld.org/board/#5c1,a1b1\nc1d1", "input: line 2: 'c1d1' may hold")]
#[case::list_after_a_game("(;GM[11];B[a1])\n\nb1 b2", "input: line 3: 'b1 b2' may hold a move")]
#[case::after_the_end("(;GM[11]SZ[1];B[a1]\n;W[pass])", "game 1: line 2: the game ended at move 1")]
fn no_move_is_dropped_in_silence(#[case] file: &str, #[case] warning: &str) {
    for command in ["replay", "show"] {
        let ran = Sandbox::new().feed(&format!("{command} - --game hex"), file);
        assert!(ran.status == Some(0) && ran.err.contains(warning), "{ran:?}");
        assert_eq!(ran.err.lines().count(), 1, "{ran:?}");
    }
}

#[rstest]
#[case::comments("# a 1\nhex:3 a1 # or b2\n# not c3\nb1")]
#[case::prose("It was a 3 hour game.\nhex:3 a1 b1")]
#[case::quoted_move(r"(;GM[11]SZ[3];B[a1]C[not ;B[c3\]];W[b1])")]
fn text_that_hides_no_move_gets_no_warning(#[case] file: &str) {
    assert_eq!(read(file), ["hex:3 a1 b1"]);
}

#[test]
fn lines_that_are_one_game_or_several_name_the_flag_that_decides() {
    let convert = |flag: &str| {
        Sandbox::new().feed(&format!("convert - --game hex:5 --to moves {flag}"), "a1 b1 c1\nd1 e1")
    };
    assert!(convert("").err.contains("--lines joined or --lines separate"));
    for (how, games) in
        [("joined", "hex:5 a1 b1 c1 d1 e1\n"), ("separate", "hex:5 a1 b1 c1\nhex:5 d1 e1\n")]
    {
        let ran = convert(&format!("--lines {how}"));
        assert_eq!((&ran.out[..], &ran.err[..]), (games, ""));
    }
}

#[rstest]
#[case::game("y:5", "hex:5 a1", Some("hex:5"))]
#[case::size("hex:7", "(;GM[11]SZ[5];B[a1])", Some("hex:5"))]
#[case::size_of_katahex("hex:7", "(;GM[1]SZ[5];B[aa])", Some("hex:5"))]
#[case::variant("hex,misere=on", r#"{"game":"hex:5","moves":[]}"#, Some("hex:5"))]
#[case::no_variant("hex", "hex:5,misere=on a1", Some("hex:5,misere=on"))]
#[case::pie_rule("hex,swap=off", "https://hexworld.org/board/#5c1,a1", Some("hex:5"))]
#[case::the_same("HEX:5", "hex:5 a1", None)]
#[case::any_size_and_pie_rule("hex", "hex:5,swap=off a1", None)]
fn a_file_of_another_game_than_the_flag_names_is_refused(
    #[case] flag: &str,
    #[case] file: &str,
    #[case] found: Option<&str>,
) {
    for command in ["replay", "show", "convert", "stats"] {
        let ran = Sandbox::new().feed(&format!("{command} - --game {flag}"), file);
        match found {
            Some(game) => {
                ran.fails_with(1, &format!("of {game}, not of {flag}, which --game names"))
            }
            None => drop(ran.ok()),
        }
    }
}

#[test]
fn a_typed_game_must_agree_with_the_flag_too() {
    let ran = Sandbox::new().run("show y:5 a1 --game hex");
    ran.fails_with(1, "this is a game of y:5, not of hex, which --game names");
}

#[rstest]
fn morats_search_is_kept_as_variations(#[values(Format::Json, Format::Sgf)] format: Format) {
    let file = std::fs::read(data("awkward/morat-search-tree.sgf")).unwrap();
    let written = entry(file).write(format).unwrap().text;
    assert_eq!(read(&written), ["hex:3 b2 a1"]);
    assert_eq!(written.matches("AgentMCTS").count(), 4, "{written}");
}

#[test]
fn a_record_with_two_lists_of_moves_is_refused() {
    let record = r#"{"game":"hex:3","moves":["a1"],"moves":["b1"]}"#;
    assert_eq!(read(record), ["game 1, line 1: duplicate field `moves`"]);
}

#[test]
fn warnings_are_few_however_many_lines_earn_one() {
    let warnings = entry(format!("hex:3\n{}a1", "we talked of c3\n".repeat(5000))).warnings;
    assert_eq!(warnings[10..], ["line 12: there is more to warn of, from here on"]);
}

#[rstest]
#[case::shift_jis(b"Shift_JIS", b"\x95\x5c", "表")]
#[case::big5(b"Big5", b"\xa4\x5d", "也")]
#[case::also_valid_as_utf_8(b"gb2312", b"\xc4\xbe", "木")]
fn a_named_encoding_is_decoded_before_parsing(
    #[case] label: &[u8],
    #[case] bytes: &[u8],
    #[case] text: &str,
    #[values(1, 5000)] count: usize,
) {
    let name = &bytes.repeat(count)[..];
    let game = [b"(;GM[11]PB[", name, b"]CA[", label, b"];B[a1]C[", name, b"]\n;W[b1])"].concat();
    assert_eq!(entry(&game).notes.first.unwrap(), text.repeat(count));
    let broken = [&game[..game.len() - 1], b"\n;B[a1])"].concat();
    let error = "game 2, line 4: move 3, 'a1': a1 is taken";
    assert_eq!(read([&game[..], &broken, &game].concat()), ["hex:11 a1 b1", error, "hex:11 a1 b1"]);
}

#[test]
fn the_named_encoding_holds_unless_the_file_is_in_utf_16() {
    let utf_16 = "\u{feff}(;GM[11]CA[GBK]PB[木])".encode_utf16().flat_map(u16::to_be_bytes);
    assert_eq!(entry(utf_16.collect::<Vec<u8>>()).notes.first.unwrap(), "木");
    let warnings = entry(b"(;GM[11]CA[UTF-8]PB[Ren\xe9])").warnings;
    assert_eq!(warnings, ["line 1: CA says UTF-8, and bytes that are not are replaced"]);
}

#[rstest]
#[case::golem(
    golem("SZ[5]BR[9]", ";W[ac]WL[30]TR[ac]LB[bd:x];B[cc]BL[20]"),
    "BR[9]GC[ game #1]SO[http://www.littlegolem.com];B[a3]BL[30]LB[b4:x]TR[a3];W[c3]WL[20])\n"
)]
#[case::golem_havannah(golem("SZ[4]RU[LG]", ";W[E1]CR[E1]"), ";B[b5]CR[b5])\n")]
#[case::morat(
    "(;GM[y]SZ[3]PW[Ann]WR[9];W[a1]WL[5])",
    "GM[999]SZ[3]HK[y:3]HV[1]PB[Ann]BR[9];B[a1]BL[5])\n"
)]
fn what_goes_with_a_move_takes_its_colour_and_cells(#[case] file: String, #[case] end: &str) {
    let written = entry(file).write(Format::Sgf).unwrap().text;
    assert!(written.ends_with(end), "{written}");
}

#[rstest]
#[case(golem("SZ[24]", ";b[dc];r[op]"), "TwixT")]
#[case(golem("SZ[24]", "").replace("null", "twixt.ld.1"), "TwixT (its event is 'twixt.ld.1')")]
#[case(golem("", ";B[j10];W[k9k11]"), "Connect6")]
#[case(r#"{"game":"twixt","stack":[{}]}"#, "'twixt'")]
#[case(r#"{"game":"y","variants":["12-free"],"stack":[{}]}"#, "'y' in the variant '12-free'")]
fn another_game_of_the_same_site_is_refused_by_name(#[case] file: String, #[case] name: &str) {
    let error = format!("game 1, line 1: this is a game of {name}, which hexkin does not play");
    assert_eq!(read(file), [error]);
}

#[rstest]
#[case("hex", "", "m13 a1", &[], "hex:13 m13 a1")]
#[case("y", "size-9", "a1 i1 i9 c2 resign", &[2], "y:9 a1 a9 i1 b2 resign = Second resignation")]
#[case("havannah", "size-4", "a1 d7 e1 g4 timeout", &[1], "havannah:4 a1 d7 e2 g7 = First time")]
#[case("atoll", "", "b10 draw", &[1, 2], "atoll:11 b10 = Draw")]
#[case("nex", "size-9", "c3,d4 a1,b1 *b1,c3,d4 abandoned", &[], "nex:9 c3/d4 a1/b1 b1+d4/c3")]
#[case("y", "", "a2", &[], "game 1, line 1: move 1, 'a2': there is no cell 'a2'")]
fn abstract_play_states(
    #[case] game: &str,
    #[case] variant: &str,
    #[case] moves: &str,
    #[case] winner: &[u8],
    #[case] expected: &str,
) {
    let mut stack = vec![json!({ "board": { "dataType": "Map", "value": [] } })];
    stack.extend(moves.split(' ').map(|text| json!({ "lastmove": text })));
    let variants: Vec<&str> = variant.split_whitespace().collect();
    let state = json!({ "game": game, "variants": variants, "winner": winner, "stack": stack });
    assert_eq!(read(state.to_string()), [expected]);
    assert_eq!(read(format!("{:#}", json!([state]))).len(), 1);
}

#[rstest]
#[case(false, "nex:9 a1/b1 c1/d1 = First resignation", "Ann")]
#[case(true, "nex:9 a1/b1 swap c1/d1 = Second resignation", "Bo")]
fn an_abstract_play_record_lists_its_players_by_colour(
    #[case] is_swapped: bool,
    #[case] expected: &str,
    #[case] first: &str,
) {
    let record = json!({
        "header": {
            "game": { "name": "Nex", "variants": ["9x9 board"] },
            "players": [{ "name": "Ann", "result": 1 }, { "name": "Bo", "result": 0 }],
            "pie-invoked": is_swapped,
        },
        "moves": [["a1,b1", { "move": "c1,d1" }], ["resign"]],
    });
    assert_eq!(read(record.to_string()), [expected]);
    assert_eq!(entry(record.to_string()).notes.first.unwrap(), first);
}

fn playhex(moves: &str) -> String {
    json!({
        "id": "x", "url": "/games/x", "boardsize": 3, "timeControl": { "family": "fischer" },
        "moves": moves, "playerRed": "Ann", "playerBlue": "Bo", "playerRedRating": 1500.6,
        "winner": "blue", "outcome": "time", "allowSwap": false, "startedAt": "2026-01-02T03:04:05Z",
    })
    .to_string()
}

#[test]
fn a_playhex_game_keeps_its_players_and_its_result() {
    let written = entry(playhex("a1 pass")).write(Format::Sgf).unwrap().text;
    let end = "HK[hex:3,swap=off]HV[1]PB[Ann]PW[Bo]DT[2026-01-02]HD[2026-01-02T03:04:05Z]RE[W+Time]\
        BR[1501]GN[x]PC[/games/x];B[a1];W[pass])\n";
    assert!(written.ends_with(end), "{written}");
}

#[rstest]
#[case(playhex("a1 a1"), "move 2, 'a1': a1 is taken")]
#[case(playhex("a1").replace(":3,", ":null,"), "boardsize: invalid type: null, expected u32")]
#[case(playhex("a1").replace("Ann\"", "Ann"), "expected `,` or `}`")]
#[case(playhex("a1").replace("\"},", "\","), "key must be a string")]
#[case(playhex(&" ".repeat(17 << 20)), "a game may take up 16 MiB at most")]
fn one_bad_game_in_a_packed_archive_is_named_and_the_rest_are_read(
    #[case] bad: String,
    #[case] problem: &str,
) {
    let (game, summary) = (playhex("b2"), "hex:3,swap=off b2 = Second time");
    let error = format!("game 2, line 1: {problem}");
    assert_eq!(
        read(gzip(format!("[{game},{bad},{game},{game}]"))),
        [summary, &error, summary, summary]
    );
}

#[test]
fn an_endless_archive_is_streamed() {
    struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.fill_with(|| self.0.next().unwrap());
            Ok(buffer.len())
        }
    }
    let (member, registry) = (gzip((playhex("b2") + ",").repeat(100)), hexkin::registry());
    let games = read_games(Endless(member.into_iter().cycle()), &registry);
    assert_eq!(games.take(5000).flatten().count(), 5000);
}

#[test]
fn a_download_that_is_cut_short_gives_its_games_and_then_an_error() {
    let packed = gzip(format!("[{0},{0}]", playhex("b2")));
    let games = read(&packed[..packed.len() - 4]);
    assert!(games.len() == 3 && games[2].starts_with("the gzip data is damaged"), "{games:?}");
}

#[test]
fn a_position_stands_at_a_links_cursor_and_a_game_goes_on_after_it() {
    let run = |line: &str| {
        Sandbox::new().run(&format!("{line} 'https://hexworld.org/board/#5c1,b1:s,c3d2:rb'"))
    };
    assert_eq!(run("convert --to moves").ok(), "hex:5 b1 swap-pieces c3 d2 resign\n");
    assert_eq!(run("show --to moves --after 3").ok(), "hex:5 b1 swap-pieces c3\n");
    let shown = run("show --to moves");
    assert!(shown.err.contains("left out: the moves after the link's cursor"), "{shown:?}");
    assert_eq!(shown.ok(), "hex:5 b1 swap-pieces\n");
}
