"""Lays out a link's inputs for a private folder, with fresh objects in place of the build's own."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from explorer.engine.backends.interface import ObjectCode
from explorer.engine.cache import disk
from explorer.engine.cache.memory import MemoryCache
from explorer.ir.bitcode.module_hash import with_hash_of
from explorer.ir.bitcode.producer import BITCODE_MAGIC
from explorer.model.errors import InputError, Notice
from explorer.model.settings import PreLink
from explorer.model.text import printable
from explorer.readers.files import as_shown, mapped
from explorer.toolchain.link.archives import members_of
from explorer.toolchain.link.link_line import File, Library, LinkLine, LlvmOption
from explorer.toolchain.processes.workspace import Workspace

_ARCHIVE_MAGICS = (b"!<arch>\n", b"!<thin>\n")
_HAS_BITCODE = re.compile(b"`\n" + BITCODE_MAGIC)
_OF_GCC_LTO = b"__gnu_lto_slim"
_OWN_FILE = re.compile(r"\b\d{5}-[\w.+-]+")
_START_FILE = re.compile(r"\w*crt\w*\.o")
_LENIENT = ("--unresolved-symbols=ignore-all", "--allow-shlib-undefined")


@dataclass(eq=False)
class Input:
    """An object file that is written to the link's folder."""

    identifier: str
    """What the real link calls it. ThinLTO imports from modules in the order of these."""
    code: ObjectCode
    unit: str | None = None
    """The unit that was compiled to it. None for one that was taken as it is."""
    file: str = ""

    @cached_property
    def data(self) -> bytes:
        """With a hash that no edit changes: other modules' code holds the names made from it."""
        if not self.unit or self.code.pre_link is not PreLink.THIN:
            return self.code.data
        return with_hash_of(self.file.encode(), self.code.data)

    @property
    def real_name(self) -> str:
        return printable(self.identifier + ")" * ("(" in self.identifier))


@dataclass
class Layout:
    words: list[str | Input] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def inputs(self) -> dict[str, Input]:
        return {word.file: word for word in self.words if isinstance(word, Input)}

    @property
    def arguments(self) -> list[str]:
        return [word if isinstance(word, str) else word.file for word in self.words]

    @property
    def members(self) -> list[Input]:
        """The objects in archives, each of which the link takes only if it is needed."""
        members, is_inside = [], False
        for word in self.words:
            if isinstance(word, str):
                is_inside = {"--start-lib": True, "--end-lib": False}.get(word, is_inside)
            elif is_inside:
                members.append(word)
        return members

    def write(self, folder: Path, *, true_hashes: bool = False) -> None:
        for file, own in self.inputs.items():
            (folder / file).write_bytes(own.code.data if true_hashes else own.data)

    @contextmanager
    def real_names_in_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            names = {file: own.real_name for file, own in self.inputs.items()}
            error.detail = (
                _OWN_FILE.sub(lambda m: names.get(m[0], m[0]), error.detail or "") or None
            )
            raise


@dataclass(frozen=True)
class Layouter:
    fresh: Mapping[Path, tuple[str, ObjectCode | None]]
    """By the object's path in the build: its unit, and its code unless that failed."""
    archives: Mapping[Path, Sequence[Path]]
    other_outputs: Set[Path]
    memory: MemoryCache
    tools: Workspace

    def layout(self, line: LinkLine) -> Layout:
        layout, is_whole, seen = Layout(), False, set()
        made = {**self.archives, **dict.fromkeys(self.other_outputs)}
        for item in line.items:
            if isinstance(item, str):
                is_whole = {"--whole-archive": True, "--no-whole-archive": False}.get(
                    item, is_whole
                )
                layout.words.append(item)
            elif isinstance(item, LlvmOption):
                continue
            elif (file := item if isinstance(item, File) else _found(line, item, made)) is None:
                layout.words.append(f"-l{item[0]}")
            elif (members := self._members(file, layout)) is None:
                layout.words += self._object(file.path, file.spelling, layout)
            elif file.path not in seen or is_whole:  # lld remembers an archive's symbols.
                seen.add(file.path)
                layout.words += members if is_whole else ["--start-lib", *members, "--end-lib"]
        inputs = sorted((w for w in layout.words if isinstance(w, Input)), key=_identifier)
        for number, own in enumerate(inputs):
            name = re.sub(r"[^\w.+-]", "_", re.split(r"[/\\(]", own.identifier)[-1], flags=re.ASCII)
            own.file = f"{number:05}-{name[-60:]}"
        return layout

    def _members(self, file: File, layout: Layout) -> list[str | Input] | None:
        """The objects of an archive that the build makes, or that holds bitcode."""
        if file.path in self.archives:
            return [
                word
                for member in self.archives[file.path]
                for word in self._object(
                    member, f"{file.spelling}({member.name}", layout, file.path
                )
            ]
        if not self._head(file.path).startswith(_ARCHIVE_MAGICS):
            return None
        with mapped(file.path, _shown(file.path)) as data:
            if data[:8] != _ARCHIVE_MAGICS[1] and not _HAS_BITCODE.search(data):
                return None
        return [
            Input(f"{file.spelling}({name}", _prebuilt(data, file.path))
            for name, data in self._unpacked(file.path)
        ]

    def _object(
        self, path: Path, identifier: str, layout: Layout, archive: Path | None = None
    ) -> Iterator[str | Input]:
        unit, code = self.fresh.get(path, (None, None))
        if code:
            yield Input(identifier, code, unit)
        elif unit:
            step = "Open it alone with --unit to see the whole error."
            raise InputError(f"{unit} does not compile", place=self.tools.place, next_step=step)
        elif os.path.isfile(path):  # noqa: PTH113 (a name may be too long)
            is_object = path.suffix in (".o", ".obj", ".lo", ".bc")
            code = _prebuilt(disk.content(path), path) if is_object else None
            yield (
                Input(identifier, code) if code and code.pre_link is not PreLink.NONE else str(path)
            )
        elif archive and (data := dict(self._unpacked(archive)).get(path.name)):
            yield Input(identifier, _prebuilt(data, path))
        elif path in self.other_outputs:
            message = "this library is not built yet, so the link goes without its symbols"
            layout.notices.append(Notice(_shown(path), message, "Build it, and open this again."))
            yield from _LENIENT
        elif _START_FILE.fullmatch(identifier):
            raise InputError(
                f"the link needs {identifier}, and no C library for its target was found",
                place=self.tools.place,
                next_step="Install one, or name it: -- --sysroot=DIR --gcc-toolchain=DIR",
            )
        else:
            raise InputError(
                f"the link needs {_shown(path)}, which is missing, and is not made from C or C++",
                place=self.tools.place,
                next_step="Run the build. If it has changed since its recording, record it again.",
            )

    def _unpacked(self, archive: Path) -> list[tuple[str, bytes]]:
        return self.memory.get_or_compute(
            ("members", archive), lambda: list(members_of(archive, self.tools)), is_small=True
        )

    @staticmethod
    def _head(path: Path) -> bytes:
        if not os.path.isfile(path):  # noqa: PTH113
            return b""
        with mapped(path, _shown(path)) as data:
            return bytes(data[:8])


def _prebuilt(data: bytes, path: Path) -> ObjectCode:
    if _OF_GCC_LTO in data:
        raise InputError(
            f"{_shown(path)} holds GCC's LTO code, which only GCC can link",
            next_step="Build it with clang, or without -flto, and record that command too.",
        )
    return ObjectCode.prebuilt(data)


def _found(line: LinkLine, library: Library, made: Mapping[Path, object]) -> File | None:
    path = line.find(library, made)
    return File(path, str(path)) if path and (path in made or path.suffix == ".a") else None


def _identifier(own: Input) -> str:
    return own.identifier


def _shown(path: Path) -> str:
    return printable(str(as_shown(path)))
