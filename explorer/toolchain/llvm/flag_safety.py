"""Sorts the options of someone else's build: those to pass on, and those that run or write things.

Every word that starts with a dash meets the driver's rules, whichever parser it seems meant for:
`-D -Xclang -fplugin=x.so` is two options to the driver.
"""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from pathlib import Path

from explorer.toolchain.gpu.ptxas import FOR_PTXAS, could_shape_code, only_reports
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import is_output_flag
from explorer.toolchain.llvm.options import Option, Parser, options_of
from explorer.toolchain.llvm.response_files import names_a_response_file


class Verdict(Enum):
    KEEP = auto()
    NO_EFFECT = auto()
    """It is left out, and could not have changed a decision."""
    UNSAFE = auto()
    """It is left out, and the user must be told."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.DOTALL)


_RUNS_CODE = _any_of(
    r"-[^=]*plugin.*|-load|-wrapper|--?specs(?:=.*)?|--config-.*|--config=.*[/\\].*",
    # To learn the machine's GPU, the driver runs a tool, which other flags can choose.
    r"--(?:offload|cuda-gpu)-arch=.*native.*",
)
_PROGRAMS = (
    r"-B.*|--prefix(?:=.*)?|-ccc-.*|--[\w-]+-tool=.*|--(?:ld|ptxas|dxv)-path=.*|-fuse-ld=.*",
    r"-f?no-integrated-(?:as|cc1|cpp|objemitter)|--?via-file-asm|--driver-mode=.*",
)
_OUTPUTS = (
    r"-[^=]*(?:-output|-report|-dump|-export|-cache-path|-fragment-path|-graph-dir)\b.*",
    r"-(?:module-dependency|dsym)-dir|-dump.*|-fcodegen-data-generate.*|-fthin-link-bitcode=.*",
    r"-fstack-usage|-gsplit-dwarf.*|-f?(?:gen-reproducer|crash-diagnostics).*|-index-.*",
    r"-f(?:deps|depscan|cas|api-?notes-cache)-.*|-fcallgraph-info.*|-aux-info|-ftime-.*",
    r"--show-includes|-sys-header-deps|-H|-pipe|-fno-temp-file|-object-file-name.*",
    r"-(?:stats|header-include|diagnostic-log|serialize-diagnostic|stack-usage)-file.*",
)
_OTHER_JOBS = (
    r"--?(?:emit-|print-|analyze|rewrite-|extract-api|help|autocomplete).*|--version|--precompile",
    r"--(?:compile|assemble|preprocess|migrate)|-module-file-info|-verify-pch|-fixit.*",
    r"-fdriver-only|-fmodule-header.*|-fmodules-reduced-bmi|-frewrite-.*|-d[DIMN]|-P|-C+",
)
_FOR_OTHER_TOOLS = (
    r"-X(?:linker|analyzer|clangas|flang|cuda-.+|offload-linker.*|thinlto-.*)|-Wl,.*|-mmlir",
    r"-[lL].*|-rpath|-(?:dylinker_)?install_name|-framework",
)
_DIAGNOSTICS = (
    r"-Werror.*|-Wfatal-errors|--?pedantic-errors|-Winvalid-pch|-verify.*",
    r"-f(?:no-)?(?:color-|caret-)?diagnostics.*|-fmessage-length=.*",
    # Locations must name files as they are on this machine.
    r"-fdebug-prefix-map=.*|-f(?:debug|file)-compilation-dir.*|-gno-column-info",
)
_NO_EFFECT = _any_of(*_PROGRAMS, *_OUTPUTS, *_OTHER_JOBS, *_FOR_OTHER_TOOLS, *_DIAGNOSTICS)
_FOR_ONE_SIDE = re.compile(r"-X(?:arch_.+|openmp-target.*|offload-compiler.*)")
_FOR_CC1 = _any_of(
    r"-[fmgDUIWO].*|-w|-undef|-pthread|-std=.*|-i(?:nclude|macros|sys|quote|dirafter|nternal).*",
    r"-(?:target|tune|aux-target|disable|no|relaxed|new|pointer|stack-protector|vectorize)-?.*",
    r"-(?:cl|pic|debug-info|dwarf|vtordisp|exception|default-function)-.*|-ivfsoverlay",
    r"-(?:cf|ehcont)guard.*|--dependent-lib=.*|-pch-through-header=.*",
)
_LISTED_OPTION = re.compile(r"^ +--?([\w.-]+)(?:\[?[= ]<([^>\n]*)>)?.*(\n +=)?", re.MULTILINE)
_NUMBER_TYPES = ("", "int", "uint", "long", "ulong", "number", "N")
_LLVM_INPUTS = re.compile(r"[\w-]+-inline-replay|force-(?:remove-)?attribute")
_LLVM_REPORTS = re.compile(
    r".*\b(?:view|show|dot|dump|print|export|output|stats|time-passes|help|version|interactive)\b.*"
)


def verdict_on(option: Option, directory: Path, llvm: Callable[[], Mapping[str, bool]]) -> Verdict:
    """`llvm` gives the result of `harmless_llvm_options`, which is seldom needed."""
    flag, parser = option.flag, option.parser
    if any(names_a_response_file(word, directory) for word in option.words):
        return Verdict.UNSAFE
    if parser is Parser.LLVM:
        is_harmless = llvm().get(flag.lstrip("-").partition("=")[0]) and len(option.words) == 1
        return Verdict.KEEP if is_harmless and not acts_in_driver(flag) else Verdict.UNSAFE
    if _RUNS_CODE.fullmatch(flag):
        return Verdict.UNSAFE
    if (
        flag == FOR_PTXAS
        and parser is Parser.DRIVER
        and not all(map(only_reports, option.words[1:]))
    ):
        return Verdict.KEEP if all(map(could_shape_code, option.words[1:])) else Verdict.UNSAFE
    if is_output_flag(flag) or _NO_EFFECT.fullmatch(flag):
        return Verdict.NO_EFFECT
    if parser is not Parser.DRIVER:
        return Verdict.KEEP if _FOR_CC1.fullmatch(flag) else Verdict.UNSAFE
    if len(option.words) > 1 and (value := option.words[1]).startswith("-"):
        inner = options_of([value])
        if not _FOR_ONE_SIDE.fullmatch(flag):
            return Verdict.NO_EFFECT
        is_plain = [own.parser for own in inner] == [Parser.DRIVER] and not value.startswith("-X")
        return verdict_on(inner[0], directory, llvm) if is_plain else Verdict.UNSAFE
    return Verdict.KEEP


def acts_in_driver(word: str) -> bool:
    """Whether the flag could make the driver run or write something, even under `-###`."""
    acts = r"-MJ.*|-gen-cdb-fragment-path|-fproc-stat-report.*|--config=?|--[\w-]+-tool=.*|-ccc-.*"
    return bool(re.fullmatch(rf"{acts}|--driver-mode=.*|--offload-.*|--cuda-.*", word, re.DOTALL))


def harmless_llvm_options(clang: Clang) -> dict[str, bool]:
    """For each `-mllvm` option that this clang lists, whether it neither runs nor writes anything.

    One that takes a number, a choice or nothing cannot name a file.
    """
    listed = clang.run(["-mllvm", "--help-list-hidden", "-fsyntax-only", "-x", "c", "-"]).stdout
    return {
        name: bool(_LLVM_INPUTS.fullmatch(name))
        or ((kind in _NUMBER_TYPES or bool(choices)) and not _LLVM_REPORTS.fullmatch(name))
        for name, kind, choices in _LISTED_OPTION.findall(listed.decode(errors="replace"))
    }
