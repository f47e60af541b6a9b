"""A unit with its changes applied and its calls marked: all that a run of the optimiser needs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from explorer.engine import cache
from explorer.engine.editing import edited
from explorer.engine.front_end import Opened
from explorer.engine.loader_trace import LOADER_PASS, with_profile
from explorer.engine.marks import Marked, mark_calls
from explorer.engine.profiled import repaired, require_debug_info
from explorer.model.changes import SetFlag, SetLevel, SetLlvm, SetThreshold, last_of
from explorer.model.errors import InputError, Notice
from explorer.model.levels import Level
from explorer.model.module import Module
from explorer.model.profile import Profile
from explorer.model.profile_edits import all_marked, with_names
from explorer.model.settings import InputKind, ProfileUse, Unit
from explorer.toolchain.clang import Clang, Optimised
from explorer.toolchain.watching import Dump, Watch

_COLD_CAP = 45


@dataclass(frozen=True)
class Ready:
    unit: Unit
    module: Module
    """With the changed attributes and linkages, but the text as it was."""
    marked: Marked
    clang: Clang
    samples: Profile | None
    notices: tuple[Notice, ...]


def _encode(result: Optimised) -> cache.Members:
    dumps = {f"dump{at}": dump.module.encode() for at, dump in enumerate(result.dumps)}
    return {"ir": result.ir.encode("latin-1"), "remarks": result.remarks, **dumps}


def _decode(members: cache.Members) -> Optimised:
    dumps = [Dump(members[f"dump{at}"].decode(), "") for at in range(len(members) - 2)]
    return Optimised(members["ir"].decode("latin-1"), members["remarks"], dumps)


_OPTIMISED = cache.Kind("optimised", _encode, _decode)


class Compilation:
    def __init__(self, opened: Opened) -> None:
        self._opened = opened
        self.job, self.tools = opened.job, opened.tools
        changes = self.job.settings.changes
        files = cache.named_files(c.value for c in changes if isinstance(c, SetFlag))
        self.shelf = opened.shelf.within(changes, self.job.edits, *files)

    @cached_property
    def ready(self) -> Ready:
        job, start, compiler = self.job, self._opened.start(), self._opened.compiler
        passes = job.settings.passes
        level = _pipeline_level(passes) if passes else start.invocation.level
        added = self._llvm_options(level, start.invocation.llvm_options)
        options = (*start.invocation.llvm_options, *added)
        flags = (*start.flags, *(word for option in added for word in ("-mllvm", option)))
        clang = Clang(compiler, flags, self.tools)
        profile = start.invocation.profile
        if profile is ProfileUse.NONE and '!"ProfileSummary"' in start.module.text:
            profile = ProfileUse.INSTRUMENTATION
        unit = Unit(
            name=job.name,
            kind=job.kind,
            compiler=compiler.label,
            llvm_major=compiler.major,
            level=level,
            target=start.invocation.triple,
            llvm_options=options,
            passes=passes,
            profile=profile,
            directory=start.module.directory,
            changes=tuple(map(str, job.settings.changes)),
        )
        module, patch, idle = edited(start.module, job.edits, job.name)
        replays = any("inline-replay" in option for option in options)
        marked = mark_calls(module, job.name, self._opened.written, patch, keep_columns=replays)
        samples = None
        if job.profile and job.profile.samples:
            require_debug_info(module, job.name, job.profile)
            marked = replace(marked, text=repaired(marked.text, module))
            samples = with_names(job.profile.samples, module.functions)
            if job.profile.marks_all:
                samples = all_marked(samples)
                clang = with_profile(clang, samples)
        notices = (*start.notices, *idle, *self._notices(level, added))
        return Ready(unit, module, marked, clang, samples, notices)

    def optimised(self) -> Optimised:
        def compute() -> Optimised:
            watch = Watch(around=LOADER_PASS if self.ready.samples else None)
            self.job.progress(f"optimising with {self.ready.unit.compiler}")
            return self.optimise(watch)

        return self.shelf.kept(_OPTIMISED, compute)

    def optimise(self, watch: Watch) -> Optimised:
        ready, unit = self.ready, self.ready.unit
        try:
            if unit.passes:
                return ready.clang.run_passes(
                    ready.marked.text, unit.passes, unit.llvm_options, watch
                )
            with_hotness = unit.profile in (ProfileUse.INSTRUMENTATION, ProfileUse.SAMPLE)
            return ready.clang.optimise(ready.marked.text, watch, with_hotness=with_hotness)
        except InputError as error:
            if last_of(SetFlag, self.job.settings.changes):
                error.next_step = "Check flag=: it takes an option of LLVM's, as -mllvm does."
            raise

    def _llvm_options(self, level: Level | None, given: Sequence[str]) -> list[str]:
        changes = self.job.settings.changes
        options = [change.value for change in changes if isinstance(change, SetFlag)]
        if threshold := last_of(SetThreshold, changes):
            names = {option.lstrip("-").partition("=")[0] for option in (*given, *options)}
            value = int(threshold.value)
            if "inline-threshold" in names:
                options.append(f"-inline-threshold={value}")
            elif level in (None, Level.O0, Level.O1, Level.O2):
                options.append(f"-inlinedefault-threshold={value}")
            else:
                options.append(f"-inline-threshold={value}")
                if "inlinecold-threshold" not in names:
                    options.append(f"-inlinecold-threshold={_COLD_CAP}")
        return options

    def _notices(self, level: Level | None, added: Sequence[str]) -> Iterator[Notice]:
        name, changes = self.job.name, self.job.settings.changes
        threshold = last_of(SetThreshold, changes)
        if threshold and level and f"-inline-threshold={int(threshold.value)}" in added:
            yield Notice(
                name,
                f"at {level.flag} the threshold is set with -inline-threshold, which also lifts "
                "the caps for `optsize` and `minsize` callers",
            )
        for change in changes if self.job.kind is InputKind.IR else ():
            if isinstance(change, SetLevel | SetLlvm):
                yield Notice(
                    name,
                    f"{change} changes only the optimiser: IR keeps its front end's choices, "
                    "such as the attributes of its level",
                    "Give the source to see the change in full.",
                )


def _pipeline_level(passes: str) -> Level | None:
    """Only a standard pipeline has a level. A bare `inline` uses the default threshold."""
    standard = re.search(r"(?:default|lto|pre-link)<O([0-3sz])", passes)
    return Level(standard[1]) if standard else None
