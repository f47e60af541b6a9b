"""The lines that stay above every view: what is being compared, and what to know of the input."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.session.open_build import OpenBuild
from explorer.views import wording
from explorer.views.diff.report import diff_tally
from explorer.views.document import Line, Span, Tone, line
from explorer.views.notices import notice_lines
from explorer.views.overview import heading
from explorer.views.profile.loader_settings import health_lines
from explorer.views.profile.report import profile_heading


def stage_heading(stages: Sequence[OpenBuild]) -> Line:
    """The settings in force, without the changes that the banner names."""
    given = tuple(map(str, stages[0].findings.request.settings.changes))
    units = stages[-1].findings.units
    return heading(
        {name: replace(u, changes=given) for name, u in units.items()} if stages[1:] else units
    )


def change_banner(stages: Sequence[OpenBuild], *, is_against_another: bool) -> list[Line]:
    """What is compared; then its effect, in ever fewer words. Empty if nothing is."""
    difference = stages[-1].difference
    if difference is None:
        return []
    what: list[Span] = []
    if changes := [change for stage in stages for change in stage.changes]:
        what += [Span("What if ", Tone.WARNING), Span(" ".join(changes) + " ", Tone.CODE)]
    if is_against_another:
        names = ", ".join(Path(path).name for path in difference.before.request.inputs)
        what += [Span("against " if changes else "Against ", Tone.WARNING), Span(names, Tone.CODE)]
    sizes: Line = ()
    if grown := difference.growth:
        deltas = (("code", grown.code_bytes_delta), ("stack", grown.stack_bytes_delta))
        sizes = tuple(
            Span(f"  {name} {wording.signed(n)} B") for name, n in deltas if n is not None
        )
    flipped = line(f"{len(difference.flipped):,} flipped", Tone.STRONG)
    return [tuple(what), (*diff_tally(difference), *sizes), (*flipped, *sizes), flipped]


def input_lines(findings: Findings, *, with_profile: bool) -> list[Line]:
    lines = list(notice_lines(findings.notices))
    if with_profile and findings.weights:
        name, counts = profile_heading(findings.profile_name, findings.weights)
        return [*lines, *(list(health_lines(findings)) or [name]), counts]
    return lines
