"""Tells from a linked file's symbols which functions outlived `--gc-sections`."""

from collections.abc import Callable, Mapping

import polars as pl

from explorer.model.schemas import table
from explorer.readers.machine_code import read_object

_SYMBOLS = pl.Schema({"stem": pl.String, "key": pl.String})
_LINK_NUMBER = r"(?:\.llvm)?\.\d+$"


class KeptFunctions:
    """Statics of one name may stay in one unit and go in another, so their files count too."""

    def __init__(
        self, binary: bytes, name: str, keys: Mapping[str, str], key_of: Callable[[str], str | None]
    ) -> None:
        """`keys` is by unit, and `key_of` gives that of a symbol's file. None fits every unit."""
        rows = (
            (own.name, None if ".llvm." in own.name else key_of(own.file or ""))
            for own in read_object(binary, name).functions
        )
        self._symbols = table(_SYMBOLS, rows).with_columns(_stem(pl.col("stem")))
        self._keys = keys

    def of(self, unit: str) -> pl.Expr:
        """Whether a row of the unit's functions is in the file."""
        symbol, linkage, symbols = _stem(pl.col("symbol")), pl.col("linkage"), self._symbols
        kept = symbol.is_in(symbols["stem"].implode()) | linkage.eq_missing("private")
        if unit in self._keys:
            own = symbols.filter((pl.col("key") == self._keys[unit]).fill_null(True))
            kept &= linkage.ne_missing("internal") | symbol.is_in(own["stem"].implode())
        return kept


def _stem(symbol: pl.Expr) -> pl.Expr:
    """A symbol without the number that a link adds to tell it from its namesakes."""
    return symbol.str.replace(_LINK_NUMBER, "")
