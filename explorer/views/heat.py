"""Words a measured run: what it is, and what it tells of a call or a context."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from explorer.analysis.profiles.contexts import Weights
from explorer.model.heat import Heat
from explorer.model.profiles.trie import Context
from explorer.model.records import Site
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.profile.report import context_line

_CONTEXTS_IN_PANEL = 25
_ESTIMATE = Span(" (estimate)", Tone.MUTED)


def run_text(heat: Heat) -> str:
    """Returns `perf.data, 41,210 samples, 93% in this build`."""
    size = counted(heat.size, "instruction" if heat.is_counted else "sample")
    return f"{Path(heat.name).name}, {size}, {wording.percent(heat.matched)} in this build"


def ranked_by(heat: Heat | None) -> Line:
    """Returns the end of a build's heading."""
    return line(f"  ranked by {run_text(heat)}", Tone.MUTED) if heat else ()


def ranking(heat: Heat) -> str:
    return (
        f"Ranked by what inlining could save. Heat is the share of the run: {run_text(heat)}."
        + " ≈ is an estimate: a callee's time, shared out among its callers."
        * heat.sites["heat_estimated"].any()
    )


def tree_caveat(heat: Heat) -> str:
    if heat.is_counted:
        return "Callgrind knows only direct callers, so a context's share is an estimate."
    if heat.has_stacks:
        return ""
    return "The samples have no call stacks, so only inlined calls nest: try --call-graph dwarf."


def contexts_heading(heat: Heat) -> list[Line]:
    return [line(run_text(heat), Tone.STRONG), line(tree_caveat(heat), Tone.MUTED)]


def site_entries(site: Site) -> Iterator[Entry]:
    """Yields the Heat section of an explanation."""
    if not site.heat and not site.calls:
        yield Entry(line("it never ran" if site.calls == 0 else "none of the run was traced to it"))
        return
    guess = (_ESTIMATE,) if site.heat_estimated else ()
    yield Entry((Span("share of the run"), *guess), line(wording.percent(site.heat or 0)))
    if site.calls is not None:
        yield Entry((Span("calls"), *guess), line(f"{site.calls:,}"))
    if site.actionable and site.saving:
        yield Entry((Span("inlining could save"), _ESTIMATE), line(wording.percent(site.saving)))
    if site.heat_estimated:
        yield Entry(line("The callee's time is shared out among its callers.", Tone.MUTED))


def context_panel(node: Context, contexts: Sequence[Context], weights: Weights) -> Panel:
    """Returns the panel of one context, followed by its function's other contexts."""

    def share(cost: int) -> Line:
        return line(wording.percent(cost / max(weights.total, 1)))

    here = (
        Entry(line("in its own code"), share(weights.own[node])),
        Entry(line("with all that it calls"), share(weights.subtree[node])),
    )
    shown = contexts[:_CONTEXTS_IN_PANEL]
    anywhere = [Entry(context_line(other), share(weights.own[other])) for other in shown]
    if more := len(contexts) - len(shown):
        anywhere.append(Entry(line(f"and {more:,} more", Tone.MUTED)))
    sections = Section("Here", here), Section("Anywhere", tuple(anywhere))
    return Panel((), (), (context_line(node),), sections)
