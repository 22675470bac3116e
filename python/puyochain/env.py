"""`puyochain/Tsu-v0` for Gymnasium: one player, who places one pair a step."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._episodes import (
    Flags,
    Games,
    Info,
    NativeVectorEnv,
    Observation,
    SingleEnv,
    Start,
    check_choice,
    observation_space,
    step_limit,
)
from ._inputs import CELL, COLOR, Bytes, board_array
from ._native import Arena, Board, Position

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

__all__ = ["TsuEnv", "TsuVectorEnv"]


class _Games(Games):
    OPTIONS = ("queue", "board")
    RESULTS = ("chain", "score")

    def __init__(
        self,
        count: int,
        visible: int,
        queues: str,
        reward: str,
        render_mode: str | None,
        step_limit: int | None = None,
    ) -> None:
        check_choice("queues", queues, ["game", "random"])
        check_choice("reward", reward, ["score", "chain"])
        self.arena = Arena(count, visible, queues == "random", step_limit)
        self.reward = reward
        space = observation_space(board=(CELL, (13, 6)), pairs=(COLOR, (visible, 2)))
        super().__init__(count, space, render_mode)

    def start(self, starts: list[Start], options: Info) -> None:
        board, games = options.get("board"), [game for game, _, _ in starts]
        self.arena.reset(starts, None if board is None else self._boards(board)[games])

    def play(self, moves: Bytes) -> tuple[Sequence[NDArray[np.int64]], Flags, Flags]:
        chains, scores, terminated, truncated = self.arena.step(moves, self.threads)
        return (chains, scores), terminated, truncated

    def look(self) -> tuple[Observation, Flags]:
        boards, pairs, masks = self.arena.observe(self.threads)
        return {"board": boards, "pairs": pairs}, masks

    def draw(self, game: int) -> str | Bytes:
        return self.arena.ansi(game) if self.render_mode == "ansi" else self.arena.pixels(game)

    def position(self, game: int) -> Position:
        self.check_started()
        return self.arena.position(game)

    def _boards(self, given: Any) -> Bytes:
        """A board for each game."""
        if isinstance(given, str | bytes | PathLike | Position):
            given = Board(given)
        boards = CELL.bytes("options['board']", board_array(given))
        if boards.shape[:-2] not in ((), self.is_done.shape):
            raise ValueError("options['board'] is one board, or one for each environment")
        return np.broadcast_to(boards, self.is_done.shape + boards.shape[-2:])


class TsuEnv(SingleEnv):
    """An action is a move's index. An unreachable move ends the episode, and so does death.

    `reset` takes the options "queue", a seed of the game's, and "board", to start from.

    Args:
        visible: The pairs in the observation, with the one in hand.
        queues: "game" deals one of the game's own queues, and "random" deals R G B Y at random.
        reward: "score" is the points of the move's chain, and "chain" is its rounds.
    """

    _games: _Games

    def __init__(
        self,
        *,
        visible: int = 3,
        queues: Literal["game", "random"] = "game",
        reward: Literal["score", "chain"] = "score",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(_Games(1, visible, queues, reward, render_mode))

    def position(self) -> Position:
        """The board and the visible pairs, for the bot, a picture or a link."""
        return self._games.position(0)


class TsuVectorEnv(NativeVectorEnv):
    """`num_envs` of `TsuEnv`, stepped by one call. `reset` also takes the option "reset_mask".

    Args:
        threads: The most threads for a step, or None for one for each core. No result changes.
    """

    _games: _Games

    def __init__(
        self,
        num_envs: int = 1,
        *,
        visible: int = 3,
        queues: Literal["game", "random"] = "game",
        reward: Literal["score", "chain"] = "score",
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = "NextStep",
        render_mode: str | None = None,
        threads: int | None = 1,
    ) -> None:
        limit = step_limit(max_episode_steps)
        games = _Games(num_envs, visible, queues, reward, render_mode, limit)
        super().__init__(games, autoreset_mode, threads)

    def position(self, index: int) -> Position:
        """One environment's board and visible pairs."""
        return self._games.position(index)
