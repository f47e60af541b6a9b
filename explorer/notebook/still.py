"""What a saved notebook shows in place of a widget, with no kernel and no saved widget state."""

from explorer.analysis.findings import Findings
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import to_html
from explorer.views.banners import change_banner
from explorer.views.document import Block, Tone, line
from explorer.views.overview import heading, tally
from explorer.views.sites.tables import site_table

_SITES_SHOWN = 8
_WITHOUT_KERNEL = "With a running kernel, this is an interactive widget."
# JupyterLab prefers a widget to the HTML beside it, even if all that it can show is an error.
_DEAD = ".jp-OutputArea-child:not(:has(.ie-root, .jp-RenderedHTML))"
_STAND_IN = (
    f"{_DEAD} + * .ie-still{{display:block!important}}{_DEAD}:has(+ * .ie-still){{display:none}}"
)


def still_html(findings: Findings, session: WidgetSession, *, with_list: bool) -> str:
    """Returns the top of the ranked list and the explanation, as far as they are known by now."""
    blocks: list[Block] = [heading(findings.units)]
    if session.is_loaded:
        build, is_against = session.build, session.plain.before is not None
        blocks += change_banner(build.changes, build.difference, is_against_another=is_against)[:2]
        findings = build.findings
    if with_list or not session.is_loaded:
        sites = findings.sites
        first = sites[(~sites["library"]).arg_true().head(_SITES_SHOWN)]
        blocks += [tally(sites.select("verdict")), *([site_table(first)] if len(first) else []), ()]
    blocks += session.explanation() if session.is_loaded else []
    return to_html([*blocks, line(_WITHOUT_KERNEL, Tone.MUTED)])


def stand_in(still: str) -> str:
    """Returns an output that is hidden, unless the widget before it could not be shown."""
    return f'<style>{_STAND_IN}</style><div class="ie-still" style="display:none">{still}</div>'
