//! Ctrl-C, and the signals that ask a process to end. They end every command with one status.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

/// The exit status that shells give to a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

static IS_RAISED: AtomicBool = AtomicBool::new(false);
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static HOLDS: AtomicUsize = AtomicUsize::new(0);

/// From here on the command watches [`is_raised`] and ends by itself. Only a second Ctrl-C ends
/// the process.
pub fn catch() {
    IS_CAUGHT.store(true, SeqCst);
    install();
}

pub fn is_raised() -> bool {
    IS_RAISED.load(SeqCst)
}

/// What Ctrl-C does. A terminal in raw mode sends it as a key, and no signal.
pub fn raise() {
    let was_raised = IS_RAISED.swap(true, SeqCst);
    if was_raised || !IS_CAUGHT.load(SeqCst) {
        while HOLDS.load(SeqCst) > 0 {
            std::thread::sleep(Duration::from_millis(10));
        }
        std::process::exit(STATUS.into());
    }
}

/// While one of these lives, Ctrl-C does not end the process, which has something to clean up.
pub struct Hold(());

pub fn hold() -> Hold {
    HOLDS.fetch_add(1, SeqCst);
    install();
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
    }
}

fn install() {
    static ONCE: Once = Once::new();
    // If no handler can be set, Ctrl-C still ends the process.
    ONCE.call_once(|| {
        if ctrlc::set_handler(raise).is_ok() {
            #[cfg(unix)]
            treat_quit_as_interrupt();
        }
    });
}

/// `ctrlc` leaves out the signal of Ctrl-\, which would end the process before its children.
#[cfg(unix)]
#[allow(unsafe_code)]
fn treat_quit_as_interrupt() {
    // SAFETY: zeroes are a valid `sigaction`, and the handler that is copied serves any signal.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGINT, std::ptr::null(), &mut action);
        libc::sigaction(libc::SIGQUIT, &action, std::ptr::null_mut());
    }
}
