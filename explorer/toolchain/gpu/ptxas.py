"""Runs ptxas and nvlink on a unit's PTX, with the options that the user's build would give."""

import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from explorer.model.levels import Level
from explorer.toolchain.gpu.toolkits import cuda_toolkits
from explorer.toolchain.processes.workspace import Finished, Workspace

FOR_PTXAS = "-Xcuda-ptxas"

# ptxas also has options that write files or read more options, so these are listed.
_WITH_VALUE = (
    r"maxrregcount|O|opt-level|maxntid|minnctapersm|regUsageLevel|register-usage-level|fmad"
    r"|d[ls]cm|f[ls]cm|(?:def|force)-(?:load|store)-cache|allow-expensive-optimizations"
    r"|device-function-maxrregcount|func-maxrregcount|Ofc|Ofast-compile"
)
_SHAPES_CODE = re.compile(
    rf"--?(?:{_WITH_VALUE})=[\w,]+|-O[0-3]|--?(?:override-directive-values|ewp"
    r"|extensible-whole-program|disable-optimizer-const(?:ant)?s|dont-merge-basicblocks"
    r"|return-at-end|preserve-relocs|sp-bounds-check)"
)
_ONLY_REPORTS = re.compile(r"--?(?:v|verbose|w|W\w+|warn.*|suppress-.*|lineinfo|generate-line.*)")
_RELOCATABLE = re.compile(r"-f(no-)?(?:gpu|cuda)-rdc")
_ANOTHER_MAY_DO = re.compile(r"Unsupported \.version|not defined for option 'gpu-name'")
_LEVELS = {Level.OS: "2", Level.OZ: "2"}


@dataclass(frozen=True)
class PtxasOptions:
    kept: tuple[str, ...]
    left_out: tuple[str, ...]


@dataclass(frozen=True)
class Assembled:
    """A run of ptxas."""

    ptxas: Path
    said: Finished
    cubin: Path

    @property
    def errors(self) -> str:
        lines = (s for s in self.said.stderr.splitlines() if not s.startswith(("ptxas info", " ")))
        text = "\n".join(lines).replace(str(self.cubin.with_suffix(".ptx")), "PTX")
        return replace(self.said, stderr=text).message or self.said.crash or ""


def is_relocatable(flags: Sequence[str]) -> bool:
    said = [found for found in map(_RELOCATABLE.fullmatch, flags) if found]
    return bool(said) and not said[-1][1]


def ptxas_options(flags: Sequence[str], level: Level | None) -> PtxasOptions:
    """The level that clang's driver gives ptxas, and what follows each `-Xcuda-ptxas`."""
    words = " ".join(value for flag, value in pairwise(flags) if flag == FOR_PTXAS)
    given = re.sub(rf"(?<!\S)(--?(?:{_WITH_VALUE})) ", r"\1=", words).split()
    kept = [word for word in given if _SHAPES_CODE.fullmatch(word)]
    lost = (word for word in given if word not in kept and not only_reports(word))
    if level and not any(re.match(r"-O[=\d]|--opt-level", word) for word in kept):
        kept.insert(0, f"-O{_LEVELS.get(level, level.value)}")
    return PtxasOptions(tuple(kept), tuple(lost))


def could_shape_code(word: str) -> bool:
    """Whether a word of another's command for ptxas is a listed option, or the value of one."""
    is_part = re.fullmatch(rf"--?(?:{_WITH_VALUE})|\w+", word)
    return bool(is_part or _SHAPES_CODE.fullmatch(word))


def only_reports(word: str) -> bool:
    return bool(_ONLY_REPORTS.fullmatch(word))


def find_ptxas(cuda_path: Path | None, *, is_trusted: bool) -> list[Path]:
    """Every ptxas, that of the unit's toolkit first. One that only a build names is not run."""
    found = [kit.tool("ptxas") for kit in cuda_toolkits()]
    own = shutil.which("ptxas", path=cuda_path.resolve() / "bin") if cuda_path else None
    first = [Path(own)] if own and (is_trusted or Path(own) in found) else []
    last = [Path(on_path)] if (on_path := shutil.which("ptxas")) else []
    return list(dict.fromkeys([*first, *filter(None, found), *last]))


def assemble(
    candidates: Sequence[Path], ptx: bytes, arguments: Sequence[str], tools: Workspace
) -> Assembled:
    """Runs the first ptxas that knows the PTX's version and its processor."""
    source, cubin = tools.folder / "kernels.ptx", tools.folder / "kernels.cubin"
    source.write_bytes(ptx)

    def runs() -> Iterator[Assembled]:
        for ptxas in candidates:
            command: list[str | Path] = [ptxas, "-v", *arguments, "-o", cubin, source]
            yield Assembled(ptxas, tools.run("ptxas", command), cubin)

    for run in runs():
        if not _ANOTHER_MAY_DO.search(run.said.stderr):
            break
    return run


def device_link(made: Assembled, processor: str, tools: Workspace) -> Finished | None:
    """Links the cubin alone, or returns None if its ptxas has no nvlink beside it."""
    if (nvlink := shutil.which("nvlink", path=made.ptxas.parent)) is None:
        return None
    output = tools.folder / "linked.cubin"
    return tools.run("nvlink", [nvlink, "-v", "-arch", processor, "-o", output, made.cubin])


def version_of(ptxas: Path, tools: Workspace) -> str | None:
    found = re.search(rb"release ([\d.]+)", tools.run("ptxas", [ptxas, "--version"]).stdout)
    return found[1].decode() if found else None
