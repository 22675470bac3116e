"""A match for PettingZoo, in which agents play both sides."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from .._episodes import METADATA, Info, action_space, check_choice
from .._inputs import MOVE, Bytes
from .._native import MOVES, Match, Queue
from ._spaces import is_shuffled, view_space

__all__ = ["MatchEnv"]

_AGENTS = ("player_1", "player_2")


class MatchEnv(AECEnv[str, dict[str, Any], SupportsIndex | None]):
    """The agent whose move the match waits for is next, so one may move twice in a row.

    An action is a move's index, and an unreachable move forfeits. The winner earns 1 and the
    loser -1. `reset` takes the option "queue", a seed of the game's.

    Args:
        queues: "game" deals one of the game's own queues, and "shuffled" one as the arena does.
    """

    metadata = {**METADATA, "name": "puyochain_versus_v0", "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, *, queues: Literal["game", "shuffled"] = "game", render_mode: str | None = None
    ) -> None:
        check_choice("render_mode", render_mode, [None, *METADATA["render_modes"]])
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: action_space() for agent in _AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in _AGENTS}
        self._is_shuffled = is_shuffled(queues)
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        options = options or {}
        # PettingZoo's own test passes an option named "options", and expects no error.
        for name in options.keys() - {"options"}:
            check_choice("an option of reset()", name, ["queue"])
        if seed is not None:
            self._random = np.random.default_rng(seed)
        drawn, queue = int(self._random.integers(2**63)), options.get("queue")
        if queue is None and not self._is_shuffled:
            queue = drawn % 2**16
        self._match = Match(drawn, pairs=None if queue is None else Queue(queue), names=_AGENTS)
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, Info] = {agent: {} for agent in _AGENTS}

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._match.view(_AGENTS.index(agent) + 1)
        mask = view.action_mask() | self._match.is_over
        return {"observation": view.observation(), "action_mask": mask.view(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        match = self._match
        if match.is_over:
            self._was_dead_step(action)
            return
        move = MOVES[MOVE.bytes("action", np.asarray(action)).item()]
        if move in match.moves:
            match.play(move)
        else:
            match.forfeit(f"{move} is unreachable")
        if match.asked:
            self.agent_selection = _AGENTS[match.asked - 1]
            return
        self.terminations = dict.fromkeys(_AGENTS, True)
        if match.winner:
            self.rewards = dict.fromkeys(_AGENTS, -1.0) | {_AGENTS[match.winner - 1]: 1.0}
        self._accumulate_rewards()

    def render(self) -> str | Bytes | None:
        if self.render_mode is None:
            return None
        return self._match._ansi() if self.render_mode == "ansi" else self._match._pixels()

    def close(self) -> None:
        """There is nothing to release."""

    def match(self) -> Match:
        """A copy of the match so far, for a picture or a record."""
        return self._match.copy()


def _observation_space() -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (len(MOVES),), np.int8)
    return spaces.Dict(observation=view_space(), action_mask=mask)
