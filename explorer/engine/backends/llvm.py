"""The backends for source and for LLVM IR, which clang compiles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.engine.backends.interface import (
    Builds,
    Contents,
    MakesObjects,
    Measures,
    ObjectCode,
    ParsesSource,
    Reruns,
    ShowsIr,
    TakesPatches,
    TracesCosts,
)
from explorer.engine.job import Job
from explorer.ir.records import Listing
from explorer.model.schemas import UnitTables

if TYPE_CHECKING:
    from explorer.engine.llvm.compilation import Compilation
    from explorer.engine.llvm.front_end import OpenUnit
    from explorer.engine.llvm.source_queries import SourceQueries
    from explorer.model.observed.cost_trace import CostTrace
    from explorer.model.observed.emitted_code import EmittedCode, InlinedCopy
    from explorer.model.observed.syntax_tree import Declaration, Preprocessing


class IrBackend(Reruns, TracesCosts, Measures, ShowsIr, MakesObjects):
    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.cache.unit_tables import UNIT_TABLES

        def compute() -> UnitTables:
            from explorer.engine.llvm.decisions import decide

            return decide(self._compilation(job))

        scope = self._opened(job, to_decide=True).scope_with_changes()
        tables = scope.get_or_compute(UNIT_TABLES, compute)
        return [replace(tables, profile=job.profile.samples if job.profile else None)]

    def require_unchanged(self, job: Job) -> None:
        self._opened(job)

    def object_code(self, job: Job) -> ObjectCode:
        from explorer.engine.llvm.objects import OBJECT, object_code

        scope = self._opened(job).scope_with_changes()
        return scope.get_or_compute(OBJECT, lambda: object_code(self._compilation(job)))

    def cost_traces(self, job: Job, callers: Mapping[int, str]) -> Mapping[int, "CostTrace"]:
        from explorer.engine.llvm.costs.cost_tracing import cost_traces

        return cost_traces(self._compilation(job), callers)

    def emitted_code(self, job: Job) -> "EmittedCode":
        from explorer.engine.llvm.measure.code_and_frames import emitted_code

        code = emitted_code(compilation := self._compilation(job))
        if code.gpu_triple is None:
            return code
        from explorer.engine.llvm.measure.kernels import unit_kernels

        cuda_path = self._opened(job).cuda_path
        kernels = unit_kernels(compilation, code.functions, code.gpu_triple, cuda_path)
        return replace(code, kernels=kernels)

    def inlined_copies(self, job: Job) -> Sequence["InlinedCopy"]:
        from explorer.engine.llvm.measure.code_and_frames import inlined_copies

        return inlined_copies(self._compilation(job))

    def function_ir(
        self, job: Job, symbol: str, callee: str | None, *, optimised: bool
    ) -> Listing | None:
        compilation = self._compilation(job)
        module = compilation.final_module if optimised else compilation.prepared.module
        function = module.functions.get(symbol)
        return module.listing(function, callee) if function and function.defined else None

    def _compilation(self, job: Job) -> "Compilation":
        from explorer.engine.llvm.compilation import Compilation

        return job.once(Compilation, lambda: Compilation(self._opened(job)))

    def _opened(self, job: Job, *, to_decide: bool = False) -> "OpenUnit":
        return job.once("opened", lambda: self._open(job, to_decide=to_decide))

    def _open(self, job: Job, *, to_decide: bool) -> "OpenUnit":
        from explorer.engine.llvm.front_end import open_ir

        return open_ir(job)


class SourceBackend(IrBackend, TakesPatches, ParsesSource, Builds):
    contents = Contents(is_source=True)

    def files_read(self, job: Job) -> tuple[Path, ...]:
        return self._source(job).files

    def warnings(self, job: Job) -> Sequence[str]:
        return self._source(job).warnings()

    def declarations(self, job: Job, name: str) -> Sequence["Declaration"]:
        return self._source(job).declarations(name)

    def preprocessing(self, job: Job) -> "Preprocessing":
        return self._source(job).preprocessing()

    def built(self, job: Job) -> tuple[ObjectCode, Sequence[str]]:
        from explorer.engine.llvm.plain_compile import plain_compile

        return plain_compile(self._opened(job))

    def _source(self, job: Job) -> "SourceQueries":
        source = self._opened(job).source
        assert source is not None
        return source

    def _open(self, job: Job, *, to_decide: bool) -> "OpenUnit":
        from explorer.engine.llvm.front_end import open_source

        return open_source(job, to_decide=to_decide)
