"""Turns the commands of a compile database into units, with the flags that clang can take."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from explorer.engine.inputs.unit_spec import UnitSpec, is_wanted
from explorer.model.errors import ExplorerError, Notice
from explorer.model.settings import Settings
from explorer.model.text import counted, printable
from explorer.readers.compile_commands import Command
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.database_flags import unknown_flags, usable_flags
from explorer.toolchain.llvm.discovery import find_compiler
from explorer.toolchain.llvm.trust import installed_clang, is_in_project
from explorer.toolchain.processes.workspace import workspace


def units_of(
    commands: Sequence[Command], database: Path, settings: Settings, notices: list[Notice]
) -> Iterator[UnitSpec]:
    """A unit for each command that compiles with clang or GCC. Omissions go in `notices`."""
    name = printable(str(database))
    skipped: Counter[str] = Counter()
    others, untrusted, dropped = set(), set(), set()

    @cache
    def unknown(llvm: str | None, flags: tuple[str, ...]) -> list[str]:
        with workspace(settings.timeout, name) as tools:
            return unknown_flags(Clang(find_compiler(llvm, tools), flags, tools))

    here = Path.cwd()
    for command in commands:
        path = command.file.relative_to(here) if command.file.is_relative_to(here) else command.file
        program = Path(command.program).name
        if not command.is_compiler or path.suffix not in SOURCE_LANGUAGES:
            skipped[program] += 1
            continue
        unit = UnitSpec(path, printable(str(path)), was_found=True)
        if is_wanted(unit.name, settings.units):
            found = installed_clang(command.program, command.directory)
            is_foreign = found and is_in_project(
                command.program, found, database.parent, command.file
            )
            unit = replace(unit, llvm=None if is_foreign else found)
            llvm = unit.settings_from(settings).llvm
            if llvm is None and is_foreign:
                untrusted.add(str(found))
            elif llvm is None:
                others.add(program)
            try:
                flags = usable_flags(command.arguments, command.directory)
                doubtful = (f for f in flags if f.startswith(("-f", "-m", "--")) and f != "-mllvm")
                refused = unknown(llvm, tuple(doubtful))
            except ExplorerError as error:
                yield replace(unit, fault=error)
                continue
            dropped |= set(refused)
            as_cxx = ["-x", "c++"] if "++" in program and path.suffix == ".c" else []
            unit = replace(unit, flags=(*as_cxx, *(f for f in flags if f not in refused)))
        yield unit
    if skipped:
        what = counted(skipped.total(), "command")
        notices.append(
            Notice(
                name,
                f"left out {what} that compile no C or C++ with clang or GCC: {', '.join(skipped)}",
            )
        )
    if others:
        message = f"the build uses {', '.join(sorted(others))}, but the embedded clang decides here"
        notices.append(Notice(name, message, "Name the clang that you care about with --llvm."))
    if untrusted:
        notices.append(
            Notice(
                name,
                f"the build's compiler, {', '.join(sorted(untrusted))}, is in the project's own "
                "tree and was not run, so the embedded clang decides here",
                "If you trust it, name it with --llvm.",
            )
        )
    if dropped:
        notices.append(
            Notice(name, f"left out the flags that clang lacks: {' '.join(sorted(dropped))}")
        )
