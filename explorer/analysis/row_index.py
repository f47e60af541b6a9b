"""Finds the rows of a long table that have one key, without reading the others."""

from functools import cached_property

import polars as pl


class RowIndex:
    """An index on a table's column. The first search sorts it, and each later one bisects it."""

    def __init__(self, table: pl.DataFrame, column: str) -> None:
        self._table = table
        self._column = column

    @cached_property
    def _index(self) -> tuple[pl.Series, pl.Series]:
        keys = self._table.select(key=self._column).with_row_index("at").drop_nulls("key")
        ordered = keys.sort("key", maintain_order=True).rechunk()
        return ordered["key"], ordered["at"]

    def positions(self, key: str | int | None) -> pl.Series:
        """The positions of the rows with this key, in table order. No row has the key None."""
        keys, positions = self._index
        if key is None:
            return positions.clear()
        first = keys.search_sorted(key, "left")
        return positions.slice(first, keys.search_sorted(key, "right") - first)

    def rows(self, key: str | int | None) -> pl.DataFrame:
        return self._table[self.positions(key)]
