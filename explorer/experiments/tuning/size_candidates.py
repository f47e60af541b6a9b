"""The edits that a search for size may make: none that a hot call or another program minds."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from explorer.analysis.names.symbols import short
from explorer.engine.program import LinksObjects
from explorer.experiments.tuning.call_map import key_of
from explorer.experiments.tuning.candidates import (
    Candidate,
    Kind,
    candidates,
    static_candidates,
)
from explorer.experiments.tuning.size_trials import SizeTrials
from explorer.experiments.tuning.tuner import Tuner, variant_of
from explorer.model.thresholds.inline_params import LAST_CALL_CREDITS, SURELY_LAST_CALL
from explorer.readers.machine_code import ELF_MAGIC
from explorer.readers.objects.function_bytes import exported_symbols

HOT = 0.001
"""A call is hot from this share of the run."""
_TINY_COST = 25
"""A callee this cheap may be merged into its caller's instructions, and show no heat of its own."""
_NAME = re.compile(r"\w+")


class _Body(NamedTuple):
    unit: str
    symbol: str
    line: int | None


class SizeCandidates:
    def __init__(self, tuner: Tuner, trials: SizeTrials) -> None:
        self._tuner, self._trials, findings = tuner, trials, tuner.findings
        inlined = findings.decisions.filter("binding", "inlined")
        is_hot = pl.col("heat") >= HOT
        self.hot_sites = set(findings.sites.filter(is_hot)["id"]) & set(inlined["site"])
        hot = inlined.filter(pl.col("site").is_in(list(self.hot_sites)))
        self._hot_callees = set(map(key_of, hot["callee"]))
        self._hot_last_calls = set(
            map(key_of, hot.filter(pl.col("cost") <= SURELY_LAST_CALL)["callee"])
        )
        in_hot_loop = (pl.col("function_heat") >= HOT) & (pl.col("estimate") > 1)
        cost = pl.col("cost")
        is_tiny = (cost + LAST_CALL_CREDITS[0] * (cost <= SURELY_LAST_CALL)) < _TINY_COST
        tiny = set(inlined.filter(is_tiny)["site"])
        self._spared = self.hot_sites | (tiny & set(findings.sites.filter(in_hot_loop)["id"]))
        places = findings.sites.filter(pl.col("id").is_in(list(self._spared)))
        self._hot_lines = set(places.select("file", "line").iter_rows())
        program = findings.results.program
        self._program = program if isinstance(program, LinksObjects) else None
        self._owns_headers = bool(self._program and self._program.is_only_user_of_units())
        self._sources = {os.path.realpath(own.files[0]) for own in tuner.variants.units.values()}
        self._homes: dict[str, list[_Body]] = defaultdict(list)
        is_compiled = pl.col("unit").is_in(list(tuner.variants.units))
        bodies = findings.functions.filter("defined", is_compiled)
        for row in bodies.select(_Body._fields).iter_rows():
            self._homes[key_of(row[1])].append(_Body(*row))
        self._may_edit = cache(tuner.patcher.may_edit)
        self.all = list(filter(self._is_own, (*candidates(findings), *self._statics())))
        for own in self.all:
            own.bodies = self._bodies(own)

    def units_of(self, candidate: Candidate) -> set[str]:
        """Those that a trial of it compiles."""
        if candidate.rewrite or candidate.bodies:
            return self._tuner.variants.units_of(variant_of([candidate]))
        callers = (caller for _, caller in candidate.edges)
        return {body.unit for caller in callers for body in self._homes.get(caller, ())}

    def spares_hot_calls(self, candidate: Candidate) -> bool:
        if candidate.kind is Kind.KEEP_OUT:
            is_cold = self._spared.isdisjoint(candidate.sites)
            return is_cold and self._hot_last_calls.isdisjoint(candidate.callees)
        # A hot callee that takes in more code may go over its own threshold.
        callers = (caller for _, caller in candidate.edges)
        return self._hot_callees.isdisjoint(self._trials.calls.holders(callers, lambda _: False))

    def written(self, wanted: Sequence[Candidate]) -> list[Candidate]:
        return list(filter(self._is_harmless, self._tuner.written(wanted)))

    def _is_harmless(self, candidate: Candidate) -> bool:
        """What only the written edit shows."""
        assert candidate.rewrite
        if candidate.kind is Kind.STATIC:
            # What a library's header declares stays, if anything else is built from the library.
            splices = candidate.rewrite.splices
            return self._owns_headers or all(own.file in self._sources for own in splices)
        covered = ((candidate.file, line) for line in candidate.rewrite.lines)
        return candidate.kind is Kind.INLINE or self._hot_lines.isdisjoint(covered)

    def _is_own(self, candidate: Candidate) -> bool:
        unit = min(self.units_of(candidate), default=None)
        return not (unit and candidate.file) or self._may_edit(unit, candidate.file)

    def _bodies(self, candidate: Candidate) -> list[tuple[str, str]]:
        """Writing an edit takes a parse of its unit, so that waits until the edit has won."""
        can_retry = self._tuner.variants.CAN_FORCE and self._tuner.options.budget != 1
        if candidate.caller or candidate.kind is Kind.STATIC or not can_retry:
            return []
        named = (
            body for callee in sorted(candidate.callees) for body in self._homes.get(callee, ())
        )
        return [(body.unit, body.symbol) for body in named if body.line == candidate.line]

    def _statics(self) -> list[Candidate]:
        """Only a link tells who uses a function. With LTO it already makes such ones local."""
        findings, binary = self._tuner.findings, self._trials.scales.binary
        if self._tuner.is_rust or any(unit.lto for unit in findings.units.values()):
            return []
        if binary is None or not binary.startswith(ELF_MAGIC):
            return []
        outside = _names_in(self._program.sources_outside() if self._program else ())
        return [
            own
            for own in static_candidates(findings, exported_symbols(binary))
            if outside.isdisjoint(_NAME.findall(short(own.callee).rpartition("::")[2]))
        ]


def _names_in(sources: Iterable[Path]) -> set[str]:
    names: set[str] = set()
    for source in set(sources):
        with suppress(OSError):  # The build may not have generated it yet.
            names.update(_NAME.findall(source.read_text("utf-8", errors="replace")))
    return names
