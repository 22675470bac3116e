//! The games that one thread steps at a time.

use puyochain::{Bitboard, Color, Dealer, Move, MoveSet, Outcome, batch};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::upcoming::{Source, Upcoming};
use crate::played::Part;
use crate::queue::{cached_queue, stray_colors};

/// With a board, all that there is to know of one game.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Episode {
    /// Decides the pairs, and the next episode's seed.
    pub seed: u64,
    /// `None` for random pairs.
    queue: Option<u16>,
    /// Unreachable moves count too.
    steps: u64,
    pub placed: u64,
    is_done: bool,
}

impl Episode {
    fn source(&self) -> Source {
        self.queue.map_or_else(|| Source::Random(Dealer::new(self.seed)), Source::queue)
    }

    pub fn colors(&self) -> [Color; 4] {
        let of_a_dealer = [Color::Red, Color::Green, Color::Blue, Color::Yellow];
        self.queue.map_or(of_a_dealer, |queue| cached_queue(queue).colors())
    }

    /// Counts a step. Tells whether the episode is terminated, and whether truncated.
    fn advance(&mut self, is_placed: bool, is_dead: bool, limit: Option<u64>) -> (bool, bool) {
        self.placed += u64::from(is_placed);
        self.steps += 1;
        let is_terminated = !is_placed | is_dead;
        let is_truncated = limit.is_some_and(|limit| self.steps >= limit);
        self.is_done = is_terminated | is_truncated;
        (is_terminated, is_truncated)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    pub visible: usize,
    pub random_pairs: bool,
    pub step_limit: Option<u64>,
}

#[derive(Clone)]
pub struct Group {
    settings: Settings,
    pub boards: Vec<Bitboard>,
    pub episodes: Vec<Episode>,
    pub upcoming: Upcoming,
}

impl Group {
    pub fn resume(settings: Settings, boards: &[Bitboard], episodes: &[Episode]) -> Group {
        let mut upcoming = Upcoming::new(episodes.len(), settings.visible);
        for (game, episode) in episodes.iter().enumerate() {
            upcoming.resume(game, episode.source(), episode.placed);
        }
        Group { settings, boards: boards.to_vec(), episodes: episodes.to_vec(), upcoming }
    }

    /// Draws a game's next episode, whose pairs are yet to be dealt.
    fn draw(&mut self, game: usize, chosen_queue: Option<u16>) {
        let seed: u64 = Pcg32::seed_from_u64(self.episodes[game].seed).random();
        let queue = chosen_queue.or((!self.settings.random_pairs).then_some(seed as u16));
        self.episodes[game] = Episode { seed, queue, ..Episode::default() };
    }

    /// Starts on a settled `board`. A queue that is left to chance is one with the board's colours.
    pub fn restart_on(&mut self, board: Bitboard, game: usize, chosen_queue: Option<u16>) {
        let has_every_color = Color::ALL.iter().all(|&color| !board.cells(color).is_empty());
        let may_draw_again =
            chosen_queue.is_none() && !self.settings.random_pairs && !has_every_color;
        self.draw(game, chosen_queue);
        while may_draw_again && stray_colors(&board, self.episodes[game].colors()).next().is_some()
        {
            self.draw(game, None);
        }
        self.boards[game] = board;
        self.upcoming.start(game, self.episodes[game].source());
    }

    /// Plays a move in each game. A game that had ended starts again instead.
    pub fn play(&mut self, moves: &[Move], played: Part) {
        let mut outcomes = vec![None; moves.len()];
        batch::play(&mut self.boards, &self.upcoming.in_hand(), moves, &mut outcomes);

        // Several short loops are quicker here than one long one.
        let mut ended = Vec::new();
        let games = self.episodes.iter_mut().zip(&self.boards).zip(&mut outcomes);
        let flags = played.terminated.iter_mut().zip(played.truncated);
        let limit = self.settings.step_limit;
        for (game, (((episode, board), outcome), flags)) in games.zip(flags).enumerate() {
            if episode.is_done {
                *outcome = None;
                ended.push(game);
            } else {
                (*flags.0, *flags.1) = episode.advance(outcome.is_some(), board.is_dead(), limit);
            }
        }
        for (outcome, numbers) in outcomes.iter().zip(played.results.iter_mut().zip(played.scores))
        {
            let Outcome { chain, score, .. } = outcome.unwrap_or_default();
            (*numbers.0, *numbers.1) = (chain as i64, score.into());
        }
        self.upcoming.advance(outcomes.iter().map(Option::is_some));
        self.restart(&ended);
    }

    /// In loops of their own, the games wait for their queues' memory at the same time.
    fn restart(&mut self, games: &[usize]) {
        games.iter().for_each(|&game| self.draw(game, None));
        let sources: Vec<_> = games.iter().map(|&game| self.episodes[game].source()).collect();
        sources.iter().for_each(Source::prefetch);
        for (&game, source) in games.iter().zip(sources) {
            self.boards[game] = Bitboard::EMPTY;
            self.upcoming.start(game, source);
        }
    }

    pub fn legal(&self) -> impl Iterator<Item = MoveSet> {
        self.boards.iter().map(Bitboard::moves)
    }
}
