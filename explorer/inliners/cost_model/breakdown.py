"""Groups the instruction costs of `print<inline-cost>` into parts that add up to a call's cost."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from explorer.model.observed.cost_trace import CostTrace, Counted
from explorer.model.records import CostedInstruction, CostKind, CostPart
from explorer.model.text import counted
from explorer.model.thresholds.inline_params import LAST_CALL_CREDITS

_COLD_CONVENTION_PENALTY = 2000

_Line = tuple[str | None, int | None, str | None]


def adds_up(cost: int, trace: CostTrace) -> bool:
    """Whether the trace's total is the remark's cost, allowing for the last-call credit."""
    credit = trace.total - cost
    return credit == 0 or (trace.callee_is_local and credit in LAST_CALL_CREDITS)


def cost_parts(cost: int, trace: CostTrace, name: Callable[[str], str]) -> tuple[CostPart, ...]:
    """A cost's parts: lines, costliest first, then charges and credits. `name` shortens symbols."""
    lines = sorted(_lines(trace.instructions, name), key=lambda part: -part.cost)
    penalty = _COLD_CONVENTION_PENALTY if trace.callee_has_cold_convention else 0
    after = trace.total - trace.start - sum(part.cost for part in lines)
    why = "the callee's loops, in a `minsize` caller" if trace.caller_is_minsize else None
    others = (
        (CostKind.CHARGE, "the callee's cold calling convention", penalty),
        (CostKind.CHARGE, why or "set by an attribute, after the count", after),
        (CostKind.CALL, "the call itself goes away", trace.start - penalty),
        (CostKind.LAST_CALL, "the last call to a static function", cost - trace.total),
    )
    return (
        *lines,
        *(CostPart(label, None, None, amount, kind) for kind, label, amount in others if amount),
        *_savings(trace.instructions),
    )


def _lines(body: Sequence[Counted], name: Callable[[str], str]) -> Iterator[CostPart]:
    by_line: dict[_Line, list[Counted]] = defaultdict(list)
    for instruction in body:
        if instruction.cost:
            place = instruction.in_callee
            file, line = (place.file, place.line) if place and place.line else (None, None)
            by_line[file, line, instruction.inlined].append(instruction)
    for (file, line, inlined), own in by_line.items():
        if inlined:
            label, kind = f"{name(inlined)}, already inlined", CostKind.INLINED
        else:
            label, kind = f"line {line}" if line else "code without a line", CostKind.LINE
        total = sum(instruction.cost or 0 for instruction in own)
        if any((instruction.cost or 0) < 0 for instruction in own):
            label += ", with a credit for a call that turns direct"
        yield CostPart(
            label, file, line, total, kind, inlined, instructions=_costed_instructions(own)
        )


def _savings(body: Sequence[Counted]) -> Iterator[CostPart]:
    """The parts for what known arguments save, against a call about which nothing is known.
    LLVM subtracts nothing for these instructions, but does not count them, so the parts cost 0."""
    live = {instruction.block for instruction in body if instruction.cost is not None}
    dead = [instruction for instruction in body if instruction.block not in live]
    folded = [i for i in body if i.block in live and _has_constant(i)]
    rest = [i for i in body if i.block in live and not _has_constant(i)]
    is_measured = _was_counted_to_the_end(body)

    def saved(some: Sequence[Counted]) -> int | None:
        amount = sum((i.cost_for_any_arguments or 0) - (i.cost or 0) for i in some)
        return amount if is_measured else None

    def part(label: str, kind: CostKind, some: Sequence[Counted]) -> CostPart:
        free = _costed_instructions([instruction for instruction in some if not instruction.cost])
        return CostPart(label, None, None, 0, kind, saved=saved(some), instructions=free)

    if folded and saved(folded) != 0:
        label = f"constant arguments: {counted(len(folded), 'instruction')} folded"
        yield part(label, CostKind.CONSTANT_ARGUMENTS, folded)
    if dead:
        blocks = len({instruction.block for instruction in dead})
        label = f"dead blocks: {counted(blocks, 'block')} that this call never runs"
        yield part(label, CostKind.DEAD_BLOCKS, dead)
    if (saved(rest) or 0) > 0:
        cheaper = [i for i in rest if (i.cost_for_any_arguments or 0) > (i.cost or 0)]
        label = "other known arguments, such as pointers to the caller's locals"
        yield replace(part(label, CostKind.KNOWN_ARGUMENTS, cheaper), saved=saved(rest))


def _has_constant(instruction: Counted) -> bool:
    """Whether a constant simplified the instruction.
    The printer does not say so of a branch that is decided, or of a call that turns direct."""
    cost, usual = instruction.cost or 0, instruction.cost_for_any_arguments or 0
    return instruction.folded or (cost < usual and (instruction.is_branch or cost < 0))


def _was_counted_to_the_end(body: Sequence[Counted]) -> bool:
    """Whether the cost walk with unknown arguments finished every block that was entered.
    It stops at what can never be inlined, which may stand in a dead block."""
    last = {instruction.block: instruction for instruction in body}
    entered = {i.block for i in body if i.cost_for_any_arguments is not None or i.cost is not None}
    return all(last[block].cost_for_any_arguments is not None for block in entered)


def _costed_instructions(some: Sequence[Counted]) -> tuple[CostedInstruction, ...]:
    return tuple(
        CostedInstruction(
            i.text, i.cost or 0, *(i.written_at[:2] if i.written_at else (None, None))
        )
        for i in some
    )
