//! One decision: a beam through the visible pairs, and then one through each of many futures.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::aim::Target;
use super::beam::{Beam, Plan, Stepper};
use super::network::Network;
use super::solo::{Solo, Spills};
use super::view::View;
use crate::Move;
use crate::bitboard::Backend;

/// The futures that go in step, and that one thread takes at a time.
const BUNDLE: usize = 8;

/// How an effort is spent.
#[derive(Clone, Copy, Debug)]
struct Shape {
    /// The boards kept after each visible pair.
    visible_width: usize,
    bundles: usize,
    /// The pairs of each future, and the boards kept after each.
    depth: usize,
    width: usize,
}

impl Shape {
    /// The number of boards valued grows about as `effort` does.
    fn of(effort: u32) -> Shape {
        let effort = effort as usize;
        // Width does more for play than depth does. What the two leave goes into more futures.
        let width = (6 * effort).isqrt().min(40) + 1;
        let depth = 2 + effort.ilog(5) as usize;
        let visible_width = 2 * width;
        let boards_a_future = visible_width + (depth - 1) * width;
        let bundles = (6 * effort).div_ceil(boards_a_future);
        Shape { visible_width, bundles, depth, width }
    }
}

/// A search, with its room to work in.
pub(super) struct Thinker {
    shape: Shape,
    backend: Backend,
    is_parallel: bool,
    /// Those that are not at work. There are never more than threads, as each is large.
    idle: Mutex<Vec<Stepper<'static, Spills>>>,
}

impl Thinker {
    pub fn new(effort: u32, backend: Backend) -> Thinker {
        Thinker { shape: Shape::of(effort), backend, is_parallel: true, idle: Mutex::default() }
    }

    /// The same, on the calling thread alone.
    pub fn alone(self) -> Thinker {
        Thinker { is_parallel: false, ..self }
    }

    fn with_stepper<T>(&self, work: impl FnOnce(&mut Stepper<Spills>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let stepper = idle().pop();
        let mut stepper = stepper.unwrap_or_else(|| Stepper::new(Network::solo(), self.backend));
        let result = work(&mut stepper);
        idle().push(stepper);
        result
    }

    /// Each first move that lives, with the mean of its best plan in each future.
    pub fn think(
        &self,
        view: &View,
        mut target: Target,
        on_progress: &(impl Fn(f64) -> ControlFlow<()> + Sync),
    ) -> ControlFlow<(), Vec<(Move, Plan)>> {
        let Shape { visible_width, bundles, depth, width } = self.shape;
        let depth = depth + target.extra_depth(&view.board);
        let mut beam = [Beam::new(view.board, view.spills)];
        let mut living = Vec::new();
        let visible = &view.plies[..view.plies.len().min(target.moves_left)];
        for (index, &ply) in visible.iter().enumerate() {
            on_progress(0.0)?;
            target = target.later();
            // A known pair is searched once for all futures, so it can be searched more widely.
            let is_last = index + 1 == visible.len();
            let width = if is_last { visible_width } else { BUNDLE * visible_width };
            self.with_stepper(|stepper| {
                stepper.step(&mut beam, &[Solo { ply, wish: target }], width)
            });
            if index == 0 {
                living.extend(Move::ALL.into_iter().filter(|&first| beam[0].plan(first).is_some()));
            }
        }

        let futures = view.futures(bundles * BUNDLE, depth.min(target.moves_left));
        let steps_done = AtomicUsize::new(0);
        let search = |bundle: usize| {
            let (mut beams, mut target) = (vec![beam[0].clone(); BUNDLE], target);
            for pairs in &futures {
                let done = steps_done.fetch_add(1, Relaxed) as f64;
                on_progress(done / (bundles * futures.len()) as f64).continue_value()?;
                target = target.later();
                let pairs = pairs[bundle * BUNDLE..][..BUNDLE].iter();
                let aims: Vec<_> =
                    pairs.map(|&pair| Solo { ply: pair.into(), wish: target }).collect();
                self.with_stepper(|stepper| stepper.step(&mut beams, &aims, width));
            }
            if target.moves_left == 0 {
                // At the move limit only what was fired counts, however well a line looked earlier.
                beams.iter_mut().for_each(|beam| beam.held = Default::default());
            }
            Some(beams)
        };
        let searched: Option<Vec<_>> = match self.is_parallel {
            #[cfg(feature = "parallel")]
            true => (0..bundles).into_par_iter().map(search).collect(),
            _ => (0..bundles).map(search).collect(),
        };
        let Some(searched) = searched else { return ControlFlow::Break(()) };
        let beams = searched.concat();
        ControlFlow::Continue(
            living.into_iter().map(|first| (first, Beam::mean(&beams, first))).collect(),
        )
    }
}
