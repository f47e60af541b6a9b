"""The preinliner's decisions as rows, grouped by outcome, with the refusals first."""

from collections import defaultdict
from collections.abc import Sequence

from explorer.analysis.names.symbols import short
from explorer.analysis.profiles.preinlining import Preinlined, explain
from explorer.inliners.preinliner.decisions import Preinlining
from explorer.model.records import Verdict
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.outline import Lane, Lazy, Node, Outline, Subject
from explorer.views.profile.report import context_line

_LANES = (Lane("Count", 9),)


def preinliner_tally(run: Preinlined) -> Line:
    inlined = sum(decision.inlined for decision in run.decisions)
    sizes = f"; sizes are {run.size_source}" if run.size_source else ""
    return line(f"{counted(len(run.decisions), 'decision')}, {inlined:,} to inline{sizes}.")


def preinliner_outline(run: Preinlined) -> Outline:
    groups: dict[str, list[Preinlining]] = defaultdict(list)
    for decision in sorted(run.decisions, key=lambda decision: (decision.inlined, -decision.count)):
        groups[decision.outcome.value].append(decision)
    note = line("This is a model of llvm-profgen. The build is not changed by it.", Tone.MUTED)
    whole = Panel(line("Preinliner", Tone.STRONG), (), (preinliner_tally(run), note), ())

    def group(outcome: str, own: Sequence[Preinlining]) -> Node:
        name = (
            _mark(own[0]),
            Span(f" {outcome}", Tone.STRONG),
            Span(f"  {len(own):,}", Tone.MUTED),
        )
        rows = Lazy(len(own), lambda at: _node(own[at], run))
        return Node(name, (), Subject(detail=lambda: [whole]), rows, key=outcome)

    outline = Outline([group(*each) for each in groups.items()], _LANES)
    for number in reversed(range(len(groups))):
        outline.unfold(number)
    return outline


def _mark(decision: Preinlining) -> Span:
    return wording.MARKS[Verdict.INLINED if decision.inlined else Verdict.NOT_INLINED]


def _node(decision: Preinlining, run: Preinlined) -> Node:
    context = decision.context
    callee = Span(short(context.name), Tone.STRONG)
    caller = context.parent.name if context.parent and not context.is_base else None
    lead = (Span(f" {short(caller)}"), Span(" → ", Tone.MUTED)) if caller else line(" ")
    name = (_mark(decision), *lead, callee)

    def detail() -> list[Panel]:
        section = Section("Context", (Entry(context_line(context)),))
        return [Panel(name, (), (line(explain(decision, run), Tone.STRONG),), (section,))]

    return Node(name, (line(f"{decision.count:,}"),), Subject(detail=detail))
