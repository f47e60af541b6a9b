"""Measures a variant's loaded bytes, in all and for each function."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from explorer.engine.cache import disk
from explorer.experiments.patches.checks import why_broken
from explorer.experiments.tuning.call_map import key_of
from explorer.experiments.tuning.variants import Broken, Built, Variant, Variants
from explorer.model.errors import ExplorerError, InputError
from explorer.readers.machine_code import ELF_MAGIC, is_object_file, read_object
from explorer.readers.objects.function_bytes import function_bytes
from explorer.toolchain.processes.threads import as_they_finish


@dataclass(frozen=True)
class Sizes:
    total: int
    functions: dict[str, int]
    """By `key_of`. Constants and exception tables are only in the total."""


class _File(NamedTuple):
    pieces: Mapping[str | None, int]
    """The bytes of each COMDAT, and of the rest."""
    functions: Sequence[tuple[str, int]]


_SIZES = disk.record_kind("sizes", Sizes)


class Scales:
    """Weighs the linked file if the build has a link, and else the units' objects."""

    def __init__(self, variants: Variants, known: Container[str]) -> None:
        self._variants, self._known, findings = variants, known, variants.findings
        self.is_linked = findings.results.link.binary is not None
        self._name = str(findings.request.inputs[0])
        self._objects: dict[bytes, _File] = {}
        plain = variants.plain()
        self.binary = plain.binary() if self.is_linked else None
        # What else the link reads is in the file that it made.
        key = disk.digest([self.binary, disk.stamps()])
        folder = disk.folder() if findings.request.settings.cache else None
        self._scope = disk.CacheScope(key, findings.memory, folder)
        self.plain = self._sizes(plain)

    def weigh(self, variants: Sequence[Variant]) -> list[Sizes | Broken]:
        def one(at: int, built: Built | Broken) -> tuple[int, Sizes | Broken]:
            try:
                return at, built if isinstance(built, Broken) else self._sizes(built)
            except ExplorerError as error:
                return at, Broken(why_broken(error))

        tasks = [partial(one, *own) for own in enumerate(self._variants.build(variants))]
        found = dict(as_they_finish(tasks))
        return [found[at] for at in range(len(variants))]

    def _sizes(self, built: Built) -> Sizes:
        def of_linked() -> Sizes:
            return _summed([self._read(built.binary(), self._name)])

        if self.is_linked:
            return self._scope.within(built.key).get_or_compute(_SIZES, of_linked)
        for name, code in built.objects.items():
            if code.digest not in self._objects:
                self._objects[code.digest] = self._read(code.data, name)
        return _summed([self._objects[code.digest] for code in built.objects.values()])

    def _read(self, data: bytes, name: str) -> _File:
        if not is_object_file(data):
            raise InputError(
                "this compile gives no machine code to measure",
                place=name,
                next_step="With LTO, open the whole build: its folder, or a recording of it.",
            )
        file, pieces = read_object(data, name), Counter[str | None]()
        for piece in file.pieces:
            pieces[piece.comdat] += piece.size
        found: Iterable[tuple[list[str], int]] = (
            function_bytes(data)
            if data.startswith(ELF_MAGIC)
            else (([own.name.removeprefix(file.prefix)], own.size) for own in file.functions)
        )
        # A function may have aliases, as constructors do.
        named = ((max(own, key=lambda n: key_of(n) in self._known), size) for own, size in found)
        return _File(pieces, list(named))


def _summed(files: Sequence[_File]) -> Sizes:
    """A link keeps the first copy of each COMDAT."""
    total, functions, comdats = 0, Counter[str](), set[str | None]()
    for file in files:
        total += sum(size for comdat, size in file.pieces.items() if comdat not in comdats)
        for symbol, size in file.functions:
            functions[key_of(symbol)] += size * (symbol not in comdats)
        comdats |= file.pieces.keys() - {None}
    return Sizes(total, dict(functions))
