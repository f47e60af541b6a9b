"""Turns an observed run of MLIR's inliner into the tables of decisions, calls and functions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explorer.inliners.mlir.bodies import Function, functions_in
from explorer.inliners.mlir.reasons import Cause
from explorer.inliners.mlir.rounds import Judgement, Replay
from explorer.model.errors import Notice
from explorer.model.observed.mlir_inliner import (
    ALWAYS,
    NEVER,
    Mark,
    Observation,
    Op,
    SymbolPath,
    Tags,
)
from explorer.model.records import Inliner, Origin, Unjudged
from explorer.model.schemas import CALLS, FUNCTIONS, JUDGEMENTS, UnitTables, named_table
from explorer.model.text import counted

_LOOPS = frozenset(
    {"scf.for", "scf.while", "scf.parallel", "scf.forall", "affine.for", "affine.parallel"}
    | {"linalg.generic", "fir.do_loop"}
)
_UNSEEN = "The caller was deleted before the tool printed it, so the counts give this verdict."
_Row = dict[str, object]


@dataclass(frozen=True)
class _InputCall:
    """A call as it was in the inliner's input."""

    number: int
    function: Function
    op: Op
    loop_depth: int
    ordinal: int


def tabulate(seen: Observation) -> UnitTables:
    functions, judgements, unused = [], list[Judgement](), set()
    for run in seen.runs:
        own = list(functions_in(run.before))
        replay = Replay(run, own, seen)
        functions += own
        judgements += replay.judgements()
        unused |= replay.unused
    tables = _Tables(seen, functions)
    rows = list(tables.judgements(judgements))
    return UnitTables(
        seen.unit,
        tuple(tables.notices(rows)),
        named_table(JUDGEMENTS, rows),
        named_table(CALLS, tables.calls({row["call"] for row in rows}, unused)),
        named_table(FUNCTIONS, tables.functions()),
    )


class _Tables:
    def __init__(self, seen: Observation, functions: Sequence[Function]) -> None:
        self._seen, self._unit = seen, seen.unit.name
        self._names = _names(functions)
        final = {op.key: op for run in seen.runs for op in run.after.inside() if op.is_function}
        self._left = {f: list(_calls(final[f.op.key])) for f in functions if f.op.key in final}
        self._written: dict[int, _InputCall] = {}
        twins: Counter[object] = Counter()
        for function in functions:
            for op, depth in _calls(function.op):
                if op.tags and op.tags[0] not in self._written:
                    key = function, op.callee, self._place(op.tags)
                    own = _InputCall(len(self._written), function, op, depth, twins[key])
                    self._written[op.tags[0]] = own
                    twins[key] += 1
        self._twins = twins

    def judgements(self, judgements: Sequence[Judgement]) -> Iterator[_Row]:
        """A row for each decision. A refusal that later rounds only repeat is listed once."""
        left = {(f, op.tags) for f, calls in self._left.items() for op, _ in calls}
        origins_left = {tags[:1] for _, tags in left}
        latest: dict[tuple[Function, Tags], _Row] = {}
        rows = []
        for judgement in judgements:
            written = self._written.get(judgement.tags[0]) if judgement.tags else None
            if written is None:
                continue
            row = self._judgement(judgement, written)
            copy = judgement.caller, judgement.tags
            if row["reason"] == Cause.NO_BODY:  # As in LLVM's remarks, its copies are not listed.
                copy = written.function, written.op.tags
                row["stands"] = judgement.tags[:1] in origins_left
            else:
                row["stands"] = not judgement.inlined and copy in left
            if (earlier := latest.get(copy)) and not earlier["inlined"]:
                if all(earlier[key] == row[key] for key in ("reason", "ratio")):
                    continue
                earlier["stands"] = False
            latest[copy] = row
            rows.append(row)
        yield from rows

    def _judgement(self, judgement: Judgement, written: _InputCall) -> _Row:
        limit = self._seen.limit
        cause = _cause(judgement, limit)
        is_counted = cause in (Cause.WITHIN, Cause.TOO_LARGE)
        ratio = judgement.ratio if is_counted else None
        notes = [judgement.obstacle.detail] if judgement.obstacle else []
        if is_counted:
            notes.append(
                f"In round {judgement.round}: {counted(judgement.callee_ops or 0, 'op')} × 100 / "
                f"{counted(judgement.caller_ops or 0, 'op')} = {ratio}."
            )
        notes += [judgement.asked] * (cause is Cause.DIALECT)
        notes += [_UNSEEN] * (not judgement.is_seen and not judgement.obstacle)
        place = self._place(written.op.tags)
        # A call that became direct comes after those that were written so.
        direct = self._twins[written.function, judgement.path, place] * (not written.op.callee)
        return {
            **dict(zip(("file", "line", "column"), place, strict=True)),
            **dict(zip(("site_file", "site_line", "site_column"), place, strict=True)),
            "unit": self._unit,
            "caller": self._names[judgement.caller],
            "callee": self._callee(judgement.caller, judgement.path),
            "function": self._names[written.function],
            "ordinal": written.ordinal + direct,
            "call": written.number,
            "chain": [self._frame(self._written[t]) for t in judgement.tags if t in self._written],
            "inlined": judgement.inlined,
            "inliner": Inliner.MLIR.value,
            "origin": Origin.DERIVED.value,
            "binding": True,
            "reason": cause.value,
            "note": " ".join(filter(None, notes)) or None,
            "ratio": ratio,
            "limit": limit,
            "round": judgement.round,
            "cost": ratio,
            "threshold": None if ratio is None else limit,
        }

    def _frame(self, written: _InputCall) -> _Row:
        _, line, column = self._place(written.op.tags)
        start = self._place(written.function.op.tags)[1]
        return {
            "function": self._names[written.function],
            "line_offset": line - start if line and start else 0,
            "column": column or 0,
            "discriminator": written.ordinal,
        }

    def calls(self, judged: set[object], unused: set[Function]) -> Iterator[_Row]:
        left = [op for calls in self._left.values() for op, _ in calls]
        indirect = {op.tags[:1] for op in left if not op.callee}
        direct = {op.tags[:1] for op in left if op.callee}
        for written in self._written.values():
            op, name, why = written.op, self._names[written.function], None
            if op.tags[:1] in indirect:
                why = Unjudged.INDIRECT
            elif written.number not in judged:
                why = Unjudged.UNUSED_CALLER if written.function in unused else Unjudged.REMOVED
                is_silent = op.tags[:1] in direct and written.function not in unused
                why = Unjudged.SILENT if is_silent else why
            yield {
                **dict(zip(("file", "line", "column"), self._place(op.tags), strict=True)),
                "unit": self._unit,
                "call": written.number,
                "caller": name,
                "function": name,
                "cold": False,
                "ends_unreachable": False,
                "loop_depth": written.loop_depth,
                "callee": self._callee(written.function, op.callee),
                "ordinal": written.ordinal,
                "attributes": sorted(op.marks),
                "unjudged": why and why.value,
            }

    def functions(self) -> Iterator[_Row]:
        uses = Counter(self._callee(w.function, w.op.callee) for w in self._written.values())
        for function, name in self._names.items():
            file, line, _ = self._place(function.op.tags)
            marks, left = function.op.marks, self._left.get(function)
            is_private = Mark.DISCARDABLE in marks and function.is_defined
            yield {
                "unit": self._unit,
                "symbol": name,
                "file": file,
                "line": line,
                "defined": function.is_defined,
                "linkage": "private" if is_private else "external",
                "attributes": sorted(marks - {Mark.DISCARDABLE}),
                "blocks": len(function.op.regions[0]),
                "uses": uses[name],
                "calls_left": None
                if left is None or not function.is_defined
                else [self._callee(function, op.callee) for op, _ in left],
            }

    def notices(self, rows: Sequence[_Row]) -> Iterator[Notice]:
        outside = sum(1 for run in self._seen.runs for _ in _calls(run.before))
        if outside:
            yield Notice(
                self._unit,
                f"{counted(outside, 'call is', 'calls are')} outside any function, and not listed",
            )
        if count := sum(row["reason"] in (Cause.UNCOUNTED, Cause.UNEXPLAINED) for row in rows):
            yield Notice(
                self._unit,
                f"the ratio of {counted(count, 'decision')} is unexplained: the op counts at that "
                "moment could not be had exactly",
                "The verdicts are still the tool's own.",
            )

    def _callee(self, caller: Function, path: SymbolPath | None) -> str | None:
        known = caller.neighbours.get(path or ())
        return self._names[known] if known else "::".join(path or ()) or None

    def _place(self, tags: Tags) -> tuple[str | None, int | None, int | None]:
        return (self._seen.places.get(tags[0]) if tags else None) or (None, None, None)


def _cause(judgement: Judgement, limit: int) -> Cause:
    """The cause of a verdict. That is the ratio only if the ratio agrees with what the tool did."""
    fits = None if judgement.ratio is None else judgement.ratio <= limit
    if judgement.inlined:
        return Cause.ALWAYS if limit == ALWAYS else Cause.WITHIN if fits else Cause.UNCOUNTED
    if judgement.obstacle:
        return judgement.obstacle.cause
    if limit == NEVER:
        return Cause.NEVER
    if limit == ALWAYS or fits:
        return Cause.DIALECT
    return Cause.UNEXPLAINED if fits is None else Cause.TOO_LARGE


def _names(functions: Sequence[Function]) -> dict[Function, str]:
    """A unique name for each function. A symbol in several modules is prefixed with theirs."""
    uses = Counter(function.op.symbol for function in functions)
    taken: Counter[str] = Counter()
    names = {}
    for function in functions:
        symbol = function.op.symbol or ""
        name = "::".join((*function.modules, symbol)) if uses[symbol] > 1 else symbol
        taken[name] += 1
        names[function] = name if taken[name] == 1 else f"{name} #{taken[name]}"
    return names


def _calls(holder: Op) -> Iterator[tuple[Op, int]]:
    """The calls inside an op, each with its loop depth. Nested functions are skipped."""
    pending = [(op, 0) for op in reversed(holder.children)]
    while pending:
        op, depth = pending.pop()
        if op.callee is not None:
            yield op, depth
        elif op.regions and not op.is_function:
            pending += [(inner, depth + (op.name in _LOOPS)) for inner in reversed(op.children)]
