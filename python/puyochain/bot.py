"""The coach of `puyo hint`, and the player of `puyo play`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from .records import Fit, Grade, Hint, Played, Review

if TYPE_CHECKING:
    from ._native import Game, _Source


@dataclass(frozen=True, kw_only=True)
class Bot:
    """Coaches and plays. The same game and settings give the same answers on any machine."""

    visible: int = 3
    """The pairs that it sees, with the one in hand."""
    target: int | None = None
    """The points that it wants of one chain. Without them it aims, as a person does, for about
    ten rounds; only `play` with no `form` then takes 100,000."""
    effort: int = 10
    """The work that it does for a move."""
    moves: int = 100
    """The most moves that it may still play."""
    threads: int | None = None
    """By default, one for each core."""
    form: str | None = None
    """The form to build first, such as "gtr". Without one, hints keep the form that is begun."""
    forms: str | PathLike[str] | None = None
    """The path of a file with forms of your own."""

    def hint(self, game: Game | _Source) -> list[Hint]:
        """The moves for the next pair, best first."""
        return _native.bot_hint(self, game)

    def hints(self, games: Iterable[Game | _Source]) -> list[list[Hint]]:
        """The hints of many games, on all threads. A game that is over has none."""
        if isinstance(games, str | bytes):
            raise TypeError("hints takes several games; for one, call hint")
        return _native.bot_hints(self, list(games))

    def fit(self, game: Game | _Source) -> Fit | None:
        """The chosen form, or else the nearest one, unless it can no longer be built."""
        return _native.bot_fit(self, game)

    def grade(self, game: Game | _Source, move: str | SupportsIndex) -> Grade:
        """How a move for the next pair compares with the best one."""
        return _native.bot_grade(self, game, move)

    def review(self, game: Game | _Source) -> Review:
        """A grade for each move that has been played, and their accuracy."""
        return _native.bot_review(self, game.history() if isinstance(game, _native.Game) else game)

    def play(self, game: Game | _Source) -> Played:
        """Plays on a copy until it has fired its chain, or the game or the moves end."""
        return _native.bot_play(self, game)

    @property
    def _forms_file(self) -> bytes | None:
        return None if self.forms is None else Path(self.forms).read_bytes()
