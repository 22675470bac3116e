"""A Puyo Puyo chain engine.

>>> len(Board(".Y....\\n.YG...\\nRRYG..\\nRRYGG.").chain())
3

Importing it registers its environments with Gymnasium, if that is installed.
"""

from . import _registry, versus
from ._native import (
    MOVES,
    SCORINGS,
    Board,
    Game,
    Match,
    Position,
    Queue,
    Replay,
    compose,
    extend,
    find_queues,
    generate,
    pair_array,
    read,
    read_boards,
    solve,
)
from ._native import VERSION as _VERSION
from .arrays import action_masks, chain_lens, children, evaluate, fire, settle, step
from .bot import Bot
from .errors import MoveError, Note, ReadError
from .records import (
    Composed,
    Evaluated,
    Extension,
    Fired,
    Fit,
    Found,
    Grade,
    Group,
    Hint,
    Outcome,
    Plan,
    Played,
    Review,
    Round,
    Stepped,
)

__version__ = _VERSION
__all__ = [
    "MOVES",
    "SCORINGS",
    "Board",
    "Bot",
    "Composed",
    "Evaluated",
    "Extension",
    "Fired",
    "Fit",
    "Found",
    "Game",
    "Grade",
    "Group",
    "Hint",
    "Match",
    "MoveError",
    "Note",
    "Outcome",
    "Plan",
    "Played",
    "Position",
    "Queue",
    "ReadError",
    "Replay",
    "Review",
    "Round",
    "Stepped",
    "action_masks",
    "chain_lens",
    "children",
    "compose",
    "evaluate",
    "extend",
    "find_queues",
    "fire",
    "generate",
    "pair_array",
    "read",
    "read_boards",
    "settle",
    "solve",
    "step",
    "versus",
]

_registry.register()
