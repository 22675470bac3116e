//! What differs between operating systems.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(target_os = "linux")]
mod procfs;

use std::time::Duration;

pub use platform::{Family, Strays, is_korean};
#[cfg(target_os = "linux")]
pub use procfs::sample;

/// A running process and its descendants, at one moment.
pub struct Sample {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether none of their threads wants a processor.
    pub is_asleep: bool,
}

#[cfg(not(target_os = "linux"))]
pub fn sample(_process: u32) -> Option<Sample> {
    None
}
