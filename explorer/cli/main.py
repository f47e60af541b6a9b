"""The entry point: sets up the process's streams, signals and garbage collector."""

# Ctrl-C can come during any import, so all but this built-in one are made where it is caught.
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_INTERRUPTED = 130


def main() -> "NoReturn":
    try:
        status = _set_up_and_run()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    sys.exit(status)


def _set_up_and_run() -> int:
    import gc
    import io
    import signal

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), _exit_on_signal)
    # Starting up makes many objects and no garbage, and the collector would take a fifth of it.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from explorer.cli.program import run

    status = run(sys.argv[1:])
    gc.freeze()
    return status


def _exit_on_signal(number: int, _frame: object) -> "NoReturn":
    """Exits by an exception, as Ctrl-C does, so that tools are stopped and their files removed."""
    sys.exit(128 + number)
