"""Loads a request into `Findings`, and makes those of a what-if from the units that it reaches."""

from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Executor

from explorer.analysis.findings import Findings, assemble
from explorer.analysis.heat.ranking import heated
from explorer.engine.backends.interface import Reruns
from explorer.engine.build_results import BuildResults, load_units
from explorer.engine.trials import Step, run_trials
from explorer.model.changes import Change, EditIr, FrontEndChange
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.request import Request
from explorer.model.settings import Progress
from explorer.model.text import printable


@without_cycle_collection()
def load_findings(
    request: Request, progress: Progress, executor: Executor | None = None
) -> Findings:
    """Reads the inputs as they are now. An edit names its target in the unedited build."""
    if (path := request.settings.heat) is None:
        return _loaded(request, progress, executor)
    from explorer.experiments.heat.reading import heated_by, read_run

    progress(f"reading {printable(str(path))}")
    run = read_run(path, request.settings.timeout)
    # What was measured is the build without the changes.
    plain = heated_by(_loaded(request.changed(changes=()), progress, executor), run, path, progress)
    if not request.settings.changes:
        return plain
    return heated(_loaded(request, progress, executor), plain.heat)


def _loaded(request: Request, progress: Progress, executor: Executor | None) -> Findings:
    unedited = _without_edits(request)
    plain = _assembled(unedited, load_units(unedited, progress, executor), progress)
    edits = [change for change in request.settings.changes if isinstance(change, EditIr)]
    if not edits:
        return plain
    require_code(plain, str(edits[0]))
    plain.results.require_accepted(edits)
    return _rerun(plain, _with_edits(request, plain), progress, executor)


@without_cycle_collection()
def what_if(
    findings: Findings,
    changes: Sequence[Change],
    progress: Progress,
    executor: Executor | None = None,
    *,
    within: Collection[str] | None = None,
) -> Findings:
    """The same code, with these changes after its own. Units not `within` stay as they are."""
    base, request = _prepared(findings, changes, progress, executor, within)
    return _rerun(base, request, progress, executor, within)


def what_ifs(
    findings: Findings,
    changes: Sequence[Change],
    progress: Progress,
    executor: Executor | None = None,
    steps: Step = Step.DECIDE,
) -> Iterator[tuple[Change, Findings]]:
    """One what-if for each change, all run at once, in the order in which they finish."""
    planned = {}
    for change in changes:
        base, request = _prepared(findings, [change], progress, executor, None)
        trial = base.results.trial_for(request, steps=steps)
        planned[id(trial)] = trial, change, base.results, request
    trials = (trial for trial, *_ in planned.values())
    for outcome in run_trials(trials, findings.memory, progress, executor):
        _, change, results, request = planned[id(outcome.trial)]
        results = results.updated(outcome).linked(request, progress, executor)
        yield change, heated(_assembled(request, results, progress), findings.heat)


def with_block_size(
    findings: Findings, block_size: int, progress: Progress, executor: Executor | None = None
) -> Findings:
    """The same build, with its kernels' occupancy to be worked out for another block size."""
    if block_size == findings.request.settings.block_size:
        return findings
    require_code(findings, "another block size")
    return _rerun(findings, findings.request.changed(block_size=block_size), progress, executor)


def require_code(findings: Findings, what: str, within: Collection[str] | None = None) -> None:
    """Raises InputError unless every unit, of those `within`, can be compiled again."""
    for name in findings.units if within is None else within:
        if not isinstance(backend := findings.backend(name), Reruns):
            raise backend.cannot(what, findings.units[name])


def _prepared(
    findings: Findings,
    changes: Sequence[Change],
    progress: Progress,
    executor: Executor | None,
    within: Collection[str] | None,
) -> tuple[Findings, Request]:
    """The build in which a what-if's edits name their targets, and its request."""
    require_code(findings, "a what-if", within)
    findings.results.require_accepted(changes)
    request = findings.request.changed(changes=(*findings.request.settings.changes, *changes))
    has_edits = any(isinstance(change, EditIr) for change in request.settings.changes)
    if has_edits and any(isinstance(change, FrontEndChange) for change in changes):
        findings = _rerun(findings, _without_edits(request), progress, executor, within)
    return findings, _with_edits(request, findings) if has_edits else request


def _without_edits(request: Request) -> Request:
    changes = request.settings.changes
    return request.changed(changes=tuple(c for c in changes if not isinstance(c, EditIr)))


def _with_edits(request: Request, named_in: Findings) -> Request:
    from explorer.experiments.edit_targets import resolved

    return resolved(request, named_in)


def _rerun(
    findings: Findings,
    request: Request,
    progress: Progress,
    executor: Executor | None,
    within: Collection[str] | None = None,
) -> Findings:
    trial = findings.results.trial_for(request, within)
    (outcome,) = run_trials([trial], findings.memory, progress, executor)
    results = findings.results.updated(outcome).linked(request, progress, executor, within)
    return heated(_assembled(request, results, progress), findings.heat)


def _assembled(request: Request, results: BuildResults, progress: Progress) -> Findings:
    tables = results.tables(request)
    progress("merging decisions into sites")
    return assemble(request, tables, results)
