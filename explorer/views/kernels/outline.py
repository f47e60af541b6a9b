"""Each kernel as a row that unfolds to what keeping each of its inlined callees out does."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.analysis.names.symbols import short
from explorer.experiments.kernels import KeptOut, KernelCallees
from explorer.model.changes import parse_changes
from explorer.model.observed.kernels import Kernel, KernelsMeasured, Metric
from explorer.views.document import Block, Span, Tone, line
from explorer.views.kernels.figures import figure
from explorer.views.kernels.report import (
    kernel_names,
    limit_line,
    marks_of,
    one_kernel_blocks,
)
from explorer.views.outline import Address, Figure, Lane, Lazy, Node, Outline, Share, Subject

_LANES = (
    Lane("Regs", 4),
    Lane("Spills", 6),
    Lane("Stack", 6, shown_from=84),
    Lane("Shared", 6, shown_from=76),
    Lane("Occupancy", 9),
    Lane("", 6, right=False, shown_from=50, share=0.1),
    Lane("Limited by", 24, right=False, shown_from=96),
)


@dataclass(frozen=True, eq=False)
class KnownKernels:
    """What a front end has measured of a build's kernels so far."""

    found: KernelsMeasured
    before: Mapping[Kernel, Kernel] = field(default_factory=dict)
    """Each as it was in the build that this one is compared with."""
    callees: Mapping[Kernel, KernelCallees] = field(default_factory=dict)

    def address(self, function: str | None) -> Address | None:
        kernels = enumerate(self.found.kernels)
        return next(((at,) for at, kernel in kernels if kernel.kernel == function), None)

    def marks(self, kernel: Kernel) -> dict[str, Kernel]:
        return marks_of(kernel, self.callees.get(kernel), self.before.get(kernel))


def kernel_outline(known: KnownKernels) -> Outline:
    kernels = known.found.kernels
    names = kernel_names(kernels)

    def node(at: int) -> Node:
        kernel = kernels[at]
        callees, before = known.callees.get(kernel), known.before.get(kernel)

        def detail() -> list[Block]:
            return one_kernel_blocks(kernel, callees, before)

        subject = Subject(None, kernel.kernel, detail)
        was = figure(before, Metric.OCCUPANCY) if before else None
        note = f"  was {was}" if was not in (None, figure(kernel, Metric.OCCUPANCY)) else ""
        return Node(
            (Span(names[kernel], Tone.STRONG), Span(note, Tone.MUTED)),
            _figures(kernel, Tone.CODE),
            subject,
            [_kept_out(own, subject) for own in (callees.kept_out if callees else ())],
            key=(kernel.unit, kernel.kernel),
        )

    return Outline(Lazy(len(kernels), node), _LANES)


def _kept_out(own: KeptOut, subject: Subject) -> Node:
    is_worse, after = own.effect.is_harmful or bool(own.harms), own.effect.after
    tone = Tone.REFUSED if is_worse else Tone.INLINED if own.gain > 0 else Tone.MUTED
    word = "  worse" if is_worse else "  better" if own.gain > 0 else ""
    return Node(
        (Span("without ", Tone.MUTED), Span(short(own.callee)), Span(word, tone)),
        _figures(after, tone) if after else (),
        subject,
        changes=tuple(parse_changes([own.change])),
        key=own.callee,
    )


def _figures(kernel: Kernel, tone: Tone) -> tuple[Figure, ...]:
    bar = Share(kernel.occupancy or 0, 1, tone)
    return (*(line(figure(kernel, metric)) for metric in Metric), bar, limit_line(kernel))
