//! The bot for two players.
//!
//! It runs the solo bot's search with another aim. A line carries the clock and the nuisance in
//! flight (`race`), the opponent builds on beside it (`rival`), and a second network turns the two
//! boards into a chance of winning (`odds`). No rule says when to attack, counter or dig.

mod levels;
mod odds;
mod race;
mod review;
mod rival;
mod think;

pub use levels::Duelist;
pub use odds::{Inputs, LEVELS, chance_of};
pub use review::{Chance, Turning};
pub use think::Sparrer;
