//! Driving the built program in a folder of its own.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(output: std::process::Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, status: i32, message: &str) {
        assert!(self.status == Some(status) && self.err.contains(message), "{self:?}");
    }
}

impl Sandbox {
    pub fn new() -> Sandbox {
        #[cfg(unix)]
        stop_ignoring_signals();
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexkin"));
        command.args(shlex::split(line).unwrap());
        self.inside(command)
    }

    /// A shell script, in which `$HEXKIN` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).env("HEXKIN", env!("CARGO_BIN_EXE_hexkin"));
        self.inside(command)
    }

    fn inside(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path());
        for folder in ["HOME", "XDG_STATE_HOME", "APPDATA"] {
            command.env(folder, self.0.path());
        }
        for folder in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
            command.env(folder, self.path("cache"));
        }
        command
    }

    pub fn feed(&self, line: &str, input: &str) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        Ran::of(command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap())
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    pub fn spawn(&self, line: &str) -> Child {
        let mut command = self.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Waits until a file's contents pass a test.
    pub fn wait_for(&self, name: &str, is_ready: impl Fn(&str) -> bool) {
        let started = Instant::now();
        while !std::fs::read_to_string(self.path(name)).is_ok_and(|text| is_ready(&text)) {
            assert!(started.elapsed() < Duration::from_secs(120), "{name} never got ready");
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

pub fn run(line: &str) -> Ran {
    Sandbox::new().run(line)
}

/// Sends Ctrl-C, and waits for the end.
#[cfg(unix)]
pub fn interrupt(mut child: Child) -> Ran {
    let _still_open = child.stdin.take();
    let kill = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
    Ran::of(child.wait_with_output().unwrap())
}

/// Tests that run in the background ignore some signals, and so would the programs that they
/// interrupt. A signal that has a handler here gets its default action there.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// The text on one line, so that a sentence is found wherever the screen broke it.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}
