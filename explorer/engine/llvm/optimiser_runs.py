"""`OptimiserRuns`: what costs, conflicts and sizes need of a compile, or of a link's module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

from explorer.engine.cache import disk
from explorer.engine.job import Job
from explorer.engine.llvm.calls.call_tags import CallTags
from explorer.inliners.cost_model.late_credit import inlines_on_credit
from explorer.ir.assembly import Assembly
from explorer.ir.indexing import read_module
from explorer.ir.module import Module
from explorer.ir.records import Guarded
from explorer.model.errors import Notice
from explorer.model.profiles.trie import Profile
from explorer.model.remarks.remark import Location, Remark
from explorer.model.settings import Unit
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.clang import Clang, Optimised
from explorer.toolchain.llvm.codegen import MachineCode
from explorer.toolchain.llvm.ir_dumps import Dump, Watch

Value = TypeVar("Value")


@dataclass(frozen=True)
class OptimiserInput:
    """All that a run of the optimiser needs."""

    unit: Unit
    assembly: Assembly
    """With the changes and the tags."""
    module: Module
    """With the changed attributes and linkages, but the text as it was."""
    guards: Mapping[int, Guarded]
    tags: CallTags
    clang: Clang
    options: tuple[str, ...]
    """LLVM's, with those that stand in for a policy."""
    samples: Profile | None
    notices: tuple[Notice, ...]


def _encode(result: Optimised) -> disk.Members:
    dumps = {f"dump{at}": bytes(dump.module) for at, dump in enumerate(result.dumps)}
    plain = {
        "remarks": result.remarks,
        "object": result.object,
        "full": b"y" * result.has_full_costs,
    }
    return {"ir": bytes(result.ir), **plain, **dumps}


def _decode(members: disk.Members) -> Optimised:
    dumps = [Dump(Assembly.from_bytes(members[f"dump{at}"]), "") for at in range(len(members) - 4)]
    ir = Assembly.from_bytes(members["ir"])
    return Optimised(ir, members["remarks"], dumps, "", members["object"], bool(members["full"]))


_OPTIMISED = disk.Kind("optimised", _encode, _decode)


def _inlines(remarks: Sequence[Remark]) -> list[object]:
    return [(own.caller, own.callee, own.chain) for own in remarks if own.inlined]


def lazy(compute: Callable[[Any], Value]) -> "cached_property[Value]":
    """`cached_property`, whose one lock on Python 3.11 would make all units compile in turn."""
    made = cached_property(compute)
    made.lock = nullcontext()  # type: ignore[attr-defined]
    return made


class OptimiserRuns(ABC):
    """The optimiser's runs on one module, in a compile or in a link. One thread uses it."""

    def __init__(self, job: Job, cache_scope: disk.CacheScope) -> None:
        self.job, self.tools, self.cache_scope = job, job.tools, cache_scope
        self.read = lru_cache(maxsize=1)(partial(read_remarks, name=f"the remarks for {job.name}"))

    @lazy
    def prepared(self) -> OptimiserInput:
        return self.prepare()

    def optimised(self) -> Optimised:
        return self.cache_scope.get_or_compute(_OPTIMISED, self.first_run)

    @lazy
    def final_module(self) -> Module:
        return read_module(self.optimised().ir)

    def as_built(
        self,
        full: Optimised,
        is_indirect: Callable[[Location, str], bool],
        without_full_costs: Callable[[], Optimised],
    ) -> Optimised:
        """The run with full costs, unless an ordinary build inlines other calls."""
        remarks = self.read(full.remarks).remarks
        if not inlines_on_credit(remarks, is_indirect):
            return full
        self.job.progress("checking that full costs change no verdict")
        plain = without_full_costs()
        if _inlines(read_remarks(plain.remarks, self.job.name).remarks) == _inlines(remarks):
            return full
        return replace(plain, has_full_costs=False)

    def unit_as_run(self) -> Unit:
        return replace(self.prepared.unit, cuts_costs_off=not self.optimised().has_full_costs)

    def own_code(self) -> MachineCode | None:
        """The code that the user's build made of it, if that is known and need not be generated."""
        return None

    @abstractmethod
    def prepare(self) -> OptimiserInput: ...

    @abstractmethod
    def first_run(self) -> Optimised:
        """The run whose decisions are shown."""

    @abstractmethod
    def optimise(self, watch: Watch, more_options: Sequence[str] = ()) -> Optimised:
        """A further run, to watch it or to try options."""
