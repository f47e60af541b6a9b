"""Calls a function of this package in another Python process, which has a core of its own.

`multiprocessing` will not do: a fork is unsafe beside Polars' threads, and a spawn runs the user's
script again. The process runs no start-up hook and imports no large library, so it starts quickly.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from importlib import import_module
from typing import Any

from explorer.model.version import PACKAGE_FOLDER
from explorer.toolchain.processes.cancellation import ends_within

_SERVE = f"import sys; sys.path += sys.argv[1:]; from {__name__} import serve; serve()"


class Worker:
    """A Python process that runs functions on request. Starting one can raise OSError.

    It ends once it is closed or dropped, or its parent is gone.
    """

    def __init__(self) -> None:
        paths = dict.fromkeys([str(PACKAGE_FOLDER.parent), *filter(os.path.isabs, sys.path)])
        self._command = [sys.executable or "", "-P", "-S", "-c", _SERVE, *paths]
        process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        self._questions, self._answers = process.stdin, process.stdout
        self.close = weakref.finalize(self, _end, process)

    def ask(self, module: str, function: str, *arguments: object) -> None:
        """Starts `module.function(*arguments)` in the worker."""
        self._asked = f"{function}({', '.join(map(str, arguments))})", time.perf_counter()
        with suppress(OSError):
            pickle.dump((module, function, arguments), self._questions)
            self._questions.flush()

    def answer(self) -> Any:
        """Waits for the result. If the function or the process failed, closes and returns None."""
        # The worker imports this module too, and has no use for logging.
        from explorer.toolchain.processes.tool_log import log_run

        results = []

        def receive() -> None:
            with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
                results.append(pickle.load(self._answers))

        try:
            ends_within(receive)
        finally:
            if not results:
                self.close()
            call, started = self._asked
            outcome = "answered" if results else "failed"
            outcome = f"{call} {outcome}, {time.perf_counter() - started:.2f} s"
            log_run("Python worker", self._command, {}, None, outcome)
        return results[0] if results else None


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:
        pass  # Leaving the block closes the pipes, and waits.


def serve() -> None:
    """The worker's main loop: reads pickled calls on stdin, and writes their results to stdout."""
    gc.disable()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        module, function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(getattr(import_module(module), function)(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        gc.collect()
