//! A game on the bitboard.

use std::ops::Deref;
use std::sync::Arc;

use super::state::{Record, State};
use super::turn::{Field, Node};
use super::{Game, GameRef, PlayError, Setup, Step};
use crate::bitboard::kernel::{Planes, Pop};
use crate::bitboard::lanes::{Baseline, Lanes};
use crate::bitboard::{Backend, Bitboard, BitboardError, Job, Outcome, RoundOutcome};
use crate::board::Board;
use crate::rules::score::Earned;
use crate::rules::{COLUMNS, GoalProgress, Move, POP, Pair};

impl Game {
    /// A game that starts on `board`, once its floating puyos have fallen.
    ///
    /// A group that is on the board already pops with the first pair.
    pub fn new(mut board: Bitboard, setup: impl Into<Setup>) -> Game {
        board.settle();
        Game {
            node: Node { field: board, progress: GoalProgress::default() },
            state: State { reachable: board.moves(), ..State::default() },
            setup: Arc::new(setup.into()),
        }
    }
}

impl<S: Deref<Target = Setup>> Game<Bitboard, S> {
    /// The same game as a [`GameRef`], which is `Copy`.
    #[inline]
    pub fn borrowed(&self) -> GameRef<'_> {
        Game { node: self.node, state: self.state, setup: &self.setup }
    }

    /// Places the next pair and runs its chain. Nuisance that is queued after the pair then falls.
    ///
    /// After an error the game is as it was.
    ///
    /// ```
    /// use puyochain::{Game, Pair};
    ///
    /// let mut game = Game::new("RRR...".parse()?, ["RB".parse::<Pair>()?]);
    /// let outcome = game.play("4U".parse()?)?;
    /// assert_eq!((outcome.chain, outcome.score), (1, 40));
    /// assert!(game.play("4U".parse()?).is_err(), "there was one pair");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn play(&mut self, placement: Move) -> Result<Outcome, PlayError> {
        self.play_with(placement, ignore)
    }

    /// The same as [`play`](Game::play), and it tells each round's points and longest fall.
    ///
    /// ```
    /// use puyochain::{Game, Pair};
    ///
    /// let mut game = Game::new("G.....\nR.G...\nRRG...".parse()?, ["RG".parse::<Pair>()?]);
    /// let mut rounds = Vec::new();
    /// game.play_with("2U".parse()?, |round| rounds.push((round.score, round.fall)))?;
    /// assert_eq!(rounds, [(40, 2), (320, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn play_with(
        &mut self,
        placement: Move,
        on_round: impl FnMut(RoundOutcome),
    ) -> Result<Outcome, PlayError> {
        let pair = self.state.check(&self.setup, placement, || self.node.field.is_dead())?;
        // Most pairs only land, which is too little work to pay for a call into the best back end.
        let landed = Planes::<Baseline>::load(self.board()).placing(pair, placement);
        if landed.pops() || !self.state.only_lands(&self.setup) {
            let Game { node, state, setup } = self;
            let what = (pair, placement, on_round);
            return Ok(Backend::best().run(Play { node, state, setup, what }));
        }
        self.node.field = landed.store();
        self.state.reachable = Field::reachable(&landed);
        self.state.use_pair(&self.setup);
        Ok(Outcome::default())
    }

    /// Drops so many nuisance puyos into each column, as an opponent's attack does.
    ///
    /// Nothing pops, unless the game has only started and its board holds a group.
    ///
    /// ```
    /// use puyochain::{Bitboard, Game, Queue};
    ///
    /// let mut game = Game::new(Bitboard::EMPTY, Queue::new(0));
    /// game.drop_nuisance([1, 1, 2, 1, 1, 1]);
    /// assert_eq!(game.board().heights(), [1, 1, 2, 1, 1, 1]);
    /// ```
    pub fn drop_nuisance(&mut self, counts: [u8; COLUMNS]) -> Outcome {
        let Game { node, state, setup } = self;
        Backend::best().run(Play { node, state, setup, what: counts })
    }
}

/// A pair and its move, or a drop, to be played in a back end's registers.
struct Play<'a, W> {
    node: &'a mut Node<Bitboard>,
    state: &'a mut State,
    setup: &'a Setup,
    what: W,
}

impl<F: FnMut(RoundOutcome)> Job for Play<'_, (Pair, Move, F)> {
    type Output = Outcome;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Outcome {
        let (pair, placement, on_round) = self.what;
        let (mut node, mut summary) = (self.node.load::<L>(), Summary::new(on_round));
        self.state.place(&mut node, self.setup, (pair, placement), &mut summary);
        *self.node = node.store();
        summary.outcome
    }
}

impl Job for Play<'_, [u8; COLUMNS]> {
    type Output = Outcome;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Outcome {
        let (mut node, mut summary) = (self.node.load::<L>(), Summary::new(ignore));
        self.state.take(&mut node, self.setup, Some(Step::Drop(self.what)), true, &mut summary);
        *self.node = node.store();
        summary.outcome
    }
}

impl Node<Bitboard> {
    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self) -> Node<Planes<L>> {
        Node { field: Planes::load(&self.field), progress: self.progress }
    }
}

impl<L: Lanes> Node<Planes<L>> {
    #[inline(always)]
    pub(super) fn store(self) -> Node<Bitboard> {
        Node { field: self.field.store(), progress: self.progress }
    }
}

/// One function for all who want no rounds, so that they share one copy of the chain loop.
#[inline(always)]
fn ignore(_: RoundOutcome) {}

/// Sums a chain up, and passes each round on.
pub(super) struct Summary<F> {
    pub outcome: Outcome,
    on_round: F,
}

impl<F: FnMut(RoundOutcome)> Summary<F> {
    #[inline(always)]
    pub(super) fn new(on_round: F) -> Summary<F> {
        Summary { outcome: Outcome::default(), on_round }
    }
}

impl<L: Lanes, F: FnMut(RoundOutcome)> Record<Planes<L>> for Summary<F> {
    #[inline(always)]
    fn round(&mut self, pop: Pop<L>, earned: Earned) {
        self.outcome.chain += 1;
        self.outcome.score += earned.score;
        (self.on_round)(RoundOutcome { score: earned.score, fall: pop.longest_fall() });
    }

    #[inline(always)]
    fn turn(&mut self, _: Option<Step>, _: (), _: &Planes<L>, _: bool) {}
}

/// The same game on the fast engine, if that can hold it.
impl TryFrom<Game<Board>> for Game {
    type Error = BitboardError;

    fn try_from(Game { node, state, setup }: Game<Board>) -> Result<Game, BitboardError> {
        if setup.options.pop != POP {
            return Err(BitboardError::Pop(setup.options.pop));
        }
        let field = Bitboard::try_from(&node.field)?;
        Ok(Game { node: Node { field, progress: node.progress }, state, setup })
    }
}

/// The same game on the plain engine, which records each round.
impl From<Game> for Game<Board> {
    fn from(Game { node, state, setup }: Game) -> Game<Board> {
        Game { node: Node { field: node.field.into(), progress: node.progress }, state, setup }
    }
}
