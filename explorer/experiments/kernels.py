"""Measures a build's GPU kernels, and finds the inlined callees that cost one its occupancy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import matching_symbols, short, similar_names
from explorer.analysis.sites.standard_library import in_library
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.engine.backends.interface import Measures
from explorer.experiments.loading import require_code, what_if
from explorer.experiments.measuring import emitted_code
from explorer.model.changes import AddAttribute
from explorer.model.errors import InputError
from explorer.model.observed.kernels import (
    Kernel,
    KernelChange,
    KernelsMeasured,
    Metric,
    Unmeasured,
)
from explorer.model.settings import Progress, silently
from explorer.toolchain.processes.threads import as_they_finish

CALLEES_TRIED = 16


class Callee(NamedTuple):
    symbol: str
    is_inlined: bool
    is_marked_noinline: bool
    file: str | None
    line: int | None
    site: str
    """One of its calls."""


@dataclass(frozen=True)
class KeptOut:
    """A kernel as it is with `noinline` on one callee."""

    callee: str
    change: str
    """As `--with` takes it."""
    effect: KernelChange
    """Its `after` is None if no code could be made."""
    harms: tuple[str, ...]
    """The unit's other kernels that lose occupancy or spill more."""

    @property
    def gain(self) -> float:
        return self.effect.delta(Metric.OCCUPANCY) or 0


@dataclass(frozen=True)
class KernelCallees:
    """A kernel, and what keeping each of its inlined callees out does, the best first."""

    kernel: Kernel
    kept_out: tuple[KeptOut, ...]
    untried: int


def gpu_units(findings: Findings) -> list[str]:
    """The units whose kernels can be measured, or were saved with a baseline."""
    return [
        name
        for name, unit in findings.units.items()
        if unit.kernels is not None or (unit.has_gpu_code and findings.can(Measures, name))
    ]


def measure_kernels(
    findings: Findings,
    progress: Progress,
    executor: Executor | None = None,
    within: Sequence[str] | None = None,
) -> KernelsMeasured:
    """The kernels of the units `within`. A build without any has none."""
    units = [findings.units[name] for name in (gpu_units(findings) if within is None else within)]
    code = emitted_code(findings, [u.name for u in units if u.kernels is None], progress, executor)
    saved = (
        KernelsMeasured(tuple(replace(kernel, unit=unit.name) for kernel in unit.kernels))
        for unit in units
        if unit.kernels
    )
    return KernelsMeasured.joined([*saved, *(own.kernels for own in code.values())])


def required_kernels(
    findings: Findings, progress: Progress, executor: Executor | None = None
) -> KernelsMeasured:
    """Like `measure_kernels`, but it raises InputError if no unit could be measured."""
    if not gpu_units(findings):
        require_code(findings, "measuring kernels")
        raise InputError(
            "this is not code for an NVIDIA or AMD GPU, so it has no kernels",
            place=next(iter(findings.units)) if len(findings.units) == 1 else None,
            next_step="For CUDA, HIP or OpenMP, name the GPU: --cpu sm_80, or --cpu gfx90a.",
        )
    found = measure_kernels(findings, progress, executor)
    if found.unmeasured and not found.kernels:
        raise unmeasured_error(found.unmeasured[0])
    return found


def unmeasured_error(fault: Unmeasured) -> InputError:
    return InputError(fault.why, place=fault.unit, detail=fault.detail, next_step=fault.next_step)


def changes_between(
    before: Findings, after: Findings, progress: Progress, executor: Executor | None = None
) -> tuple[KernelChange, ...]:
    old, new = (measure_kernels(own, progress, executor) for own in (before, after))
    return kernel_changes(old.kernels, new.kernels)


def kernels_named(kernels: Sequence[Kernel], name: str) -> list[Kernel]:
    symbols = [kernel.kernel for kernel in kernels]
    if matching := matching_symbols(name, symbols):
        return [kernel for kernel in kernels if kernel.kernel in matching]
    similar = " or ".join(similar_names(name, symbols))
    step = f"Did you mean {similar}?" if similar else "Without a name, all are listed."
    raise InputError(f"no kernel is called {name!r}", next_step=step)


def callees_of(findings: Findings, kernel: Kernel) -> list[Callee]:
    """The user's functions that a kernel or its callees call, the nearest first."""
    decisions = findings.decisions.filter(unit=kernel.unit).drop_nulls("callee")
    bodies = findings.functions.filter("defined", unit=kernel.unit)
    facts = bodies.rows_by_key("symbol", named=True, unique=True)
    calls: dict[str, dict[str, tuple[bool, str]]] = defaultdict(dict)
    for function, callee, inlined, site in decisions[
        "function", "callee", "inlined", "site"
    ].rows():
        if callee in facts and (inlined or callee not in calls[function]):
            calls[function][callee] = inlined, site
    reached, found = [kernel.kernel], dict[str, Callee]()
    for function in reached:
        own = calls.pop(function, {})
        for symbol in sorted(own, key=lambda callee: -(facts[callee]["blocks"] or 0)):
            reached.append(symbol)
            body, (inlined, site) = facts[symbol], own[symbol]
            is_new = symbol not in found or (inlined and not found[symbol].is_inlined)
            if is_new and not in_library(symbol, body["file"]):
                is_marked = "noinline" in (body["attributes"] or ())
                found[symbol] = Callee(symbol, inlined, is_marked, body["file"], body["line"], site)
    return list(found.values())


def keep_each_out(
    findings: Findings,
    kernel: Kernel,
    progress: Progress,
    executor: Executor | None = None,
    limit: int | None = CALLEES_TRIED,
) -> KernelCallees:
    """Compiles the kernel's unit again for each of its inlined callees, with that one kept out."""
    require_code(findings, "keeping a callee out", [kernel.unit])
    callees = [own.symbol for own in callees_of(findings, kernel) if own.is_inlined]
    before = measure_kernels(findings, progress, executor, [kernel.unit]).kernels

    def kept_out(callee: str) -> KeptOut:
        change = AddAttribute(f"{callee}:noinline")
        changed = what_if(findings, [change], silently, executor, within=[kernel.unit])
        after = measure_kernels(changed, silently, executor, [kernel.unit]).kernels
        changes = kernel_changes(before, after)
        own = next(c for c in changes if c.before and c.before.kernel == kernel.kernel)
        harms = tuple(c.kernel for c in changes if c.is_harmful and c is not own)
        return KeptOut(callee, str(change), own, harms)

    def results() -> Iterator[KeptOut]:
        tasks = [partial(kept_out, callee) for callee in callees[:limit]]
        for done, result in enumerate(as_they_finish(tasks), 1):
            progress(f"{short(kernel.kernel)}: keeping each callee out ({done}/{len(tasks)} done)")
            yield result

    def rank(own: KeptOut) -> tuple[object, ...]:
        registers = own.effect.delta(Metric.REGISTERS) or 0
        return -own.gain, own.effect.is_harmful, registers, callees.index(own.callee)

    tried = tuple(sorted(results(), key=rank))
    return KernelCallees(kernel, tried, len(callees) - len(tried))
