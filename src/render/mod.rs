//! Drawing chains. Everything here draws from the plain engine's round records.

#[cfg(feature = "pictures")]
pub mod picture;
pub mod terminal;
