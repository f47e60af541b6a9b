"""`MeasuredRun`: where perf or callgrind saw a program spend its time."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from explorer.model.errors import Notice

_KERNEL_START = 1 << 63


class SourceFrame(NamedTuple):
    """One frame of an inline stack. Debug info may name the function without its scopes."""

    function: str
    file: str | None
    line: int
    column: int


class Code(NamedTuple):
    """A place in a program's machine code, as far as it is known."""

    binary: str | None
    function: str
    """The symbol that holds it, or that symbol's name as the profiler printed it."""
    address: int | None = None
    offset: int | None = None
    """Its distance in bytes from the symbol."""
    file: str | None = None
    line: int = 0
    """With `file`, the innermost source line, where the profiler tells it."""
    frames: tuple[SourceFrame, ...] = ()
    """The inline stack from the binary's debug info, outermost first."""
    is_reentry: bool = False
    """Callgrind's mark of a function that was already running, so an outer call has its cost."""
    is_foreign: bool = False
    """It is in another binary than the build's, whatever its function's name."""

    @property
    def is_kernel(self) -> bool:
        return (self.address or 0) >= _KERNEL_START


class CountedCall(NamedTuple):
    at: Code
    callee: Code
    times: int
    cost: int
    """The instructions until the calls returned."""


@dataclass(frozen=True)
class MeasuredRun:
    stacks: Mapping[tuple[Code, ...], int]
    """The cost at each call stack, innermost first. A stack may stop short of `main`."""
    size: int
    """How many samples were taken, or instructions counted."""
    calls: tuple[CountedCall, ...] | None = None
    """Every call, if the run was counted and not sampled."""
    build_ids: Mapping[str, str] = field(default_factory=dict)
    """Those that the binaries had during the run, by path."""
    notices: tuple[Notice, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.stacks.values())

    def codes(self) -> Iterator[tuple[Code, int]]:
        """Each mention of a place, with the cost that passes through it."""
        for stack, cost in self.stacks.items():
            yield from ((code, cost) for code in stack)
        for call in self.calls or ():
            yield from ((call.at, 0), (call.callee, 0))

    def with_codes(self, new: Callable[[Code], Code]) -> Self:
        stacks: dict[tuple[Code, ...], int] = {}
        for stack, cost in self.stacks.items():
            key = tuple(map(new, stack))
            stacks[key] = stacks.get(key, 0) + cost
        calls = self.calls and tuple(
            call._replace(at=new(call.at), callee=new(call.callee)) for call in self.calls
        )
        return replace(self, stacks=stacks, calls=calls)
