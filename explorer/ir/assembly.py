"""`Assembly`: the text of one LLVM module, which other packages can only pass on or ask about."""

import os
import re
from typing import Self

from explorer.ir.lexer import find
from explorer.ir.reparsing import parseable


class Assembly:
    __slots__ = ("_text",)

    def __init__(self, text: str) -> None:
        self._text = text

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(data.decode("latin-1"))

    @classmethod
    def printed_by_llvm(cls, data: bytes) -> Self:
        """A tool's output, repaired so that a tool can read it again."""
        return cls(parseable(data.replace(os.linesep.encode(), b"\n").decode("latin-1")))

    def __bytes__(self) -> bytes:
        return self._text.encode("latin-1")

    def has_flag(self, name: str) -> bool:
        """Whether it has this module flag, such as `PIC Level`."""
        return f', !"{name}", ' in self._text

    def has_named_metadata(self, name: str) -> bool:
        return f"\n!{name} = " in self._text

    def has_global(self, prefix: str) -> bool:
        """Whether the name of a global variable starts so."""
        return f"\n@{prefix}" in self._text

    def has_keyword(self, word: str) -> bool:
        """Whether an instruction, a header or a metadata node has it: `tail call`, `!tbaa`."""
        return find(re.compile(rf" {re.escape(word)}\b"), self._text) is not None

    @property
    def data_layout(self) -> str:
        found = re.search(r'^target datalayout = "(.*)"', self._text, re.MULTILINE)
        return found[1] if found else ""
