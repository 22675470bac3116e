"""Arrays of any strides and integer type, as the contiguous bytes that the engine takes."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MOVES
from .errors import MoveError

Integers = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]


class Kind(NamedTuple):
    """What the numbers of an array stand for."""

    name: str
    lowest: int
    highest: int
    error: type[ValueError] = ValueError

    def array(self, name: str, values: ArrayLike) -> Integers:
        array = np.asarray(values)
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must hold integers, not {array.dtype}")
        return array

    def holds(self, array: Integers) -> bool:
        return not array.size or bool(self.lowest <= array.min() and array.max() <= self.highest)

    def check(self, name: str, array: Integers) -> None:
        if not self.holds(array):
            index = first((array < self.lowest) | (array > self.highest))
            raise self.error(
                f"{subscript(name, index)} is {array[index]}, "
                f"and {self.name} is a number from {self.lowest} to {self.highest}"
            ) from None

    def bytes(self, name: str, values: ArrayLike) -> Bytes:
        array = self.array(name, values)
        self.check(name, array)
        return array.astype(np.uint8, order="C")


CELL = Kind("a cell", 0, 7)
COLOR = Kind("a colour", 1, 5)
QUEUE = Kind("a queue's seed", 0, 65_535)
MOVE = Kind("a move", 0, len(MOVES) - 1, MoveError)


def first(is_wrong: NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(is_wrong.argmax(), is_wrong.shape)))


def subscript(name: str, index: tuple[int, ...]) -> str:
    return f"{name}{list(index)}" if index else name


def board_array(boards: ArrayLike) -> Integers:
    """Its shape is checked. Its cells are checked as they are used, which saves a pass."""
    if isinstance(boards, str | bytes):
        raise TypeError("boards must be an array: read_boards makes one of a text")
    if isinstance(boards, list | tuple) and not boards:
        return np.empty((0, 13, 6), np.uint8)
    array = CELL.array("boards", boards)
    if array.shape[-2:] not in ((12, 6), (13, 6)):
        raise ValueError(f"boards must have the shape (..., 12 or 13, 6), not {array.shape}")
    return array


def board_bytes(boards: Integers) -> Bytes:
    # Narrowing would turn 256 into 0.
    if boards.dtype != np.uint8:
        CELL.check("boards", boards)
    return np.ascontiguousarray(boards, np.uint8)


def one_board(array: ArrayLike) -> Bytes:
    """What `Board.from_array` hands to the engine: a batch of one."""
    board = board_array(array)
    if board.ndim != 2:
        raise ValueError(f"one board has the shape (12 or 13, 6), not {board.shape}")
    return CELL.bytes("board", board)[np.newaxis]


def check_settled(boards: Integers) -> None:
    """Names the puyo for which the engine has refused a batch."""
    is_filled = boards != 0
    floats = is_filled[..., :-1, :] & ~is_filled[..., 1:, :]
    if floats.any():
        raise ValueError(
            f"the puyo at {subscript('boards', first(floats))} floats, so a pair cannot be placed: "
            "the top row comes first, and settle() lets puyos fall"
        ) from None
