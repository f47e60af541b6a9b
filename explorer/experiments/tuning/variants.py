"""`Variants`: builds a program privately with edits of its source, as the user's build would."""

import os
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import ClassVar, Self

from explorer.analysis.findings import Findings
from explorer.engine.backends.interface import Builds, ObjectCode
from explorer.engine.cache import disk
from explorer.engine.link.lone_units import program_of
from explorer.engine.program import LinkRun, LinksObjects
from explorer.engine.trials import Step, Trial, UnitRequest, UnitResult, run_trials
from explorer.experiments.loading import what_if
from explorer.experiments.patches.checks import new_warning, why_broken
from explorer.experiments.patches.patcher import Patcher
from explorer.experiments.patches.rewrite import NoPatch, Rewrite
from explorer.model.changes import ApplyPatch, Change, SetFlag
from explorer.model.errors import ExplorerError, InputError
from explorer.model.records import Stage
from explorer.model.settings import silently

_LEAST_OBJECTS_KEPT, _BUILDS_KEPT = 64, 8


@dataclass(frozen=True)
class Forced(SetFlag):
    """An attribute that LLVM puts on a function of one unit, in place of an edit of its source."""

    unit: str = ""

    @classmethod
    def of(cls, unit: str, symbol: str, attribute: str) -> Self:
        return cls(f"-force-attribute={symbol}:{attribute}", unit)


@dataclass(frozen=True)
class Variant:
    rewrites: Sequence[Rewrite] = ()
    changes: tuple[Change, ...] = ()
    forced: Sequence[Forced] = ()


@dataclass(frozen=True)
class Built:
    """A variant that compiled with no new warning."""

    key: str
    """Equal for equal code."""
    objects: Mapping[str, ObjectCode]
    binary: Callable[[], bytes]
    """Links it. Raises InputError if that fails."""


@dataclass(frozen=True)
class Broken:
    why: str
    units: frozenset[str] = frozenset()
    """Those that failed, where that is known."""


@dataclass
class Variants(ABC):
    CAN_FORCE: ClassVar = False

    findings: Findings
    patcher: Patcher
    executor: Executor | None
    compiled: Counter[str] = field(default_factory=Counter)
    """The compiles of changed units so far, by unit, with those that the cache answered."""

    def __post_init__(self) -> None:
        results, units = self.findings.results.units, self.findings.units
        self.units = {n: results[n] for n, unit in units.items() if unit.stage is Stage.COMPILE}
        self._readers: dict[str, set[str]] = defaultdict(set)
        real = cache(os.path.realpath)
        for name, result in self.units.items():
            for file in result.files:
                self._readers[real(file)].add(name)

    @property
    def compiles(self) -> int:
        return self.compiled.total()

    def units_of(self, variant: Variant) -> set[str]:
        return self.reached_by(variant.rewrites) | {own.unit for own in variant.forced}

    def reached_by(self, rewrites: Iterable[Rewrite]) -> set[str]:
        files = {splice.file for rewrite in rewrites for splice in rewrite.splices}
        return {unit for file in files for unit in self._readers[file]}

    def build(self, variants: Sequence[Variant]) -> list[Built | Broken]:
        """Builds them all at once."""
        patched = [self._patches(variant) for variant in variants]
        built = iter(self._build([own for own in patched if not isinstance(own, Broken)]))
        return [own if isinstance(own, Broken) else next(built) for own in patched]

    def plain(self) -> Built:
        """The build as it is."""
        (built,) = self.build([Variant()])
        if isinstance(built, Broken):
            raise InputError(
                f"the build cannot be repeated: {built.why}",
                place=min(built.units, default=None),
                next_step="Check that the build itself works.",
            )
        return built

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        compiled = self.compiled.copy()
        yield
        self.compiled = compiled

    @abstractmethod
    def cost_of(self, variants: Sequence[Variant]) -> int:
        """The compiles that building them would take."""

    @abstractmethod
    def _build(self, variants: Sequence[tuple[Change, ...]]) -> list[Built | Broken]: ...

    def _patches(self, variant: Variant) -> tuple[Change, ...] | Broken:
        try:
            texts = sorted(self.patcher.texts(variant.rewrites).items())
        except NoPatch as refusal:
            return Broken(str(refusal))
        patches = (ApplyPatch.replacing(file, *own) for file, own in texts)
        return (*variant.changes, *variant.forced, *patches)


def variants_of(findings: Findings, patcher: Patcher, executor: Executor | None) -> Variants:
    compiled = (name for name, unit in findings.units.items() if unit.stage is Stage.COMPILE)
    is_plain = all(findings.can(Builds, name) for name in compiled)
    return (_ByUnit if is_plain else _ByWhatIf)(findings, patcher, executor)


class _ByUnit(Variants):
    """Compiles each unit that a variant reaches in one step, and links in one."""

    CAN_FORCE = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._latest: OrderedDict[tuple[str, str], UnitResult] = OrderedDict()
        self._seen: set[tuple[str, str]] = set()
        self._warnings: dict[str, Counter[str]] = {}

    def cost_of(self, variants: Sequence[Variant]) -> int:
        patched = (own for own in map(self._patches, variants) if not isinstance(own, Broken))
        return len({key for own in patched for key in self._requests(own)} - self._seen)

    def _build(self, variants: Sequence[tuple[Change, ...]]) -> list[Built | Broken]:
        wanted = [self._requests(changes) for changes in variants]
        requests = {key: request for own in wanted for key, request in own.items()}
        results = {key: self._latest.pop(key) for key in requests if key in self._latest}
        missing = [key for key in requests if key not in results]
        trials = {key: Trial((requests[key],), Step.BUILD) for key in missing}
        keys = {id(trial): key for key, trial in trials.items()}
        for outcome in run_trials(trials.values(), self.findings.memory, silently, self.executor):
            results[keys[id(outcome.trial)]] = outcome.results[0]
        self.compiled.update(key[0] for key in requests if key not in self._seen and key[1])
        self._seen |= requests.keys()
        self._latest |= results
        while len(self._latest) > max(_LEAST_OBJECTS_KEPT, _BUILDS_KEPT * len(self.units)):
            self._latest.popitem(last=False)
        for (name, changed), result in results.items():
            if not changed:
                self._warnings[name] = Counter(result.warnings)
        return [
            self._judged(changes, {key[0]: results[key] for key in own})
            for changes, own in zip(variants, wanted, strict=True)
        ]

    def _requests(self, changes: Sequence[Change]) -> dict[tuple[str, str], UnitRequest]:
        """By unit, and a digest of the changes that reach it: empty if none does."""
        reaching: dict[str, list[Change]] = {name: [] for name in self.units}
        for change in changes:
            units: Iterable[str] = self.units
            if isinstance(change, ApplyPatch):
                units = {unit for file in change.files for unit in self._readers[str(file)]}
            elif isinstance(change, Forced):
                units = [change.unit]
            for name in units:
                reaching[name].append(change)
        requests = {}
        for name, own in reaching.items():
            last = self.units[name].request
            settings = replace(last.settings, changes=(*last.settings.changes, *own))
            requests[name, disk.digest(own) if own else ""] = replace(last, settings=settings)
        return requests

    def _judged(self, changes: Sequence[Change], units: Mapping[str, UnitResult]) -> Built | Broken:
        faults = {}
        for name, result in units.items():
            if result.error:
                faults[name] = why_broken(result.error)
            elif new := Counter(result.warnings) - self._warnings.get(name, Counter()):
                faults[name] = f"it gives a new warning: {next(iter(new))}"
        if faults:
            return Broken(next(iter(faults.values())), frozenset(faults))
        objects = {name: result.object for name, result in units.items() if result.object}
        settings = [change for change in changes if not isinstance(change, ApplyPatch | Forced)]
        key = disk.digest([*(code.digest for code in objects.values()), settings])
        return Built(key, objects, partial(self._linked, objects, settings))

    def _linked(self, objects: Mapping[str, ObjectCode], settings: Sequence[Change]) -> bytes:
        findings, request = self.findings, self.findings.request
        program = findings.results.program or program_of(self.units)
        assert isinstance(program, LinksObjects)
        request = request.changed(changes=(*request.settings.changes, *settings))
        run = LinkRun(request, self.units, None, lambda *_, **__: (), findings.memory, silently)
        return program.linked_file(run, objects)


class _ByWhatIf(Variants):
    """For a program that only its own tool can build, as Cargo's."""

    def _build(self, variants: Sequence[tuple[Change, ...]]) -> list[Built | Broken]:
        return [self._one(changes) for changes in variants]

    def cost_of(self, variants: Sequence[Variant]) -> int:
        return len(variants)

    def _one(self, changes: tuple[Change, ...]) -> Built | Broken:
        self.compiled.update([self.findings.request.inputs[0].name] if changes else ())
        try:
            changed = what_if(self.findings, changes, silently, self.executor)
            if warning := new_warning(self.findings, changed):
                return Broken(f"it gives a new warning: {warning}")
            binary = changed.results.binary(silently, self.executor)
        except ExplorerError as error:
            return Broken(why_broken(error))
        if binary is None:
            raise InputError(
                "this build links no program, so there is nothing to measure",
                place=str(self.findings.request.inputs[0]),
                next_step="Tune a binary that uses the library, such as: -- --example NAME",
            )
        return Built(disk.digest([binary]), {}, lambda: binary)


def program_name(findings: Findings) -> str:
    """The file name of what the build links."""
    named = next((unit.program for unit in findings.units.values() if unit.program), None)
    return Path(named).name if named else Path(next(iter(findings.units))).stem
