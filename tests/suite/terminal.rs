//! The real program on a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rstest::rstest;

use crate::program::Sandbox;

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Terminal {
    fn start(sandbox: &Sandbox, line: &str) -> Terminal {
        let pty = native_pty_system().openpty(size(80, 24)).unwrap();
        let plain = sandbox.command(line);
        let mut command = CommandBuilder::new(plain.get_program());
        command.args(plain.get_args());
        plain.get_envs().for_each(|(name, value)| command.env(name, value.unwrap()));
        command.env("TERM", "xterm-256color");
        command.cwd(sandbox.path(""));
        let (sender, output) = channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while reader
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {
            }
        });
        let (child, keys) =
            (pty.slave.spawn_command(command).unwrap(), pty.master.take_writer().unwrap());
        Terminal { child, master: pty.master, keys, output, parser: vt100::Parser::new(24, 80, 0) }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        while !self.parser.screen().contents().contains(text) {
            match self.output.recv_timeout(Duration::from_secs(60)) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no {text:?} on the screen:\n{}", self.parser.screen().contents()),
            }
        }
    }

    #[track_caller]
    fn send(&mut self, keys: &str, then_shows: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.wait_for(then_shows);
    }

    fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success()
        );
    }

    fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(size(cols, rows)).unwrap();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

#[test]
fn a_game_killed_in_the_middle_resumes_with_every_move() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play nex:5 --second human");
    terminal.wait_for("F1: help");
    terminal.send("c3/d4\rswap\rb2/a1\r", "3. b2/a1");
    terminal.signal("KILL");
    terminal.child.wait().unwrap();

    let mut resumed = Terminal::start(&sandbox, "play --resume");
    ["1. c3/d4", "2. swap", "3. b2/a1"].iter().for_each(|mv| resumed.wait_for(mv));
    resumed.send("e1/e2\r", "4. e1/e2");
}

#[rstest]
fn the_terminal_is_restored_while_the_computer_thinks(
    #[values("quit", "Ctrl-C", "TERM")] way: &str,
) {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play hex f6 --second mcts:time=1h");
    terminal.wait_for("is thinking");
    assert!(terminal.parser.screen().alternate_screen());
    let is_raw = |terminal: &Terminal| {
        !format!("{:?}", terminal.master.get_termios().unwrap().local_flags).contains("ICANON")
    };
    assert!(is_raw(&terminal));
    match way {
        "quit" => terminal.send("quit\r", ""),
        "Ctrl-C" => terminal.send("\x03", ""),
        signal => terminal.signal(signal),
    }
    terminal.wait_for("--resume");
    let screen = terminal.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !is_raw(&terminal));
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn the_chooser_starts_a_game_and_a_small_window_recovers() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play");
    terminal.wait_for("121 cells");
    terminal.send("\x1b[C\x1b[B\x1b[D", "78 cells");
    terminal.send("\x1b[B\x1b[D\x1b[B\x1b[C\r", "1. first (easy) plays");
    terminal.wait_for("y:12");
    terminal.resize(30, 8);
    terminal.wait_for("too small");
    terminal.resize(80, 24);
    terminal.wait_for("You may type swap");
}

#[test]
fn the_prompt_edits_lines_and_takes_several_at_once() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "play hex:3 --plain --second human");
    terminal.wait_for("blue>");
    terminal.send("2\x1b[Db\ra1\rmoves\r", "hex:3 b2 a1");
}
