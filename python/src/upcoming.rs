//! The pairs that each of many games will play next.

use std::sync::{LazyLock, OnceLock};

use puyochain::{Color, Dealer, Pair, Queue};

/// The pairs that are dealt to a game at once. Dealing one a step would wait on memory each time,
/// as every game's queue lies somewhere else.
const AHEAD: usize = 29;

/// Making a queue costs as much as a short game, so each is made once: 17 MB for them all.
pub fn cached_queue(seed: u16) -> &'static Queue {
    static QUEUES: LazyLock<Vec<OnceLock<Box<Queue>>>> =
        LazyLock::new(|| vec![OnceLock::new(); 1 << u16::BITS]);
    QUEUES[usize::from(seed)].get_or_init(|| Box::new(Queue::new(seed)))
}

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
}

impl Upcoming {
    /// Each game is yet to be started.
    pub fn new(games: usize, visible: usize) -> Upcoming {
        Upcoming {
            visible,
            sources: vec![Source::Random(Dealer::new(0)); games],
            pairs: vec![Pair::new(Color::Red, Color::Red); games * (AHEAD + visible)],
            played: vec![0; games],
        }
    }

    pub fn start(&mut self, game: usize, source: Source) {
        let width = AHEAD + self.visible;
        (self.sources[game], self.played[game]) = (source, 0);
        self.sources[game].deal(&mut self.pairs[game * width..][..width]);
    }

    /// Moves a game on by one pair.
    #[inline]
    pub fn advance(&mut self, game: usize) {
        self.played[game] += 1;
        if usize::from(self.played[game]) == AHEAD {
            self.refill(game);
        }
    }

    fn refill(&mut self, game: usize) {
        let width = AHEAD + self.visible;
        let window = &mut self.pairs[game * width..][..width];
        window.copy_within(AHEAD.., 0);
        self.sources[game].deal(&mut window[self.visible..]);
        self.played[game] = 0;
    }

    /// A game's visible pairs, from the one in hand.
    pub fn of(&self, game: usize) -> &[Pair] {
        let start = game * (AHEAD + self.visible) + usize::from(self.played[game]);
        &self.pairs[start..][..self.visible]
    }

    /// Each game's pair at one place in view.
    fn at(&self, place: usize) -> impl Iterator<Item = Pair> {
        let windows = self.pairs.chunks_exact(AHEAD + self.visible).zip(&self.played);
        windows.map(move |(window, &played)| window[usize::from(played) + place])
    }

    pub fn in_hand(&self) -> Vec<Pair> {
        self.at(0).collect()
    }

    /// Writes the visible pairs of one game after another.
    pub fn write<T>(&self, rooms: &mut [T], convert: impl Fn(Pair) -> T) {
        // A loop over one game's few pairs would cost more to start than to run.
        for place in 0..self.visible {
            for (room, pair) in rooms.chunks_exact_mut(self.visible).zip(self.at(place)) {
                room[place] = convert(pair);
            }
        }
    }
}
