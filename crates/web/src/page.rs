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
    "explorer.js",
    "files.js",
    "graph.js",
    "history.js",
    "home.js",
    "lessons.js",
    "main.js",
    "openings.js",
    "overlay.js",
    "play.js",
    "review.js",
    "room.js",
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

/// The content type and the contents of a file. No name is the page itself.
pub fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let &(_, contents) = FILES.iter().chain([&STYLE]).find(|(known, _)| *known == name)?;
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, contents))
}
