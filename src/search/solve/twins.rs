//! Merging the sieve's equal states, such as those that the same moves reach in another order.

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
        let slot = &mut self.0[slot_of(state.node.field)];
        match layer.get_mut(usize::from(*slot)) {
            Some(twin) if is_same(&twin.node, &state.node) => {
                twin.origin = twin.origin | state.origin;
            }
            _ => {
                *slot = layer.len() as u16;
                layer.push(state);
            }
        }
    }
}

#[inline(always)]
fn slot_of<L: Lanes>(Planes([a, b, c]): Planes<L>) -> usize {
    let bits = (a ^ b.up() ^ c.raised(3)).bits();
    let (low, high) = (bits as u64, (bits >> 64) as u64);
    let hash = (low.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ high).wrapping_mul(0xd1b5_4a32_d192_ed03);
    (hash >> (u64::BITS - Twins::SLOTS.ilog2())) as usize
}

#[inline(always)]
fn is_same<L: Lanes>(one: &Node<Planes<L>>, other: &Node<Planes<L>>) -> bool {
    let ([a, b, c], [x, y, z]) = (one.field.0, other.field.0);
    ((a ^ x) | (b ^ y) | (c ^ z)).is_empty() & (one.progress == other.progress)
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
