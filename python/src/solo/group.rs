//! The games that one thread steps at a time.

use puyochain::batch::Backend;
use puyochain::{Bitboard, Color, Dealer, Move, MoveSet, Scoring};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::upcoming::{Source, Upcoming};
use crate::played::Part;
use crate::queue::{cached_queue, stray_colors};

/// With a board, all that is saved of one game.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Episode {
    #[serde(flatten)]
    draw: Draw,
    steps: u64,
    placed: u64,
    is_done: bool,
}

/// What chance gave an episode.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Draw {
    /// Decides the pairs, and the next episode's seed.
    pub seed: u64,
    /// `None` for random pairs.
    queue: Option<u16>,
}

impl Draw {
    fn source(&self) -> Source {
        self.queue.map_or_else(|| Source::Random(Dealer::new(self.seed)), Source::queue)
    }

    pub fn colors(&self) -> [Color; 4] {
        let of_a_dealer = [Color::Red, Color::Green, Color::Blue, Color::Yellow];
        self.queue.map_or(of_a_dealer, |queue| cached_queue(queue).colors())
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    pub visible: usize,
    pub random_pairs: bool,
    pub step_limit: Option<u64>,
}

/// It keeps a list for each fact, so that a step's loops take many games at once.
#[derive(Clone)]
pub struct Group {
    settings: Settings,
    pub boards: Vec<Bitboard>,
    /// Each board's moves. A dead one has none.
    pub legal: Vec<MoveSet>,
    pub draws: Vec<Draw>,
    /// Unreachable moves count too.
    steps: Vec<u64>,
    /// A 1 for each game that has ended.
    is_done: Vec<u8>,
    pub upcoming: Upcoming,
}

impl Group {
    pub fn resume(settings: Settings, boards: &[Bitboard], episodes: &[Episode]) -> Group {
        let mut upcoming = Upcoming::new(episodes.len(), settings.visible);
        for (game, episode) in episodes.iter().enumerate() {
            upcoming.resume(game, episode.draw.source(), episode.placed);
        }
        Group {
            settings,
            boards: boards.to_vec(),
            legal: boards.iter().map(Bitboard::moves).collect(),
            draws: episodes.iter().map(|episode| episode.draw).collect(),
            steps: episodes.iter().map(|episode| episode.steps).collect(),
            is_done: episodes.iter().map(|episode| episode.is_done.into()).collect(),
            upcoming,
        }
    }

    pub fn episodes(&self) -> impl Iterator<Item = Episode> {
        self.draws.iter().enumerate().map(|(game, &draw)| Episode {
            draw,
            steps: self.steps[game],
            placed: self.upcoming.placed(game),
            is_done: self.is_done[game] == 1,
        })
    }

    /// Draws a game's next episode, whose pairs are yet to be dealt.
    fn draw(&mut self, game: usize, chosen_queue: Option<u16>) {
        let seed: u64 = Pcg32::seed_from_u64(self.draws[game].seed).random();
        let queue = chosen_queue.or((!self.settings.random_pairs).then_some(seed as u16));
        (self.draws[game], self.steps[game], self.is_done[game]) = (Draw { seed, queue }, 0, 0);
    }

    /// Starts on a settled `board`. A queue that is left to chance is one with the board's colours.
    pub fn restart_on(&mut self, board: Bitboard, game: usize, chosen_queue: Option<u16>) {
        let has_every_color = Color::ALL.iter().all(|&color| !board.cells(color).is_empty());
        let may_draw_again =
            chosen_queue.is_none() && !self.settings.random_pairs && !has_every_color;
        self.draw(game, chosen_queue);
        while may_draw_again && stray_colors(&board, self.draws[game].colors()).next().is_some() {
            self.draw(game, None);
        }
        (self.boards[game], self.legal[game]) = (board, board.moves());
        self.upcoming.start(game, self.draws[game].source());
    }

    /// Plays a move in each game. A game that had ended starts again instead.
    pub fn play(&mut self, moves: &[Move], mut played: Part) {
        let ended: Vec<_> = memchr::memchr_iter(1, &self.is_done).collect();
        let (batch, pairs) = (Backend::best(), self.upcoming.in_hand());
        batch.play_and_report(&mut self.boards, &pairs, moves, &mut played, &Scoring::TSU);
        batch.write_moves(&self.boards, &mut self.legal);
        self.upcoming.advance(played.terminated.iter().map(|&is_refused| !is_refused));
        self.count_step(&mut played);
        ended.iter().for_each(|&game| played.clear(game));
        self.restart(&ended);
    }

    /// Ends the games that are dead or out of steps.
    fn count_step(&mut self, played: &mut Part) {
        self.steps.iter_mut().for_each(|steps| *steps += 1);
        if let Some(limit) = self.settings.step_limit {
            for (is_truncated, &steps) in played.truncated.iter_mut().zip(&self.steps) {
                *is_truncated = steps >= limit;
            }
        }
        let flags = played.terminated.iter_mut().zip(&*played.truncated);
        let games = self.legal.iter().zip(&mut self.is_done);
        for ((is_terminated, &is_truncated), (legal, is_done)) in flags.zip(games) {
            *is_terminated |= legal.is_empty();
            *is_done = (*is_terminated | is_truncated).into();
        }
    }

    /// In loops of their own, the games wait for their queues' memory at the same time.
    fn restart(&mut self, games: &[usize]) {
        games.iter().for_each(|&game| self.draw(game, None));
        let sources: Vec<_> = games.iter().map(|&game| self.draws[game].source()).collect();
        sources.iter().for_each(Source::prefetch);
        for (&game, source) in games.iter().zip(sources) {
            (self.boards[game], self.legal[game]) = (Bitboard::EMPTY, MoveSet::ALL);
            self.upcoming.start(game, source);
        }
    }
}
