//! No file is replaced by less than it held.

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::time::{Duration, SystemTime};

use rstest::rstest;

use crate::program::*;
use crate::support::{data, rules};

const CLUB: &str =
    "(;GM[11]SZ[5]C[round 1];B[a1](;W[b2]C[solid])(;W[c3]))\n(;GM[11]SZ[5];B[e5]C[bold])\n";
const NOBODY: u32 = 65534;

fn with_club() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("club.sgf", CLUB);
    sandbox
}

fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    Ran::of(sandbox.shell(script).output().unwrap())
}

/// The names in the sandbox, without the state folder.
fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name != "hexkin");
    names.sort();
    names
}

#[track_caller]
fn assert_backed_up(sandbox: &Sandbox, ran: Ran, name: &str, old: impl AsRef<[u8]>) {
    let backup = format!("{name}.~1~");
    assert_eq!(ran.err.matches(&format!("{backup}.\n")).count(), 1, "{ran:?}");
    ran.ok();
    assert!(fs::read(sandbox.path(&backup)).unwrap() == old.as_ref());
    assert!(fs::read(sandbox.path(name)).unwrap() != old.as_ref());
    assert!(!sandbox.path(&format!("{name}.~2~")).exists());
}

#[rstest]
#[case::its_own_archive("play club.sgf --second human", "save club.sgf\nd4\nsave club.sgf\n")]
#[case::another_game("play y:4 --second human", "a1\nsave club.sgf\n")]
#[case::the_flag("play hex:5 --second human --save club.sgf", "a1\nb2\n")]
#[case::through_a_link("play hex:5 --second human --save link.sgf", "a1\nsave club.sgf\n")]
fn saving_a_game_over_others_backs_them_up(#[case] line: &str, #[case] typed: &str) {
    let sandbox = with_club();
    symlink("club.sgf", sandbox.path("link.sgf")).unwrap();
    assert_backed_up(&sandbox, sandbox.feed(line, typed), "club.sgf", CLUB);
    assert!(sandbox.path("link.sgf").is_symlink());
}

#[test]
fn a_file_that_was_edited_before_a_resume_is_backed_up() {
    let sandbox = Sandbox::new();
    sandbox.feed("play hex:5 --second human --save g.sgf", "a1\n").ok();
    // Of the same length, so that only its contents tell.
    let edited = sandbox.read("g.sgf").replace("a1", "e5");
    sandbox.write("g.sgf", &edited);
    assert_backed_up(&sandbox, sandbox.feed("play --resume", "b2\n"), "g.sgf", edited);
    assert!(sandbox.read("g.sgf").contains("B[a1];W[b2]"));
}

#[test]
fn a_file_that_is_edited_during_the_game_is_backed_up() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("play hex:5 --second human --save g.sgf");
    child.stdin.as_mut().unwrap().write_all(b"a1\n").unwrap();
    sandbox.wait_for("g.sgf", |text| text.contains("a1"));
    sandbox.write("g.sgf", CLUB);
    child.stdin.take().unwrap().write_all(b"b2\nc3\n").unwrap();
    assert_backed_up(&sandbox, Ran::of(child.wait_with_output().unwrap()), "g.sgf", CLUB);
}

#[test]
fn a_rematch_is_another_game() {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed("play y:1 --second human", "a1\nsave g.json\nrematch\nsave g.json\n");
    let finished = sandbox.run("show y:1 a1 --json").ok();
    assert_backed_up(&sandbox, ran, "g.json", finished);
}

#[test]
fn a_game_replaces_its_own_files_and_leaves_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("g.sgf", "(;GM[11] SZ[5] PB[Ann] ;B[a1] C[mine])");
    sandbox.write("empty.json", "");
    let typed = "b2\nsave g.sgf\nc3\nsave ./g.sgf\n";
    sandbox.feed("play g.sgf --second human --save empty.json", typed).ok();
    sandbox.feed("play --resume", "undo\nd4\nsave g.sgf\nresign\n").ok();
    assert_eq!(names(&sandbox), ["empty.json", "g.sgf"]);
    assert!(sandbox.read("g.sgf").contains("C[mine];W[b2];B[d4]"));
    assert!(sandbox.read("empty.json").contains("resign"));
}

#[test]
fn a_game_that_was_left_with_no_list_of_its_files_still_knows_its_own() {
    let sandbox = Sandbox::new();
    let left = fs::read_to_string(data("stored/1/unfinished.json")).unwrap();
    fs::create_dir_all(sandbox.path("hexkin/games")).unwrap();
    sandbox.write("hexkin/games/g.json", left.replace(r#""save":null"#, r#""save":"g.json""#));
    sandbox.run("show y:5 a1 b2 b1 --output g.json").ok();
    sandbox.feed("play --resume", "resign\n").ok();
    assert_eq!(names(&sandbox), ["g.json"]);
    assert!(sandbox.read("g.json").contains("resign"));
}

#[rstest]
#[case("show - -o club.sgf < club.sgf")]
#[case("convert - --to moves -o club.sgf < club.sgf")]
#[case("play - --second human --save club.sgf < club.sgf")]
fn an_output_that_is_also_an_input_is_backed_up(#[case] line: &str) {
    let sandbox = with_club();
    assert_backed_up(&sandbox, shell(&sandbox, &format!("\"$HEXKIN\" {line}")), "club.sgf", CLUB);
}

#[test]
fn weights_are_an_input_too() {
    let (sandbox, weights) = (Sandbox::new(), rules("hex").weights().unwrap());
    sandbox.write("w.txt", weights);
    let ran = sandbox.run("match hex:3 mcts:sims=2,weights=w.txt random --games 2 -o w.txt");
    assert_backed_up(&sandbox, ran, "w.txt", weights);
}

#[test]
fn a_source_is_known_under_a_hard_link() {
    let sandbox = with_club();
    fs::hard_link(sandbox.path("club.sgf"), sandbox.path("twin.sgf")).unwrap();
    sandbox.run("show club.sgf -o twin.sgf").fails_with(1, "would be lost");
    assert_eq!(sandbox.read("twin.sgf"), CLUB);
}

#[rstest]
#[case("convert game.txt -o old.sgf", "old.sgf", CLUB)]
#[case("convert game.txt -o old.txt", "old.txt", "Our final:\ny:5 a1 b2\n")]
#[case("convert game.txt -o old.txt", "old.txt", "a1 b2 c3\n")]
#[case("convert game.txt -o old.json", "old.json", r#"{"format":1,"game":"unknown","moves":[]}"#)]
#[case("review game.txt --player easy --output old.sgf", "old.sgf", CLUB)]
#[case("review game.txt --all --player easy --output old.sgf", "old.sgf", CLUB)]
#[case("show game.txt -o old.sgf", "old.sgf", "(;GM[11];B[a1];W[a1])")]
#[case("show game.txt -o old.svg", "old.svg", CLUB)]
fn an_output_that_holds_games_is_backed_up(
    #[case] line: &str,
    #[case] name: &str,
    #[case] old: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "hex:2 a1 b1 a2");
    sandbox.write(name, old);
    assert_backed_up(&sandbox, sandbox.run(line), name, old);
}

#[test]
fn an_output_that_holds_weights_or_a_run_is_backed_up() {
    let trained = Sandbox::new();
    trained.run("train hex:4 -o w --time 50ms --threads 1").ok();
    trained.run(RUN).ok();
    let mut paths = ["w", "w.checkpoint", "notes.txt"].map(|name| trained.path(name)).to_vec();
    paths.push(
        fs::read_dir(data("stored/2/hex.weights.run/games"))
            .unwrap()
            .flatten()
            .last()
            .unwrap()
            .path(),
    );
    for path in paths {
        let (sandbox, old) = (Sandbox::new(), fs::read(path).unwrap());
        sandbox.write("old.json", &old);
        assert_backed_up(
            &sandbox,
            sandbox.run("openings hex:2 --output old.json"),
            "old.json",
            old,
        );
    }
}

#[rstest]
#[case("compare GAME nex:3 --player random --games 2", "json csv md txt html")]
#[case("match GAME random random --games 2", "json csv md txt html")]
#[case("openings GAME", "json svg")]
#[case("show GAME a1", "txt svg")]
#[case("review GAME a1 b1 --player easy", "html")]
fn a_report_or_picture_replaces_an_earlier_one(#[case] line: &str, #[case] extensions: &str) {
    for name in extensions.split(' ').map(|extension| format!("out.{extension}")) {
        let sandbox = Sandbox::new();
        for game in ["hex:2", "y:3"] {
            sandbox.run(&format!("{} --output {name}", line.replace("GAME", game))).ok();
        }
        assert_eq!(names(&sandbox), [name]);
    }
}

#[test]
fn the_same_conversion_again_needs_no_backup() {
    let sandbox = with_club();
    sandbox.run("convert club.sgf -o club.jsonl").ok();
    sandbox.run("convert club.sgf -o club.jsonl").ok();
    assert_eq!(names(&sandbox), ["club.jsonl", "club.sgf"]);
}

#[test]
fn a_folder_gets_a_file_for_each_game() {
    let sandbox = with_club();
    fs::create_dir(sandbox.path("other")).unwrap();
    sandbox.write("other/club.sgf", "y:3 a1");
    let advice = sandbox.run("convert club.sgf -o all.sgf").err;
    assert!(advice.contains("HexGui opens only the first game"), "{advice}");
    sandbox.run("convert club.sgf other/club.sgf --to sgf -o games/").ok();
    let both = sandbox.read("games/club-0001.sgf") + &sandbox.read("games/club-0002.sgf");
    assert_eq!(both, sandbox.read("all.sgf"));
    assert!(sandbox.read("games/club.2-0001.sgf").contains("HK[y:3]"));
    assert_eq!(fs::read_dir(sandbox.path("games")).unwrap().count(), 3);
}

#[test]
fn a_path_may_begin_as_a_spec_does() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("Y:")).unwrap();
    for path in [r"Y:\games\final", "Y:/final", "Y:final.sgf"] {
        sandbox.run(&format!("show '{path}'")).fails_with(1, &format!("cannot read {path}"));
        sandbox.write(path, "hex:3 b2");
        assert_eq!(sandbox.run(&format!("show '{path}' --to moves")).ok(), "hex:3 b2\n");
    }
    sandbox.write("Y:5", "hex:3 b2");
    assert_eq!(sandbox.run("show Y:5 --to moves").ok(), "y:5\n");
}

#[test]
fn any_other_output_is_replaced() {
    let sandbox = with_club();
    sandbox.write("board.svg", "old");
    sandbox.write("club.jsonl", "old");
    sandbox.run("show club.sgf -o board.svg").ok();
    sandbox.run("convert club.sgf -o club.jsonl").ok();
    assert_eq!(names(&sandbox), ["board.svg", "club.jsonl", "club.sgf"]);
    assert!(sandbox.read("board.svg").contains("<svg"));
}

#[test]
fn a_backup_takes_the_number_after_the_highest() {
    let sandbox = with_club();
    sandbox.write("club.sgf.~9~", "older");
    sandbox.run("play hex:5 --save club.sgf").ok();
    assert_eq!([sandbox.read("club.sgf.~9~"), sandbox.read("club.sgf.~10~")], ["older", CLUB]);
}

#[rstest]
#[case("/dev/stdout >> club.sgf")]
#[case("- >> club.sgf")]
#[case("club.sgf >> club.sgf")]
#[case("/dev/stderr 2>> club.sgf")]
#[case("/dev/fd/3 3>> club.sgf")]
fn what_the_shell_has_opened_is_written_to(#[case] target: &str) {
    let sandbox = with_club();
    shell(&sandbox, &format!("echo y:3 a1 | \"$HEXKIN\" convert - --to moves -o {target}")).ok();
    assert_eq!(sandbox.read("club.sgf"), format!("{CLUB}y:3 a1\n"));
    assert_eq!(names(&sandbox), ["club.sgf"]);
}

#[rstest]
fn adding_a_file_to_itself_comes_to_an_end(#[values("games", "- < games")] source: &str) {
    let (sandbox, games) = (Sandbox::new(), "y:3 a1\n".repeat(20_000));
    sandbox.write("games", &games);
    let script = format!("ulimit -f 2000; \"$HEXKIN\" convert {source} --to moves >> games");
    shell(&sandbox, &script).ok();
    assert!(sandbox.read("games") == games.repeat(2));
}

const RUN: &str = "compare hex:3 --player random --games 4 --seed 1 --threads 1 --save notes.txt";

#[rstest]
fn text_that_a_saved_run_would_cut_off_is_backed_up(
    #[values(false, true)] follows_a_run: bool,
    #[values("\nnotes", "\n{\"game\":\"hex\",\"moves\":[]}", "{\"run\": far")] text: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.run(RUN).ok();
    let run = sandbox.read("notes.txt");
    let old = format!("{}{text}", if follows_a_run { &run } else { "" });
    sandbox.write("notes.txt", &old);
    assert_backed_up(&sandbox, sandbox.run(RUN), "notes.txt", old);
    assert_eq!(sandbox.read("notes.txt").trim(), run.trim());
}

#[test]
fn a_line_that_a_kill_has_torn_needs_no_backup() {
    let sandbox = Sandbox::new();
    sandbox.run(RUN).ok();
    let run = sandbox.read("notes.txt");
    for cut in [4, 30, run.len() - 9] {
        sandbox.write("notes.txt", &run[..cut]);
        sandbox.run(RUN).ok();
    }
    assert_eq!(names(&sandbox), ["notes.txt"]);
    shell(&sandbox, &format!("\"$HEXKIN\" {RUN} >> notes.txt")).fails_with(1, "another file");
    assert_eq!(sandbox.read("notes.txt"), run);
}

#[test]
fn a_checkpoint_beside_newer_weights_is_backed_up() {
    let (sandbox, line) = (Sandbox::new(), "train hex:4 -o w --time 50ms --threads 1");
    sandbox.run(line).ok();
    sandbox.run(line).ok();
    assert_eq!(names(&sandbox), ["w", "w.checkpoint", "w.run"]);
    let older = fs::read(sandbox.path("w.checkpoint")).unwrap();
    sandbox.write("w", rules("hex").weights().unwrap());
    assert_backed_up(&sandbox, sandbox.run(line), "w.checkpoint", &older);
}

#[test]
fn a_link_is_followed_to_a_file_that_is_not_there_yet() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("far")).unwrap();
    symlink("game.json", sandbox.path("far/link")).unwrap();
    symlink("far/link", sandbox.path("g.json")).unwrap();
    sandbox.run("show hex:3 a1 -o g.json").ok();
    assert!(sandbox.path("g.json").is_symlink() && sandbox.read("far/game.json").contains("a1"));

    symlink("loop.json", sandbox.path("loop.json")).unwrap();
    sandbox.run("show hex:3 -o loop.json").fails_with(1, "cannot write loop.json: its links");
}

fn is_root(sandbox: &Sandbox) -> bool {
    fs::metadata(sandbox.path("")).unwrap().uid() == 0
}

#[test]
fn a_file_that_this_user_may_not_write_is_not_replaced() {
    let sandbox = with_club();
    let mut command = sandbox.command("show hex:3 -o club.sgf");
    if is_root(&sandbox) {
        // Root may write anything, so another user tries, in a folder that is open to all.
        fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o777)).unwrap();
        fs::set_permissions(sandbox.path("club.sgf"), Permissions::from_mode(0o644)).unwrap();
        shell(&sandbox, "cp \"$HEXKIN\" program && chmod 755 program").ok();
        command = sandbox.shell("./program show hex:3 -o club.sgf");
        command.uid(NOBODY).gid(NOBODY);
    } else {
        fs::set_permissions(sandbox.path("club.sgf"), Permissions::from_mode(0o466)).unwrap();
    }
    Ran::of(command.output().unwrap()).fails_with(1, "cannot write club.sgf: Permission denied");
    assert_eq!(sandbox.read("club.sgf"), CLUB);
}

#[test]
fn a_replaced_file_keeps_its_owner_and_mode() {
    let sandbox = with_club();
    let path = sandbox.path("club.sgf");
    fs::set_permissions(&path, Permissions::from_mode(0o604)).unwrap();
    if is_root(&sandbox) {
        chown(&path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let access = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access();
    sandbox.run("show hex:3 -o club.sgf").ok();
    assert!(access() == before && sandbox.read("club.sgf") != CLUB);
}

#[test]
fn state_folders_are_private() {
    let sandbox = Sandbox::new();
    shell(&sandbox, "umask 022; XDG_STATE_HOME=$HOME/state \"$HEXKIN\" play y:1 a1").ok();
    for folder in ["state", "state/hexkin", "state/hexkin/games"] {
        assert_eq!(fs::metadata(sandbox.path(folder)).unwrap().mode() & 0o777, 0o700, "{folder}");
    }
}

#[test]
fn only_temporary_files_that_are_old_and_unlocked_are_swept_up() {
    let sandbox = Sandbox::new();
    let age = |name: &str| {
        let file = File::options().append(true).create(true).open(sandbox.path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(2 * 3600)).unwrap();
    };
    // This is more than a pipe holds, so the writer has begun, and it waits for the rest.
    let mut writer = sandbox.spawn("convert - -o slow.json");
    writer.stdin.as_mut().unwrap().write_all("y:3 a1\n".repeat(20_000).as_bytes()).unwrap();
    let in_use = names(&sandbox).pop().unwrap();
    assert!(File::open(sandbox.path(&in_use)).unwrap().try_lock().is_err());
    age(".hexkin-Locked");
    let lock = File::open(sandbox.path(".hexkin-Locked")).unwrap();
    lock.lock().unwrap();
    age(".hexkin-my-notes");
    sandbox.write(".hexkin-Fresh1", "");
    sandbox.run("show y:3 -o g.json").ok();
    assert!(sandbox.path(&in_use).exists());

    writer.kill().unwrap();
    writer.wait().unwrap();
    age(&in_use);
    sandbox.run("show y:3 -o g.json").ok();
    assert_eq!(names(&sandbox), [".hexkin-Fresh1", ".hexkin-Locked", ".hexkin-my-notes", "g.json"]);
}

#[cfg(unix)]
#[rstest]
#[case("openings hex:3 --output out.svg", "To swap")]
#[case("review hex:3 b2 a1 b1 a2 b3 --player easy --output out.html", "wins by")]
#[case("review hex:3 b2 a1 b1 a2 b3 --player easy --json --output out.html", "\"chances\"")]
fn a_result_is_printed_even_if_its_file_cannot_be_written(#[case] line: &str, #[case] words: &str) {
    let ran = shell(&Sandbox::new(), &format!("ulimit -f 0; \"$HEXKIN\" {line}"));
    assert!(ran.out.contains(words), "{ran:?}");
    ran.fails_with(1, "cannot write out.");
}

#[cfg(unix)]
#[test]
fn a_review_that_cannot_be_kept_leaves_the_earlier_one() {
    let (sandbox, game) = (Sandbox::new(), "hex:3 b2 a1");
    sandbox.run(&format!("review {game} --player easy")).ok();
    let ran = shell(&sandbox, &format!("ulimit -f 0; \"$HEXKIN\" review {game}"));
    assert!(ran.err.contains("the review is not kept"), "{ran:?}");
    let studied = sandbox.feed(&format!("study {game}"), "discard\n").ok();
    assert!(studied.contains("a saved review by easy"), "{studied}");
}

#[cfg(unix)]
#[rstest]
#[case("play hex:3 --second human")]
#[case("study hex:3")]
fn work_that_no_file_can_take_is_printed_as_an_error(#[case] line: &str) {
    let script = format!("ulimit -f 0; printf 'a1\\nquit\\n' | \"$HEXKIN\" {line}");
    let ran = shell(&Sandbox::new(), &script);
    assert!(ran.err.contains(r#""moves":["a1"]"#), "{ran:?}");
    ran.fails_with(1, "error: the ");
}

#[rstest]
fn a_draft_is_found_by_its_file_whatever_that_is_called(#[values("m.txt", "m.hsgf")] name: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(name, "hex:5 a1 b2\n");
    sandbox.feed(&format!("study {name}"), "c3\nquit\n").ok();
    sandbox.feed("study y:4", "a1\nquit\n").ok();
    sandbox.feed(&format!("study {name} --resume"), "save kept.json\nquit\n").ok();
    assert!(sandbox.read("kept.json").contains(r#"["a1","b2","c3"]"#));
}
