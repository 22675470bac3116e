//! An offline judge for programs that count chains.
