//! Builds, confines and runs a program: its input goes in, and its output and ending come out.

pub mod build;
mod limits;
pub mod process;
mod source;
mod system;
pub mod warm;

pub use limits::{Limits, MB};
pub use process::OUTPUT_LIMIT;
pub use source::{Source, SourceFile, Toolchain};
