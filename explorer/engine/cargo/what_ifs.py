"""Turns a what-if's changes into Cargo's settings, rustc's flags and edited source files."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from explorer.engine.cargo.builds import CargoBuild, Rebuild
from explorer.engine.cargo.source_edits import SPELLINGS, with_edit
from explorer.engine.llvm.option_changes import llvm_options_for
from explorer.engine.llvm.overlay import patched_texts
from explorer.engine.program import LinkRun
from explorer.inliners.cost_model.imports import LIMIT_OPTION
from explorer.model.changes import (
    AddAttribute,
    ApplyPatch,
    EditAttribute,
    SetImportLimit,
    SetLevel,
    SetLto,
    last_of,
)
from explorer.model.errors import InputError
from explorer.model.levels import Level
from explorer.toolchain.cargo.cargo_build import profile_of

_LTO = {"off": "off", "thin": "thin", "full": "fat"}


def level_setting(level: Level, flags: Sequence[str]) -> tuple[str, ...]:
    return _setting(flags, "opt-level", int(level) if level.isdigit() else level.value)


def rebuild_for(run: LinkRun, base: CargoBuild) -> Rebuild:
    settings, program = run.request.settings, base.crates[0]
    changes, level = settings.changes, program.level
    for_cargo: list[str] = []
    if new := last_of(SetLevel, changes):
        for_cargo += level_setting(level := Level.parse(new.value), settings.flags)
    if lto := last_of(SetLto, changes):
        for_cargo += _setting(settings.flags, "lto", _LTO[lto.value])
    options = llvm_options_for(changes, level, program.llvm_options)
    if limit := last_of(SetImportLimit, changes):
        options.append(f"-{LIMIT_OPTION}={limit.value}")
    for_rustc = tuple(f"-Cllvm-args={option}" for option in options)
    return Rebuild(tuple(for_cargo), for_rustc, tuple(_edited(run, base)))


def _setting(flags: Sequence[str], key: str, value: object) -> tuple[str, ...]:
    return "--config", f"profile.{profile_of(flags)}.{key}={json.dumps(value)}"


def _edited(run: LinkRun, base: CargoBuild) -> Iterator[tuple[Path, bytes]]:
    compiled = {path for crate in base.crates for path in crate.sources}
    places = (
        (edit.change, _place_of(symbol, run))
        for _, edit in run.request.edits
        for symbol in edit.symbols
    )
    changes = run.request.settings.changes
    for patch in (change for change in changes if isinstance(change, ApplyPatch)):
        patch.require_among(compiled)
    patched = patched_texts(changes, sorted(compiled))
    texts = {path: text.decode(errors="surrogateescape") for path, text in patched.items()}
    for change, place in dict.fromkeys(places):
        assert isinstance(change, EditAttribute)
        if place is None or (path := place[0]) not in compiled:
            raise InputError(
                f"{change.function} comes prebuilt, as the standard library does",
                place=str(change),
                next_step="Only a function that Cargo compiles can be edited.",
            )
        source = texts.get(path) or path.read_bytes().decode(errors="surrogateescape")
        if (new := with_edit(source, place[1], change)) is None:
            lacking = "" if isinstance(change, AddAttribute) else " with that attribute"
            raise InputError(
                f"{path.name}:{place[1]} starts no single `fn`{lacking}",
                place=str(change),
                next_step=f"`#[{SPELLINGS[change.attribute]}]` can be tried only on a function "
                "that is written out, and not on a closure or a derived method.",
            )
        texts[path] = new
    return ((path, text.encode(errors="surrogateescape")) for path, text in texts.items())


def _place_of(symbol: str, run: LinkRun) -> tuple[Path, int] | None:
    """Where a function is written. It is remembered, since an edit can leave no trace of it."""

    def find() -> tuple[Path, int] | None:
        for tables in (own for result in run.units.values() for own in result.tables):
            rows = tables.functions.filter(symbol=symbol).select("file", "line").drop_nulls()
            for file, line in rows.iter_rows():
                return Path(tables.unit.directory or "", file).resolve(), line
        return None

    return run.memory.get_or_compute(("rust function", symbol), find, is_small=True)
