"""Many boards at once.

A board array has the shape (..., 12 or 13, 6), top row first: 0 is empty, 1 to 5 are R G B Y P,
6 is nuisance and 7 hard. It may have any strides and any integer type, and is never changed.

Each function works on so many `threads`, or with None on one for each core. No result changes.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._inputs import CELL, COLOR, MOVE, Bytes, Integers, board_array, board_bytes, check_settled
from .records import Evaluated, Fired, Stepped

if TYPE_CHECKING:
    from ._native import _Scoring

_MOVES = len(_native.MOVES)

# The boards of one call of the engine. They stay in the cache, and Ctrl-C is seen between calls.
_PIECE = 8192
# Counting keeps nothing of a piece, and loses some time at each start.
_PIECE_TO_COUNT = 65_536


def chain_lens(boards: ArrayLike, *, threads: int | None = 1) -> Bytes:
    """The number of rounds in each board's chain. Floating puyos fall only after a pop."""
    batch = _Batch(boards, threads)
    lens = batch.empty(np.uint8)
    batch.run(_native.chain_lens_into, lens, piece=_PIECE_TO_COUNT)
    return lens


def fire(boards: ArrayLike, *, scoring: _Scoring | None = None, threads: int | None = 1) -> Fired:
    """Runs each board's chain. The boards that are left have as many rows as those given."""
    batch = _Batch(boards, threads)
    ends = batch.empty(np.uint8, *batch.board_shape)
    fired = Fired(ends, batch.empty(np.uint8), batch.empty(np.int64))
    batch.run(lambda piece, *out: _native.fire_into(piece, scoring, *out), *fired)
    return fired


def evaluate(boards: ArrayLike, *, threads: int | None = 1) -> Evaluated:
    """The longest chain that up to three puyos of one colour fire in one column, and a value.

    Floating puyos fall first. A board that pops as it stands has that chain, and no trigger.
    """
    batch = _Batch(boards, threads)
    chains, triggers = batch.empty(np.uint8), batch.empty(np.uint8, 3)
    evaluated = Evaluated(chains, batch.empty(np.int64), triggers, batch.empty(np.int64))
    batch.run(_native.evaluate_into, *evaluated)
    return evaluated


def settle(boards: ArrayLike, *, threads: int | None = 1) -> Bytes:
    """The boards once their floating puyos have fallen."""
    batch = _Batch(boards, threads)
    settled = batch.empty(np.uint8, *batch.board_shape)
    batch.run(_native.settle_into, settled)
    return settled


def action_masks(boards: ArrayLike, *, threads: int | None = 1) -> NDArray[np.bool_]:
    """For each board, which of the 22 moves a pair can reach."""
    batch = _Batch(boards, threads, must_be_settled=True)
    masks = batch.empty(np.bool_, _MOVES)
    batch.run(_native.action_masks_into, masks)
    return masks


def step(
    boards: ArrayLike,
    pairs: ArrayLike,
    moves: ArrayLike,
    *,
    scoring: _Scoring | None = None,
    threads: int | None = 1,
) -> Stepped:
    """Places a pair on each board and runs its chain. The new boards have 13 rows.

    `pairs` has the shape (..., 2), axis first, or is a text such as "RB". `moves` are indices
    into `MOVES`, or one move's name. The three are broadcast together.
    """
    colors, indices = _pair_bytes(pairs), _move_bytes(moves)
    batch = _Batch(
        boards, threads, must_be_settled=True, pairs=colors.shape[:-1], moves=indices.shape
    )
    stepped = batch.stepped()

    def play(piece: Bytes, colors: Bytes, indices: Bytes, *out: NDArray[Any]) -> None:
        _native.step_into(piece, colors, indices, scoring, Stepped(*out))

    batch.run(play, batch.spread(colors, 2), batch.spread(indices), *stepped)
    return stepped


def children(
    boards: ArrayLike, pairs: ArrayLike, *, scoring: _Scoring | None = None, threads: int | None = 1
) -> Stepped:
    """`step` with all 22 moves: each result has one more axis, and `legal` is the action mask."""
    colors = _pair_bytes(pairs)
    batch = _Batch(boards, threads, must_be_settled=True, pairs=colors.shape[:-1])
    stepped = batch.stepped(_MOVES)

    def play(piece: Bytes, colors: Bytes, *out: NDArray[Any]) -> None:
        flat = Stepped(*(_flatten(array, 2) for array in out))
        _native.step_into(piece, colors, None, scoring, flat)

    batch.run(play, batch.spread(colors, 2), *stepped, piece=_PIECE // _MOVES)
    return stepped


def _pair_bytes(pairs: ArrayLike) -> Bytes:
    if isinstance(pairs, str):
        colors = _native.pair_array(pairs)
        return colors.reshape(2) if len(colors) == 1 else colors
    if isinstance(pairs, list | tuple) and all(isinstance(pair, str) for pair in pairs):
        return _native.pair_array([str(pair) for pair in pairs])
    colors = COLOR.bytes("pairs", pairs)
    if colors.shape[-1:] != (2,):
        raise ValueError(f"pairs must have the shape (..., 2), not {colors.shape}")
    return colors


def _move_bytes(moves: ArrayLike) -> Bytes:
    return MOVE.bytes("moves", _native.move_index(moves) if isinstance(moves, str) else moves)


def _flatten(array: NDArray[Any], axes: int) -> NDArray[Any]:
    """The array with its first `axes` axes made one."""
    return array.reshape(math.prod(array.shape[:axes]), *array.shape[axes:])


class _Batch:
    """Boards, broadcast against the leading shapes of the `others` that come with them."""

    def __init__(
        self,
        boards: ArrayLike,
        threads: int | None,
        must_be_settled: bool = False,
        **others: tuple[int, ...],
    ) -> None:
        self.boards = board_array(boards)
        self.threads = _native.thread_count(threads)
        self.must_be_settled = must_be_settled
        self.board_shape = self.boards.shape[-2:]
        shapes = {"boards": self.boards.shape[:-2], **others}
        try:
            self.shape = np.broadcast_shapes(*shapes.values())
        except ValueError:
            counts = ", ".join(f"{shape} {name}" for name, shape in shapes.items())
            raise ValueError(f"these do not go together: {counts}") from None

    def empty(self, dtype: type[np.generic], *each: int) -> NDArray[Any]:
        return np.empty((*self.shape, *each), dtype)

    def stepped(self, *each: int) -> Stepped:
        types = np.uint8, np.int64, np.bool_, np.bool_
        return Stepped(self.empty(np.uint8, *each, 13, 6), *(self.empty(t, *each) for t in types))

    def spread(self, array: Bytes, *each: int) -> Bytes:
        return np.array(np.broadcast_to(array, (*self.shape, *each)), order="C")

    def run(self, work: Callable[..., None], *arrays: NDArray[Any], piece: int = _PIECE) -> None:
        """Calls `work` with each piece of the boards, and the same piece of each array."""
        axes = len(self.shape)
        spread: Integers = np.broadcast_to(self.boards, self.shape + self.board_shape)
        boards, flat = _flatten(spread, axes), [_flatten(array, axes) for array in arrays]

        def work_from(start: int) -> None:
            part = slice(start, start + piece)
            work(board_bytes(boards[part]), *(array[part] for array in flat))

        starts = range(0, len(boards), piece)
        try:
            if min(self.threads, len(starts)) > 1:
                with ThreadPoolExecutor(self.threads) as pool:
                    list(pool.map(work_from, starts))
            else:
                for start in starts:
                    work_from(start)
        except ValueError:
            # The engine saw only a piece. Name the fault by its index in the caller's array.
            CELL.check("boards", self.boards)
            if self.must_be_settled:
                check_settled(self.boards)
            raise
