//! Drawing chains, puzzles and matches, from the plain engine's round records.

mod attack;
#[cfg(feature = "pictures")]
pub mod picture;
pub mod terminal;

#[doc(hidden)]
pub use attack::attacks;
