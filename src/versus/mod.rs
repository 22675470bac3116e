//! Two players: a [`Match`], what a [`Player`] sees of it, its [`Record`], and ratings.
//!
//! ```
//! use puyochain::versus::{Match, Seat};
//!
//! let mut game = Match::dealt(7);
//! while let Some(seat) = game.asked() {
//!     // The first player stacks column 3, and the second takes any other move.
//!     let mut moves = game.moves();
//!     let placement = if seat == Seat::First { "3U".parse()? } else { moves.next().unwrap() };
//!     game.play(placement)?;
//! }
//! assert_eq!(game.winner(), Some(Seat::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The clock counts frames, 60 to a second, and stands still while a player thinks.

mod address;
mod arena;
mod hand;
mod imagine;
mod live;
mod player;
#[doc(hidden)]
pub mod puyoai;
mod rating;
mod record;
mod referee;
mod saved;
mod seat;
mod side;
pub(crate) mod timing;
mod view;

pub use arena::{Fixture, Standings};
pub(crate) use imagine::Aftermath;
pub use player::{Player, Random};
pub use rating::Tally;
pub use record::Record;
pub use referee::Match;
pub use saved::RecordError;
pub use seat::Seat;
pub(crate) use side::{MOST_DROPPED, spread};
pub use timing::FRAMES_A_SECOND;
pub use view::{Events, Pop, Sight, View};
#[doc(hidden)]
pub use {
    hand::Falling,
    live::{Key, Live},
};
