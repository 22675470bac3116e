//! Quick games against random pairs, and the samples that they give.

use puyochain::bot::tuning::{Network, Terms, UNIT, look_ahead};
use puyochain::{Bitboard, Color, Dealer, Game, Move, coach};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::model;

const GAMES: usize = 128;
const MOST_MOVES: usize = 80;
/// The chance that a look ahead ends in a random move, so that bad boards are learnt too.
const BLUNDERS: f64 = 0.03;
/// The chance that it ends in nuisance.
const ATTACKS: f64 = 0.003;

/// Whose aim is learnt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pupil {
    Machine,
    Person,
}

/// How the games are played.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub pupil: Pupil,
    /// The pairs that are dealt at a time, and searched with a beam of `width`.
    pub pairs: usize,
    pub width: usize,
    /// What is left of a value when it comes one move later.
    pub patience: f32,
    /// The λ of TD(λ): how far a later surprise corrects the boards before it.
    pub trace: f32,
    /// The least that each round of a board's chain is worth, to get the first chains built.
    pub round_floor: f32,
}

/// A board, and the value that it should have, in points.
pub(super) type Sample = (Terms, f32);

impl model::Sample for Sample {
    fn levels(&self) -> &[u16] {
        &self.0.levels
    }

    fn points(&self) -> i32 {
        self.0.outcome.score as i32
    }

    fn error(&self, value: f32) -> f32 {
        value - self.1 / UNIT as f32
    }
}

#[derive(Clone, Default)]
struct Table {
    board: Bitboard,
    moves: usize,
    /// The boards that led here by the search's own choice, each with the best that it found.
    trail: Vec<Sample>,
}

pub(super) struct Practice {
    tables: Vec<Table>,
    dealer: Dealer,
    /// The points and moves of each game that has ended.
    pub results: Vec<(f32, usize)>,
}

impl Practice {
    pub fn new(seed: u64) -> Practice {
        let tables = vec![Table::default(); GAMES];
        Practice { tables, dealer: Dealer::new(seed), results: Vec::new() }
    }

    /// Plays one deal at each table, and returns the samples of the trails that end.
    pub fn deal(&mut self, network: &Network, style: Style, random: &mut impl Rng) -> Vec<Sample> {
        let boards: Vec<_> = self.tables.iter().map(|table| table.board).collect();
        let deal = |_| self.dealer.by_ref().take(GAMES).collect();
        let deals: Vec<_> = (0..style.pairs).map(deal).collect();
        let outlooks = match style.pupil {
            Pupil::Machine => look_ahead(network, &boards, &deals, style.width, style.patience),
            Pupil::Person => coach::tuning::look_ahead(network, &boards, &deals, style.width),
        };
        let discount = (0..style.pairs).fold(1.0, |discount, _| discount * style.patience);

        let mut samples = Vec::new();
        for (table, outlook) in self.tables.iter_mut().zip(outlooks) {
            let (terms, fired) = (outlook.terms, outlook.fired);
            let held = outlook.held.map_or(0.0, |(_, value)| value);
            let floor = style.round_floor * terms.outcome.chain as f32;
            table.trail.push((terms, fired.max(held).max(floor)));
            table.moves += style.pairs;

            let chosen = outlook.held.map(|(board, _)| board);
            let chosen = chosen.filter(|_| held > fired && table.moves <= MOST_MOVES);
            let upset = chosen.and_then(|board| upset(board, &mut self.dealer, random));
            if chosen.is_none() || upset.is_some() {
                samples.extend(unwind(&mut table.trail, network, style.trace * discount));
            }
            match upset.or(chosen) {
                Some(board) => table.board = board,
                None => {
                    let points = if fired >= held { fired / discount } else { 0.0 };
                    self.results.push((points, table.moves));
                    *table = opening(style, &mut self.dealer, random);
                }
            }
        }
        samples
    }
}

/// A new game with some random moves made, so that deals begin on every count of puyos.
fn opening(style: Style, dealer: &mut Dealer, random: &mut impl Rng) -> Table {
    let mut table = Table { moves: random.random_range(0..style.pairs), ..Table::default() };
    // The coach is shown the boards of people: those of learners, and those built on a form.
    match (style.pupil == Pupil::Person).then(|| random.random_range(0..10)) {
        Some(0..2) => table.moves += random.random_range(0..16_u32) as usize,
        Some(2..7) => table.board = base(random),
        _ => {}
    }
    for _ in 0..table.moves {
        table.board = blunder(table.board, dealer, random);
    }
    table
}

/// A board that holds one of the usual forms, with the first of them the likeliest.
fn base(random: &mut impl Rng) -> Bitboard {
    let mut colors = Color::ALL[..4].to_vec();
    colors.shuffle(random);
    let bases = coach::tuning::bases(&colors);
    let among = random.random_range(1..=bases.len() as u32) as usize;
    let places = bases[..among].choose(random).expect("there are forms");
    *places.choose(random).expect("each form has a place")
}

/// Now and then, the board after a blunder or an attack that it survives.
fn upset(board: Bitboard, dealer: &mut Dealer, random: &mut impl Rng) -> Option<Bitboard> {
    let board = if random.random_bool(BLUNDERS) {
        blunder(board, dealer, random)
    } else if random.random_bool(ATTACKS) {
        let most = random.random_range(1..=3);
        let mut game = Game::new(board, []);
        game.drop_nuisance([(); 6].map(|()| random.random_range(0..=most)));
        *game.board()
    } else {
        return None;
    };
    (!board.is_dead()).then_some(board)
}

fn blunder(mut board: Bitboard, dealer: &mut Dealer, random: &mut impl Rng) -> Bitboard {
    board.place(dealer.deal(), Move::ALL[random.random_range(0..Move::ALL.len())]);
    board.fire();
    board
}

/// Empties a trail, passing each board's surprise back to the one before it.
fn unwind(trail: &mut Vec<Sample>, network: &Network, passed_on: f32) -> Vec<Sample> {
    let mut surprise = 0.0;
    let correct = |(terms, found): Sample| {
        let target = found + passed_on * surprise;
        surprise = target - terms.value(network) as f32;
        (terms, target)
    };
    trail.drain(..).rev().map(correct).collect()
}
