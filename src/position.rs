//! A board with its queue and goal, and playing it.

use crate::board::{Board, Options};
use crate::game::{Game, GameError, History, PlayError, Replay, Setup, Step, Turn};
use crate::rules::{COLUMNS, Goal, Move, Pair, Size};

/// The most pairs, and the most nuisance drops, that a queue holds.
pub(crate) const MAX_PAIRS: usize = 1000;

/// A board, with the pairs, moves, nuisance drops and goal that come with it, if any.
///
/// ```
/// use puyochain::{Options, Position};
///
/// let position: Position = "RRR...\npairs: RB\nmoves: 4U".parse()?;
/// let replay = position.play(Options::default())?;
/// assert_eq!((replay.longest_chain(), replay.score()), (1, 40));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    steps: Vec<Step>,
    goal: Option<Goal>,
}

/// Why there is no such [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The queue is too long.
    #[error("a queue holds at most {MAX_PAIRS} pairs and {MAX_PAIRS} nuisance drops")]
    QueueTooLong,
    /// Moves are defined on the standard board only.
    #[error("pairs and nuisance drops need a 6x12 board, and this one is {0}")]
    NotStandard(Size),
}

impl Position {
    /// A position from its parts.
    pub fn new(
        board: Board,
        steps: Vec<Step>,
        goal: Option<Goal>,
    ) -> Result<Position, PositionError> {
        let position = Position { board, steps, goal };
        let pairs = position.pairs().count();
        if pairs.max(position.steps.len() - pairs) > MAX_PAIRS {
            return Err(PositionError::QueueTooLong);
        }
        if !position.steps.is_empty() && position.board.size() != Size::STANDARD {
            return Err(PositionError::NotStandard(position.board.size()));
        }
        Ok(position)
    }

    /// For steps that have been a position's.
    pub(crate) fn unchecked(board: Board, steps: Vec<Step>) -> Position {
        Position { board, steps, goal: None }
    }

    /// The board before any move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The queue, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The goal, if this is a puzzle.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// The queue's pairs, each with its move if it has one.
    pub fn pairs(&self) -> impl Iterator<Item = (Pair, Option<Move>)> + '_ {
        self.steps.iter().filter_map(|&step| match step {
            Step::Pair(pair, placement) => Some((pair, placement)),
            Step::Drop(_) => None,
        })
    }

    /// The queue's nuisance drops, each with the number of pairs before it.
    pub fn drops(&self) -> impl Iterator<Item = (usize, [u8; COLUMNS])> + '_ {
        let drops = self.steps.iter().enumerate().filter_map(|(index, &step)| match step {
            Step::Pair(..) => None,
            Step::Drop(counts) => Some((index, counts)),
        });
        drops.enumerate().map(|(earlier_drops, (index, counts))| (index - earlier_drops, counts))
    }

    /// The same position with `moves` for its first pairs, and the other pairs unplaced.
    pub fn with_moves(&self, moves: &[Move]) -> Position {
        let mut position = self.clone();
        let mut moves = moves.iter().copied();
        for step in &mut position.steps {
            if let Step::Pair(_, placement) = step {
                *placement = moves.next();
            }
        }
        position
    }

    /// The same position with `pairs` in place of all the pairs that follow its moves.
    ///
    /// Each drop of nuisance still falls after as many pairs as it did. A drop that waits for more
    /// pairs than there now are could never fall, and is left out.
    ///
    /// ```
    /// use puyochain::Position;
    ///
    /// let position: Position = "RRR...\npairs: BB RG\ndrops: 1 1 1 1 1 1 after 1".parse()?;
    /// let changed = position.with_pairs(["YY".parse()?])?;
    /// assert!(changed.drops().eq(position.drops()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_pairs(
        &self,
        pairs: impl IntoIterator<Item = Pair>,
    ) -> Result<Position, PositionError> {
        let played = self.pairs().take_while(|(_, placement)| placement.is_some());
        let to_come = pairs.into_iter().take(MAX_PAIRS + 1).map(|pair| (pair, None));
        let pairs: Vec<_> = played.chain(to_come).collect();
        let drops: Vec<_> = self.drops().filter(|&(after, _)| after <= pairs.len()).collect();
        Position::new(self.board.clone(), weave(&pairs, &drops).unwrap_or_default(), self.goal)
    }

    /// The moves that are played: those before the first pair that has none.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.pairs().map_while(|(_, placement)| placement)
    }

    pub(crate) fn has_move_to_play(&self) -> bool {
        self.moves().next().is_some()
    }

    /// Lets the board's floating puyos fall.
    pub fn settle(&mut self) {
        self.board.settle();
    }

    /// Plays the queue up to the first pair that has no move.
    ///
    /// The board settles before the first move. With no move to play, it runs as it stands.
    pub fn play(&self, options: Options) -> Result<Replay, PlayError> {
        let (mut game, mut turns) = self.open(options, self.has_move_to_play());
        for placement in self.moves() {
            turns.extend(game.play(placement)?.into_turns());
        }
        Ok(Replay::new(turns))
    }

    /// The game before its first pair: the board has settled, and any drops before that pair have
    /// fallen. The position's moves are not played.
    ///
    /// ```
    /// use puyochain::{Game, Options, Position};
    ///
    /// let puzzle: Position = "RRR...\npairs: RB\ngoal: clear red".parse()?;
    /// let mut game: Game = puzzle.start(Options::default()).try_into()?;
    /// game.play("4U".parse()?)?;
    /// assert!(game.is_solved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self, options: Options) -> Game<Board> {
        self.open(options, true).0
    }

    /// The game once the position's [`moves`](Position::moves) have been played from its
    /// [`start`](Position::start).
    ///
    /// ```
    /// use puyochain::{Options, Position};
    ///
    /// let position: Position = "RRR...\npairs: RB GY\nmoves: 4U".parse()?;
    /// let game = position.game(Options::default())?;
    /// assert_eq!((game.score(), game.pair()), (40, Some("GY".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(&self, options: Options) -> Result<Game<Board>, PlayError> {
        let mut game = self.start(options);
        for placement in self.moves() {
            game.play(placement)?;
        }
        Ok(game)
    }

    /// The same as [`game`](Position::game), on the bitboard, as the bot and searches take it.
    pub fn fast_game(&self, options: Options) -> Result<Game, GameError> {
        Ok(self.game(options)?.try_into()?)
    }

    /// The same as [`game`](Position::game), with its history from the position's own board.
    pub fn history(&self, options: Options) -> Result<History<Board>, PlayError> {
        let is_waiting = |step: &Step| matches!(step, Step::Pair(_, None));
        let fallen = self.steps.split(is_waiting).next().unwrap_or_default();
        let mut start = self.board.clone();
        start.settle();
        Ok(History::resume(start, fallen.to_vec(), self.game(options)?))
    }

    fn open(&self, options: Options, played_on: bool) -> (Game<Board>, Vec<Turn>) {
        Game::start(self.board.clone(), Setup::new(&self.steps, self.goal, options), played_on)
    }
}

impl<B: Clone + Into<Board>> Game<B> {
    /// What a player sees: the board, the goal, and the next `pairs` pairs with their drops.
    pub fn in_sight(&self, pairs: usize) -> Result<Position, PositionError> {
        self.clone().with_history().history(pairs)
    }
}

impl<B> History<B> {
    /// The first board with all that has been played, and then up to `pairs` pairs to come.
    pub fn history(&self, pairs: usize) -> Result<Position, PositionError> {
        let to_come = self.steps_in_sight(pairs.min(MAX_PAIRS + 1));
        let steps = self.fallen().iter().copied().chain(to_come).collect();
        Position::new(self.start().clone(), steps, self.goal())
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Position {
        Position { board, steps: Vec::new(), goal: None }
    }
}

/// The queues of many positions, with no allocation for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queues {
    steps: Vec<Step>,
    /// Where each queue ends in `steps`.
    ends: Vec<usize>,
}

impl Queues {
    pub(crate) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Adds empty queues until there are `len`.
    pub(crate) fn pad(&mut self, len: usize) {
        self.ends.resize(len, self.steps.len());
    }

    pub(crate) fn push(&mut self, queue: &[Step]) {
        self.steps.extend_from_slice(queue);
        self.ends.push(self.steps.len());
    }

    /// Makes room for so many more queues, as long as the earlier ones.
    pub(crate) fn reserve(&mut self, more: usize) {
        if !self.is_empty() {
            self.steps.reserve(more * self.steps.len().div_ceil(self.ends.len()));
            self.ends.reserve(more);
        }
    }

    /// Each queue, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[Step]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.steps[std::mem::replace(start, end)..end]))
    }
}

/// The queue in which each of `drops` falls after its number of `pairs`.
/// `None` if there are too few pairs for one.
pub(crate) fn weave(
    pairs: &[(Pair, Option<Move>)],
    drops: &[(usize, [u8; COLUMNS])],
) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    for played in 0..=pairs.len() {
        steps.extend(
            drops
                .iter()
                .filter(|&&(after, _)| after == played)
                .map(|&(_, counts)| Step::Drop(counts)),
        );
        steps.extend(pairs.get(played).map(|&(pair, placement)| Step::Pair(pair, placement)));
    }
    (steps.len() == pairs.len() + drops.len()).then_some(steps)
}
