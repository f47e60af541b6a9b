"""The entry point: sets up the process's streams, signals and garbage collector."""

# Ctrl-C can come during any import, so all but this built-in one are made where it is caught.
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_INTERRUPTED = 130


def main() -> "NoReturn":
    sys.unraisablehook = _interrupt_again
    try:
        status = _set_up_and_run()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except RuntimeError as error:  # Python 3.11 wraps a Ctrl-C that comes while it makes a class.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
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


def _interrupt_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """Repeats a Ctrl-C that came in a finaliser, such as an import's, where Python drops it."""
    import _thread

    if unraisable.exc_type is KeyboardInterrupt:
        _thread.start_new_thread(_thread.interrupt_main, ())
    else:
        sys.__unraisablehook__(unraisable)


def _exit_on_signal(number: int, _frame: object) -> "NoReturn":
    """Exits by an exception, as Ctrl-C does, so that tools are stopped and their files removed."""
    sys.exit(128 + number)
