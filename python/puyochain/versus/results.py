"""What an arena's games came to."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import _native
from .._native import Match


class Tally(NamedTuple):
    """One player's results against another, or against all others."""

    wins: int
    losses: int
    draws: int

    @property
    def elo(self) -> float:
        """The Elo difference. It is infinite if one side won every game."""
        return _native.elo(*self)[0]

    @property
    def elo_interval(self) -> tuple[float, float]:
        """The 95% interval of the Elo difference."""
        return _native.elo(*self)[1]

    def sprt(self, elo: float = 50) -> int | None:
        """1 if the player is stronger, -1 if weaker, 0 if within `elo`; `None` if unsettled."""
        if isinstance(elo, bool) or not 1 <= elo <= 1000:
            raise ValueError(f"sprt tests for a difference of 1 to 1000 Elo, not {elo}")
        return _native.sprt(*self, elo)

    def __str__(self) -> str:
        counts = "-".join(map(str, self))
        low, high = self.elo_interval
        if math.isfinite(low) and math.isfinite(high):
            return f"{counts}, {self.elo:+.0f} Elo (95% interval: {low:+.0f} to {high:+.0f})"
        if math.isfinite(low):
            return f"{counts}, at least {low:+.0f} Elo (95% interval)"
        if math.isfinite(high):
            return f"{counts}, at most {high:+.0f} Elo (95% interval)"
        return f"{counts}, no Elo yet"


@dataclass(repr=False)
class Results:
    """The matches of an arena, in order. Results of the same players can be added with `+`."""

    names: tuple[str, ...]
    matches: list[Match] = field(default_factory=list)
    seats: list[tuple[int, int]] = field(default_factory=list)
    """For each match, the indices in `names` of players 1 and 2."""

    def tally(self, player: str | int = 0, opponent: str | int | None = None) -> Tally:
        """A player's results against one opponent or all. Each is a name or an index."""
        player = self._index(player)
        opponents = range(len(self.names)) if opponent is None else [self._index(opponent)]
        winners = [
            match.winner and seats[match.winner - 1]
            for match, seats in zip(self.matches, self.seats, strict=True)
            if player in seats and seats[seats[0] == player] in opponents
        ]
        wins, draws = winners.count(player), winners.count(None)
        return Tally(wins, len(winners) - wins - draws, draws)

    def __add__(self, other: Results) -> Results:
        if self.names != other.names:
            raise ValueError(f"these results are of other players: {self.names}, {other.names}")
        return Results(self.names, self.matches + other.matches, self.seats + other.seats)

    def __repr__(self) -> str:
        meetings = itertools.combinations(enumerate(self.names), 2)
        return "\n".join(
            f"{name} against {other}: {self.tally(player, opponent)}"
            for (player, name), (opponent, other) in meetings
        )

    def _index(self, player: str | int) -> int:
        indices = [index for index, name in enumerate(self.names) if player in (index, name)]
        if len(indices) != 1:
            raise ValueError(f"{player!r} is not exactly one of {self.names}: give its index")
        return indices[0]
