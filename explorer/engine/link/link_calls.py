"""Leads a link's remarks back to the calls of the compiled units, whose tags its code still has."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from explorer.engine.link.link_unit import Origin, inlined_by
from explorer.engine.llvm.calls.call_tags import TAGS, CallTags
from explorer.engine.llvm.calls.matching import Matching
from explorer.engine.llvm.calls.remaining_calls import Survivors
from explorer.engine.llvm.calls.tables import function_rows, judgements_of
from explorer.engine.remarks.inline_history import InlineHistory
from explorer.ir.assembly import Assembly
from explorer.ir.debug_info import DebugInfo
from explorer.ir.module import Module
from explorer.ir.records import Call, CallKind, Function
from explorer.model.remarks.remark import Location, Remark
from explorer.model.schemas import CALLS, FUNCTIONS, UnitTables, table
from explorer.model.settings import Unit

# ThinLTO renames a static that another module uses, and full LTO one whose name is taken.
_RENAMED = re.compile(r"(.+?)(\.llvm)?\.(\d+)", re.DOTALL)
_UNKNOWN = Function("", False, "external", (), False, (), None, None, 0, (0, 0), 0)


class LinkCalls:
    """A link's module, in the terms of the units that it was made from."""

    def __init__(self, origins: Sequence[Origin], remarks: Sequence[Remark], final: Module) -> None:
        self._origins, self._final = origins, final
        self._written = {symbol for origin in origins for symbol in origin.code.functions}
        places = {s: function.location for s, function in final.functions.items()}
        for remark in remarks:
            places[remark.caller] = remark.caller_location or places.get(remark.caller)
            places[remark.callee] = remark.callee_location or places.get(remark.callee)
        self.names = self._lasting_names(places)
        self.remarks = [
            remark._replace(caller=self.names[remark.caller], callee=self.names[remark.callee])
            for remark in remarks
        ]
        self._rows = self._wanted_rows(final.debug.positions_in_use())
        self.tags = _tags(self._rows)
        self._homes = {
            remark.callee: self._rows["unit"][tagged[0]]
            for remark in remarks
            if self.names[remark.callee] != remark.callee
            and (tagged := self.tags.calls_at(remark.location))
        }
        """The unit of each renamed static, which is that of its calls."""
        with_body = {s for s, function in final.functions.items() if function.defined}
        with_body |= {r.caller for r in remarks} | {r.callee for r in remarks if _had_body(r)}
        functions = (self._function(s, place, s in with_body) for s, place in places.items())
        self.module = Module(Assembly(""), {f.symbol: f for f in functions}, (), DebugInfo({}))

    def origin_of(self, call: int) -> tuple[str, int]:
        """The compiled unit that has this call, and its number there."""
        unit, number = self._rows["unit", "call"].row(call)
        return unit, number

    def tables(self, unit: Unit) -> UnitTables:
        matching = Matching(self.tags, self.remarks, InlineHistory(inlined_by(self._origins)))
        final, names = self._final, self.names
        renamed = {symbol for symbol, name in names.items() if name != symbol}
        optimised = replace(
            final,
            functions={
                names[s]: replace(f, symbol=names[s]) if s in renamed else f
                for s, f in final.functions.items()
            },
            calls=[
                replace(c, caller=names[c.caller], callee=names.get(c.callee or "", c.callee))
                if c.caller in renamed or c.callee in renamed
                else c
                for c in final.calls
            ],
        )
        survivors = Survivors(self.module, matching, optimised)
        lines = dict(self._function_lines())
        rows = judgements_of(unit, lines, matching, survivors, self._rows["ordinal"].to_list())
        # Only its own copy of an imported function speaks for it, unless this one was used.
        kept = (symbol for symbol, function in optimised.functions.items() if function.defined)
        used = {body for symbol in kept for body in matching.history.bodies_in(symbol)}
        own = self._origins[0].code.functions if unit.lto == "thin" and self._origins else None
        unused = [s for s in self.module.functions if own and s not in used and not _has(own, s)]
        calls = self._rows.with_columns(
            unit=pl.lit(unit.name), call=pl.int_range(pl.len()), unjudged=None
        ).filter(pl.col("call").is_in(rows["call"].drop_nulls().implode()))
        return UnitTables(
            unit,
            (),
            rows.with_columns(binding=~pl.col("caller").is_in(unused)),
            calls.select(CALLS.names()).cast(CALLS),
            table(FUNCTIONS, function_rows(unit, self.module, {}, optimised)),
        )

    def _lasting_names(self, symbols: Mapping[str, object]) -> dict[str, str]:
        """Each symbol's name in the source, or with a number if the module has a namesake."""
        found = {s: m for s in symbols if s not in self._written and (m := _RENAMED.fullmatch(s))}
        found = {s: m for s, m in found.items() if m[2] or m[1] in self._written}
        counts = Counter(found[s][1] if s in found else s for s in symbols)
        names = {s: m[1] if counts[m[1]] == 1 else f"{m[1]}.llvm.{m[3]}" for s, m in found.items()}
        return {symbol: names.get(symbol, symbol) for symbol in symbols}

    def _function(self, symbol: str, place: Location | None, has_body: bool) -> Function:
        """The function as its compile left it."""
        name = self.names[symbol]
        plain = name.partition(".llvm.")[0]
        known = {o.tables.unit.name: f for o in self._origins if (f := o.code.functions.get(plain))}
        home = known.get(self._homes.get(symbol, "")) if place is None else None
        best = max(
            [home] if home else known.values(),
            key=lambda f: (f.defined, bool(place and f.location and f.location[:2] == place[:2])),
            default=self._final.functions.get(symbol, _UNKNOWN),
        )
        # An imported alias is only declared in the compiles, and has its target's body and place.
        places = (place, best.location) if has_body and not best.defined else (best.location, place)
        return replace(best, symbol=name, defined=has_body, location=places[0] or places[1])

    def _wanted_rows(self, in_final: set[tuple[int, int]]) -> pl.DataFrame:
        """The origins' calls that the remarks or the final code may be about, with their tags."""
        places = in_final | {r.location[1:] for r in self.remarks if r.location}
        in_chains = {frame.column for remark in self.remarks for frame in remark.chain}
        untagged = {
            r.callee for r in self.remarks if not r.location or r.location.column not in TAGS
        }
        rows = pl.concat([CALLS.to_frame(), *(own.tables.calls for own in self._origins)])
        rows = rows.rechunk().with_columns(tag=_tag(self._origins))
        return rows.filter(
            (pl.col("line") * TAGS.stop + pl.col("tag")).is_in(
                [a * TAGS.stop + b for a, b in places]
            )
            | pl.col("tag").is_in(list(in_chains))
            | pl.col("callee").is_in(list(untagged))
        ).unique(("unit", "call"), keep="first", maintain_order=True)

    def _function_lines(self) -> Iterator[tuple[str, int]]:
        wanted = self._rows["function"].unique().implode()
        tables = (origin.tables.functions for origin in reversed(self._origins))
        rows = pl.concat([FUNCTIONS.to_frame(), *tables]).select("symbol", "line")
        return rows.filter(pl.col("symbol").is_in(wanted)).drop_nulls().iter_rows()


def indirect_calls_in(origins: Sequence[Origin]) -> Callable[[Location, str], bool]:
    """A test of whether a remark's location is that of a call through a pointer."""
    rows = pl.concat([CALLS.to_frame(), *(own.tables.calls for own in origins)])
    places = set(rows.filter(pl.col("callee").is_null()).select("line", _tag(origins)).rows())
    return lambda location, _callee: location[1:] in places


def _tag(origins: Sequence[Origin]) -> pl.Expr:
    """The column that a call has in its unit's bitcode."""
    without_tags = [own.tables.unit.name for own in origins if not own.code.has_tags]
    return (
        pl.when(pl.col("unit").is_in(without_tags))
        .then("column")
        .otherwise(pl.col("call") % len(TAGS) + TAGS.start)
    )


def _tags(rows: pl.DataFrame) -> CallTags:
    calls = []
    by_position: dict[tuple[int, int], list[int]] = defaultdict(list)
    by_column: dict[int, list[int]] = defaultdict(list)
    columns = ("caller", "function", "callee", "file", "line", "column", "tag")
    for index, (caller, function, callee, *place, tag) in enumerate(rows[columns].iter_rows()):
        kind = CallKind.DIRECT if callee else CallKind.INDIRECT
        location = None if place[0] is None else Location(*place)
        calls.append(Call(caller, function, callee, kind, location, (), None, None, (0, 0)))
        if location:
            by_position[location.line, tag].append(index)
            by_column[tag] += [index] if tag in TAGS else []
    return CallTags(calls, dict(by_position), dict(by_column))


def _had_body(remark: Remark) -> bool:
    return remark.name != "NoDefinition"


def _has(functions: Mapping[str, Function], symbol: str) -> bool:
    own = functions.get(symbol.partition(".llvm.")[0])
    return own is not None and own.defined
