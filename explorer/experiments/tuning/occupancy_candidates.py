"""The edits that could raise a kernel's occupancy: to keep a callee out, or to bring one in."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.experiments.kernels import Callee, callees_of
from explorer.experiments.tuning.candidates import Candidate, Kind
from explorer.model.observed.kernels import Kernel
from explorer.model.source_edits import GiveAttribute, RemoveAttribute, SourceEdit


def occupancy_candidates(
    findings: Findings, kernels: Sequence[Kernel]
) -> dict[Candidate, list[Kernel]]:
    """Each edit, with the kernels that it reaches. Every kernel's nearest callees come first."""
    made: dict[object, Candidate] = {}
    reached: dict[Candidate, list[Kernel]] = {}

    def of_kernel(kernel: Kernel) -> Iterator[Candidate]:
        for callee in callees_of(findings, kernel):
            # One edit stands for all the instances of a template.
            key = callee.file, callee.line, short(callee.symbol), callee.is_inlined
            own = made.setdefault(key, _candidate(callee, kernel.unit))
            reached.setdefault(own, []).append(kernel)
            yield own

    in_turns = chain.from_iterable(zip_longest(*(list(of_kernel(own)) for own in kernels)))
    return {own: reached[own] for own in in_turns if own}


def advice(candidate: Candidate) -> str:
    name = short(candidate.callee)
    if isinstance(candidate.edit, RemoveAttribute):
        return f"Remove `__noinline__` from {name}."
    return (
        f"Mark {name} `{'__noinline__' if candidate.kind is Kind.KEEP_OUT else 'always_inline'}`."
    )


def _candidate(callee: Callee, unit: str) -> Candidate:
    kind = Kind.KEEP_OUT if callee.is_inlined else Kind.INLINE
    edit: SourceEdit = GiveAttribute(callee.symbol, kind.value, unit=unit)
    if callee.is_marked_noinline:
        edit = RemoveAttribute(callee.symbol, "noinline", unit=unit)
    sites = (callee.site,)
    return Candidate(kind, edit, callee.symbol, frozenset(), sites, (), callee.file, callee.line)
