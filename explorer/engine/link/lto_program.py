"""Repeats a program's link: the thin link, each back end or the merged module, and the final link.

ThinLTO is run in its distributed form, so that each back end is a unit of its own: it can be
cached, watched for a cost breakdown, and run on an executor.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.backends.interface import ObjectCode
from explorer.engine.cache import disk
from explorer.engine.inputs.unit_spec import UnitSpec
from explorer.engine.link.final_link import FinalLink
from explorer.engine.link.finishing import Finisher
from explorer.engine.link.kept_functions import KeptFunctions
from explorer.engine.link.link_inputs import Input, Layout, Layouter
from explorer.engine.link.link_setup import LinkSetup, link_setup
from explorer.engine.link.link_unit import INDEX_SUFFIX, LinkUnit, Origin
from explorer.engine.link.reuse import ThinLink, unreached
from explorer.engine.program import Linked, LinkRun, LinksObjects
from explorer.engine.trials import UnitRequest
from explorer.model.errors import InputError
from explorer.model.records import ImportRefusal
from explorer.model.settings import PreLink, Settings
from explorer.model.text import printable
from explorer.readers.import_failures import read_import_failures
from explorer.toolchain.link.link_command import LinkCommand
from explorer.toolchain.processes.workspace import Workspace, workspace

_OUTPUT, _MODULES, _SPLIT_OFF = "program", "modules.txt", "split-off.o"


@dataclass(frozen=True)
class LtoProgram(LinksObjects):
    name: str
    command: LinkCommand
    llvm: str | None
    """The clang that the build links with."""
    objects: Mapping[Path, str]
    """The unit behind each object."""
    archives: Mapping[Path, Sequence[Path]]
    other_outputs: frozenset[Path]
    other_sources: tuple[Path, ...] = ()

    def link(self, run: LinkRun) -> Linked:
        objects = {unit: run.units[unit].object for unit in self.objects.values()}
        with self._laid_out(run, objects) as (setup, layout, tools):
            return _Link(self.name, setup, layout, run, tools).linked(self.links_as_built())

    def linked_file(self, run: LinkRun, objects: Mapping[str, ObjectCode]) -> bytes:
        with self._laid_out(run, objects) as (setup, layout, tools):
            layout.write(tools.folder, true_hashes=True)  # lld's cache goes by them.
            cache = f"--thinlto-cache-dir={run.memory.private_folder() / 'thinlto'}"
            setup.lld.checked(tools, [*layout.arguments, *setup.for_lld, cache, "-o", _OUTPUT])
            return (tools.folder / _OUTPUT).read_bytes()

    def is_only_user_of_units(self) -> bool:
        return len(self.other_outputs) <= 1 and not self.archives

    def links_as_built(self) -> bool:
        chosen = [own for own in self.command.flags if own.startswith(("-fuse-ld=", "--ld-path="))]
        return bool(chosen) and "lld" in Path(chosen[-1]).name

    def sources_outside(self) -> Sequence[Path]:
        return self.other_sources

    @contextmanager
    def _laid_out(
        self, run: LinkRun, objects: Mapping[str, ObjectCode | None]
    ) -> Iterator[tuple[LinkSetup, Layout, Workspace]]:
        with workspace(run.request.settings.timeout, self.name) as tools:
            fresh = {path: (unit, objects.get(unit)) for path, unit in self.objects.items()}
            if not (compiled := [run.units[unit] for unit, code in fresh.values() if code]):
                raise InputError("none of its units compiles", place=self.name)
            units = [result.tables[0].unit for result in compiled]
            setup = link_setup(self.name, self.command, self.llvm, units, run, tools)
            layouter = Layouter(fresh, self.archives, self.other_outputs, run.memory, tools)
            layout = layouter.layout(setup.line)
            with layout.real_names_in_errors():
                yield setup, layout, tools


class _Link:
    def __init__(
        self, name: str, setup: LinkSetup, layout: Layout, run: LinkRun, tools: Workspace
    ) -> None:
        self._name, self._setup, self._layout = name, setup, layout
        self._run, self._tools, self._inputs = run, tools, layout.inputs
        self._origins = {
            file: Origin(run.units[own.unit].tables[0], own.code)
            for file, own in self._inputs.items()
            if own.unit
        }
        self._refusals: dict[str, Mapping[str, ImportRefusal]] = {}
        self._traced: list[str] | None = None
        """What `-t` printed, which includes each file that the link took."""

    def linked(self, by_lld: bool) -> Linked:
        """`by_lld`: the build's own linker is lld too."""
        self._layout.write(self._tools.folder)
        run = self._run
        requests = [*self._thin_link(), *self._merged()]
        results = {
            request.spec.name: last
            for request in requests
            if (last := run.units.get(request.spec.name)) and last.request == request
        }
        stale = [request for request in requests if request.spec.name not in results]
        by_name = {request.spec.name: request for request in requests}
        link = ThinLink(self._name, self._setup, self._layout, by_name, self._tools.timeout)
        if isinstance(run.last.for_next_link, ThinLink):
            same = unreached(stale, run.units, run.last.for_next_link, link)
            results |= {result.request.spec.name: result for result in same}
        stale = [request for request in stale if request.spec.name not in results]
        skipped = [r.spec.name for r in stale if run.within and r.spec.name not in run.within]
        results |= {name: run.units[name] for name in skipped if name in run.units}
        wanted = [request for request in stale if request.spec.name not in results]
        results |= {result.request.spec.name: result for result in run.run(wanted)}
        results = {request.spec.name: results[request.spec.name] for request in requests}
        regular = (
            b"" if self._of_kind(PreLink.FULL) else disk.content(self._tools.folder / _SPLIT_OFF)
        )
        final = FinalLink(
            self._name,
            self._setup.lld,
            self._layout,
            list(results.values()),
            regular,
            self._tools.timeout,
        )
        drops = self._setup.line.is_on("gc-sections")
        # Generating code takes longer than deciding, so it waits unless the verdicts depend on it.
        is_needed = not skipped and (drops or final.may_differ_from_ir(self._tools))
        binary = final.binary(run.run) if is_needed else None
        finisher = Finisher.of(
            self._name,
            self._setup.import_limit,
            [run.units[own.unit].tables[0] for own in self._inputs.values() if own.unit],
            self._refusals,
            self._taken(final),
            self._kept(binary) if binary and drops else None,
            () if by_lld else [own.unit for own in self._layout.members if own.unit],
        )
        notices = (*self._setup.notices, *self._layout.notices)
        return Linked(
            results,
            notices,
            finisher.finish,
            None if skipped else final.binary,
            is_partial=bool(skipped),
            for_next_link=link,
        )

    def _taken(self, final: FinalLink) -> list[str]:
        """The units that the link took, in that order."""
        if len(self._of_kind(PreLink.NONE)) == len(self._inputs):
            files = [] if final.taken else list(self._inputs)
        elif self._layout.members:
            files = self._traced or self._trace()
        else:
            files = list(self._inputs)
        units = (self._inputs[file].unit for file in files if file in self._inputs)
        # Generated code can need a member that the bitcode did not.
        return list(dict.fromkeys(filter(None, (*units, *(final.taken or ())))))

    def _trace(self) -> list[str]:
        """Links only as far as merging the bitcode."""
        added = ["-t", "--lto-O0", "--lto-emit-llvm", "-o", _OUTPUT]
        said = self._setup.lld.checked(self._tools, [*self._layout.arguments, *added])
        return said.stderr.splitlines()

    def _kept(self, binary: bytes) -> KeptFunctions:
        specs = (self._run.units[o.unit].request.spec for o in self._inputs.values() if o.unit)
        # The symbols of preprocessed source are listed under the file that it came from.
        plain = (spec for spec in specs if not any("cpp-output" in flag for flag in spec.flags))
        files = {spec.name: spec.path.name for spec in plain}
        files |= {f"{unit} (link)": file for unit, file in files.items()}
        return KeptFunctions(binary, self._name, files, {file: file for file in files.values()}.get)

    def _of_kind(self, kind: PreLink) -> list[Input]:
        return [own for own in self._inputs.values() if own.code.pre_link is kind]

    def _thin_link(self) -> Iterator[UnitRequest]:
        """Chooses the imports, and yields each module's back end."""
        if not self._of_kind(PreLink.THIN):
            return
        self._run.progress("choosing what each module imports")
        added = [f"--thinlto-index-only={_MODULES}", "--thinlto-emit-imports-files"]
        added += [f"--lto-obj-path={_SPLIT_OFF}", "-mllvm", "-print-import-failures", "-o", _OUTPUT]
        arguments = [*self._layout.arguments, *self._setup.for_lld, *added, "-t"]
        said = self._setup.lld.checked(self._tools, arguments).stderr
        failures, self._traced = read_import_failures(said), said.splitlines()
        names: set[str] = set()
        for module in self._lines(_MODULES):
            own = self._inputs.get(module)
            if own is None:
                raise InputError(
                    f"the link takes bitcode from {printable(module)}, in an unknown way",
                    place=self._name,
                    next_step="Name that file on the link's command line.",
                )
            name = f"{own.unit or own.real_name} (link)"
            names.add(name := name if name not in names else f"{module} (link)")
            self._refusals[name] = failures.get(module, {})
            index = {module + INDEX_SUFFIX: self._read(module + INDEX_SUFFIX)}
            imported = [self._inputs[file] for file in self._lines(f"{module}.imports")]
            yield self._request(name, PreLink.THIN, [own, *imported], index, ())

    def _merged(self) -> Iterator[UnitRequest]:
        if merged := self._of_kind(PreLink.FULL):
            rest = {file: own.data for file, own in self._inputs.items()}
            arguments = (*self._layout.arguments, *self._setup.for_lld)
            yield self._request(f"{self._name} (link)", PreLink.FULL, merged, rest, arguments)

    def _request(
        self,
        name: str,
        kind: PreLink,
        modules: Sequence[Input],
        more: Mapping[str, bytes],
        arguments: tuple[str, ...],
    ) -> UnitRequest:
        setup, settings = self._setup, self._run.request.settings
        digests = {own.file: own.code.digest for own in modules}
        others = {n: d for n, d in more.items() if n not in digests}
        origins = [self._origins[own.file] for own in modules if own.unit]
        made = LinkUnit(
            unit=replace(setup.unit, name=name, pre_link=None, lto=kind),
            lld=setup.lld,
            flags=setup.for_clang,
            module=modules[0].file if kind is PreLink.THIN else None,
            arguments=arguments,
            digest=disk.digest([digests, *others, *others.values(), *(o.digest for o in origins)]),
            files={**{own.file: own.data for own in modules}, **others},
            origins=origins,
        )
        spec = UnitSpec(Path(self._name), name, made=made)
        return UnitRequest(spec, Settings(cache=settings.cache, timeout=settings.timeout), (), True)

    def _read(self, file: str) -> bytes:
        return disk.content(self._tools.folder / file)

    def _lines(self, file: str) -> list[str]:
        return os.fsdecode(self._read(file)).splitlines()
