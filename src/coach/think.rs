//! Valuing every move. Each has a search of its own through the same futures, so that a poor move
//! is judged as fairly as a good one.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::aim::{Habits, Hope, Person, firmness, standard};
use super::forms::Layout;
use crate::bitboard::Backend;
use crate::bot::beam::{Beam, Stepper};
use crate::bot::network::Network;
use crate::bot::solo::{Ply, Solo};
use crate::bot::view::View;
use crate::bot::{Bot, Hint};
use crate::{Bitboard, Move, Pair};

/// The futures that go in step. Each move of theirs has every pair of four colours once.
const BUNDLE: usize = 16;
/// A plan looks so many pairs ahead.
const PLANNED: usize = 3;
/// The pairs that are imagined after those. In a future it takes the best board at each move.
const IMAGINED: usize = 2;
/// The boards that are kept after each visible pair, and after the last one.
const WIDTH: usize = 8;
const LAST_WIDTH: usize = 2;

/// Values a board as the chain of about ten rounds that it should lead to, less a little for each
/// move until then.
static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// What the search found of one move.
#[derive(Clone, Debug)]
pub(super) struct Outlook {
    pub hint: Hint,
    /// Its value in each future.
    pub values: Vec<i32>,
    /// The best board that the next visible pairs make of it.
    pub ahead: Option<Bitboard>,
}

impl From<Hint> for Outlook {
    fn from(hint: Hint) -> Outlook {
        Outlook { hint, values: Vec::new(), ahead: None }
    }
}

pub(super) struct Search<'a> {
    view: &'a View,
    form: Option<&'a Layout>,
    hope: Hope,
    standard: f32,
    visible: &'a [Ply],
    /// For each bundle, the pairs of each move.
    futures: Vec<Vec<Vec<Pair>>>,
}

impl<'a> Search<'a> {
    pub fn new(view: &'a View, bot: Bot, hope: Hope, form: Option<&'a Layout>) -> Search<'a> {
        let visible = &view.plies[..view.plies.len().min(bot.moves)];
        let depth = IMAGINED + PLANNED.saturating_sub(visible.len());
        let depth = depth.min(bot.moves - visible.len());
        // More effort only adds futures, so that it refines a value and does not replace it.
        let count = (bot.effort as usize * BUNDLE).div_ceil(10);
        let bundles = count.div_ceil(BUNDLE);
        let dealt = view.futures(BUNDLE, depth * bundles);
        let bundle = |index: usize| {
            let size = BUNDLE.min(count - index * BUNDLE);
            dealt[index * depth..][..depth].iter().map(|pairs| pairs[..size].to_vec()).collect()
        };
        let futures = (0..bundles).map(bundle).collect();
        Search { view, form, hope, standard: standard(&view.board), visible, futures }
    }

    /// The moves that live, best first.
    pub fn rank(
        &self,
        on_progress: &(impl Fn(f64) -> ControlFlow<()> + Sync),
    ) -> Option<Vec<Outlook>> {
        let start = Habits { spills: self.view.spills, splits: 0 };
        let (mut root, hope) = ([Beam::new(self.view.board, start)], self.hope.later());
        self.stepper().step(&mut root, &[self.person(self.visible[0], hope)], Move::ALL.len());
        let [root] = root;
        let living: Vec<_> = Move::ALL.into_iter().filter(|&it| root.plan(it).is_some()).collect();

        let (done, all) = (AtomicUsize::new(0), living.len() * self.futures.len());
        let go_on = || on_progress(done.fetch_add(1, Relaxed) as f64 / all as f64).continue_value();
        #[cfg(feature = "parallel")]
        let outlooks = living.par_iter().map_init(
            || self.stepper(),
            |stepper, &first| self.follow(stepper, &root, first, go_on),
        );
        #[cfg(not(feature = "parallel"))]
        let stepper = &mut self.stepper();
        #[cfg(not(feature = "parallel"))]
        let outlooks = living.iter().map(|&first| self.follow(stepper, &root, first, go_on));
        let mut outlooks = outlooks.collect::<Option<Vec<_>>>()?;
        outlooks.sort_by_key(|outlook| Reverse(outlook.hint.value));
        Some(outlooks)
    }

    fn follow(
        &self,
        stepper: &mut Stepper<Habits>,
        root: &Beam<Habits>,
        first: Move,
        go_on: impl Fn() -> Option<()>,
    ) -> Option<Outlook> {
        let (mut beam, mut hope, mut ahead) = ([root.clone()], self.hope.later(), None);
        beam[0].nodes.retain(|(_, line)| line.firsts.contains(first));
        for (index, &ply) in self.visible.iter().enumerate().skip(1) {
            hope = hope.later();
            let is_last = index + 1 == self.visible.len();
            let width = if is_last { LAST_WIDTH } else { WIDTH };
            stepper.step(&mut beam, &[self.person(ply, hope)], width);
            if index < PLANNED {
                ahead = beam[0].nodes.first().map(|&(board, _)| board);
            }
        }

        let mut values = Vec::new();
        for bundle in &self.futures {
            go_on()?;
            let mut beams = vec![beam[0].clone(); bundle.first().map_or(1, Vec::len)];
            let mut hope = hope;
            for pairs in bundle {
                hope = hope.later();
                let aims: Vec<_> = pairs.iter().map(|&it| self.person(it.into(), hope)).collect();
                stepper.step(&mut beams, &aims, 1);
            }
            values.extend(beams.iter().map(|beam| beam.plan(first).unwrap_or_default().value));
        }
        if root.held[first.index()].is_some() {
            let firmness = firmness(&self.view.board, self.visible[0].pair, first);
            values.iter_mut().for_each(|value| *value = (*value as f32 * firmness) as i32);
        }
        let sum: i64 = values.iter().copied().map(i64::from).sum();
        let value = (sum / values.len() as i64).max(0) as u32;
        let hint = Hint { placement: first, value, chain: 0, is_fatal: false };
        Some(Outlook { hint, values, ahead })
    }

    fn person(&self, ply: Ply, wish: Hope) -> Person<'a> {
        Person { solo: Solo { ply, wish }, form: self.form, standard: Some(self.standard) }
    }

    fn stepper(&self) -> Stepper<'static, Habits> {
        let network = match self.hope {
            Hope::Rounds { .. } => &NETWORK,
            Hope::Points(_) => Network::solo(),
        };
        Stepper::new(network, Backend::best())
    }
}
