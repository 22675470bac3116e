"""Runs a solution as `python FILE` would, even if the interpreter has skipped `site`."""

import os
import site
import sys


def load() -> "object":
    """Compiles the file that the first argument names, and takes the arguments away."""
    sys.argv = sys.argv[1:2]
    sys.path[:1] = filter(None, os.environ.get("PUYO_MODULES", "").split(os.pathsep))
    site.setquit()
    with open(sys.argv[0], "rb") as file:
        return compile(file.read(), sys.argv[0], "exec")


def run(code: "object") -> None:
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = sys.argv[0]
    main.__dict__["__builtins__"] = sys.modules["builtins"]
    try:
        exec(code, main.__dict__)  # type: ignore[arg-type]
    except Exception as error:
        # The first frame is this one.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    run(load())
