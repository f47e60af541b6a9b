"""A kernel's figures as text, alone and from one build to another."""

from explorer.analysis.names.symbols import short
from explorer.model.observed.kernels import Bound, Kernel, KernelChange, Limit, Metric
from explorer.views.document import Line, Span, Tone, line

TITLES = {
    Metric.REGISTERS: "Registers",
    Metric.SPILLS: "Spills",
    Metric.STACK: "Stack",
    Metric.SHARED: "Shared",
    Metric.OCCUPANCY: "Occupancy",
}
_BOUNDS = {
    Bound.LOWER: "≥ and ≤ mark bounds",
    Bound.BEFORE_LINK: "~ marks a figure from before the device link",
}


def percent(share: float) -> str:
    return f"{share:.0%}"


def figure(kernel: Kernel | None, metric: Metric) -> str:
    """With a sign in front if it need not be that of the launch."""
    if kernel is None or (value := kernel.figure(metric)) is None:
        return "none" if kernel is None else "unknown"
    text = percent(value) if metric is Metric.OCCUPANCY else f"{value:,}"
    if kernel.bound is Bound.BEFORE_LINK:
        return f"~{text}"
    if kernel.bound or (metric is Metric.STACK and kernel.stack_unbounded):
        return f"{'≤' if metric is Metric.OCCUPANCY else '≥'}{text}"
    return text


def bound_legend(kernels: list[Kernel]) -> list[Line]:
    bounds = {k.bound or (Bound.LOWER if k.stack_unbounded else None) for k in kernels}
    texts = [text for bound, text in _BOUNDS.items() if bound in bounds]
    return [line("; ".join(texts) + ".", Tone.MUTED)] if texts else []


def in_brief(kernel: Kernel | None) -> str:
    """For one cell: `89 registers, 25%`."""
    if kernel is None:
        return "none"
    parts = [f"{figure(kernel, Metric.REGISTERS)} registers"]
    parts += [f"{figure(kernel, Metric.SPILLS)} B spilled"] * bool(kernel.spill_bytes)
    parts += [figure(kernel, Metric.OCCUPANCY)] * (kernel.occupancy is not None)
    return ", ".join(parts)


def moved(change: KernelChange, metric: Metric) -> Line:
    """One figure before and after. A loss that the gate can fail on has a mark."""
    old, new = figure(change.before, metric), figure(change.after, metric)
    if old == new:
        return line(new, Tone.MUTED)
    if metric in (Metric.OCCUPANCY, Metric.SPILLS) and change.delta(metric):
        is_worse = change.worsens(metric)
        mark = Span(" worse", Tone.REFUSED) if is_worse else Span("", Tone.INLINED)
        return (Span(f"{old} → "), Span(new, Tone.REFUSED if is_worse else Tone.INLINED), mark)
    return line(f"{old} → {new}")


def change_line(change: KernelChange) -> Line:
    """`smooth: registers 89 → 13, occupancy 25% → 100%`."""
    spans = [Span(f"{short(change.kernel)}: ")]
    if change.before is None or change.after is None:
        return (*spans, Span("only before" if change.before else "only after"))
    for metric, title in TITLES.items():
        if change.before.figure(metric) != change.after.figure(metric):
            spans += [Span(", " * (len(spans) > 1) + f"{title.lower()} "), *moved(change, metric)]
    return tuple(spans)


def occupancy_sentence(kernel: Kernel) -> str:
    if kernel.occupancy is None:
        return f"It uses {figure(kernel, Metric.REGISTERS)} registers."
    warps = "warps of an SM" if kernel.scalar_registers is None else "waves of a SIMD"
    causes = {
        Limit.REGISTERS: f"its {kernel.registers} registers",
        Limit.SCALAR_REGISTERS: f"its {kernel.scalar_registers} scalar registers",
        Limit.SHARED_MEMORY: f"its {kernel.shared_bytes:,} bytes of shared memory",
        Limit.BLOCK_SIZE: f"blocks of {kernel.block_size} threads",
        Limit.LAUNCH_BOUNDS: "its launch bounds",
    }
    cause = causes[kernel.limited_by] if kernel.limited_by else None
    if not kernel.warps:
        text = f"With {cause}, a block of {kernel.block_size} threads cannot be launched."
    else:
        text = f"Occupancy is {figure(kernel, Metric.OCCUPANCY)}, "
        text += f"{kernel.warps} of the {kernel.most_warps} {warps}"
        text += f", limited by {cause}." if cause else "."
    if step := kernel.next_step:
        text += f" With {step.registers} registers or fewer it would be {percent(step.occupancy)}."
    return text
