//! The queues that can be added to a position, numbered in order.

use std::collections::HashSet;

use crate::search::solve::has_enough_puyos;
use crate::{Color, Pair, Position, PositionError, Step};

/// How many puyos of each colour a queue brings.
type Counts = [u8; Color::ALL.len()];

pub(super) struct Queues {
    start: Position,
    /// Whether the new pairs follow those of `start`, or take their place.
    keeps_pairs: bool,
    palette: Vec<Color>,
    /// The pairs to choose from. `RB` stands for `BR` too.
    pairs: Vec<Pair>,
    /// The number of pairs to add.
    length: u32,
    /// The counts that are enough for the goal. Most queues fail on this alone.
    enough: HashSet<Counts>,
}

impl Queues {
    pub(super) fn new(
        start: Position,
        keeps_pairs: bool,
        length: usize,
        palette: &[Color],
    ) -> Result<Queues, PositionError> {
        let mut pairs = Vec::new();
        for (index, &axis) in palette.iter().enumerate() {
            pairs.extend(palette[index..].iter().map(|&child| Pair::new(axis, child)));
        }
        let (palette, enough) = (palette.to_vec(), HashSet::new());
        let mut queues =
            Queues { start, keeps_pairs, palette, pairs, length: length as u32, enough };

        // One queue for each count stands for all the others.
        let mut samples = vec![Vec::new()];
        for _ in 0..length {
            let mut seen = HashSet::new();
            let longer = samples.iter().flat_map(|queue: &Vec<Pair>| {
                queues.pairs.iter().map(|&pair| [&queue[..], &[pair]].concat())
            });
            samples = longer.filter(|queue| seen.insert(counts(queue))).collect();
        }
        for queue in samples {
            if has_enough_puyos(&queues.with(&queue)?) {
                queues.enough.insert(counts(&queue));
            }
        }
        Ok(queues)
    }

    pub(super) fn count(&self) -> usize {
        self.pairs.len().pow(self.length)
    }

    /// The number of pairs to add.
    pub(super) fn length(&self) -> usize {
        self.length as usize
    }

    pub(super) fn palette(&self) -> &[Color] {
        &self.palette
    }

    /// A queue's number has a digit for each pair, the first highest. This is their base.
    pub(super) fn kinds(&self) -> usize {
        self.pairs.len()
    }

    /// The digit of a pair, either way round.
    pub(super) fn digit(&self, Pair { axis, child }: Pair) -> usize {
        let pair = Pair::new(axis.min(child), axis.max(child));
        self.pairs.iter().take_while(|&&earlier| earlier != pair).count()
    }

    /// The position, if the added pairs are all that falls on it.
    pub(super) fn bare_start(&self) -> Option<&Position> {
        let keeps_a_pair = self.keeps_pairs && self.start.pairs().next().is_some();
        (!keeps_a_pair && self.start.drops().next().is_none()).then_some(&self.start)
    }

    pub(super) fn is_hopeless(&self) -> bool {
        self.enough.is_empty()
    }

    /// The puzzle with this queue, unless counting rules it out.
    pub(super) fn puzzle(&self, number: usize) -> Option<Position> {
        let kinds = self.kinds();
        let pair = |place| self.pairs[number / kinds.pow(place) % kinds];
        let queue: Vec<Pair> = (0..self.length).rev().map(pair).collect();
        self.enough.contains(&counts(&queue)).then(|| self.with(&queue).ok())?
    }

    fn with(&self, queue: &[Pair]) -> Result<Position, PositionError> {
        if !self.keeps_pairs {
            return self.start.with_moves(&[]).with_pairs(queue.iter().copied());
        }
        let mut steps = self.start.steps().to_vec();
        steps.extend(queue.iter().map(|&pair| Step::Pair(pair, None)));
        Position::new(self.start.board().clone(), steps, self.start.goal())
    }
}

fn counts(queue: &[Pair]) -> Counts {
    let mut counts = Counts::default();
    for pair in queue {
        counts[pair.axis as usize] += 1;
        counts[pair.child as usize] += 1;
    }
    counts
}
