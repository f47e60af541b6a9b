"""Finds the sites of a build that a place in the measured program belongs to."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.heat.printed_names import PrintedNames, aliased, last_name
from explorer.analysis.sites.standard_library import is_prebuilt
from explorer.model.observed.measured_run import Code, SourceFrame
from explorer.model.records import NO_CALL, Verdict

_Item = TypeVar("_Item")
Shares = dict[int, float]
"""A fraction for each of some sites, by their positions in the table."""
# How sure a function makes it that a binary is the build's. Other linkages make it surest.
_CLAIMS = {"available_externally": 0, "linkonce_odr": 1, "linkonce": 1, "weak_odr": 1, "weak": 1}
_SUREST = 2


class Call(NamedTuple):
    """A site. One that is partly inlined is both inlined and left."""

    at: int
    function: str
    callee: str | None
    line: int
    column: int
    is_inlined: bool
    is_left: bool
    estimate: float


class Located(NamedTuple):
    """A place in machine code, in the build's terms. A list has several if the run cannot tell."""

    holders: Sequence[str]
    """The function whose machine code it is. Empty if that is not the build's."""
    path: Sequence[Shares]
    """The inlined calls that lead from there to the place, outermost first."""
    lines: Sequence[tuple[Sequence[str], int]]
    """The function and the line at each depth of inlining, outermost first."""
    column: int = 0
    is_exact: bool = True
    fits: bool = True
    """Whether the build's verdicts and lines allow such code."""


class SiteIndex:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        apart = findings.told_apart
        columns = (
            *("function", "callee", pl.col("line", "column").fill_null(0)),
            pl.col("verdict").is_in([Verdict.INLINED.value, Verdict.PARTLY.value]),
            *("stands", pl.col("estimate").clip(1e-9)),
        )
        is_call = ~pl.col("reason").is_in(NO_CALL).fill_null(False)
        rows = apart.sites.with_row_index().filter(is_call).select("index", *columns)
        bodies = apart.functions.filter("defined")
        self._claims: dict[str, int] = {}
        for symbol, linkage in bodies.select("symbol", "linkage").iter_rows():
            self._claims[symbol] = max(self._claims.get(symbol, 0), _CLAIMS.get(linkage, _SUREST))
        unseen = set(rows["callee"].drop_nulls()) - self._claims.keys()
        aliases = {f: target for f in unseen if (target := aliased(f)) in self._claims}
        rows = rows.with_columns(pl.col("callee").replace(aliases))
        self.calls = {row[0]: Call(*row) for row in rows.iter_rows()}
        self.made_by: dict[str, list[Call]] = defaultdict(list)
        self.made_to: dict[str | None, list[Call]] = defaultdict(list)
        self._on_line: dict[tuple[str, int], list[Call]] = defaultdict(list)
        for call in self.calls.values():
            self.made_by[call.function].append(call)
            self.made_to[call.callee].append(call)
            self._on_line[call.function, call.line].append(call)
        homes = bodies.select("symbol", "file", "line").iter_rows()
        self._homes = {symbol: (_base(file), line or 0) for symbol, file, line in homes if file}
        inlined = (call.callee for call in self.calls.values() if call.is_inlined and call.callee)
        self._names = PrintedNames((*bodies["symbol"], *self.made_by, *inlined))
        emitted = apart.functions.group_by("symbol").agg(pl.col("calls_left").count())
        self._bodiless = set(
            emitted.filter(calls_left=0)["symbol"] if emitted["calls_left"].sum() else ()
        )
        self.inlined_into = cache(self._inlined_into)
        self.locate = cache(self._locate)
        self._ways_to = cache(self._find_ways_to)

    def has_function(self, printed: str) -> bool:
        return bool(self._names.symbols(printed))

    def claim(self, printed: str) -> int:
        """How sure it is that a binary with this function is the build's. 0 is no sign at all."""
        symbols = self._names.symbols(printed)
        claims = (min(self._claims.get(f, 1), _SUREST - is_prebuilt(f)) for f in symbols)
        return max(claims, default=0)

    def callees_named(self, printed: str) -> Sequence[str]:
        """The symbols by which the build calls a function that may be outside it."""
        return self._callee_names.symbols(printed)

    @cached_property
    def _callee_names(self) -> PrintedNames:
        return PrintedNames(filter(None, self.made_to))

    def _locate(self, code: Code) -> Located:
        file = _base(code.frames[0].file if code.frames else code.file)
        holders = _best(
            self._names.symbols(code.function), lambda f: self._homes.get(f, ("",))[0] == file
        )
        if not holders or code.is_foreign:
            return Located((), (), ())
        found = (
            self._by_frames(holders, code.frames) if code.frames else self._by_line(holders, code)
        )
        is_gone = all(f in self._bodiless and self.made_to.get(f) for f in holders)
        return found._replace(
            is_exact=found.is_exact and len(holders) == 1, fits=found.fits and not is_gone
        )

    def _by_frames(self, holders: Sequence[str], frames: Sequence[SourceFrame]) -> Located:
        """Follows an inline stack inwards, since only the outermost function's symbol is sure."""
        functions, path, lines, fits = holders, [], [], True
        for frame, inner in pairwise(frames):
            lines.append((functions, frame.line))
            name = last_name(inner.function)
            here = self._at(functions, frame.line)
            named = [call for call in here if call.callee and last_name(call.callee) == name]
            calls = _best(named, lambda call: call.column == frame.column)  # noqa: B023
            calls = _best(calls, lambda call: call.callee == inner.function)  # noqa: B023
            if not calls:
                # A pass merged the call with another, or the source has changed since.
                made = (call for f in functions for call in self.made_by.get(f, ()))
                calls = [call for call in made if call.callee and last_name(call.callee) == name]
                fits &= not (calls and frame.line and all(call.line for call in calls))
            calls = _best(calls, lambda call: call.is_inlined)
            fits &= all(call.is_inlined for call in calls)
            path.append(shared_out(calls))
            callees = list(dict.fromkeys(call.callee for call in calls if call.callee))
            functions = callees or self._names.symbols(inner.function)
        lines.append((functions, frames[-1].line))
        fits &= not (functions and all(self._starts_after(f, frames[-1]) for f in functions))
        is_exact = all(len(shares) < 2 for shares in path)
        return Located(holders, path, lines, frames[-1].column, is_exact, fits)

    def _starts_after(self, function: str, frame: SourceFrame) -> bool:
        """Whether a C function cannot have this line. A constructor or a Rust macro can."""
        file, start = self._homes.get(function, ("", 0))
        return function[:1].isalpha() and file == _base(frame.file) and 0 < frame.line < start

    def _by_line(self, holders: Sequence[str], code: Code) -> Located:
        """With only its innermost line, a place is in the inlined function that starts above it."""
        inside = dict.fromkeys(f for holder in holders for f in self.inlined_into(holder))
        homes = {f: self._homes[f] for f in inside if f in self._homes}
        file = _base(code.file)
        starts = {f: at for f, (own, at) in homes.items() if own == file and at <= code.line}
        nearest = max(starts.values(), default=None)
        functions = [f for f, at in starts.items() if at == nearest] or holders
        # The calls after a lambda are its function's, though the lambda starts nearer.
        if not self._at(functions, code.line) and code.line:
            functions = [f for f in starts if self._at([f], code.line)] or functions
        ways: Shares = defaultdict(float)
        for function in functions:
            for at, share in self._ways_to(holders[0], function).items():
                ways[at] += share / len(functions)
        last = {at: share for at, share in ways.items() if self.calls[at].callee in functions}
        path = [{at: share for at, share in ways.items() if at not in last}, last] if ways else []
        is_exact = all(share > 0.999 for share in ways.values())
        return Located(holders, path, [(functions, code.line)], 0, is_exact)

    def _find_ways_to(self, holder: str, function: str) -> Shares:
        """How the copies of a function in `holder` divide among the calls that put them there."""
        inside = self.inlined_into(holder)
        order = {f: at for at, f in enumerate(inside)}
        reaching = {function: 1.0}
        ways: Shares = {}
        for callee in reversed(inside):
            if callee in reaching:
                made = self.made_to.get(callee, ())
                calls = [
                    c
                    for c in made
                    if c.is_inlined and order.get(c.function, len(order)) < order[callee]
                ]
                for at, share in shared_out(calls).items():
                    ways[at], caller = share * reaching[callee], self.calls[at].function
                    reaching[caller] = reaching.get(caller, 0) + ways[at]
        return ways

    def _inlined_into(self, holder: str) -> Sequence[str]:
        """The function and all that were inlined into it, each before those inlined into it."""
        seen, finished = {holder}, []
        path = [(holder, iter(self.made_by.get(holder, ())))]
        while path:
            call = next(path[-1][1], None)
            if call is None:
                finished.append(path.pop()[0])
            elif call.is_inlined and call.callee and call.callee not in seen:
                seen.add(call.callee)
                path.append((call.callee, iter(self.made_by.get(call.callee, ()))))
        return finished[::-1]

    def calls_at(self, place: Located, callee: Code) -> tuple[Sequence[Call], bool]:
        """The sites that a call instruction may be, and whether the build allows such a call."""
        if not place.holders:
            return (), True
        functions, line = place.lines[-1]
        targets, name = self.locate(callee).holders, last_name(callee.function)

        def is_to_callee(call: Call) -> bool:
            return call.callee is not None and last_name(call.callee) == name

        here = self._at(functions, line) if line else []
        calls: Sequence[Call] = [call for call in here if is_to_callee(call)]
        # An indirect call, an alias, or a callee that went on to this one by a tail call.
        if not calls and place.column:
            calls = [call for call in here if call.is_left and call.column == place.column]
        calls = calls or [call for call in here if call.callee is None]
        if not calls and not targets:
            calls = [call for call in here if call.callee and not self.has_function(call.callee)]
        is_placed = bool(calls)
        calls = calls or [call for call in self.left_in(place.holders) if is_to_callee(call)]
        calls = _best(calls, lambda call: call.callee in targets)
        calls = _best(calls, lambda call: call.column == place.column)
        calls = _best(calls, lambda call: call.is_left)
        has_moved = not is_placed and line and calls and all(call.line for call in calls)
        # Callgrind sees every call, so one that no site of the function can be is out of place.
        if targets and callee.line and not calls:
            return (), any(call.callee is None for call in self.left_in(place.holders))
        return calls, not has_moved and all(call.is_left for call in calls)

    def left_in(self, holders: Iterable[str]) -> list[Call]:
        """The calls that these functions' machine code makes."""
        inside = dict.fromkeys(f for holder in holders for f in self.inlined_into(holder))
        return [call for f in inside for call in self.made_by.get(f, ()) if call.is_left]

    def _at(self, functions: Iterable[str], line: int) -> list[Call]:
        return [call for f in functions for call in self._on_line.get((f, line), ())]


def shared_out(calls: Collection[Call], weight: Callable[[Call], float] | None = None) -> Shares:
    """Fractions that add up to 1: by weight, or where none has any, by the static estimate."""
    weights = {call.at: own for call in calls if weight and (own := weight(call))}
    weights = weights or {call.at: call.estimate for call in calls}
    total = sum(weights.values())
    return {at: own / total for at, own in weights.items()}


def _best(items: Sequence[_Item], is_better: Callable[[_Item], bool]) -> Sequence[_Item]:
    return items if len(items) < 2 else [item for item in items if is_better(item)] or items


def _base(file: str | None) -> str:
    return posixpath.basename((file or "").replace("\\", "/"))
