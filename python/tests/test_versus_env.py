import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, seed_test

from puyochain import MOVES, Board, Match, Queue, pair_array, versus
from puyochain.versus.gym import VersusVectorEnv

ID = "puyochain/Versus-v0"


def last_move(view):
    return view.you.moves[-1]


@pytest.mark.parametrize("queues", ["game", "shuffled"])
def test_the_libraries_own_checks(queues):
    check_env(gymnasium.make(ID, queues=queues).unwrapped)
    api_test(versus.env(queues=queues))
    seed_test(lambda: versus.env(queues=queues))


def test_an_observation_is_the_view_as_arrays():
    match, seen = Match(pairs="RR RR GG GG RG"), set()
    while not match.is_over:
        view = match.view()
        observation = view.observation()
        assert observation["frame"] == view.frame
        for prefix, sight in ("", view.you), ("opponent_", view.opponent):
            assert Board.from_array(observation[prefix + "board"]) == sight.board
            pairs = np.concatenate([pair_array(sight.pairs), np.zeros((3, 2))])[:3]
            assert np.array_equal(observation[prefix + "pairs"], pairs)
            wait = (sight.next_check or sight.next_ask or view.frame) - view.frame
            status = dict(zip(versus.STATUS, observation[prefix + "status"], strict=True))
            assert status == {name: getattr(sight, name, wait) for name in versus.STATUS}
            seen.update(name for name in status if status[name])
        match.play(match.moves[view.player * view.you.played // 3 % len(match.moves)])
    assert seen == set(versus.STATUS)


def test_agents_earn_the_matchs_result():
    env, earned = versus.env(), {}
    env.reset(seed=0, options={"queue": 5})
    assert np.array_equal(env.last()[0]["observation"]["pairs"][:2], pair_array(Queue(5).pairs[:2]))
    for agent in env.agent_iter():
        observation, earned[agent], terminated, _, _ = env.last()
        action = MOVES.index("3U") if agent == "player_1" else observation["action_mask"].argmax()
        env.step(None if terminated else action)
    assert earned == {"player_1": -1, "player_2": 1}
    assert env.unwrapped.match().view(1).you.board.is_dead
    with pytest.raises(ValueError, match="not 'board'"):
        env.reset(options={"board": "R....."})


@pytest.mark.parametrize("opponent", [last_move, "solo:target=500,effort=1"])
def test_an_episode_is_the_match_that_the_arena_would_play(opponent):
    env, points = gymnasium.make(ID, opponent=opponent, queues="shuffled"), 0
    observation, info = env.reset(seed=1)
    while not (match := env.unwrapped.match()).is_over:
        assert data_equivalence(observation, match.view().observation(), exact=True)
        observation, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        points += info["score"]
    assert (terminated, reward) == (True, {1: 1, 2: -1}[match.winner])
    assert points == match.view(1).you.score
    again = Match(match.seed, names=match.names)
    again.play_out(lambda view: view.you.moves[0], opponent)
    assert again == match


def test_an_unreachable_move_forfeits():
    env = gymnasium.make(ID)
    _, info = env.reset(seed=0, options={"queue": 5})
    while info["action_mask"][0]:
        *_, info = env.step(0)
    assert env.step(0)[1:3] == (-1, True)
    assert "unreachable" in env.unwrapped.match().forfeited


@pytest.mark.parametrize("opponent", ["random", "random:seed=1"])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_gives_what_gymnasiums_own_would(mode, opponent):
    settings = {"num_envs": 6, "opponent": opponent, "max_episode_steps": 25}
    ours = gymnasium.make_vec(ID, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(
        ID, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings
    )
    assert isinstance(ours, VersusVectorEnv)
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    ours.action_space.seed(0)
    ends = np.zeros(2, int)
    for _ in range(80):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        ends += step[2].sum(), step[3].sum()
        if mode is AutoresetMode.DISABLED and (is_done := step[2] | step[3]).any():
            resets = (envs.reset(options={"reset_mask": is_done})[0] for envs in (ours, theirs))
            assert data_equivalence(*resets, exact=True)
    assert ends.all()


def test_random_play_wins_about_half_against_the_random_opponent():
    envs, rewards = gymnasium.make_vec(ID, 100), []
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(150):
        _, reward, terminated, _, info = envs.step(envs.action_space.sample(info["action_mask"]))
        rewards.extend(reward[terminated])
    assert len(rewards) > 200
    assert abs(np.mean(rewards)) < 0.15


@pytest.mark.parametrize("opponent", ["random", last_move])
def test_copies_go_on_alike(opponent):
    envs = gymnasium.make_vec(ID, 16, opponent=opponent, max_episode_steps=35)
    envs.reset(seed=0)
    for _ in range(30):
        envs.step(envs.action_space.sample())
    twins = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))
    for _ in range(40):
        actions = envs.action_space.sample()
        step = envs.step(actions)
        assert all(data_equivalence(twin.step(actions), step) for twin in twins)


def test_an_opponents_error_is_raised():
    env = gymnasium.make(ID, opponent=lambda view: 1 / 0)
    env.reset()
    with pytest.raises(ZeroDivisionError):
        env.step(0)
    with pytest.raises(ResetNeeded):
        env.step(0)
