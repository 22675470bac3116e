//! The network in floating point, and its steps of gradient descent.

use puyochain::bot::tuning::{HIDDEN, Network, OUTPUT_BITS, ROW_BITS, Row, UNIT};
use rand::{Rng, RngExt};

type Weights = [f32; HIDDEN];

/// Something to learn from.
pub trait Sample {
    fn levels(&self) -> &[u16];
    /// The points of which the network gives a share.
    fn points(&self) -> i32;
    /// How far the network's `value` is too high. Both are in units.
    fn error(&self, value: f32) -> f32;
}

pub struct Model {
    levels: usize,
    weights: Vec<Weights>,
    /// Adam's running means of each weight's gradient, and of its square.
    means: Vec<Weights>,
    squares: Vec<Weights>,
    gradients: Vec<Weights>,
}

impl Model {
    pub fn new(levels: usize, random: &mut impl Rng) -> Model {
        let zeros = vec![[0.0; HIDDEN]; levels + 2];
        let mut weights = zeros.clone();
        for weight in weights[..levels].as_flattened_mut() {
            *weight = random.random_range(-0.02..0.02);
        }
        // Equal numbers of each pair of signs, so that the first values are near zero.
        weights[levels] = std::array::from_fn(|unit| if unit % 4 < 2 { 0.03 } else { -0.03 });
        weights[levels + 1] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.03 } else { -0.03 });
        Model { levels, weights, means: zeros.clone(), squares: zeros.clone(), gradients: zeros }
    }

    /// The same weights, rounded.
    pub fn network(&self) -> Network {
        let round = |(index, weights): (usize, &Weights)| {
            let scale = (1 << if index < self.levels { ROW_BITS } else { OUTPUT_BITS }) as f32;
            Row(weights.map(|weight| (weight * scale + 0.5_f32.copysign(weight)) as i16))
        };
        Network(self.weights.iter().enumerate().map(round).collect())
    }

    /// One step of Adam, with weight decay, on the errors of `samples`.
    pub fn learn(&mut self, samples: &[&impl Sample], rate: f32) {
        /// Keeps the means of rare levels from becoming denormal, which is slow.
        const TRICKLE: f32 = 1e-9;
        const DECAY: f32 = 0.01;
        samples.iter().for_each(|sample| self.add_gradient(*sample));
        for row in 0..self.weights.len() {
            let rate = if row < self.levels { rate } else { rate / 5.0 };
            let gradients = std::mem::replace(&mut self.gradients[row], [TRICKLE; HIDDEN]);
            let (means, squares) = (&mut self.means[row], &mut self.squares[row]);
            for (unit, weight) in self.weights[row].iter_mut().enumerate() {
                means[unit] += 0.1 * (gradients[unit] - means[unit]);
                squares[unit] += 0.002 * (gradients[unit] * gradients[unit] - squares[unit]);
                *weight -= rate * (means[unit] / (squares[unit].sqrt() + 1e-3) + DECAY * *weight);
            }
        }
    }

    fn add_gradient(&mut self, sample: &impl Sample) {
        let (share, growth) = (self.levels, self.levels + 1);
        let mut hidden = [0.0; HIDDEN];
        for &level in sample.levels() {
            add(&mut hidden, &self.weights[usize::from(level)], 1.0);
        }
        let points = sample.points() as f32 / UNIT as f32;
        let mut slopes = self.weights[growth];
        add(&mut slopes, &self.weights[share], points);
        for (slope, unit) in slopes.iter_mut().zip(hidden) {
            *slope *= unit.signum();
        }
        let value: f32 = slopes.iter().zip(hidden).map(|(slope, unit)| slope * unit).sum();
        let error = sample.error(value);

        let sizes = hidden.map(f32::abs);
        add(&mut self.gradients[growth], &sizes, error);
        add(&mut self.gradients[share], &sizes, error * points);
        for &level in sample.levels() {
            add(&mut self.gradients[usize::from(level)], &slopes, error);
        }
    }
}

#[inline(always)]
fn add(sums: &mut Weights, weights: &Weights, factor: f32) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += weight * factor;
    }
}
