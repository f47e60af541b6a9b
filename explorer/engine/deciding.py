"""Runs the optimiser on a module, and tabulates what its inliners did."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.join import tabulate
from explorer.engine.loader_trace import LOADER_PASS, loader_run, with_loader_rows, with_profile
from explorer.engine.marks import Positions, mark_calls
from explorer.engine.matching import Matching
from explorer.engine.profiled import (
    GivenProfile,
    health_notices,
    repaired,
    require_debug_info,
)
from explorer.engine.target_probe import measure_scale
from explorer.model.errors import Notice
from explorer.model.loader_run import LoaderModel
from explorer.model.module import Module
from explorer.model.profile_edits import all_marked, with_names
from explorer.model.schemas import UnitTables
from explorer.model.settings import InputKind, Level, ProfileUse, Progress, Settings, Unit
from explorer.readers.ir import read_module
from explorer.readers.remarks_yaml import read_remarks
from explorer.toolchain.clang import Clang
from explorer.toolchain.flags import Invocation


@dataclass(frozen=True)
class Job:
    path: Path
    name: str
    kind: InputKind
    settings: Settings
    profile: GivenProfile | None
    loader_model: LoaderModel
    progress: Progress

    @property
    def profile_flags(self) -> tuple[str, ...]:
        return self.profile.flags if self.profile else ()


def decide(
    job: Job,
    clang: Clang,
    invocation: Invocation,
    module: Module,
    written: Callable[[], Positions],
    notices: list[Notice],
) -> UnitTables:
    passes, options = job.settings.passes, invocation.llvm_options
    profile = invocation.profile
    if profile is ProfileUse.NONE and '!"ProfileSummary"' in module.text:
        profile = ProfileUse.INSTRUMENTATION
    unit = Unit(
        name=job.name,
        kind=job.kind,
        compiler=clang.compiler.label,
        llvm_major=clang.compiler.major,
        level=_pipeline_level(passes) if passes else invocation.level,
        target=invocation.triple,
        scale=measure_scale(clang.compiler, invocation.triple, clang.tools),
        llvm_options=options,
        passes=passes,
        profile=profile,
        directory=module.directory,
    )
    replays = any("inline-replay" in option for option in options)
    marked = mark_calls(module, job.name, written, keep_columns=replays)
    samples = None
    if job.profile and job.profile.samples:
        require_debug_info(module, job.name, job.profile)
        marked = replace(marked, text=repaired(marked.text, module))
        samples = with_names(job.profile.samples, module.functions)
        if job.profile.marks_all:
            samples = all_marked(samples)
            clang = with_profile(clang, samples)
    job.progress(f"optimising with {clang.compiler.label}")
    if passes:
        result = clang.run_passes(marked.text, passes, options)
    else:
        with_hotness = profile in (ProfileUse.INSTRUMENTATION, ProfileUse.SAMPLE)
        around = LOADER_PASS if samples else None
        result = clang.optimise(marked.text, with_hotness=with_hotness, around=around)
    job.progress("matching decisions to calls")
    read = read_remarks(result.remarks, f"the remarks for {job.name}")
    matching = Matching(marked, read.remarks)
    judgements, calls, functions = tabulate(
        unit, module, matching, read_module(result.ir, with_flow=False)
    )
    notices = [*notices, *read.notices]
    if job.profile and samples and len(result.dumps) >= 2 and unit.level is not Level.O0:
        job.progress("working out the loader's refusals")
        run = loader_run(job.profile, samples, clang, options, matching, result.dumps)
        findings = job.loader_model(run)
        judgements = with_loader_rows(judgements, calls, findings)
        unit = replace(unit, report=findings.report)
        source = job.path if job.kind is InputKind.SOURCE else None
        notices += health_notices(findings.report, source, job.profile)
    elif job.profile and samples:
        notices.append(
            Notice(job.name, "at this level the profile decides no inlining", "Pass -O1 or more.")
        )
    elif profile is ProfileUse.SAMPLE:
        message = "a profile among the flags is used, but its loader's refusals are not worked out"
        notices.append(Notice(job.name, message, "Name the profile with -p."))
    return UnitTables(unit, tuple(notices), judgements, calls, functions)


def _pipeline_level(passes: str) -> Level | None:
    """Only a standard pipeline has a level. A bare `inline` uses the default threshold."""
    standard = re.search(r"(?:default|lto|pre-link)<O([0-3sz])", passes)
    return Level(standard[1]) if standard else None
