import _thread
import copy
import itertools
import json
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from puyochain import Match, MoveError, Note, Queue, versus

QUICK = "solo:target=500,effort=1"


def first_move(view):
    return view.you.moves[0]


def after(moves, **settings):
    return go_on(Match(**settings), moves)


def go_on(match, moves):
    """The players go round the columns, which sends some nuisance."""
    for _ in range(moves):
        if match.asked:
            played = len(match.moves_of(match.asked))
            match.play(match.moves[(4 + match.asked) * played % len(match.moves)])
    return match


def test_a_match_is_played_move_by_move():
    match = Match(pairs="RR RR GB")
    assert (match.asked, match.frame, match.view().you.pairs) == (1, 0, ("RR", "RR"))
    match.play("1U")
    assert (match.asked, match.view().opponent.board.heights) == (2, [0] * 6)
    assert match.view().opponent.moves == ()
    while not match.is_over:
        match.play("3U" if match.asked == 2 else match.moves[-1])
    assert (match.asked, match.moves, match.winner, match.forfeited) == (None, [], 1, None)
    assert match.view(2).you.board.is_dead
    with pytest.raises(MoveError):
        match.play("1U")


def test_a_view_is_the_protocols_ask():
    view = after(41, pairs="RR RR GG BY").view()
    ask = json.loads(view.json())
    assert (ask["frame"], ask["player"]) == (view.frame, view.player)
    for sight, side in (view.you, ask["you"]), (view.opponent, ask["opponent"]):
        fields = json.loads(json.dumps(vars(sight) | {"board": sight.board.rows}))
        assert fields == {"board": side.pop("rows"), "moves": []} | side
    assert view.you.position().pairs == list(view.you.pairs)
    assert pickle.loads(pickle.dumps(view)) == view


@pytest.mark.parametrize("settings", [{"seed": 3}, {"pairs": "RR RR GG GG RG", "seed": 3}])
def test_copies_go_on_alike(settings):
    for match in after(9, **settings), Match.from_json(after(9, **settings).json()):
        twins = match.copy(), copy.deepcopy(match), pickle.loads(pickle.dumps(match))
        go_on(match, 1000)
        assert any(any(player["remainders"]) for player in json.loads(match.json())["players"])
        assert all(twin != match and go_on(twin, 1000) == match for twin in twins)
        assert pickle.loads(pickle.dumps(match)) == Match.from_json(match.json()) == match


def test_pictures():
    match = after(3, names=("<ann>", "bob"))
    assert "<ann>" in str(match)
    assert "<ann>" not in match.svg()
    assert match.view()._repr_png_().startswith(b"\x89PNG")
    assert match.gif().startswith(b"GIF89a")
    assert match._repr_png_() == match.png()
    match.forfeit("tired")
    assert match._repr_png_() != match.png()
    assert "tired" in str(match)
    assert "\x1b" not in str(match) + str(match.view())


def test_a_player_that_raises_leaves_the_match_at_its_ask():
    def fails_later(view):
        return view.you.moves[0 if view.you.played < 3 else 99]

    match = Match()
    with pytest.raises(IndexError):
        match.play_out("random", fails_later)
    assert (match.asked, len(match.moves_of(2))) == (2, 3)
    match.play_out("random", first_move)
    assert match.is_over


@pytest.mark.parametrize("pairs", [None, "RB GY RR BY"])
def test_the_arena_plays_the_commands_games(puyo, pairs):
    players = QUICK, "random", "random:seed=1"
    results = versus.arena(*players, games=2, seed=5, pairs=pairs, threads=2)
    options = ["--games", 2, "--seed", 5, "--json", *(["--pairs", pairs] if pairs else [])]
    assert [match.json() for match in results.matches] == puyo("match", *players, *options).split(
        "\n"
    )
    wins = sum(match.names[match.winner - 1] == QUICK for match in results.matches)
    assert results.tally(QUICK) == (wins, 4 - wins, 0)
    assert results.tally(1, 2)[:2] == results.tally(2, 1)[1::-1]


def test_shards_add_up_to_the_whole():
    def play(**settings):
        return versus.arena("random", first_move, **settings)

    shards = play(games=3), pickle.loads(pickle.dumps(play(games=4, seed=3, threads=2)))
    assert shards[0] + shards[1] == play(games=7)


def test_a_class_gives_a_new_player_for_each_match():
    class Counting:
        def __init__(self):
            self.moves = itertools.count()

        def __call__(self, view):
            assert next(self.moves) == view.you.played
            return view.action_mask().argmax()

    seen = []
    results = versus.arena(Counting, "random", games=3, on_match=seen.append)
    assert results.names == ("Counting", "random")
    assert seen == results.matches
    assert not any(match.forfeited for match in seen)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view: 1 / 0, "ZeroDivision"),
        (lambda view: None, "NoneType"),
        (lambda view: "1U", "unreachable"),
    ],
)
def test_a_bad_player_forfeits_and_the_rest_go_on(player, words):
    with pytest.warns(Note, match=f"bad forfeits.*{words}"):
        results = versus.arena(player, first_move, games=2, names=["bad", "good"], pairs="RG BY")
    assert results.tally("bad") == (0, 2, 0)
    assert all(words in Match.from_json(match.json()).forfeited for match in results.matches)


def test_ratings():
    tally = versus.Tally(75, 25, 0)
    assert str(tally) == "75-25-0, +191 Elo (95% interval: +113 to +269)"
    results = versus.arena("random", lambda view: "3U", sprt=100)
    settled = results.tally()
    assert (settled.sprt(100), settled._replace(wins=settled.wins - 1).sprt(100)) == (1, None)
    assert "at least" in str(results)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_keeps_the_games_so_far(threads):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, _thread.interrupt_main)

    def interrupt_soon(match):
        if match.seed == 0:
            timer.start()

    with pytest.raises(versus.Interrupted) as caught:
        versus.arena("random", "random", games=10**9, threads=threads, on_match=interrupt_soon)
    matches = caught.value.results.matches
    assert [match.seed for match in matches] == list(range(max(len(matches), 1)))
    assert all(match.is_over and not match.forfeited for match in matches)


@pytest.mark.skipif(sys.platform != "linux", reason="Ray is installed on Linux only")
def test_the_ray_example_gives_the_commands_records(puyo):
    example = Path(__file__).parents[1] / "examples/ray_arena.py"
    arguments = ["random", "random:seed=1", "--games", "7", "--seed", "3"]
    command = [sys.executable, example, *arguments, "--shard", "3"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip() == puyo("match", *arguments, "--json")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Match(-1), ValueError, "seed"),
        (lambda: Match(pairs=[]), ValueError, "needs a pair"),
        (lambda: Match().view(0), ValueError, "player must be from 1 to 2"),
        (lambda: Match().play("7U"), MoveError, "7U"),
        (lambda: Match.from_json("RRR..."), ValueError, "not a saved match"),
        (
            lambda: Match.from_json(after(4).json().replace("1U", "9U", 1)),
            ValueError,
            "player 1, move 1",
        ),
        (lambda: versus.arena("random"), ValueError, "two or more"),
        (lambda: versus.arena("random", "mayah"), ValueError, "mayah"),
        (lambda: versus.arena("random", 5), TypeError, "callable"),
        (lambda: versus.arena("random", "random", games=0), ValueError, "games"),
        (lambda: versus.arena("random", "random", sprt=True), ValueError, "Elo"),
        (lambda: versus.arena(*["random"] * 3, sprt=50), ValueError, "two players"),
        (
            lambda: versus.arena("random", "random", pairs=Queue(1)).tally("random"),
            ValueError,
            "index",
        ),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
