//! A game as a tree: editing it, and keeping it whole through SGF and JSON.

use std::collections::BTreeMap;

use hexkin::record::{Entry, Format, WriteError, read_games};
use hexkin::tree::{Action, Mark, NodeId, TreeBuilder};
use hexkin::{Cell, Colour, Concession, Game, GameTree, Move, Record, Rng, Stone};
use proptest::prelude::*;
use rstest::rstest;

use crate::program::Sandbox;
use crate::reading::{entry, read};
use crate::support::{game, rules, seeded};

/// A game of `hex:5` as hexkin writes it, without what every such file has.
fn body(entry: &Entry) -> String {
    let text = entry.write(Format::Sgf).unwrap().text;
    text.split_once("SZ[5]").unwrap().1.strip_suffix(")\n").unwrap().to_owned()
}

fn hex_5(body: &str) -> Entry {
    entry(format!("(;FF[4]GM[11]SZ[5]{body})"))
}

fn through(entry: &Entry, format: Format) -> Entry {
    let written = entry.write(format).unwrap();
    assert_eq!(written.left_out, [""; 0]);
    self::entry(written.text)
}

fn awkward_text(rng: &mut Rng) -> String {
    let pieces = [
        "]",
        "[",
        "\\",
        ":",
        "\\:",
        ";",
        "(",
        ")",
        "\n",
        " ",
        "\t",
        "é",
        "木",
        "\0",
        "\"",
        "a1",
        "{",
        "(;GM[11",
        "(FF[4",
        "]CA[GBK",
        "\nhex:3 a1\n",
    ];
    (0..rng.below(6)).map(|_| rng.pick(&pieces).unwrap()).collect()
}

fn any_action(game: &Game, rng: &mut Rng) -> Action {
    let colour = Colour::BOTH[rng.below(2)];
    match rng.below(24) {
        0 | 1 => Action::None,
        2 => {
            let stones = (0..rng.below(3)).map(|_| {
                let cell = Cell::new(rng.below(game.board().cell_count()));
                (cell, Stone::ALL.get(rng.below(4)).copied())
            });
            Action::Setup { stones: stones.collect(), to_move: colour }
        }
        3 => {
            let ways = [Concession::Resignation, Concession::Time, Concession::Forfeit];
            Action::Concede(colour, ways[rng.below(3)])
        }
        4 => Action::Draw,
        5..12 => {
            let moves = [Move::Swap, Move::Swap, Move::SwapPieces, Move::SwapPieces, Move::Pass];
            Action::Move(moves.get(rng.below(6)).copied().unwrap_or(Move::Resign))
        }
        _ => game.position().random_move(rng).map_or(Action::None, Action::Move),
    }
}

fn any_tree(rng: &mut Rng) -> GameTree {
    let specs = ["hex:3", "hex:4x3,swap=off", "y:4", "havannah:2", "pex:2", "atoll:5", "nex:3"];
    let rules = rules(rng.pick(&specs).unwrap());
    let (mut tree, mut ids) = (GameTree::new(&rules), vec![GameTree::ROOT]);
    let forks = rng.below(4);
    for _ in 0..rng.below(40) {
        let parent = ids[if rng.below(6) < forks { rng.below(ids.len()) } else { ids.len() - 1 }];
        if let Ok(id) = tree.add(parent, any_action(&tree.game_at(parent), rng)) {
            ids.push(id);
        }
    }
    for _ in 0..rng.below(12) {
        let id = rng.pick(&ids).unwrap();
        let (text, cell) = (awkward_text(rng), Cell::new(rng.below(rules.board().cell_count())));
        let annotations = tree.annotations_mut(id);
        match rng.below(8) {
            0 => annotations.set_mark(rules.board(), cell, Some(Mark::Triangle)),
            1 => annotations.set_mark(rules.board(), cell, Some(Mark::Label(text))),
            2 => annotations.sgf.entry("ENGINEVALUE".into()).or_default().push(text),
            3 => drop(annotations.sgf.insert(rng.pick(&["N", "GN"]).unwrap().into(), vec![text])),
            4 => tree.promote(id),
            _ => annotations.comment = Some(text),
        }
    }
    for field in [&mut tree.first, &mut tree.second, &mut tree.date] {
        *field = (rng.below(2) == 0).then(|| awkward_text(rng));
    }
    tree
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_tree_comes_back_unchanged_from_sgf_and_json(seed: u64) {
        let tree = any_tree(&mut Rng::new(seed));
        let mut entry = Entry::from(tree.clone());
        for format in [Format::Sgf, Format::Json, Format::Sgf] {
            let text = entry.write(format).unwrap().text;
            entry = through(&entry, format);
            prop_assert!(format != Format::Json || entry.warnings.is_empty(), "{text}");
            prop_assert!(entry.tree() == tree, "{text}\n{tree:?}\n{:?}", entry.tree());
            prop_assert_eq!(Record::of(&entry.game), Record::of(&tree.game()));
            prop_assert_eq!(&entry.notes, &tree.notes());
        }
    }

    #[test]
    fn following_any_line_makes_it_the_main_line_and_keeps_all_that_is_said(seed: u64) {
        let rng = &mut Rng::new(seed);
        let mut tree = any_tree(rng);
        let said = |tree: &GameTree| {
            tree.nodes().filter(|&id| !tree.node(id).annotations.is_empty()).count()
        };
        let (before, main) = (said(&tree), tree.game());
        let mut game = main.after(rng.below(main.moves().len() + 1));
        for _ in 0..rng.below(3) {
            if let Some(mv) = game.position().random_move(rng) {
                game.play(mv).ok();
            }
        }
        let end = tree.follow(&game);
        prop_assert_eq!(Record::of(&tree.game()), Record::of(&game));
        prop_assert_eq!((tree.line_from(GameTree::ROOT).last(), said(&tree)), (Some(end), before));
    }
}

#[rstest]
#[case::variations("(;B[a1](;W[b1])(;W[c1]C[why]))(;B[c3])")]
#[case::nodes_without_moves(";B[a1]N[one];N[two]C[more];;W[b2]")]
#[case::label_with_a_colon(r";B[a1]LB[a1:x\:y]")]
#[case::unknown_properties(r";B[a1]ENGINEVALUE[7]ENGINEVAR[x\:y:z][\\:]")]
#[case::setup_in_a_variation(";B[a1](;W[b1])(;AB[c3]AE[a1]PL[W]C[if];W[b2])")]
#[case::setup_in_mid_game(";B[a1]C[before];AW[c3]PL[B];B[b2]")]
#[case::variations_before_a_setup("(;B[a1];AW[c3]PL[B])(;B[b2])")]
#[case::late_swap(";B[pass];W[b1];B[swap-pieces];W[c3]")]
#[case::ends_of_variations(";B[a1](;W[b1])(;W[resign])(;W[forfeit])(;HR[W+Time])")]
#[case::result_beside_a_variation("RE[B+Time];B[a1](;HR[B+Time])(;W[b1])")]
#[case::players_of_a_variation("PB[Ann](;B[a1])(;B[b1]EV[Cup]PB[Bo])")]
fn sgf_comes_back_from_json_to_the_letter(#[case] sgf: &str) {
    assert_eq!(body(&through(&hex_5(sgf), Format::Json)), sgf);
}

#[rstest]
#[case::rectangles(";B[aa]TR[a1:b2]AR[aa:bb]", ";B[a1]AR[a1:b2]TR[a1][b1][a2][b2]")]
#[case::setup_and_move_apart(";AB[a1]W[b1]C[x]", ";AB[a1]PL[W];W[b1]C[x]")]
#[case::marks_go_with_the_stones("AB[a1]CR[a1]C[x]", "C[x];AB[a1]PL[B]CR[a1]")]
#[case::one_value_a_node(";B[a1]N[one][two]", ";B[a1]N[one];N[two]")]
#[case::result("RE[black];B[a1]", "RE[B+Resign];B[a1]")]
#[case::iso_date("DT[2026-01-02,03]", "DT[2026-01-02,03]")]
#[case::timestamp("DT[2026-01-02T10:30:00Z]", "DT[2026-01-02]HD[2026-01-02T10:30:00Z]")]
#[case::dotted_date("DT[2026.1.2]", "DT[2026-01-02]HD[2026.1.2]")]
#[case::packed_date("DT[20260102]", "DT[2026-01-02]HD[20260102]")]
#[case::named_month("DT[May 12th, 2009]", "DT[2009-05-12]HD[May 12th, 2009]")]
#[case::day_first("DT[25.12.2026]", "DT[2026-12-25]HD[25.12.2026]")]
#[case::ambiguous_date("DT[01/02/2024]", "DT[2024]HD[01/02/2024]")]
#[case::no_date("DT[Tuesday]", "HD[Tuesday]")]
#[case::date_changed_by_another_program("DT[2020-03-04]HD[Tuesday]", "DT[2020-03-04]")]
fn sgf_is_written_as_ff4_has_it(#[case] source: &str, #[case] written: &str) {
    assert_eq!(body(&hex_5(source)), written);
}

#[test]
fn moves_and_notes_stay_the_main_line_and_prevail_over_the_nodes() {
    let json =
        hex_5(";B[a1]C[one];C[two](;W[b1])(;W[c1]C[side])").write(Format::Json).unwrap().text;
    let mut record: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(record["moves"], serde_json::json!(["a1", "b1"]));
    assert_eq!(record["notes"], serde_json::json!({ "comments": { "1": "one\ntwo" } }));

    record["moves"] = serde_json::json!(["a1", "d1"]);
    record["notes"]["comments"]["1"] = "new".into();
    assert_eq!(body(&entry(record.to_string())), ";B[a1]C[new];(;W[d1])(;W[b1])(;W[c1]C[side])");
}

#[rstest]
#[case::comment(r#"[{},{"parent":0,"move":"a1","comment":"x"}]"#, Some("first at move 1"))]
#[case::property(r#"[{"sgf":{"GN":["x"]}},{"parent":0,"move":"a1"}]"#, Some("first at move 0"))]
#[case::setup(
    r#"[{},{"parent":0,"setup":{"blue":["c3"],"to_move":"blue"}},{"parent":1,"move":"b1"}]"#,
    Some("its moves are dropped")
)]
#[case::kept_as_a_variation(r#"[{},{"parent":0,"move":"b1","comment":"x"}]"#, None)]
fn what_only_the_nodes_hold_is_not_dropped_in_silence(
    #[case] tree: &str,
    #[case] ending: Option<&str>,
) {
    let warnings = entry(format!(r#"{{"game":"hex:5","moves":["a1"],"tree":{tree}}}"#)).warnings;
    assert_eq!(warnings.len(), ending.iter().len(), "{warnings:?}");
    assert!(ending.is_none_or(|ending| warnings[0].ends_with(ending)), "{warnings:?}");
}

#[rstest]
#[case(r#"[{},{"parent":2}]"#, "node 1 of the tree: its parent must be an earlier node")]
#[case(r#"[{"move":"a1"}]"#, "node 0 of the tree: the root has no parent, move, setup or result")]
#[case(r#"[{},{"parent":0,"move":"z9"}]"#, "node 1 of the tree: 'z9': there is no cell 'z9'")]
#[case(
    r#"[{},{"parent":0,"move":"a1"},{"parent":1,"move":"a1"}]"#,
    "node 2 of the tree: a1 is taken"
)]
#[case(r#"[{},{"parent":"0"}]"#, r#"invalid type: string "0", expected usize"#)]
fn a_broken_node_is_named(#[case] tree: &str, #[case] problem: &str) {
    let record = format!(r#"{{"game":"hex:5","moves":[],"tree":{tree}}}"#);
    assert_eq!(read(record), [format!("game 1, line 1: {problem}")]);
}

#[test]
fn a_field_of_somebody_elses_that_is_named_tree_is_ignored() {
    let read = entry(r#"{"game":"hex:5","moves":[],"tree":"oak","notes":{"first":"Ann"}}"#);
    assert_eq!(
        (&read.ignored[..], body(&read)),
        (&["the field 'tree'".into()][..], "PB[Ann]".into())
    );
}

#[rstest]
#[case("(;W[a1];B[c3])", "a variation is dropped from here on: move 2, 'a1': a1 is taken")]
#[case("(;W[z9])", "a variation is dropped from here on: move 2, 'z9': there is no cell 'z9'")]
fn an_illegal_variation_costs_only_itself(#[case] variation: &str, #[case] warning: &str) {
    let read = hex_5(&format!(";B[a1](;W[b1])\n{variation}(;W[c1])"));
    assert_eq!(read.warnings, [format!("line 2: {warning}")]);
    assert_eq!(body(&read), ";B[a1](;W[b1])(;W[c1])");
}

#[test]
fn moves_that_are_taken_back_become_a_variation() {
    let mut entry = hex_5(";B[a1](;W[b1]C[main];B[b2])(;W[c1])");
    entry.follow(&game("hex:5 a1"));
    assert_eq!(body(&entry), ";B[a1](;)(;W[b1]C[main];B[b2])(;W[c1])");
    entry = through(&entry, Format::Json);
    entry.follow(&game("hex:5 a1 b1 e5"));
    assert_eq!(body(&entry), ";B[a1](;W[b1]C[main](;B[e5])(;B[b2]))(;W[c1])");
}

#[rstest]
#[case::a_mark(";B[a1];W[b1]TR[a1]", ";B[a1](;)(;W[b1]TR[a1])")]
#[case::only_a_clock(";B[a1];W[b1]WL[30]", ";B[a1]")]
#[case::nothing_said(";B[a1]C[stays];W[b1]", ";B[a1]C[stays]")]
fn a_lone_line_that_is_taken_back_stays_if_it_has_remarks(#[case] sgf: &str, #[case] kept: &str) {
    let mut entry = hex_5(sgf);
    entry.follow(&game("hex:5 a1"));
    assert_eq!(body(&entry), kept);
}

#[test]
fn a_tree_is_edited() {
    let mut tree = hex_5("(;B[a1])(;B[b1];W[c1])(;B[d1])").tree();
    let board = tree.rules().board().clone();
    let [a1, b1, d1] = tree.children(GameTree::ROOT).collect::<Vec<NodeId>>()[..] else { panic!() };
    let (c1, cell) = (tree.first_child(b1).unwrap(), board.cell("b1").unwrap());
    assert_eq!(tree.add(GameTree::ROOT, Action::Move(cell.into())), Ok(b1));
    assert!(tree.add(c1, Action::Move(cell.into())).is_err());

    tree.annotations_mut(d1).set_mark(&board, cell, Some(Mark::Circle));
    tree.annotations_mut(d1).set_mark(&board, cell, Some(Mark::Label("1:2".into())));
    assert_eq!(tree.node(d1).annotations.marks(&board), [(cell, Mark::Label("1:2".into()))]);
    let stones = BTreeMap::from([(cell, None)]);
    tree.add(c1, Action::Setup { stones, to_move: Colour::Red }).unwrap();
    tree.promote(c1);
    tree.remove(a1);
    assert_eq!(body(&tree.into()), r"(;B[b1];W[c1];AE[b1]PL[W])(;B[d1]LB[b1:1\:2])");
}

/// A line of passes, each with so many alternatives.
fn comb(length: usize, teeth: usize) -> GameTree {
    let (mut builder, mut end) = (TreeBuilder::new(&rules("hex:5")), GameTree::ROOT);
    for _ in 0..length {
        let parent = std::mem::replace(&mut end, GameTree::ROOT);
        end = builder.push(parent, Action::Move(Move::Pass));
        for tooth in 0..teeth {
            builder.push(parent, Action::Move(Cell::new(tooth % 25).into()));
        }
    }
    builder.build().0
}

#[rstest]
#[case::deep(10_000, 1)]
#[case::long(100_000, 0)]
#[case::wide(1, 100_000)]
fn a_huge_tree_needs_no_stack(#[case] length: usize, #[case] teeth: usize) {
    let work = move || {
        let tree = comb(length, teeth);
        assert_eq!(tree.nodes().count(), 1 + length * (1 + teeth));
        assert!(through(&through(&tree.clone().into(), Format::Sgf), Format::Json).tree() == tree);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    assert_eq!(Entry::from(comb(10_001, 1)).write(Format::Sgf), Err(WriteError::TooDeep));
    assert_eq!(Entry::from(comb(1, 1_000_000)).write(Format::Sgf), Err(WriteError::TooManyNodes));
    let foreign = entry(r#"{"game":"hex:5","moves":[],"notes":{"sgf":{"0":{"x-y":["1"]}}}}"#);
    assert_eq!(foreign.write(Format::Sgf).unwrap().left_out.len(), 1);
}

#[rstest]
#[case(";".repeat(1_000_000), "a game may have 1000000 nodes at most")]
#[case(format!("SZ[53]AB{}", "[a1:ba53]".repeat(400)), "may set up and mark 1000000 cells at most")]
#[case(format!("{}[1]", "X".repeat(65)), "a property's name may have 64 letters at most")]
fn past_a_limit_a_game_is_refused(#[case] body: String, #[case] problem: &str) {
    let file = format!("(;GM[11]{body})");
    let error = read_games(file.as_bytes(), &hexkin::registry()).next().unwrap().unwrap_err();
    assert!(error.to_string().ends_with(problem), "{error}");
}

#[test]
fn a_game_that_outgrows_other_programs_limit_is_read_back_from_json_and_from_a_draft() {
    let sandbox = Sandbox::new();
    // JSON spells each of these characters with six.
    let comment = "\u{1}".repeat(3 << 20);
    sandbox.write("a.sgf", format!("(;GM[11]SZ[5];B[a1]C[{comment}])"));
    sandbox.run("convert a.sgf -o a.json").ok();
    assert!(sandbox.read("a.json").len() > 16 << 20);
    sandbox.feed("study a.json --threads 1", "b2\nquit\n").ok();
    sandbox.feed("study --resume --threads 1", "save b.sgf\nquit\n").ok();
    assert!(sandbox.read("b.sgf").ends_with(&format!("C[{comment}];W[b2])\n")));
}

const ANNOTATED: &str = ";B[a1]C[main](;W[b1]TR[a1])(;W[c1]XY[mine];B[c2])";

#[rstest]
fn a_file_may_be_written_over_itself_with_its_variations(
    #[values("convert a.sgf -o a.sgf", "show a.sgf -o ./a.sgf")] line: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", format!("(;GM[11]SZ[5]{ANNOTATED})"));
    let ran = sandbox.run(line);
    assert!(ran.status == Some(0) && !ran.err.contains("warning"), "{ran:?}");
    assert!(
        sandbox
            .read("a.sgf")
            .ends_with(&format!("{}]GM[11]SZ[5]{ANNOTATED})\n", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn play_keeps_the_variations_when_it_saves_and_resumes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", format!("(;GM[11]SZ[5]{ANNOTATED})"));
    sandbox.feed("play a.sgf --second human --save a.sgf", "d4\n").ok();
    assert_eq!(body(&entry(sandbox.read("a.sgf"))), ANNOTATED.replace("TR[a1]", "TR[a1];B[d4]"));
    sandbox.feed("play --resume", "undo\nundo\nc1\n").ok();
    let after = ";B[a1]C[main](;W[c1]XY[mine](;)(;B[c2]))(;W[b1]TR[a1];B[d4])";
    assert_eq!(body(&entry(sandbox.read("a.sgf"))), after);
}
