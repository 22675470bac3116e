"""Games between any players, scheduled as `puyo match` schedules them."""

from __future__ import annotations

import operator
import os
import threading
import traceback
import warnings
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING, Any

from .._native import Match, Queue, name_of_player, seatings
from ..errors import Note
from .results import Results, Tally

if TYPE_CHECKING:
    from .._native import _Pairs, _Player

Seats = tuple[int, int]
Game = tuple[Seats, Match]
Stop = Callable[[], bool]

_GAMES_OF_A_TEST = 100_000
# Enough that one long game does not leave the other threads idle.
_AHEAD_FOR_EACH_THREAD = 8


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an arena. `results` holds the games that were finished."""

    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.results = results


def arena(
    *players: _Player | Callable[[], _Player],
    games: int | None = None,
    seed: int = 0,
    pairs: _Pairs | Queue | None = None,
    sprt: float | None = None,
    names: Sequence[str] | None = None,
    threads: int | None = None,
    on_match: Callable[[Match], object] | None = None,
) -> Results:
    """Lets each two of `players` play `games` matches, on the seeds from `seed` up.

    A player is one of ours by name, or a callable from a `View` to a move. A class stands for a
    new object of it in each match. A callable that raises, or whose move is unreachable, forfeits.

    Args:
        games: By default 1, or with `sprt` as many as it takes.
        pairs: A queue for all matches. Without it, each seed shuffles its own.
        sprt: Stop once it is settled who is stronger, or that they are within so many Elo.
        names: By default, each player's own.
        threads: By default one for each core, but only the calling one if a callable plays.
        on_match: Is called with each finished match, in order.
    """
    results = Results(_names(players, names))
    if games is None:
        games = 1 if sprt is None else _GAMES_OF_A_TEST
    if threads is None:
        threads = (os.cpu_count() or 1) if all(isinstance(each, str) for each in players) else 1
    for name, count, least in ("games", games, 1), ("threads", threads, 1), ("seed", seed, 0):
        if operator.index(count) < least:
            raise ValueError(f"{name} must be at least {least}, not {count}")
    if sprt is not None and len(players) != 2:
        raise ValueError("sprt compares two players")

    def play(game: Game, stop: Stop | None) -> Game:
        seats, match = game
        _play(match, [players[seat] for seat in seats], stop)
        return game

    seeds = ((int(seed) + number) % 2**64 for number in range(games))
    schedule = (
        (
            (first, second),
            Match(each, pairs=pairs, names=(results.names[first], results.names[second])),
        )
        for each in seeds
        for first, second in seatings(len(players), each)
    )
    winners: Counter[int | None] = Counter()
    try:
        with closing(_in_order(play, schedule, threads)) as played:
            for seats, match in played:
                results.matches.append(match)
                results.seats.append(seats)
                if on_match:
                    on_match(match)
                winners[match.winner and seats[match.winner - 1]] += 1
                tally = Tally(winners[0], winners[1], winners[None])
                if sprt is not None and tally.sprt(sprt) is not None:
                    break
    except KeyboardInterrupt:
        del results.matches[len(results.seats) :]
        raise Interrupted(results) from None
    return results


def _names(players: Sequence[Any], names: Sequence[str] | None) -> tuple[str, ...]:
    if len(players) < 2:
        raise ValueError("an arena needs two or more players, each as an argument of its own")
    own = [name_of_player(player) for player in players]
    if names is None:
        names = own
    if isinstance(names, str) or len(names) != len(players):
        raise ValueError(f"names must list one name for each of the {len(players)} players")
    return tuple(names)


def _play(match: Match, players: Sequence[Any], stop: Stop | None) -> None:
    first, second = (player() if isinstance(player, type) else player for player in players)
    try:
        match.play_out(first, second, stop=stop)
    except Exception as error:
        name = match.names[match.view().player - 1]
        reason = f"{type(error).__name__}: {error}"
        match.forfeit(reason)
        frames = traceback.extract_tb(error.__traceback__)[1:]
        place = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in frames[-1:])
        warnings.warn(f"{name} forfeits: {reason}{place}", Note, stacklevel=1)


def _in_order(
    play: Callable[[Game, Stop | None], Game], games: Iterable[Game], threads: int
) -> Generator[Game, None, None]:
    if threads == 1:
        yield from (play(game, None) for game in games)
        return
    pool, is_stopped = ThreadPoolExecutor(threads), threading.Event()
    running: deque[Future[Game]] = deque()
    try:
        for game in games:
            running.append(pool.submit(play, game, is_stopped.is_set))
            if len(running) >= _AHEAD_FOR_EACH_THREAD * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        is_stopped.set()
        pool.shutdown(cancel_futures=True)
