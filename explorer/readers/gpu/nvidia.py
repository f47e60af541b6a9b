"""Reads kernels' resources from `ptxas -v`, `nvlink -v` and a cubin, and launch bounds from PTX."""

import io
import math
import re
import struct
from dataclasses import dataclass, field
from typing import NamedTuple

_EVENT = re.compile(
    r"Compiling entry function '(?P<entry>[^']+)'"
    r"|Function properties for '(?P<linked>[^']+)'"
    r"|Function properties for (?P<function>\S+)\s+(?:ptxas +\. +)?"
    r"(?P<frame>\d+) bytes stack frame, (?P<stores>\d+) bytes spill stores"
    r"|[Uu]sed (?P<registers>\d+) registers(?P<rest>.*)"
)
_STACK = re.compile(r"(\d+) (?:bytes cumulative )?stack")
_SHARED = re.compile(r"(\d+) bytes smem")
_ENTRY = re.compile(r"^(?:\.\w+ )*\.entry ([^\s(]+)([^{;]*)\{", re.MULTILINE)
_THREADS = re.compile(r"^\.(max|req)ntid ([\d, ]+)", re.MULTILINE)
_SHARED_BY_MODULE = re.compile(r"^(?:\.(?:visible|weak|common) )?\.shared ", re.MULTILINE)
_SIZED, _REGISTER_COUNT = 4, 0x2F


class Frame(NamedTuple):
    bytes: int
    spill_stores: int


@dataclass
class Entry:
    registers: int = 0
    stack_bytes: int = 0
    shared_bytes: int = 0
    frames: dict[str, Frame] = field(default_factory=dict)
    """Its own, and that of each function that was compiled with it."""


class Report(NamedTuple):
    entries: dict[str, Entry]
    frames: dict[str, Frame]
    """By function. It holds for relocatable code, in which each is compiled once."""


class Threads(NamedTuple):
    """A kernel's launch bounds."""

    most: int | None = None
    required: int | None = None


def read_report(printed: str) -> Report:
    report, entry, name = Report({}, {}), Entry(), None
    for event in _EVENT.finditer(printed):
        if event["entry"] or event["linked"]:
            name = event["entry"] or event["linked"]
            entry = report.entries[name] = Entry()
        elif function := event["function"]:
            frame = report.frames[function] = Frame(int(event["frame"]), int(event["stores"]))
            entry.frames.setdefault(function, frame)
            if function == name:
                entry.stack_bytes = frame.bytes
        else:
            stack, shared = (own.search(event["rest"]) for own in (_STACK, _SHARED))
            entry.registers = int(event["registers"])
            entry.stack_bytes = max(entry.stack_bytes, int(stack[1]) if stack else 0)
            entry.shared_bytes = int(shared[1]) if shared else 0
    return report


def launch_bounds(ptx: str) -> dict[str, Threads]:
    """Those of every kernel."""
    found = {}
    for name, header in _ENTRY.findall(ptx):
        sizes = {k: math.prod(map(int, each.split(","))) for k, each in _THREADS.findall(header)}
        found[name] = Threads(sizes.get("max"), sizes.get("req"))
    return found


def has_module_shared(ptx: str) -> bool:
    """Whether shared memory is declared outside functions. Only a link assigns that to kernels."""
    return _SHARED_BY_MODULE.search(ptx) is not None


def function_registers(cubin: bytes) -> dict[str, int]:
    """Each function's own registers in relocatable code, which no log lists."""
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile
    from elftools.elf.sections import SymbolTableSection

    counts, at = {}, 0
    try:
        file = ELFFile(io.BytesIO(cubin))
        section, symbols = map(file.get_section_by_name, (".nv.info", ".symtab"))
        data = section.data() if section else b""
        while at < len(data) and isinstance(symbols, SymbolTableSection):
            form, attribute, size = struct.unpack_from("<BBH", data, at)
            if (form, attribute) == (_SIZED, _REGISTER_COUNT):
                symbol, count = struct.unpack_from("<II", data, at + 4)
                counts[symbols.get_symbol(symbol).name] = count
            at += 4 + size * (form == _SIZED)
    except (ELFError, struct.error):  # The format is NVIDIA's own. Without it the bound is looser.
        return {}
    return counts
