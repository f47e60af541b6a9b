"""Reads the log that preload.c writes: each program that a build started."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

LOGGED_VARIABLES = (
    *("PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH"),
    *("LIBRARY_PATH", "SDKROOT", "CCC_OVERRIDE_OPTIONS"),
)
"""PATH, and the variables that change a compile or a link. No other is ever read."""


@dataclass
class Process:
    id: int
    parent: int
    """The id of the program that started it, or that it replaced by an exec."""
    directory: str
    words: list[str]
    variables: dict[str, str]
    response_files: dict[str, str]
    """The text of each, by the name that follows its `@`."""
    failed: bool = False


def read_processes(log: bytes) -> list[Process]:
    """The programs, in the order in which they started."""
    processes: dict[int, Process] = {}
    for end, fields in _entries(log):
        process = Process(end, 0, "", [], {}, {})
        name = ""
        for field in fields:
            match field[0], field[1:]:
                case "W", word:
                    process.words.append(word)
                case "P", parent if parent.isdecimal():
                    process.parent = int(parent)
                case "D", directory:
                    process.directory = directory
                case "V", setting:
                    variable, _, value = setting.partition("=")
                    process.variables[variable] = value
                case "@", file:
                    name = file
                case "T", text:
                    process.response_files[name] = text
                case "F", failed if int(failed) in processes:
                    processes[int(failed)].failed = True
        if process.words:
            processes[end] = process
    return list(processes.values())


def _entries(log: bytes) -> Iterator[tuple[int, list[str]]]:
    start = 0
    while (end := log.find(b"\0\0", start)) >= 0:
        yield end + 2, os.fsdecode(log[start:end]).split("\0")
        start = end + 2
