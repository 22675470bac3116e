//! Merging the sieve's equal states, such as those that the same moves reach in another order.

use super::puzzle::key;
use super::table::{hash, is_same};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::game::turn::Node;
use crate::rules::MoveSet;

#[derive(Clone, Copy)]
pub(super) struct State<L> {
    pub node: Node<Planes<L>>,
    /// The first moves that lead to it.
    pub origin: MoveSet,
    /// The moves that are not yet ruled out.
    pub moves: MoveSet,
}

/// For each hash, where the last state with that hash was put. It is never cleared, as a stale
/// entry only points to some other state.
pub(super) struct Twins(Box<[u16; Twins::SLOTS]>);

impl Twins {
    const SLOTS: usize = 1 << 13;

    pub(super) fn new() -> Twins {
        Twins(Box::new([0; Twins::SLOTS]))
    }

    /// Adds a state to `layer`, or only its origin if it is there already. It may miss a twin.
    #[inline(always)]
    pub(super) fn add<L: Lanes>(&mut self, layer: &mut Vec<State<L>>, state: State<L>) {
        // A layer has one depth, so any will do.
        let own = key(&state.node, 0);
        let slot = &mut self.0[hash(&own) as usize % Twins::SLOTS];
        match layer.get_mut(usize::from(*slot)) {
            Some(twin) if is_same(&key(&twin.node, 0), &own) => {
                twin.origin = twin.origin | state.origin;
            }
            _ => {
                *slot = layer.len() as u16;
                layer.push(state);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Move;
    use crate::bitboard::lanes::Portable;
    use crate::rules::GoalProgress;

    fn state(board: &str, popped: u16, first: usize) -> State<Portable> {
        let (field, mut progress) =
            (Planes::load(&board.parse().unwrap()), GoalProgress::default());
        progress.total = popped;
        let origin = MoveSet::only(Move::ALL[first]);
        State { node: Node { field, progress }, origin, moves: MoveSet::ALL }
    }

    #[test]
    fn only_states_with_the_same_board_and_progress_are_merged() {
        let mut twins = Twins::new();
        let mut origins = |states: &[State<Portable>]| {
            let mut layer = Vec::new();
            states.iter().for_each(|&state| twins.add(&mut layer, state));
            let firsts = |state: &State<_>| state.origin.map(Move::index).collect::<Vec<_>>();
            layer.iter().map(firsts).collect::<Vec<_>>()
        };
        let (one, other) = ("RG....", "GR....");
        let first = [state(one, 0, 0), state(other, 0, 1), state(one, 0, 2), state(one, 4, 3)];
        assert_eq!(origins(&first), [vec![0, 2], vec![1], vec![3]]);
        // The slots still tell of the first layer.
        let second = [state("BB....", 0, 0), state("YY....", 0, 1), state(other, 0, 2)];
        assert_eq!(origins(&second), [[0], [1], [2]]);
    }
}
