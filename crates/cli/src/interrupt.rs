//! Ctrl-C and its kin. A signal that was ignored when the program began stays ignored.

use hexkin_engine::Control;

use crate::{output, terminal};

/// Calls `handler`, on another thread, for Ctrl-C or a request to terminate.
pub fn on_interrupt(mut handler: impl FnMut() + Send + 'static) {
    #[cfg(unix)]
    let handled = unix::handle(&unix::INTERRUPTS, move |_| handler());
    #[cfg(not(unix))]
    let handled = ctrlc::set_handler(move || handler());
    if let Err(error) = handled {
        output::note(format!("warning: Ctrl-C will end the program at once: {error}"));
    }
}

/// Makes a write past `ulimit -f` fail as one to a full disk does. By default it kills the program.
pub fn survive_the_file_size_limit() {
    #[cfg(unix)]
    if let Err(error) =
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())
    {
        output::note(format!(
            "warning: a limit on file sizes will end the program at once: {error}"
        ));
    }
}

/// Whether Ctrl-C is to do nothing.
pub fn is_ctrl_c_ignored() -> bool {
    #[cfg(unix)]
    return unix::is_ignored(signal_hook::consts::SIGINT);
    #[cfg(not(unix))]
    false
}

/// A control that the first Ctrl-C stops. A second one ends the program.
pub fn control() -> Control {
    let control = Control::new();
    let shared = control.clone();
    on_interrupt(move || if shared.is_stopped() { exit(1) } else { shared.stop() });
    control
}

/// Ends the program at once, and every engine that it has started.
pub fn exit(status: i32) -> ! {
    hexkin_engine::stop_outside_engines();
    terminal::give_back();
    std::process::exit(status)
}

#[cfg(unix)]
pub mod unix {
    use std::ffi::c_int;
    use std::sync::LazyLock;
    use std::{fs, io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    pub const INTERRUPTS: [c_int; 3] = [SIGINT, SIGTERM, SIGHUP];

    /// Only `/proc` tells this without unsafe code. Where there is none, SIGHUP is left as it was
    /// found, so that `nohup` works.
    pub fn is_ignored(signal: c_int) -> bool {
        static MASK: LazyLock<Option<u128>> = LazyLock::new(|| {
            let status = fs::read_to_string("/proc/self/status").ok()?;
            let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
            u128::from_str_radix(mask.trim(), 16).ok()
        });
        MASK.map_or(signal == SIGHUP, |mask| mask >> (signal - 1) & 1 == 1)
    }

    /// Calls `handler`, on another thread, for each of these signals that is not ignored.
    pub fn handle(
        signals: &[c_int],
        handler: impl FnMut(c_int) + Send + 'static,
    ) -> io::Result<()> {
        let mut signals = Signals::new(signals.iter().filter(|&&signal| !is_ignored(signal)))?;
        thread::Builder::new().spawn(move || signals.forever().for_each(handler)).map(drop)
    }
}
