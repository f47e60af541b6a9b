"""Prepares the user's compiler flags, and parses the driver's `-cc1` command for them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from explorer.model.settings import Level, PreLink, ProfileUse
from explorer.toolchain.llvm.response_files import expanded

# A pasted build command must neither overwrite that build's files nor redirect our own.
_OUTPUT_FLAGS_WITH_VALUE = frozenset(
    (
        "-o",
        "--output",
        "-MF",
        "-MT",
        "-MQ",
        "-MJ",
        "-dependency-file",
        "-dependency-dot",
        "-serialize-diagnostics",
        "--serialize-diagnostics",
    )
)
_OUTPUT_FLAG = re.compile(
    r"-[cSE]|-g0|-v|-###|-fsyntax-only|-emit-llvm|-o(?!bj).+|--output=.*|-M[MDPG]*|-M[FTQJ].+"
    r"|-Wp,-M.*|--?save-(?:temps|stats).*|-ftime-trace.*|-fproc-stat-report.*|-R(?:no-)?pass.*"
    r"|-f(?:no-)?save-optimization-record.*|-foptimization-record-.*"
    r"|-fdiagnostics-hotness-threshold=.*|-fembed-bitcode.*|--(?:write-)?(?:user-)?dependencies",
    re.DOTALL,
)
_PASSES_NEXT_ON = frozenset({"-mllvm", "-Xclang", "-Xlinker", "-Xpreprocessor", "-Xassembler"})
_WITH_PATH = re.compile(
    r"(-I|-F|-isystem|-iquote|-idirafter|-include(?:-pch)?|-imacros|-isysroot|-ivfsoverlay"
    r"|--sysroot(?=$)|-[\w+-]+=(?:[\w.:]+=)?)(.*)",
    re.DOTALL,
)
_NO_PATH = ("-D", "-U", "-m", "-std", "-W", "--target", "-fsanitize=", "-fmacro-prefix-map")
_NAMES_A_PATH = re.compile(
    r"(?:use|list|file|path|dir|root|toolchain|config|plugin|replay|generate|index|map|include)="
)
_FOR_CODE_GENERATOR = re.compile(
    r"-ffp-contract=.*|-menable-no-(?:infs|nans)|-funsafe-math-optimizations|-fno-signed-zeros"
    r"|-fapprox-func|-fcuda-short-ptr|-mcode-object-version=.*"
)
_MARCH_ARCHITECTURES = re.compile(r"x86_64|i[3-6]86|s390x|systemz|nvptx|mips|loongarch")


@dataclass(frozen=True)
class Invocation:
    """The arguments that the clang driver hands to `clang -cc1`."""

    arguments: tuple[str, ...]

    @property
    def triple(self) -> str:
        return self._values("-triple")[-1]

    @property
    def host_triple(self) -> str:
        """The target whose headers are read. For a device's side, that is the host."""
        return next(reversed(self._values("-aux-triple")), self.triple)

    @property
    def cpu(self) -> str | None:
        return next(reversed(self._values("-target-cpu")), None)

    @property
    def level(self) -> Level:
        given = [flag[2:] for flag in self.arguments if re.fullmatch(r"-O(\d*|[szg]|fast)", flag)]
        last = given[-1] if given else "0"
        if last in ("", "g"):
            return Level.O1
        return Level(last) if last in tuple(Level) else Level.O3

    @property
    def llvm_options(self) -> tuple[str, ...]:
        return tuple(self._values("-mllvm"))

    @property
    def profile(self) -> ProfileUse:
        for prefix, use in (
            ("-fprofile-sample-use", ProfileUse.SAMPLE),
            ("-fprofile-instrument-use", ProfileUse.INSTRUMENTATION),
            ("-fprofile-instrument=llvm", ProfileUse.GENERATE),
        ):
            if any(argument.startswith(prefix) for argument in self.arguments):
                return use
        return ProfileUse.NONE

    @property
    def pre_link(self) -> PreLink:
        if "-flto=full" in self.arguments:
            return PreLink.THIN if "-funified-lto" in self.arguments else PreLink.FULL
        return PreLink.THIN if "-flto=thin" in self.arguments else PreLink.NONE

    @property
    def header_flags(self) -> list[str]:
        """The `-D` and `-isystem` flags that choose and configure the standard headers."""
        macros = [name for name in self._values("-D") if name.startswith("_")]
        folders = self._values("-isystem")
        return [*(f"-D{name}" for name in macros), *(f"-isystem{folder}" for folder in folders)]

    @property
    def for_code_generator(self) -> list[str]:
        """The arguments that shape a GPU's code, and that its IR does not record in full."""
        features = (w for own in self._values("-target-feature") for w in ("-target-feature", own))
        contracts = ["-ffp-contract=fast"] * (self._values("-x")[-1:] == ["cuda"])
        return [*features, *contracts, *filter(_FOR_CODE_GENERATOR.fullmatch, self.arguments)]

    def _values(self, flag: str) -> list[str]:
        return [value for name, value in pairwise(self.arguments) if name == flag]


def parse_invocations(driver_output: str) -> list[Invocation]:
    """The `-cc1` commands in the output of `clang -###`."""
    return [Invocation(job) for job in parse_jobs(driver_output) if "-cc1" in job]


def parse_jobs(driver_output: str) -> list[tuple[str, ...]]:
    """Every command in the output of `clang -###`."""
    quoted = r'"((?:[^"\\]|\\.)*)"'
    jobs = re.finditer(rf"^(?: {quoted})+", driver_output, re.MULTILINE)
    return [
        tuple(re.sub(r"\\(.)", r"\1", word) for word in re.findall(quoted, job[0])) for job in jobs
    ]


def without_outputs(flags: Sequence[str]) -> list[str]:
    """The user's flags, less those that choose what is written and where."""
    kept = []
    remaining = expanded(flags, Path())
    for flag in remaining:
        if flag in _PASSES_NEXT_ON:
            kept += [flag, next(remaining, "")]
        elif flag in _OUTPUT_FLAGS_WITH_VALUE:
            next(remaining, None)
        elif not _OUTPUT_FLAG.fullmatch(flag):
            kept.append(flag)
    return kept


def target_flags(triple: str, cpu: str | None) -> list[str]:
    # For Apple's systems the driver makes `thumb` of `arm`, and does not take it back.
    flags = [f"--target={re.sub(r'^thumb(?=[^-]*-apple-)', 'arm', triple)}"]
    if cpu and triple.startswith(("avr", "msp430")):
        flags.append(f"-mmcu={cpu}")
    elif cpu:
        flags.append(f"-march={cpu}" if _MARCH_ARCHITECTURES.match(triple) else f"-mcpu={cpu}")
    if triple.startswith(("amdgcn", "nvptx")):
        flags.append("-nogpulib")
    return flags


def is_output_flag(flag: str) -> bool:
    return flag in _OUTPUT_FLAGS_WITH_VALUE or _OUTPUT_FLAG.fullmatch(flag) is not None


def with_whole_paths(flags: Iterable[str], directory: Path) -> Iterator[str]:
    """The flags, with their paths from `directory` made absolute, for use in another folder."""

    def whole(path: str) -> str:
        joined = os.path.normpath(directory / path)
        return joined if os.path.lexists(joined) else path

    takes_path = False
    for flag in flags:
        named = None if takes_path or flag.startswith(_NO_PATH) else _WITH_PATH.fullmatch(flag)
        if takes_path and flag != "-Xclang":
            flag, takes_path = whole(flag), False
        elif named and named[2]:
            flag = flag if _is_keyword(*named.groups()) else named[1] + whole(named[2])
        elif named:
            takes_path = not flag.endswith("=")
        yield flag


def _is_keyword(option: str, value: str) -> bool:
    """Whether it is a word such as that of `-flto=thin`, even where a folder has that name."""
    return option.endswith("=") and not (_NAMES_A_PATH.search(option) or set(value) & set("./\\"))


def without_precompiled_header(flags: Sequence[str]) -> tuple[str, ...]:
    """The flags without `-include-pch`, if they include a header's text too, as CMake's do."""
    if "-include-pch" not in flags or not any(re.match("-include(?!-pch)", f) for f in flags):
        return tuple(flags)
    at = flags.index("-include-pch")
    is_for_cc1 = at > 0 and flags[at - 1] == "-Xclang"
    return (*flags[: at - is_for_cc1], *flags[at + 2 + is_for_cc1 :])
