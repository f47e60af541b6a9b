"""The edits that a search for size may make: none that a hot call or another program minds."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import polars as pl

from explorer.engine.program import LinksObjects
from explorer.experiments.tuning.call_map import key_of
from explorer.experiments.tuning.candidates import (
    AS_LAST_CALL,
    Candidate,
    Kind,
    candidates,
    static_candidates,
)
from explorer.experiments.tuning.size_trials import SizeTrials
from explorer.experiments.tuning.tuner import Tuner, variant_of
from explorer.readers.machine_code import ELF_MAGIC
from explorer.readers.objects.function_bytes import exported_symbols

HOT = 0.001
"""A call is hot from this share of the run."""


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
            map(key_of, hot.filter(pl.col("cost") <= AS_LAST_CALL)["callee"])
        )
        program = findings.results.program
        self._owns_headers = isinstance(program, LinksObjects) and program.is_only_user_of_units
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
            is_cold = self.hot_sites.isdisjoint(candidate.sites)
            return is_cold and self._hot_last_calls.isdisjoint(candidate.callees)
        # A hot callee that takes in more code may go over its own threshold.
        callers = (caller for _, caller in candidate.edges)
        return self._hot_callees.isdisjoint(self._trials.calls.holders(callers, lambda _: False))

    def written(self, wanted: Sequence[Candidate]) -> list[Candidate]:
        """What a library's header declares stays, if anything else is built from the library."""
        return [
            own
            for own in self._tuner.written(wanted)
            if own.kind is not Kind.STATIC
            or self._owns_headers
            or (own.rewrite and all(s.file in self._sources for s in own.rewrite.splices))
        ]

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
        return list(static_candidates(findings, exported_symbols(binary)))
