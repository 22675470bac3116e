"""`puyochain/Versus-v0` for Gymnasium: the learner is player 1, against a fixed opponent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from .._episodes import (
    Flags,
    Games,
    Info,
    NativeVectorEnv,
    Observation,
    SingleEnv,
    Start,
    check_choice,
    step_limit,
)
from .._inputs import Bytes
from .._native import Match, VersusGames
from ._spaces import is_shuffled, view_space

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from .._native import _Player

__all__ = ["VersusEnv", "VersusVectorEnv"]


class _Games(Games):
    RESULTS = ("result", "score")

    def __init__(
        self,
        count: int,
        opponent: _Player,
        queues: str,
        reward: str,
        render_mode: str | None,
        step_limit: int | None = None,
    ) -> None:
        check_choice("reward", reward, self.RESULTS)
        self.matches = VersusGames(count, opponent, is_shuffled(queues), step_limit)
        self.reward = reward
        super().__init__(count, view_space(), render_mode)

    def start(self, starts: list[Start], options: Info) -> None:
        self.matches.reset(starts)

    def play(self, moves: Bytes) -> tuple[Sequence[NDArray[np.int64]], Flags, Flags]:
        # If the opponent raises, or Ctrl-C comes, the step is half taken and a reset is needed.
        self.is_started = False
        results, scores, terminated, truncated = self.matches.step(moves, self.threads)
        self.is_started = True
        return (results, scores), terminated, truncated

    def look(self) -> tuple[Observation, Flags]:
        return self.matches.observe()

    def draw(self, game: int) -> str | Bytes:
        match = self.match(game)
        return match._ansi() if self.render_mode == "ansi" else match._pixels()

    def match(self, game: int) -> Match:
        self.check_started()
        return self.matches.match(game)


class VersusEnv(SingleEnv):
    """An action is a move's index. An unreachable move forfeits the match.

    `reset` takes the option "queue", a seed of the game's.

    Args:
        opponent: One of our players by name, or a callable from a `View` to a move.
        queues: "game" deals one of the game's own queues, and "shuffled" one as the arena does.
        reward: "result" is 1 for a win and -1 for a loss, and "score" is the step's points.
    """

    _games: _Games

    def __init__(
        self,
        *,
        opponent: _Player = "random",
        queues: Literal["game", "shuffled"] = "game",
        reward: Literal["result", "score"] = "result",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(_Games(1, opponent, queues, reward, render_mode))

    def match(self) -> Match:
        """A copy of the episode so far, for a picture or a record."""
        return self._games.match(0)


class VersusVectorEnv(NativeVectorEnv):
    """`num_envs` of `VersusEnv`, stepped by one call. `reset` also takes "reset_mask".

    Args:
        threads: Those on which our bots think, or None for one for each core. No result changes.
    """

    _games: _Games

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponent: _Player = "random",
        queues: Literal["game", "shuffled"] = "game",
        reward: Literal["result", "score"] = "result",
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = "NextStep",
        render_mode: str | None = None,
        threads: int | None = None,
    ) -> None:
        limit = step_limit(max_episode_steps)
        games = _Games(num_envs, opponent, queues, reward, render_mode, limit)
        super().__init__(games, autoreset_mode, threads)

    def match(self, index: int) -> Match:
        """A copy of one environment's episode so far."""
        return self._games.match(index)
