//! Building the running program again, for WebAssembly. Its `main` then hands its games to the page.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::source::{Source, installs};

const TARGET: &str = "wasm32-unknown-unknown";
/// The solver recurses deeply, and WebAssembly's usual stack is half a thread's.
const FLAGS: [&str; 3] =
    ["-Ctarget-feature=+simd128", "-Cstrip=symbols", "-Clink-arg=-zstack-size=4194304"];

/// A program's source, which can be built for the browser.
pub struct BrowserBuild {
    source: Source,
    /// Its package and version, unless it is in a folder.
    package: String,
    /// `--bin` or `--example`, and the program's name.
    program: (&'static str, String),
    /// The folder of hexkin's own source.
    hexkin: Option<PathBuf>,
}

impl BrowserBuild {
    /// That of the running program. `folder` has its Cargo.toml, if the user has named one.
    ///
    /// # Errors
    /// If the source is not to be found.
    pub fn of_this_program(
        folder: Option<&Path>,
        has_own_games: bool,
        hexkin: Option<&Path>,
    ) -> Result<BrowserBuild> {
        let path = env::current_exe()?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_example = path.parent().is_some_and(|parent| parent.ends_with("examples"));
        let in_folder = |folder: PathBuf| (Source::Folder(folder), String::new());
        let found = folder.map(|folder| in_folder(folder.into()));
        let found = found
            .or_else(|| installed(&installs()?, &name))
            .or_else(|| package_folder(&path).map(in_folder));
        let ((source, package), name) = match found {
            Some(found) => (found, name),
            None => {
                let standard = Source::of_this_program(hexkin).ok().filter(|_| !has_own_games);
                let lost = "the source of this program is not to be found; give --source FOLDER";
                (
                    (standard.context(lost)?, concat!("hexkin@", env!("CARGO_PKG_VERSION")).into()),
                    "hexkin".into(),
                )
            }
        };
        let program = (if is_example { "--example" } else { "--bin" }, name);
        Ok(BrowserBuild { source, package, program, hexkin: hexkin.map(Path::to_owned) })
    }

    /// Builds it, with Cargo's progress on standard error. What is not from a folder is built in `cache`.
    ///
    /// # Errors
    /// If Rust or its target for WebAssembly is missing, or the build fails.
    pub fn run(&self, cache: Option<&Path>) -> Result<Vec<u8>> {
        check_target()?;
        let root = tempfile::tempdir()?;
        let config = root.path().join("browser.toml");
        fs::write(&config, include_str!("../browser.toml"))?;
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([
            "install",
            "--locked",
            "--no-track",
            "--target",
            TARGET,
            "--profile",
            "browser",
        ]);
        cargo.args([self.program.0, &self.program.1]).arg("--config").arg(config);
        match &self.source {
            Source::Folder(folder) => cargo.arg("--path").arg(folder),
            Source::Registry => cargo.arg(&self.package),
            Source::Git { url, commit } => cargo
                .args([&self.package, "--git", url])
                .args(commit.iter().flat_map(|id| ["--rev", id])),
        };
        if let Some(cache) = cache.filter(|_| {
            !matches!(self.source, Source::Folder(_)) && env::var_os("CARGO_TARGET_DIR").is_none()
        }) {
            cargo.arg("--target-dir").arg(cache.join("browser-build"));
        }
        // Or else Cargo advises the user to put this passing folder on their path.
        let bin = root.path().join("bin");
        let path = env::var_os("PATH").unwrap_or_default();
        cargo.env("PATH", env::join_paths(env::split_paths(&path).chain([bin.clone()]))?);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.flags()?).arg("--root").arg(root.path());
        let status = cargo.status().context("cannot run cargo, which builds the page")?;
        ensure!(status.success(), "cargo could not build {} for the browser", self.program.1);
        Ok(fs::read(bin.join(format!("{}.wasm", self.program.1)))?)
    }

    /// A panic's message names its source file, and a public page must not show this machine's folders.
    fn flags(&self) -> Result<OsString> {
        let own = if let Source::Folder(folder) = &self.source {
            Some(std::path::absolute(folder)?)
        } else {
            None
        };
        let mut flags = OsString::from(FLAGS.join("\x1f"));
        for folder in
            [env::home_dir(), env::var_os("CARGO_HOME").map(Into::into), self.hexkin.clone(), own]
                .into_iter()
                .flatten()
        {
            flags.extend(["\x1f--remap-path-prefix=".into(), folder.into(), OsString::from("=.")]);
        }
        Ok(flags)
    }
}

fn check_target() -> Result<()> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let printed = rustc.args(["--print", "target-libdir", "--target", TARGET]).output();
    let printed =
        printed.context("cannot run rustc; publishing needs Rust, from https://rustup.rs")?;
    ensure!(
        Path::new(String::from_utf8_lossy(&printed.stdout).trim()).is_dir(),
        "Rust cannot build for the browser yet. Run this once, and publish again:\n  rustup target add {TARGET}"
    );
    Ok(())
}

/// The source and the package of a program, in lines such as `"trident 0.1.0 (path+file:///x)" = ["trident"]`.
fn installed(list: &str, program: &str) -> Option<(Source, String)> {
    let has_program =
        |programs: &str| programs.split('"').any(|name| name.trim_end_matches(".exe") == program);
    let (entry, _) = list
        .lines()
        .filter_map(|line| line.split_once(")\" = "))
        .find(|(_, programs)| has_program(programs))?;
    let (package, origin) = entry.trim_start_matches('"').split_once(" (")?;
    let folder =
        origin.strip_prefix("path+file://").map(PathBuf::from).filter(|folder| folder.is_dir());
    Some((Source::of_origin(origin).or(folder.map(Source::Folder))?, package.replace(' ', "@")))
}

/// The folder of a program's package, if the program is still where Cargo built it.
fn package_folder(program: &Path) -> Option<PathBuf> {
    program.ancestors().take(3).find(|folder| folder.join("deps").is_dir())?;
    let above = || {
        program.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned)
    };
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).or_else(above)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_installed_program_leads_back_to_its_package() {
        let list = "[v1]\n\"other 1.0.0 (git+file:///x#1)\" = [\"other\"]\n\
            \"my-games 0.1.0 (git+https://example.org/g#ab12)\" = [\"fork\", \"trident\"]\n";
        let (source, package) = installed(list, "trident").unwrap();
        assert_eq!(source.dependency().unwrap(), r#"git = "https://example.org/g", rev = "ab12""#);
        assert_eq!(package, "my-games@0.1.0");
        assert!(installed(list, "my-games").is_none());
    }
}
