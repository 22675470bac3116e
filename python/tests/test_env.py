import copy
import pickle

import gymnasium
import imageio_ffmpeg
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from puyochain import MOVES, Board, Bot, Game, MoveError, Note, Position, Queue, pair_array
from puyochain.env import TsuVectorEnv

ID = "puyochain/Tsu-v0"


@pytest.mark.parametrize("settings", [{}, {"queues": "random", "reward": "chain", "visible": 1}])
def test_gymnasiums_checker(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


@pytest.mark.parametrize("reward", ["score", "chain"])
def test_an_episode_is_a_game_on_its_queue(reward):
    env, game = gymnasium.make(ID, reward=reward), Game(queue=5)
    observation, info = env.reset(options={"queue": 5})
    env.action_space.seed(0)
    while not game.is_over:
        assert np.array_equal(observation["pairs"], pair_array(game.pairs()))
        action = env.action_space.sample(info["action_mask"])
        observation, earned, terminated, truncated, info = env.step(action)
        outcome = game.play(action)
        assert earned == getattr(outcome, reward)
        assert (info["chain"], info["score"]) == outcome
        assert (terminated, truncated) == (game.is_over, False)
        assert Board.from_array(observation["board"]) == game.board
        assert np.array_equal(info["action_mask"], game.action_mask() | game.is_over)
        assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
    assert game.score > 0
    assert env.unwrapped.position().board == game.board


def test_a_long_episode_goes_round_its_queue():
    env, game, bot = gymnasium.make(ID), Game(queue=5), Bot(target=500, effort=1, threads=1)
    env.reset(options={"queue": 5})
    for _ in range(140):
        move = bot.hint(game)[0].move
        observation = env.step(MOVES.index(move))[0]
        game.play(move)
        assert np.array_equal(observation["pairs"], pair_array(game.pairs()))


def test_an_unreachable_move_ends_the_episode():
    env = gymnasium.make(ID)
    before, info = env.reset(options={"queue": 5})
    action = MOVES.index("1U")
    while info["action_mask"][action]:
        before, _, terminated, _, info = env.step(action)
        assert not terminated
    after, reward, terminated, _, _ = env.step(action)
    assert (reward, terminated) == (0, True)
    assert data_equivalence(before, after)
    with pytest.raises(ResetNeeded):
        env.step(action)


@pytest.mark.parametrize("queues", ["game", "random"])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_gives_what_gymnasiums_own_would(mode, queues):
    settings = {"num_envs": 8, "queues": queues, "max_episode_steps": 30}
    ours = gymnasium.make_vec(ID, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(
        ID, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings
    )
    assert isinstance(ours, TsuVectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    ours.action_space.seed(0)
    ends = np.zeros(2, int)
    for _ in range(200):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        ends += step[2].sum(), step[3].sum()
        if mode is AutoresetMode.DISABLED and (is_done := step[2] | step[3]).any():
            resets = (envs.reset(options={"reset_mask": is_done})[0] for envs in (ours, theirs))
            assert data_equivalence(*resets, exact=True)
    assert ends.all()


def test_a_vector_samples_under_its_own_mask_at_every_step():
    envs = gymnasium.make_vec(ID, 32)
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    ends, seen = 0, set()
    for _ in range(100):
        masks = info["action_mask"]
        for actions in map(envs.action_space.sample, [tuple(masks), masks != 0, masks]):
            assert masks[np.arange(32), actions].all()
        _, _, terminated, _, info = envs.step(actions)
        ends += terminated.sum()
        seen.update(actions.tolist())
    assert ends
    assert len(seen) == 22


START = Board("G.....\nRRR.PY")


@pytest.mark.parametrize(
    "board", [START, Position(START), str(START), START.link(), START.to_array()[1:]], ids=type
)
def test_an_episode_starts_on_a_given_board(board):
    env = gymnasium.make(ID, visible=128)
    for seed in range(10):
        observation, _ = env.reset(seed=seed, options={"board": board})
        assert Board.from_array(observation["board"]) == START
        assert np.array_equal(np.unique(observation["pairs"]), np.unique(START)[1:])
    assert not env.reset()[0]["board"].any()


def test_a_vector_takes_a_board_for_each():
    envs, wall = gymnasium.make_vec(ID, 2), Board(".O....\n" * 12)
    observation, info = envs.reset(options={"board": [Board("RRR..."), wall], "queue": 0})
    assert np.array_equal(info["action_mask"][1], Game(wall, queue=0).action_mask())
    assert envs.step([MOVES.index("4U")] * 2)[1].tolist() == [100, 0]
    options = {"board": [wall, START], "reset_mask": np.array([False, True])}
    observation, _ = envs.reset(options=options)
    assert list(map(Board.from_array, observation["board"])) == [Board(), START]
    with pytest.warns(Note, match="holds green"):
        envs.reset(options={"board": START, "queue": 0})


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_recorded_video_is_one_that_players_open(tmp_path):
    folder = tmp_path / "videos"
    env = gymnasium.wrappers.RecordVideo(gymnasium.make(ID, render_mode="rgb_array"), folder)
    env.reset(seed=0)
    env.step(0)
    env.close()
    [video] = folder.glob("*.mp4")
    assert next(imageio_ffmpeg.read_frames(video))["pix_fmt"].startswith("yuv420p")


def test_seeds():
    def pairs(**arguments):
        return gymnasium.make_vec(ID, 4, visible=20).reset(**arguments)[0]["pairs"]

    assert np.array_equal(pairs(seed=7), pairs(seed=[7, 8, 9, 10]))
    assert len(np.unique(pairs(seed=7), axis=0)) == 4
    assert not np.array_equal(pairs(), pairs())
    expected = [pair_array(Queue(seed).pairs[:20]) for seed in range(4)]
    assert np.array_equal(pairs(options={"queue": np.arange(4)}), expected)


@pytest.mark.parametrize("queues", ["game", "random"])
def test_copies_go_on_alike(queues):
    envs = gymnasium.make_vec(ID, 16, queues=queues)
    envs.reset(seed=0)
    for _ in range(30):
        envs.step(envs.action_space.sample())
    twins = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))
    for _ in range(60):
        actions = envs.action_space.sample()
        step = envs.step(actions)
        assert all(data_equivalence(twin.step(actions), step) for twin in twins)


def test_rendering():
    envs = gymnasium.make_vec(ID, 2, render_mode="rgb_array")
    envs.reset(seed=0)
    before = envs.render()[0]
    envs.step([0, 0])
    after = envs.render()[0]
    assert (after.shape, after.dtype, after.shape[2]) == (before.shape, np.uint8, 3)
    assert not np.array_equal(before, after)

    env = gymnasium.make(ID, render_mode="ansi")
    env.reset(options={"queue": 0})
    assert "RR PR PY" in env.render()


def started(**settings):
    envs = TsuVectorEnv(2, **settings)
    envs.reset()
    return envs


def step_past_the_end():
    envs = started(autoreset_mode="Disabled", max_episode_steps=1)
    envs.step([0, 0])
    envs.step([0, 0])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: TsuVectorEnv(0), ValueError, "num_envs"),
        (lambda: started(visible=0), ValueError, "visible"),
        (lambda: started(reward="points"), ValueError, "'score', 'chain'"),
        (lambda: started(queues="x"), ValueError, "'game', 'random'"),
        (lambda: started(render_mode="human"), ValueError, "rgb_array"),
        (lambda: TsuVectorEnv(2).step([0, 0]), ResetNeeded, "reset"),
        (step_past_the_end, ResetNeeded, "reset_mask"),
        (lambda: started().step([0, 22]), MoveError, r"action\[1\] is 22"),
        (lambda: started().step([0, 256]), MoveError, "is 256"),
        (lambda: started().step([0]), ValueError, "shape"),
        (lambda: started().step([0.0, 1.0]), TypeError, "integers"),
        (lambda: started().reset(seed=[1]), ValueError, "1 seeds for 2"),
        (lambda: started().reset(options={"queue": 65536}), ValueError, "65535"),
        (lambda: started().reset(options={"reset_mask": [0, 1]}), ValueError, "booleans"),
        (lambda: started().reset(options={"bord": "R....."}), ValueError, "'board', not 'bord'"),
        (lambda: started().reset(options={"board": [START] * 3}), ValueError, "one for each"),
        (lambda: started().reset(options={"board": "..O...\n" * 12}), ValueError, "column 3"),
        (lambda: started().position(2), ValueError, "index"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    ("name", "count", "settings"),
    [(ID, 17_000, {}), ("puyochain/Versus-v0", 6, {"opponent": "bot:level=1"})],
)
def test_threads_and_the_number_of_environments_change_no_episode(name, count, settings):
    alone, shared = (gymnasium.make_vec(name, count, threads=each, **settings) for each in (1, 3))
    last = gymnasium.make_vec(name, 1, **settings)
    alone.reset(seed=0)
    shared.reset(seed=0)
    last.reset(seed=count - 1)
    alone.action_space.seed(0)
    for _ in range(70):
        actions = alone.action_space.sample(alone.unwrapped.action_masks())
        stepped = alone.step(actions)
        assert data_equivalence(shared.step(actions), stepped, exact=True)
        observation = last.step(actions[-1:])[0]
        assert all(np.array_equal(stepped[0][key][-1:], observation[key]) for key in observation)
    reopened = pickle.loads(pickle.dumps(shared))
    assert data_equivalence(reopened.step(actions), alone.step(actions), exact=True)
    with pytest.raises(ValueError, match="threads"):
        gymnasium.make_vec(name, 2, threads=0)
