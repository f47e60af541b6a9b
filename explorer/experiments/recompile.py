"""Recompiles the source of a remark, and finds the same decision in the new run."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from explorer.analysis.explain.missing_bodies import RECORD_COMMAND
from explorer.analysis.explain.source_files import locate, written_after
from explorer.analysis.findings import Findings
from explorer.analysis.sites.link_time import AT_LINK
from explorer.engine.backends.interface import FindsCode, Reruns
from explorer.engine.cache.memory import working_folder
from explorer.engine.inputs.remark_sources import Provenance
from explorer.experiments.loading import load_findings
from explorer.inliners.cost_model.cutoff import FOUND_BY_COUNTING, STOPPED_AT_ONCE, may_be_stop_of
from explorer.inliners.cost_model.derivation import Evidence, derive
from explorer.inliners.cost_model.regimes import level_of
from explorer.model.errors import ExplorerError, InputError, in_brief
from explorer.model.records import Origin
from explorer.model.request import Request
from explorer.model.schemas import unpromoted
from explorer.model.settings import Progress
from explorer.model.text import printable
from explorer.readers.input_kinds import OPEN_CARGO_PROJECT, UNIT_SUFFIXES

_Row = dict[str, Any]

_MOST_TRIED = 3
_NEEDS_CODE = "that needs the source or the IR, and "
_NOT_FOUND = "this unit's was not found. Name its folder with --source-root, or open it itself."
_OF_RUST = f"a log of rustc's has neither. {OPEN_CARGO_PROJECT}"
_AT_LINK = (
    "the linker decided this, and its remarks do not tell how to run it again. A recording of the "
    f"build adds the link's own cause, and tested fixes: {RECORD_COMMAND}"
)
_MOVED = "the working folder has changed since this was opened. Open it again."
_HOW_TO_MATCH = "Give the build's flags after `--`, and its compiler with --llvm."
_FIGURES = ("cost", "threshold", "reason")


@dataclass(frozen=True)
class Repeat:
    """A recorded decision, found again in a new compile of its unit."""

    findings: Findings
    """Those of the one unit that was compiled."""
    row: int
    site: str
    note: str
    """How it was compiled, and how far it is known to be the recorded compile."""
    caveat: str
    """For the end of the explanation's sentence, if its figures are not the recorded ones."""

    @property
    def unit(self) -> str:
        return next(iter(self.findings.units))


class Repeater:
    """Finds recorded decisions again. A unit is compiled when it is first asked about."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._origins: dict[tuple[str, tuple[Path, ...]], list[Provenance]] = {}
        self._compiled: dict[Request, Findings | ExplorerError] = {}

    def repeat(self, row: int, progress: Progress) -> Repeat | str:
        """The decision in a new compile, or why there is none, as the end of a sentence."""
        asked = self._findings.decisions.row(row, named=True)
        if (decision := self._before_link(asked)) is None:
            return _AT_LINK
        if self._findings.memory.working_folder != working_folder():
            return _MOVED
        failures = []
        for origin in self._origins_of(decision):
            again = self._compile(origin.request, progress)
            if isinstance(again, ExplorerError):
                failures.append(
                    f"{again.place}: {in_brief(again)}. {_doubts(origin)}{_HOW_TO_MATCH}"
                )
                continue
            alike = _alike(again, decision)
            if found := self._same(decision, alike, again):
                note = self._note(origin, again, decision, found, at_link=asked is not decision)
                return Repeat(again, found["row"], found["site"], note, _caveat(decision, found))
            failures.append(f"{_difference(again, alike)}. {_doubts(origin)}{_HOW_TO_MATCH}")
        return printable(failures[0]) if failures else _NEEDS_CODE + self._why_none(decision)

    def compile_file(
        self, link: str, file: str, symbol: str, progress: Progress
    ) -> tuple[Findings, str | None] | None:
        """A new compile, for the link with these remarks, of the file that defines a function.

        With it comes the compile database that gave its flags, if one did.
        """
        findings, backend = self._findings, self._findings.backend(link)
        if not isinstance(backend, FindsCode) or findings.memory.working_folder != working_folder():
            return None
        source, settings = locate(findings, link, file), findings.request.settings
        for origin in islice(
            backend.find_code(findings.units[link], [source], settings, None), _MOST_TRIED
        ):
            request = origin.request
            if not origin.database:
                request = request.changed(flags=("-flto=thin", *request.settings.flags))
            again = self._compile(request, progress)
            if isinstance(again, Findings) and len(
                again.functions.filter("defined", symbol=symbol)
            ):
                return again, origin.database
        return None

    def row_to_fix(self, deciding: int) -> int:
        """The decision to find fixes for: the compiler's refusal, if the linker's repeats it."""
        decisions = self._findings.decisions
        site, inlined = decisions["site", "inlined"].row(deciding)
        early = decisions.filter(site=site).filter(~AT_LINK)
        if inlined or deciding in early["row"]:
            return deciding
        refused = early.filter(~pl.col("inlined"), pl.col("remark") != "NoDefinition")["row"]
        return int(refused[-1]) if len(refused) else deciding

    def _before_link(self, decision: _Row) -> _Row | None:
        """For the linker's decision, the compiler's on that call, if it had the same figures."""
        rows = self._findings.decisions.filter(site=decision["site"])
        early = rows.filter(~AT_LINK)
        if decision["row"] in early["row"]:
            return decision
        if decision["remark"] == "NoDefinition":  # In a link, that has other causes.
            return None
        caller = rows.filter(row=decision["row"]).select(unpromoted(pl.col("caller"))).item()
        same = (pl.col(key).eq_missing(decision[key]) for key in ("inlined", *_FIGURES))
        return next(early.filter(*same, caller=caller).iter_rows(named=True), None)

    def _why_none(self, decision: _Row) -> str:
        if not self._findings.can(FindsCode, decision["unit"]):
            return "this input has neither. Open the source or the IR itself."
        return _OF_RUST if (decision["file"] or "").endswith(".rs") else _NOT_FOUND

    def _origins_of(self, decision: _Row) -> list[Provenance]:
        findings = self._findings
        unit = findings.units[decision["unit"]]
        others = findings.decisions.select("site", "unit").filter(site=decision["site"])["unit"]
        if opened := [name for name in (unit.name, *others) if findings.can(Reruns, name)]:
            spec = findings.results.units[opened[0]].request.spec
            settings = replace(spec.settings_from(findings.request.settings), units=())
            return [Provenance(Request((spec.path,), settings))]
        if not isinstance(backend := findings.backend(unit.name), FindsCode):
            return []
        key = (unit.name, tuple(islice(self._sources(decision), _MOST_TRIED)))
        if key not in self._origins:
            level = level_of(findings.regimes[unit.name][0])
            found = backend.find_code(unit, key[1], findings.request.settings, level)
            self._origins[key] = list(islice(found, _MOST_TRIED))
        return self._origins[key]

    def _note(
        self, origin: Provenance, again: Findings, recorded: _Row, new: _Row, *, at_link: bool
    ) -> str:
        (unit,) = again.units.values()
        (path,) = origin.request.inputs
        flags = shlex.join(origin.request.settings.flags) or "no flags"
        how = f"its command in {origin.database}" if origin.database else flags
        said = [f"By {unit.compiler}, with {how}."]
        if _same_figures(recorded, new):
            said.append("It repeats the remark.")
        elif not origin.database:
            said.append("If the build had other flags or another compiler, its cost may differ.")
        sources = [path]
        for file in again.functions.filter(symbol=new["callee"])["file"].drop_nulls():
            with suppress(InputError):
                sources.append(locate(again, unit.name, file))
        remarks = Path(recorded["unit"])
        if self._findings.can(FindsCode, recorded["unit"]) and any(
            written_after(source, remarks) for source in sources
        ):
            said.append("The code is newer than the remarks, and may not be what the build saw.")
        said += ["The link had the same figures, and is not run again."] if at_link else []
        return printable(f"{' '.join(said)} {_doubts(origin)}".rstrip())

    def _sources(self, decision: _Row) -> Iterator[Path]:
        """The source files that may be the decision's unit: in a log, those named nearest first."""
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
                self._compiled[request] = load_findings(request.changed(heat=None), progress)
            except ExplorerError as error:
                self._compiled[request] = error
        return self._compiled[request]

    def _same(self, decision: _Row, alike: list[_Row], again: Findings) -> _Row | None:
        """The new decision that is the recorded one. Copies go by order, if there are as many."""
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


def _same_figures(recorded: _Row, new: _Row) -> bool:
    return all(recorded[key] == new[key] for key in _FIGURES)


def _agrees(recorded: _Row, new: _Row, again: Findings) -> bool:
    """Whether the two fit, given that the recorded count may have stopped early."""
    if recorded["inlined"] != new["inlined"]:
        return False
    if _same_figures(recorded, new):
        return True
    has_stopped = recorded["reason"] == STOPPED_AT_ONCE or (
        recorded["cost"] is not None and not recorded["cost_exact"]
    )
    if recorded["inlined"] or not has_stopped:
        return False
    if new["cost"] is None:
        return new["reason"] in FOUND_BY_COUNTING
    if recorded["cost"] is None:
        return True
    fits = derive(new["threshold"], Evidence(), again.regimes[new["unit"]])
    return bool(recorded["cost"] <= new["cost"] and may_be_stop_of(recorded["threshold"], fits))


def _caveat(recorded: _Row, new: _Row) -> str:
    if _same_figures(recorded, new):
        return ""
    where = "at once" if recorded["cost"] is None else f"at {recorded['cost']}"
    return f" That is in a new compile: the build stopped counting {where}."


def _difference(again: Findings, alike: list[_Row]) -> str:
    (unit,) = again.units.values()
    what = "does not judge this call"
    if alike:
        last = alike[-1]
        verdict = "inlined" if last["inlined"] else "not inlined"
        figures = last["reason"] if last["cost"] is None else f"{last['cost']}/{last['threshold']}"
        what = f"decides otherwise ({', '.join(filter(None, (verdict, figures)))})"
    return f"a new compile of {unit.name} by {unit.compiler} {what}"


def _doubts(origin: Provenance) -> str:
    return "".join(f"{notice.place}: {notice.message}. " for notice in origin.notices)
