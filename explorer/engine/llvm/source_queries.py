"""Asks clang about a unit's source as its patches leave it: declarations, macros and warnings."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.cache import disk
from explorer.model.errors import InputError
from explorer.model.observed.syntax_tree import Declaration, Preprocessing
from explorer.readers.syntax_tree import read_declarations, read_preprocessing
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flags import Invocation, without_precompiled_header

_DECLARATIONS = disk.record_kind("declarations", tuple[Declaration, ...])
_MACROS = disk.record_kind("macros", Preprocessing)
_WARNINGS = disk.record_kind("warnings", tuple[str, ...])
WARNING = re.compile(r"^(?:\S.*?: )?warning: (.*)", re.MULTILINE)
# Only code generation gives these, and our own runs of it are silent.
_OF_THE_BACK_END = ("-Wframe-larger-than", "-Wstack-usage")


@dataclass(frozen=True)
class SourceQueries:
    clang: Callable[[], Clang]
    """With the overlay, if there is one."""
    source: Sequence[str]
    files: tuple[Path, ...]
    scope: disk.CacheScope
    invocation: Invocation

    def declarations(self, name: str) -> tuple[Declaration, ...]:
        def compute() -> tuple[Declaration, ...]:
            clang, dump = self._reading_all(), ("-ast-dump=json", f"-ast-dump-filter={name}")
            words = (word for flag in dump for word in ("-Xclang", flag))
            clang.check(said := clang.run(["-fsyntax-only", "-w", *words, *self.source]))
            try:
                return read_declarations(said.stdout, clang.tools.directory or Path())
            except (RecursionError, ValueError):
                message = f"clang's syntax tree of {name} cannot be read"
                raise InputError(message, place=clang.tools.place) from None

        return self.scope.within(name).get_or_compute(_DECLARATIONS, compute)

    def preprocessing(self) -> Preprocessing:
        def compute() -> Preprocessing:
            clang = self._reading_all()
            clang.check(said := clang.preprocess(["-dD", *self.source]))
            return read_preprocessing(said.stdout, clang.tools.directory or Path())

        return self.scope.get_or_compute(_MACROS, compute)

    def keep_warnings(self, said: str) -> None:
        """Keeps those of a run of the front end, so that asking for them costs no other."""
        if not self._warns_late:
            self.scope.get_or_compute(_WARNINGS, lambda: tuple(WARNING.findall(said)))

    def warnings(self) -> tuple[str, ...]:
        def compute() -> tuple[str, ...]:
            clang = self.clang()
            if not self._warns_late:
                return tuple(WARNING.findall(clang.front_end(self.source)[1]))
            clang.check(said := clang.run(["-S", "-o", os.devnull, *self.source]))
            return tuple(WARNING.findall(said.stderr))

        return self.scope.get_or_compute(_WARNINGS, compute)

    def _reading_all(self) -> Clang:
        """A dump leaves out what comes from a precompiled header."""
        return replace(self.clang(), flags=without_precompiled_header(self.clang().flags))

    @property
    def _warns_late(self) -> bool:
        return any(flag.startswith(_OF_THE_BACK_END) for flag in self.clang().flags)
