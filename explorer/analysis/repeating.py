"""Compiles the unit behind a recorded decision, and finds that decision in the new run."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.investigation import investigate
from explorer.analysis.link_time import is_of_linker
from explorer.analysis.source_files import locate
from explorer.engine.origins import UNIT_SUFFIXES, origins
from explorer.engine.request import Request, alone
from explorer.inliners.cost_model.cutoff import may_be_stop_of
from explorer.inliners.cost_model.derivation import Evidence, derive
from explorer.inliners.cost_model.regimes import level_of
from explorer.model.errors import ExplorerError, InputError
from explorer.model.records import Origin
from explorer.model.settings import InputKind, Progress
from explorer.model.text import printable

_Row = dict[str, Any]

_MOST_TRIED = 3
STOPPED_AT_ONCE = "high cost"
_NOT_FOUND = (
    "that needs the source or the IR, and this unit's was not found. Name its folder with "
    "--source-root, or open it itself."
)
_HOW_TO_MATCH = "Give the build's flags after `--`, and its compiler with --llvm."


@dataclass(frozen=True)
class Repeat:
    findings: Findings
    """Of the one unit."""
    row: int
    site: str

    @property
    def unit(self) -> str:
        return next(iter(self.findings.units))


class Repeater:
    """Each unit is compiled once, when a decision of it is first asked about."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._origins: dict[tuple[str, tuple[Path, ...]], list[Request]] = {}
        self._compiled: dict[Request, Findings | ExplorerError] = {}

    def repeat(self, row: int, progress: Progress) -> Repeat | str:
        """Or else why not, as the end of a sentence."""
        decision = self._findings.decisions.row(row, named=True)
        if pl.select(is_of_linker(pl.lit(decision["unit"]))).item():
            return "the linker decided this, and a link is not run again."
        failures = []
        try:
            requests = self._requests(decision)
        except ExplorerError as error:
            return _failure(error)
        for request in requests:
            again = self._compile(request, progress)
            if isinstance(again, ExplorerError):
                failures.append(_failure(again))
                continue
            alike = _alike(again, decision)
            if found := self._same(decision, alike, again):
                return Repeat(again, found["row"], found["site"])
            failures.append(_difference(request, alike))
        return next(iter(failures), _NOT_FOUND)

    def _requests(self, decision: _Row) -> list[Request]:
        findings = self._findings
        unit = findings.units[decision["unit"]]
        others = findings.decisions.select("site", "unit").filter(site=decision["site"])["unit"]
        if opened := [name for name in (unit.name, *others) if findings.units[name].can_rerun]:
            return [alone(findings.request, opened[0], findings.memory)]
        if unit.kind is not InputKind.REMARKS or unit.baseline:
            return []
        key = (unit.name, tuple(islice(self._sources(decision), _MOST_TRIED)))
        if key not in self._origins:
            level = level_of(findings.regimes[unit.name][0])
            found = origins(Path(unit.name), key[1], findings.request.settings, level)
            self._origins[key] = list(islice(found, _MOST_TRIED))
        return self._origins[key]

    def _sources(self, decision: _Row) -> Iterator[Path]:
        """A log holds many units, so the files come in the order of their nearness in it."""
        findings, unit = self._findings, decision["unit"]
        caller = findings.functions.filter(unit=unit, symbol=decision["caller"])["file"]
        rows = findings.decisions.select("unit", "row", "file").filter(unit=unit)
        distance = (pl.col("row").cast(pl.Int64) - decision["row"]).abs()
        named = rows.group_by("file").agg(distance.min()).sort("row", "file")["file"]
        for file in dict.fromkeys((*caller, *named)):
            if file and file.endswith(UNIT_SUFFIXES):
                with suppress(InputError):
                    yield locate(findings, unit, file)

    def _compile(self, request: Request, progress: Progress) -> Findings | ExplorerError:
        if request not in self._compiled:
            try:
                self._compiled[request] = investigate(request, progress)
            except ExplorerError as error:
                self._compiled[request] = error
        return self._compiled[request]

    def _same(self, decision: _Row, alike: list[_Row], again: Findings) -> _Row | None:
        """Copies of a call are told apart by their order, if the new run has as many."""
        fitting = [other for other in alike if _agrees(decision, other, again)]
        twins = [own["row"] for own in _alike(self._findings, decision, decision["unit"])]
        if len(twins) == len(alike) and (other := alike[twins.index(decision["row"])]) in fitting:
            return other
        is_clear = (
            len({(other["site"], other["cost"], other["threshold"]) for other in fitting}) == 1
        )
        return fitting[-1] if is_clear else None


def _alike(findings: Findings, decision: _Row, unit: str | None = None) -> list[_Row]:
    """The decisions on that call in that caller."""
    same = {key: decision[key] for key in ("caller", "callee", "inliner")}
    rows = findings.decisions.filter(origin=Origin.COMPILER.value, **same)
    rows = rows.filter(unit=unit) if unit else rows
    rows = rows.filter(line=decision["line"]) if decision["line"] else rows
    # Where clang could not find the source, it printed the function's column.
    in_column = rows.filter(pl.col("column").eq_missing(decision["column"]))
    return (rows if in_column.is_empty() else in_column).rows(named=True)


def _agrees(recorded: _Row, new: _Row, again: Findings) -> bool:
    """The new run counts each cost in full, where the recorded one may have stopped early."""
    if recorded["inlined"] != new["inlined"]:
        return False
    if all(recorded[key] == new[key] for key in ("cost", "threshold", "reason")):
        return True
    if recorded["reason"] == STOPPED_AT_ONCE:
        return new["cost"] is not None
    if recorded["inlined"] or recorded["cost_exact"] or None in (recorded["cost"], new["cost"]):
        return False
    fits = derive(new["threshold"], Evidence(), again.regimes[new["unit"]])
    return bool(recorded["cost"] <= new["cost"] and may_be_stop_of(recorded["threshold"], fits))


def _difference(request: Request, alike: list[_Row]) -> str:
    what = "does not judge this call"
    if alike:
        last = alike[-1]
        verdict = "inlined" if last["inlined"] else "not inlined"
        figures = last["reason"] if last["cost"] is None else f"{last['cost']}/{last['threshold']}"
        what = f"decides otherwise ({', '.join(filter(None, (verdict, figures)))})"
    return f"a new compile of {printable(str(request.inputs[0]))} {what}. {_HOW_TO_MATCH}"


def _failure(error: ExplorerError) -> str:
    said = next((line for line in (error.detail or "").splitlines() if "error" in line), None)
    return printable(
        f"{error.place}: {error.message}{f': {said}' if said else ''}. {_HOW_TO_MATCH}"
    )
