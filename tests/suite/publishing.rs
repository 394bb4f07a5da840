//! Published pages, as far as they need no build for the browser: their links, their folder and their host.

use hexkin::record::{Entry, Format, read_games};
use hexkin::{Game, Rules};
use hexkin_wasm::{Host, Site};
use hexkin_web::Publication;
use rstest::rstest;
use serde_json::{Value, json};

use crate::program::*;
use crate::support::*;

fn link(game: Game) -> String {
    format!("https://example.org/a(b)/{}", Entry::from(game).page_fragment().unwrap())
}

fn read(text: &str) -> Result<Entry, String> {
    read_games(text.as_bytes(), &hexkin::registry())
        .next()
        .unwrap()
        .map_err(|error| error.to_string())
}

fn variant() -> Rules {
    let text = "base = 'havannah'\n[goals.fork]\ncount = 4";
    hexkin::registry().read_rule_file("fork", text).unwrap().rules_at(4).unwrap()
}

#[rstest]
fn a_link_holds_the_game_and_its_rules(
    #[values(rules("hex:13"), rules("nex:5,swap=off"), variant())] rules: Rules,
    #[values("{}", "Your turn: {}.", "<{}>", "[the game]({})", "\u{feff}{}\r\n")] setting: &str,
) {
    let game = random_game(&rules, 1);
    let found = read(&setting.replace("{}", &link(game.clone()))).unwrap();
    assert_eq!(found.write(Format::Json), Entry::from(game).write(Format::Json));
}

/// A link of version 1, which is never made again.
#[test]
fn a_stored_link_is_read_by_the_commands() {
    let link = "http://example.org/#game=1.eNoljDsOhDAMRO8ydRooc5XVFgEMG4nYkmP2I8Td1xaNNW_87BOraCuGPCRspREyXvTNIxKavKkjP1AGpylGGfFM-FRmUjfXqt1i9wttFq9nq8IhKW2e4t6hm3D8OjHtB92d0nIHpsO07AHX9QeXHS2b.end";
    let found = run(&format!("replay {link} --json")).json();
    assert_eq!(json!([found["game"], found["moves"]]), json!(["hex:2", ["a1", "b1", "a2"]]));
    assert_eq!(run(&format!("stats {link} --json")).json()["results"][0]["games"], 1);
}

#[test]
fn no_cut_or_altered_link_reads_as_another_game() {
    let whole = link(game("hex:5 a1 swap c3 d2"));
    let (start, moves) =
        (whole.find('=').unwrap() + 1, read(&whole).unwrap().game.moves().to_vec());
    for place in start..whole.len() {
        assert!(read(&whole[..place]).unwrap_err().contains("cut short"), "{place}");
        let mut altered = whole.clone();
        altered.replace_range(place..=place, if &whole[place..=place] == "x" { "y" } else { "x" });
        match read(&altered) {
            // A few bits of a packed stream mean nothing.
            Ok(entry) => assert_eq!(entry.game.moves(), moves),
            Err(error) => {
                assert!(error.contains("altered") || error.contains("cut short"), "{error}")
            }
        }
    }
    assert!(read(&whole.replace("=1.", "=2.")).unwrap_err().contains("later hexkin"));
}

fn publish(sandbox: &Sandbox, games: &[Rules]) -> Site {
    let page = Publication::new(&sandbox.path("site"), games, &hexkin::registry()).unwrap();
    page.write(b"a program".to_vec()).unwrap();
    serde_json::from_str(&sandbox.read("site/hexkin.json")).unwrap()
}

#[test]
fn a_folder_with_other_files_is_left_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("index.html", "mine");
    sandbox.run("publish hex --output .").fails_with(1, "holds other files");
    sandbox
        .run("publish hex --output index.html")
        .fails_with(1, "cannot use index.html as a folder");
    sandbox.run("publish hex:5 hex:7 --output site").fails_with(1, "hex is named twice");
    assert!(sandbox.read("index.html") == "mine" && !sandbox.path("site").exists());
}

#[test]
fn publishing_again_drops_old_weights_and_keeps_what_somebody_has_written() {
    let sandbox = Sandbox::new();
    let old = format!("site/{}", publish(&sandbox, &[rules("y")]).weights["y"]);
    sandbox.write("site/CNAME", "example.org");
    sandbox.write("site/page.css", "mine");
    let site = publish(&sandbox, &[variant()]);
    assert_eq!(Vec::from_iter(site.weights.keys()), ["havannah"]);
    assert!(!sandbox.path(&old).exists() && sandbox.read("site/CNAME") == "example.org");
    let files = std::fs::read_dir(sandbox.path("site"))
        .unwrap()
        .map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
    assert!(
        sandbox.read("site/page.css") != "mine"
            && files.filter(|bytes| bytes == b"mine").count() == 1
    );
}

#[cfg(unix)]
#[test]
fn a_missing_target_is_named_with_its_command() {
    let sandbox = Sandbox::new();
    let ran = sandbox.command("publish hex --output site").env("RUSTC", "echo").output().unwrap();
    Ran::of(ran).fails_with(1, "rustup target add wasm32-unknown-unknown");
    assert!(!sandbox.path("site").exists());
}

struct Tab(Host);

impl Tab {
    fn new(seed: u32) -> Tab {
        let site =
            json!({ "format": 1, "games": [{ "spec": "hex:4" }], "weights": {}, "files": {} });
        Tab(Host::new(&hexkin::registry(), &serde_json::from_value(site).unwrap(), seed).unwrap())
    }

    fn ask(&mut self, path: &str, body: impl ToString) -> Value {
        let message = json!({ "do": "request", "path": path }).to_string();
        let answer = self.0.call(message.as_bytes(), body.to_string().as_bytes());
        assert_eq!(answer["status"], 200, "{answer}");
        serde_json::from_str(answer["text"].as_str().unwrap()).unwrap()
    }

    /// Opens a link, plays a move, and gives the link that the page then shows.
    fn answer(&mut self, link: &str, mv: &str) -> String {
        let room = format!("rooms/{}", self.ask("file", link)["room"]);
        let revision = self.ask(&room, "")["revision"].clone();
        let view = self.ask(&room, json!({ "do": "type", "with": mv, "revision": revision }));
        format!("http://example.org/{}", view["view"]["gameLink"]["fragment"].as_str().unwrap())
    }
}

#[test]
fn a_game_by_links_stands_once_in_the_download() {
    let (mut tabs, mut sent) = ([Tab::new(1), Tab::new(2)], link(game("hex:2,swap=off a1")));
    for (turn, mv) in ["b1", "a2"].into_iter().enumerate() {
        sent = tabs[turn % 2].answer(&sent, mv);
    }
    tabs[0].ask("file", &sent);
    for tab in &mut tabs {
        let file = tab.ask("lobby", json!({ "do": "downloadPlayed" }));
        let record: Value =
            serde_json::from_str(file["download"]["text"].as_str().unwrap()).unwrap();
        assert_eq!(
            json!([record["moves"], record["winner"]]),
            json!([["a1", "b1", "a2"], "first"])
        );
    }
}

#[test]
fn a_link_with_no_move_offers_its_rules_and_a_draft_is_not_offered() {
    let mut tab = Tab::new(1);
    let mistake =
        tab.ask("lobby", json!({ "do": "draft", "name": "x", "text": "base = 'hex'\nsise = 5" }));
    assert_eq!(mistake["line"], 2);
    assert!(
        tab.ask("lobby", json!({ "do": "draft", "name": "x", "text": "base = 'hex'" }))["svg"]
            .is_string()
    );
    assert_eq!(tab.ask("file", link(Game::new(&variant())))["choice"]["size"], "4");
    let games = tab.ask("lobby", json!({ "do": "games" }));
    assert_eq!(
        Vec::from_iter(games["games"].as_array().unwrap().iter().map(|game| &game["label"])),
        ["hex", "fork"]
    );
}
