import _thread
import json
import multiprocessing
import pickle
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import puyochain
from puyochain import Board, Bot, Game, MoveError, Position

PUZZLE = Position(Path(__file__).parents[2] / "examples/puzzle.txt")
HARD = Position(pairs=puyochain.Queue(1).pairs[:24], goal="chain 11")

# Each would run for many minutes.
LONG_CALLS = {
    "solve": lambda: puyochain.solve(HARD),
    "extend": lambda: puyochain.extend("RRG...\nGGBBYY", 20),
    "compose": lambda: puyochain.compose("chain 5", 4, count=10**9, timeout=None),
    "generate": lambda: puyochain.generate(10**7, chain=17),
    "play": lambda: Bot(effort=10_000, target=10**6, moves=1000).play(Game(queue=0)),
}


def test_solve(puyo):
    solutions = puyochain.solve(PUZZLE)
    assert solutions.is_complete
    printed = json.loads(puyo("solve", "--json", text=str(PUZZLE)))["solutions"]
    assert [" ".join(moves) for moves in solutions] == printed
    assert all(PUZZLE.with_moves(moves).play().is_solved for moves in solutions)


def test_a_search_that_is_cut_short_says_so():
    easy = "RRR...\npairs: RR GG\ngoal: chain 1"
    first = pickle.loads(pickle.dumps(puyochain.solve(easy, limit=2, threads=1)))
    assert (first, first.is_complete) == (puyochain.solve(easy)[:2], False)
    assert not puyochain.solve(HARD, timeout=0.05).is_complete
    assert not puyochain.extend("RRG...", 20, timeout=0.05).is_complete
    assert not puyochain.compose("chain 5", 4, count=10**9, timeout=0.05).is_complete


def test_extend():
    extensions = puyochain.extend("GG....\nRRRG..", 3)
    assert [found.chain for found in extensions] == [1, 2]
    for found in extensions:
        replay = found.board.chain()
        assert (len(replay), replay.score) == (found.chain, found.score)
        for color, (column, row) in found.added:
            assert found.board.rows[-row][column - 1] == color


def test_extending_a_board_that_pops_gives_only_longer_chains():
    found = pickle.loads(pickle.dumps(puyochain.extend("R.....\nRG....\nRG....\nRG....", 4)))
    assert found
    assert all(each.chain > 1 for each in found)
    for each in found:
        lifted = each.lifted is not None
        assert sum(each.board.heights) == 7 + len(each.added) - lifted
        assert ("lifted" in repr(each)) == lifted


def test_compose():
    made = puyochain.compose("chain 3", 2, count=3, seed=5)
    assert (len(made), made.is_complete) == (3, True)
    on_board = puyochain.compose("chain 3", 2, board=made[0].puzzle.board, count=2)
    assert on_board
    for puzzle, solution, _ in made + on_board:
        assert puyochain.solve(puzzle) == [solution]


def test_generate():
    boards = puyochain.generate(20, chain=7, colors=5, seed=1)
    assert puyochain.chain_lens(boards).tolist() == [7] * 20
    assert np.array_equal(boards, puyochain.generate(20, chain=7, colors=5, seed=1, threads=1))
    assert puyochain.generate(2, full=True, rows=13).all()
    assert puyochain.generate(0).shape == (0, 12, 6)


def test_the_bot_plays_a_copy():
    game = Game(queue=1)
    played = Bot(target=10_000, effort=1).play(game)
    assert game.played == 0
    assert played.best_score >= 10_000
    assert played.game.history().play().longest_chain == played.best_chain


def test_hints_and_grades(puyo):
    position = Position("..R...\n..G...\n" * 5, pairs="BY RR")
    hints = Bot().hint(position)
    printed = json.loads(puyo("hint", "--json", text=str(position)))["moves"]
    assert (hints[0].move, hints[0].value) == (printed[0]["move"], printed[0]["value"])
    grade = Bot().grade(Game(position), "3U")
    assert (grade.played.is_fatal, grade.best, grade.cost) == (True, hints[0], hints[0].value)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_long_calls_let_threads_run_and_stop_on_ctrl_c(name):
    # A background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can interrupt only if the call has released the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name]()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Python does not fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_can_search():
    expected = puyochain.solve(PUZZLE)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(puyochain.solve, (PUZZLE,)).get(60) == expected


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: puyochain.solve("RRR..."), ValueError, "no (goal|pairs)"),
        (lambda: puyochain.solve(PUZZLE, limit=0), ValueError, "limit"),
        (lambda: puyochain.solve(PUZZLE, threads=0), ValueError, "threads"),
        (lambda: puyochain.solve(PUZZLE, timeout=float("nan")), ValueError, "timeout"),
        (lambda: puyochain.extend("..O...\n" * 12), ValueError, "column 3"),
        (lambda: puyochain.extend(Board(), -1), ValueError, "add cannot be negative"),
        (lambda: puyochain.compose("chain 3", 9), ValueError, "not 9"),
        (lambda: puyochain.compose("chain 3", 2, difficulty=(0, 3)), ValueError, "difficulty"),
        (lambda: puyochain.generate(chain=19), ValueError, "19"),
        (lambda: puyochain.generate(chain=1, full=True), ValueError, "not both"),
        (lambda: puyochain.generate(10**18), MemoryError, "no room"),
        (lambda: Bot(effort=-1).hint(PUZZLE), ValueError, "effort must be"),
        (lambda: Bot().hint("RRR..."), ValueError, "no pair"),
        (lambda: Bot().hint("I.....\npairs: RB"), ValueError, "iron"),
        (lambda: Bot().grade(".O....\n" * 12 + "pairs: RB", "1U"), MoveError, "unreachable"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
