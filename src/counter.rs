//! Which engine runs which board.

use crate::batch;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Bitboard, BitboardError, Job, Outcome};
use crate::board::{Board, Options};
use crate::game::turn::Node;
use crate::game::{GameError, Step};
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
            (Engine::Plain, _) | (_, Err(_)) => self.on_the_plain_engine(position),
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
    #[inline]
    pub fn game(&self, board: Bitboard, steps: &[Step]) -> Result<Outcome, GameError> {
        self.play(board, steps, true)
    }

    /// Only the length of the longest chain in that [`game`](Counter::game), which is quicker.
    #[doc(hidden)]
    #[inline]
    pub fn longest_chain(&self, board: Bitboard, steps: &[Step]) -> Result<usize, GameError> {
        self.play(board, steps, false).map(|outcome| outcome.chain)
    }

    #[inline]
    fn play(&self, board: Bitboard, steps: &[Step], is_scored: bool) -> Result<Outcome, GameError> {
        let first_pair = steps.iter().find(|step| matches!(step, Step::Pair(..)));
        if !matches!(first_pair, Some(Step::Pair(_, Some(_)))) {
            return Ok(self.board(board));
        }
        let job = PlayAll { board: &board, steps, options: &self.options, is_scored };
        let played = match self.engine {
            Engine::Plain => None,
            _ => Backend::best().run(job),
        };
        // It is also the plain engine that says why a move cannot be played.
        let slowly =
            || self.on_the_plain_engine(&Position::unchecked(board.into(), steps.to_vec()));
        played.map_or_else(slowly, Ok)
    }

    fn on_the_plain_engine(&self, position: &Position) -> Result<Outcome, GameError> {
        let replay = position.play(self.options)?;
        Ok(Outcome { chain: replay.longest_chain(), score: replay.score() })
    }
}

/// Settles a board and plays up to the first pair that has no move. `None` if one is unreachable.
struct PlayAll<'a> {
    board: &'a Bitboard,
    steps: &'a [Step],
    options: &'a Options,
    is_scored: bool,
}

impl Job for PlayAll<'_> {
    type Output = Option<Outcome>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<Outcome> {
        let field = Planes::<L>::load(self.board).settled();
        let mut node = Node { field, progress: Default::default() };
        let mut total = Outcome::default();
        for &step in self.steps {
            match step {
                Step::Pair(_, None) => break,
                Step::Pair(_, Some(at)) if !node.field.reachable().contains(at) => return None,
                _ => {}
            }
            let mut chain = Outcome::default();
            node.turn(
                Some(step),
                None,
                self.options,
                true,
                #[inline(always)]
                |pop| match self.is_scored {
                    true => chain.add(&pop, &self.options.scoring),
                    false => chain.chain += 1,
                },
            );
            // A position's 1,000 pairs score far less than 32 bits hold.
            total =
                Outcome { chain: total.chain.max(chain.chain), score: total.score + chain.score };
        }
        Some(total)
    }
}
