"""The entry point. It sets the process up before anything slow is imported."""

import gc
import io
import signal
import sys
from typing import NoReturn

from explorer.engine.recorded.scan_workers import read_ahead

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), _unwind)
    # Starting up makes many objects and no garbage, and the collector would take a fifth of it.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        read_ahead(sys.argv[1:])
        from explorer.cli.running import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    gc.freeze()
    sys.exit(status)


def _unwind(number: int, _frame: object) -> NoReturn:
    """Leaves as Ctrl-C does, so that the compiler is stopped and its files are removed."""
    sys.exit(128 + number)
