"""Tells an input's kind (source, IR, MLIR, remarks, profile, baseline), by content if possible."""

import re
from pathlib import Path

from explorer.ir.bitcode.producer import BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC
from explorer.model.errors import InputError
from explorer.model.input_kind import InputKind
from explorer.model.remarks.remark import BITSTREAM_MAGIC
from explorer.readers import compile_commands
from explorer.readers.files import mapped
from explorer.readers.profiles.formats import (
    is_binary_sample_profile,
    is_sample_profile,
    reject_other_profile,
)
from explorer.readers.remarks.forms import YAML_RECORD, Form, form_of
from explorer.readers.unpacking import without_bom

SOURCE_LANGUAGES = {
    **dict.fromkeys((".c", ".h"), "c"),
    **dict.fromkeys((".C", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".CPP"), "c++"),
    **dict.fromkeys((".CC", ".CXX", ".C++", ".H"), "c++"),
    # As `c++-module`, a module's interface would first be precompiled, in a job of its own.
    **dict.fromkeys((".cppm", ".ccm", ".cxxm", ".c++m"), "c++"),
    **dict.fromkeys((".hh", ".hpp", ".hxx", ".h++"), "c++"),
    **dict.fromkeys((".cu", ".cuh", ".cui"), "cuda"),
    **dict.fromkeys((".hip", ".hipi"), "hip"),
    ".ast": "ast",
    ".pcm": "pcm",
    ".i": "cpp-output",
    **dict.fromkeys((".ii", ".iim"), "c++-cpp-output"),
    ".m": "objective-c",
    **dict.fromkeys((".mm", ".M"), "objective-c++"),
    ".mi": "objective-c-cpp-output",
    ".mii": "objective-c++-cpp-output",
    ".cl": "cl",
    ".clcpp": "clcpp",
}

_NO_UNITS = (".ast", ".pcm", ".h", ".H", ".hh", ".hpp", ".hxx", ".h++", ".cuh")
UNIT_SUFFIXES = tuple(suffix for suffix in SOURCE_LANGUAGES if suffix not in _NO_UNITS)

CLANG_IR_COMMAND = "clang -O2 -gline-tables-only -Xclang -disable-llvm-passes -S -emit-llvm"
MANIFEST = "Cargo.toml"
OPEN_CARGO_PROJECT = "Open the project's Cargo.toml, which explains the build that Cargo makes."
_GOOD_INPUTS = "Give C or C++ source, LLVM IR (.ll, .bc), MLIR, remarks, or a sample profile."
_NOT_GCC = (
    "GCC has an inliner of its own. For LLVM's, give the source itself, or compile it with clang's "
    "-fsave-optimization-record."
)

PARQUET_MAGIC = b"PAR1"
_HEAD_BYTES = 1 << 16
_IR = re.compile(
    rb"^(?:; ModuleID = |source_filename = \"|target (?:triple|datalayout) = \""
    rb"|(?:define|declare) [^\n(]*@)",
    re.MULTILINE,
)
_MLIR = re.compile(
    rb'^[ \t]*+(?:(?:builtin\.)?module\b[^\n;]*\{|"builtin\.module"\('
    rb'|"\w+\.func"\(|\w+\.func [^\n(]*@)',
    re.MULTILINE,
)
_PROFILE_COUNTS = re.compile(rb":\d+\r?\n \d+(?:\.\d+)?: ")
_MLIR_BYTECODE_MAGIC = b"ML\xefR"

# Files that people bring and that are not read: how each starts, what it is, and what to do.
_UNREAD_CONTENT = (
    (rb"\A(?:\x7fELF|\xcf\xfa\xed\xfe|!<arch>)", "compiled machine code", _GOOD_INPUTS),
    (rb"optimized: +Inlin|missed: +(?:not inlinable|will not early)", "GCC's output", _NOT_GCC),
)
_UNREAD_SUFFIXES = {
    ".rs": ("Rust source", OPEN_CARGO_PROJECT),
}


def identify(path: Path, name: str, *, language_given: bool = False) -> InputKind:
    head = _head(path, name)
    if head.startswith((BITCODE_MAGIC, BITCODE_WRAPPER_MAGIC, b"; ModuleID")):
        return InputKind.IR
    if head.startswith(PARQUET_MAGIC):
        return InputKind.BASELINE
    if head.startswith(BITSTREAM_MAGIC) or YAML_RECORD.match(head.lstrip()):
        return InputKind.REMARKS
    if path.suffix in SOURCE_LANGUAGES:
        return InputKind.SOURCE
    if head.startswith(_MLIR_BYTECODE_MAGIC):
        return InputKind.MLIR
    if YAML_RECORD.search(head):
        return InputKind.REMARKS
    if _IR.search(head):
        return InputKind.IR
    if (head and path.suffix == ".mlir") or (not language_given and _MLIR.search(head)):
        return InputKind.MLIR
    reject_other_profile(head, name)
    if path.suffix == ".prof":
        return InputKind.PROFILE
    if is_sample_profile(head) and not form_of(head):
        # A log's first line may end in the time of day, and so pass for NAME:TOTAL:HEAD.
        is_certain = is_binary_sample_profile(head) or _PROFILE_COUNTS.search(head)
        return (None if is_certain else _kind_of_remarks(path, name)) or InputKind.PROFILE
    unread = [(what, step) for start, what, step in _UNREAD_CONTENT if re.search(start, head)]
    if path.suffix in _UNREAD_SUFFIXES:
        unread.append(_UNREAD_SUFFIXES[path.suffix])
    if unread:
        what, step = unread[0]
        raise InputError(f"this is {what}, which is not read", place=name, next_step=step)
    if path.suffix == ".ll":
        return InputKind.IR
    if path.suffix in (".yaml", ".yml") and (not head.strip() or head.startswith(b"--- !")):
        return InputKind.REMARKS
    if language_given:
        return InputKind.SOURCE
    if kind := _kind_of_remarks(path, name):
        return kind
    raise InputError(
        "this is not source, IR, remarks or a profile" if head else "the file is empty",
        place=name,
        next_step=f"{_GOOD_INPUTS}\nFor source with an unusual suffix, add: -- -x c++",
    )


def _head(path: Path, name: str) -> bytes:
    with mapped(path, name) as data:
        return without_bom(data[:_HEAD_BYTES])


def _kind_of_remarks(path: Path, name: str) -> InputKind | None:
    from explorer.readers.gpu.nvcc_log import is_nvcc_log

    with mapped(path, name) as data:
        if (form := form_of(data)) in (Form.TEXT, None) and is_nvcc_log(data):
            return InputKind.NVCC_LOG
        return InputKind.REMARKS if form else None


def is_baseline(path: Path, name: str) -> bool:
    with mapped(path, name) as data:
        return data[: len(PARQUET_MAGIC)] == PARQUET_MAGIC


def is_compile_database(path: Path, name: str) -> bool:
    head = _head(path, name)
    return name.endswith(compile_commands.FILE_NAME) or bool(compile_commands.SIGN.match(head))


def source_line(path: Path, line: int) -> str | None:
    """One line of a source file, or None if there is no such file or line."""
    try:
        if not path.is_file():
            return None
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return next((text.rstrip() for at, text in enumerate(file, 1) if at == line), None)
    except (OSError, ValueError):
        return None
