"""Shards an arena over Ray: `python ray_arena.py solo random --games 100 > matches.jsonl`.

A game depends only on its seed, so each task plays its own stretch of seeds, and the lines that
are printed are those of `puyo match --json`. Without `--address`, Ray runs on this machine alone.
"""

import argparse
import atexit
import os
import shutil
import site
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

# Ray reads both when it is imported. Despite its name, the second keeps a local Ray on loopback.
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
if not any(argument.startswith("--address") for argument in sys.argv):
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import ray

from puyochain import versus


@ray.remote
def shard(players: Sequence[Any], games: int, seed: int) -> versus.Results:
    """A player may be any callable that Ray can pickle."""
    return versus.arena(*players, games=games, seed=seed, threads=1)


def shards(players: Sequence[Any], games: int, seed: int, size: int) -> Iterator[versus.Results]:
    """All shards run at once, and their results come in the order of their seeds."""
    starts = range(0, games, size)
    tasks = [shard.remote(players, min(size, games - start), seed + start) for start in starts]
    return map(ray.get, tasks)


def start_locally() -> None:
    # Even with its statistics off, Ray asks cloud providers' metadata servers where it runs,
    # unless it finds a cluster's configuration in the home folder.
    home = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    moved = {"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}
    with patch.dict(os.environ, moved):
        ray.init("local", include_dashboard=False, log_to_driver=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shard", type=int, default=10, help="the seeds of one task")
    parser.add_argument("--address", help="a running cluster's, or 'auto'")
    arguments = parser.parse_args()
    if arguments.address:
        ray.init(arguments.address, log_to_driver=False)
    else:
        start_locally()

    total = versus.Results(tuple(arguments.players))
    for results in shards(arguments.players, arguments.games, arguments.seed, arguments.shard):
        total += results
        for match in results.matches:
            print(match.json(), flush=True)
    print(total, file=sys.stderr)


if __name__ == "__main__":
    main()
