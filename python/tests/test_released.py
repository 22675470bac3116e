"""What users pickled with a release opens, whole, in this one.

Before a release, `python test_released.py` stores its pickles beside the earlier ones.
"""

import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import puyochain
from puyochain import Board, Bot, Game, Match, Position, Queue, versus

FOLDER = Path(__file__).with_name("released")
CHAIN = ".Y....\n.YG...\nRRYG..\nRRYGG."
PUZZLE = "RRR...\npairs: RB GY BB\ndrops: 1 0 0 0 0 2 after 1\ngoal: chain 1"


def game(source=None, **settings):
    game = Game(source, **settings)
    game.play("4U")
    game.drop_nuisance([0, 1, 0, 0, 1, 0])
    game.play("2R")
    return game


def match(moves):
    match = Match(7, pairs="RR RR GB", names=("one", "two"))
    while match.asked and len(match.moves_of(1)) < moves:
        match.play("3U" if match.asked == 1 else "6U")
    return match


# Each release makes these alike.
VALUES = {
    "board": lambda: Board(CHAIN),
    "odd board": lambda: Board("R.......\n........\nRIW$SHO.", size="8x9", settle=False),
    "position": lambda: Position(PUZZLE, moves="4U"),
    "replay": lambda: Board(CHAIN).chain(pop=3, scoring="fever-arle"),
    "round": lambda: Board(CHAIN).chain().rounds[1],
    "queue": lambda: Queue(7),
    "game": lambda: game(PUZZLE),
    "game on a queue": lambda: game("RRR...", queue=0, scoring="fever-arle"),
    "plain game": lambda: game("RRR..I\npairs: RB GY BB", pop=3),
    "bot": lambda: Bot(visible=2, target=500, effort=2, moves=9, threads=1),
    "outcome": lambda: puyochain.Outcome(1, 40),
    "found": lambda: puyochain.Found([("4U",)], is_complete=False),
    "extension": lambda: puyochain.Extension(1, 40, (("R", (4, 1)),), Board("RRRR..")),
    "composed": lambda: puyochain.Composed(Position(PUZZLE), ("4U",), 3),
    "grade": lambda: puyochain.Grade(*[puyochain.Hint("1U", 5, 2, False)] * 2, 0),
    "played": lambda: puyochain.Played(game(PUZZLE), 1, 40, False),
    "fired": lambda: puyochain.fire(Board(CHAIN)),
    "stepped": lambda: puyochain.step(Board("RRR..."), "RB", "4U"),
    "match": lambda: match(4),
    "results": lambda: versus.Results(("one", "two"), [match(1000)], [(0, 1)]),
    "view": lambda: match(4).view(),
    "sight": lambda: match(4).view().you,
    "tally": lambda: versus.Tally(3, 2, 1),
    "read error": lambda: puyochain.ReadError("no such cell", 2, 3),
}
ENVIRONMENTS = {
    "environment": lambda: gymnasium.make("puyochain/Tsu-v0", reward="chain").unwrapped,
    "versus": lambda: gymnasium.make("puyochain/Versus-v0").unwrapped,
    "versus vector": lambda: gymnasium.make_vec("puyochain/Versus-v0", 2, queues="shuffled"),
    "vector": lambda: gymnasium.make_vec(
        "puyochain/Tsu-v0", 2, visible=2, queues="random", max_episode_steps=9
    ),
}


def whole(value):
    """The value with all that its `==` leaves out."""
    if isinstance(value, Game):
        return value, value.history()
    if isinstance(value, Exception):
        return type(value), value.args, vars(value)
    if isinstance(value, tuple | list):
        return type(value), getattr(value, "is_complete", None), tuple(map(whole, value))
    return value


def next_steps(env):
    moves = [np.full(env.action_space.shape, move) for move in (0, 4, 9, 13, 17, 21)]
    steps = [env.step(move) for move in moves]
    return [(seen["board"].tobytes(), seen["pairs"].tobytes()) for seen, *_ in steps]


def store():
    stored = {name: pickle.dumps(make()) for name, make in VALUES.items()}
    for name, make in ENVIRONMENTS.items():
        env = make()
        env.reset(seed=1)
        next_steps(env)
        stored[name] = pickle.dumps(env), next_steps(env)
    (FOLDER / f"{puyochain.__version__}.pickle").write_bytes(pickle.dumps(stored))


STORED = [
    pytest.param(name, stored, id=f"{path.stem} {name}")
    for path in sorted(FOLDER.glob("*.pickle"))
    for name, stored in pickle.loads(path.read_bytes()).items()
]


@pytest.mark.parametrize(("name", "stored"), STORED)
def test_a_released_pickle_opens_whole(name, stored):
    if name in VALUES:
        assert data_equivalence(whole(pickle.loads(stored)), whole(VALUES[name]()), exact=True)
    else:
        env, steps = pickle.loads(stored[0]), stored[1]
        assert next_steps(env) == steps
        assert env.reset()[0] in env.observation_space


if __name__ == "__main__":
    store()
