"""Runs a build command with preload.c in its processes, and passes on signals and its status."""

import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.model.errors import InputError, ToolError
from explorer.model.settings import DEFAULT_TIMEOUT_SECONDS
from explorer.toolchain.llvm.discovery import EMBEDDED, find_compiler
from explorer.toolchain.processes.workspace import Workspace, workspace
from explorer.toolchain.recording.process_log import LOGGED_VARIABLES, Process, read_processes

_PARENT = "INLINE_EXPLORER_PARENT"
# The build's first program needs a parent that has the library too, since it may be static.
_ENV = "/usr/bin/env"
_PASSED_ON = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP")
_NO_RECORDING = "For CMake, Meson or Ninja, open the build folder, which needs no recording."


@dataclass(frozen=True)
class Trace:
    """What a build ran, and how it ended."""

    processes: list[Process]
    status: int
    """As a shell gives it: 128 and the signal's number, if one killed it."""
    was_killed: bool
    started_ns: int
    """By the clock that stamps files."""


def trace(command: Sequence[str]) -> Trace:
    """Runs the command to its end. A signal that came meanwhile is raised again after that."""
    if sys.platform != "linux" or platform.libc_ver()[0] != "glibc":
        raise ToolError("`record` works only on Linux with glibc", next_step=_NO_RECORDING)
    if "=" not in command[0] and not shutil.which(command[0]):
        raise InputError(
            "there is no such program, or it is not executable",
            place=command[0],
            next_step="Give the build command as separate words. For shell syntax: sh -c '...'",
        )
    received: list[int] = []
    with workspace(DEFAULT_TIMEOUT_SECONDS) as tools, ExitStack() as stack:
        log = tools.folder / "log"
        variables = _variables(_library(tools, log, stack))
        log.touch()
        tried = tools.run("env", [_ENV, _ENV, "--version"], environment=variables)
        if not (before := log.stat()).st_size:
            raise ToolError(
                "the library that watches the build could not be loaded",
                detail=tried.message,
                next_step=f"Set TMPDIR to a folder that is not mounted noexec.\n{_NO_RECORDING}",
            )
        status = _run(command, variables, received)
        logged = log.read_bytes() if log.exists() else None
    for number in received[:1]:
        signal.raise_signal(number)
    if logged is None:
        raise ToolError(
            "the build's commands were lost: the temporary folder was full, or was emptied",
            next_step="Set TMPDIR to another folder, and record a clean build.",
        )
    was_killed = status < 0 or bool(received)
    status = 128 - status if status < 0 else status
    return Trace(read_processes(logged), status, was_killed, before.st_mtime_ns)


def _library(tools: Workspace, log: Path, stack: ExitStack) -> str:
    """Builds preload.c, and returns the library's name for LD_PRELOAD."""
    zig = find_compiler(EMBEDDED, tools).executable
    code, library, libdl = (tools.folder / name for name in ("preload.o", "preload.so", "libdl.so"))
    name = str(library)
    if re.search(r"[\s:$]", name):  # LD_PRELOAD has no way to quote these.
        folder = os.open(tools.folder, os.O_RDONLY)
        stack.callback(os.close, folder)
        name = f"/proc/{os.getpid()}/fd/{folder}/{library.name}"
    macros = {
        "LOG": _c_string(str(log)),
        "LIBRARY": _c_string(name),
        "PARENT": _c_string(_PARENT),
        "VARIABLES": ",".join(_c_string(f"{variable}=") for variable in LOGGED_VARIABLES),
    }
    # `zig cc` brings glibc's headers. It would take seconds to link, as it builds its runtime.
    compile_it: list[str | Path] = [
        *(zig, "cc", "-target", f"{platform.machine()}-linux-gnu", "-O1", "-g0", "-fPIC", "-w"),
        *(f"-D{macro}={value}" for macro, value in macros.items()),
        *("-fno-stack-protector", "-c", Path(__file__).with_name("preload.c"), "-o", code),
    ]
    # Before glibc 2.34, dlsym is in libdl. Any library of that name will do to ask for it.
    link = (zig, "ld.lld", "-shared", "-Bsymbolic-functions", "-z", "now", code, "-o")
    private = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), "zig")
    private |= {"CPATH": "", "C_INCLUDE_PATH": "", "CCC_OVERRIDE_OPTIONS": "#"}
    inside = replace(tools, directory=tools.folder)  # zig cannot have a colon in its cache's path.
    for words in (compile_it, (*link, libdl, "-soname", "libdl.so.2"), (*link, library, libdl)):
        if (done := inside.run("zig", words, environment=private)).status:
            raise ToolError(
                "the library that watches the build could not be built",
                detail=done.message,
                next_step=_NO_RECORDING,
            )
    return name


def _c_string(text: str) -> str:
    plain = re.sub(rb"[^\w/.=-]", lambda byte: b"\\%03o" % byte[0][0], os.fsencode(text))
    return f'"{plain.decode()}"'


def _variables(library: str) -> dict[str, str]:
    added = {"LD_PRELOAD": library, "ASAN_OPTIONS": "verify_asan_link_order=0"}
    joined = {
        variable: ":".join(filter(None, (os.environ.get(variable), value)))
        for variable, value in added.items()
    }
    return joined | {_PARENT: "0" * 16}


def _run(command: Sequence[str], variables: Mapping[str, str], received: list[int]) -> int:
    sys.stdout.flush()
    # Descriptors stay open for the job server of an outer make.
    build = subprocess.Popen(
        [_ENV, "--", *command], env={**os.environ, **variables}, close_fds=False
    )
    with _signals_passed_to(build, received):
        return build.wait()


@contextmanager
def _signals_passed_to(build: subprocess.Popen[bytes], received: list[int]) -> Iterator[None]:
    def pass_on(number: int, _frame: object) -> None:
        received.append(number)
        if number not in (signal.SIGINT, signal.SIGQUIT) or not _has_the_terminal():
            build.send_signal(number)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _PASSED_ON):
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    stack.callback(signal.signal, number, signal.signal(number, pass_on))
        yield


def _has_the_terminal() -> bool:
    """Whether Ctrl-C reaches the build by itself, as a member of the foreground group."""
    with suppress(OSError), Path("/dev/tty").open("rb", buffering=0) as terminal:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return False
