//! Which engine runs which board.

use crate::batch;
use crate::bitboard::{Bitboard, BitboardError, Outcome};
use crate::board::{Board, Options};
use crate::game::{Game, GameError, Setup, Step};
use crate::position::Position;
use crate::rules::POP;

/// The engine that a [`Counter`] is to use.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest one that can hold each board.
    #[default]
    Auto,
    /// The same, with this back end for many boards at once.
    #[doc(hidden)]
    Batch(batch::Backend),
    /// The bitboard. What it cannot hold is an error.
    Bitboard,
    /// The plain engine.
    Plain,
}

/// Finds the lengths and scores of chains, and chooses the engine for each board.
///
/// ```
/// use puyochain::{Counter, Position};
///
/// let counter = Counter::default();
/// let on_the_bitboard: Position = "RRR...\npairs: RB\nmoves: 4U".parse()?;
/// let with_a_wall: Position = "RRRR.W".parse()?;
/// assert_eq!(counter.position(&on_the_bitboard)?.score, 40);
/// assert_eq!(counter.position(&with_a_wall)?.score, 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Counter {
    engine: Engine,
    options: Options,
}

impl Counter {
    /// A counter that follows `options`. Only the plain engine takes another `pop` than four.
    pub fn new(engine: Engine, options: Options) -> Result<Counter, GameError> {
        match engine {
            _ if options.pop == POP => Ok(Counter { engine, options }),
            Engine::Bitboard => Err(BitboardError::Pop(options.pop).into()),
            _ => Ok(Counter { engine: Engine::Plain, options }),
        }
    }

    /// The number of rounds in each board's chain.
    pub fn chain_lens(&self, boards: &[Bitboard]) -> Vec<u8> {
        match self.engine {
            Engine::Auto => batch::chain_lens(boards),
            Engine::Batch(backend) => backend.chain_lens(boards),
            Engine::Bitboard => boards.iter().map(|board| board.chain_len() as u8).collect(),
            Engine::Plain => boards.iter().map(|&board| self.board(board).chain as u8).collect(),
        }
    }

    /// The length and score of one board's chain.
    #[inline]
    pub fn board(&self, mut board: Bitboard) -> Outcome {
        if !matches!(self.engine, Engine::Plain) {
            return board.fire_with(&self.options.scoring);
        }
        let chain = Board::from(board).chain_with(self.options);
        Outcome { chain: chain.len(), score: chain.score() }
    }

    /// The length and score of each board's chain.
    ///
    /// ```
    /// let outcomes = puyochain::Counter::default().boards(vec!["RRRR..".parse()?; 3]);
    /// assert!(outcomes.iter().all(|outcome| outcome.score == 40));
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    pub fn boards(&self, mut boards: Vec<Bitboard>) -> Vec<Outcome> {
        let backend = match self.engine {
            Engine::Auto => batch::Backend::best(),
            Engine::Batch(backend) => backend,
            _ => return boards.into_iter().map(|board| self.board(board)).collect(),
        };
        let mut outcomes = vec![Outcome::default(); boards.len()];
        backend.fire_with(&mut boards, &mut outcomes, &self.options.scoring);
        outcomes
    }

    /// The longest chain and the total score of what [`Position::play`] plays.
    pub fn position(&self, position: &Position) -> Result<Outcome, GameError> {
        match (self.engine, Bitboard::try_from(position.board())) {
            (Engine::Bitboard, Err(error)) => Err(error.into()),
            (Engine::Plain, _) | (_, Err(_)) => {
                let replay = position.play(self.options)?;
                Ok(Outcome { chain: replay.longest_chain(), score: replay.score() })
            }
            (_, Ok(board)) => self.game(board, position.steps()),
        }
    }

    /// The same as [`position`](Counter::position), for a board and a position's queue.
    ///
    /// ```
    /// use puyochain::{Counter, Step};
    ///
    /// let steps = [Step::Pair("RB".parse()?, Some("4U".parse()?))];
    /// assert_eq!(Counter::default().game("RRR...".parse()?, &steps)?.chain, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(&self, board: Bitboard, steps: &[Step]) -> Result<Outcome, GameError> {
        let first_pair = steps.iter().take_while(|step| matches!(step, Step::Drop(_))).count();
        let (drops, queue) = steps.split_at(first_pair);
        if !matches!(queue.first(), Some(Step::Pair(_, Some(_)))) {
            return Ok(self.board(board));
        } else if matches!(self.engine, Engine::Plain) {
            return self.position(&Position::unchecked(board.into(), steps.to_vec()));
        }
        let mut game = Game::new(board, Setup::new(queue, None, self.options));
        let mut longest = 0;
        for &step in drops {
            if let Step::Drop(counts) = step {
                longest = longest.max(game.drop_nuisance(counts).chain);
            }
        }
        // The game takes the later drops by itself.
        for &step in queue {
            match step {
                Step::Pair(_, Some(placement)) => {
                    longest = longest.max(game.play(placement)?.chain)
                }
                Step::Pair(_, None) => break,
                Step::Drop(_) => {}
            }
        }
        // A position's 1,000 pairs score far less than 32 bits hold.
        Ok(Outcome { chain: longest, score: game.score() as u32 })
    }
}
