"""Makes the environments known to Gymnasium, which is optional and may be too old."""

import re
from importlib.util import find_spec

_OLDEST = (1, 1)
_ENVIRONMENTS = {
    "puyochain/Tsu-v0": ("puyochain.env:TsuEnv", "puyochain.env:TsuVectorEnv", 500),
    "puyochain/Versus-v0": (
        "puyochain.versus.gym:VersusEnv",
        "puyochain.versus.gym:VersusVectorEnv",
        None,
    ),
}


def _version() -> tuple[int, ...]:
    import gymnasium

    return tuple(map(int, re.findall(r"\d+", gymnasium.__version__)[:2]))


def require_gymnasium() -> None:
    needed = f"puyochain's environments need Gymnasium {_OLDEST[0]}.{_OLDEST[1]} or later"
    if not find_spec("gymnasium"):
        raise ImportError(f"{needed}: pip install gymnasium")
    if _version() < _OLDEST:
        found = ".".join(map(str, _version()))
        raise ImportError(f"{needed}, and this is {found}: pip install --upgrade gymnasium")


def register() -> None:
    """An old Gymnasium learns the names too, so that `make` can say what is wrong."""
    if not find_spec("gymnasium"):
        return
    from gymnasium.envs.registration import register, registry

    for name, (single, vector, steps) in _ENVIRONMENTS.items():
        if name in registry:
            continue
        if _version() < _OLDEST:
            register(name, single)
        else:
            register(name, single, vector_entry_point=vector, max_episode_steps=steps)
