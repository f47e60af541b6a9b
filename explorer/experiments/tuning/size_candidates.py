"""The edits that a search for size may make: none that a hot call or another program minds."""

import os
from collections.abc import Sequence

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
from explorer.experiments.tuning.tuner import Tuner
from explorer.readers.machine_code import ELF_MAGIC
from explorer.readers.objects.function_bytes import exported_symbols

HOT = 0.001
"""A call is hot from this share of the run."""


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
        self.all = [*candidates(findings), *self._statics()]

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

    def _statics(self) -> list[Candidate]:
        """Only a link tells who uses a function. With LTO it already makes such ones local."""
        findings, binary = self._tuner.findings, self._trials.scales.binary
        if self._tuner.is_rust or any(unit.lto for unit in findings.units.values()):
            return []
        if binary is None or not binary.startswith(ELF_MAGIC):
            return []
        return list(static_candidates(findings, exported_symbols(binary)))
