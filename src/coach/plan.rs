//! The board that a move aims at.

use std::collections::HashMap;

use crate::bot::{Trigger, potentials};
use crate::{Bitboard, Board, CellSet, Color, Group, Spot};

/// A board in the moment when its chain goes off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The board, with the trigger on it.
    pub board: Bitboard,
    /// Its puyos that are still to come after the move.
    pub wanted: CellSet,
    /// The puyos that are dropped last, and set the chain off.
    pub trigger: CellSet,
    /// For each round, where its puyos stand on this board.
    pub rounds: Vec<CellSet>,
}

impl Plan {
    /// The chain that the `placed` puyos fire on `board`.
    pub(super) fn firing(board: Bitboard, placed: CellSet) -> Plan {
        let rounds = rounds(board);
        let trigger = placed & rounds.first().copied().unwrap_or_default();
        Plan { board, wanted: CellSet::NONE, trigger, rounds }
    }

    /// The longest chain on `base`, which has grown from the board `now`. It may take one key puyo
    /// before its trigger.
    pub(super) fn building(now: &Bitboard, base: Bitboard, colors: &[Color]) -> Option<Plan> {
        let key = |color| Trigger::columns(&base).map(move |column| Trigger::one(column, color));
        let keyed = colors.iter().copied().flat_map(key).map(|key| key.dropped_on(base));
        let is_quiet = |board: &Bitboard| !board.pops() && !board.is_dead();
        let boards: Vec<_> = [base].into_iter().chain(keyed.filter(is_quiet)).collect();

        let chains = boards.iter().zip(potentials(&boards)).rev();
        let (ready, potential) = chains.max_by_key(|(_, potential)| potential.chain)?;
        let board = potential.trigger?.dropped_on(*ready);
        let (wanted, trigger) = (board.filled() - now.filled(), board.filled() - ready.filled());
        Some(Plan { board, wanted, trigger, rounds: rounds(board) })
    }
}

fn rounds(board: Bitboard) -> Vec<CellSet> {
    // For each puyo that has fallen, where it stood at first.
    let mut origins = HashMap::<Spot, Spot>::new();
    let mut rounds = Vec::new();
    for round in Board::from(board).chain().rounds() {
        let origin = |spot: &Spot| origins.get(spot).copied().unwrap_or(*spot);
        rounds.push(round.groups().iter().flat_map(Group::cells).map(origin).collect());
        let fallen: Vec<_> =
            round.falls().iter().map(|fall| (fall.to, origin(&fall.from))).collect();
        origins.extend(fallen);
    }
    rounds
}
