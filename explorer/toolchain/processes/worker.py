"""Calls a function of this package in another Python process, which has a core of its own.

`multiprocessing` will not do: a fork is unsafe beside Polars' threads, and a spawn runs the user's
script again. The process sees only the standard library and this package, and so starts quickly.
"""

import gc
import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from importlib import import_module
from typing import Any

from explorer.model.version import PACKAGE_FOLDER
from explorer.toolchain.processes.cancellation import ends_within

_SERVE = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"


class Worker:
    """It ends once it is closed or dropped, or its parent is gone. Starting one raises OSError."""

    def __init__(self) -> None:
        process = subprocess.Popen(
            [sys.executable or "", "-P", "-S", "-c", _SERVE, PACKAGE_FOLDER.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        self._questions, self._answers = process.stdin, process.stdout
        self.close = weakref.finalize(self, _end, process)

    def ask(self, module: str, function: str, *arguments: object) -> None:
        with suppress(OSError):
            pickle.dump((module, function, arguments), self._questions)
            self._questions.flush()

    def answer(self) -> Any:
        """None if the function raised an error or the process died. It is then closed."""
        results = []

        def receive() -> None:
            with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
                results.append(pickle.load(self._answers))

        try:
            ends_within(receive)
        finally:
            if not results:
                self.close()
        return results[0] if results else None


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:
        pass  # Leaving the block closes the pipes, and waits.


def serve() -> None:
    gc.disable()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        module, function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(getattr(import_module(module), function)(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        gc.collect()
