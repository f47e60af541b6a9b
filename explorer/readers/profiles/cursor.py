"""What the readers of sample profiles share: a cursor over binary data, and their errors."""

from dataclasses import dataclass
from typing import TypeVar

from explorer.model.errors import InputError
from explorer.model.profiles.trie import DEEPEST_CONTEXT, Position

_Item = TypeVar("_Item")


class Malformed(ValueError):
    """A profile is not what its format allows. The reader adds the place."""


@dataclass
class Cursor:
    data: bytes
    at: int = 0

    def take(self, length: int) -> bytes:
        self.at += length
        if self.at > len(self.data):
            raise Malformed("the data ends early")
        return self.data[self.at - length : self.at]

    def fixed(self, length: int = 8) -> int:
        return int.from_bytes(self.take(length), "little")

    def number(self) -> int:
        """Reads a ULEB128 number."""
        value = 0
        for shift, byte in enumerate(self.data[self.at : self.at + 10]):
            value |= (byte & 0x7F) << 7 * shift
            if byte < 0x80 and not value >> 64:
                self.at += shift + 1
                return value
        raise Malformed("a number is cut short or too large")

    def counted(self) -> range:
        count = self.number()
        if count > len(self.data) - self.at:
            raise Malformed(f"a list of {count} items does not fit in what is left")
        return range(count)

    def position(self) -> Position:
        offset, discriminator = self.number(), self.number()
        if (offset | discriminator) >> 32:
            raise Malformed("a location has more than 32 bits")
        return offset, discriminator

    def string(self) -> str:
        end = self.data.find(b"\0", self.at)
        text = self.take((len(self.data) if end < 0 else end) - self.at + 1)
        return text[:-1].decode(errors="surrogateescape")

    def item_of(self, table: list[_Item], width: int | None = None) -> _Item:
        """Reads an index into the table: a ULEB128 number, or one of `width` bytes."""
        index = self.fixed(width) if width else self.number()
        if index >= len(table):
            raise Malformed(f"it refers to entry {index} of a table of {len(table)}")
        return table[index]

    @property
    def at_end(self) -> bool:
        return self.at >= len(self.data)


def check_depth(frames: int) -> None:
    if frames > DEEPEST_CONTEXT:
        raise Malformed(f"a context is more than {DEEPEST_CONTEXT:,} frames deep")


def damaged(name: str, where: str, error: Exception) -> InputError:
    return InputError(
        f"the profile is cut or damaged in {where}: {error}",
        place=name,
        next_step="Copy or make it again. `llvm-profdata merge --sample --text` converts a "
        "profile of a newer format.",
    )
