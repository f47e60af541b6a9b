"""Asks a build's rustc for its version, and finds a clang that can read its bitcode."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from explorer.engine.cargo.crates import BEFORE_OPTIMISING, Crate
from explorer.engine.llvm.target_probe import measure_scale
from explorer.engine.program import LinkRun
from explorer.ir.bitcode.producer import read_producer
from explorer.model.errors import InputError
from explorer.model.input_kind import InputKind
from explorer.model.settings import Unit
from explorer.model.text import printable
from explorer.toolchain.llvm.discovery import Compiler, find_compiler
from explorer.toolchain.processes.workspace import Workspace


def reader_and_unit(program: Crate, run: LinkRun, tools: Workspace) -> tuple[Compiler, Unit]:
    """The clang, and what all the build's units have in common."""
    bitcode = min(program.modules(BEFORE_OPTIMISING).values(), key=lambda f: f.stat().st_size)
    producer = read_producer(bitcode.read_bytes(), program.name)
    compiler = find_compiler(chosen := run.request.settings.chosen_llvm, tools)
    major, triple = producer.llvm_major or compiler.major, producer.triple or compiler.host
    if not chosen and major != compiler.major:
        with suppress(InputError):
            compiler = find_compiler(str(major), tools)
    if major > compiler.major:
        raise InputError(
            f"rustc has LLVM {major}, whose bitcode {compiler.label} cannot read",
            place=tools.place,
            next_step=f"Install clang {major}, or name an older Rust in RUSTUP_TOOLCHAIN.",
        )
    rustc = program.command[: program.command.index("--crate-name")]
    said = replace(tools, directory=Path(program.directory)).run("rustc", [*rustc, "-vV"])
    told = dict(re.findall(r"(?m)^(.+?): (\S+)", said.stdout.decode(errors="replace")))
    label = f"rustc {told.get('release', '')} (LLVM {told.get('LLVM version', major)})"
    folder = run.memory.working_folder
    return compiler, Unit(
        name="",
        kind=InputKind.RUST,
        compiler=printable(label),
        llvm_major=major,
        target=triple,
        scale=measure_scale(compiler, triple, tools),
        directory=str(folder) if folder else None,
    )
