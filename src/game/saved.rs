//! serde for a game in progress.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::state::State;
use super::turn::Node;
use super::{Game, Setup, Step};
use crate::board::{Board, Options};
use crate::rules::{Attack, COLUMNS, Goal, GoalProgress, Pair, Scoring};

/// The form is the same for both engines, so either opens what the other saved.
#[derive(Serialize, Deserialize)]
struct Saved {
    board: Board,
    queue: Vec<Entry>,
    repeats: bool,
    next: usize,
    goal: Option<Goal>,
    pop: usize,
    scoring: Scoring,
    played: usize,
    score: u64,
    nuisance: u64,
    attack: Attack,
    goal_total: u16,
    solved: bool,
}

/// A step as it is saved: an object with one of the two keys.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pair: Option<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drop: Option<[u8; COLUMNS]>,
}

impl Saved {
    fn new(Game { node, state, setup }: &Game<Board>) -> Saved {
        let entry = |&step: &Step| match step {
            Step::Pair(pair, _) => Entry { pair: Some(pair), drop: None },
            Step::Drop(counts) => Entry { pair: None, drop: Some(counts) },
        };
        Saved {
            board: node.field.clone(),
            queue: setup.steps.iter().map(entry).collect(),
            repeats: setup.repeats,
            next: state.next,
            goal: setup.goal,
            pop: setup.options.pop,
            scoring: setup.options.scoring,
            played: state.played,
            score: state.score,
            nuisance: state.nuisance,
            attack: state.attack,
            goal_total: node.progress.total,
            solved: state.is_solved,
        }
    }

    /// Why no game can have been saved so, if none can.
    fn flaw(&self) -> Option<&'static str> {
        let is_drop = |entry: &Entry| entry.drop.is_some();
        if self.board.floating().is_some() {
            Some("a puyo floats")
        } else if self.queue.iter().any(|entry| entry.pair.is_some() == is_drop(entry)) {
            Some("an entry of the queue is not one pair or one drop")
        } else if self.repeats && self.queue.iter().any(is_drop) {
            Some("a queue that repeats has a drop")
        } else if self.next > self.queue.len() || self.queue.get(self.next).is_some_and(is_drop) {
            Some("next is not the index of a pair")
        } else if self.attack.leftover() >= self.scoring.target() {
            Some("the leftover points are enough to be sent")
        } else if self.played > usize::MAX / 2 || self.score.max(self.nuisance) > u64::MAX / 2 {
            Some("a total is too large")
        } else {
            None
        }
    }

    fn into_game(self) -> Game<Board> {
        let Saved {
            board, repeats, next, goal, pop, scoring, played, score, nuisance, attack, ..
        } = self;
        let step = |entry: &Entry| match entry.pair {
            Some(pair) => Step::Pair(pair, None),
            None => Step::Drop(entry.drop.unwrap_or_default()),
        };
        let steps = self.queue.iter().map(step).collect();
        let options = Options { pop, scoring, ..Options::default() };
        let (reachable, is_solved) = (board.moves(), self.solved);
        let mut progress = GoalProgress::default();
        progress.total = self.goal_total;
        Game {
            node: Node { field: board, progress },
            state: State { score, nuisance, attack, played, next, reachable, is_solved },
            setup: Arc::new(Setup { steps, repeats, goal, options }),
        }
    }
}

impl Serialize for Game<Board> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::new(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game<Board> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        match saved.flaw() {
            Some(flaw) => Err(D::Error::custom(format!("this is not a saved game: {flaw}"))),
            None => Ok(saved.into_game()),
        }
    }
}

/// All of the game, so that it goes on as it would have.
///
/// ```
/// use puyochain::{Bitboard, Game, Queue};
///
/// let mut game = Game::new(Bitboard::EMPTY, Queue::new(0));
/// game.play("3U".parse()?)?;
/// let saved = serde_json::to_string(&game)?;
/// assert_eq!(serde_json::from_str::<Game>(&saved)?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Game::<Board>::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Game::<Board>::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}
