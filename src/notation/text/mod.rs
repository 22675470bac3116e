//! The tolerant text reader, from bytes to lines to boards, and the text writer.

mod assembler;
mod block;
mod classify;
mod encoding;
mod keys;
mod lines;

pub(super) use assembler::Assembler;
pub(super) use encoding::Transcoder;
pub(super) use lines::Lines;
