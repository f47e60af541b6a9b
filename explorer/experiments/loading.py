"""Takes a request to its findings, and findings to those of a what-if."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace

import polars as pl

from explorer.analysis.findings import Findings, assemble
from explorer.analysis.names.symbols import exactly_named, short, similar_names
from explorer.analysis.sites.selection import Selection, select
from explorer.engine.cache.memory import MemoryCache
from explorer.engine.run import Request, run
from explorer.inliners.models import explain_loader, report_only, tabulate
from explorer.model.changes import Change, Edit, EditCall, EditFunction, SetLinkage, StartAgain
from explorer.model.errors import InputError
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.records import Unjudged
from explorer.model.settings import InputKind, Progress

_NO_FUNCTION_CALLED = (Unjudged.ASSEMBLY.value, Unjudged.INTRINSIC.value, Unjudged.BY_RUNTIME.value)


def load_findings(
    request: Request, progress: Progress, executor: Executor | None = None
) -> Findings:
    """Reads the inputs as they are now."""
    return _investigate(request, progress, MemoryCache(), None, executor)


def what_if(findings: Findings, changes: Sequence[Change], progress: Progress) -> Findings:
    """The same code, with these changes after its own."""
    require_code(findings, "a what-if")
    request = findings.request.changed(changes=(*findings.request.settings.changes, *changes))
    same_calls = not any(isinstance(change, StartAgain) for change in changes)
    return _investigate(request, progress, findings.memory, findings if same_calls else None)


def imports_of(findings: Findings, progress: Progress) -> list[str]:
    """The functions that a ThinLTO compile with these settings asks the link to import."""
    request = findings.request
    settings = replace(request.settings, flags=(*request.settings.flags, "-flto=thin"), cache=False)
    units = run(Request(request.inputs, settings), progress, report_only, tabulate, MemoryCache())
    return sorted({name for t in units if t.unit.report for name in t.unit.report.imports})


def require_code(findings: Findings, what: str) -> None:
    for unit in findings.units.values():
        if not unit.can_rerun:
            raise InputError(
                f"{what} needs source or IR to compile, and this is neither",
                place=unit.baseline or unit.name,
                next_step="Give the source, the IR, or the build's compile_commands.json.",
            )


@without_cycle_collection()
def _investigate(
    request: Request,
    progress: Progress,
    memory: MemoryCache,
    named_in: Findings | None,
    executor: Executor | None = None,
) -> Findings:
    """Names and sites mean what they do in `named_in`, or else in the build without edits."""
    changes = request.settings.changes
    editing = [change for change in changes if isinstance(change, EditFunction | EditCall)]
    if editing:
        if named_in is None:
            others = tuple(change for change in changes if change not in editing)
            named_in = _investigate(
                request.changed(changes=others), progress, memory, None, executor
            )
            require_code(named_in, str(editing[0]))
        if any(unit.kind is InputKind.MLIR for unit in named_in.units.values()):
            from explorer.engine.mlir.inliner_trace import meaningless

            raise meaningless(editing[0])
        known = named_in.request.edits
        edits = tuple(
            edit
            for change in editing
            # An earlier edit may have removed the very site that it names.
            for edit in dict.fromkeys(e for e in known if e[1].change == change)
            or _resolved(change, named_in)
        )
        request = replace(request, edits=edits)
    units = run(request, progress, explain_loader, tabulate, memory, executor)
    progress("merging decisions into sites")
    return assemble(request, units, memory)


def _resolved(change: EditFunction | EditCall, findings: Findings) -> Iterator[tuple[str, Edit]]:
    if isinstance(change, EditFunction):
        for unit, symbols in _functions(change, findings).iter_rows():
            yield unit, Edit(change, symbols=tuple(symbols))
    else:
        for unit, calls in _calls(change, findings).iter_rows():
            yield unit, Edit(change, calls=tuple(sorted(calls)))


def _functions(change: EditFunction, findings: Findings) -> pl.DataFrame:
    """A name stands for all its overloads and instances. A part of one would edit too much."""
    functions = findings.functions
    nodes = findings.naming(change.function).functions["symbol"]
    symbols = exactly_named(change.function, nodes)
    if not symbols:
        similar = " or ".join(similar_names(change.function, nodes))
        raise InputError(
            f"no function is called {change.function!r}",
            place=str(change),
            next_step=f"Did you mean {similar}?" if similar else "`sites` lists the names.",
        )
    named = functions.filter(nodes.is_in(symbols))
    if isinstance(change, SetLinkage) and (named := named.filter("defined")).is_empty():
        raise InputError(
            f"{short(symbols[0])} has no body here",
            place=str(change),
            next_step="Give the file that defines it.",
        )
    return named.group_by("unit", maintain_order=True).agg("symbol")


def _calls(change: EditCall, findings: Findings) -> pl.DataFrame:
    selected = select(findings, Selection(at=change.value))
    sites = selected.sites.filter(~pl.col("reason").is_in(_NO_FUNCTION_CALLED).fill_null(False))
    calls = pl.concat(rows.select("unit", "call") for rows in (sites, selected.decisions))
    if (calls := calls.drop_nulls().unique(maintain_order=True)).is_empty():
        raise InputError(
            "there is no call to a function there"
            if sites.is_empty()
            else "a pass made this call, so the code has none to edit",
            place=str(change),
            next_step="`sites` lists the calls, with their ids and places.",
        )
    return calls.group_by("unit", maintain_order=True).agg("call")
