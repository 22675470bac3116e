//! Games, queues and scorings, and what the bitboard offers to bots.

mod bitboard;
mod playing;
mod queues;
mod reach;
mod replays;

use sha2::{Digest, Sha256};

/// The SHA-256 of `lines`, each with a line end.
fn digest(lines: impl Iterator<Item = String>) -> String {
    let hash = lines.fold(Sha256::new(), |hash, line| hash.chain_update(line + "\n"));
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
