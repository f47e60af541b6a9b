"""Builds a Cargo project as it is, and again with a what-if's changes, in private folders.

The unchanged build stays in the cache, so that Cargo compiles only what was edited since.
"""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.cache.memory import MemoryCache
from explorer.engine.cargo.crates import Crate, chosen_program, crates_of, programs, read_crates
from explorer.model.settings import Settings
from explorer.toolchain.cargo import rustc_wrapper
from explorer.toolchain.cargo.cargo_build import CRATES, TARGET, Artifact, Cargo, Plan
from explorer.toolchain.cargo.mirror import mirror
from explorer.toolchain.cargo.user_wrapper import user_wrapper

_MOST_KEPT = 4
_IN_USE, _LOCK_MIRROR, _OVERLAY = "in-use", "tree", "edited"


@dataclass(frozen=True)
class CargoBuild:
    crates: Sequence[Crate]
    """The program's own first."""
    folder: Path
    """Where Cargo built. The crates' own folders outlast it."""
    plan: Plan


@dataclass(frozen=True)
class Rebuild:
    """How a what-if differs from the unchanged build."""

    for_cargo: tuple[str, ...] = ()
    for_rustc: tuple[str, ...] = ()
    edited: tuple[tuple[Path, bytes], ...] = ()


def unchanged_build(cargo: Cargo, settings: Settings, memory: MemoryCache) -> CargoBuild:
    plan = Plan(
        user_wrapper(cargo.manifest.parent, cargo.flags),
        (f"-Ctarget-cpu={settings.cpu}",) if settings.cpu else (),
    )
    key = disk.digest(
        [cargo.manifest, cargo.flags, plan, Path(rustc_wrapper.__file__).read_bytes()]
    )
    folder = (_kept_folder(key) if settings.cache else None) or _new_folder(memory)
    with _in_use(folder):
        artifacts = cargo.build(folder, plan, folder / _LOCK_MIRROR)
        own = _new_folder(memory) / CRATES
        (folder / CRATES).mkdir(exist_ok=True)
        shutil.copytree(folder / CRATES, own, copy_function=_link)
        return CargoBuild(_program(own, artifacts, settings.program, cargo), folder, plan)


def changed_build(
    cargo: Cargo, base: CargoBuild, change: Rebuild, memory: MemoryCache
) -> CargoBuild:
    """Starts from a copy of the base, so that Cargo compiles only what the change reaches."""
    folder, edited = _new_folder(memory), dict(change.edited)
    captured = [crate for crate in base.crates if crate.is_captured]
    if edited:
        mirror(folder / _OVERLAY, edited)
    plan = Plan(
        base.plan.wrapper,
        (*base.plan.flags, *change.for_rustc),
        {crate.key: crate.options["metadata"] for crate in captured},
        str(folder / _OVERLAY) if edited else None,
    )
    with _in_use(base.folder):
        for name in (TARGET, CRATES):
            with suppress(FileNotFoundError):
                copy = _link if name == CRATES else shutil.copy2
                shutil.copytree(base.folder / name, folder / name, True, copy_function=copy)
    for crate in captured:
        if change.for_rustc or not edited.keys().isdisjoint(crate.sources):
            out_dir = folder / os.path.relpath(crate.out_dir, base.folder)
            for output in crate.outputs:  # Cargo builds again what it finds missing.
                (out_dir / output).unlink(missing_ok=True)
    cargo = replace(cargo, flags=(*cargo.flags, *change.for_cargo))
    try:
        artifacts = cargo.build(folder, plan, base.folder / _LOCK_MIRROR)
        crates = _program(folder / CRATES, artifacts, base.crates[0].name, cargo)
    finally:
        shutil.rmtree(folder / TARGET, ignore_errors=True)
    return CargoBuild(crates, folder, plan)


def _program(
    folder: Path, artifacts: Sequence[Artifact], wanted: str | None, cargo: Cargo
) -> list[Crate]:
    crates: Mapping[str, Crate] = read_crates(folder)
    asked = list(programs(crates, artifacts))
    return crates_of(chosen_program(asked, wanted, cargo.tools.place or ""), crates)


def _new_folder(memory: MemoryCache) -> Path:
    return Path(tempfile.mkdtemp(prefix="cargo-", dir=memory.private_folder())).resolve()


def _kept_folder(key: str) -> Path | None:
    """This build's folder in the cache, if that can be written. The oldest others are removed."""
    try:
        (folder := disk.folder().resolve() / "cargo" / key).mkdir(parents=True, exist_ok=True)
        (folder / _IN_USE).touch()
        marks = sorted(folder.parent.glob(f"*/{_IN_USE}"), key=os.path.getmtime, reverse=True)
    except OSError:
        return None
    for mark in marks[_MOST_KEPT:]:
        with suppress(OSError), _in_use(mark.parent, fcntl.LOCK_NB):
            shutil.rmtree(mark.parent)
    return folder


@contextmanager
def _in_use(folder: Path, mode: int = 0) -> Iterator[None]:
    """Keeps other processes out of the folder."""
    folder.mkdir(exist_ok=True)
    with (folder / _IN_USE).open("a") as mark:
        fcntl.flock(mark, fcntl.LOCK_EX | mode)
        yield


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # They are on different file systems.
        shutil.copy2(source, target)
