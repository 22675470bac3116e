"""What the two environments for matches share."""

from typing import Any

from .._episodes import check_choice, observation_space
from .._inputs import CELL, Kind
from .._native import STATUS

_COLOR_OR_UNSEEN = Kind("a colour", 0, 5)
_COUNT = Kind("a count", 0, 2**30)


def view_space() -> Any:
    side = {
        "board": (CELL, (13, 6)),
        "pairs": (_COLOR_OR_UNSEEN, (3, 2)),
        "status": (_COUNT, (len(STATUS),)),
    }
    opponent = {f"opponent_{name}": part for name, part in side.items()}
    return observation_space(**side, **opponent, frame=(_COUNT, (1,)))


def is_shuffled(queues: str) -> bool:
    check_choice("queues", queues, ["game", "shuffled"])
    return queues == "shuffled"
