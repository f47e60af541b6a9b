"""Pairs the GPU kernels of two builds."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePath

from explorer.analysis.diff.site_matching import lasting_name
from explorer.model.observed.kernels import Kernel, KernelChange, Metric


def kernel_changes(before: Sequence[Kernel], after: Sequence[Kernel]) -> tuple[KernelChange, ...]:
    """Every kernel: the harmed ones first, then the others that differ."""
    # Several units may each have a kernel of one name. Then their files' names tell them apart.
    sides: dict[str, tuple[list[Kernel], list[Kernel]]] = defaultdict(lambda: ([], []))
    for side, kernels in enumerate((before, after)):
        for kernel in kernels:
            sides[lasting_name(kernel.kernel)][side].append(kernel)
    changes = []
    for old, new in sides.values():
        shared = set(map(_file, old)) & set(map(_file, new))
        for own in (old, new):
            own.sort(key=lambda k: (_file(k) not in shared, _file(k), k.unit))
        changes += [KernelChange((b or a).kernel, a, b) for a, b in zip_longest(old, new)]
    return tuple(sorted(changes, key=_order))


def _file(kernel: Kernel) -> str:
    return PurePath(kernel.unit.rpartition(":")[2]).name


def _order(change: KernelChange) -> tuple[object, ...]:
    sizes = (-abs(change.delta(metric) or 0) for metric in (Metric.OCCUPANCY, Metric.REGISTERS))
    return not change.is_harmful, not change.differs, *sizes, change.kernel
