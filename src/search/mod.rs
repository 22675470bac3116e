//! Searches that run on the fast engines.

pub mod generate;
