//! The opponent as the search imagines it: it builds on, and the search reads what it could fire.

use super::odds::{self, Camp, Gaze};
use crate::bot::appraise::{Appraiser, Worth};
use crate::bot::network::{Network, Row};
use crate::bot::terms::Terms;
use crate::versus::{Aftermath, timing};
use crate::{Attack, Bitboard, Game, GameRef, Outcome, Pair};

/// A longer chain leaves its target the time to build an answer.
const QUICK_ROUNDS: usize = 3;
/// The puyos from which a board has no room to grow.
const FULL: usize = 64;

#[derive(Clone)]
pub(super) struct Rival {
    pub board: Bitboard,
    /// The number of pairs that it has played.
    pub played: usize,
    /// The frame of its next ask, and the one in which its last chain is over.
    pub clock: i32,
    pub settles: i32,
    /// The nuisance that hung over it before the search began.
    pub threat: i32,
    pub attack: Attack,
    pub worth: Worth,
    pub terms: Terms,
    pub gaze: Gaze,
    /// Its board's part of the network's hidden layer.
    pub hidden: Row,
}

impl Rival {
    /// It has yet to be [studied](Rival::study).
    pub fn new(aftermath: &Aftermath, played: usize) -> Rival {
        Rival {
            board: aftermath.board,
            played,
            clock: aftermath.asked as i32,
            settles: aftermath.settles as i32,
            threat: aftermath.tray as i32,
            attack: aftermath.attack,
            worth: Worth::default(),
            terms: Terms::NONE,
            gaze: Gaze::default(),
            hidden: Row::ZERO,
        }
    }

    #[inline(always)]
    pub fn camp(&self, threat: u32, deadline: i32) -> Camp<'_> {
        let Rival { board, worth, terms, clock, attack, .. } = self;
        let all_clear = attack.has_all_clear();
        Camp { board, worth: *worth, terms, all_clear, clock: *clock, threat, deadline }
    }

    /// Values each rival's board, and finds what it can fire with its own two `pairs`.
    pub fn study(
        rivals: &mut [Rival],
        pairs: impl Fn(usize, &Rival) -> [Pair; 2],
        appraiser: &mut Appraiser,
        network: &Network,
    ) {
        appraiser.appraise(&rivals.iter().map(|rival| rival.board).collect::<Vec<_>>());
        for (index, rival) in rivals.iter_mut().enumerate() {
            (rival.worth, rival.terms) = (appraiser.worths[index], appraiser.terms[index]);
            rival.hidden = network.add(Row::ZERO, &odds::rival_levels(&rival.terms));
            rival.gaze = rival.gaze_with(Game::new(rival.board, pairs(index, rival)).borrowed());
        }
    }

    fn gaze_with(&self, game: GameRef) -> Gaze {
        let (rate, mut gaze) = (timing::rate(self.clock as u32), Gaze::default());
        let mut note = |fired: Outcome, is_first: bool| {
            let made = { self.attack }.send_at(fired.score, rate);
            gaze.with_all = gaze.with_all.max(made);
            gaze.with_one_pair = gaze.with_one_pair.max(made * u32::from(is_first));
            gaze.quickly = gaze.quickly.max(made * u32::from(fired.chain <= QUICK_ROUNDS));
        };
        game.for_each_child(|_, child, fired| match fired.chain {
            0 => child.for_each_child(|_, _, fired| note(fired, false)),
            _ => note(fired, true),
        });
        gaze
    }

    /// Takes the board, and the clock, of a move that the search has found for it.
    pub fn follow(&mut self, board: Bitboard, clock: i32, attack: Attack) {
        // With no room to build, it would rather fire than bury its chain.
        if self.board.filled().len() < FULL {
            self.board = board;
        }
        (self.played, self.clock, self.attack) = (self.played + 1, clock, attack);
    }
}
