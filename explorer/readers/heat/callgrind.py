"""Reads callgrind's output: the instructions run at each place, and the count of each call."""

import re
from collections import Counter
from collections.abc import Iterable

from explorer.model.errors import InputError, Notice
from explorer.model.observed.measured_run import Code, CountedCall, MeasuredRun

SIGN = re.compile(rb"\A\s*# callgrind format|^events: +\w.*\n(?:.*\n){0,20}?(?:ob|fl|fn)=", re.M)

_SETTING = re.compile(r"([a-z]+)(?:=|: *)(.*)")
_NUMBERED = re.compile(r"\((\d+)\)(?: (.*))?")
_REENTERED = re.compile(r"[^']*'\d+(?:'|$)")
# Each kind of name is numbered on its own, and spelled only the first time.
_NUMBERING = {
    **dict.fromkeys(("ob", "cob"), "object"),
    **dict.fromkeys(("fl", "fi", "fe", "cfi", "cfl", "jfi"), "file"),
    **dict.fromkeys(("fn", "cfn", "jfn"), "function"),
}
_UNKNOWN = "???"
_RECORD_AGAIN = "Record it again: valgrind --tool=callgrind --dump-instr=yes PROGRAM"


def read_callgrind(lines: Iterable[str], name: str) -> MeasuredRun:
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            reader.read(line.rstrip())
        except (ValueError, LookupError):
            if not line.endswith("\n"):
                break  # The file is cut, which the notice below says.
            message = f"callgrind writes no such line: {line.strip()[:60]!r}"
            raise InputError(message, place=f"{name}:{number}", next_step=_RECORD_AGAIN) from None
    total = reader.costs.total()
    notices = []
    if total < 0.99 * reader.announced:
        message = f"it is cut short, and has {total / reader.announced:.0%} of its run"
        notices.append(Notice(name, message, _RECORD_AGAIN))
    stacks: dict[tuple[Code, ...], int] = {
        (code,): cost for code, cost in reader.costs.items() if cost
    }
    return MeasuredRun(stacks, total, tuple(reader.calls), notices=tuple(notices))


class _Reader:
    """The format's state: each line is relative to the names and positions before it."""

    def __init__(self) -> None:
        self.costs: Counter[Code] = Counter()
        self.calls: list[CountedCall] = []
        self.announced = 0
        self._names: dict[tuple[str, str], str] = {}
        self._now: dict[str, str] = {}
        self._position = {"line": 0}
        self._event = 0
        self._call: tuple[int, dict[str, int]] | None = None

    def read(self, line: str) -> None:
        if not line or line[0] == "#":
            return
        if line[0] in "0123456789+-*":
            self._cost(line.split())
            return
        if not (setting := _SETTING.fullmatch(line)):
            raise ValueError
        key, value = setting.groups()
        if key in _NUMBERING:
            self._name(key, value)
        elif key == "calls":
            count, *target = value.split()
            self._call = _natural(count), self._moved(target)
        elif key == "positions":
            self._position = dict.fromkeys(value.split(), 0)
        elif key == "events":
            self._event = value.split().index("Ir") if "Ir" in value.split() else 0
        elif key == "summary":
            self.announced += _natural(value.split()[self._event])

    def _name(self, key: str, value: str) -> None:
        if numbered := _NUMBERED.fullmatch(value):
            number = _NUMBERING[key], numbered[1]
            value = self._names[number] = numbered[2] or self._names[number]
        self._now[{"fi": "fl", "fe": "fl", "cfl": "cfi"}.get(key, key)] = value

    def _moved(self, words: list[str]) -> dict[str, int]:
        return {
            kind: last if word == "*" else int(word, 0) + (last if word[0] in "+-" else 0)
            for (kind, last), word in zip(self._position.items(), words, strict=False)
        }

    def _cost(self, words: list[str]) -> None:
        if len(words) < len(self._position):
            raise ValueError
        now, self._position = self._now, self._moved(words)
        costs = words[len(self._position) + self._event :]
        cost = _natural(costs[0]) if costs else 0
        here = _code(now.get("ob"), now["fn"], now.get("fl"), self._position)
        if self._call is None:
            self.costs[here] += cost
            return
        (count, target), self._call = self._call, None
        binary, file = now.pop("cob", now.get("ob")), now.pop("cfi", now.get("fl"))
        callee = _code(binary, now["cfn"], file, target)
        # The first call into a shared library is listed twice: once for looking the callee up.
        count = 0 if callee.function.startswith("_dl_runtime_resolve") else count
        self.calls.append(CountedCall(here, callee, count, cost))


def _code(binary: str | None, function: str, file: str | None, position: dict[str, int]) -> Code:
    """A place. After a quote in a name comes the depth of recursion, or a caller's name."""
    return Code(
        None if binary == _UNKNOWN else binary,
        function.partition("'")[0] or function,
        position.get("instr"),
        file=None if file == _UNKNOWN else file,
        line=position.get("line", 0),
        is_reentry=bool(_REENTERED.match(function)),
    )


def _natural(word: str) -> int:
    if not 0 <= (number := int(word)) < 2**63:
        raise ValueError
    return number
