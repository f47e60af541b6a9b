"""Assigns each box of a program's graph to the source file that defines its function."""

from dataclasses import replace

import polars as pl

from explorer.analysis.findings import Findings
from explorer.model.records import Stage
from explorer.model.text import short_unit
from explorer.views.graphs.drawing import Drawing


def with_modules(drawing: Drawing, findings: Findings) -> Drawing:
    """A function that several units define, as a header's do, belongs to none."""
    compiled = (u for u in findings.units.values() if u.program and u.stage is Stage.COMPILE)
    units = [unit.name for unit in compiled if unit.is_taken is not False]
    bodies = findings.functions.filter("defined", pl.col("unit").is_in(units))
    homes = dict(bodies.unique("symbol", keep="none").select("symbol", "unit").iter_rows())
    if len({homes.get(box.symbol) for box in drawing.boxes} - {None}) < 2:
        return drawing
    short = [short_unit(unit).partition(" [")[0] for unit in units]
    names = {u: own if short.count(own) == 1 else u for u, own in zip(units, short, strict=True)}
    boxes = (replace(box, module=names.get(homes.get(box.symbol, ""))) for box in drawing.boxes)
    return replace(drawing, boxes=tuple(boxes))
