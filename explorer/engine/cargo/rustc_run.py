"""`RustcRun`: a unit before and after rustc's optimiser, whose run can be repeated to watch it."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.cargo.codegen_unit import CodegenUnit
from explorer.engine.job import Job
from explorer.engine.llvm.calls.call_tags import CallTags, TrueFrame
from explorer.engine.llvm.optimiser_runs import OptimiserInput, OptimiserRuns, lazy
from explorer.inliners.cost_model.reasons import REASONS
from explorer.ir.assembly import Assembly
from explorer.ir.bitcode.producer import BITCODE_MAGIC
from explorer.ir.debug_info import DebugInfo
from explorer.ir.indexing import read_module
from explorer.ir.module import Module
from explorer.model.errors import InputError
from explorer.model.levels import Level
from explorer.model.records import Stage
from explorer.model.remarks.remark import Location, Remark
from explorer.model.settings import PreLink
from explorer.readers.remarks.yaml import read_remarks
from explorer.readers.rustc_log import RustcLog, read_rustc_log
from explorer.toolchain.link.lld import find_lld
from explorer.toolchain.llvm.clang import FULL_COSTS, INLINER_PASSES, Clang, Optimised
from explorer.toolchain.llvm.codegen import MachineCode
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.llvm.ir_dumps import Watch

_STANDARD_LIBRARY = re.compile(r"^/rustc/[0-9a-f]+/")
_PRINTED_REMARK = re.compile(r"^[^\n']*:\d+:\d+: (?='.*' (?:not )?inlined into ')", re.MULTILINE)
_REPLAYED = disk.Kind[bytes]("replayed", lambda data: {"data": data}, lambda own: own["data"])


class _Untagged(CallTags):
    """Names an inlined call `LINE:COLUMN:NAME`, since DWARF's line tables have no symbols."""

    def true_frame(self, location: Location, inlined: str | None) -> TrueFrame:
        return TrueFrame(location, f"{location.line}:{location.column}:{inlined or ''}", None)


class RustcRun(OptimiserRuns):
    def __init__(self, job: Job, made: CodegenUnit) -> None:
        log = job.memory.get_or_compute(
            ("digest", made.log), lambda: disk.digest([made.log.read_bytes()]), is_small=True
        )
        files = (file and file.read_bytes() for file in (made.before, made.after))
        key = disk.digest([made.unit, log, *files, disk.stamps(made.compiler.executable)])
        folder = disk.folder() if job.settings.cache else job.memory.spill_folder()
        super().__init__(job, disk.CacheScope(key, job.memory, folder))
        self.made = made
        flags = (*target_flags(made.unit.target or "", None), "-w")
        self._clang = Clang(made.compiler, flags, job.tools)
        self.shown_path = cache(partial(_shown_path, made))

    @lazy
    def log(self) -> RustcLog:
        def read() -> RustcLog:
            return read_rustc_log(self.made.log.read_bytes().decode(errors="replace"), REASONS)

        return self.job.memory.get_or_compute(("rustc log", self.made.log), read)

    @lazy
    def before(self) -> Module:
        return self._read(self.made.before)

    @lazy
    def final_module(self) -> Module:
        if self.made.after is None:
            return Module(Assembly(""), {}, (), DebugInfo({}))
        return self._read(self._as_generated(self.made.after))

    @lazy
    def replayed(self) -> Sequence[Remark]:
        """The remarks of our own run on the module, which need not be rustc's."""
        printed = self.cache_scope.get_or_compute(_REPLAYED, lambda: self.optimise(Watch()).remarks)
        return read_remarks(printed, self.job.name).remarks

    def prepare(self) -> OptimiserInput:
        unit, module = self.made.unit, self.before
        clang = Clang(self.made.compiler, (*self._clang.flags, self._level.flag), self.tools)
        tags = _Untagged(module.calls, {}, {})
        return OptimiserInput(
            *(unit, module.assembly, module, {}, tags),
            *(clang.with_options(unit.llvm_options), unit.llvm_options, None, ()),
        )

    def optimised(self) -> Optimised:
        return self.first_run()

    def first_run(self) -> Optimised:
        return Optimised(self.final_module.assembly, b"")

    def own_code(self) -> MachineCode | None:
        code = self.made.object.read_bytes() if self.made.object else BITCODE_MAGIC
        frames = (
            f"-:{function.symbol}\t{self.log.frames[function.symbol]}\tstatic\n"
            for function in self.final_module.definitions
            if function.symbol in self.log.frames
        )
        is_for_lto = code.startswith(BITCODE_MAGIC)
        return None if is_for_lto else MachineCode(code, "".join(frames).encode())

    def optimise(self, watch: Watch, more_options: Sequence[str] = ()) -> Optimised:
        return self._replay(watch, more_options, full_costs=True)

    def without_full_costs(self) -> Sequence[Remark]:
        """The remarks of our own run that stops each count as an ordinary build does."""
        self.job.progress("checking that full costs change no verdict")
        return self.read(self._replay(Watch(), (), full_costs=False).remarks).remarks

    def _replay(self, watch: Watch, more_options: Sequence[str], *, full_costs: bool) -> Optimised:
        unit = self.made.unit
        if unit.stage is Stage.LINK:
            options = (*[FULL_COSTS] * full_costs, *unit.llvm_options, *more_options)
            return self._in_linker(watch, options)
        lto = [] if unit.pre_link is PreLink.NONE else [f"-flto={unit.pre_link}"]
        flags = (*self._clang.flags, self._level.flag, *lto)
        clang = Clang(self.made.compiler, flags, self.tools, full_costs)
        return clang.with_options((*unit.llvm_options, *more_options)).optimise_file(
            ["-x", "ir", str(self.made.before)], watch, with_hotness=False
        )

    @property
    def _level(self) -> Level:
        return self.made.unit.level or Level.O0

    def _in_linker(self, watch: Watch, given: Sequence[str]) -> Optimised:
        """Runs LTO's pipeline on the module as rustc had it after importing or merging."""
        folder, lld = self.tools.folder, find_lld(self.made.compiler, self.tools)
        options = [*given, *watch.llvm_options(lld.compiler.major, folder / "dumps")]
        if watch.inlining_into:
            options += [f"-pass-remarks{kind}={INLINER_PASSES}" for kind in ("", "-missed")]
        pipeline = "thinlto" if self.made.unit.lto is PreLink.THIN else "lto"
        arguments = [
            *("-r", str(self.made.before), "-o", "replayed.bc", "--lto-emit-llvm"),
            f"--lto-O{self._level if self._level.isdigit() else 2}",
            f"--lto-newpm-passes={pipeline}<O{self._level}>",
            *("--opt-remarks-filename", "remarks.yaml", "--opt-remarks-passes", INLINER_PASSES),
            *(word for option in options for word in ("-mllvm", option)),
        ]
        printed = _PRINTED_REMARK.sub("remark: ", lld.checked(self.tools, arguments).stderr)
        first, dumps = watch.read(printed, folder / "dumps")
        return Optimised(Assembly(""), disk.content(folder / "remarks.yaml"), dumps, first)

    def _as_generated(self, bitcode: Path) -> Path:
        """Fat LTO leaves `llvm.is.constant` to the code generator, which drops calls behind it."""
        if self.made.unit.lto is not PreLink.FULL or self.made.unit.stage is not Stage.LINK:
            return bitcode
        passes = "--lto-newpm-passes=function(lower-constant-intrinsics)"
        arguments = ["-r", str(bitcode), "-o", "lowered.bc", "--lto-emit-llvm", passes]
        with suppress(InputError):  # lld takes no module for WebAssembly, NVPTX or BPF.
            find_lld(self.made.compiler, self.tools).checked(self.tools, arguments)
            return self.tools.folder / "lowered.bc"
        return bitcode

    def _read(self, bitcode: Path) -> Module:
        return read_module(self._clang.unoptimised_ir(["-x", "ir", str(bitcode)]), self.shown_path)


def _shown_path(made: CodegenUnit, directory: str, file: str) -> str:
    """One name for a file in all crates, although rustc runs in each one's own folder."""
    path = os.path.normpath(Path(made.directory, directory, file))
    return _STANDARD_LIBRARY.sub("", path).removeprefix(f"{made.unit.directory}/")
