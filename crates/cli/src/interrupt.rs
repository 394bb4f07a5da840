//! Ctrl-C and its kin.

use hexkin_engine::Control;

use crate::output;

/// Calls `handler`, on another thread, for Ctrl-C or a request to terminate.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) {
    if let Err(error) = ctrlc::set_handler(handler) {
        output::note(format!("warning: Ctrl-C will end the program at once: {error}"));
    }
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
    std::process::exit(status)
}
