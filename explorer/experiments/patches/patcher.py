"""`Patcher`: turns edits of functions and calls into one patch of a build's source."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

from explorer.analysis.explain.source_files import locate
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.analysis.sites.standard_library import in_library
from explorer.engine.backends.interface import ParsesSource, TakesPatches
from explorer.experiments.patches import c_calls, c_functions
from explorer.experiments.patches.c_unit import ClangUnit
from explorer.experiments.patches.own_files import OwnFiles, shown
from explorer.experiments.patches.rewrite import NoPatch, OnlyByHand, Rewrite, Splice, spliced
from explorer.model.changes import ApplyPatch
from explorer.model.errors import ExplorerError
from explorer.model.records import Site
from explorer.model.schemas import SITE_KEYS
from explorer.model.source_edits import CallEdit, FunctionEdit, MakeStatic, ReplaceText, SourceEdit
from explorer.model.unified_diff import write_diff


@dataclass(frozen=True)
class Patch:
    diff: str
    rewrites: tuple[Rewrite, ...]
    """One for each edit."""

    @property
    def change(self) -> ApplyPatch:
        return ApplyPatch.of(self.diff)


class Patcher:
    """It compiles no patch. `near` are the units in which a symbol is looked up first."""

    def __init__(self, findings: Findings, near: Collection[str] = ()) -> None:
        self._findings, self._near, self._files = findings, near, OwnFiles(findings)
        self._clang_unit = cache(lambda name: ClangUnit(findings, name, self._files))
        self._known: dict[tuple[SourceEdit, bool], list[Rewrite]] = {}

    def patches(self, edits: Sequence[SourceEdit]) -> Iterator[Patch]:
        """The patch that makes all the edits, and then plainer ones, should that not compile.

        Raises NoPatch if one of the edits cannot be written.
        """
        ways = [self.rewrites(edit, edits) for edit in edits]
        for rank in range(max(map(len, ways))):
            yield self.joined([own[min(rank, len(own) - 1)] for own in ways])

    def rewrites(self, edit: SourceEdit, among: Collection[SourceEdit] = ()) -> list[Rewrite]:
        """The ways to write one edit, the best first. Raises NoPatch if there is none."""
        turns_static = (
            isinstance(edit, FunctionEdit) and MakeStatic(edit.symbol, unit=edit.unit) in among
        )
        if (key := (edit, turns_static)) not in self._known:
            try:
                self._known[key] = self._rewrites(edit, turns_static)
            except ExplorerError as error:
                raise OnlyByHand(f"{error.message}.") from None
        return self._known[key]

    def joined(self, rewrites: Sequence[Rewrite]) -> Patch:
        if not (diff := write_diff(self.texts(rewrites))):
            raise NoPatch("The source says so already.")
        return Patch(diff, tuple(rewrites))

    def texts(self, rewrites: Iterable[Rewrite]) -> dict[Path, tuple[bytes, bytes]]:
        """The text of each file that the rewrites change, before and after."""
        by_file = defaultdict(list)
        for splice in (splice for rewrite in rewrites for splice in rewrite.splices):
            by_file[splice.file].append(splice)
        olds = ((file, self._files.text(file), own) for file, own in by_file.items())
        return {
            Path(file): (old.encode("latin-1"), spliced(old, own).encode("latin-1"))
            for file, old, own in olds
        }

    def may_edit(self, unit: str, named: str) -> bool:
        """Whether a file that the debug info names can be the user's. It runs no compiler."""
        try:
            self._files.require_own(os.path.realpath(locate(self._findings, unit, named)), named)
        except ExplorerError:  # Under a prefix map, only the syntax tree finds it.
            return True
        except NoPatch:
            return False
        return True

    def _rewrites(self, edit: SourceEdit, turns_static: bool) -> list[Rewrite]:
        findings = self._findings
        if isinstance(edit, FunctionEdit):
            rows = findings.functions.filter(symbol=edit.symbol)
            bodies = rows.filter("defined")
            units = (rows if bodies.is_empty() else bodies)["unit"].to_list()
            units = units if len(units) or not edit.unit else [edit.unit]  # Its IR may lack it.
            unit = self._with_source(units, [edit.unit] if edit.unit else self._near)
            if not findings.can(ParsesSource, unit):
                return self._in_rust(unit, edit)
            return c_functions.rewrites(self._clang_unit(unit), edit, turns_static=turns_static)
        if isinstance(edit, CallEdit):
            rows = findings.sites.filter(pl.col("id") == edit.site)
            judged = findings.decisions.filter(site=edit.site)["unit"]
            unit = self._with_source([*rows["unit"], *judged], self._near)
            if not findings.can(ParsesSource, unit):
                raise NoPatch("Rust has no attribute for one call.")
            site = Site(*rows.select(SITE_KEYS).row(0))
            return c_calls.rewrites(self._clang_unit(unit), site, edit)
        assert isinstance(edit, ReplaceText)
        return [self._replaced(edit)]

    def _in_rust(self, unit: str, edit: FunctionEdit) -> list[Rewrite]:
        from explorer.experiments.patches import rust_functions

        findings, name = self._findings, short(edit.symbol)
        places = findings.functions.filter(symbol=edit.symbol).select("unit", "file", "line")
        unit, named, line = next(places.drop_nulls().iter_rows(), (unit, "", 0))
        if in_library(edit.symbol, named) or not named:
            raise NoPatch(f"{name} comes prebuilt, so it is not patched.")
        file = os.path.realpath(locate(findings, unit, named))
        if not any(Path(file) in result.files for result in findings.results.units.values()):
            raise NoPatch(f"{name} is in {Path(file).name}, which the build generates.")
        self._files.require_own(file, name)
        return rust_functions.rewrites(file, self._files.text(file), line, edit)

    def _with_source(self, units: Collection[str], preferred: Collection[str]) -> str:
        having = [unit for unit in units if self._findings.can(TakesPatches, unit)]
        if not having:
            raise OnlyByHand("Its source is not at hand.")
        return min(having, key=lambda unit: unit not in preferred)

    def _replaced(self, edit: ReplaceText) -> Rewrite:
        unit = self._with_source([edit.unit], ())
        file = os.path.realpath(locate(self._findings, unit, edit.file))
        old, new = (text.encode().decode("latin-1") for text in (edit.old, edit.new))
        owner = self._clang_unit(unit) if self._findings.can(ParsesSource, unit) else self._files
        owner.require_own(file, f"`{edit.old}`")
        start = self._files.offset_of(file, edit.line, 1)
        line = self._files.text(file)[start:].partition("\n")[0]
        if line.count(old) != 1:
            raise OnlyByHand(f"{shown(file)}:{edit.line} does not have `{edit.old}` once.")
        start += line.index(old)
        return Rewrite((Splice(file, start, start + len(old), new),))
