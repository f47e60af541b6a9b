"""`CargoProgram`: builds a Cargo.toml, and makes units of what rustc saved and logged."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import polars as pl

from explorer.engine.backends.cargo import CargoBackend
from explorer.engine.cache import disk
from explorer.engine.cargo.codegen_unit import CodegenUnit, codegen_units, with_siblings
from explorer.engine.cargo.crates import BEFORE_OPTIMISING, Crate, module_key
from explorer.engine.cargo.rustc_version import reader_and_unit
from explorer.engine.inputs.unit_spec import UnitSpec, is_wanted, no_unit_matches
from explorer.engine.link.finishing import Finisher
from explorer.engine.link.kept_functions import KeptFunctions
from explorer.engine.program import Linked, LinkRun, Program
from explorer.engine.trials import UnitRequest, UnitResult
from explorer.inliners.cost_model.imports import LIMIT_OPTION
from explorer.model.errors import InputError, Notice
from explorer.model.records import Stage
from explorer.model.schemas import UnitTables
from explorer.model.settings import DEFAULT_IMPORT_LIMIT, PreLink, Settings
from explorer.model.text import counted, printable
from explorer.model.thresholds.inline_params import option_values
from explorer.readers.files import mapped
from explorer.readers.import_failures import read_import_failures
from explorer.readers.machine_code import ELF_MAGIC
from explorer.toolchain.cargo.cargo_build import Cargo
from explorer.toolchain.processes.workspace import workspace

if TYPE_CHECKING:
    from explorer.engine.cargo.builds import CargoBuild


@dataclass(frozen=True)
class CargoProgram(Program):
    name: str
    manifest: Path

    @classmethod
    def of(cls, given: Path, *, is_alone: bool) -> Self:
        name = printable(str(given))
        with mapped(given, name):
            pass
        if not is_alone:
            step = "Open it alone. In a workspace, choose a package with: -- -p NAME"
            raise InputError("a Cargo.toml is a whole build", place=name, next_step=step)
        if sys.platform == "win32":
            step = "Open it under WSL."
            raise InputError("Cargo is not run on Windows", place=name, next_step=step)
        return cls(name, given.parent.resolve() / given.name)

    def link(self, run: LinkRun) -> Linked:
        settings = run.request.settings
        _require_taken(settings, self.name)
        with workspace(settings.timeout, self.name) as tools:
            crates = self._built(run, Cargo(self.manifest, settings.flags, tools)).crates
            if not crates[0].modules(BEFORE_OPTIMISING):
                raise InputError(
                    f"rustc saved no bitcode for {printable(crates[0].name)}",
                    place=self.name,
                    next_step="If a wrapper answers from a cache, set RUSTC_WRAPPER to nothing.",
                )
            compiler, shared = run.memory.get_or_compute(
                ("rustc", self), lambda: reader_and_unit(crates[0], run, tools), is_small=True
            )
        every = codegen_units(crates, shared, compiler)
        units = [u for u in every if _is_wanted(u, settings.units)]
        if not any(made.unit.stage is Stage.COMPILE for made in units):
            raise no_unit_matches([made.unit.name for made in every], self.name)
        own = Settings(cache=settings.cache, timeout=settings.timeout)
        specs = (UnitSpec(self.manifest, u.unit.name, made=with_siblings(u, every)) for u in units)
        ran = run.run([UnitRequest(spec, own, (), True) for spec in specs])
        results = {result.request.spec.name: result for result in ran}
        binary = _binary(crates[0])
        finishers = _finishers(crates[0], units, results, binary)

        def finish(tables: UnitTables) -> UnitTables:
            return _without_dropped_bodies(finishers[tables.unit.name].finish(tables))

        notices = tuple(_notices(self.name, crates))
        return Linked(results, notices, finish, (lambda _: binary) if binary else None)

    def _built(self, run: LinkRun, cargo: Cargo) -> "CargoBuild":
        from explorer.engine.cargo.builds import Rebuild, changed_build, unchanged_build
        from explorer.engine.cargo.what_ifs import level_setting, rebuild_for

        settings, memory = run.request.settings, run.memory
        added = level_setting(settings.level, settings.flags) if settings.level else ()
        added += ("--target", settings.target) if settings.target else ()
        cargo = replace(cargo, flags=(*cargo.flags, *added))
        run.progress("building with Cargo")
        base = memory.get_or_compute(
            ("cargo", self), lambda: unchanged_build(cargo, settings, memory), is_small=True
        )
        manifests = (Path(crate.package, self.manifest.name) for crate in base.crates)
        files = (self.manifest, *manifests, *(path for c in base.crates for path in c.sources))
        inputs = (disk.content(file) for file in files if not file.is_relative_to(base.folder))
        memory.require_unchanged(self.name, "sources", disk.digest(inputs))
        if (change := rebuild_for(run, base)) == Rebuild():
            return base
        run.progress("building with Cargo again, with the changes")
        return memory.get_or_compute(
            ("cargo", self, change),
            lambda: changed_build(cargo, base, change, memory),
            is_small=True,
        )


def _require_taken(settings: Settings, name: str) -> None:
    for option, value in (("--passes", settings.passes), ("-p", settings.profile)):
        if value:
            step = f"Leave {option} out. Flags for Cargo, such as its own -p, go after `--`."
            raise InputError(
                f"{option} does not apply to a Cargo build", place=name, next_step=step
            )
    for change in settings.changes:
        if error := CargoBackend().refusal(change):
            raise error


def _is_wanted(made: CodegenUnit, patterns: Sequence[str]) -> bool:
    """A unit goes with its LTO, which has the last word on it."""
    name = re.sub(r" \(.*", "", made.unit.name)
    return made.unit.lto is PreLink.FULL or is_wanted(name, patterns)


def _binary(program: Crate) -> bytes | None:
    made = (disk.content(program.folder / name) for name in program.outputs)
    return next((data for data in made if data.startswith(ELF_MAGIC)), None)


def _finishers(
    program: Crate,
    units: Sequence[CodegenUnit],
    results: Mapping[str, UnitResult],
    binary: bytes | None,
) -> dict[str, Finisher]:
    """By unit. A callee counts as refused only by the LTO that could have imported it."""
    tables = {made.unit.name: results[made.unit.name].tables[0] for made in units}
    limit = option_values(program.llvm_options).get(LIMIT_OPTION, DEFAULT_IMPORT_LIMIT)
    first = [next(iter(tables.values()))]
    name, modules = printable(program.name), {made.unit.name: made.module for made in units}
    kept = KeptFunctions(binary, name, modules, module_key) if binary else None
    plain = Finisher.of(name, limit, first, {}, None, kept)
    plain = replace(plain, in_bitcode=set(), in_native=set())
    finishers = dict.fromkeys(tables, plain)
    thin = [made for made in units if made.unit.lto is PreLink.THIN]
    for log in {made.log for made in thin}:
        own = [made for made in thin if made.log == log]
        printed = read_import_failures(os.fsdecode(log.read_bytes()))
        by_module = {module_key(module): refused for module, refused in printed.items()}
        functions = pl.concat(tables[made.unit.name].functions for made in own)
        finisher = replace(
            plain,
            refusals={made.unit.name: by_module.get(made.module, {}) for made in own},
            in_bitcode=set(functions.filter("defined")["symbol"]),
        )
        finishers |= {made.unit.name: finisher for made in own}
    return finishers


def _without_dropped_bodies(tables: UnitTables) -> UnitTables:
    """A refusal falls with the body that the linker drops, even if a copy of that was inlined."""
    bodies = tables.functions.drop_nulls("calls_left")
    dropped = bodies.filter(~pl.col("kept"))["symbol"].implode()
    called = bodies.filter("kept")["calls_left"].explode().drop_nulls().implode()
    falls = pl.col("caller").is_in(dropped) & ~pl.col("callee").is_in(called)
    return replace(tables, judgements=tables.judgements.with_columns(pl.col("stands") & ~falls))


def _notices(name: str, crates: Sequence[Crate]) -> Iterator[Notice]:
    program = crates[0]
    if skipped := [printable(crate.name) for crate in crates if not crate.is_captured]:
        yield Notice(
            name,
            f"{counted(len(skipped), 'dependency', 'dependencies')} at opt-level 0, such as "
            f"{skipped[0]}, left out",
            "To see one, give it an opt-level in the profile.",
        )
    if not program.is_linked:
        yield Notice(
            name,
            f"{printable(program.name)} is a library: its generic and `#[inline]` functions are "
            "compiled by its users, and no LTO across crates is run",
            "For the verdicts that ship, open a program that uses it: -- --example NAME",
        )
    elif "linker-plugin-lto" in program.options:
        yield Notice(
            name,
            "with -C linker-plugin-lto the linker inlines too, and its decisions are missing",
            "To see LTO's decisions, build with `lto` in the profile instead.",
        )
