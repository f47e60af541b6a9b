"""The edits that a search can try: attributes on functions and on single calls, and `static`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, partial
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.analysis.sites.standard_library import in_library
from explorer.experiments.patches.patcher import Patcher
from explorer.experiments.patches.rewrite import NoPatch, Rewrite
from explorer.experiments.tuning.call_map import Edge, key_of
from explorer.model.records import ImportReason, Inliner, Stage
from explorer.model.source_edits import GiveAttribute, MakeStatic, MarkCall, SourceEdit
from explorer.model.thresholds.inline_params import LAST_CALL_CREDITS, SURELY_LAST_CALL
from explorer.toolchain.processes.threads import as_they_finish

_DISCARDABLE = ("internal", "private", "linkonce_odr", "linkonce")


class Kind(Enum):
    KEEP_OUT = "noinline"
    INLINE = "always_inline"
    STATIC = "static"


@dataclass(eq=False)
class Candidate:
    """One edit. For a template or a header, it stands for every instance."""

    kind: Kind
    edit: SourceEdit
    callee: str
    """The symbol of the function, or of one instance."""
    edges: frozenset[Edge]
    """The calls that it is meant to flip."""
    sites: tuple[str, ...]
    costs: tuple[int, ...]
    """LLVM's cost of each copy of those calls, where it counted one."""
    file: str | None
    line: int | None
    caller: str | None = None
    """For an edit of one call."""
    can_vanish: bool = False
    """Whether the function is dropped once no call of it is left."""
    bodies: Sequence[tuple[str, str]] = ()
    """The unit and the symbol of each instance, if the edit can be tried before it is written."""
    rewrite: Rewrite | None = None
    """None until it has been written, or if it cannot be."""
    also_changes: set[str] = field(default_factory=set)
    """Functions that a trial showed it to reach, beyond those of its calls."""

    @cached_property
    def callees(self) -> set[str]:
        return {callee for callee, _ in self.edges}

    @property
    def plain_costs(self) -> list[int]:
        return [cost for cost in self.costs if cost > SURELY_LAST_CALL]

    @property
    def sizes(self) -> list[int]:
        """The costs as they were before the credit for a last call."""
        return [own + LAST_CALL_CREDITS[0] * (own <= SURELY_LAST_CALL) for own in self.costs]

    def excludes(self, other: "Candidate") -> bool:
        """Whether one patch with both would say the same twice, or contradict itself."""
        if Kind.STATIC in (self.kind, other.kind):
            return False
        if self.caller and other.caller:
            # An attribute covers every call in its statement.
            return (self.file, self.line) == (other.file, other.line) or bool(
                self.rewrite and other.rewrite and _meet(self.rewrite, other.rewrite)
            )
        return not self.callees.isdisjoint(other.callees)


def _meet(one: Rewrite, other: Rewrite) -> bool:
    return any(a[:2] == b[:2] for a in one.splices for b in other.splices)


def candidates(findings: Findings) -> list[Candidate]:
    """An attribute for each function and each call that the cost model has a say in."""
    rows = _flippable(findings)
    of_functions = rows.group_by("inlined", "home_file", "home_line", "name", maintain_order=True)
    of_calls = rows.filter(~pl.col("library"), pl.col("line").is_not_null()).group_by(
        "inlined", "file", "line", "column", "name", maintain_order=True
    )
    found = [_candidate(own, is_call=False) for own in _gathered(of_functions)]
    found = [own for own in found if not in_library(own.callee, own.file or "")]
    whole = {own.sites for own in found}
    calls = (_candidate(own, is_call=True) for own in _gathered(of_calls))
    return found + [own for own in calls if own.sites not in whole]


def static_candidates(findings: Findings, exported: Collection[str]) -> Iterator[Candidate]:
    """`static` for each function that only its own unit names, of all that are known."""
    compiled = [name for name, unit in findings.units.items() if unit.stage is Stage.COMPILE]
    functions = findings.functions.filter(pl.col("unit").is_in(compiled))
    alone = functions.filter(pl.len().over("symbol") == 1, "defined", linkage="external")
    calls = findings.calls.select("callee", "caller").rows_by_key("callee")
    for unit, symbol, file, line in alone.select("unit", "symbol", "file", "line").iter_rows():
        if symbol in calls and symbol not in exported and symbol != "main":
            edges = frozenset((key_of(symbol), key_of(caller)) for (caller,) in calls[symbol])
            yield Candidate(
                Kind.STATIC, MakeStatic(symbol, unit=unit), symbol, edges, (), (), file, line
            )


def write(patcher: Patcher, wanted: Sequence[Candidate]) -> None:
    """Gives each its `rewrite`, if the source can have it."""

    def one(candidate: Candidate) -> None:
        try:
            candidate.rewrite = patcher.rewrites(candidate.edit)[0]
        except NoPatch:
            candidate.rewrite = None

    list(as_they_finish([partial(one, candidate) for candidate in wanted]))


def advice_for(candidate: Candidate, *, is_rust: bool) -> str:
    name, word = short(candidate.callee), candidate.kind.value
    if candidate.kind is Kind.STATIC:
        return f"Make {name} `static`."
    if candidate.caller:
        advice = f"Put `[[clang::{word}]]` on the call of {name} in {short(candidate.caller)}."
        return f"{advice} {candidate.rewrite.caveat if candidate.rewrite else ''}".rstrip()
    if is_rust:
        word = f"#[inline({'always' if candidate.kind is Kind.INLINE else 'never'})]"
    return f"Mark {name} `{word}`."


def _flippable(findings: Findings) -> pl.DataFrame:
    """The decisions that an attribute can turn, each with its site and its callee's place."""
    lacks_import = pl.col("import_reason").eq_missing(ImportReason.TOO_LARGE.value)
    is_weighed = pl.col("cost").is_not_null() | (pl.col("inliner") == Inliner.MIR.value)
    decisions = findings.decisions.filter(
        "binding", pl.col("inlined") | pl.col("stands"), is_weighed | lacks_import
    )
    bodies = findings.functions.filter("defined").select(
        "unit",
        callee="symbol",
        home_file="file",
        home_line="line",
        can_vanish=pl.col("linkage").is_in(_DISCARDABLE),
    )
    anywhere = bodies.unique("callee", keep="first", maintain_order=True).drop("unit")
    sites = findings.sites.filter(pl.col("live").fill_null(True)).select(
        "function", "library", "file", "line", "column", site="id"
    )
    rows = (
        decisions.select("unit", "site", "caller", "callee", "inlined", "cost")
        .join(sites, on="site", maintain_order="left")
        .join(bodies, on=("unit", "callee"), how="left", maintain_order="left")
        .join(anywhere, on="callee", how="left", suffix="_else", maintain_order="left")
        .with_columns(pl.coalesce(name, f"{name}_else") for name in anywhere.columns[1:])
        .drop_nulls("home_file")
    )
    names = {symbol: short(symbol).rpartition("::")[2] for symbol in rows["callee"].unique()}
    return rows.with_columns(name=pl.col("callee").replace_strict(names, return_dtype=pl.String))


def _gathered(groups: Any) -> Iterator[dict[str, Any]]:
    rows: Iterator[dict[str, Any]] = groups.agg(
        "callee",
        "caller",
        "cost",
        pl.col("site").unique(maintain_order=True),
        pl.col("function", "unit", "can_vanish").first(),
        pl.col("file", "line", "home_file", "home_line").first().name.prefix("first_"),
    ).iter_rows(named=True)
    return rows


def _candidate(row: dict[str, Any], *, is_call: bool) -> Candidate:
    kind, callee = Kind.KEEP_OUT if row["inlined"] else Kind.INLINE, row["callee"][0]
    place = "first_" if is_call else "first_home_"
    return Candidate(
        kind,
        MarkCall(row["site"][0], kind.value)
        if is_call
        else GiveAttribute(callee, kind.value, unit=row["unit"].removesuffix(" (link)")),
        callee,
        frozenset(zip(map(key_of, row["callee"]), map(key_of, row["caller"]), strict=True)),
        tuple(row["site"]),
        tuple(cost for cost in row["cost"] if cost is not None),
        row[f"{place}file"],
        row[f"{place}line"],
        row["function"] if is_call else None,
        bool(row["can_vanish"]),
    )
