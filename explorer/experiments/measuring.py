"""Measures a build's code and stack. A unit is measured once for all what-ifs that share it."""

from collections.abc import Collection, Mapping
from concurrent.futures import Executor
from dataclasses import replace

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.size.footprint import Footprint
from explorer.engine.backends.interface import Measures
from explorer.engine.trials import Step, Trial, run_trials
from explorer.experiments.loading import require_code
from explorer.model.observed.emitted_code import EmittedCode
from explorer.model.settings import Progress
from explorer.readers.machine_code import loaded_bytes

_WHAT = "measuring code and stack"


def measure(
    findings: Findings,
    progress: Progress,
    executor: Executor | None = None,
    *,
    shares: bool = False,
    within: Collection[str] | None = None,
) -> Footprint:
    """The footprint of the units `within` that have machine code, of which there must be one.

    With `shares`, it also tells what was inlined into each function.
    """
    require_code(findings, _WHAT, within)
    names = [name for name in findings.units if within is None or name in within]
    names = [name for name in names if not findings.units[name].is_left_to_link]
    results = {n: findings.results.units[n] for n in names if findings.can(Measures, n)}
    if not results:
        raise findings.backend(names[0]).cannot(_WHAT, findings.units[names[0]])
    code = emitted_code(findings, results, progress, executor, shares=shares)
    copies = {name: result.copies or () for name, result in results.items()} if shares else None
    if (binary := findings.results.binary(progress, executor)) is None:
        return Footprint(code, copies, None, findings.aliases)
    linked = loaded_bytes(binary, names[0])
    return Footprint(_as_linked(code, findings), copies, linked, findings.aliases)


def emitted_code(
    findings: Findings,
    names: Collection[str],
    progress: Progress,
    executor: Executor | None = None,
    *,
    shares: bool = False,
) -> dict[str, EmittedCode]:
    """The code of each of these units, before any link."""
    results = {name: findings.results.units[name] for name in names}
    missing = [r for r in results.values() if r.emitted is None or (shares and r.copies is None)]
    steps = Step.MEASURE | Step.SHARES if shares else Step.MEASURE
    trial = Trial(tuple(result.request for result in missing), steps)
    (outcome,) = run_trials([trial], findings.memory, progress, executor)
    for result, new in zip(missing, outcome.results, strict=True):
        result.emitted, result.copies = new.emitted, new.copies if shares else result.copies
    return {name: result.emitted for name, result in results.items() if result.emitted}


def _as_linked(code: Mapping[str, EmittedCode], findings: Findings) -> dict[str, EmittedCode]:
    """The units' code, without the functions that the link dropped."""
    dropped = set(findings.functions.filter(~pl.col("kept")).select("unit", "symbol").rows())

    def kept(unit: str, own: EmittedCode) -> EmittedCode:
        left = (f for f in own.functions if (unit, f.symbol.partition(".llvm.")[0]) not in dropped)
        return replace(own, functions=tuple(left))

    return {unit: kept(unit, own) for unit, own in code.items()}
