//! The notations that a position can be written in.

pub use super::reader::Settle as _;
