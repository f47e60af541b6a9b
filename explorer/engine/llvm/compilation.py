"""Prepares a unit for the optimiser, with changes applied and calls tagged, and runs it."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from explorer.engine.llvm.calls.call_tags import tag_calls
from explorer.engine.llvm.calls.matching import Matching
from explorer.engine.llvm.front_end import OpenUnit
from explorer.engine.llvm.implied_features import implied
from explorer.engine.llvm.ir_changes import add_to_call, apply_edits
from explorer.engine.llvm.optimiser_runs import OptimiserInput, OptimiserRuns, lazy
from explorer.engine.llvm.option_changes import llvm_options_for
from explorer.engine.llvm.policy_emulation import Emulation, emulation
from explorer.engine.llvm.profile.loader_setup import enable_sample_loader
from explorer.engine.llvm.profile.loader_trace import LOADER_PASS, with_profile
from explorer.engine.llvm.target_probe import measure_scale
from explorer.ir.edits.editor import Editor
from explorer.model.changes import (
    AddFeature,
    Edit,
    SetFlag,
    SetPolicy,
    SetThreshold,
    last_of,
)
from explorer.model.errors import InputError, Notice
from explorer.model.levels import Level
from explorer.model.profiles.edits import all_marked, with_names
from explorer.model.remarks.remark import Remark
from explorer.model.settings import PreLink, ProfileUse, Unit
from explorer.model.text import counted
from explorer.model.thresholds.policies import Policy
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.clang import Clang, Optimised
from explorer.toolchain.llvm.ir_dumps import Watch
from explorer.toolchain.llvm.offload import is_gpu

_LAST_BEFORE_LINK = "name-anon-globals"


class Compilation(OptimiserRuns):
    """One unit with its changes."""

    def __init__(self, opened: OpenUnit) -> None:
        super().__init__(opened.job, opened.scope_with_changes())
        self._opened = opened

    def prepare(self) -> OptimiserInput:
        prepared = self._prepare({})
        if self._emulation and self._emulation.may_need_pins(prepared.module):
            self.job.progress("finding each call's rule, to give it the policy's threshold")
            remarks = read_remarks(self._optimise(prepared, Watch()).remarks, self.job.name).remarks
            if pins := self._emulation.pins(Matching(prepared.tags, remarks)):
                return self._prepare(pins)
        return prepared

    @lazy
    def _unit(self) -> Unit:
        job, start, compiler = self.job, self._opened.unoptimised(), self._opened.compiler
        invocation, passes, triple = start.invocation, job.settings.passes, start.invocation.triple
        level = _pipeline_level(passes) if passes else invocation.level
        profile, policy = invocation.profile, last_of(SetPolicy, job.settings.changes)
        if profile is ProfileUse.NONE and start.module.assembly.has_flag("ProfileSummary"):
            profile = ProfileUse.INSTRUMENTATION
        given = invocation.llvm_options
        return Unit(
            name=job.name,
            kind=job.kind,
            compiler=compiler.label,
            llvm_major=compiler.major,
            level=level,
            target=triple,
            scale=job.memory.get_or_compute(
                ("scale", compiler, triple),
                lambda: measure_scale(compiler, triple, self.tools),
                is_small=True,
            ),
            llvm_options=(*given, *llvm_options_for(job.settings.changes, level, given)),
            passes=passes,
            profile=profile,
            directory=start.module.debug.directory(),
            changes=tuple(map(str, job.settings.changes)),
            policy=policy.value if policy else None,
            processor=invocation.cpu if is_gpu(triple) else None,
            pre_link=invocation.pre_link,
            built_by=job.settings.place.built_by if job.settings.place else None,
        )

    @lazy
    def _emulation(self) -> Emulation | None:
        unit = self._unit
        if unit.policy is None or unit.scale is None:
            return None
        return emulation(unit, Policy.parse(unit.policy), unit.scale)

    def _prepare(self, pins: Mapping[int, int]) -> OptimiserInput:
        job, start, unit = self.job, self._opened.unoptimised(), self._unit
        options = (*unit.llvm_options, *(self._emulation.options if self._emulation else ()))
        added = options[len(start.invocation.llvm_options) :]
        clang = Clang(self._opened.compiler, start.flags, self.tools).with_options(added)
        if job.is_linked:  # The link gets plain bitcode.
            clang = replace(clang, flags=tuple(f for f in clang.flags if f != "-ffat-lto-objects"))
        edits = [_as_in_source(edit, clang, unit.target or "") for edit in job.edits]
        editor = Editor(start.module)
        editor.redirect_coverage_notes(os.devnull)
        idle = apply_edits(editor, edits, job.name)
        module = editor.edited_index()
        for index, threshold in pins.items():
            add_to_call(editor, index, f'"function-inline-threshold"="{threshold}"')
        replays = any("inline-replay" in option for option in options)
        # The sample loader would look up samples by the lines of stand-in debug info.
        written = None if unit.profile is ProfileUse.SAMPLE else self._opened.written
        tags = tag_calls(editor, module, job.name, written, keep_columns=replays)
        samples, of_loader = None, []
        if job.profile and job.profile.samples:
            of_loader = enable_sample_loader(editor, job.name, job.profile)
            samples = with_names(job.profile.samples, module.functions)
            if job.profile.marks_all:
                samples = all_marked(samples)
                clang = with_profile(clang, samples)
        notices = (
            *start.notices,
            *of_loader,
            *idle,
            *self._notices(unit.level, added),
            *self._opened.notices,
        )
        return OptimiserInput(
            unit, editor.assembly(), module, start.guards, tags, clang, options, samples, notices
        )

    def first_run(self) -> Optimised:
        is_for_lto = self.job.is_linked and self.prepared.unit.pre_link is not PreLink.NONE
        watch = Watch(
            around=LOADER_PASS if self.prepared.samples else None,
            last_pass=_LAST_BEFORE_LINK if is_for_lto else None,
        )
        self.job.progress(f"optimising with {self.prepared.unit.compiler}")
        prepared, full = self.prepared, self.optimise(watch)
        if prepared.unit.policy or prepared.unit.passes:  # Neither is a build's own pipeline.
            return full
        plain = replace(prepared, clang=replace(prepared.clang, full_costs=False))
        return self.as_built(full, prepared.tags.is_indirect, lambda: self._optimise(plain, watch))

    def optimise(self, watch: Watch, more_options: Sequence[str] = ()) -> Optimised:
        return self._optimise(self.prepared, watch, more_options)

    def policy_notices(self, remarks: Sequence[Remark]) -> Iterator[Notice]:
        thresholds = (remark.threshold for remark in remarks if remark.threshold is not None)
        if self._emulation and (count := self._emulation.count_inexact(list(thresholds))):
            yield Notice(
                self.job.name,
                f"for {counted(count, 'decision')} the threshold is only the nearest that LLVM's "
                "options can give, and not the policy's own",
            )

    def _optimise(
        self, prepared: OptimiserInput, watch: Watch, more: Sequence[str] = ()
    ) -> Optimised:
        unit, ir = prepared.unit, prepared.assembly
        try:
            if unit.passes:
                cpu = [f"-mcpu={unit.processor}"] if unit.processor else []
                options = [*prepared.options, *cpu, *more]
                return prepared.clang.run_passes(ir, unit.passes, options, watch)
            with_hotness = unit.profile in (ProfileUse.INSTRUMENTATION, ProfileUse.SAMPLE)
            return prepared.clang.with_options(more).optimise(ir, watch, with_hotness=with_hotness)
        except InputError as error:
            if last_of(SetFlag, self.job.settings.changes):
                error.next_step = "Check flag=: it takes an option of LLVM's, as -mllvm does."
            raise

    def _notices(self, level: Level | None, added: Sequence[str]) -> Iterator[Notice]:
        name, changes = self.job.name, self.job.settings.changes
        sets_it = last_of(SetThreshold, changes) or last_of(SetPolicy, changes)
        if sets_it and level and any(option.startswith("-inline-threshold=") for option in added):
            yield Notice(
                name,
                f"at {level.flag} the threshold is set with -inline-threshold, which also lifts "
                "the caps for `optsize` and `minsize` callers",
            )


def _as_in_source(edit: Edit, clang: Clang, triple: str) -> Edit:
    """The edit, with the features that a `target` attribute would bring along with its own."""
    if not isinstance(change := edit.change, AddFeature):
        return edit
    along = implied(clang, triple, change.detail.split(","))
    features = ",".join(dict.fromkeys(feature for own in along.values() for feature in own))
    return replace(edit, change=AddFeature(f"{change.function}:{features}"))


def _pipeline_level(passes: str) -> Level | None:
    """The level of a standard pipeline. A bare `inline` has none, and the default threshold."""
    standard = re.search(r"(?:default|lto|pre-link)<O([0-3sz])", passes)
    return Level(standard[1]) if standard else None
