//! A game on the plain engine, which records each round.

use std::sync::Arc;

use super::state::{Record, State};
use super::turn::Node;
use super::{Game, PlayError, Replay, Setup, Step, Turn};
use crate::board::{Board, Chain, Round};
use crate::rules::score::Earned;
use crate::rules::{COLUMNS, GoalProgress, Move, Spot};

impl Game<Board> {
    /// The game before its first pair, with the turns that led there.
    ///
    /// The board settles, or if it is not `played_on` runs as it stands. Then come the drops.
    pub(crate) fn start(board: Board, setup: Setup, played_on: bool) -> (Game<Board>, Vec<Turn>) {
        let mut node = Node { field: board, progress: GoalProgress::default() };
        let (mut state, mut recorder) = (State::default(), Recorder::default());
        if played_on {
            node.field.settle();
            state.reachable = node.field.moves();
        } else {
            state.take(&mut node, &setup, None, true, &mut recorder);
        }
        state.take_queued_drops(&mut node, &setup, true, &mut recorder);
        (Game { node, state, setup: Arc::new(setup) }, recorder.turns)
    }

    /// Places the next pair and runs its chain. Nuisance that is queued after the pair then falls.
    ///
    /// The replay has the pair's turn, then one for each drop. An error changes nothing.
    ///
    /// ```
    /// use puyochain::{Options, Position, Spot};
    ///
    /// let position: Position = "RRR..W\npairs: RB".parse()?;
    /// let mut game = position.start(Options::default());
    /// let replay = game.play("4U".parse()?)?;
    /// assert_eq!(replay.turns()[0].landed(), [Spot::new(3, 0), Spot::new(3, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, placement: Move) -> Result<Replay, PlayError> {
        let Game { node, state, setup } = self;
        let pair = state.check(setup, placement, || node.field.is_dead())?;
        let mut recorder = Recorder::default();
        state.place(node, setup, (pair, placement), &mut recorder);
        Ok(Replay::new(recorder.turns))
    }

    /// Drops so many nuisance puyos into each of the first six columns. The replay has one turn.
    pub fn drop_nuisance(&mut self, counts: [u8; COLUMNS]) -> Replay {
        let mut recorder = Recorder::default();
        self.state.take(&mut self.node, &self.setup, Some(Step::Drop(counts)), true, &mut recorder);
        Replay::new(recorder.turns)
    }
}

#[derive(Default)]
struct Recorder {
    turns: Vec<Turn>,
    /// Those of the turn in progress.
    rounds: Vec<Round>,
}

impl Record<Board> for Recorder {
    fn round(&mut self, round: Round, earned: Earned) {
        self.rounds.push(round.earning(earned));
    }

    fn turn(&mut self, step: Option<Step>, landed: Vec<Spot>, end: &Board, meets_goal: bool) {
        let chain = Chain::new(std::mem::take(&mut self.rounds), end.clone());
        self.turns.push(Turn { step, landed, chain, meets_goal });
    }
}
