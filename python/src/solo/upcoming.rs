//! The pairs that each of many games will play next.

use puyochain::{Color, Dealer, Pair, Queue};

use crate::arrays::numbers_of;
use crate::queue::cached_queue;

/// The pairs that are dealt to a game at once. Dealing one a step would wait on memory each time,
/// as every game's queue lies somewhere else.
const AHEAD: usize = 61;

/// Where a game's pairs come from.
#[derive(Clone)]
pub enum Source {
    /// With the number of pairs dealt.
    Queue(&'static Queue, usize),
    Random(Dealer),
}

impl Source {
    pub fn queue(seed: u16) -> Source {
        Source::Queue(cached_queue(seed), 0)
    }

    /// Reads the pairs that will be dealt first, so that they are in the cache.
    #[inline]
    pub fn prefetch(&self) {
        if let Source::Queue(queue, _) = self {
            std::hint::black_box([0, AHEAD / 2, AHEAD].map(|index| queue.pair(index)));
        }
    }

    fn deal(&mut self, mut pairs: &mut [Pair]) {
        match self {
            Source::Queue(queue, dealt) => {
                while !pairs.is_empty() {
                    let until_it_repeats = &queue.pairs()[*dealt % Queue::LEN..];
                    let count = pairs.len().min(until_it_repeats.len());
                    pairs[..count].copy_from_slice(&until_it_repeats[..count]);
                    pairs = &mut pairs[count..];
                    *dealt += count;
                }
            }
            Source::Random(dealer) => pairs.fill_with(|| dealer.deal()),
        }
    }
}

/// A window on each game's pairs.
#[derive(Clone)]
pub struct Upcoming {
    visible: usize,
    sources: Vec<Source>,
    /// The windows, one after another.
    pairs: Vec<Pair>,
    /// How many pairs of each window have been played. Always below [`AHEAD`].
    played: Vec<u8>,
    /// How many times each window has moved on.
    refills: Vec<u64>,
}

impl Upcoming {
    /// Each game is yet to be started.
    pub fn new(games: usize, visible: usize) -> Upcoming {
        Upcoming {
            visible,
            sources: vec![Source::Random(Dealer::new(0)); games],
            pairs: vec![Pair::new(Color::Red, Color::Red); games * (AHEAD + visible)],
            played: vec![0; games],
            refills: vec![0; games],
        }
    }

    pub fn start(&mut self, game: usize, source: Source) {
        let width = AHEAD + self.visible;
        (self.sources[game], self.played[game], self.refills[game]) = (source, 0, 0);
        self.sources[game].deal(&mut self.pairs[game * width..][..width]);
    }

    /// The same for a game that has placed so many pairs already.
    pub fn resume(&mut self, game: usize, source: Source, placed: u64) {
        self.start(game, source);
        (0..placed / AHEAD as u64).for_each(|_| self.refill(game));
        self.played[game] = (placed % AHEAD as u64) as u8;
    }

    /// Moves each game that has placed its pair on to the next.
    pub fn advance(&mut self, has_placed: impl Iterator<Item = bool>) {
        for (played, has_placed) in self.played.iter_mut().zip(has_placed) {
            *played += u8::from(has_placed);
        }
        let mut next = 0;
        while let Some(game) = memchr::memchr(AHEAD as u8, &self.played[next..]) {
            self.refill(next + game);
            next += game + 1;
        }
    }

    fn refill(&mut self, game: usize) {
        let width = AHEAD + self.visible;
        let window = &mut self.pairs[game * width..][..width];
        window.copy_within(AHEAD.., 0);
        self.sources[game].deal(&mut window[self.visible..]);
        self.played[game] = 0;
        self.refills[game] += 1;
    }

    /// How many pairs a game has placed.
    pub fn placed(&self, game: usize) -> u64 {
        self.refills[game] * AHEAD as u64 + u64::from(self.played[game])
    }

    /// A game's visible pairs, from the one in hand.
    pub fn of(&self, game: usize) -> &[Pair] {
        let start = game * (AHEAD + self.visible) + usize::from(self.played[game]);
        &self.pairs[start..][..self.visible]
    }

    pub fn in_hand(&self) -> Vec<Pair> {
        self.in_view().map(|pairs| pairs[0]).collect()
    }

    /// Each game's pairs from the one in hand on.
    fn in_view(&self) -> impl Iterator<Item = &[Pair]> {
        let windows = self.pairs.chunks_exact(AHEAD + self.visible).zip(&self.played);
        windows.map(|(window, &played)| &window[played.into()..])
    }

    /// Writes the visible pairs of one game after another, as numbers.
    pub fn write(&self, rooms: &mut [[u8; 2]]) {
        // A loop over one game's few pairs would cost more to start than to run.
        match self.visible {
            2 => self.write_first(2, rooms),
            3 => self.write_first(3, rooms),
            visible => self.write_first(visible, rooms),
        }
    }

    #[inline(always)]
    fn write_first(&self, count: usize, rooms: &mut [[u8; 2]]) {
        for (room, pairs) in rooms.chunks_exact_mut(count).zip(self.in_view()) {
            for (numbers, &pair) in room.iter_mut().zip(&pairs[..count]) {
                *numbers = numbers_of(pair);
            }
        }
    }
}
