//! Practice matches against a league of opponents, and the samples that they give.

use puyochain::bot::tuning::{Inputs, Network, Sparrer, UNIT, chance_of};
use puyochain::versus::{Match, Player, Seat, View};
use puyochain::{Move, bot};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::model;

/// The chance of a move that is not the best, so that boards off the best line are learnt too.
const STRAYING: f64 = 0.03;
/// The chance that such a move is any move at all, and not one of the best few.
const BLUNDERS: f64 = 0.4;
/// What is left of a lead one move later, so that a won match is brought to its end.
const PATIENCE: f32 = 0.999;
/// Of a hundred matches, these are against solo bots that fire so many thousand points.
const ATTACKERS: [u32; 18] = [2, 3, 4, 6, 7, 8, 9, 10, 10, 12, 14, 16, 20, 25, 30, 40, 60, 100];

/// A situation, and the chance of winning that it should have.
pub struct Sample(Inputs, f32);

impl model::Sample for Sample {
    fn levels(&self) -> &[u16] {
        &self.0.levels
    }

    fn points(&self) -> i32 {
        self.0.lead
    }

    fn error(&self, value: f32) -> f32 {
        chance_of(value * UNIT as f32, self.0.lead) - self.1
    }
}

/// How the matches are played.
#[derive(Clone, Copy)]
pub struct Style {
    /// The learner's effort.
    pub effort: u32,
    /// The λ of TD(λ): how far a later surprise corrects the situations before it.
    pub trace: f32,
}

enum Seated<'a> {
    Learner(Box<Sparrer<'a>>),
    Other(Box<dyn Player + 'a>),
}

/// One of the learner's moves.
struct Decision {
    seat: Seat,
    /// The chance that its search found for the best move.
    chance: f32,
    has_strayed: bool,
    after: Option<Inputs>,
}

/// What a practice match gave.
pub struct Lesson {
    pub samples: Vec<Sample>,
    pub frames: u32,
    /// Against a plain attacker: whether the learner won.
    pub beat_attacker: Option<bool>,
}

/// Plays the match of this seed. Its opponent is the learner itself, one of the `earlier`
/// networks, or a solo bot that fires blindly.
pub fn practise(network: &Network, earlier: &[Network], style: Style, seed: u64) -> Lesson {
    let mut random = Pcg32::seed_from_u64(seed);
    let (kind, past) = (random.random_range(0..100), earlier.choose(&mut random));
    // Tastes differ from match to match, so that both early and late attacks are tried.
    let mut sparrer = |network| {
        let zeal = random.random_range(-0.2_f32..0.25);
        Sparrer::new(network, style.effort, 0, zeal * zeal.abs())
    };
    let learner = Seated::Learner(sparrer(network).into());
    let opponent = match (kind, past) {
        _ if kind < ATTACKERS.len() => {
            let target = 1000 * ATTACKERS[kind];
            let attacker = bot::player(&format!("solo:target={target},effort=1"));
            Seated::Other(attacker.expect("the settings are in range"))
        }
        (..28, Some(past)) => Seated::Other(Box::new(sparrer(past))),
        _ => Seated::Learner(sparrer(network).into()),
    };

    let (mut seated, mut decisions) = ([learner, opponent], Vec::new());
    let mut game = Match::dealt(seed);
    while let Some(seat) = game.asked() {
        let view = game.view(seat);
        let placement = match &mut seated[seat.index()] {
            Seated::Other(player) => player.choose(&view).expect("it has a move"),
            Seated::Learner(learner) => {
                let (placement, decision) = decide(learner, &view, &mut random);
                decisions.push(decision);
                placement
            }
        };
        game.play(placement).expect("the move is reachable");
    }
    let samples = unwind(decisions, game.winner(), style.trace);
    let beat_attacker = (kind < ATTACKERS.len()).then(|| game.winner() == Some(Seat::First));
    Lesson { samples, frames: game.frame(), beat_attacker }
}

fn decide(learner: &mut Sparrer, view: &View, random: &mut Pcg32) -> (Move, Decision) {
    let ranked = learner.rank(view);
    let choices = match random.random_bool(STRAYING) {
        true if random.random_bool(BLUNDERS) => ranked.len(),
        true => ranked.len().min(4),
        false => 1,
    };
    let choice = random.random_range(0..choices as u32) as usize;
    let placement = ranked[choice].0;
    let after = learner.inputs(view, placement);
    (placement, Decision { seat: view.seat, chance: ranked[0].1, has_strayed: choice > 0, after })
}

/// Passes the result back through both players' decisions. Each search flatters its own side, and
/// together they are fair.
fn unwind(decisions: Vec<Decision>, winner: Option<Seat>, trace: f32) -> Vec<Sample> {
    let for_seat = |seat, chance: f32| if seat == Seat::First { chance } else { 1.0 - chance };
    let mut first_wins = winner.map_or(0.5, |winner| for_seat(winner, 1.0));
    let mut samples = Vec::new();
    for Decision { seat, chance, has_strayed, after } in decisions.into_iter().rev() {
        samples.extend(after.map(|inputs| Sample(inputs, for_seat(seat, first_wins))));
        // What follows a stray move says nothing of the situations before it.
        let passed_on = if has_strayed { 0.0 } else { trace };
        first_wins = passed_on * first_wins + (1.0 - passed_on) * for_seat(seat, chance);
        first_wins = 0.5 + PATIENCE * (first_wins - 0.5);
    }
    samples
}
