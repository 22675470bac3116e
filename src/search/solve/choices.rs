//! The moves that are worth playing on a bitboard, found without playing them.

use super::puzzle::{Level, Puzzle};
use super::runs::{Outlook, Runs, Spread, Stock};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Cells, Lanes};
use crate::game::turn::Node;
use crate::rules::MoveSet;
use crate::{Color, Goal, Move, Pair};

pub(super) struct Choices {
    /// Moves that pop nothing.
    pub quiet: MoveSet,
    /// Moves that set off a chain.
    pub popping: MoveSet,
}

/// What the last pair needs to know of a board, one pair early. A quiet move changes it only for
/// the colours of its own pair, so the rest is worked out once for all such moves.
pub(super) struct Survey<L> {
    /// The pair before the last.
    pair: Pair,
    /// Those of its axis's colour and its child's.
    stocks: [Stock; 2],
    /// That of the colours that `pair` lacks.
    others: Outlook,
    /// Where the last pair's axis, and its child, would complete a group.
    completing: [Cells<L>; 2],
}

pub(super) struct Chooser {
    goal: Goal,
    fewest_rounds: usize,
    last: Level,
    /// Only a goal of two rounds or more gains from them.
    runs: Option<Runs>,
}

impl Chooser {
    pub(super) fn new(puzzle: &Puzzle) -> Chooser {
        let Puzzle { goal, fewest_rounds, .. } = *puzzle;
        let runs = (fewest_rounds > 1).then(Runs::new);
        Chooser { goal, fewest_rounds, last: puzzle.levels[puzzle.last()], runs }
    }

    /// What the other methods need to know of a board's colours.
    #[inline(always)]
    pub(super) fn spread<L: Lanes>(&self, field: &Planes<L>) -> Spread {
        if self.runs.is_some() { Spread::of(field) } else { Spread::default() }
    }

    /// For a quiet board, and a pair that is not the last.
    #[inline(always)]
    pub(super) fn choices<L: Lanes>(
        &mut self,
        field: &Planes<L>,
        spread: &Spread,
        level: &Level,
    ) -> Choices {
        let moves = level.moves & field.reachable();
        let Some(runs) = &mut self.runs else {
            let popping = moves & field.triggers(level.pair);
            return Choices { quiet: moves - popping, popping };
        };
        let outlook = runs.outlook(spread, &level.coming);
        let moves = moves & outlook.moves_for(self.fewest_rounds);
        let popping = moves & field.triggers(level.pair);
        // A pop either wins now, or spends a round that the winning chain must do without.
        let winning = runs.outlook(spread, &level.coming_alone).moves_for(self.fewest_rounds);
        let affordable = outlook.moves_for(self.fewest_rounds + 1);
        Choices { quiet: moves - popping, popping: popping & (winning | affordable) }
    }

    /// The moves of the last pair that may meet the goal on a quiet board, if they can be reached.
    #[inline(always)]
    pub(super) fn last_moves<L: Lanes>(&mut self, node: &Node<Planes<L>>) -> MoveSet {
        let mut moves = self.last.moves;
        if let Some(runs) = &mut self.runs {
            let outlook = runs.outlook(&Spread::of(&node.field), &self.last.coming);
            moves = moves & outlook.moves_for(self.fewest_rounds);
        } else if node.meets(self.goal) {
            // Only then can a move that pops nothing win.
            return moves;
        }
        moves & node.field.triggers(self.last.pair)
    }

    #[inline(always)]
    pub(super) fn survey<L: Lanes>(
        &mut self,
        field: &Planes<L>,
        spread: &Spread,
        pair: Pair,
    ) -> Survey<L> {
        let (mut others, coming) = (Outlook::BLANK, &self.last.coming);
        if let Some(runs) = &mut self.runs {
            for color in Color::ALL.into_iter().filter(|&color| !has(pair, color)) {
                runs.add(&mut others, spread.stock(color, coming));
            }
        }
        let last = self.last.pair;
        let completing = [field.completing(last.axis), field.completing(last.child)];
        let stocks = [spread.stock(pair.axis, coming), spread.stock(pair.child, coming)];
        Survey { pair, stocks, others, completing }
    }

    /// [`last_moves`](Chooser::last_moves) for the `node` after a quiet move on a surveyed board.
    #[inline(always)]
    pub(super) fn last_moves_after<L: Lanes>(
        &mut self,
        survey: &Survey<L>,
        placement: Move,
        node: &Node<Planes<L>>,
    ) -> MoveSet {
        let (pair, last) = (survey.pair, self.last.pair);
        let mut moves = self.last.moves;
        if let Some(runs) = &mut self.runs {
            let ([axis, child], mut outlook) = (survey.stocks, survey.others);
            let axis = axis.adding(placement.column());
            if pair.child == pair.axis {
                runs.add(&mut outlook, axis.adding(placement.child_column()));
            } else {
                runs.add(&mut outlook, axis);
                runs.add(&mut outlook, child.adding(placement.child_column()));
            }
            moves = moves & outlook.moves_for(self.fewest_rounds);
        } else if node.meets(self.goal) {
            return moves;
        }
        if last.axis == last.child {
            return moves & node.field.triggers(last);
        }
        let [mut axis, mut child] = survey.completing;
        if has(pair, last.axis) {
            axis = node.field.completing(last.axis);
        }
        if has(pair, last.child) {
            child = node.field.completing(last.child);
        }
        moves & node.field.moves_landing_in(axis, child)
    }
}

#[inline(always)]
fn has(pair: Pair, color: Color) -> bool {
    pair.axis == color || pair.child == color
}
