"""`BuildResults`: the results of all of a build's units, and which of them a change reaches."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Self

from explorer.engine.backends.interface import Backend
from explorer.engine.backends.registry import backend_of
from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.listing import list_units
from explorer.engine.inputs.unit_spec import failure_notice
from explorer.engine.program import Linked, LinkRun, Program, RunUnits
from explorer.engine.trials import Outcome, Step, Trial, UnitRequest, UnitResult, run_trials
from explorer.model.changes import (
    OF_A_LINK,
    ApplyPatch,
    Change,
    Edit,
    EditIr,
    FrontEndChange,
    SetImportLimit,
)
from explorer.model.errors import InputError, Notice, in_brief
from explorer.model.records import Stage
from explorer.model.request import Request
from explorer.model.schemas import UnitTables
from explorer.model.settings import Progress, Settings

_LONGEST_TIMEOUT_SECONDS = 1_000_000


@dataclass(frozen=True)
class BuildResults:
    units: Mapping[str, UnitResult] = field(default_factory=dict)
    """By the name of the input, in the build's order."""
    notices: tuple[Notice, ...] = ()
    """The notices about the build as a whole, such as those about its compile database."""
    memory: MemoryCache = field(default_factory=MemoryCache)
    program: Program | None = None
    link: Linked = field(default_factory=Linked)
    """What the program's last link gave. Its units are among `units`."""

    def trial_for(
        self, request: Request, within: Collection[str] | None = None, steps: Step = Step.DECIDE
    ) -> Trial:
        """The trial of the units, among those `within`, that this request would change."""
        edits: dict[str, list[Edit]] = defaultdict(list)
        for name, edit in request.edits:
            edits[name].append(edit)

        def is_within(name: str) -> bool:
            return within is None or name in within

        # Through a link, any unit's code can reach those within. Only options can wait.
        wanted = (
            (
                last,
                _narrowed(last, request if is_within(name) else _held(request, last), edits[name]),
            )
            for name, last in self.units.items()
            if name not in self.link.units and (is_within(name) or self.program)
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

    def linked(
        self,
        request: Request,
        progress: Progress,
        executor: Executor | None,
        within: Collection[str] | None = None,
    ) -> Self:
        """The results with the program linked again, if there is one.

        A link that never worked costs only its own decisions, but one that a change breaks raises.
        """
        if self.program is None:
            return self
        run = self._runner(progress, executor)
        compiled = {name: own for name, own in self.units.items() if name not in self.link.units}
        try:
            link = self.program.link(
                LinkRun(request, self.units, within, run, self.memory, progress, self.link)
            )
        except InputError as error:
            if self.link.has_run or not compiled:
                raise
            message = f"{in_brief(error)}. The link's decisions are missing, so no verdict is final"
            link = Linked(notices=(Notice(self.program.name, message, error.next_step),))
        return replace(self, units={**compiled, **link.units}, link=link)

    def binary(self, progress: Progress, executor: Executor | None) -> bytes | None:
        """The linked program, or None without one. Raises InputError if it does not link."""
        return self.link.binary(self._runner(progress, executor)) if self.link.binary else None

    def _runner(self, progress: Progress, executor: Executor | None) -> RunUnits:
        def run(requests: Sequence[UnitRequest], steps: Step | None = None) -> Sequence[UnitResult]:
            trial = Trial(tuple(requests), steps or Step.DECIDE)
            (outcome,) = run_trials([trial], self.memory, progress, executor)
            return outcome.results

        return run

    def is_whole(self, request: Request, within: Collection[str] | None) -> bool:
        """Whether every unit, of those `within`, has had the request's changes."""
        return not self.trial_for(request, within).units and not self.link.is_partial

    @property
    def left_out(self) -> list[str]:
        """The names of the units that failed to load."""
        return [name for name, result in self.units.items() if result.error]

    def require_accepted(self, changes: Collection[Change]) -> None:
        """Raises InputError for a change that every unit's backend refuses."""
        if not self.program and (of_link := [c for c in changes if isinstance(c, OF_A_LINK)]):
            raise InputError(
                f"{of_link[0]} needs the program's link, and this input has none",
                next_step="Open its CMake or Ninja build folder, or record its build: "
                "inline-explorer record -o build.json -- make",
            )
        for change in changes:
            if isinstance(change, ApplyPatch) and self.units:
                change.require_among(file for own in self.units.values() for file in own.files)
        backends = {backend_of(t.unit) for result in self.units.values() for t in result.tables}
        for change in changes:
            refusals = [error for backend in backends if (error := backend.refusal(change))]
            if refusals and len(refusals) == len(backends):
                raise refusals[0]

    def tables(self, request: Request) -> list[UnitTables]:
        """Every loaded unit's tables. The first also has the notices about no loaded unit."""
        changes = request.settings.changes
        failures = [(r.request.spec, r.error) for r in self.units.values() if r.error]
        loaded = [
            _under(changes, self.link.finish(own)) for r in self.units.values() for own in r.tables
        ]
        if not loaded:
            step = "`summary --format json` lists the names of an input's units."
            raise (
                failures[0][1] if failures else InputError("no unit matches --unit", next_step=step)
            )
        notices = (
            *self.notices,
            *self.link.notices,
            *(failure_notice(*failure) for failure in failures),
        )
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
    several = len(request.inputs) > 1 or len(listing.units) > 1 or bool(listing.program)
    settings = _for_compiles(request.settings, ())
    trial = Trial(tuple(UnitRequest(spec, settings, (), several) for spec in listing.units))
    (outcome,) = run_trials([trial], memory, progress, executor)
    results = BuildResults({}, listing.notices, memory, listing.program).updated(outcome)
    results.require_accepted(request.settings.changes)
    return results.linked(request, progress, executor)


def _narrowed(last: UnitResult, request: Request, edits: Sequence[Edit]) -> UnitRequest:
    """A unit's part of the request: an edit of IR reaches only the units that it has targets in,
    and a patch only those that read its files."""
    settings = _for_compiles(request.settings, edits)
    had = last.request.settings.changes
    reaching = (
        change
        for change in settings.changes
        if not isinstance(change, ApplyPatch) or change in had or change.touches(last.files)
    )
    settings = replace(settings, changes=tuple(reaching))
    own = replace(last.request, settings=settings, edits=tuple(edits))
    return own.accepted_by(backend_of(last.tables[0].unit)) if last.tables else own


def _held(request: Request, last: UnitResult) -> Request:
    """The request without the optimiser's options that the unit has not had yet."""
    had, changes = last.request.settings.changes, request.settings.changes
    kept = (c for c in changes if isinstance(c, FrontEndChange | EditIr) or c in had)
    return request.changed(changes=tuple(kept))


def _for_compiles(settings: Settings, edits: Collection[Edit]) -> Settings:
    editing = {edit.change for edit in edits}
    changes = (c for c in settings.changes if not isinstance(c, EditIr) or c in editing)
    return replace(settings, changes=tuple(c for c in changes if not isinstance(c, SetImportLimit)))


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
    unit = replace(
        tables.unit, changes=tuple(str(c) for c in changes if _shows(backend, c, tables))
    )
    return replace(tables, unit=unit, notices=(*tables.notices, *_refused(changes, tables)))


def _shows(backend: Backend, change: Change, tables: UnitTables) -> bool:
    """Whether the unit's result has the change. A link has the edits of its compiles."""
    is_passed_on = tables.unit.stage is Stage.LINK and isinstance(change, EditIr)
    return is_passed_on or not backend.refusal(change)


def _refused(changes: Collection[Change], tables: UnitTables) -> Iterator[Notice]:
    """A notice for each setting that the unit's backend refuses. An edit is not meant for it."""
    for change in changes:
        if not isinstance(change, EditIr) and (error := backend_of(tables.unit).refusal(change)):
            yield Notice(tables.unit.name, f"{change} is left out here: {error.message}")
