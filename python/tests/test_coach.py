"""The coach and the evaluator."""

import json
import pickle

import numpy as np
import pytest

import puyochain
from puyochain import Board, Bot, Game, Position

GTR = "RG....\nRRG...\nGGB..."


def test_a_hint_is_the_commands_with_its_plan(puyo):
    position = Position(GTR, pairs="RB YY")
    hints = Bot(effort=2).hint(position)
    printed = json.loads(puyo("hint", "--json", "--effort", "2", text=str(position)))["moves"]
    assert [(it.move, it.value, it.fires, it.reason) for it in hints] == [
        (it["move"], it["value"], it["fires"], it["reason"]) for it in printed
    ]
    firing = next(hint for hint in hints if hint.move == "1U")
    assert (firing.fires, firing.plan.trigger, len(firing.plan.board.chain())) == (2, ((1, 4),), 2)
    assert pickle.loads(pickle.dumps(firing)).plan == firing.plan


def test_a_batch_has_the_hints_of_each_game_and_none_for_one_that_is_over():
    bot, games = Bot(effort=1), [Game(queue=1), GTR, Position(GTR, pairs="BB")]
    assert bot.hints(iter(games)) == [bot.hint(games[0]), [], bot.hint(games[2])]


def test_forms(tmp_path):
    assert (Board(GTR).form, Board("RG....").form) == ("gtr", None)
    assert Bot(form="gtr").fit("R.....\nRRG...\nGGB...") == ("gtr", (("G", (2, 3)),))
    file = tmp_path / "forms.txt"
    file.write_text("form: two\nab", encoding="utf-16")
    assert Bot(form="two", forms=file).fit("RG....") == ("two", ())
    with pytest.raises(ValueError, match="no form called"):
        Bot(form="two").hint(Game(queue=1))


def test_a_game_by_the_coach_reviews_as_its_own():
    bot = Bot(form="gtr", effort=2)
    played = bot.play(Game(queue=4100))
    review = bot.review(played.game)
    assert played.best_chain >= 8
    assert (len(review.moves), review.accuracy) == (played.game.played, 100)
    assert {move.grade for move in review.moves} == {"best"}


def test_each_trigger_fires_its_potential_chain():
    boards = puyochain.fire(puyochain.generate(60, seed=2)).boards.reshape(6, 10, 12, 6)
    found = puyochain.evaluate(boards)
    assert (found.triggers.shape, found.values.shape) == ((6, 10, 3), (6, 10))
    assert found.chains.max() > 1
    for index in np.ndindex(6, 10):
        board, (column, color, count) = boards[index].copy(), found.triggers[index].tolist()
        free = np.count_nonzero(board[:, column - 1] == 0)
        board[free - count : free, column - 1] = color
        assert puyochain.chain_lens(board) == found.chains[index]
