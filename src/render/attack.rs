//! What the terminal and the pictures both tell of a match.

use serde::Serialize;

use crate::Round;
use crate::versus::{FRAMES_A_SECOND, Pop, Record, Seat, Sight, View};

/// A chain of a match that makes nuisance.
#[derive(Clone, Debug, Serialize)]
pub struct Attack {
    pub(super) player: Seat,
    /// When its first round pops.
    pub(super) frame: u32,
    pub(super) chain: u8,
    pub(super) score: u32,
    /// Before any of it is cancelled.
    pub(super) nuisance: u32,
    #[serde(skip)]
    pub(super) view: View,
}

/// A match's attacks, in the order in which they begin.
pub fn attacks(record: &Record) -> Vec<Attack> {
    let (mut chains, mut running) = (Vec::<Attack>::new(), [0; 2]);
    for view in record.moments() {
        for (player, sight) in Seat::BOTH.into_iter().zip(sights(&view)) {
            let Some(pop) = sight.events.pop else { continue };
            if sight.chain <= 1 {
                running[player.index()] = chains.len();
                let frame = view.frame;
                chains.push(Attack { player, frame, chain: 0, score: 0, nuisance: 0, view });
            }
            let attack = &mut chains[running[player.index()]];
            attack.chain += 1;
            attack.score += pop.score;
            attack.nuisance += pop.nuisance;
        }
    }
    chains.retain(|chain| chain.nuisance > 0);
    chains
}

/// The first player's side, then the second's, whoever is looking.
pub(super) fn sights(view: &View) -> [Sight; 2] {
    match view.seat {
        Seat::First => [view.you, view.opponent],
        Seat::Second => [view.opponent, view.you],
    }
}

pub(super) fn names(record: &Record) -> [&str; 2] {
    Seat::BOTH.map(|seat| record.name(seat))
}

/// The plain engine's record of what pops and falls.
pub(super) fn round_of(pop: Pop) -> Option<Round> {
    crate::Board::from(pop.before).next_round(&Default::default())
}

/// `1:05`
pub(super) fn clock(frame: u32) -> String {
    let seconds = frame / FRAMES_A_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A name that is too long for the room over a board keeps its end, where a path tells most.
pub(super) fn shortened(name: &str, most: usize) -> String {
    match name.chars().count().checked_sub(most) {
        None | Some(0) => name.to_owned(),
        Some(excess) => "...".chars().chain(name.chars().skip(excess + 3)).collect(),
    }
}
