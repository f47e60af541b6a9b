"""Turns a command's options into a request, and loads it with progress and warnings."""

from collections.abc import Sequence
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.cli.options import CompilerOptions
from explorer.cli.output import warn_of
from explorer.experiments.loading import load_findings
from explorer.model.changes import parse_changes
from explorer.model.request import Request
from explorer.model.settings import Level, Settings
from explorer.render.progress import shown_progress


def request(inputs: Sequence[Path], options: CompilerOptions, flags: Sequence[str]) -> Request:
    settings = Settings(
        level=None if options.level is None else Level.parse(options.level),
        target=options.target,
        cpu=options.cpu,
        llvm=options.llvm,
        passes=options.passes,
        flags=tuple(flags),
        profile=options.profile,
        changes=parse_changes(options.changes or ()),
        cache=not options.no_cache,
        timeout=options.timeout,
        source_root=options.source_root,
        units=tuple(options.units or ()),
    )
    return Request(tuple(inputs), settings)


def load(request: Request) -> Findings:
    with shown_progress(in_logs=True) as progress:
        findings = load_findings(request, progress)
    warn_of(findings.notices)
    return findings
