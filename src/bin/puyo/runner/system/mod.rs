//! What differs between operating systems.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(target_os = "linux")]
mod procfs;

use std::time::Duration;

pub use platform::{Family, Strays};

/// Whether a sample can tell a process that sleeps from one that waits for a processor.
pub const SEES_SLEEP: bool = cfg!(target_os = "linux");

/// A running process and its descendants, at one moment.
pub struct Sample {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether it is known that none of their threads wants a processor.
    pub is_asleep: bool,
}
