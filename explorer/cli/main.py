"""The entry point: sets up the process's streams, signals and garbage collector."""

import gc
import io
import signal
import sys
from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), _exit_on_signal)
    # Starting up makes many objects and no garbage, and the collector would take a fifth of it.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from explorer.cli.program import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    gc.freeze()
    sys.exit(status)


def _exit_on_signal(number: int, _frame: object) -> NoReturn:
    """Exits by an exception, as Ctrl-C does, so that tools are stopped and their files removed."""
    sys.exit(128 + number)
