//! The crate that `new` writes.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use hexkin_core::words::quoted;
use hexkin_core::{GameType, Registry};
use hexkin_files::overwrite;

use crate::source::Source;

const TEMPLATES: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../template/manifest.toml")),
    ("README.md", include_str!("../template/README.md")),
    ("src/lib.rs", include_str!("../template/lib.rs")),
    ("src/main.rs", include_str!("../template/main.rs")),
    ("tests/conformance.rs", include_str!("../template/conformance.rs")),
    (".gitignore", "/target\n"),
];

/// Words that Rust, Cargo or Windows keep for themselves.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate \
    deps do dyn else enum examples extern false final fn for gen if impl in incremental let loop macro \
    match mod move mut override priv proc_macro pub ref return self static std struct super test trait \
    true try type typeof unsafe unsized use virtual where while yield aux con nul prn conformance hexkin";

/// Writes a crate in the folder `name`, and gives the name of its game. It gets hexkin from the path or
/// git URL `hexkin`, or else from where this program came from.
///
/// # Errors
/// If the name will not do, the folder exists, or hexkin's source is not to be found.
pub fn write_crate(
    name: &str,
    registry: &Registry,
    hexkin: Option<&str>,
    built_from: Option<&Path>,
) -> Result<String> {
    let game = name.to_lowercase();
    check_name(name, &game, registry)?;
    let source = match hexkin {
        Some(given) => Source::given(given)?,
        None => Source::of_this_program(built_from)?,
    };
    let optimised = |game: &GameType| format!("hexkin-{} = {{ opt-level = 3 }}\n", game.name());
    let fields = [
        ("{{game crates}}", registry.games().iter().map(optimised).collect()),
        ("{{package}}", game.clone()),
        ("{{library}}", game.replace('-', "_")),
        ("{{game}}", game.clone()),
        ("{{source}}", source.dependency()?),
    ];

    // Starting from hexkin's lock file gets the versions that hexkin was tested with.
    let hexkin = hexkin.map(Path::new).or(built_from);
    let lock = hexkin.and_then(|folder| fs::read(folder.join("Cargo.lock")).ok());

    let folder = Path::new(name);
    match fs::create_dir(folder) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists already, and is left as it is", name)
        }
        other => other.with_context(|| format!("cannot make the folder {}", name))?,
    }
    if let Err(error) = fill(folder, &fields, lock) {
        // The folder is this command's own, and half a crate would only block a second try.
        fs::remove_dir_all(folder).ok();
        return Err(error);
    }
    Ok(game)
}

fn check_name(name: &str, game: &str, registry: &Registry) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(is_allowed)
        || name.len() > 64
    {
        bail!(
            "{} is no crate name: use a letter, then up to 63 letters, digits, - and _",
            quoted(name)
        );
    }
    let library = game.replace('-', "_");
    if RESERVED.split_whitespace().any(|word| word == library) || library.starts_with("hexkin_") {
        bail!("{} is no crate name: it is reserved", quoted(name));
    }
    if registry.game(game).is_ok() {
        bail!("there is a game called {game} already");
    }
    Ok(())
}

fn fill(folder: &Path, fields: &[(&str, String)], lock: Option<Vec<u8>>) -> Result<()> {
    for (name, template) in TEMPLATES {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let text = fields
            .iter()
            .fold(template.to_owned(), |text, (field, value)| text.replace(field, value));
        overwrite(&path, text.as_bytes())?;
    }
    lock.map_or(Ok(()), |lock| overwrite(&folder.join("Cargo.lock"), &lock))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_its_source_it_asks_for_the_flag() {
        let error =
            write_crate("trident", &Registry::new(), None, Some(Path::new("no/such/folder")))
                .unwrap_err();
        assert!(error.to_string().contains("give --hexkin"), "{error}");
    }
}
