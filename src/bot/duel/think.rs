//! One decision in a match: a beam through the visible pairs, then one through each of many futures.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::odds::Inputs;
use super::race::{Bout, Race, Temper, WIN};
use super::rival::Rival;
use crate::bitboard::Backend;
use crate::bot::beam::{Beam, Child, Stepper};
use crate::bot::futures;
use crate::bot::network::Network;
use crate::rules::{COLUMNS, DEATH};
use crate::versus::{Aftermath, View};
use crate::{Move, Pair};

/// The futures that share a search of the visible pairs.
const BUNDLE: usize = 4;

/// How an effort is spent.
#[derive(Clone, Copy, Debug)]
struct Shape {
    /// The boards kept after the pair in hand.
    first_width: usize,
    bundles: usize,
    /// The pairs of each future, and the boards kept before each.
    depth: usize,
    width: usize,
}

impl Shape {
    /// The number of boards valued grows about as `effort` does. With none, it looks no further
    /// than the visible pairs.
    fn of(effort: u32) -> Shape {
        let effort = effort as usize;
        if effort == 0 {
            return Shape { first_width: 9, bundles: 1, depth: 0, width: 0 };
        }
        let width = (4 * effort).isqrt().min(30) + 1;
        let depth = 1 + effort.ilog(4).min(5) as usize;
        let bundles = (12 * effort).div_ceil(depth * width + 6);
        Shape { first_width: Move::ALL.len(), bundles, depth, width }
    }
}

/// What a search starts from.
struct Root {
    race: Race,
    rival: Rival,
    /// The player, as the opponent would see it.
    mirror: Rival,
    /// The number of pairs that the slower side has played, and all that either side sees from there.
    first: usize,
    known: Vec<Option<Pair>>,
}

/// The versus bot's search, on any network.
pub struct Sparrer<'a> {
    network: &'a Network,
    shape: Shape,
    pub(super) temper: Temper,
    stepper: Stepper<'static, Race>,
}

impl<'a> Sparrer<'a> {
    /// A search with so much effort. It is `hesitation` frames slow, and an attack adds `zeal` to
    /// a chance.
    pub fn new(network: &'a Network, effort: u32, hesitation: u32, zeal: f32) -> Sparrer<'a> {
        let temper = Temper { hesitation, zeal, ..Temper::PLAIN };
        let stepper = Stepper::new(Network::solo(), Backend::best());
        Sparrer { network, shape: Shape::of(effort), temper, stepper }
    }

    /// The player's moves with their chances of winning, best first.
    pub fn rank(&mut self, view: &View) -> Vec<(Move, f32)> {
        let Some(pair) = view.you.pairs().next() else { return Vec::new() };
        let mut root = Root::new(view);
        let own = [pair, view.you.pairs().nth(1).unwrap_or(pair)];
        let mirror = std::slice::from_mut(&mut root.mirror);
        Rival::study(mirror, |_, _| own, &mut self.stepper.appraiser, self.network);
        // What an opponent under attack will do is anyone's guess, so only the near future counts.
        let depth = if root.rival.threat > 0 { 0 } else { self.shape.depth };
        let count = self.shape.bundles * BUNDLE;
        let mut random = Pcg32::seed_from_u64(view.seed());
        let queues = root.queues(view, count, depth, &mut random);

        let (mut beams, mut columns) = (Vec::new(), columns(&mut random));
        for bundle in queues.chunks(BUNDLE) {
            beams.extend(self.search(view, &root, bundle, depth, columns));
            columns.rotate_left(1);
        }
        let distinct = view.you.moves.distinct_for(pair);
        let moves = if distinct.is_empty() { view.you.moves } else { distinct };
        let mut ranked: Vec<_> =
            moves.map(|first| (first, Beam::mean(&beams, first).value)).collect();
        ranked.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        ranked.into_iter().map(|(first, value)| (first, (value as f32 / WIN).min(1.0))).collect()
    }

    /// What the network is shown after a move, unless the move dies.
    pub fn inputs(&mut self, view: &View, placement: Move) -> Option<Inputs> {
        let root = Root::new(view);
        let mut random = Pcg32::seed_from_u64(view.seed());
        let queue = root.queues(view, 1, 0, &mut random).pop()?;
        let mut rivals = [root.rival.clone()];
        let pairs = |_, rival: &Rival| root.pairs(&queue, rival.played);
        Rival::study(&mut rivals, pairs, &mut self.stepper.appraiser, self.network);

        let aims = [self.bout(view.you.pairs().next()?, 0, columns(&mut random), &rivals[0])];
        self.stepper.step(&mut [Beam::new(view.you.board, root.race)], &aims, 1);
        let Stepper { children, appraiser, .. } = &self.stepper;
        let index = children.lines.iter().position(|line| line.firsts.contains(placement))?;
        let child = Child {
            board: &children.boards[index],
            fired: children.fired[index],
            worth: appraiser.worths[index],
            terms: &appraiser.terms[index],
        };
        Some(aims[0].situation(child, &children.lines[index].trail).inputs())
    }

    /// Searches a bundle of futures, which part ways after the visible pairs.
    fn search(
        &mut self,
        view: &View,
        root: &Root,
        queues: &[Vec<Pair>],
        depth: usize,
        columns: [u8; COLUMNS],
    ) -> Vec<Beam<Race>> {
        let visible = view.you.pairs().count();
        let mut beams = vec![Beam::new(view.you.board, root.race)];
        let mut rivals = vec![root.rival.clone()];
        for ply in 0..visible + depth {
            if ply == visible {
                beams.resize(queues.len(), beams[0].clone());
                rivals.resize(queues.len(), rivals[0].clone());
            }
            let pairs = |future: usize, rival: &Rival| root.pairs(&queues[future], rival.played);
            if ply > 0 && root.rival.threat == 0 {
                self.let_rivals_build(&mut rivals, &beams, pairs, root);
            }
            Rival::study(&mut rivals, pairs, &mut self.stepper.appraiser, self.network);

            let bout = |(queue, rival): (&Vec<Pair>, _)| {
                let seen = view.you.pairs().nth(ply);
                let pair = seen.unwrap_or_else(|| root.pairs(queue, view.you.played + ply)[0]);
                self.bout(pair, ply, columns, rival)
            };
            let aims: Vec<_> = queues.iter().zip(&rivals).map(bout).collect();
            let width = if ply == 0 { self.shape.first_width } else { self.shape.width };
            self.stepper.step(&mut beams, &aims, width);
        }
        beams
    }

    /// Lets each rival that is asked in time make its best move that is no attack.
    fn let_rivals_build(
        &mut self,
        rivals: &mut [Rival],
        beams: &[Beam<Race>],
        pairs: impl Fn(usize, &Rival) -> [Pair; 2],
        root: &Root,
    ) {
        let mirror = |rival: &Rival| Rival { clock: rival.clock, ..root.mirror.clone() };
        let mirrors: Vec<_> = rivals.iter().map(mirror).collect();
        let bout = |(future, (rival, mirror))| Bout {
            temper: Temper::PLAIN,
            ..self.bout(pairs(future, rival)[0], 0, [0; COLUMNS], mirror)
        };
        let aims: Vec<_> = rivals.iter().zip(&mirrors).enumerate().map(bout).collect();
        let start = |rival: &Rival| Beam::new(rival.board, Race::new(rival.clock, rival.attack));
        let mut built: Vec<_> = rivals.iter().map(start).collect();
        self.stepper.step(&mut built, &aims, 1);

        for ((rival, built), beam) in rivals.iter_mut().zip(built).zip(beams) {
            if let (Some((board, its)), Some((_, own))) = (built.nodes.first(), beam.nodes.first())
                && rival.clock <= own.trail.clock
            {
                rival.follow(*board, its.trail.clock, its.trail.attack);
            }
        }
    }

    fn bout<'b>(
        &self,
        pair: Pair,
        depth: usize,
        columns: [u8; COLUMNS],
        rival: &'b Rival,
    ) -> Bout<'b>
    where
        'a: 'b,
    {
        Bout { pair, depth, columns, rival, network: self.network, temper: self.temper }
    }
}

/// Where odd nuisance is imagined to fall. It takes the deadly column first, as with few futures
/// it is better to fear that too much than too little.
fn columns(random: &mut Pcg32) -> [u8; COLUMNS] {
    let mut columns = [0, 1, 2, 3, 4, 5];
    columns.swap(0, DEATH.column);
    columns[1..].shuffle(random);
    columns
}

impl Root {
    /// A side that is further ahead than this has no pairs in common with the other.
    const MOST_AHEAD: usize = 16;

    fn new(view: &View) -> Root {
        let View { you, opponent, .. } = view;
        let aftermath = view.aftermath();
        let race = Race {
            balance: aftermath.own_tray as i32 - aftermath.tray as i32,
            confirmed: you.confirmed.min(aftermath.own_tray) as i32,
            ..Race::new(aftermath.now as i32, you.attack())
        };
        let unmoved = Aftermath { board: you.board, attack: you.attack(), tray: 0, ..aftermath };
        let mirror = Rival::new(&unmoved, you.played);
        let nearby = you.played.saturating_sub(Root::MOST_AHEAD)
            ..=you.played.saturating_add(Root::MOST_AHEAD);
        let played = opponent.played.clamp(*nearby.start(), *nearby.end());
        let first = you.played.min(played);
        let mut known = vec![None; Root::MOST_AHEAD + 3];
        for (sight, played) in [(opponent, played), (you, you.played)] {
            for (place, pair) in known[played - first..].iter_mut().zip(sight.pairs()) {
                *place = Some(pair);
            }
        }
        Root { race, rival: Rival::new(&aftermath, played), mirror, first, known }
    }

    /// The queue from the slower side on, in each of `count` futures.
    fn queues(
        &self,
        view: &View,
        count: usize,
        depth: usize,
        random: &mut Pcg32,
    ) -> Vec<Vec<Pair>> {
        let seen = self.known.iter().flatten().copied();
        let colors = futures::colors(&[view.you.board, view.opponent.board], seen);
        let ahead = view.you.played.max(self.rival.played) - self.first;
        let dealt = futures::deal(&colors, count, ahead + depth + 5, random);
        let pair = |future: usize, index: usize| {
            self.known.get(index).copied().flatten().unwrap_or(dealt[index][future])
        };
        (0..count)
            .map(|future| (0..dealt.len()).map(|index| pair(future, index)).collect())
            .collect()
    }

    /// The next two pairs of a side that has played so many.
    fn pairs(&self, queue: &[Pair], played: usize) -> [Pair; 2] {
        [queue[played - self.first], queue[played - self.first + 1]]
    }
}
