"""The package against yardsticks in the same run, on one thread: `python benchmark.py`."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import puyochain
from puyochain._native import batch_seconds

ENVS, STEPS = 4096, 200
BOARDS = 1_000_000
REPEATS = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(*timers: Callable[[], float]) -> list[float]:
    """The timers take turns, so that a busy moment costs them alike."""
    runs = [[timer() for timer in timers] for _ in range(REPEATS)]
    return [min(times) for times in zip(*runs, strict=True)]


def stepping(name: str, is_masked: bool = False, **settings: Any) -> Callable[[], float]:
    """Times the steps of random play, resets included. The actions are chosen beforehand."""
    envs = gymnasium.make_vec(name, ENVS, vectorization_mode="vector_entry_point", **settings)
    envs.action_space.seed(0)
    actions: list[NDArray[Any]] = []
    _, info = envs.reset(seed=0)
    for _ in range(STEPS):
        mask = info["action_mask"] if is_masked else None
        actions.append(envs.action_space.sample(mask))
        info = envs.step(actions[-1])[-1]

    def play() -> None:
        for action in actions:
            envs.step(action)

    def timer() -> float:
        envs.reset(seed=0)
        return seconds(play)

    return timer


def environments() -> None:
    timers = {
        "CartPole-v1": stepping("CartPole-v1"),
        "Tsu-v0, legal moves": stepping("puyochain/Tsu-v0", is_masked=True),
        "Tsu-v0, any moves": stepping("puyochain/Tsu-v0"),
        "Tsu-v0, random pairs": stepping("puyochain/Tsu-v0", is_masked=True, queues="random"),
        "Versus-v0, legal moves": stepping("puyochain/Versus-v0", is_masked=True),
    }
    times = dict(zip(timers, best_of(*timers.values()), strict=True))
    print(f"{ENVS} environments: million steps a second, and speed beside CartPole's")
    for name, taken in times.items():
        print(f"  {name:22}{ENVS * STEPS / taken / 1e6:6.1f}{times['CartPole-v1'] / taken:7.2f}x")
    share = times["Tsu-v0, legal moves"] / times["Versus-v0, legal moves"]
    print(f"Against a random opponent, Versus-v0 makes {share:.2f} of Tsu-v0's steps")


def arrays() -> None:
    corpora = {
        "random": puyochain.generate(BOARDS),
        "full": puyochain.generate(BOARDS, full=True),
        "10-chains": np.tile(puyochain.generate(BOARDS // 500, chain=10), (500, 1, 1)),
    }
    print(f"chain_lens on {BOARDS:,} boards: ns a board, the same in Rust, and the ratio")
    for name, boards in corpora.items():
        in_python = partial(seconds, partial(puyochain.chain_lens, boards))
        python, rust = best_of(in_python, partial(batch_seconds, boards))
        print(f"  {name:22}{python / BOARDS * 1e9:6.1f}{rust / BOARDS * 1e9:7.1f}", end="")
        print(f"{python / rust:7.2f}x")

    parents = corpora["random"][:ENVS]
    [taken] = best_of(partial(seconds, partial(puyochain.children, parents, "RG")))
    print(f"children of {ENVS} boards: {taken / (22 * ENVS) * 1e9:.1f} ns a child")


if __name__ == "__main__":
    environments()
    arrays()
