"""`BuildResults`: the results of all of a build's units, and which of them a change reaches."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Self

from explorer.engine.backends.registry import backend_of
from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.listing import list_units
from explorer.engine.inputs.unit_spec import failure_notice
from explorer.engine.trials import Outcome, Step, Trial, UnitRequest, UnitResult, run_trials
from explorer.model.changes import Change, Edit, EditIr, FrontEndChange
from explorer.model.errors import InputError, Notice
from explorer.model.request import Request
from explorer.model.schemas import UnitTables
from explorer.model.settings import Progress

_LONGEST_TIMEOUT_SECONDS = 1_000_000


@dataclass(frozen=True)
class BuildResults:
    units: Mapping[str, UnitResult] = field(default_factory=dict)
    """By the name of the input, in the build's order."""
    notices: tuple[Notice, ...] = ()
    """The notices about the build as a whole, such as those about its compile database."""
    memory: MemoryCache = field(default_factory=MemoryCache)

    def trial_for(
        self, request: Request, within: Collection[str] | None = None, steps: Step = Step.DECIDE
    ) -> Trial:
        """The trial of the units, among those `within`, that this request would change."""
        edits: dict[str, list[Edit]] = defaultdict(list)
        for name, edit in request.edits:
            edits[name].append(edit)
        wanted = (
            (result, _narrowed(result, request, tuple(edits[name])))
            for name, result in self.units.items()
            if within is None or name in within
        )
        return Trial(tuple(new for result, new in wanted if _may_differ(result, new)), steps)

    def updated(self, outcome: Outcome) -> Self:
        """The results with the outcome's in place of those of the same units.

        A unit that failed is left out of the build, unless the change worked on no unit at all.
        """
        new = {result.request.spec.name: result for result in outcome.results}
        if all(result.error for result in outcome.results):
            for name, result in new.items():
                if result.error and name in self.units and not self.units[name].error:
                    raise result.error
        return replace(self, units={**self.units, **new})

    @property
    def left_out(self) -> list[str]:
        """The names of the units that failed to load."""
        return [name for name, result in self.units.items() if result.error]

    def require_accepted(self, changes: Collection[Change]) -> None:
        """Raises InputError for a change that every unit's backend refuses."""
        backends = {backend_of(t.unit) for result in self.units.values() for t in result.tables}
        for change in changes:
            refusals = [error for backend in backends if (error := backend.refusal(change))]
            if refusals and len(refusals) == len(backends):
                raise refusals[0]

    def tables(self, request: Request) -> list[UnitTables]:
        """Every loaded unit's tables. The first also has the notices about no loaded unit."""
        changes = request.settings.changes
        failures = [(r.request.spec, r.error) for r in self.units.values() if r.error]
        loaded = [_under(changes, tables) for r in self.units.values() for tables in r.tables]
        if not loaded:
            step = "`summary --format json` lists the names of an input's units."
            raise (
                failures[0][1] if failures else InputError("no unit matches --unit", next_step=step)
            )
        notices = (*self.notices, *(failure_notice(*failure) for failure in failures))
        return [replace(loaded[0], notices=(*notices, *loaded[0].notices)), *loaded[1:]]


def load_units(request: Request, progress: Progress, executor: Executor | None) -> BuildResults:
    """Lists the units that the inputs stand for, and runs each one's backend."""
    if not request.inputs:
        raise InputError("no input was given", next_step="Name a source, IR or remarks file.")
    if not 0 < (timeout := request.settings.timeout) <= _LONGEST_TIMEOUT_SECONDS:
        raise InputError(
            f"the timeout {timeout:g} is out of range",
            next_step=f"Give seconds, above 0 and at most {_LONGEST_TIMEOUT_SECONDS}.",
        )
    memory = MemoryCache()
    listing = list_units(request.inputs, request.settings, memory)
    several = len(request.inputs) > 1 or len(listing.units) > 1
    trial = Trial(tuple(UnitRequest(spec, request.settings, (), several) for spec in listing.units))
    (outcome,) = run_trials([trial], memory, progress, executor)
    results = BuildResults({}, listing.notices, memory).updated(outcome)
    results.require_accepted(request.settings.changes)
    return results


def _narrowed(last: UnitResult, request: Request, edits: tuple[Edit, ...]) -> UnitRequest:
    """A unit's part of the request: an edit of IR reaches only the units that it has targets in."""
    editing = {edit.change for edit in edits}
    changes = (c for c in request.settings.changes if not isinstance(c, EditIr) or c in editing)
    settings = replace(request.settings, changes=tuple(changes))
    own = replace(last.request, settings=settings, edits=edits)
    return own.accepted_by(backend_of(last.tables[0].unit)) if last.tables else own


def _may_differ(last: UnitResult, request: UnitRequest) -> bool:
    """Whether a unit has to run again. Options for the optimiser cure no failure without them."""
    if last.error:
        changes = tuple(c for c in request.settings.changes if isinstance(c, FrontEndChange))
        if replace(request.settings, changes=changes) == last.request.settings:
            return False
    return request != last.request


def _under(changes: Collection[Change], tables: UnitTables) -> UnitTables:
    """The tables, labelled with the build's changes whether or not each reached the unit."""
    if not changes:
        return tables
    backend = backend_of(tables.unit)
    unit = replace(tables.unit, changes=tuple(str(c) for c in changes if not backend.refusal(c)))
    return replace(tables, unit=unit, notices=(*tables.notices, *_refused(changes, tables)))


def _refused(changes: Collection[Change], tables: UnitTables) -> Iterator[Notice]:
    """A notice for each setting that the unit's backend refuses. An edit is not meant for it."""
    for change in changes:
        if not isinstance(change, EditIr) and (error := backend_of(tables.unit).refusal(change)):
            yield Notice(tables.unit.name, f"{change} is left out here: {error.message}")
