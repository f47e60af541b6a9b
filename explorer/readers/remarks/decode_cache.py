"""Remembers what each piece of a remark's raw text decodes to, since most pieces come again."""

from collections.abc import Callable
from typing import Generic, TypeVar

from explorer.model.remarks.columns import Pool

Piece = TypeVar("Piece")
Value = TypeVar("Value")

_PIECES_KEPT = 1 << 15


class DecodeCache(dict[Piece, Value], Generic[Piece, Value]):
    """A cache of one function's results, in which a hit costs no Python call."""

    def __init__(self, decode: Callable[[Piece], Value]) -> None:
        self._decode = decode

    def __missing__(self, piece: Piece) -> Value:
        if len(self) >= _PIECES_KEPT:
            self.clear()
        self[piece] = value = self._decode(piece)
        return value


def pooled(decode: Callable[[Piece], Value], pool: Pool[Value]) -> Callable[[Piece], int]:
    """A function from a piece to the index of its decoded value in the pool."""
    indices: DecodeCache[Piece, int] = DecodeCache(lambda piece: pool[decode(piece)])
    return indices.__getitem__
