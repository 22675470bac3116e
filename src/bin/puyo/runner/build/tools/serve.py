"""Runs a solution on one input after another, each in a fork. warm.rs has the protocol."""

import atexit
import gc
import os
import resource
import sys

import start

# Ends a fork that spins on after the judge was killed.
MOST_SECONDS = 20
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
# Modules that can be imported ahead, and that have nothing to do when the interpreter ends.
PLAIN = {
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools"),
    *("heapq", "io", "itertools", "math", "operator", "os", "pprint", "queue", "re", "string"),
    *("sys", "time", "typing"),
}
IMPORTED = set(sys.argv[2:])


def reply(status: str, peak: int) -> None:
    os.write(1, f"\0\0{status} {peak * PEAK_UNIT}\0\n".encode())


def import_ahead() -> None:
    folders = os.environ.get("PUYO_MODULES")
    if folders:
        del sys.modules["start"]
        own = [name for folder in folders.split(os.pathsep) for name in os.listdir(folder)]
        # A module of the solution's own would be hidden by one of ours.
        if any(name.split(".")[0] in sys.modules for name in own):
            sys.exit(1)
        return
    for module in IMPORTED & (PLAIN | {"numpy"}):
        __import__(module)


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve() -> None:
    """Returns in each fork, with its input as standard input."""
    # Collections in a fork would copy every page that they look at.
    getattr(gc, "freeze", gc.collect)()
    reply("0", 0)
    with os.fdopen(os.dup(0), "rb") as requests:
        for request in requests:
            # A file, as in a cold run.
            name = os.path.join(os.environ["TMPDIR"], "input")
            given = os.open(name, os.O_RDWR | os.O_CREAT)
            os.unlink(name)
            os.pwrite(given, bytes.fromhex(request.decode().strip()), 0)
            os.dup2(given, 0)
            os.close(given)
            child = os.fork()
            if child == 0:
                resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
                return
            _, status, usage = os.wait4(child, 0)
            peak = usage.ru_maxrss + resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            reply("?" if has_children() else str(status), peak)
    os._exit(0)


def leave_if_tidy() -> None:
    """Skips the interpreter's slow end, where that could only flush the usual streams."""
    streams = sys.stdout, sys.stderr
    threading = sys.modules.get("threading")
    if (
        IMPORTED <= PLAIN
        and getattr(atexit, "_ncallbacks", lambda: -1)() == 0
        and (threading is None or threading.active_count() == 1)
        and streams == (sys.__stdout__, sys.__stderr__)
        and all(stream and not stream.closed for stream in streams)
        and not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    ):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
    # The end must be able to let go of everything, as it does in a new process.
    getattr(gc, "unfreeze", gc.collect)()


code = start.load()
import_ahead()
serve()
try:
    start.run(code)
except SystemExit as request:
    if request.code is None or (type(request.code) is int and request.code == 0):
        leave_if_tidy()
    raise
leave_if_tidy()
