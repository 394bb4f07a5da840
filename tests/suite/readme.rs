//! The README's commands, in its order and in one folder. `.ci/release` runs those that build.

use crate::program::Sandbox;

const README: &str = include_str!("../../README.md");

fn blocks(language: &str) -> Vec<String> {
    let text = README.replace("\r\n", "\n");
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

#[test]
fn its_commands_work() {
    let (sandbox, script) = (Sandbox::new(), blocks("sh").concat());
    let commands = script.lines().filter_map(|line| {
        let line = line.split(" #").next()?.split(" && ").next()?;
        line.strip_prefix("hexkin ").or(line.strip_prefix("cargo run --release -- "))
    });
    let mut ran = Vec::new();
    for command in commands {
        // A server does not end by itself, and no test listens beyond loopback.
        if let Some(arguments) = command.strip_prefix("serve") {
            #[cfg(feature = "web")]
            crate::web::check_page(&arguments.replace("0.0.0.0", "127.0.0.1"));
            continue;
        }
        if command.starts_with("publish") {
            continue;
        }
        // Long runs are cut short, and nothing else is changed.
        let shorter = match command.split(' ').next().unwrap() {
            "compare" => "--games 2 --player mcts:sims=10 --learn 0",
            "match" => "--games 2",
            "train" => "--time 200ms",
            _ => "",
        };
        sandbox.run(&format!("{command} {shorter}")).ok();
        ran.extend(command.split(' ').next());
    }
    assert!(["play", "review", "compare", "new"].iter().all(|name| ran.contains(name)), "{ran:?}");
}

#[test]
fn it_lists_every_page_and_all_links_lead_somewhere() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || README.contains(&format!("(docs/{name})")), "{name}");
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{name}: {link}");
            let has_heading = || {
                let target = std::fs::read_to_string(&target).unwrap().to_lowercase();
                let mut headings = target.lines().filter_map(|line| line.strip_prefix("## "));
                headings.any(|heading| heading.replace(['\'', ','], "").replace(' ', "-") == anchor)
            };
            assert!(anchor.is_empty() || has_heading(), "{name}: {link}");
        }
    }
}
