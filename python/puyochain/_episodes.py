"""What the environments share: Gymnasium's two interfaces, around games that step natively."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._inputs import MOVE, QUEUE, Bytes, Kind
from ._native import MOVES, thread_count
from ._registry import require_gymnasium

require_gymnasium()

import gymnasium  # noqa: E402
from gymnasium import spaces  # noqa: E402
from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.vector import AutoresetMode, VectorEnv  # noqa: E402
from gymnasium.vector.utils import batch_space  # noqa: E402

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]
Flags = NDArray[np.bool_]
Start = tuple[int, int | None, int | None]
"""A game's index, and the seed and the queue of its next episode where they are given."""

METADATA: Info = {"render_modes": ["rgb_array", "ansi"], "render_fps": 4}


class Games(ABC):
    """Games that take a step together. Stored pickles hold the names of its attributes."""

    OPTIONS: ClassVar[tuple[str, ...]] = ("queue",)
    """The options of `reset`."""
    RESULTS: ClassVar[tuple[str, ...]]
    """The numbers that a step puts in the info."""
    reward: str
    """The one of them that is the reward."""
    threads = 1
    """The most threads that a step may use."""

    def __init__(self, count: int, space: spaces.Space[Any], render_mode: str | None) -> None:
        check_choice("render_mode", render_mode, [None, *METADATA["render_modes"]])
        self.observation_space = space
        self.render_mode = render_mode
        self.is_started = False
        self.is_done = np.zeros(count, np.bool_)

    @abstractmethod
    def start(self, starts: list[Start], options: Info) -> None: ...

    @abstractmethod
    def play(self, moves: Bytes) -> tuple[Sequence[NDArray[np.int64]], Flags, Flags]:
        """The `RESULTS`, the terminations and the truncations. A game that had ended restarts."""

    @abstractmethod
    def look(self) -> tuple[Observation, Flags]:
        """The observations and the action masks."""

    @abstractmethod
    def draw(self, game: int) -> str | Bytes: ...

    def reset(
        self,
        games: Sequence[int],
        seeds: Sequence[int | None],
        options: Info,
        random: np.random.Generator,
    ) -> None:
        """Without a seed, a game goes on to its next episode. Its first one takes a random seed."""
        for name in options:
            check_choice("an option of reset()", name, self.OPTIONS)
        if not self.is_started:
            drawn = random.integers(2**63, size=len(seeds)).tolist()
            seeds = [new if seed is None else seed for seed, new in zip(seeds, drawn, strict=True)]
        queues = self._queues(options.get("queue"))
        self.start([(game, wrapped(seeds[game]), queues[game]) for game in games], options)
        self.is_started = True
        self.is_done[games] = False

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> tuple[Info, Flags, Flags]:
        self.check_started()
        moves = MOVE.bytes("action", actions)
        if moves.shape != shape:
            raise ValueError(f"the action must have the shape {shape}, not {moves.shape}")
        results, terminated, truncated = self.play(moves.reshape(-1))
        self.is_done = terminated | truncated
        return dict(zip(self.RESULTS, results, strict=True)), terminated, truncated

    def observe(self) -> tuple[Observation, Info]:
        self.check_started()
        observations, masks = self.look()
        # `Discrete.sample` takes a mask of no other type.
        return observations, {"action_mask": masks.view(np.int8)}

    def masks(self) -> Flags:
        self.check_started()
        return self.look()[1]

    def render(self, game: int) -> str | Bytes | None:
        if self.render_mode is None:
            return None
        self.check_started()
        return self.draw(game)

    def check_started(self) -> None:
        if not self.is_started:
            raise ResetNeeded("call reset() first")

    def _queues(self, queue: ArrayLike | None) -> Sequence[int | None]:
        queues = np.asarray(queue)
        if queues.shape not in ((), self.is_done.shape):
            raise ValueError("options['queue'] is one seed, or one for each environment")
        seeds = list(np.broadcast_to(queues, self.is_done.shape).tolist())
        given = [seed for seed in seeds if seed is not None]
        if given:
            QUEUE.check("options['queue']", QUEUE.array("options['queue']", given))
        return seeds


class SingleEnv(gymnasium.Env[Observation, SupportsIndex]):
    metadata = METADATA

    def __init__(self, games: Games) -> None:
        self._games = games
        self.render_mode = games.render_mode
        self.observation_space = games.observation_space
        self.action_space = action_space()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._games.reset([0], [seed], options or {}, self.np_random)
        return self._observe(dict.fromkeys(self._games.RESULTS, 0))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if self._games.is_done[0]:
            raise ResetNeeded("the episode is over: call reset()")
        results, terminated, _ = self._games.step(np.asarray(action), ())
        observation, info = self._observe({key: each.item() for key, each in results.items()})
        return observation, float(info[self._games.reward]), terminated.item(), False, info

    def render(self) -> Any:
        return self._games.render(0)

    def action_masks(self) -> Flags:
        """`info["action_mask"]` as booleans, under the name that masking learners call."""
        return np.asarray(self._games.masks()[0])

    def _observe(self, results: Info) -> tuple[Observation, Info]:
        observations, infos = self._games.observe()
        return select(observations, 0), select(infos, 0) | results


class Actions(spaces.MultiDiscrete):
    """A vector's actions. Gymnasium's own space samples only under a tuple of masks."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        shape = (len(self), len(MOVES))
        if mask.shape != shape:
            raise ValueError(f"the mask must have the shape {shape}, not {mask.shape}")
        return np.asarray(np.where(mask, self.np_random.random(shape), -1).argmax(axis=1))


class NativeVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """It gives what a `SyncVectorEnv` of single environments would give."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, games: Games, autoreset_mode: AutoresetMode | str, threads: int | None
    ) -> None:
        games.threads = thread_count(threads)
        self._games = games
        self.num_envs = len(games.is_done)
        self.render_mode = games.render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = games.observation_space
        self.single_action_space = action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = Actions(np.full(self.num_envs, len(MOVES)))

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Environment `i` takes `seed + i`, or `seed[i]`."""
        options = dict(options or {})
        seeds: Sequence[int | None]
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        chosen = self._chosen(options.pop("reset_mask", None))
        self._games.reset(chosen, seeds, options, self.np_random)
        observations, infos = self._games.observe()
        results = {key: np.zeros(self.num_envs, np.int64) for key in self._games.RESULTS}
        return observations, _flagged(infos | results, np.ones(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        games = self._games
        if self.autoreset_mode is AutoresetMode.DISABLED and games.is_done.any():
            raise ResetNeeded("some episodes are over: call reset(options={'reset_mask': ...})")
        results, terminated, truncated = games.step(actions, (self.num_envs,))
        rewards = results[games.reward].astype(np.float64)
        finals = self._restart(results) if self.autoreset_mode is AutoresetMode.SAME_STEP else {}
        observations, infos = games.observe()
        infos = _flagged(infos | results, np.ones(self.num_envs, np.bool_))
        return observations, rewards, terminated, truncated, infos | finals

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(map(self._games.render, range(self.num_envs)))

    def action_masks(self) -> Flags:
        """`info["action_mask"]` as booleans."""
        return self._games.masks()

    def _chosen(self, reset_mask: ArrayLike | None) -> Sequence[int]:
        if reset_mask is None:
            return list(range(self.num_envs))
        self._games.check_started()
        mask = np.asarray(reset_mask)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"options['reset_mask'] must be {self.num_envs} booleans")
        return [int(game) for game in np.flatnonzero(mask)]

    def _restart(self, results: Info) -> Info:
        """Resets the games that have just ended, and gives the info that tells of their ends."""
        is_done = self._games.is_done.copy()
        ended = self._chosen(is_done)
        if not ended:
            return {}
        observations, infos = self._games.observe()
        final_obs = np.full(self.num_envs, None)
        final_obs[ended] = [select(observations, game) for game in ended]
        final_info = {key: np.zeros_like(each) for key, each in (infos | results).items()}
        for key, each in (infos | results).items():
            final_info[key][is_done] = each[is_done]
            each[is_done] = 0
        self._games.reset(ended, [None] * self.num_envs, {}, self.np_random)
        finals = {"final_obs": final_obs, "final_info": _flagged(final_info, is_done)}
        return _flagged(finals, is_done)


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(MOVES))


def observation_space(**parts: tuple[Kind, tuple[int, ...]]) -> spaces.Space[Any]:
    """A dict of arrays, from what each one holds and its shape."""
    boxes: dict[str, spaces.Space[Any]] = {
        name: spaces.Box(
            kind.lowest, kind.highest, shape, np.uint8 if kind.highest < 256 else np.int32
        )
        for name, (kind, shape) in parts.items()
    }
    return spaces.Dict(boxes)


def step_limit(max_episode_steps: int | None) -> int | None:
    """To `gymnasium.make`, -1 is no limit."""
    return None if max_episode_steps == -1 else max_episode_steps


def select(batch: dict[str, NDArray[Any]], index: int) -> dict[str, Any]:
    """Copies, so that one that is kept does not keep its whole batch in memory."""
    return {key: each[index].copy() for key, each in batch.items()}


def _flagged(infos: Info, has_info: Flags) -> Info:
    """In a vector's info, `_key` tells which environments have `key`."""
    return infos | {f"_{key}": has_info.copy() for key in infos}


def wrapped(seed: int | None) -> int | None:
    if seed is not None and seed < 0:
        raise ValueError(f"a seed cannot be negative, and it is {seed}")
    return None if seed is None else operator.index(seed) % 2**64


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}")
