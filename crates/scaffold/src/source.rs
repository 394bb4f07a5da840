//! Where Cargo gets a program from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hexkin_core::words::quoted;
use serde_json::json;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub enum Source {
    Git { url: String, commit: Option<String> },
    Registry,
    Folder(PathBuf),
}

impl Source {
    pub fn given(text: &str) -> Result<Source> {
        let (host, path) = text.split_once(':').unwrap_or_default();
        let url = if text.contains("://") {
            text.to_owned()
        } else if host.contains('@') && !host.contains('/') {
            ssh_url(host, path)
        } else {
            ensure!(
                holds_hexkin(Path::new(text)),
                "{} is neither a git URL nor a folder with hexkin's Cargo.toml",
                quoted(text)
            );
            return Ok(Source::Folder(text.into()));
        };
        Ok(Source::Git { url, commit: None })
    }

    /// After `cargo install`, the folder that it was built from is in a cache that Cargo clears out.
    /// So what Cargo has noted about the install comes first.
    pub fn of_this_program(built_from: Option<&Path>) -> Result<Source> {
        let folder = built_from.filter(|folder| holds_hexkin(folder));
        installs()
            .and_then(|list| Source::installed(&list))
            .or(folder.map(|folder| Source::Folder(folder.into())))
            .context("the source that this program was built from is gone; give --hexkin PATH_OR_GIT_URL")
    }

    fn installed(list: &str) -> Option<Source> {
        let (origin, _) = list.split_once(&format!("\"hexkin {VERSION} ("))?.1.split_once(")\"")?;
        Source::of_origin(origin)
    }

    /// From the way in which Cargo notes an install, unless that was from a folder.
    pub fn of_origin(origin: &str) -> Option<Source> {
        match origin.split_once('+')? {
            ("git", place) => {
                let (url, commit) = place.rsplit_once('#')?;
                let url = url.split_once('?').map_or(url, |(url, _branch)| url);
                Some(Source::Git { url: url.to_owned(), commit: Some(commit.to_owned()) })
            }
            ("registry" | "sparse", _) => Some(Source::Registry),
            _ => None,
        }
    }

    /// The inside of the dependency's table. A JSON string is a TOML string too.
    pub fn dependency(&self) -> Result<String> {
        Ok(match self {
            Source::Git { url, commit: None } => format!("git = {}", json!(url)),
            Source::Git { url, commit: Some(commit) } => {
                format!("git = {}, rev = {}", json!(url), json!(commit))
            }
            Source::Registry => format!("version = {}", json!(VERSION)),
            Source::Folder(folder) => {
                format!("path = {}", serde_json::to_string(&std::path::absolute(folder)?)?)
            }
        })
    }
}

/// Cargo's list of what it has installed beside this program.
pub fn installs() -> Option<String> {
    let program = std::env::current_exe().ok()?;
    fs::read_to_string(program.ancestors().nth(2)?.join(".crates.toml")).ok()
}

/// Cargo does not read git's short form, `user@host:path`, whose path starts at the user's home.
fn ssh_url(host: &str, path: &str) -> String {
    // GitHub and its like have the one user `git`, and know no `~`.
    if path.starts_with(['/', '~']) || host.starts_with("git@") {
        format!("ssh://{host}/{}", path.trim_start_matches('/'))
    } else {
        format!("ssh://{host}/~/{path}")
    }
}

fn holds_hexkin(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    manifest.lines().any(|line| line.trim() == r#"name = "hexkin""#)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("git+https://example.org/h?branch=main#ab12", Some(r#"git = "https://example.org/h", rev = "ab12""#.into()))]
    #[case("registry+https://example.org/index", Some(format!(r#"version = "{VERSION}""#)))]
    #[case("path+file:///home/me/hexkin", None)]
    fn an_install_leads_back_to_its_origin(#[case] origin: &str, #[case] expected: Option<String>) {
        let list = format!(
            "[v1]\n\"hexkin-extra {VERSION} (git+file:///x#1)\" = []\n\"hexkin {VERSION} ({origin})\" = [\"hexkin\"]\n"
        );
        assert_eq!(Source::installed(&list).map(|source| source.dependency().unwrap()), expected);
    }
}
