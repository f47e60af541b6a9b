"""`Findings`: one build's decisions, sites, calls and functions, assembled from its units'."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import polars as pl

from explorer.analysis.judged_costs import joined, judged
from explorer.analysis.names.symbols import HOME_MARK
from explorer.analysis.profiles.contexts import Weights
from explorer.analysis.sites import link_time
from explorer.analysis.sites.aliases import bodies_of_aliases, with_written_callees
from explorer.analysis.sites.frequency import with_loops
from explorer.analysis.sites.ids import PLACE, as_written, site_ids, site_keys
from explorer.analysis.sites.liveness import with_liveness
from explorer.analysis.sites.merging import merge_sites
from explorer.engine.backends.interface import Backend, Contents
from explorer.engine.backends.registry import backend_of
from explorer.engine.build_results import BuildResults
from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.unit_spec import is_wanted
from explorer.inliners.cost_model.derivation import Regime
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.errors import Notice
from explorer.model.heat import Heat
from explorer.model.profiles.edits import with_names
from explorer.model.profiles.trie import Profile
from explorer.model.records import Inliner, Origin, Stage, Unjudged
from explorer.model.request import Request
from explorer.model.schemas import BUILD_CALLS, DECISIONS, UnitTables, unpromoted
from explorer.model.settings import Fit, Unit
from explorer.model.text import counted, printable

_SECOND_CALLEES = (Unjudged.LATE.value, Unjudged.BY_RUNTIME.value)


@dataclass(frozen=True)
class Findings:
    """A build's tables, in the schemas DECISIONS, SITES, BUILD_CALLS and FUNCTIONS."""

    request: Request
    units: Mapping[str, Unit]
    regimes: Mapping[str, tuple[Regime, ...]]
    notices: tuple[Notice, ...]
    decisions: pl.DataFrame
    sites: pl.DataFrame
    calls: pl.DataFrame
    functions: pl.DataFrame
    profile: Profile | None
    tables: Sequence[UnitTables] = ()
    """Each unit's own tables, as a baseline saves them."""
    results: BuildResults = field(default_factory=BuildResults)
    heat: Heat | None = None
    aliases: Mapping[str, str] = field(default_factory=dict)
    """For a function that units call by an alias, the symbol that has the body."""

    @property
    def memory(self) -> MemoryCache:
        return self.results.memory

    @property
    def left_out(self) -> list[str]:
        """The wanted units that failed to load: just now, or when a baseline was saved."""
        patterns = self.request.settings.units
        saved = (
            name
            for tables in self.tables
            for name in tables.left_out
            if is_wanted(name, patterns) or is_wanted(tables.unit.baseline or "", patterns)
        )
        return list(dict.fromkeys((*self.results.left_out, *saved)))

    def backend(self, unit: str) -> Backend:
        return backend_of(self.units[unit])

    def body_of(self, symbol: str) -> str:
        return self.aliases.get(symbol, symbol)

    def source_flags(self, unit: str) -> tuple[str, ...] | None:
        """The flags that a unit's source was compiled with. None if that compile was not ours."""
        result = self.results.units.get(unit)
        if self.units[unit].baseline or not (result and self.backend(unit).contents.is_source):
            return self.units[unit].saved_flags
        return result.request.spec.settings_from(self.request.settings).flags

    def can(self, ability: type, unit: str | None = None) -> bool:
        """Whether this unit's backend has the ability, such as `Reruns`; or else every unit's."""
        return all(isinstance(self.backend(n), ability) for n in ([unit] if unit else self.units))

    @cached_property
    def contents(self) -> frozenset[Contents]:
        """What the tables hold, for each sort of unit that the build has."""
        return frozenset(backend_of(unit).contents for unit in self.units.values())

    @property
    def profile_name(self) -> str:
        alone = (name for name in self.units if self.backend(name).contents.inliner is None)
        return next(alone, printable(str(self.request.settings.profile)))

    @property
    def inlines(self) -> int:
        """The number of inlines that a real tool made."""
        is_real = (pl.col("origin") == Origin.COMPILER) | (pl.col("inliner") == Inliner.MLIR)
        return len(self.decisions.filter("inlined", is_real))

    @property
    def ops_left(self) -> int | None:
        """The size of MLIR, which is never lowered. None unless every input is MLIR."""
        counts = [unit.ops_left for unit in self.units.values() if unit.ops_left is not None]
        return sum(counts) if len(counts) == len(self.units) else None

    @cached_property
    def told_apart(self) -> "Findings":
        """The same tables, in which different functions with one symbol have different names."""
        from explorer.analysis.sites.same_named_functions import namesakes

        found = namesakes(self.functions, self.decisions, self.units, self.aliases)
        if not found.nodes:
            return self
        decisions = found.renamed_decisions(self.decisions)
        return replace(
            self,
            decisions=decisions,
            sites=found.renamed_sites(self.sites, decisions),
            calls=found.renamed(self.calls, "caller", "callee", "function"),
            functions=found.renamed_functions(self.functions),
        )

    def naming(self, *names: str | None) -> "Findings":
        """The rows in which to look these names up: `keep @ a.c` is one function of several."""
        return self.told_apart if any(HOME_MARK in (name or "") for name in names) else self

    @cached_property
    def weights(self) -> Weights | None:
        """The profile's contexts, under the names that the code gives to its MD5 hashes."""
        if self.profile is None:
            return None
        has_code = self.request.settings.profile is not None
        return Weights(
            with_names(self.profile, self.functions["symbol"]) if has_code else self.profile
        )


def assemble(
    request: Request, units: Sequence[UnitTables], results: BuildResults | None = None
) -> Findings:
    regimes, decisions = judged(units)
    functions = joined([tables.functions for tables in units])
    is_linked = len(units) > 1 and any(link_time.is_recorded_link(t.unit) for t in units)
    decisions = link_time.with_written_functions(decisions) if is_linked else decisions
    written = as_written(decisions)
    if is_linked or any(tables.unit.stage is Stage.LINK for tables in units):
        written = written.with_columns(unpromoted(pl.col("callee")))
    aliases, calls = bodies_of_aliases(units, functions), joined([tables.calls for tables in units])
    written = with_written_callees(written, calls, aliases)
    calls = with_loops(calls, _linked_symbols(functions), aliases)
    unjudged = calls.drop_nulls("unjudged")
    places = pl.concat(rows.select("unit", *PLACE) for rows in (written, unjudged))
    ids = site_ids(site_keys(places, functions, (tables.unit for tables in units)))
    unjudged = unjudged.with_columns(ids[len(decisions) :])
    decisions = decisions.with_columns(ids[: len(decisions)])
    decisions = link_time.with_link_verdicts(decisions) if is_linked else decisions
    calls = calls.filter(~pl.col("unjudged").is_in(_SECOND_CALLEES).fill_null(False))
    decisions, unjudged = with_liveness(
        decisions.with_row_index("row"), unjudged, functions, aliases, [t.unit for t in units]
    )
    return Findings(
        request=request,
        units={tables.unit.name: tables.unit for tables in units},
        regimes=regimes,
        notices=(
            *(notice for tables in units for notice in tables.notices),
            *_cut_off(decisions, [t.unit.name for t in units if t.unit.cuts_costs_off]),
            *_unrelated_profile(units),
        ),
        decisions=decisions.select(DECISIONS.names()),
        sites=merge_sites(
            written.with_columns(
                *decisions["row", "site", "stands", "live"], counts=decisions["binding"]
            ),
            unjudged,
            calls,
            functions,
            aliases,
        ),
        calls=calls.select(BUILD_CALLS.names()),
        functions=functions,
        profile=next((tables.profile for tables in units if tables.profile), None),
        tables=units,
        results=results or BuildResults(),
        aliases=aliases,
    )


def _linked_symbols(functions: pl.DataFrame) -> set[str]:
    is_shared = pl.col("kept").is_not_null() & ~pl.col("linkage").is_in(list(LOCAL_LINKAGES))
    return set(functions.filter("defined", is_shared)["symbol"])


def _unrelated_profile(units: Sequence[UnitTables]) -> Iterator[Notice]:
    reports = [tables.unit.report for tables in units if tables.unit.report]
    if reports and not any(s.functions for r in reports for s in r.health if s.fit != Fit.MISSING):
        yield Notice(
            reports[0].name,
            "no function of this profile is in the input",
            "Check that it is a profile of this program.",
        )


def _cut_off(decisions: pl.DataFrame, on_purpose: Sequence[str]) -> Iterator[Notice]:
    for unit in on_purpose:
        yield Notice(
            unit,
            "refused costs are only lower bounds here, since counting them in full would make "
            "LLVM inline a call that your build does not",
            "It stops at the threshold, before the credit for an indirect call that turns direct. "
            "To try full costs: --with flag=-inline-cost-full",
        )
    is_doubtful = decisions["cost"].is_not_null() & ~decisions["cost_exact"].fill_null(False)
    doubtful = decisions["unit"].filter(is_doubtful & ~decisions["unit"].is_in(on_purpose))
    if units := doubtful.unique(maintain_order=True).to_list():
        yield Notice(
            units[0] + (f" and {counted(len(units) - 1, 'more file')}" if units[1:] else ""),
            f"{counted(len(doubtful), 'refusal')} may have a cut-off cost, "
            "which is only a lower bound",
            "Give the source or IR, or compile with -mllvm -inline-cost-full.",
        )
