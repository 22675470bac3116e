//! What `cargo xtask tune` needs of the coach. It is no part of the library's interface.

use super::Forms;
use super::aim::{self, Habits, Hope, Person};
use super::forms::Site;
use crate::bot::solo::Solo;
use crate::bot::tuning::{Network, Outlook, search};
use crate::{Bitboard, Color, Pair};

/// What is left of a value when it comes one move later.
pub const PATIENCE: f32 = aim::PATIENCE;

/// The same as the bot's [`look_ahead`](crate::bot::tuning::look_ahead), with a person's aim.
pub fn look_ahead(
    network: &Network,
    boards: &[Bitboard],
    deals: &[Vec<Pair>],
    width: usize,
) -> Vec<Outlook> {
    let aim = |depth: usize, pair: Pair| {
        let wish = (0..=depth).fold(Hope::new(None, usize::MAX), |hope, _| hope.later());
        Person { solo: Solo { ply: pair.into(), wish }, form: None, standard: None }
    };
    search(network, boards, deals, width, Habits::default(), aim)
}

/// For each of the usual forms, a board that holds it for each place where it can stand.
pub fn bases(colors: &[Color]) -> Vec<Vec<Bitboard>> {
    let build = |site: Site| site.layout.built(&Bitboard::EMPTY, colors);
    let places = |form| Site::all(form, &Bitboard::EMPTY).filter_map(build).collect();
    Forms::default().iter().map(places).collect()
}
