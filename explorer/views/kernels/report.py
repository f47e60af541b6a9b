"""The report of `kernels`: every kernel's resources, and one kernel's steps and callees."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from explorer.analysis.names.symbols import name_of, short
from explorer.experiments.kernels import KeptOut, KernelCallees
from explorer.model.errors import Notice
from explorer.model.observed.kernels import NOT_SPEED, Kernel, KernelChange, KernelsMeasured, Metric
from explorer.model.text import counted, short_unit
from explorer.views.document import Block, Column, Line, Span, Table, Tone, line
from explorer.views.kernels import figures
from explorer.views.kernels.figures import TITLES, figure, moved, percent
from explorer.views.thresholds.distribution import share_bar

KERNELS_SHOWN = 30
NO_KERNELS = "It has no kernels. A template makes one only where it is launched."
_CHANGES_SHOWN, _NOTES_SHOWN, _SIDE_BY_SIDE = 8, 6, 6
_BAR_WIDTH = 8
_LONGEST_NAME = 60
_NAME = Column("Kernel", least=14, keep_end=True)
_FIGURES = tuple(Column(title, right=True) for title in TITLES.values())
_OF_A_CALLEE = (Metric.REGISTERS, Metric.SPILLS, Metric.STACK, Metric.OCCUPANCY)


def kernel_names(kernels: Sequence[Kernel]) -> dict[Kernel, str]:
    """Short names, with the template's arguments or the file where two would be alike."""
    repeated = Counter(kernel.kernel for kernel in kernels)
    names = {symbol: short(symbol) for symbol in repeated}
    for longer in (_with_arguments, _in_full):
        shared = Counter(names.values())
        names |= {symbol: longer(symbol) for symbol, text in names.items() if shared[text] > 1}
    seen = Counter[str]()
    for symbol, text in sorted(names.items()):
        if len(text) > _LONGEST_NAME:  # Instances tend to differ at either end.
            text = f"{text[: _LONGEST_NAME * 2 // 3]}…{text[1 - _LONGEST_NAME // 3 :]}"
        seen[text] += 1
        names[symbol] = text + f" #{seen[text]}" * (seen[text] > 1)

    def name(kernel: Kernel) -> str:
        text = names[kernel.kernel]
        return f"{text} @ {short_unit(kernel.unit)}" if repeated[kernel.kernel] > 1 else text

    return {kernel: name(kernel) for kernel in kernels}


def _in_full(symbol: str) -> str:
    """Its name without the namespaces, and with all that follows it."""
    name = name_of(symbol)
    start = re.search(rf"\b{re.escape(name.path[-1])}[<(]", name.full)
    return name.full[start.start() :] if start else name.full


def _with_arguments(symbol: str) -> str:
    start, bracket, _ = _in_full(symbol).partition(">(")
    return f"{start}>" if bracket else _in_full(symbol)


def unmeasured_notices(found: KernelsMeasured) -> list[Notice]:
    return [
        Notice(own.unit, f"its kernels are not measured: {own.why}", own.next_step)
        for own in found.unmeasured
    ]


def kernel_blocks(kernels: Sequence[Kernel], limit: int | None) -> list[Block]:
    if not kernels:
        return [line(NO_KERNELS)]
    shown, names = list(kernels[:limit]), kernel_names(kernels)
    rows = tuple(
        (
            line(names[kernel], Tone.STRONG),
            *(line(figure(kernel, metric)) for metric in TITLES),
            share_bar(kernel.occupancy or 0, 1, _BAR_WIDTH, Tone.CODE),
            line(str(kernel.block_size)),
            limit_line(kernel),
        )
        for kernel in shown
    )
    after = (Column("", optional=True), Column("Block", right=True), Column("Limited by", least=13))
    tools = ", ".join(dict.fromkeys(kernel.measured_by for kernel in shown))
    more = f"; {len(kernels) - len(shown):,} more" * (len(shown) < len(kernels))
    return [
        line(f"{counted(len(kernels), 'kernel')}, measured by {tools}{more}"),
        (),
        Table((_NAME, *_FIGURES, *after), rows),
        (),
        *_notes(shown, names),
        line("Registers, spills and stack are a thread's, with its callees'.", Tone.MUTED),
        *figures.bound_legend(shown),
    ]


def limit_line(kernel: Kernel) -> Line:
    step = kernel.next_step
    hint = f": {percent(step.occupancy)} at {step.registers}" if step else ""
    return (Span(kernel.limited_by or ""), Span(hint, Tone.MUTED))


def _notes(kernels: Sequence[Kernel], names: Mapping[Kernel, str]) -> Iterator[Line]:
    notes = dict.fromkeys(note for kernel in kernels for note in kernel.notes)
    for note in list(notes)[:_NOTES_SHOWN]:
        first, *rest = (names[kernel] for kernel in kernels if note in kernel.notes)
        who = first + (f" and {counted(len(rest), 'other')}" if rest else "")
        yield (Span(f"{who}: "), Span(note, Tone.MUTED))


def one_kernel_blocks(
    kernel: Kernel, callees: KernelCallees | None = None, before: Kernel | None = None
) -> list[Block]:
    """The answer, what each callee costs, and the steps of occupancy with the kernel on them."""
    setting = f"  {kernel.processor}, blocks of {kernel.block_size}, by {kernel.measured_by}"
    used = (f"{TITLES[m].lower()} {figure(kernel, m)}" for m in TITLES if m is not Metric.OCCUPANCY)
    blocks: list[Block] = [
        (Span(short(kernel.kernel), Tone.STRONG), Span(setting, Tone.MUTED)),
        line(figures.occupancy_sentence(kernel), Tone.STRONG),
        line(", ".join(used).capitalize() + "."),
        *(line(note, Tone.MUTED) for note in kernel.notes),
    ]
    if callees:
        blocks += [(), *_callee_blocks(callees)]
    if kernel.steps:
        blocks += [(), _step_table(kernel, marks_of(kernel, callees, before))]
    return blocks


def marks_of(
    kernel: Kernel, callees: KernelCallees | None, before: Kernel | None
) -> dict[str, Kernel]:
    """The points to show on a kernel's steps: as it was, as it is, and as it could be."""
    is_changed = before and before.processor == kernel.processor and before != kernel
    marks = {"before": before, "after": kernel} if before and is_changed else {"now": kernel}
    best = callees.kept_out[0] if callees and callees.kept_out else None
    if best and best.gain > 0 and best.effect.after:
        marks[f"without {short(best.callee)}"] = best.effect.after
    return marks


def _step_table(kernel: Kernel, marks: Mapping[str, Kernel]) -> Table:
    rows, least = [], 0
    for most, occupancy in kernel.steps:
        here = (
            f"{text}: {k.registers}" for text, k in marks.items() if least <= k.registers <= most
        )
        label = "; ".join(here)
        bar = share_bar(occupancy, 1, _BAR_WIDTH, Tone.CODE if label else Tone.MUTED)
        cells = line(f"up to {most}"), line(percent(occupancy)), bar
        rows.append((*cells, line(label and f"◂ {label}", Tone.STRONG)))
        least = most + 1
    columns = (Column("Registers", right=True), Column("Occupancy", right=True))
    return Table((*columns, Column("", optional=True), Column("", least=10)), tuple(rows))


def _callee_blocks(found: KernelCallees) -> Iterator[Block]:
    costly = [own for own in found.kept_out if own.gain > 0]
    if not found.kept_out:
        yield line("No function of yours is inlined into it.")
        return
    if costly:
        names = ", ".join(dict.fromkeys(short(own.callee) for own in costly))
        yield line(f"Inlining {names} costs it occupancy.", Tone.STRONG)
    elif found.kernel.bound:
        yield line("Its figures are not those of its launch, so they can prove no gain.")
    elif found.kernel.limited_by:
        yield line("Keeping any one of these callees out gains no occupancy.")
    rows = tuple(
        (
            line(short(own.callee), Tone.STRONG if own.gain > 0 else Tone.PLAIN),
            *(moved(own.effect, metric) for metric in _OF_A_CALLEE),
            harm_line(own),
        )
        for own in found.kept_out
    )
    moving = {m for m in _OF_A_CALLEE if any(own.effect.delta(m) for own in found.kept_out)}
    titles = (Column(TITLES[m], right=True, optional=m not in moving) for m in _OF_A_CALLEE)
    yield Table((Column("Kept out", least=10, keep_end=True), *titles, Column("", least=8)), rows)
    if found.untried:
        yield line(f"{counted(found.untried, 'deeper callee')} not tried.", Tone.MUTED)
    if costly:
        yield line(NOT_SPEED, Tone.MUTED)


def harm_line(own: KeptOut) -> Line:
    if own.effect.after is None:
        return line("no code could be made", Tone.REFUSED)
    names = ", ".join(dict.fromkeys(map(short, own.harms)))
    return line(names and f"worse for {names}", Tone.REFUSED)


def how_to_try(found: KernelCallees) -> list[Line]:
    """The command line's next step, if a callee is worth keeping out."""
    best = next((own for own in found.kept_out if own.gain > 0), None)
    if best is None:
        return []
    return [line(f"To try it: --with {shlex.quote(best.change)}", Tone.MUTED)]


def side_by_side(builds: Sequence[Sequence[Kernel]]) -> list[tuple[str, list[Kernel | None]]]:
    """The few kernels that tell most about these builds, each with its figures in every one."""
    by_key = [{(k.unit, k.kernel): k for k in kernels} for kernels in builds]
    firsts = {key: kernel for own in reversed(by_key) for key, kernel in own.items()}
    names = kernel_names(list(firsts.values()))
    rows = [(names[kernel], [own.get(key) for own in by_key]) for key, kernel in firsts.items()]
    rows.sort(key=lambda row: len(set(map(figures.in_brief, row[1]))) == 1)
    return rows[:_SIDE_BY_SIDE]


def change_blocks(changes: Sequence[KernelChange], *, with_caveat: bool = True) -> list[Block]:
    """The kernels that differ between two builds."""
    differing = [change for change in changes if change.differs]
    if not differing:
        same = f"no change in the resources of {counted(len(changes), 'kernel')}"
        return [(), (Span("Kernels ", Tone.MUTED), Span(same))] if changes else []
    shown = differing[:_CHANGES_SHOWN]
    sides = [kernel for change in shown if (kernel := change.after or change.before)]
    names = kernel_names([kernel for c in changes if (kernel := c.after or c.before)])
    rows = tuple(
        (line(names[kernel], Tone.STRONG), *(moved(change, metric) for metric in TITLES))
        for change, kernel in zip(shown, sides, strict=True)
    )
    more = f"{counted(len(differing) - len(shown), 'more kernel differs', 'more kernels differ')}."
    has_gain = any((change.delta(Metric.OCCUPANCY) or 0) > 0 for change in shown)
    return [
        (),
        Table((_NAME, *_FIGURES), rows),
        *[line(more, Tone.MUTED)] * (len(shown) < len(differing)),
        *figures.bound_legend([k for c in shown for k in (c.before, c.after) if k]),
        *[line(NOT_SPEED, Tone.MUTED)] * (has_gain and with_caveat),
    ]
