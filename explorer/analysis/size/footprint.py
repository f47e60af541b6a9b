"""A build's code and stack: each function's bytes, its inlines' shares, and the deepest paths."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from explorer.analysis.diff.site_matching import lasting_name
from explorer.model.observed.emitted_code import Emitted, EmittedCode, InlinedCopy, LoadedBytes
from explorer.model.observed.kernels import KernelsMeasured
from explorer.model.records import SiteSize
from explorer.model.strong_components import strong_components

Key = tuple[str, str]
"""A unit and a symbol."""


class Unbounded(StrEnum):
    RECURSION = "recursion"
    INDIRECT = "indirect call"
    DYNAMIC = "dynamic allocation"


@dataclass(frozen=True)
class Share:
    """All the copies of one callee that were inlined straight into a function."""

    callee: str
    copies: int
    code_bytes: int | None
    local_bytes: int
    locals_of: str | None
    """The function that declares most of those locals: the callee, or one inlined into it."""


@dataclass(frozen=True)
class Cause:
    reason: Unbounded
    function: str


@dataclass(frozen=True)
class FunctionStack:
    """A function's code, frame and deepest stack path. An unbounded `path_bytes` is a minimum."""

    function: str
    unit: str
    frame_bytes: int | None
    path_bytes: int
    path: tuple[str, ...]
    path_frames: tuple[int | None, ...]
    unbounded: bool
    unbounded_by: tuple[Cause, ...]
    calls_outside: bool
    entry: bool
    code_bytes: int | None
    inlined: tuple[Share, ...]


@dataclass(frozen=True)
class _Reach:
    bytes: int
    deeper: Key | None
    causes: Mapping[Unbounded, str]
    calls_outside: bool


class Footprint:
    def __init__(
        self,
        units: Mapping[str, EmittedCode],
        copies: Mapping[str, Sequence[InlinedCopy]] | None,
        linked: LoadedBytes | None,
        aliases: Mapping[str, str],
    ) -> None:
        """`linked` is the size of the linked file, for a program."""
        self._units, self._linked = units, linked
        self.emitted = emitted = {
            (n, f.symbol): f for n, own in units.items() for f in own.functions
        }
        self._shared = {key[1]: key for key, f in reversed(list(emitted.items())) if not f.is_local}
        for alias, body in aliases.items():
            if body in self._shared:
                self._shared.setdefault(alias, self._shared[body])
        self._held: dict[Key, list[InlinedCopy]] = defaultdict(list)
        self._of_call: dict[tuple[str, int | None], list[InlinedCopy]] = defaultdict(list)
        for unit, own in (copies or {}).items():
            for copy in own:
                self._held[unit, copy.holder].append(copy)
                self._of_call[copy.origin or (unit, copy.call)].append(copy)

    @cached_property
    def loaded(self) -> LoadedBytes | None:
        """The bytes of all objects. Of a COMDAT only the first copy counts, as in a link."""
        if self._linked:
            return self._linked
        units = list(self._units.values())
        own = [unit.loaded for unit in units if unit.loaded is not None]
        comdats = {name: size for unit in reversed(units) for name, size in unit.comdats.items()}
        sizes = (item for part in (*own, *comdats.values()) for item in part.by_kind.items())
        return LoadedBytes.of(sizes) if own else None

    @cached_property
    def kernels(self) -> KernelsMeasured:
        return KernelsMeasured.joined(unit.kernels for unit in self._units.values())

    @property
    def code_bytes(self) -> int | None:
        return self.loaded.total if self.loaded else None

    def knows_shares(self, unit: str) -> bool:
        """Whether the code bytes of the calls inlined in this unit are known."""
        own = [self._units[unit]] if unit in self._units else self._units.values()
        return all(code.has_debug_info for code in own)

    @cached_property
    def functions(self) -> list[FunctionStack]:
        """Every emitted function, the one with the deepest stack path first."""
        rows = map(self._row, self.emitted)
        return sorted(rows, key=lambda row: (-row.path_bytes, not row.entry, row.function))

    @cached_property
    def entry_bytes(self) -> dict[Key, int]:
        return {key: self._reaches[key].bytes for key in self._entries}

    def site_size(
        self, unit: str, calls: Iterable[tuple[str, int | None]], caller: str, callee: str | None
    ) -> SiteSize:
        """`calls` are the site's, each a unit and a number there."""
        copies = [
            copy
            for home, call in calls
            for copy in self._of_call.get((home, call), ())
            # In a recursion one copy lies within another, and is counted with that.
            if call is not None and callee not in copy.path[:-1]
        ]
        locals_by_holder: dict[str, int] = defaultdict(int)
        for copy in copies:
            locals_by_holder[copy.holder] += copy.local_bytes
        inner, outer = (self._function(unit, name or "") for name in (callee, caller))
        return SiteSize(
            sum(copy.code_bytes for copy in copies) if self.knows_shares(unit) else None,
            max(locals_by_holder.values(), default=0),
            *((inner.code_bytes, inner.frame_bytes) if inner else (None, None)),
            *((outer.code_bytes, outer.frame_bytes) if outer else (None, None)),
        )

    def _function(self, unit: str, symbol: str) -> Emitted | None:
        own = self.emitted.get((unit, symbol))
        return own or (self._by_lasting_name.get(lasting_name(symbol)) if self._linked else None)

    @cached_property
    def _by_lasting_name(self) -> dict[str, Emitted]:
        return {lasting_name(symbol): function for (_, symbol), function in self.emitted.items()}

    @cached_property
    def _edges(self) -> dict[Key, list[Key]]:
        def target(unit: str, callee: str) -> Key | None:
            return (unit, callee) if (unit, callee) in self.emitted else self._shared.get(callee)

        return {
            key: [to for callee in function.callees if (to := target(key[0], callee))]
            for key, function in self.emitted.items()
        }

    @cached_property
    def _components(self) -> list[list[Key]]:
        return list(strong_components(self._edges))

    @cached_property
    def _entries(self) -> set[Key]:
        """The functions that outside code can call, by name or through a pointer."""
        # In a linked program, most symbols are visible only so that its other units can call them.
        called = {to for targets in self._edges.values() for to in targets} if self._linked else ()
        return {
            key
            for key, f in self.emitted.items()
            if f.address_is_taken or not (f.is_local or key in called)
        }

    @cached_property
    def _reaches(self) -> dict[Key, _Reach]:
        reaches: dict[Key, _Reach] = {}
        for component in self._components:
            causes: dict[Unbounded, str] = {}
            if len(component) > 1 or component[0] in self._edges[component[0]]:
                causes[Unbounded.RECURSION] = component[0][1]
            for key in component:
                if self.emitted[key].calls_indirectly:
                    causes.setdefault(Unbounded.INDIRECT, key[1])
                if self.emitted[key].has_dynamic_frame:
                    causes.setdefault(Unbounded.DYNAMIC, key[1])
            below = [reaches[to] for key in component for to in self._edges[key] if to in reaches]
            for reach in below:
                causes = {**reach.causes, **causes}
            outside = any(reach.calls_outside for reach in below) or any(
                len(self._edges[key]) < len(self.emitted[key].callees) for key in component
            )
            # Within a cycle a path goes on only to members that are done, so it never repeats one.
            for key in reversed(component):
                known = [to for to in self._edges[key] if to in reaches]
                deeper = max(known, key=lambda to: reaches[to].bytes, default=None)
                total = self.emitted[key].frame_bytes or 0
                total += reaches[deeper].bytes if deeper else 0
                reaches[key] = _Reach(total, deeper, causes, outside)
        return reaches

    def _row(self, key: Key) -> FunctionStack:
        function, reach, path = self.emitted[key], self._reaches[key], [key]
        while deeper := self._reaches[path[-1]].deeper:
            path.append(deeper)
        return FunctionStack(
            function=function.symbol,
            unit=key[0],
            frame_bytes=function.frame_bytes,
            path_bytes=reach.bytes,
            path=tuple(symbol for _, symbol in path),
            path_frames=tuple(self.emitted[step].frame_bytes for step in path),
            unbounded=bool(reach.causes),
            unbounded_by=tuple(Cause(*cause) for cause in sorted(reach.causes.items())),
            calls_outside=reach.calls_outside,
            entry=key in self._entries,
            code_bytes=function.code_bytes,
            inlined=tuple(
                sorted(self._shares(key), key=lambda s: (-s.local_bytes, -(s.code_bytes or 0)))
            ),
        )

    def _shares(self, key: Key) -> Iterator[Share]:
        by_callee: dict[str, list[InlinedCopy]] = defaultdict(list)
        for copy in self._held.get(key, ()):
            by_callee[copy.path[0]].append(copy)
        for callee, copies in by_callee.items():
            outermost = [copy for copy in copies if len(copy.path) == 1]
            largest = max((copy.local_bytes for copy in outermost), default=0)
            owners = [copy.path for copy in copies if 2 * copy.local_bytes > largest]
            yield Share(
                callee,
                len(outermost),
                sum(c.code_bytes for c in outermost) if self.knows_shares(key[0]) else None,
                sum(copy.local_bytes for copy in outermost),
                max(owners, key=len)[-1] if owners else None,
            )
