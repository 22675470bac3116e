"""Two players: matches, an arena that rates any players, and environments to learn in.

>>> arena("random", lambda view: "3U", games=10).tally("random")
Tally(wins=10, losses=0, draws=0)
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._native import STATUS, Match, View
from ..records import Sight
from ._arena import Interrupted, arena
from .results import Results, Tally

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["STATUS", "Interrupted", "Match", "Results", "Sight", "Tally", "View", "arena", "env"]


def env(**settings: Any) -> AECEnv[str, Any, Any]:
    """The PettingZoo environment. `puyochain.versus.aec.MatchEnv` lists its settings."""
    try:
        from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise ImportError("this environment needs PettingZoo: pip install pettingzoo") from error
    from .aec import MatchEnv

    return OrderEnforcingWrapper(MatchEnv(**settings))
