"""The batch functions against the classes, which play one board at a time."""

import numpy as np
import pytest

import puyochain
from puyochain import MOVES, Board, MoveError, Position

random = np.random.default_rng(0)

FLOATING = random.integers(0, 8, (200, 13, 6), np.uint8) % random.integers(3, 9, (200, 1, 1), "u1")
SETTLED = np.concatenate([puyochain.settle(FLOATING), puyochain.generate(200, rows=13)])
PAIRS = random.integers(1, 6, (len(SETTLED), 2))
EMPTY = np.zeros((3, 12, 6), np.uint8)


def assert_same(ours, theirs):
    for our, their in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(our, their, strict=True)


@pytest.mark.parametrize("scoring", [None, puyochain.SCORINGS[-1]])
def test_fire_is_the_plain_engines_chain(scoring):
    boards = np.concatenate([FLOATING, SETTLED])
    fired = puyochain.fire(boards, scoring=scoring)
    assert np.array_equal(puyochain.chain_lens(boards), fired.chains)
    assert fired.chains.max() >= 4
    for board, end, chain, score in zip(boards, *fired, strict=True):
        replay = Board.from_array(board).chain(scoring=scoring)
        assert (Board.from_array(end), chain, score) == (replay.end, len(replay), replay.score)


def test_settle():
    expected = [Board.from_array(board).settled() for board in FLOATING]
    assert np.array_equal(puyochain.settle(FLOATING), expected)


@pytest.mark.parametrize("scoring", [None, puyochain.SCORINGS[-1]])
def test_step_is_the_plain_engines_move(scoring):
    moves = random.integers(0, 22, len(SETTLED))
    stepped = puyochain.step(SETTLED, PAIRS, moves, scoring=scoring)
    assert 0 < stepped.legal.sum() < len(SETTLED)
    for cells, pair, move, end, *results in zip(SETTLED, PAIRS, moves, *stepped, strict=True):
        board = Board.from_array(cells)
        expected = [0, 0, False, board.is_dead]
        if MOVES[move] in board.moves:
            letters = "".join(".RGBYP"[color] for color in pair)
            replay = Position(board, pairs=letters, moves=[move]).play(scoring=scoring)
            board, expected = replay.end, [len(replay), replay.score, True, replay.end.is_dead]
        assert (Board.from_array(end), results) == (board, expected)


def test_children_are_the_22_steps():
    children = puyochain.children(SETTLED, PAIRS)
    assert children.boards.shape == (len(SETTLED), 22, 13, 6)
    assert_same(children, puyochain.step(SETTLED[:, None], PAIRS[:, None], range(22)))
    assert np.array_equal(children.legal, puyochain.action_masks(SETTLED))


def test_pairs_and_moves_by_name():
    by_number = puyochain.step(EMPTY, [1, 3], MOVES.index("2R"))
    assert Board.from_array(by_number.boards[0]) == Board(".RB...")
    for pairs in "RB", "RB RB RB", ["RB"] * 3:
        assert_same(puyochain.step(EMPTY, pairs, "2R"), by_number)


def test_a_step_on_12_rows_can_fill_the_hidden_one():
    board = Board("R.....\nG.....\n" * 5 + "B.....").to_array()[1:]
    assert puyochain.step(board, "YP", "1U").boards[:2, 0].tolist() == [5, 4]


def unaligned(boards):
    memory = np.zeros(boards.size * 4 + 1, np.uint8)
    array = memory[1:].view(np.int32).reshape(boards.shape)
    array[...] = boards
    return array


@pytest.mark.parametrize(
    "form",
    [
        *(lambda boards, code=code: boards.astype(code) for code in np.typecodes["AllInteger"]),
        lambda boards: boards.astype(">i4"),
        lambda boards: boards.repeat(2, axis=-1)[..., ::2],
        lambda boards: boards[::-1, ::-1].copy()[::-1, ::-1],
        lambda boards: np.frombuffer(boards.tobytes(), np.uint8).reshape(boards.shape),
        np.asfortranarray,
        np.ndarray.tolist,
        unaligned,
    ],
)
def test_any_strides_and_integer_type(form):
    boards = form(SETTLED)
    assert_same(puyochain.fire(boards), puyochain.fire(SETTLED))
    assert_same(puyochain.children(boards, PAIRS), puyochain.children(SETTLED, PAIRS))
    assert np.array_equal(boards, SETTLED)


@pytest.mark.parametrize("shape", [(), (0,), (2, 0), (2, 3), (3, 7000)])
@pytest.mark.parametrize("rows", [12, 13])
def test_leading_axes_are_kept(shape, rows):
    boards = np.broadcast_to(puyochain.generate(chain=5, rows=rows)[0], (*shape, rows, 6))
    assert_same([puyochain.chain_lens(boards)], [np.full(shape, 5, np.uint8)])
    assert puyochain.fire(boards).boards.shape == boards.shape
    assert puyochain.children(boards, "RG").scores.shape == (*shape, 22)


def with_cell(index, value, dtype=np.int64):
    boards = np.zeros((2, 9000, 12, 6), dtype)
    boards[index] = value
    return boards


@pytest.mark.parametrize(
    "function", [puyochain.chain_lens, puyochain.fire, puyochain.settle, puyochain.action_masks]
)
@pytest.mark.parametrize(
    ("boards", "error", "words"),
    [
        (np.zeros((6, 12), int), ValueError, r"not \(6, 12\)"),
        (np.zeros((14, 6), int), ValueError, "12 or 13"),
        (3, ValueError, "shape"),
        (np.zeros((12, 6)), TypeError, "float64"),
        (np.zeros((12, 6), bool), TypeError, "bool"),
        ("RRRR..", TypeError, "read_boards"),
        (with_cell((1, 8999, 11, 2), 8, np.uint8), ValueError, r"boards\[1, 8999, 11, 2\] is 8"),
        (with_cell((1, 5, 11, 2), 256), ValueError, r"boards\[1, 5, 11, 2\] is 256"),
        (with_cell((0, 0, 11, 0), -1, np.int8), ValueError, "is -1"),
    ],
)
def test_bad_boards(function, boards, error, words):
    with pytest.raises(error, match=words):
        function(boards)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((with_cell((1, 7, 3, 2), 1), "RB", 0), ValueError, r"boards\[1, 7, 3, 2\] floats"),
        ((EMPTY, [0, 1], 0), ValueError, r"pairs\[0\] is 0"),
        ((EMPTY, [1, 6], 0), ValueError, "from 1 to 5"),
        ((EMPTY, [1, 1, 1], 0), ValueError, r"\(\.\.\., 2\)"),
        ((EMPTY, "RB", [0, 22, 0]), MoveError, r"moves\[1\] is 22"),
        ((EMPTY, "RB", -1), MoveError, "is -1"),
        ((EMPTY, "RB", 1.5), TypeError, "integers"),
        ((EMPTY, "RB", [0, 0]), ValueError, r"\(3,\) boards.*\(2,\) moves"),
    ],
)
def test_bad_steps(arguments, error, words):
    with pytest.raises(error, match=words):
        puyochain.step(*arguments)


@pytest.mark.parametrize("threads", [3, None])
def test_threads_change_no_result(threads):
    boards, pairs = np.tile(SETTLED, (350, 1, 1)), np.tile(PAIRS, (350, 1))
    for function in puyochain.chain_lens, puyochain.settle, puyochain.action_masks:
        assert np.array_equal(function(boards, threads=threads), function(boards))
    for function, *arguments in [
        (puyochain.fire, boards),
        (puyochain.evaluate, boards[:20_000]),
        (puyochain.step, boards, pairs, "3U"),
        (puyochain.children, boards[:2000], pairs[:2000]),
    ]:
        assert_same(function(*arguments, threads=threads), function(*arguments))

    boards[100_000, 12, 5] = 8
    with pytest.raises(ValueError, match=r"boards\[100000, 12, 5\] is 8"):
        puyochain.chain_lens(boards, threads=threads)
    with pytest.raises(ValueError, match="threads"):
        puyochain.fire(boards, threads=0)
