//! Chains, puzzles and matches as text for a terminal.
//!
//! ```
//! let board: puyochain::Board = "G.....\nRGGG..\nRRR...".parse()?;
//! let text = puyochain::render::terminal::chain(&board.chain(), 80);
//! assert!(text.contains("Round 2") && text.contains("[G]"));
//! # Ok::<(), puyochain::notation::ReadError>(())
//! ```
//!
//! The text is ASCII with ANSI colours. The colours only repeat what the letters and brackets say,
//! so nothing is lost when they are stripped, as `anstream` does in a pipe.
//!
//! [`chain`], [`replay`], [`puzzle()`], [`record`] and [`view`] draw everything. For other boards,
//! marks or words, make [`Panel`]s.

mod layout;
mod panel;
mod puzzle;
mod story;
mod versus;

pub use layout::{legend, side_by_side};
pub use panel::{Mark, Panel};
pub use puzzle::puzzle;
pub use versus::{record, view};
#[doc(hidden)]
pub use {
    puzzle::remainder,
    story::{panels, summary},
    versus::{result, screens},
};

use crate::{Chain, Replay};

/// The rounds side by side in lines of up to `width` characters, then a legend and a summary.
pub fn chain(chain: &Chain, width: usize) -> String {
    replay(&chain.clone().into(), width)
}

/// The same as [`chain`], with a board for each move too.
pub fn replay(replay: &Replay, width: usize) -> String {
    let panels = panels(replay);
    let (boards, legend) = (side_by_side(&panels, width), legend(&panels, width));
    format!("{boards}\n{legend}{}", wrap(&summary(replay), width))
}

/// Breaks each line of `text` between words, into lines of up to `width` characters.
#[doc(hidden)]
pub fn wrap(text: &str, width: usize) -> String {
    text.lines().map(|line| layout::fill(line.split(' '), " ", width)).collect()
}
