import copy
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import puyochain
from puyochain import Board, Game, MoveError, Note, Position, Queue, ReadError

THREE_CHAIN = ".Y....\n.YG...\nRRYG..\nRRYGG."
PUZZLE = "RRR...\npairs: RB GY\ngoal: chain 1"
PNG = b"\x89PNG"


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


VALUES = {
    "board": lambda: Board(THREE_CHAIN),
    "empty board": Board,
    "floating board": lambda: Board("R.....\n......", settle=False),
    "odd board": lambda: Board("RIW$SHO.", size="8x9"),
    "position": lambda: Position(PUZZLE, moves="4U"),
    "replay": lambda: Board(THREE_CHAIN).chain(),
    "other rules": lambda: Board(THREE_CHAIN).chain(pop=3, scoring=puyochain.SCORINGS[1]),
    "round": lambda: Board(THREE_CHAIN).chain().rounds[0],
    "queue": lambda: Queue(7),
    "game": lambda: played(Game(queue=7), "1U", "2U"),
    "plain game": lambda: played(Game("RRRI..\npairs: RB GY"), "1U"),
    "bot": lambda: puyochain.Bot(effort=2),
}


@pytest.mark.parametrize("name", VALUES)
def test_values_compare_hash_copy_and_pickle(name):
    value = VALUES[name]()
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in protocols]
    for twin in VALUES[name](), copy.copy(value), copy.deepcopy(value), *pickled:
        assert twin == value
        assert hash(twin) == hash(value)
    assert all(value != make() for other, make in VALUES.items() if other != name)


@pytest.mark.parametrize("name", ["board", "empty board", "odd board", "position", "queue"])
def test_repr_reads_back(name):
    value = VALUES[name]()
    assert eval(repr(value)) == value


def test_a_chain_is_the_one_that_the_command_shows(puyo):
    replay = Board(THREE_CHAIN).chain()
    shown = json.loads(puyo("show", "--json", text=THREE_CHAIN))
    assert json.loads(replay.json()) == shown
    assert (len(replay), replay.longest_chain, replay.score) == (3, 3, 1000)
    assert (replay.nuisance, replay.is_all_clear, replay.end) == (14, True, Board())
    for ours, theirs in zip(replay.rounds, shown["rounds"], strict=True):
        assert (ours.number, ours.score) == (theirs["round"], theirs["score"])
        assert (ours.before.rows, ours.after.rows) == (theirs["before"], theirs["after"])
    [group] = replay.rounds[0].groups
    assert (group.color, sorted(group.cells)) == ("R", [(1, 1), (1, 2), (2, 1), (2, 2)])


def test_other_rules():
    board = Board("RRR...")
    assert (len(board.chain()), len(board.chain(pop=3))) == (0, 1)
    tables = {"powers": [7], "color_bonus": [0], "group_bonus": [0], "target": 70}
    assert Board("RRRR..").chain(scoring=tables).score == 280


@pytest.mark.parametrize("site", ["puyop", "ishikawa", "nexus", "pon2"])
def test_links_read_back(site, puyo):
    link = Board(THREE_CHAIN).link(site)
    assert link == puyo("convert", "--to", site, text=THREE_CHAIN)
    assert Board(link) == Board(THREE_CHAIN)


def test_a_link_warns_of_what_it_leaves_out():
    with pytest.warns(Note, match="cannot hold the (pairs|goal)"):
        Position(PUZZLE).link("nexus")
    with pytest.warns(Note, match="more than 100"):
        Position(pairs=Queue(0).pairs).link("puyop")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such file")
def test_an_endless_file_is_refused():
    with pytest.raises(ReadError):
        Board(Path("/dev/zero"))


def test_a_board_tells_what_it_leaves_out():
    link = Position("RRR...", pairs="RB", moves="4U").link()
    with pytest.warns(Note, match="the pairs and the moves"):
        assert Board(link) == Board("RRR...")
    with pytest.warns(Note, match="the goal"):
        Board(Position(goal="chain 1"))
    with pytest.warns(Note, match="line 2.*the moves") as notes:
        assert len(puyochain.read_boards("\n".join([Board("R.....").link(), link, link]))) == 3
    assert len(notes) == 1


def test_other_pairs_keep_the_queued_nuisance():
    source = "RRR...\npairs: BB RG\ndrops: 1 1 1 1 1 1 after 1\ngoal: chain 1"
    assert Position(source, pairs="BB RG") == Position(source)
    assert not puyochain.solve(Position(source, pairs="BB RG"))
    assert "drops" in str(Game(source))
    with pytest.warns(Note, match="nuisance that falls after 2"):
        Position(source.replace("after 1", "after 2"), pairs="BB")
    with pytest.warns(Note, match="moves are left out"):
        assert not Position(Position(source, moves="1U"), pairs="YY").moves


def test_a_colour_that_the_queue_lacks_is_named():
    with pytest.warns(Note, match="holds green"):
        Game("GGG...", queue=0)


def test_every_kind_of_source(tmp_path):
    board, path = Board(THREE_CHAIN), tmp_path / "board.txt"
    path.write_text(THREE_CHAIN, encoding="utf-16")
    for source in board, Position(board), THREE_CHAIN.encode(), path, Position(board).json():
        assert Board(source) == board
    assert Board("440#00", letters="#=O,0=.,4=R") == Board("RR.O..")
    assert Board.from_array(np.asarray(board)[1:].tolist()) == board


def test_many_boards(puyo):
    text = puyo("generate", "--count", 5000, "--seed", 3)
    boards = puyochain.read_boards(text)
    assert np.array_equal(boards[:, 1:], puyochain.generate(5000, seed=3))
    assert np.array_equal([position.board for position in puyochain.read(text)], boards)
    with pytest.raises(ReadError, match="several boards"):
        Board(text)


def test_floating_puyos_are_kept_with_a_warning():
    with pytest.warns(Note, match="float"):
        board = Board("R.....\n......")
    assert not board.is_settled
    assert board.settled() == Board(board, settle=True) == Board("R.....")


def test_a_read_error_has_its_place():
    with pytest.raises(ReadError) as caught:
        Board("RRGG..\nRR?G..")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column, str(error)) == (2, 3, str(caught.value))


def test_a_position_has_its_parts():
    position = Position("RRR...", pairs=["RB", "GY"], moves=["4U"], goal="chain 1")
    assert position == Position(PUZZLE).with_moves([puyochain.MOVES.index("4U")])
    assert (position.pairs, position.moves, position.goal) == (["RB", "GY"], ["4U"], "chain 1")
    assert position.play().is_solved
    assert not position.with_moves("6U").play().is_solved


def test_pictures():
    replay = Board(THREE_CHAIN).chain()
    for shown in Board(THREE_CHAIN), Position(PUZZLE), replay:
        assert "<svg" in shown.svg()
        assert shown._repr_png_() == shown.png()
        assert shown.png().startswith(PNG)
    assert Game(queue=1)._repr_png_().startswith(PNG)
    assert replay.gif().startswith(b"GIF89a")
    assert "[R]" in str(replay)
    assert "\x1b" not in str(replay)


def test_queues_are_the_commands(puyo):
    assert Queue(9).pairs == json.loads(puyo("queue", "--seed", 9, "--json"))["pairs"]
    assert Queue(9) in puyochain.find_queues(" ".join(Queue(9).pairs[:6]))
    with pytest.warns(Note, match="three colours"):
        assert not puyochain.find_queues("RB GY")
    assert Game(queue=9).pairs(130) == Queue(9).pairs + Queue(9).pairs[:2]


@pytest.mark.parametrize("board", ["RRR...", "RRR..I"])
def test_a_game_on_either_engine(board):
    game = Game(Position(board, pairs="RB GY", goal="chain 1"))
    other = game.copy()
    assert game.play("4U") == (1, 40)
    assert (game.played, game.score, game.is_solved, game.pairs()) == (1, 40, True, ["GY"])
    assert (other.played, other.board) == (0, Board(board))
    game.play(np.int8(0))
    assert game.is_over
    assert not game.action_mask().any()
    with pytest.raises(MoveError, match="no pair left"):
        game.play("1U")


def test_an_unreachable_move_changes_nothing():
    game = Game(".O....\n" * 12, queue=0)
    before = game.copy()
    assert list(np.compress(game.action_mask(), puyochain.MOVES)) == game.moves
    with pytest.raises(MoveError, match="unreachable"):
        game.play("1U")
    assert (game, game.history()) == (before, before.history())


def test_the_history_replays_the_game():
    drops = [{"after": after, "counts": [1, 0, 0, 0, 0, 2]} for after in (0, 1)]
    start = json.loads(Position("RRR...", pairs="RB GY BB", moves="2U").json()) | {"drops": drops}
    game = Game(json.dumps(start))
    game.drop_nuisance([0, 0, 1, 1, 0, 0])
    game.play("5R")
    history = pickle.loads(pickle.dumps(game)).history()
    assert history.moves == ["2U", "5R"]
    assert [after for after, _ in history.drops] == [0, 1, 1]
    assert (history.play().end, history.play().score) == (game.board, game.score)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board(""), ReadError, "no board"),
        (lambda: Board("RR#G.."), ReadError, 'letters="#=O"'),
        (lambda: Board(puyochain.Match().json()), ReadError, "Match.from_json"),
        (lambda: Board().chain(scoring={"powers": [-1]}), ValueError, "powers"),
        (lambda: Board(5), TypeError, "not int"),
        (lambda: Board(np.zeros((12, 6), int)), TypeError, "from_array"),
        (lambda: Board(size="0x0"), ValueError, "0x0|columns"),
        (lambda: Board("I.....").to_array(), ValueError, "iron"),
        (lambda: Board.from_array(np.zeros((2, 12, 6), int)), ValueError, "one board"),
        (lambda: Board.from_array(np.full((12, 6), 256)), ValueError, "is 256"),
        (lambda: Board().chain(pop=0), ValueError, "pop must be"),
        (lambda: Board().chain(scoring="x"), ValueError, "tsu"),
        (lambda: Board().chain(scoring={}), ValueError, "powers"),
        (lambda: Board().link("x"), ValueError, "puyop"),
        (lambda: Position(pairs="RB", moves="1U 2U"), MoveError, "more moves"),
        (lambda: Position(pairs="RX"), ReadError, "RX"),
        (lambda: Position(pairs=[1]), TypeError, "pairs are"),
        (lambda: Position(goal="win"), ValueError, "a goal is like"),
        (lambda: Queue(65536), ValueError, "65535"),
        (lambda: puyochain.find_queues("RBG"), ValueError, "half a pair"),
        (Game, ValueError, "needs pairs"),
        (lambda: Game(PUZZLE, queue=0), ValueError, "of its own"),
        (lambda: Game(queue="RB"), TypeError, "seed"),
        (lambda: Game(queue=0).play(22), MoveError, "not 22"),
        (lambda: Game(queue=0).play(-1), MoveError, "not -1"),
        (lambda: Game(queue=0).play("1L"), MoveError, "1L"),
        (lambda: Game(queue=0).play(1.0), TypeError, "not float"),
        (lambda: Game(queue=0).pairs(10**12), ValueError, "count must be"),
        (lambda: Game(queue=0).drop_nuisance([-1] * 6), ValueError, "not -1"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
