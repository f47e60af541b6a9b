"""The form in which a unit's tables are cached."""

import io

import polars as pl

from explorer.engine.cache import disk
from explorer.model.errors import Notice
from explorer.model.schemas import UnitTables
from explorer.model.settings import Unit

_TABLES = ("judgements", "calls", "functions")


def _encode(tables: UnitTables) -> disk.Members:
    frames = {name: getattr(tables, name).write_ipc(None, compression="zstd") for name in _TABLES}
    unit = disk.to_json((tables.unit, tables.notices))
    return {"unit": unit, **{name: data.getvalue() for name, data in frames.items()}}


def _decode(members: disk.Members) -> UnitTables:
    unit, notices = disk.from_json(members["unit"], tuple[Unit, tuple[Notice, ...]])
    judged, calls, functions = (pl.read_ipc(io.BytesIO(members[name])) for name in _TABLES)
    return UnitTables(unit, notices, judged, calls, functions)


UNIT_TABLES = disk.Kind("unit", _encode, _decode)
