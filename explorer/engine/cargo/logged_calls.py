"""Leads the remarks in rustc's log back to a unit's calls, and finds those that are still there.

rustc's log is a whole crate's, and its calls carry no tags. But each location in its IR names the
function that was written there, so the final module tells which sites it has.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from explorer.engine.remarks.inline_history import InlineHistory
from explorer.inliners.cost_model.reasons import NOINLINE_CALL
from explorer.ir.module import Module
from explorer.ir.records import Call, CallKind
from explorer.model.records import Inliner, Unjudged
from explorer.model.remarks.remark import Location, Remark
from explorer.model.thresholds.inline_params import COLD_THRESHOLD
from explorer.readers.rustc_log import Logged

NO_BODY = "NoDefinition"
_CLONE = re.compile(r"\.(?:specialized|cold)\.\d+$")
RENAMED = r"^(_ZN.*E|_R\w+)(?:\.llvm)?\.\d+$|\.llvm\.\d+$"
"""What LTO adds to a symbol that another module uses, or whose name is taken."""
_Place = tuple[int, int]


@lru_cache(maxsize=1 << 16)
def plain_symbol(symbol: str) -> str:
    return re.sub(RENAMED, lambda found: found[1] or "", symbol)


class Written(NamedTuple):
    """A call in the source. `ordinal` is 1 for its twin that runs while a panic unwinds."""

    function: str
    callee: str | None
    location: Location | None
    ordinal: int

    @classmethod
    def of(cls, call: Call) -> "Written":
        ordinal = int("cold" in call.attributes)
        return cls(plain_symbol(call.function), call.callee, call.location, ordinal)


@dataclass
class Judged:
    remark: Remark
    site: Written
    call: int | None
    stands: bool = False
    is_logged: bool = True


class LoggedCalls:
    def __init__(
        self, logged: Mapping[str, Sequence[Logged]], before: Module, after: Module, is_lto: bool
    ) -> None:
        self._before, self._after = before, after
        self._at: dict[_Place, list[int]] = defaultdict(list)
        self._by_site: dict[Written, dict[str, int]] = defaultdict(dict)
        for index, call in enumerate(before.calls):
            self._at[_place(call.location)].append(index)
            self._by_site[Written.of(call)].setdefault(call.caller, index)
        self._left: dict[tuple[str, str | None, _Place], list[Call]] = defaultdict(list)
        for call in after.calls:
            self._left[call.caller, call.callee, _place(call.location)].append(call)
        entries = sorted(e for f in before.definitions for e in logged.get(f.symbol, ()))
        remarks = list(dict.fromkeys(self._placed(e) for e in entries if self._fits(e.remark)))
        history = InlineHistory[str]()
        for remark in remarks:
            if remark.inlined:
                history.record(remark.caller, remark.callee)
        self.code_in = cache(lambda holder: frozenset(history.bodies_in(_CLONE.sub("", holder))))
        own = (f.symbol for f in before.definitions if f.linkage != "available_externally")
        self.used = {body for symbol in own for body in self.code_in(symbol)}
        """The unit's own functions, and the imported ones that went into those."""
        remarks = [remark for remark in remarks if remark.caller in self.used]
        self._warm = {_key(r) for r in remarks if (r.threshold or 0) > COLD_THRESHOLD}
        rows = [row for remark in remarks for row in self._judged(remark)]
        # During LTO, LLVM's remark on a callee without a body is one that it does not print.
        unprinted = list(self._bodiless()) if is_lto else []
        more = self._mark_the_rest([*rows, *unprinted])
        self.rows = [*rows, *(row for row in unprinted if row.stands), *more]

    def index_of(self, site: Written, caller: str) -> int | None:
        """The call before optimisation that this caller has a copy of."""
        own = self._by_site.get(site) or self._by_site.get(site._replace(callee=None), {})
        if caller in own or len(own) < 2:
            return own.get(caller, next(iter(own.values()), None))
        return next((at for holder, at in own.items() if holder in self.code_in(caller)), None)

    def _has_body(self, symbol: str) -> bool:
        return symbol in self._before.functions and self._before.functions[symbol].defined

    def _fits(self, remark: Remark) -> bool:
        """Whether this unit can have made it. Others may have their own copy of the caller."""
        if remark.name == NO_BODY:
            return remark.callee in self._before.functions and not self._has_body(remark.callee)
        return self._has_body(remark.callee)

    def _placed(self, entry: Logged) -> Remark:
        """The remark, with the place that it was torn from if this unit has such a call."""
        remark, calls = entry.remark, self._before.calls
        for wanted in (remark.callee, None) if entry.places else ():
            for place in entry.places:
                if not remark.chain or remark.chain[0].column == place.column:
                    for index in self._at.get(_place(place), ()):
                        if calls[index].callee == wanted:
                            return remark._replace(location=calls[index].location)
        return remark

    def _judged(self, remark: Remark) -> Iterator[Judged]:
        """A row for each site that the remark speaks for, since rustc prints a repeat only once."""
        sites = self._sites(remark)
        left = self._left.get(_key(remark), ())
        ordinals = self._ordinals(remark, {*sites, *(Written.of(call).ordinal for call in left)})
        for ordinal in ordinals:
            own = [call for call in left if Written.of(call).ordinal == ordinal]
            if remark.inlined and any(self._is_copy(call, remark) for call in own):
                continue  # It is about another unit's copy of the caller.
            standing = () if remark.inlined else dict.fromkeys(map(Written.of, own))
            for site in standing:
                yield Judged(remark, site, self.index_of(site, remark.caller), stands=True)
            if not standing and ordinal in sites:
                yield Judged(remark, *sites[ordinal])

    def _sites(self, remark: Remark) -> dict[int, tuple[Written, int | None]]:
        """By ordinal, the likeliest call at the remark's place."""
        calls, code = self._before.calls, self.code_in(remark.caller)
        holder = remark.chain[0].function if remark.chain else None
        there = [at for at in self._at.get(_place(remark.location), ()) if calls[at].caller in code]
        there = [at for at in there if plain_symbol(calls[at].function) == holder] or there
        fitting = [at for at in there if calls[at].callee == remark.callee] or [
            at for at in there if calls[at].kind in (CallKind.INDIRECT, CallKind.ALIAS)
        ]
        found: dict[int, tuple[Written, int | None]] = {}
        for at in sorted(fitting, key=lambda at: calls[at].caller != remark.caller):
            site = Written.of(calls[at])._replace(callee=remark.callee)
            found.setdefault(site.ordinal, (site, at))
        return found or {0: (Written(holder or remark.caller, remark.callee, None, 0), None)}

    def _ordinals(self, remark: Remark, present: set[int]) -> Sequence[int]:
        """Which twins it is about. The one that unwinds is judged as cold."""
        if len(present) == 1:
            return list(present)
        if remark.threshold is None:
            return [1] if remark.reason == NOINLINE_CALL else [0, 1]
        if remark.threshold > COLD_THRESHOLD:
            return [0]
        return [1] if _key(remark) in self._warm else [0, 1]

    def _is_copy(self, call: Call, remark: Remark) -> bool:
        debug = self._after.debug
        chain = [(p.function, p.location.column) for p in debug.positions(call.debug_node)]
        return len(chain) == len(remark.chain) and all(
            column == frame.column and function in (None, frame.function)
            for (function, column), frame in zip(chain, remark.chain, strict=True)
        )

    def _bodiless(self) -> Iterator[Judged]:
        for site, holders in self._by_site.items():
            if site.callee and not site.callee.startswith("llvm."):
                for caller, index in holders.items():
                    if caller in self.used and not self._has_body(site.callee):
                        yield Judged(_unlogged(caller, site, NO_BODY), site, index)

    def _mark_the_rest(self, rows: Sequence[Judged]) -> list[Judged]:
        """Finds the refusal behind each call that is left, or else makes a row for the call."""
        refusals: dict[object, list[Judged]] = defaultdict(list)
        for row in (row for row in rows if not row.remark.inlined):
            for key in (row.site, row.site._replace(callee=None), row.site.callee):
                refusals[key].append(row)
        more = []
        direct = (call for call in self._after.calls if call.kind is not CallKind.INTRINSIC)
        for caller, site in dict.fromkeys((c.caller, Written.of(c)) for c in direct if c.callee):
            code, found = self.code_in(caller), refusals.get(site, [])
            if not found and site not in self._by_site:
                # LLVM merged the callee with a function that has the same code, or merged calls.
                found = refusals.get(site._replace(callee=None), [])
                found = [row for row in found if not self._is_defined_after(row.remark.callee)]
                if not found and not (site.location and site.location.column):
                    found = refusals.get(site.callee, [])
            own = [row for row in found if row.remark.caller == caller]
            own = own or [row for row in found if row.remark.caller in code]
            for row in own:
                row.stands = True
            if not own:
                has_body = self._has_body(site.callee or "") or self._is_defined_after(site.callee)
                remark = _unlogged(caller, site, "" if has_body else NO_BODY)
                more.append(Judged(remark, site, self.index_of(site, caller), True, not has_body))
        return more

    def _is_defined_after(self, symbol: str | None) -> bool:
        function = self._after.functions.get(symbol or "")
        return function is not None and function.defined


def _unlogged(caller: str, site: Written, name: str) -> Remark:
    reason = None if name else Unjudged.SILENT.value
    return Remark(
        *(name, Inliner.COST_MODEL, False, caller, site.callee or "", reason, None, None),
        *(site.location, (), None, None, None),
    )


def _place(location: Location | None) -> _Place:
    return (location.line, location.column) if location else (0, 0)


def _key(remark: Remark) -> tuple[str, str | None, _Place]:
    return remark.caller, remark.callee, _place(remark.location)
