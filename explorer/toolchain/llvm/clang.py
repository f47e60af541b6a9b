"""Runs clang and opt on one input: to unoptimised IR, then through the optimiser."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.ir.assembly import Assembly
from explorer.model.errors import InputError, ToolError
from explorer.toolchain.llvm.discovery import Compiler, find_compiler
from explorer.toolchain.llvm.flags import Invocation, parse_invocations, with_whole_paths
from explorer.toolchain.llvm.ir_dumps import Dump, Watch
from explorer.toolchain.processes.workspace import Finished, Workspace

_QUIET = ("-fno-crash-diagnostics", "-fno-color-diagnostics", "-Qunused-arguments")
_TEXTUAL_IR = ("-S", "-emit-llvm")
# Passes visit a value's uses in order, so IR that loses that order can be optimised differently.
_USE_ORDER = ("-Xclang", "-emit-llvm-uselists")
_UNOPTIMISED = ("-Xclang", "-disable-llvm-passes", *_USE_ORDER)
INLINER_PASSES = "^(.*-)?inline(r|-early)?$"
_ERROR = re.compile(r"^(?!remark: )[^\s;!@%].*(?:error|ERROR):.*|^error:.*", re.MULTILINE)
_HOST_IR = "-fopenmp-host-ir-file-path"
_NO_PASSES = ("-disable-llvm-optzns", "-disable-llvm-passes")
FULL_COSTS = "-inline-cost-full"
_FOREIGN_AST = re.compile(r"built from a different branch|uses an? (?:older|newer) (?:PCH )?format")
_NAME_ITS_COMPILER = (
    "A precompiled header or module fits only the compiler that made it. Name that one with --llvm."
)
_FIX_THE_INPUT = "Fix the error. Flags that the file needs go after `--`: -- -Iinclude -std=c++20"


@dataclass(frozen=True)
class Optimised:
    """What a run of the optimiser wrote."""

    ir: Assembly
    remarks: bytes
    dumps: Sequence[Dump] = ()
    printed_first: str = ""
    object: bytes = b""
    """The bitcode, if the run wrote what an LTO link takes."""
    has_full_costs: bool = True


@dataclass(frozen=True)
class Clang:
    """A compiler with the flags for one input."""

    compiler: Compiler
    flags: tuple[str, ...]
    tools: Workspace
    full_costs: bool = True
    """The optimiser counts each cost to its end."""

    def with_options(self, llvm_options: Sequence[str]) -> "Clang":
        if self.tools.directory:
            llvm_options = list(with_whole_paths(llvm_options, Path.cwd()))
        words = (word for option in llvm_options for word in ("-mllvm", option))
        return replace(self, flags=(*self.flags, *words))

    def in_folder(self, directory: Path) -> "Clang":
        return replace(self, tools=replace(self.tools, directory=directory))

    def invocation(self, source: Sequence[str]) -> Invocation:
        """What the driver makes of the flags. `source` is the arguments that name the input."""
        said = self.run(["-###", *_TEXTUAL_IR, "-o", "-", *source])
        if said.crash:
            self.check(said)
        jobs = parse_invocations(said.stderr)
        if len(jobs) == 2 and _HOST_IR in (arguments := jobs[1].arguments):
            # OpenMP's device side reads the host's IR, from a file whose name is new each time.
            at = arguments.index(_HOST_IR)
            jobs = [Invocation(arguments[:at] + arguments[at + 2 :])]
        return self.only_job(jobs, said.stderr)

    def only_job(self, jobs: Sequence[Invocation], messages: str) -> Invocation:
        """The one compilation that the driver planned, unless its messages have an error."""
        errors = re.findall(r"^[^\"\n]*\berror: .*", messages, re.MULTILINE)
        if errors or len(jobs) != 1:
            raise InputError(
                "the compiler does not take these settings",
                place=self.tools.place,
                detail="\n".join(errors)
                or (messages.strip() if not jobs else "several compilations"),
                next_step="Check --target, --cpu and the flags after `--`, which name no inputs.",
            )
        return jobs[0]

    def preprocess(self, source: Sequence[str]) -> Finished:
        return self.run(["-E", "-w", *source])

    def unoptimised_ir(self, source: Sequence[str]) -> Assembly:
        """IR as the first pass would meet it, from source or from other IR."""
        return self.front_end(source)[0]

    def front_end(self, source: Sequence[str]) -> tuple[Assembly, str]:
        """The unoptimised IR, and the warnings that came with it."""
        output = self.tools.folder / "unoptimised.ll"
        self.check(said := self.run([*_TEXTUAL_IR, *_UNOPTIMISED, "-o", str(output), *source]))
        return _read_ir(output), said.stderr

    def reprinted(self, ir: Assembly) -> Assembly:
        """The module as this compiler prints it."""
        return self.unoptimised_ir(["-x", "ir", str(self._written(ir))])

    def optimise(
        self, ir: Assembly, watch: Watch | None = None, *, with_hotness: bool = False
    ) -> Optimised:
        """Runs the level's own pipeline, and stops before code generation."""
        source = ["-x", "ir", str(self._written(ir))]
        return self.optimise_file(source, watch or Watch(), with_hotness=with_hotness)

    def optimise_file(
        self, source: Sequence[str], watch: Watch, *, with_hotness: bool
    ) -> Optimised:
        """With `watch.last_pass`, it writes an object file, and the IR is that pass's result."""
        output, remarks = self._outputs
        form = ("-c",) if watch.last_pass else (*_TEXTUAL_IR, *_USE_ORDER)
        command = [
            *("-w", *("-mllvm", FULL_COSTS) * self.full_costs, "-fsave-optimization-record=yaml"),
            f"-foptimization-record-file={remarks}",
            f"-foptimization-record-passes={INLINER_PASSES}",
            *(["-fdiagnostics-show-hotness"] if with_hotness else []),
            *(*form, "-o", str(output), *source),
        ]
        command += [word for option in self._watching(watch) for word in ("-mllvm", option)]
        if watch.inlining_into:
            command += [f"-Rpass{kind}={INLINER_PASSES}" for kind in ("", "-missed")]
            command += ["-fno-show-source-location", "-fno-caret-diagnostics"]
        return self._result(
            self._run_passes_anyway(command), watch, output, remarks, _FIX_THE_INPUT
        )

    def run_passes(
        self, ir: Assembly, passes: str, llvm_options: Sequence[str], watch: Watch
    ) -> Optimised:
        opt = self.compiler.opt
        if opt is None:
            raise InputError(
                f"--passes needs opt, and {self.compiler.label} has none",
                place=self.tools.place,
                next_step="Name your own LLVM with --llvm; `inline-explorer doctor` lists them.",
            )
        module, (output, remarks) = self._written(ir), self._outputs
        command = [
            *(str(opt), f"-passes={passes}", *llvm_options, *self._watching(watch), FULL_COSTS),
            f"-pass-remarks-output={remarks}",
            f"-pass-remarks-filter={INLINER_PASSES}",
            *(["-relocation-model=pic"] if ir.has_flag("PIC Level") else []),
            *("-S", "-o", str(output), str(module)),
        ]
        if watch.inlining_into:
            command += [f"-pass-remarks{kind}={INLINER_PASSES}" for kind in ("", "-missed")]
        said = self.tools.run("opt", command)
        return self._result(said, watch, output, remarks, "Check --passes and the -mllvm options.")

    def _run_passes_anyway(self, command: Sequence[str]) -> Finished:
        """Runs clang; for SPIR-V its cc1 job, without the driver's flags that turn passes off."""
        if not any(flag.startswith("--target=spirv") for flag in self.flags):
            return self.run(command)
        said = self.run(["-###", *command])
        if len(jobs := parse_invocations(said.stderr)) != 1:
            return said
        return self.tools.run("clang", [a for a in jobs[0].arguments if a not in _NO_PASSES])

    def _watching(self, watch: Watch) -> list[str]:
        return watch.llvm_options(self.compiler.major, self.tools.folder / "dumps")

    def _result(
        self, said: Finished, watch: Watch, output: Path, remarks: Path, next_step: str
    ) -> Optimised:
        if said.status:
            errors = _ERROR.findall(said.stderr) if watch != Watch() else []
            self.check(replace(said, stderr="\n".join(errors) or said.stderr), next_step)
        first, dumps = watch.read(said.stderr, self.tools.folder / "dumps")
        if watch.last_pass and dumps:
            made = output.read_bytes()
            return Optimised(dumps[-1].module, remarks.read_bytes(), dumps[:-1], first, made)
        return Optimised(_read_ir(output), remarks.read_bytes(), dumps, first)

    def bundled_header_flags(self, triple: str, language: str) -> list[str]:
        """Flags for the C and C++ library headers in the embedded compiler's wheel, if any fit."""
        target = _zig_target(triple)
        if not self.compiler.embedded or target is None:
            return []
        # Asked only for its header flags: zig knows which of its folders serve which target.
        empty = self.tools.folder / ("empty.cpp" if language.startswith("c++") else "empty.c")
        empty.touch()
        driver = "c++" if language.startswith("c++") else "cc"
        caches = ("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR")
        said = self.tools.run(
            "the embedded clang",
            [self.compiler.executable, driver, "-target", target, "-O2", "-###", "-E", empty],
            environment=dict.fromkeys(caches, str(self.tools.folder / "zig")),
        )
        jobs = parse_invocations(said.stderr)
        if not jobs:
            return []
        others = ("-idirafter/usr/local/include", "-idirafter/usr/include")
        return ["-nostdinc", *jobs[0].header_flags, *others]

    def borrowed_header_flags(self) -> list[str]:
        """The flag for the own headers of an installed clang of this version, if not yet given."""
        folder = self.installed_headers()
        return [] if not folder or (flag := f"-idirafter{folder}") in self.flags else [flag]

    def installed_headers(self) -> Path | None:
        """The folder with the own headers of an installed clang of this version."""
        try:
            installed = find_compiler(str(self.compiler.major), self.tools)
        except InputError:
            return None
        said = self.tools.run("clang", [installed.executable, "-print-resource-dir"])
        return None if said.status else Path(os.fsdecode(said.stdout.strip()), "include")

    def check(self, said: Finished, next_step: str = _FIX_THE_INPUT) -> None:
        if said.crash:
            raise ToolError(
                f"{self.compiler.label} crashed ({said.crash})",
                place=self.tools.place,
                detail=said.message,
                next_step="Try another compiler with --llvm, or fewer flags after `--`.",
            )
        if said.status:
            raise InputError(
                f"{self.compiler.label} could not compile it",
                place=self.tools.place,
                detail=said.message or f"exit status {said.status}, and no message",
                next_step=_NAME_ITS_COMPILER if _FOREIGN_AST.search(said.stderr) else next_step,
            )

    def run(self, arguments: Sequence[str]) -> Finished:
        return self.tools.run("clang", [*self.compiler.command, *self.flags, *_QUIET, *arguments])

    def _written(self, ir: Assembly) -> Path:
        module = self.tools.folder / "module.ll"
        module.write_bytes(bytes(ir))
        return module

    @property
    def _outputs(self) -> tuple[Path, Path]:
        return self.tools.folder / "optimised.ll", self.tools.folder / "remarks.yaml"


def _read_ir(path: Path) -> Assembly:
    return Assembly.printed_by_llvm(path.read_bytes())


def _zig_target(triple: str) -> str | None:
    architecture = re.sub(r"^i[3-6]86$", "x86", triple.partition("-")[0])
    architecture = {"arm64": "aarch64", "ppc64le": "powerpc64le"}.get(architecture, architecture)
    architecture = re.sub(r"^(arm|thumb)v.*", r"\1", architecture)
    if linux := re.search(r"-linux-((?:gnu|musl)[a-z]*)", triple):
        return f"{architecture}-linux-{linux[1]}"
    systems = {"apple": "macos", "windows-gnu": "windows-gnu", "wasi": "wasi", "freebsd": "freebsd"}
    return next(
        (f"{architecture}-{name}" for part, name in systems.items() if part in triple), None
    )
