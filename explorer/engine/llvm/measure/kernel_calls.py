"""Finds what each kernel calls in optimised code, which decides how far its figures hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explorer.ir.gpu.kernels import dynamic_shared_users
from explorer.ir.module import Module
from explorer.model.observed.emitted_code import Emitted
from explorer.model.reachability import reachable
from explorer.model.strong_components import strong_components

# The driver supplies these when it loads a CUDA module.
_SYSTEM_CALLS = frozenset({"vprintf", "malloc", "free", "__assertfail"})


@dataclass(frozen=True)
class Reach:
    functions: frozenset[str]
    """The kernel and its callees. After an indirect call, all whose address is taken."""
    undefined: tuple[str, ...]
    calls_indirectly: bool
    has_unbounded_stack: bool
    has_dynamic_shared: bool

    @property
    def notes(self) -> Iterator[str]:
        if self.has_dynamic_shared:
            yield "The dynamic shared memory of its launch is not counted."
        if self.has_unbounded_stack:
            yield "Recursion or a dynamic allocation leaves its stack without a bound."


class KernelCalls:
    def __init__(self, functions: Sequence[Emitted], module: Module) -> None:
        self._functions = {own.symbol: own for own in functions}
        taken = [
            own.symbol
            for own in functions
            if own.address_is_taken and not module.functions[own.symbol].is_kernel
        ]
        self._edges = {
            own.symbol: [
                *(callee for callee in own.callees if callee in self._functions),
                *(taken if own.calls_indirectly else ()),
            ]
            for own in functions
        }
        cycles = (c for c in strong_components(self._edges) if c[1:] or c[0] in self._edges[c[0]])
        self._recursive = {symbol for cycle in cycles for symbol in cycle}
        self._with_dynamic_shared = dynamic_shared_users(module)

    def reach(self, kernel: str) -> Reach:
        seen = reachable([kernel], lambda symbol: self._edges.get(symbol, ()))
        own = [self._functions[symbol] for symbol in seen if symbol in self._functions]
        return Reach(
            frozenset(seen),
            tuple(sorted({c for f in own for c in f.callees} - seen - _SYSTEM_CALLS)),
            any(function.calls_indirectly for function in own),
            bool(seen & self._recursive) or any(function.has_dynamic_frame for function in own),
            bool(seen & self._with_dynamic_shared),
        )
