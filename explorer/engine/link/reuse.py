"""Finds the ThinLTO back ends that import from an edited module, but nothing that has changed.

Most edits touch a function or two, and a back end sees only the functions that it imports. So lld
runs both links as far as the import, and a module that comes out the same keeps its result.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from explorer.engine.cache import disk
from explorer.engine.link.link_inputs import Layout
from explorer.engine.link.link_setup import LinkSetup
from explorer.engine.link.link_unit import INDEX_SUFFIX, LinkUnit, Origin, inlined_by
from explorer.engine.trials import UnitRequest, UnitResult
from explorer.ir.records import Function
from explorer.model.reachability import reachable
from explorer.model.schemas import UnitTables, unpromoted
from explorer.toolchain.processes.threads import as_they_finish
from explorer.toolchain.processes.workspace import workspace

_NO_MORE_THAN_IMPORT = ("--save-temps=import", "--lto-newpm-passes=no-op-module", "--lto-emit-llvm")


@dataclass
class ThinLink:
    """A link, which can say what each of its modules is once it has its imports."""

    name: str
    setup: LinkSetup
    layout: Layout
    requests: Mapping[str, UnitRequest]
    timeout: float
    _digests: dict[str, str | None] = field(default_factory=dict)

    def imported(self, modules: Collection[str]) -> dict[str, str | None]:
        """Each module's digest, or None if lld did not write it."""
        if missing := [module for module in modules if module not in self._digests]:
            with workspace(self.timeout, self.name) as tools:
                self.layout.write(tools.folder)
                arguments = [*self.layout.arguments, *self.setup.for_lld, *_NO_MORE_THAN_IMPORT]
                arguments += [f"--thinlto-single-module={module}" for module in missing]
                has_failed = self.setup.lld.run(tools, [*arguments, "-o", "imported"]).status
                for module in missing:
                    data = disk.content(tools.folder / f"{module}.3.import.bc")
                    self._digests[module] = disk.digest([data]) if data and not has_failed else None
        return {module: self._digests[module] for module in modules}


def unreached(
    stale: Sequence[UnitRequest], results: Mapping[str, UnitResult], old: ThinLink, new: ThinLink
) -> Iterator[UnitResult]:
    """Those of `old`'s results that the requests of `new` would only give again."""
    likely = {}
    for request in stale:
        last = results.get(request.spec.name)
        if not (last and last.tables and last.request == old.requests.get(request.spec.name)):
            continue
        was, now = last.request.spec.made, request.spec.made
        assert isinstance(was, LinkUnit) and isinstance(now, LinkUnit)
        if now.module and _differs_only_in_imported_code(was, now, last.tables[0]):
            likely[now.module] = replace(last, request=request)
    if likely:
        one, other = as_they_finish([lambda: old.imported(likely), lambda: new.imported(likely)])
        yield from (likely[m] for m, digest in one.items() if digest and digest == other[m])


def _differs_only_in_imported_code(was: LinkUnit, now: LinkUnit, tables: UnitTables) -> bool:
    own = (now.module, f"{now.module}{INDEX_SUFFIX}")
    if replace(was, digest=now.digest) != now or list(was.files) != list(now.files):
        return False
    if any(data != now.files[name] for name, data in was.files.items() if name in own):
        return False
    functions = tables.functions.select(unpromoted(pl.col("symbol")), "defined")
    symbols, bodies = functions["symbol"].to_list(), functions.filter("defined")["symbol"].to_list()
    return all(
        before.tables is after.tables or _tell_the_same(before, after, symbols)
        for before, after in zip(was.origins, now.origins, strict=True)
    ) and _histories(was, bodies) == _histories(now, bodies)


def _tell_the_same(one: Origin, other: Origin, symbols: Sequence[str]) -> bool:
    """Whether a link's tables get the same from either compile about these functions."""
    lines = ("symbol", "line")
    return (
        one.code.has_tags == other.code.has_tags
        and one.tables.calls.drop("unjudged").equals(other.tables.calls.drop("unjudged"))
        and one.tables.functions.select(lines).equals(other.tables.functions.select(lines))
        and all(
            _head(one.code.functions.get(symbol)) == _head(other.code.functions.get(symbol))
            for symbol in symbols
        )
    )


def _head(function: Function | None) -> Function | None:
    return function and replace(function, subprogram=None, blocks=0, header=(0, 0), end=0)


def _histories(made: LinkUnit, bodies: Sequence[str]) -> dict[str, Sequence[str]]:
    """What the compiles inlined into these functions, at any depth."""
    inlined = inlined_by(made.origins)
    return {own: inlined.get(own, ()) for own in reachable(bodies, lambda f: inlined.get(f, ()))}
