"""Sorts a build's commands into compiles, archives and links, and lists one program's units."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from explorer.engine.inputs.compile_database import trees_of, units_of
from explorer.engine.inputs.unit_spec import UnitSpec
from explorer.engine.link.lto_program import LtoProgram
from explorer.model.build_steps import BuildStep
from explorer.model.errors import InputError, Notice, in_brief
from explorer.model.settings import Settings
from explorer.model.text import printable
from explorer.readers.compile_commands import Command
from explorer.readers.files import as_shown
from explorer.readers.input_kinds import UNIT_SUFFIXES
from explorer.toolchain.gpu.nvcc_command import nvcc_objects
from explorer.toolchain.link.link_command import LinkCommand, read_link
from explorer.toolchain.link.link_line import File, Library, parse_link_line
from explorer.toolchain.llvm.driver_names import Driver, find_driver
from explorer.toolchain.llvm.trust import installed_clang, is_in_project
from explorer.toolchain.recording.build_tools import Tool, files_of, tool_named

_STOPS_EARLY = ("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile", "/c")
_MOST_NAMED = 20


@dataclass
class BuildGraph:
    """A build's commands, each by the file that it makes. A later one replaces an earlier."""

    compiles: dict[Path, Command] = field(default_factory=dict)
    archives: dict[Path, list[Path]] = field(default_factory=dict)
    links: dict[Path, LinkCommand] = field(default_factory=dict)

    @property
    def program_names(self) -> str:
        names = [printable(name) for name in _shortest_names(list(self.links))]
        return ", ".join(names[:_MOST_NAMED]) + (", ..." if names[_MOST_NAMED:] else "")


class BuildUnits(NamedTuple):
    units: Sequence[UnitSpec]
    program: LtoProgram | None = None


def build_units(
    steps: Sequence[BuildStep],
    given: Path,
    settings: Settings,
    notices: list[Notice],
    *,
    is_alone: bool,
    has_database: bool,
) -> BuildUnits | None:
    """One program's units, or else all of the build's, with a notice that no link is run.

    None leaves the units to the folder's compile database.
    """
    name = printable(str(given))
    graph = _build_graph(steps, name, notices)
    link = _chosen_link(graph, settings.program, name)
    if link and is_alone and not settings.units and not settings.passes:
        return _program_units(graph, link, given, settings, notices)
    if link:
        option = "--unit" if settings.units else "--passes"
        why = f"{option} is given" if is_alone else "there are other inputs"
        step = (
            "For the link's verdicts, open the build alone, and pick calls with --caller or --at."
        )
    elif graph.links:
        why, step = (
            f"this build links {len(graph.links)} programs",
            f"Choose one with --program: {graph.program_names}.",
        )
        if not has_database and not settings.units:
            raise InputError(why, place=name, next_step=step)
    else:
        why = "this build has no link that can be repeated"
        step = "Open a build whose C or C++ compiler links it into a program."
    notices.append(Notice(name, f"{why}, so no link is run and each unit stands alone", step))
    if has_database and not settings.program:
        return None
    objects = _objects(graph, link) if link else graph.compiles
    commands = [graph.compiles[path] for path in objects if path in graph.compiles]
    return BuildUnits(units_of(commands, given, settings, notices))


def _build_graph(steps: Sequence[BuildStep], name: str, notices: list[Notice]) -> BuildGraph:
    graph = BuildGraph()
    for step in steps:
        try:
            tool = tool_named(step.words[0])
            if tool is Tool.ARCHIVER and (files := files_of(step)) and files.outputs:
                archive, *added = (
                    Path(os.path.realpath(p)) for p in (*files.outputs, *files.inputs)
                )
                graph.archives[archive] = list(
                    dict.fromkeys((*graph.archives.get(archive, ()), *added))
                )
            elif tool is Tool.LINKER:
                link = read_link(None, step.words[1:], step.directory)
                graph.links[link.output] = link
            elif made := nvcc_objects(step.words):
                for source, output in made:
                    file = Path(os.path.normpath(step.directory / source))
                    whole = Path(os.path.realpath(step.directory / output))
                    graph.compiles[whole] = Command(file, step.directory, step.words, whole)
            elif found := find_driver(step.words):
                _add_driver_run(graph, step, *found)
        except InputError as error:
            message = f"a command is left out: {error.place}: {in_brief(error)}"
            notices.append(Notice(name, message, error.next_step))
    return graph


def _chosen_link(graph: BuildGraph, wanted: str | None, name: str) -> LinkCommand | None:
    """The link that `--program` names, or the only one. None if there are none, or several."""
    if wanted is None:
        return next(iter(graph.links.values())) if len(graph.links) == 1 else None
    whole, end = Path(os.path.realpath(wanted)), Path(wanted).parts
    named = [path for path in graph.links if path == whole] or [
        path
        for path in graph.links
        if path.parts[-len(end) :] == end
        or path.name.partition(".so")[0] in (wanted, f"lib{wanted}")
    ]
    exact = [path for path in named if path.name == end[-1]] if named else []
    if len(exact or named) != 1:
        raise InputError(
            f"{'several programs are' if named else 'no program is'} called {wanted!r}",
            place=name,
            next_step=f"--program takes one of: {graph.program_names}."
            if graph.links
            else "This build links nothing. Leave --program out.",
        )
    return graph.links[(exact or named)[0]]


def _program_units(
    graph: BuildGraph, link: LinkCommand, base: Path, settings: Settings, notices: list[Notice]
) -> BuildUnits:
    """The units whose objects the link takes, and the program. `base` is the input's path."""
    commands = {
        path: graph.compiles[path] for path in _objects(graph, link) if path in graph.compiles
    }
    units = [
        # Of a GPU's source, the device's side is opened. The link takes the build's own object.
        replace(unit, output=None) if unit.is_for_gpu(settings) else replace(unit, is_linked=True)
        for unit in units_of(list(commands.values()), base, settings, notices, keep_repeats=True)
    ]
    trees = trees_of(base, graph.compiles.values())
    own = installed_clang(link.driver.program, link.directory) if link.driver else None
    if own and link.driver and is_in_project(link.driver.program, own, trees):
        own = None
    program = LtoProgram(
        name=printable(str(as_shown(link.output))),
        command=link,
        llvm=own or next((unit.llvm for unit in units), None),
        objects={unit.output: unit.name for unit in units if unit.output},
        archives={path: tuple(members) for path, members in graph.archives.items()},
        other_outputs=frozenset(graph.links),
        other_sources=tuple(
            own.file for path, own in graph.compiles.items() if path not in commands
        ),
    )
    return BuildUnits(units, program)


def _add_driver_run(
    graph: BuildGraph, step: BuildStep, driver: Driver, arguments: Sequence[str]
) -> None:
    """Adds the compile of each source, and the link unless a flag stops before it."""
    link, folder = read_link(driver, arguments, step.directory), step.directory
    sources = [word for word in link.for_linker if word.endswith(UNIT_SUFFIXES) and word[0] != "-"]
    flags = arguments if driver.is_cl else link.flags
    stop = next((flag for flag in _STOPS_EARLY if flag in flags), None)
    has_output = any(re.match("-o|--output", flag) for flag in link.flags)
    for source in sources if stop in (None, "-c", "/c") else ():
        if stop is None:  # The object is a temporary file, which any name can stand for.
            output = Path(f"{link.output}-{sources.index(source)}", f"{Path(source).stem}.o")
            passed = (str(output) if word == source else word for word in link.for_linker)
            link = replace(link, for_linker=tuple(passed))
        else:
            output = link.output if has_output else folder / f"{Path(source).stem}.o"
        file = Path(os.path.normpath(folder / source))
        output = Path(os.path.realpath(output))
        graph.compiles[output] = Command(file, folder, step.words, output)
    if stop is None and link.for_linker and not driver.is_cl:
        graph.links[link.output] = link


def _objects(graph: BuildGraph, link: LinkCommand) -> Iterator[Path]:
    line = parse_link_line(link.for_linker, link.directory)
    made = {**graph.archives, **graph.links}
    for item in line.items:
        path = line.find(item, made) if isinstance(item, Library) else None
        if path := item.path if isinstance(item, File) else path:
            yield from graph.archives.get(path, [path])


def _shortest_names(paths: Sequence[Path]) -> Iterator[str]:
    names = [path.name for path in paths]
    return (p.name if names.count(p.name) == 1 else str(as_shown(p)) for p in paths)
