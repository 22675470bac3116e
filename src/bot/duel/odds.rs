//! The chance of winning, from both boards and the nuisance between them.

use crate::bot::appraise::Worth;
use crate::bot::network::{Network, Row, UNIT, Writer};
use crate::bot::terms::{self, Terms};
use crate::rules::{COLUMNS, DEATH, VISIBLE_ROWS};
use crate::{Bitboard, versus::timing};

/// The terms of what lies between the boards.
const BETWEEN: usize = 25;
/// The levels of the player's board, of the opponent's, and of what lies between.
pub const LEVELS: usize = 2 * terms::LEVELS + 1193;

/// About the frames of a move that pops nothing.
const MOVE: i32 = 50;

/// One side, just before it is asked for a move.
#[derive(Clone, Copy)]
pub(super) struct Camp<'a> {
    pub board: &'a Bitboard,
    pub worth: Worth,
    pub terms: &'a Terms,
    pub all_clear: bool,
    /// The frame of that ask.
    pub clock: i32,
    /// The nuisance that hangs over it, and the frame from which that can fall.
    pub threat: u32,
    pub deadline: i32,
}

/// The most nuisance that the opponent can make with the pairs that it sees.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaze {
    pub with_one_pair: u32,
    pub with_all: u32,
    /// The same by chains that are over too soon to be answered at leisure.
    pub quickly: u32,
}

/// All that the network is shown.
#[derive(Clone)]
pub struct Inputs {
    /// The level of each term.
    pub levels: [u16; 2 * terms::TERMS + BETWEEN],
    /// How far the player is ahead, in points.
    pub lead: i32,
}

pub(super) struct Situation<'a> {
    pub own: Camp<'a>,
    pub rival: Camp<'a>,
    pub gaze: Gaze,
}

/// The chance of winning for a network's `value`. Before any tuning, the lead alone decides it.
///
/// The curve needs only a square root, which is the same on every machine.
#[inline(always)]
pub fn chance_of(value: f32, lead: i32) -> f32 {
    let odds = (4.0 * value + 2.0 * lead as f32) / UNIT as f32;
    0.5 + 0.5 * odds / (4.0 + odds * odds).sqrt()
}

/// The levels of an opponent's board, which follow those of the player's own.
pub(super) fn rival_levels(terms: &Terms) -> [u16; terms::TERMS] {
    terms.levels.map(|level| level + terms::LEVELS as u16)
}

impl Situation<'_> {
    /// `rival` is the sum of the rows of the opponent's board, which all moves share.
    #[inline(always)]
    pub fn chance(&self, network: &Network, rival: &Row) -> f32 {
        let hidden = network.add(*rival, &self.own.terms.levels);
        let hidden = network.add(hidden, &self.between());
        let lead = self.lead();
        chance_of(network.read(&hidden, lead) as f32, lead)
    }

    pub fn inputs(&self) -> Inputs {
        let boards = self.own.terms.levels.into_iter().chain(rival_levels(self.rival.terms));
        let mut levels = boards.chain(self.between());
        Inputs { levels: std::array::from_fn(|_| levels.next().unwrap_or(0)), lead: self.lead() }
    }

    #[inline(always)]
    fn lead(&self) -> i32 {
        const MOST: i32 = 1500;
        let sent = self.rival.threat as i32 - self.own.threat as i32;
        self.own.worth.value - self.rival.worth.value + 70 * sent.clamp(-MOST, MOST)
    }

    #[inline(always)]
    fn between(&self) -> [u16; BETWEEN] {
        let Situation { own, rival, gaze } = self;
        let rate = timing::rate(own.clock.max(0) as u32);
        let (own_power, rival_power) = (own.power(rate), rival.power(rate));
        let mut writer = Writer::starting_at(2 * terms::LEVELS);
        writer.danger(own, own_power);
        writer.danger(rival, rival_power);

        // Tempo: the moves that the opponent has to spare while a chain of ours runs, or the reverse.
        writer.term(signed((own.clock - rival.clock) / 16, 22), 44);
        // Edge: whose main chain would win if both were fired.
        writer.term(signed((own_power - rival_power) / 16, 20), 40);
        // Prospects: whose board will grow into more.
        writer.term(signed((own.worth.value - rival.worth.value) / 2000, 18), 36);
        // All clears, and margin time: both make small chains deadly.
        let lateness = 70 / rate as usize;
        writer.term(
            4 * lateness.ilog2().min(4) as usize
                + 2 * usize::from(own.all_clear)
                + usize::from(rival.all_clear),
            19,
        );

        // What the opponent can fire at once, with its visible pairs, and in a short chain.
        writer.term(coarse(gaze.with_one_pair) / 2, 18);
        writer.term(coarse(gaze.with_all), 37);
        writer.term(coarse(gaze.quickly), 22);
        // Answer: what is left of our attack after the best that it can see in time.
        let answer = if rival.moves_left() > 1 { gaze.with_all } else { gaze.with_one_pair };
        let margin = 1 + signed(answer as i32 - rival.threat as i32, 34) / 2;
        writer.term(usize::from(rival.threat > 0) * margin, 35);
        // Parry: whether it can see an answer that spares its main chain.
        let margin = 1 + signed(gaze.quickly as i32 - rival.threat as i32, 16);
        writer.term(usize::from(rival.threat > 0) * margin, 33);
        writer.finish(LEVELS)
    }
}

impl Camp<'_> {
    /// The nuisance that its main chain would make.
    #[inline(always)]
    fn power(&self, rate: u32) -> i32 {
        (self.worth.outcome.score / rate + 30 * u32::from(self.all_clear)) as i32
    }

    /// The moves that it can make before the threat falls, with the one after which it does.
    #[inline(always)]
    fn moves_left(&self) -> usize {
        let frames = self.deadline - self.clock + timing::REST as i32;
        usize::from(self.threat > 0) * (1 + (frames.max(0) / MOVE) as usize)
    }
}

impl Writer<BETWEEN> {
    /// How one side stands against the nuisance over it.
    #[inline(always)]
    fn danger(&mut self, camp: &Camp, power: i32) {
        let (threat, moves) = (camp.threat as usize, camp.moves_left());
        let is_threatened = usize::from(threat > 0);
        let rows = threat.div_ceil(COLUMNS).min(VISIBLE_ROWS);
        let margin = signed(power - threat as i32, 36);
        let time = [0, 0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6][moves.min(13)];

        // Threat and time, alone and together.
        self.term(coarse(camp.threat), 39);
        self.term(moves, 24);
        self.term(7 * (coarse(camp.threat).div_ceil(3)).min(13) + time, 97);
        // Margin: what its main chain would leave of the threat, alone and with the time to grow.
        self.term(is_threatened * (1 + margin), 73);
        self.term(is_threatened * (1 + 7 * (margin / 5) + time), 105);
        // Slack: the puyos that come in time, against those that its trigger needs.
        self.term(is_threatened * (1 + 6 * moves.min(7) + camp.terms.cost.min(5)), 48);
        // Drowning: how high column 3 would stand.
        self.term(is_threatened * (1 + (camp.board.height(DEATH.column) + rows).min(16)), 17);
        // Power: its main chain as nuisance, on a finer scale than its points have.
        self.term(coarse(power as u32), 39);
    }
}

/// A scale that keeps numbers up to 8, and then takes four steps for each doubling.
#[inline(always)]
fn coarse(number: u32) -> usize {
    let shift = (number | 4).ilog2() - 2;
    (4 * shift + (number >> shift)) as usize
}

/// The same either side of `most`, which stands for zero.
#[inline(always)]
fn signed(number: i32, most: usize) -> usize {
    let size = coarse(number.unsigned_abs()).min(most);
    if number < 0 { most - size } else { most + size }
}
