//! Confining a process, by each system's own means. docs/sandbox.md says what is promised.

cfg_if::cfg_if! {
    if #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))] {
        mod calls;
        mod linux;
        pub use linux::Sandbox;
    } else if #[cfg(target_os = "macos")] {
        mod macos;
        pub use macos::Sandbox;
    } else if #[cfg(windows)] {
        mod windows;
        pub use windows::Sandbox;
    } else {
        mod none;
        pub use none::Sandbox;
    }
}

/// The most processes and threads that one run may have at a time.
pub const MOST_TASKS: usize = 256;
