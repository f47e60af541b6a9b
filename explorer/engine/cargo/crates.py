"""`Crate`: one run of rustc as our wrapper recorded it, and the crates of one program."""

import filecmp
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from explorer.engine.cache import disk
from explorer.model.errors import InputError
from explorer.model.levels import Level
from explorer.model.settings import PreLink
from explorer.model.text import printable
from explorer.toolchain.cargo.cargo_build import Artifact
from explorer.toolchain.cargo.rustc_wrapper import LOG, RECORD, codegen_options, values_of

BEFORE_OPTIMISING, AFTER_IMPORTS, MERGED = (
    *("no-opt.bc", "thin-lto-after-import.bc", "lto.after-restriction.bc"),
)
FINAL, OBJECT = "bc", "o"

# rustc cuts the start off a long file name, so only the end of a module's name identifies it.
_MODULE = re.compile(r"([0-9a-z]+(?:-cgu\.\d+)?)(?:\.rcgu\.o)?$")
_LINKED = ("bin", "cdylib", "staticlib", "dylib")


@dataclass(frozen=True)
class Crate:
    folder: Path
    """What the wrapper kept."""
    name: str
    stem: str
    key: str
    """The same in each build of this crate, whatever the profile."""
    types: list[str]
    version: str
    package: str
    directory: str
    out_dir: str
    is_primary: bool
    is_captured: bool
    command: list[str]
    outputs: Sequence[str] = ()

    @cached_property
    def options(self) -> Mapping[str, str]:
        return dict(codegen_options(self.command))

    @property
    def level(self) -> Level:
        return Level(self.options.get("opt-level", "0"))

    @property
    def llvm_options(self) -> tuple[str, ...]:
        """Those that can change a decision."""
        given = (text for name, text in codegen_options(self.command) if name == "llvm-args")
        words = (word for text in given for word in text.split())
        return tuple(w for w in words if not re.match("-+(?:pass-remarks|print-import)", w))

    @property
    def lto(self) -> PreLink:
        """The LTO that this run does across crates."""
        value = self.options.get("lto", "off")
        if value in ("off", "no", "n", "false") or not self.is_linked:
            return PreLink.NONE
        return PreLink.THIN if value == "thin" else PreLink.FULL

    @property
    def is_linked(self) -> bool:
        return any(own in _LINKED for own in self.types)

    @property
    def log(self) -> Path:
        return self.folder / LOG

    @property
    def uses(self) -> list[str]:
        """The stems of the crates that it names."""
        paths = (given.partition("=")[2] for given in values_of(self.command, "--extern"))
        return [Path(path).stem.removeprefix("lib") for path in paths if path]

    @cached_property
    def sources(self) -> list[Path]:
        """The files that rustc read."""
        lines = os.fsdecode(disk.content(self.folder / f"{self.stem}.d")).splitlines()
        names = (line[:-1].replace("\\ ", " ") for line in lines if re.fullmatch("[^#].*:", line))
        return [Path(self.directory, name).resolve() for name in names]

    def modules(self, stage: str) -> dict[str, Path]:
        """By module, the file that rustc saved at this stage."""
        ending = f".rcgu.{stage}"
        files = sorted(self.folder.glob(f"*{ending}"), key=lambda file: (len(file.name), file))
        return {module_key(file.name.removesuffix(ending)): file for file in files}


def module_key(name: str) -> str:
    return found[1] if (found := _MODULE.search(name)) else name


def read_crates(folder: Path) -> dict[str, Crate]:
    records = ((file.parent, file.read_bytes()) for file in sorted(folder.glob(f"*/{RECORD}")))
    return {own.name: Crate(own, **json.loads(record)) for own, record in records}


def programs(crates: Mapping[str, Crate], artifacts: Sequence[Artifact]) -> Iterator[Crate]:
    """The crates that the user asked Cargo for. An older build's may lie beside them."""
    for artifact in artifacts:
        for crate in crates.values():
            is_named = crate.is_primary and crate.name == artifact.name.replace("-", "_")
            pairs = ((crate.folder / own, file) for own in crate.outputs for file in artifact.files)
            if is_named and any(b.is_file() and filecmp.cmp(a, b) for a, b in pairs):
                yield crate
                break


def chosen_program(asked: Sequence[Crate], wanted: str | None, place: str) -> Crate:
    """The one that `--program` names, or the only binary, or the only library that none uses."""
    used = {stem for crate in asked for stem in crate.uses}
    among = [c for c in asked if c.name == wanted.replace("-", "_")] if wanted else asked
    found = (
        [crate for crate in among if "bin" in crate.types]
        or [crate for crate in among if crate.is_linked]
        or [crate for crate in among if wanted or crate.stem not in used]
    )
    if len(found) == 1:
        return found[0]
    names = ", ".join(map(printable, dict.fromkeys(c.name for c in found or asked)))
    if not asked:
        step = "Procedural macros and build scripts are not explained. Choose another with -- -p."
        raise InputError("Cargo built no program or library", place=place, next_step=step)
    if not found:
        step = f"--program takes one of: {names}."
        raise InputError(f"no program is called {wanted!r}", place=place, next_step=step)
    step = (
        "Choose its package with: -- -p NAME" if wanted else f"Choose one with --program: {names}."
    )
    raise InputError(f"this build makes {len(found)} programs", place=place, next_step=step)


def crates_of(program: Crate, crates: Mapping[str, Crate]) -> list[Crate]:
    """The program's own crate, then each that is linked into it."""
    found = {program.stem: program}
    pending = [program]
    for crate in pending:
        for stem in crate.uses:
            if stem not in found and stem in crates and "proc-macro" not in crates[stem].types:
                found[stem] = crates[stem]
                pending.append(crates[stem])
    return pending
