"""Reads the samples in the text that `perf script` prints, with or without call stacks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from explorer.model.errors import Notice
from explorer.model.observed.measured_run import Code, MeasuredRun

UNKNOWN = "[unknown]"
_INLINED = "inlined"
# A name may hold spaces, and may itself be a hexadecimal number, such as `add`.
_FRAME = re.compile(r"(.*\s)?([0-9a-f]{1,16}) ([^\s(].*|\(anonymous .*)")
_OFFSET = re.compile(r"\+0x([0-9a-f]{1,16})$")
_EVENT = re.compile(r"(?:^|\s)(?:(\d{1,20}) +)?([A-Za-z][^\s]{0,200}):\s*$")
_OF_ONE_KIND_OF_CORE = re.compile(r"^cpu_\w+/([^/]*)/.*")
_LONGEST_LINE = 1 << 16

_Frame = tuple[Code, bool]
"""A frame, and whether perf marked it as inlined into the next."""


def read_perf_script(lines: Iterable[str], name: str) -> MeasuredRun:
    """The samples of the event that has the most. There are none if the text is something else."""
    by_event: dict[str, Counter[tuple[_Frame, ...]]] = defaultdict(Counter)
    samples: Counter[str] = Counter()
    for header, frames in _samples(lines):
        found = _EVENT.search(header[-256:])
        event = _OF_ONE_KIND_OF_CORE.sub(r"\1", found[2]) if found else ""
        by_event[event][frames] += int(found[1] or 1) if found else 1
        samples[event] += 1
    if not samples:
        return MeasuredRun({}, 0)
    ((event, size),) = samples.most_common(1)
    stacks: Counter[tuple[Code, ...]] = Counter()
    for frames, cost in by_event[event].items():
        stacks[tuple(_physical(frames))] += cost
    step = "To rank by another, record only that: perf record -e EVENT"
    notice = Notice(name, f"it has {len(samples)} events, and only {event} is used", step)
    return MeasuredRun(+stacks, size, notices=(notice,) if len(samples) > 1 else ())


def _samples(lines: Iterable[str]) -> Iterator[tuple[str, tuple[_Frame, ...]]]:
    """Each sample's header and frames. A stack follows its header, a frame to an indented line."""
    parsed = lru_cache(1 << 18)(_frame)
    header = ""
    stack: list[_Frame] = []
    for line in lines:
        line = line.rstrip()
        if len(line) > _LONGEST_LINE or line.startswith("#") or "PERF_RECORD_" in line:
            continue
        is_indented = line.startswith(" ") and not line.endswith(":")
        if line.startswith("\t") or (is_indented and (stack or header.endswith(":"))):
            if found := parsed(line):
                stack.append(found)
            elif stack and line.endswith(f"({_INLINED})"):  # From `-F +srcline`.
                stack[-1] = stack[-1][0], True
            continue
        if stack:
            yield header, tuple(stack)
            stack = []
        before, colon, rest = line.rpartition(": ")
        header = line
        if not line.endswith(":") and (found := parsed(rest)):
            yield before + colon, (found,)
    if stack:
        yield header, tuple(stack)


def _frame(text: str) -> _Frame | None:
    """Reads `ADDRESS NAME+0xOFFSET (BINARY)`, of which the offset and the binary may be missing."""
    binary = None
    start = max(text.rfind(f" ({sign}") for sign in ("/", "[", f"{_INLINED})"))
    if start >= 0 and text.endswith(")"):
        text, binary = text[:start], text[start + 2 : -1].removesuffix(" (deleted)")
    if not (found := _FRAME.fullmatch(text)):
        return None
    function, offset = found[3], _OFFSET.search(found[3])
    code = Code(
        None if binary == _INLINED else binary,
        function[: offset.start()] if offset else function,
        int(found[2], 16),
        int(offset[1], 16) if offset else None,
    )
    return code, binary == _INLINED


def _physical(frames: Sequence[_Frame]) -> Iterator[Code]:
    """The frames of real functions. A caller's address is moved from its return into its call."""
    inner: Code | None = None
    for at, (code, is_inlined) in enumerate(frames):
        if is_inlined and at + 1 < len(frames) and frames[at + 1][0].address == code.address:
            continue
        # The kernel interrupts a program anywhere, and not in a call.
        if inner and inner.is_kernel == code.is_kernel and code.address and code.offset != 0:
            code = code._replace(address=code.address - 1, offset=code.offset and code.offset - 1)
        yield code
        inner = code
