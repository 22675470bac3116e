//! `puyo match` and `puyo bot`: the two sides of a match between programs.

pub mod analysis;
pub mod arena;
mod entrant;
mod framing;
mod program;
mod protocols;
mod report;
pub mod serve;
