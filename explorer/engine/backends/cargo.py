"""The backend for the codegen units of a Cargo build. Its verdicts are those in rustc's log."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.engine.backends.interface import (
    Contents,
    Measures,
    ShowsIr,
    TakesPatches,
    TracesCosts,
)
from explorer.engine.job import Job
from explorer.ir.records import Listing
from explorer.model.changes import (
    ApplyPatch,
    Change,
    EditAttribute,
    SetFlag,
    SetImportLimit,
    SetLevel,
    SetLto,
    SetThreshold,
)
from explorer.model.errors import InputError
from explorer.model.schemas import UnitTables

if TYPE_CHECKING:
    from explorer.engine.cargo.codegen_unit import CodegenUnit
    from explorer.engine.cargo.rustc_run import RustcRun
    from explorer.model.observed.cost_trace import CostTrace
    from explorer.model.observed.emitted_code import EmittedCode, InlinedCopy


class CargoBackend(TakesPatches, TracesCosts, Measures, ShowsIr):
    contents = Contents(is_source=True, edits_source=True)

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.cache.unit_tables import UNIT_TABLES
        from explorer.engine.cargo.tables import unit_tables

        run = self._run(job)
        return [run.cache_scope.get_or_compute(UNIT_TABLES, lambda: unit_tables(run))]

    def refusal(self, change: Change) -> InputError | None:
        from explorer.engine.cargo.source_edits import SPELLINGS

        if isinstance(
            change, ApplyPatch | SetLto | SetImportLimit | SetThreshold | SetLevel | SetFlag
        ) or (isinstance(change, EditAttribute) and change.attribute in SPELLINGS):
            return None
        return InputError(
            "this cannot be tried on a Cargo build",
            place=str(change),
            next_step="That takes lto=, import-limit=, threshold=, level=, flag=, patch=, and "
            "add= or "
            f"drop= with one of: {', '.join(SPELLINGS)}.",
        )

    def require_unchanged(self, job: Job) -> None:
        """The program checks its sources before each build."""

    def files_read(self, job: Job) -> tuple[Path, ...]:
        return self._made(job).sources

    def warnings(self, job: Job) -> Sequence[str]:
        from explorer.readers.rustc_log import read_warnings

        log = self._made(job).log
        return job.memory.get_or_compute(
            ("warnings", log), lambda: read_warnings(log.read_bytes()), is_small=True
        )

    def cost_traces(self, job: Job, callers: Mapping[int, str]) -> Mapping[int, "CostTrace | str"]:
        from explorer.engine.cargo.replayed_costs import replayed_costs

        return replayed_costs(self._run(job), self.decide(job)[0].judgements, callers)

    def emitted_code(self, job: Job) -> "EmittedCode":
        from explorer.engine.llvm.measure.code_and_frames import emitted_code

        return emitted_code(self._run(job))

    def inlined_copies(self, job: Job) -> Sequence["InlinedCopy"]:
        from explorer.engine.cargo.copies import named_copies

        return named_copies(self._run(job))

    def function_ir(
        self, job: Job, symbol: str, callee: str | None, *, optimised: bool
    ) -> Listing | None:
        from explorer.engine.cargo.logged_calls import plain_symbol

        module = self._run(job).final_module if optimised else self._run(job).before
        symbols = {plain_symbol(own): own for own in reversed(list(module.functions))}
        function = module.functions.get(symbols.get(symbol, symbol))
        if not (function and function.defined):
            return None
        return module.listing(function, symbols.get(callee or "", callee))

    def _run(self, job: Job) -> "RustcRun":
        from explorer.engine.cargo.rustc_run import RustcRun

        return job.once(RustcRun, lambda: RustcRun(job, self._made(job)))

    def _made(self, job: Job) -> "CodegenUnit":
        from explorer.engine.cargo.codegen_unit import CodegenUnit

        assert isinstance(job.made, CodegenUnit)
        return job.made
