"""Runs a solution on one board after another, each in a fork. warm.rs has the protocol."""

import atexit
import contextlib
import gc
import os
import resource
import sys

import start

# Ends a fork that spins on after the judge was killed.
MOST_SECONDS = 20
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def reply(status: int, peak: int) -> None:
    os.write(1, b"\0\0%d %d\0\n" % (status, peak * PEAK_UNIT))


def play(code: object, board: int) -> bool:
    """Runs the solution, and does what the interpreter does at its end, but for tidying up."""
    os.dup2(board, 0)
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    has_failed = False
    try:
        start.run(code)
    except SystemExit as request:
        has_failed = request.code not in (None, 0)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.__stdout__:
        if stream and not stream.closed:
            stream.flush()
    # A file that the solution opened on standard output is flushed when it is let go.
    sys.modules["__main__"].__dict__.clear()
    return has_failed


def serve() -> None:
    for module in sys.argv[2:]:
        with contextlib.suppress(Exception):
            __import__(module)
    code = start.load()
    # A file, as in a cold run. With no name, it cannot be another server's.
    name = f"board-{os.getpid()}"
    board = os.open(name, os.O_RDWR | os.O_CREAT)
    os.unlink(name)
    # Collections in a fork would copy every page that they look at.
    getattr(gc, "freeze", gc.collect)()
    reply(0, 0)
    for request in os.fdopen(os.dup(0), "rb"):
        os.pwrite(board, request[:-1].replace(b" ", b"\n"), 0)
        os.lseek(board, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            has_failed = True
            try:
                has_failed = play(code, board)
            finally:
                os._exit(has_failed)
        _, status, usage = os.wait4(child, 0)
        reply(status, usage.ru_maxrss + resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


serve()
