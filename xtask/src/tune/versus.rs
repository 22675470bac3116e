//! Learns the chance of winning a match, by temporal-difference learning against a league.

use std::collections::VecDeque;

use puyochain::bot::tuning::{Network, VERSUS_LEVELS};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

use super::league::{self, Lesson, Sample, Style};
use super::model::Model;

/// The matches of tuning have seeds from here up, far from any that are rated.
const FIRST_SEED: u64 = 1 << 62;
/// The newest samples, from which each batch draws.
const MEMORY: usize = 600_000;
/// A step is so many matches, and then so many batches.
const MATCHES: u64 = 16;
const BATCHES: usize = 4;
const BATCH: usize = 1024;
/// The steps after which the learner joins the league as it stands.
const SEASON: usize = 200;

/// A stretch of tuning.
#[derive(Clone, Copy)]
struct Stage {
    steps: usize,
    style: Style,
    /// The learning rate at the start and at the end.
    rates: (f32, f32),
}

/// As the estimates get better, they are trusted more than the results.
const STAGES: [Stage; 3] = [
    Stage { steps: 300, style: Style { effort: 0, trace: 0.85 }, rates: (3e-4, 3e-4) },
    Stage { steps: 2400, style: Style { effort: 0, trace: 0.8 }, rates: (3e-4, 1.2e-4) },
    Stage { steps: 2400, style: Style { effort: 0, trace: 0.75 }, rates: (1.2e-4, 2e-6) },
];

pub fn tune() -> Network {
    train(&STAGES)
}

fn train(stages: &[Stage]) -> Network {
    let mut random = Pcg32::seed_from_u64(FIRST_SEED);
    let mut model = Model::new(VERSUS_LEVELS, &mut random);
    let (mut memory, mut earlier) = (VecDeque::<Sample>::new(), Vec::new());
    let (mut steps_taken, mut season) = (0, Season::default());
    for &Stage { steps, style, rates: (first, last) } in stages {
        for step in 1..=steps {
            let (network, seed) = (model.network(), FIRST_SEED + MATCHES * steps_taken as u64);
            let practise = |seed| league::practise(&network, &earlier, style, seed);
            for lesson in (seed..seed + MATCHES).into_par_iter().map(practise).collect::<Vec<_>>() {
                season.add(&lesson);
                memory.extend(lesson.samples);
            }
            memory.drain(..memory.len().saturating_sub(MEMORY));

            steps_taken += 1;
            let warmth = f32::min(steps_taken as f32 / 50.0, 1.0);
            let rate = warmth * (first + (last - first) * step as f32 / steps as f32);
            for _ in 0..BATCHES {
                let draw = |_| &memory[random.random_range(0..memory.len() as u32) as usize];
                model.learn(&(0..BATCH).map(draw).collect::<Vec<_>>(), rate);
            }
            if steps_taken % SEASON == 0 {
                std::mem::take(&mut season).report(steps_taken);
                earlier.push(network);
            }
        }
    }
    model.network()
}

#[derive(Default)]
struct Season {
    matches: u32,
    frames: u32,
    attackers: u32,
    beaten: u32,
}

impl Season {
    fn add(&mut self, lesson: &Lesson) {
        self.matches += 1;
        self.frames += lesson.frames;
        self.attackers += u32::from(lesson.beat_attacker.is_some());
        self.beaten += u32::from(lesson.beat_attacker == Some(true));
    }

    fn report(&self, step: usize) {
        let Season { matches, frames, attackers, beaten } = self;
        let length = frames / matches;
        println!("step {step}: {length} frames a match, {beaten} of {attackers} attackers beaten");
    }
}

#[test]
fn the_seed_decides_the_weights() {
    let brief = [Stage { steps: 1, ..STAGES[0] }];
    let weights = train(&brief).to_bytes();
    assert!(weights == train(&brief).to_bytes());
    assert!(weights != train(&[]).to_bytes());
}
