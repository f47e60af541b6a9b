"""Reads the reports of LLVM's `print<inline-cost>` pass."""

import re
from collections import defaultdict
from dataclasses import dataclass

_HEADING = re.compile(r"^ +Analyzing call of (.*)\.\.\. \(caller:(.*)\)$", re.MULTILINE)
_NOTE = re.compile(
    r"^; (?:No analysis for the instruction|cost before = (-?\d+), .*?cost delta = (-?\d+))(.*)",
    re.MULTILINE,
)
_TOTAL = re.compile(r"^ +Cost: (-?\d+)$", re.MULTILINE)


@dataclass(frozen=True)
class Report:
    start: int
    total: int
    costs: tuple[int | None, ...]
    """The cost of each instruction of the callee; None if it was not visited."""
    folded: tuple[bool, ...]


def report_texts(text: str) -> dict[tuple[str, str], list[str]]:
    """The text of each call's report, by caller and callee, in the order of the calls."""
    _, *parts = _HEADING.split(text)
    reports = defaultdict(list)
    for callee, caller, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        reports[_symbol(caller), _symbol(callee)].append(body)
    return reports


def read_report(text: str) -> Report | None:
    total, notes = _TOTAL.search(text), _NOTE.findall(text)
    start = next((int(before) for before, _, _ in notes if before), None)
    if total is None or start is None:
        return None
    costs = tuple(int(delta) if delta else None for _, delta, _ in notes)
    return Report(start, int(total[1]), costs, tuple("simplified to" in n[2] for n in notes))


def _symbol(name: str) -> str:
    return name.removeprefix("\x01")
