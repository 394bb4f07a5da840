//! The page's files, which are built into the program.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "api.js",
    "board.js",
    "compare.js",
    "cursor.js",
    "dom.js",
    "editor.js",
    "explorer.js",
    "files.js",
    "graph.js",
    "history.js",
    "home.js",
    "lessons.js",
    "local.js",
    "main.js",
    "openings.js",
    "overlay.js",
    "play.js",
    "review.js",
    "room.js",
    "storage.js",
    "study.js",
    "tree.js",
    "widgets.js",
];

/// Each request costs a browser some milliseconds, so the style sheets go as one.
const STYLE: (&str, &str) = (
    "page.css",
    concat!(
        include_str!("../page/base.css"),
        include_str!("../page/panels.css"),
        include_str!("../page/layout.css"),
        include_str!("../page/board.css"),
    ),
);

/// A published page runs these in the place of the server.
const WORKERS: [(&str, &str); 2] = [
    ("worker.js", include_str!("../workers/worker.js")),
    ("offline.js", include_str!("../workers/offline.js")),
];

/// A file host sends no policy in its headers, so the page itself says that it loads nothing from elsewhere.
const PUBLISHED_START: &str = r#"<html lang="en" data-published>
  <head>
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'" />
    <link rel="modulepreload" href="local.js" />
    <link rel="modulepreload" href="storage.js" />
    <link rel="modulepreload" href="home.js" />"#;

fn all_files() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    FILES.iter().chain(&WORKERS).chain([&STYLE])
}

/// The name and the contents of each file of a published page.
pub fn published_files() -> impl Iterator<Item = (&'static str, String)> {
    all_files().map(|&(name, contents)| match contents.split_once("<head>") {
        Some((_, rest)) if name == "index.html" => {
            (name, format!("<!doctype html>\n{PUBLISHED_START}{rest}"))
        }
        _ => (name, contents.to_owned()),
    })
}

/// The content type and the contents of a file. No name is the page itself.
pub fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let &(_, contents) = all_files().find(|(known, _)| *known == name)?;
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, contents))
}
