//! What differs between operating systems.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(target_os = "linux")]
mod procfs;

use std::time::Duration;

pub use platform::{Family, Strays, fault};

/// Whether a sample can tell a process that sleeps from one that waits for a processor.
pub const SEES_SLEEP: bool = cfg!(target_os = "linux");

/// A running process and its descendants, at one moment.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether it is known that none of their threads wants a processor.
    pub is_asleep: bool,
    /// How many threads they have, where that is known.
    pub tasks: usize,
    /// The bytes of the files that they keep open, but that are in no folder.
    pub unlinked: u64,
}

/// Why the system ended a process.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "no system tells all of them apart")]
pub enum Fault {
    Memory,
    Arithmetic,
    Instruction,
    Stack,
    FileSize,
}
