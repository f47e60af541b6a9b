"""Runs the optimiser on a link's module: a ThinLTO back end in clang, or full LTO in lld."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from explorer.engine.cache import disk
from explorer.engine.job import Job
from explorer.engine.link.link_calls import LinkCalls, indirect_calls_in
from explorer.engine.link.link_unit import INDEX_SUFFIX, LinkUnit
from explorer.engine.llvm.optimiser_runs import OptimiserInput, OptimiserRuns, lazy
from explorer.ir.assembly import Assembly
from explorer.model.remarks.remark import Remark
from explorer.model.settings import ProfileUse
from explorer.toolchain.llvm.clang import FULL_COSTS, INLINER_PASSES, Clang, Optimised
from explorer.toolchain.llvm.ir_dumps import Watch

_OUTPUT, _REMARKS = "merged", "remarks.yaml"
# Before this version, --lto-emit-llvm stops before the optimiser, and not after it.
_FIRST_TO_EMIT_OPTIMISED = 19
# lld prints a remark with its location in front, where clang can be told to print `remark: `.
_PRINTED_REMARK = re.compile(r"^[^\n']*:\d+:\d+: (?='.*' (?:not )?inlined into ')", re.MULTILINE)


class LinkCompilation(OptimiserRuns):
    def __init__(self, job: Job, made: LinkUnit) -> None:
        compiler = made.lld.compiler
        named = disk.named_files((*made.flags, *made.arguments) if made.module else made.flags)
        stamps = disk.stamps(
            compiler.executable, *map(job.tools.folder.joinpath, made.lld.command[:1])
        )
        stamps += disk.stamps(*(job.tools.folder / a for a in made.arguments if a.startswith("/")))
        key = disk.digest([made, *named, stamps])
        folder = disk.folder() if job.settings.cache else job.memory.spill_folder()
        super().__init__(job, disk.CacheScope(key, job.memory, folder))
        self._made = made
        self._clang = Clang(compiler, made.flags, job.tools).in_folder(job.tools.folder)

    @lazy
    def remarks(self) -> Sequence[Remark]:
        return self.read(self.optimised().remarks).remarks

    @lazy
    def calls(self) -> LinkCalls:
        return LinkCalls(self._made.origins, self.remarks, self.final_module)

    def prepare(self) -> OptimiserInput:
        unit, calls = self._made.unit, self.calls
        module = calls.module
        return OptimiserInput(
            unit, module.assembly, module, {}, calls.tags, self._clang, unit.llvm_options, None, ()
        )

    def first_run(self) -> Optimised:
        self.job.progress(f"optimising with {self._made.unit.compiler}")
        made, plain = self._made, replace(self._clang, full_costs=False)
        is_indirect = indirect_calls_in(made.origins)
        if made.module is None:
            run = partial(self._merged, Watch(), is_first=True)
            return self.as_built(run([FULL_COSTS]), is_indirect, lambda: run([]))
        full = self.optimise(Watch())
        return self.as_built(full, is_indirect, lambda: self._back_end(plain, Watch()))

    def optimise(self, watch: Watch, more_options: Sequence[str] = ()) -> Optimised:
        if self._made.module is None:
            return self._merged(watch, [FULL_COSTS, *more_options], is_first=False)
        return self._back_end(self._clang.with_options(more_options), watch)

    def _back_end(self, clang: Clang, watch: Watch) -> Optimised:
        self._write_files()
        module = self._made.module or ""
        source = [f"-fthinlto-index={module}{INDEX_SUFFIX}", "-x", "ir", module]
        return clang.optimise_file(source, watch, with_hotness=self._has_profile)

    @property
    def _has_profile(self) -> bool:
        return self._made.unit.profile in (ProfileUse.INSTRUMENTATION, ProfileUse.SAMPLE)

    def _write_files(self) -> None:
        for name, data in self._made.files.items():
            if not (file := self.tools.folder / name).exists():
                file.write_bytes(data)

    def _merged(self, watch: Watch, more: Sequence[str], *, is_first: bool) -> Optimised:
        """Only the first run gives the optimised module."""
        made, folder = self._made, self.tools.folder
        self._write_files()
        major = made.lld.compiler.major
        options = [*more, *watch.llvm_options(major, folder / "dumps")]
        if watch.inlining_into:
            options += [f"-pass-remarks{kind}={INLINER_PASSES}" for kind in ("", "-missed")]
        stops = major >= _FIRST_TO_EMIT_OPTIMISED
        added = [
            "--thinlto-index-only",
            "--lto-emit-llvm" if stops else "--save-temps",
            "-o",
            _OUTPUT,
        ]
        added += ["--opt-remarks-filename", _REMARKS, "--opt-remarks-passes", INLINER_PASSES]
        added += ["--opt-remarks-with-hotness"] if self._has_profile else []
        added += (word for option in options for word in ("-mllvm", option))
        said = made.lld.checked(self.tools, [*made.arguments, *added])
        remarks = disk.content(folder / _REMARKS)
        bitcode = folder / (_OUTPUT if stops else f"{_OUTPUT}.0.5.precodegen.bc")
        if not is_first:
            printed = _PRINTED_REMARK.sub("remark: ", said.stderr)
            first, dumps = watch.read(printed, folder / "dumps")
            return Optimised(Assembly(""), remarks, dumps, first)
        printer = replace(self._clang, flags=(*self._clang.flags, "-w"))
        ir = (
            printer.unoptimised_ir(["-x", "ir", str(bitcode)]) if bitcode.exists() else Assembly("")
        )
        return Optimised(ir, remarks)
