"""Results. A place is a column and a row, counted from one at the bottom left."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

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


class Hint(NamedTuple):
    """A move, about the points that it leads to, and the chain that it aims for."""

    move: str
    value: int
    chain: int
    is_fatal: bool


class Grade(NamedTuple):
    """A player's move beside the bot's, and the value that it gives up."""

    played: Hint
    best: Hint
    cost: int


class Played(NamedTuple):
    """A game as the bot left it, and the chain that scored most."""

    game: Game
    best_chain: int
    best_score: int
    is_dead: bool


class Fired(NamedTuple):
    """For each board: what its chain leaves, the chain's rounds, and its points."""

    boards: NDArray[np.uint8]
    chains: NDArray[np.uint8]
    scores: NDArray[np.int64]


class Stepped(NamedTuple):
    """The same after a move. One that is not legal leaves its board as it was, and scores 0."""

    boards: NDArray[np.uint8]
    chains: NDArray[np.uint8]
    scores: NDArray[np.int64]
    legal: NDArray[np.bool_]
    dead: NDArray[np.bool_]
