"""Translates a command of nvcc's into the clang flags that compile the same device code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from explorer.toolchain.gpu.ptxas import FOR_PTXAS
from explorer.toolchain.llvm.response_files import expanded

NVCC = "nvcc"
DEFAULT_PROCESSOR = "sm_75"
"""That of nvcc 13."""

_LONG_NAMES = {
    "--define-macro": "-D",
    "--undefine-macro": "-U",
    "--include-path": "-I",
    "--system-include": "-isystem",
    "--pre-include": "-include",
    "--optimize": "-O",
    "--gpu-architecture": "-arch",
    "--gpu-code": "-code",
    "--generate-code": "-gencode",
    "--compiler-options": "-Xcompiler",
    "--ptxas-options": "-Xptxas",
    "--device-c": "-dc",
    "--relocatable-device-code": "-rdc",
    "--device-debug": "-G",
    "--options-file": "-optf",
}
_FOR_PREPROCESSOR = ("-D", "-U", "-I", "-isystem", "-include")
_JOINED = re.compile(r"(-[DUIOlL])(?!fc\b)=?(.+)", re.DOTALL)
_WITH_VALUE = re.compile(
    r"-(?:[DUIO]|isystem|include|arch|code|gencode|Xcompiler|Xptxas|rdc|optf|x|std|maxrregcount"
    r"|ftz|prec-div|prec-sqrt|fmad|dopt|default-stream|Ofc|Ofast-compile|e|entries|jtd|sanitize)"
)
# These change no device code.
_IDLE_WITH_VALUE = re.compile(
    r"-(?:[olLt]|output-(?:file|directory)|odir|M[FT]|dependency-[\w-]+|ccbin|compiler-bindir"
    r"|X(?:linker|nvlink|archive|cudafe|fatbin)|(?:linker|nvlink|archive)-options|library(?:-path)?"
    r"|cudart|cudadevrt|Werror|diag-\w+|threads|keep-dir|opt-info|optimization-info|time|machine"
    r"|split-compile(?:-extended)?|compress-mode|frandom-seed|ftemplate-[\w-]+|brief-diag\w*"
    r"|static-global-template-stub|device-entity-has-hidden-visibility)"
)
_IDLE = re.compile(
    r"-(?:[cgvw]|compile|cubin|ptx|fatbin|dw|device-w|debug|verbose|m64|M\w*|W.*|keep|save-temps"
    r"|(?:expt-)?extended-lambda|expt-relaxed-constexpr|lineinfo|generate-(?:line-info|\S*depend\S*)"
    r"|forward-unknown-[\w-]+|allow-unsupported-compiler|res-usage|resource-usage|no-compress|shared"
    r"|disable-warnings|src-in-ptx|source-in-ptx|(?:no-)?(?:err-no|display-error-number)|pthread"
    r"|f(?:PI[CE]|pi[ce]|visibility.*|diagnostics.*|openmp)|use-local-env|objtemp)"
)
_SWITCHES = {
    ("-ftz", "true"): "-fgpu-flush-denormals-to-zero",
    ("-fmad", "false"): "-ffp-contract=off",
    ("-rdc", "true"): "-fgpu-rdc",
    ("-dc", ""): "-fgpu-rdc",
    ("-use_fast_math", ""): "-ffast-math -fgpu-flush-denormals-to-zero",
    ("-default-stream", "per-thread"): "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1",
    **dict.fromkeys((("-ftz", "false"), ("-fmad", "true"), ("-rdc", "false")), ""),
    **dict.fromkeys((("-prec-div", "true"), ("-prec-sqrt", "true")), ""),
    **dict.fromkeys((("-default-stream", "legacy"), ("-default-stream", "null")), ""),
}
_SOURCES = (".cu", ".c", ".cc", ".cpp", ".cxx")
_PROCESSOR = re.compile(r"(sm|compute|lto)_(\d+[af]?)")


@dataclass
class NvccCommand:
    program: str
    arguments: list[str] = field(default_factory=list)
    """For clang."""
    lost: list[str] = field(default_factory=list)
    """The flags that could change the device's code, and have no twin in clang."""
    is_cuda: bool = True
    """Else nvcc hands the source to the host's compiler."""
    names_gpu: bool = True


def nvcc_command(words: Sequence[str], directory: Path, source: Path) -> NvccCommand | None:
    """None if the command runs no nvcc. A launcher such as ccache may stand in front of it."""
    if (at := _place_of_nvcc(words)) is None:
        return None
    return _translated(words[at], list(_options(words[at + 1 :], directory)), source)


def nvcc_objects(words: Sequence[str]) -> list[tuple[Path, Path]]:
    """Each source with its object, if the command is nvcc's."""
    if (at := _place_of_nvcc(words)) is None:
        return []
    options = list(_options(words[at + 1 :], None))
    last = dict(options)
    sources = [Path(value) for name, value in options if not name and value.endswith(_SOURCES)]
    output = last.get("-o") or last.get("-output-file")
    if last.keys().isdisjoint(("-c", "-compile", "-dc", "-dw")):
        # The object is a temporary file, which any name can stand for.
        return [(own, Path(f"{output}-{at}", f"{own.stem}.o")) for at, own in enumerate(sources)]
    return [(own, Path(output or f"{own.stem}.o")) for own in sources]


def is_nvcc(program: str) -> bool:
    return PureWindowsPath(program).name.lower() in (NVCC, f"{NVCC}.exe")


def _place_of_nvcc(words: Sequence[str]) -> int | None:
    programs = enumerate(takewhile(lambda word: not word.startswith("-"), words))
    return next((at for at, word in programs if is_nvcc(word)), None)


def _options(words: Sequence[str], directory: Path | None) -> Iterator[tuple[str, str]]:
    """Each option by its short name, with its value. An input has no name.

    Files of options are read if there is a `directory` to find them in.
    """
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("-"):
            yield "", word
            continue
        name, is_joined, value = word.partition("=")
        name = _LONG_NAMES.get(name) or "-" + name.lstrip("-")
        if _WITH_VALUE.fullmatch(name) or _IDLE_WITH_VALUE.fullmatch(name):
            value = value if is_joined else next(remaining, "")
        elif not _IDLE.fullmatch(name) and (joined := _JOINED.fullmatch(word)):
            name, value = joined.groups()
        if name == "-optf" and directory:
            inner = expanded([f"@{file}" for file in value.split(",")], directory)
            yield from _options(list(inner), None)
        else:
            yield name, value


def _translated(program: str, options: Sequence[tuple[str, str]], source: Path) -> NvccCommand:
    last = dict(options)
    own = NvccCommand(program, is_cuda=last.get("-x", source.suffix[1:]) == "cu")
    processors: list[tuple[str, str]] = []
    for name, value in options:
        if not name:
            own.arguments += [value] * (PureWindowsPath(value).name == source.name)
        elif name in _FOR_PREPROCESSOR:
            parts = [value] if name == "-D" and "=" in value else value.split(",")
            own.arguments += (w for part in parts for w in (name, part.strip('"')))
        elif name in ("-arch", "-code", "-gencode"):
            processors += _PROCESSOR.findall(value)
        elif name == "-std":
            own.arguments.append(f"-std={value}")
        elif name == "-Xcompiler":
            # The host's compiler preprocesses the device's code too.
            flags = re.split(r"[, ]+", value.strip('"'))
            own.arguments += (flag for flag in flags if not own.is_cuda or flag[:2] in ("-D", "-I"))
        elif name in ("-Xptxas", "-maxrregcount"):
            text = value.strip('"') if name == "-Xptxas" else f"{name}={value}"
            own.arguments += (w for part in re.split(r"[, ]+", text) for w in (FOR_PTXAS, part))
        elif (name, value) in _SWITCHES:
            own.arguments += _SWITCHES[name, value].split()
        elif not (name in ("-O", "-G", "-dopt", "-x") or _is_idle(name)):
            own.lost.append(f"{name}={value}" if value else name)
    if not own.is_cuda:
        own.arguments[:0] = [f"-O{last.get('-O', 0)}"]
        return own
    # -O is the host's level. The device's code is optimised in full unless it is for a debugger.
    level = "-O0" if "-G" in last and "-dopt" not in last else "-O3"
    real = [pair for pair in processors if pair[0] == "sm"] or processors
    names = list(dict.fromkeys(f"sm_{number}" for _, number in real))
    own.names_gpu = bool(names)
    toolkit = Path(program).parent.parent
    has_own_folder = toolkit.is_absolute() and toolkit.name not in ("usr", "local")
    own.arguments[:0] = [
        *("-x", "cuda", level, f"--offload-arch={','.join(names) or DEFAULT_PROCESSOR}"),
        *[f"--cuda-path={toolkit}"] * has_own_folder,
    ]
    return own


def _is_idle(name: str) -> bool:
    return bool(_IDLE.fullmatch(name) or _IDLE_WITH_VALUE.fullmatch(name))
