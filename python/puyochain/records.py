"""Results. A place is a column and a row, counted from one at the bottom left."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, final

import numpy as np
from numpy.typing import NDArray

from ._native import Board, Game, Position

T = TypeVar("T")
Place = tuple[int, int]


class Found(list[T]):
    """A search's results. There may be others if a limit or a timeout cut it short."""

    def __init__(self, results: Iterable[T] = (), is_complete: bool = True) -> None:
        super().__init__(results)
        self.is_complete = is_complete

    def __repr__(self) -> str:
        results = super().__repr__()
        return results if self.is_complete else f"Found({results}, is_complete=False)"


class Outcome(NamedTuple):
    """The rounds and the points of one move's chain."""

    chain: int
    score: int


class Group(NamedTuple):
    """Puyos of one colour that pop together."""

    color: str
    cells: tuple[Place, ...]


class Round(NamedTuple):
    """One round of a chain: all groups pop at once, then everything falls."""

    move: int
    """The number of pairs placed so far."""
    number: int
    """Its place in its chain, from one."""
    score: int
    nuisance: int
    groups: tuple[Group, ...]
    cleared: tuple[Place, ...]
    """Where nuisance disappeared along with the groups."""
    before: Board
    after: Board


class _Extension(NamedTuple):
    chain: int
    score: int
    added: tuple[tuple[str, Place], ...]
    """Each puyo's colour and place, in the order in which they are dropped."""
    board: Board


@final
class Extension(_Extension):
    """The best way to add some number of puyos to a board."""

    lifted: Place | None = None
    """On a board that already pops, the trigger to take off before the puyos are added."""

    def __repr__(self) -> str:
        fields = super().__repr__()
        return f"{fields[:-1]}, lifted={self.lifted})" if self.lifted else fields


class Composed(NamedTuple):
    """A puzzle with its only solution, and a difficulty from 1 to 10."""

    puzzle: Position
    solution: tuple[str, ...]
    difficulty: int


class Plan(NamedTuple):
    """A board in the moment when its chain goes off."""

    board: Board
    wanted: tuple[Place, ...]
    """Its puyos that are still to come after the move."""
    trigger: tuple[Place, ...]
    rounds: tuple[tuple[Place, ...], ...]
    """For each round, where its puyos stand on this board."""


class Fit(NamedTuple):
    """A form's id, and the colour and place of each puyo that it lacks."""

    form: str
    lacks: tuple[tuple[str, Place], ...]


class _Hint(NamedTuple):
    move: str
    value: int
    chain: int
    is_fatal: bool


@final
class Hint(_Hint):
    """A move, its value, and the rounds that it fires or aims at."""

    fires: int = 0
    """The rounds that it fires now."""
    reason: str = ""
    """The chief thing to say for it or against it, such as "buries the trigger"."""
    plan: Plan | None = None


class _Grade(NamedTuple):
    played: Hint
    best: Hint
    cost: int


@final
class Grade(_Grade):
    """A player's move beside the bot's, and the value that it gives up."""

    grade: str = ""
    """One of best, good, inaccuracy, mistake and blunder."""


class Review(NamedTuple):
    """The grade of each move of a game, and its accuracy from 0 to 100."""

    moves: list[Grade]
    accuracy: float


class Played(NamedTuple):
    """A game as the bot left it, and the chain that scored most."""

    game: Game
    best_chain: int
    best_score: int
    is_dead: bool


@dataclass(frozen=True)
class Sight:
    """One side of the screen in a match."""

    board: Board
    pairs: tuple[str, ...]
    """The visible pairs that have yet to lock, the one in hand first."""
    moves: tuple[str, ...]
    """The reachable moves, if this side is asked. Nobody sees the opponent's."""
    pending: int
    """The nuisance of a chain that is still running against this side."""
    confirmed: int
    """The nuisance that falls after this side's next move, unless that move cancels it."""
    score: int
    played: int
    """The number of pairs that have locked."""
    chain: int
    """The rounds that have popped in a chain that is running."""
    all_clear: bool
    """Whether an all clear waits to add to the next pop."""
    leftover: int
    """The points that were too few to send one more puyo."""
    next_check: int | None
    """The frame in which the board next pops or settles, if a pair has locked."""
    next_ask: int | None
    """The frame of the next ask, if the board has settled."""

    def position(self) -> Position:
        """The board and the pairs, for `Bot.hint`, a picture or a link."""
        return Position(self.board, pairs=self.pairs)


class Fired(NamedTuple):
    """For each board: what its chain leaves, the chain's rounds, and its points."""

    boards: NDArray[np.uint8]
    chains: NDArray[np.uint8]
    scores: NDArray[np.int64]


class Evaluated(NamedTuple):
    """For each board: its potential chain, the trigger that fires it, and the board's value."""

    chains: NDArray[np.uint8]
    scores: NDArray[np.int64]
    triggers: NDArray[np.uint8]
    """A column from one, a colour, and the number of puyos to drop there; or three zeros."""
    values: NDArray[np.int64]
    """About the points that the solo bot expects to make of the board in the end."""


class Stepped(NamedTuple):
    """The same after a move. One that is not legal leaves its board as it was, and scores 0."""

    boards: NDArray[np.uint8]
    chains: NDArray[np.uint8]
    scores: NDArray[np.int64]
    legal: NDArray[np.bool_]
    dead: NDArray[np.bool_]
