//! Searches: solving puzzles, extending chains and generating boards.
//!
//! With the `parallel` feature they spread over rayon's current thread pool; without it they run on
//! the calling thread. Their results are the same either way.

pub mod extend;
mod field;
pub mod generate;
pub mod solve;
mod tasks;
