"""The backend for a link's modules: each ThinLTO back end, or full LTO's merged module."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from explorer.engine.backends.interface import (
    Contents,
    MakesObjects,
    Measures,
    ObjectCode,
    Reruns,
    ShowsIr,
    TracesCosts,
)
from explorer.engine.job import Job
from explorer.ir.records import Listing
from explorer.model.changes import Change, EditIr, SetPolicy
from explorer.model.errors import InputError
from explorer.model.schemas import UnitTables

if TYPE_CHECKING:
    from explorer.engine.link.link_compilation import LinkCompilation
    from explorer.model.observed.cost_trace import CostTrace
    from explorer.model.observed.emitted_code import EmittedCode, InlinedCopy


class LinkBackend(Reruns, TracesCosts, Measures, ShowsIr, MakesObjects):
    contents = Contents(is_source=True)

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.cache.unit_tables import UNIT_TABLES
        from explorer.engine.llvm.decisions import with_conflicts

        link = self._compilation(job)

        def compute() -> UnitTables:
            return with_conflicts(link.calls.tables(link.unit_as_run()), link, link.calls.remarks)

        return [link.cache_scope.get_or_compute(UNIT_TABLES, compute)]

    def refusal(self, change: Change) -> InputError | None:
        if isinstance(change, EditIr):
            return InputError("the link made this, so no source has it", place=str(change))
        if isinstance(change, SetPolicy):
            return InputError("a policy is not emulated in a link", place=str(change))
        return None

    def require_unchanged(self, job: Job) -> None:
        """A link's module holds all that it reads."""

    def object_code(self, job: Job) -> ObjectCode:
        from explorer.engine.llvm.measure.code_and_frames import code_as_built

        return ObjectCode(code_as_built(self._compilation(job)).output)

    def cost_traces(self, job: Job, callers: Mapping[int, str]) -> Mapping[int, "CostTrace"]:
        from explorer.engine.llvm.costs.cost_tracing import cost_traces

        link = self._compilation(job)
        symbols = {name: symbol for symbol, name in link.calls.names.items()}
        return cost_traces(link, {number: symbols[name] for number, name in callers.items()})

    def emitted_code(self, job: Job) -> "EmittedCode":
        from explorer.engine.llvm.measure.code_and_frames import emitted_code

        return emitted_code(self._compilation(job))

    def inlined_copies(self, job: Job) -> Sequence["InlinedCopy"]:
        from explorer.engine.llvm.measure.code_and_frames import inlined_copies

        link = self._compilation(job)
        return [
            copy if copy.call is None else replace(copy, origin=link.calls.origin_of(copy.call))
            for copy in inlined_copies(link)
        ]

    def function_ir(
        self, job: Job, symbol: str, callee: str | None, *, optimised: bool
    ) -> Listing | None:
        link = self._compilation(job)
        symbols = {name: own for own, name in link.calls.names.items()}
        function = link.final_module.functions.get(symbols.get(symbol, symbol))
        if not (optimised and function and function.defined):
            return None
        return link.final_module.listing(function, symbols.get(callee or "", callee))

    def _compilation(self, job: Job) -> "LinkCompilation":
        from explorer.engine.link.link_compilation import LinkCompilation
        from explorer.engine.link.link_unit import LinkUnit

        made = job.made
        assert isinstance(made, LinkUnit)
        return job.once(LinkCompilation, lambda: LinkCompilation(job, made))
