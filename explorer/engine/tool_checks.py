"""Tries each tool for real, and says what it enables."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version

from explorer.engine.cache import disk
from explorer.engine.llvm.target_probe import measure_scale
from explorer.model.errors import ExplorerError
from explorer.model.settings import LLVM_VARIABLE, Progress
from explorer.toolchain.gpu import ptxas, toolkits
from explorer.toolchain.gpu.wrapper_headers import WHEEL, wrapper_folder
from explorer.toolchain.graphviz import draw
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import (
    EMBEDDED,
    Compiler,
    find_compiler,
    installed_compilers,
)
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.llvm.profgen import find_profgen
from explorer.toolchain.mlir.discovery import find_mlir_opt
from explorer.toolchain.processes.workspace import Workspace, workspace

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Check:
    tool: str
    found: bool
    version: str | None
    path: str | None
    enables: str
    """What the tool enables; if it was not found, what that costs and what to do."""


def checkup(llvm: str | None, progress: Progress) -> list[Check]:
    which = llvm or os.environ.get(LLVM_VARIABLE) or EMBEDDED
    with workspace(_TIMEOUT_SECONDS) as tools:
        progress("trying the compilers")
        checks = list(_deciding_compiler(which, tools))
        if which != EMBEDDED:
            checks.append(_compiler(EMBEDDED, tools, "--llvm embedded")[0])
        checks += [*_installed(tools), _profgen(tools), _mlir_opt(llvm, tools)]
        checks += _gpu_tools(tools)
    progress("trying Graphviz")
    return [*checks, _graphviz(), _cache()]


def _compiler(which: str, tools: Workspace, enables: str) -> tuple[Check, Compiler | None]:
    name = "embedded clang" if which == EMBEDDED else f"--llvm {which}"
    try:
        compiler = find_compiler(which, tools)
        measure_scale(compiler, compiler.host, tools)
    except ExplorerError as error:
        return Check(name, False, None, None, f"{error.message}. {error.next_step}"), None
    return Check(name, True, compiler.version, str(compiler.executable), enables), compiler


def _deciding_compiler(which: str, tools: Workspace) -> Iterator[Check]:
    check, compiler = _compiler(which, tools, "source and IR; it decides unless --llvm is given")
    yield check
    if compiler is None:
        return
    clang = Clang(compiler, tuple(target_flags(compiler.host, None)), tools)
    for language, header in (("c", "stdio.h"), ("c++", "vector")):
        source = tools.folder / "headers"
        source.write_text(f"#include <{header}>\n", encoding="ascii")
        found = not clang.preprocess(["-x", language, str(source)]).status
        instead = "the embedded ones stand in" if compiler.embedded else "install them"
        enables = "source as your own builds see it" if found else f"not on this machine; {instead}"
        yield Check(f"{language.upper()} library headers", found, None, None, enables)


def _installed(tools: Workspace) -> Iterator[Check]:
    compilers = installed_compilers(tools)
    for compiler in compilers:
        enables = f"--llvm {compiler.major}" + (", and --passes with it" if compiler.opt else "")
        path = str(compiler.executable)
        yield Check(f"clang {compiler.major}", True, compiler.version, path, enables)
    if not compilers:
        enables = "optional: only --llvm and --passes need one, 14 or later"
        yield Check("installed clang", False, None, None, enables)


def _profgen(tools: Workspace) -> Check:
    path = find_profgen(None, tools)
    enables = "preinline --binary" if path else "optional: only `preinline --binary` needs it"
    return Check("llvm-profgen", path is not None, None, str(path) if path else None, enables)


def _mlir_opt(llvm: str | None, tools: Workspace) -> Check:
    try:
        tool = find_mlir_opt(llvm, tools)
    except ExplorerError as error:
        enables = f"optional: only MLIR input needs it. {error.next_step}"
        return Check("mlir-opt", False, None, None, enables)
    return Check(tool.name, True, tool.version, str(tool.executable), "MLIR input")


def _gpu_tools(tools: Workspace) -> Iterator[Check]:
    cuda, rocm = toolkits.cuda_toolkits(), toolkits.rocm_toolkits()
    for name, found, step in (("CUDA", cuda, toolkits.GET_CUDA), ("HIP", rocm, toolkits.GET_HIP)):
        for kit in found:
            enables = f"source that includes {name}'s headers"
            enables += "; these are NVIDIA's wheels" * kit.is_from_wheels
            enables += ", where the one above cannot be used" * (kit is not found[0])
            yield Check(name, True, kit.version, str(kit.folder), enables)
        if not found:
            enables = f"optional: only source with {name}'s headers needs it. {step}"
            yield Check(name, False, None, None, enables)
    yield _ptxas(tools)
    if cuda or rocm:
        yield _wrapper_headers(tools)


def _ptxas(tools: Workspace) -> Check:
    for path in ptxas.find_ptxas(None, is_trusted=False):
        with suppress(ExplorerError):
            if release := ptxas.version_of(path, tools):
                return Check("ptxas", True, release, str(path), "`kernels` for NVIDIA's GPUs")
    enables = f"optional: only `kernels` for NVIDIA's GPUs needs it. {toolkits.GET_CUDA}"
    return Check("ptxas", False, None, None, enables)


def _wrapper_headers(tools: Workspace) -> Check:
    name, use = "clang's wrapper headers", "CUDA's and HIP's headers with the embedded clang"
    try:
        folder = wrapper_folder(Clang(find_compiler(EMBEDDED, tools), (), tools))
    except ExplorerError:
        folder = None
    if folder is None:
        return Check(name, False, None, None, f"needed for {use}: {toolkits.INSTALL_CUDA}")
    use += f"; from {WHEEL}, a third party's wheel" * (WHEEL.replace("-", "_") in folder.parts)
    return Check(name, True, None, str(folder), use)


def _graphviz() -> Check:
    try:
        draw("digraph { caller -> callee }", "png", _TIMEOUT_SECONDS)
    except ExplorerError as error:
        return Check("pygraphviz", False, None, None, f"only .dot graphs: {error.detail}")
    return Check("pygraphviz", True, version("pygraphviz"), None, "graphs as SVG, PNG and PDF")


def _cache() -> Check:
    folder = disk.folder().absolute()
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    usable = existing.is_dir() and os.access(existing, os.W_OK)
    enables = (
        "opening a unit again without compiling it"
        if usable
        else f"not writable, so every run compiles; set {disk.ENVIRONMENT_VARIABLE}"
    )
    return Check("cache", usable, None, str(folder), enables)
