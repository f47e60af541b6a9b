"""The lines above every view: the heading, the what-if banner and the input's warnings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from explorer.analysis.diff.difference import Difference
from explorer.analysis.findings import Findings
from explorer.model.changes import Change
from explorer.model.observed.kernels import Metric, worst_delta
from explorer.model.request import Request
from explorer.views import heat, wording
from explorer.views.diff.report import diff_tally
from explorer.views.document import Line, Span, Tone, line
from explorer.views.notices import notice_lines
from explorer.views.overview import heading
from explorer.views.profile.loader_settings import health_lines
from explorer.views.profile.report import profile_heading
from explorer.views.vocabulary import Vocabulary


def heading_as_given(findings: Findings, given: Request) -> Line:
    """Returns a build's heading with only the given changes, as the banner names the what-ifs."""
    if findings.request.settings.changes == given.settings.changes:
        return heading(findings.units)
    changes = tuple(map(str, given.settings.changes))
    return heading({name: replace(u, changes=changes) for name, u in findings.units.items()})


def change_banner(
    changes: Sequence[Change], difference: Difference | None, *, is_against_another: bool
) -> list[Line]:
    """Returns what is compared, then its effect in three lengths; nothing without a diff."""
    if difference is None:
        return []
    what: list[Span] = []
    if changes:
        what += [
            Span("What if ", Tone.WARNING),
            Span(wording.changes_text(changes) + " ", Tone.CODE),
        ]
    if is_against_another:
        names = ", ".join(Path(path).name for path in difference.before.request.inputs)
        what += [Span("against " if changes else "Against ", Tone.WARNING), Span(names, Tone.CODE)]
    sizes: Line = ()
    if grown := difference.growth:
        deltas = (("code", grown.code_bytes_delta), ("stack", grown.stack_bytes_delta))
        sizes = tuple(
            Span(f"  {name} {wording.signed(n)} B") for name, n in deltas if n is not None
        )
        if shift := worst_delta(grown.kernels, Metric.OCCUPANCY):
            tone = Tone.INLINED if shift > 0 else Tone.REFUSED
            sizes += (Span(f"  occupancy {100 * shift:+.0f} points", tone),)
    flipped = line(f"{len(difference.flips):,} flipped", Tone.STRONG)
    return [tuple(what), (*diff_tally(difference), *sizes), (*flipped, *sizes), flipped]


def input_lines(findings: Findings, words: Vocabulary, *, with_profile: bool) -> list[Line]:
    lines = list(notice_lines(map(words.notice, findings.notices)))
    if with_profile and findings.weights:
        name, counts = profile_heading(findings.profile_name, findings.weights)
        return [*lines, *(list(health_lines(findings)) or [name]), counts]
    if with_profile and findings.heat:
        lines += filter(None, heat.contexts_heading(findings.heat))
    return lines
