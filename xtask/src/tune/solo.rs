//! Learns the value of a board to one player, by self-play and temporal-difference learning.
//!
//! A board's value is moved towards the best that a short search finds from it. The pairs are
//! random, so the game's own queues play no part.

use std::collections::VecDeque;

use puyochain::bot::tuning::{LEVELS, Network};
use puyochain::coach;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::model::Model;
use super::practice::{Practice, Pupil, Sample, Style};

const SEED: u64 = 1;
/// The newest samples, from which each step draws.
const MEMORY: usize = 40_000;
/// The steps over which the learning rate first rises, while Adam's means are unsure.
const WARM_UP: f32 = 300.0;

/// A stretch of tuning. Each step is one deal at every table, and then one batch of samples.
#[derive(Clone, Copy)]
struct Stage {
    steps: usize,
    style: Style,
    batch: usize,
    /// The learning rate at the start and at the end.
    rates: (f32, f32),
}

/// Cheap and hasty games learn the basics, and a longer look ahead then reaches the big chains.
const STAGES: [Stage; 5] = {
    let pupil = Pupil::Machine;
    let hasty = Style { pupil, pairs: 1, width: 1, patience: 0.96, trace: 0.7, round_floor: 0.0 };
    let guided = Style { round_floor: 2000.0, ..hasty };
    let steady = Style { patience: 0.98, ..hasty };
    let careful = Style { pairs: 2, width: 3, patience: 0.985, trace: 0.5, ..hasty };
    let deep = Style { pairs: 3, patience: 0.987, trace: 0.4, ..careful };
    [
        Stage { steps: 1000, style: guided, batch: 256, rates: (5e-4, 5e-4) },
        Stage { steps: 4000, style: hasty, batch: 256, rates: (5e-4, 4e-4) },
        Stage { steps: 12_000, style: steady, batch: 384, rates: (4e-4, 3e-4) },
        Stage { steps: 12_000, style: careful, batch: 768, rates: (3e-4, 2e-4) },
        Stage { steps: 24_000, style: deep, batch: 768, rates: (2e-4, 2e-6) },
    ]
};

/// A person's aim is nearer, and is learnt sooner.
const COACH_STAGES: [Stage; 4] = {
    let hasty =
        Style { pupil: Pupil::Person, patience: coach::tuning::PATIENCE, ..STAGES[1].style };
    let guided = Style { round_floor: 3000.0, ..hasty };
    let careful = Style { pairs: 2, width: 3, trace: 0.5, ..hasty };
    let deep = Style { pairs: 3, trace: 0.4, ..careful };
    [
        Stage { steps: 1000, style: guided, batch: 256, rates: (5e-4, 5e-4) },
        Stage { steps: 9000, style: hasty, batch: 384, rates: (5e-4, 3e-4) },
        Stage { steps: 10_000, style: careful, batch: 768, rates: (3e-4, 1.5e-4) },
        Stage { steps: 10_000, style: deep, batch: 768, rates: (1.5e-4, 2e-6) },
    ]
};

pub fn tune() -> Network {
    train(&STAGES)
}

pub fn tune_coach() -> Network {
    train(&COACH_STAGES)
}

fn train(stages: &[Stage]) -> Network {
    let mut random = Pcg32::seed_from_u64(SEED);
    let (mut model, mut practice) = (Model::new(LEVELS, &mut random), Practice::new(SEED));
    let mut memory: VecDeque<Sample> = VecDeque::new();
    let mut steps_taken = 0.0;
    for (number, &Stage { steps, style, batch, rates: (first, last) }) in stages.iter().enumerate()
    {
        for step in 1..=steps {
            memory.extend(practice.deal(&model.network(), style, &mut random));
            memory.drain(..memory.len().saturating_sub(MEMORY));
            if memory.len() >= batch {
                steps_taken += 1.0;
                let rate = first + (last - first) * step as f32 / steps as f32;
                let draw = |_| &memory[random.random_range(0..memory.len())];
                let samples: Vec<_> = (0..batch).map(draw).collect();
                model.learn(&samples, rate * f32::min(steps_taken / WARM_UP, 1.0));
            }
            if step % 1000 == 0 {
                report(number + 1, step, &std::mem::take(&mut practice.results));
            }
        }
    }
    model.network()
}

fn report(stage: usize, step: usize, results: &[(f32, usize)]) {
    let games = results.len() as f32;
    let points = results.iter().map(|result| result.0).sum::<f32>() / games;
    let moves = results.iter().map(|result| result.1).sum::<usize>() as f32 / games;
    println!("stage {stage}, step {step}: {games} games, {points:.0} points in {moves:.1} moves");
}

#[test]
fn the_seed_decides_the_weights() {
    let brief = [Stage { steps: 24, batch: 16, ..STAGES[0] }];
    let weights = train(&brief).to_bytes();
    assert!(weights == train(&brief).to_bytes());
    assert!(weights != train(&[]).to_bytes());
}

#[test]
fn the_rounded_network_learns_what_the_model_is_shown() {
    let boards = ["G.....\nRRG...\nGGB...", "RGBYRG"].map(|text| text.parse().unwrap());
    let outlooks = puyochain::bot::tuning::look_ahead(Network::solo(), &boards, &[], 1, 1.0);
    let samples: Vec<Sample> = outlooks.iter().map(|board| board.terms).zip([6e4, 2e4]).collect();
    let mut model = Model::new(LEVELS, &mut Pcg32::seed_from_u64(SEED));
    (0..150).for_each(|_| model.learn(&[&samples[0], &samples[1]], 2e-4));
    for (terms, wanted) in samples {
        let value = terms.value(&model.network()) as f32;
        assert!((value - wanted).abs() < 1500.0, "{value} for {wanted}");
    }
}
