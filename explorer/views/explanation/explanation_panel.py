"""One site as a panel: the answer, the threshold's steps, what to try, and the history."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from explorer.analysis.diff.difference import Flip
from explorer.analysis.explain.explanations import SiteStory
from explorer.analysis.explain.source_spelling import spelling_for, traits
from explorer.analysis.names.symbols import name_of, short
from explorer.model.observed.sample_loader import Cause
from explorer.model.records import (
    NO_CALL,
    Basis,
    Explanation,
    Inliner,
    Origin,
    Rule,
    Stage,
    ThresholdStep,
    Verdict,
)
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.diff.causes import cause_section
from explorer.views.document import Entry, Line, Panel, Section, Span, Tone, line
from explorer.views.explanation.cost_and_fixes import cost_sections, fix_sections, size_section
from explorer.views.heat import site_entries
from explorer.views.profile.report import spelled_context
from explorer.views.sites.tables import decision_outcome, site_records
from explorer.views.thresholds.mlir_ratio import ratio_entries

_HISTORY_SHOWN = 12
_SOURCE_BEFORE, _SOURCE_AFTER = 40, 80
_LOADER_REMEDIES = (Cause.STALE, Cause.TOO_COSTLY, Cause.BUDGET, Cause.COLD)
_STAGES = {
    Inliner.PREINLINER: "preinliner",
    Inliner.SAMPLE_LOADER: "loader",
    Inliner.COST_MODEL: "inliner",
}


def story_panel(story: SiteStory, *, full_names: bool = False, all_ir: bool = False) -> Panel:
    site, deciding = story.site, story.deciding
    sections = (
        Section("Source", tuple(_source(story))),
        Section("Context", (Entry(spelled_context(deciding.context)),) if deciding.context else ()),
        Section("Guard", (Entry(_guard(site.guard)),) if site.guard else ()),
        Section("Threshold", tuple(map(_step, deciding.threshold_steps))),
        Section("Or", tuple(map(_alternative, deciding.threshold_alternatives))),
        Section("Cost", tuple(_cost(deciding))),
        Section("Ratio", tuple(ratio_entries(deciding))),
        Section("Compiled", tuple(_compiled_again(deciding))),
        *cost_sections(story, whole=all_ir),
        *([] if deciding.fixes or deciding.failed_fixes else [_advice(story)]),
        *fix_sections(deciding),
        size_section(deciding),
        Section("Callee", tuple(_callee(story))),
        Section("Heat", tuple(_heat(story))),
        Section("History", tuple(_history(story, every=full_names))),
        Section("Also", tuple(_siblings(story))),
        Section("Names", tuple(_names(story)) if full_names else ()),
        Section("Site", (Entry(line(site.id, Tone.MUTED)),)),
    )
    return Panel(
        title=wording.call_line(Verdict(site.verdict), site.function, site),
        place=line(wording.place(site), Tone.MUTED),
        answer=tuple(_answer(story)),
        sections=tuple(section for section in sections if section.entries),
    )


def with_former(panel: Panel, flip: Flip | None) -> Panel:
    """Adds the verdict that a flipped site had in the other build, and any known cause."""
    if flip is None:
        return panel
    was, verdict = flip.before, Verdict(flip.before.verdict)
    text = (wording.MARKS[verdict], Span(f" {wording.VERDICT_WORDS[verdict]}"))
    added = Section("Before", (Entry(text, wording.outcome(was, was.reason)),)), cause_section(flip)
    return replace(panel, sections=(*(s for s in added if s.entries), *panel.sections))


def _compiled_again(decision: Explanation) -> Iterator[Entry]:
    if decision.compiled_from:
        yield Entry((Span(decision.compiled_from, Tone.CODE), Span(", on its own")))
        yield Entry(line(decision.compile_note or "", Tone.MUTED))


def _guard(guard: str) -> Line:
    return (Span("runs only if "), Span(guard, Tone.CODE))


def _answer(story: SiteStory) -> Iterator[Line]:
    site, deciding = story.site, story.deciding
    if site.verdict == Verdict.PARTLY:
        inlines = [d for d in compress(story.history, story.binding) if d.inlined]
        inlines = [d for d in inlines if d.origin == Origin.COMPILER] or inlines
        inlined = counted(len(inlines), "copy", "copies")
        count = sum(decision.hotness or 0 for decision in inlines)
        ran = f" (count {count:,})" if count else ""
        left = f"one in {short(deciding.caller)}" if not deciding.inlined else "another"
        yield line(
            f"Partly inlined: {inlined} of the call went in{ran}, but not {left}.", Tone.STRONG
        )
    yield wording.with_code(deciding.summary, Tone.STRONG)
    if loader := _loader_before(story):
        yield wording.with_code(loader.summary)
    if site.live is False and site.reason not in NO_CALL:
        yield line("The linked program does not have this code.", Tone.MUTED)
    elif site.verdict == Verdict.NOT_INLINED and not any(story.standing):
        yield line("A later pass removed the call, or made it another.", Tone.MUTED)


def _loader_before(story: SiteStory) -> Explanation | None:
    """Returns the loader's hottest refusal of a call that the inliner went on to judge."""
    refusals = [
        decision
        for decision in story.history
        if decision.inliner == Inliner.SAMPLE_LOADER and not decision.inlined
    ]
    same = [decision for decision in refusals if decision.caller == story.deciding.caller]
    found = max(same or refusals, key=lambda decision: decision.hotness or 0, default=None)
    return found if story.deciding.inliner == Inliner.COST_MODEL else None


def _source(story: SiteStory) -> Iterator[Entry]:
    """Shows the call's source line, cut to its surroundings, with the word at its column marked."""
    if not story.source:
        return
    # Columns count bytes.
    at = len(story.source.encode()[: max((story.site.column or 0) - 1, 0)].decode(errors="ignore"))
    before, rest = story.source[:at].lstrip(), story.source[at:]
    word = next((end for end, c in enumerate(rest) if not (c.isalnum() or c == "_")), len(rest))
    word = min(max(word, 1), _SOURCE_AFTER) if story.site.column else 0
    before = before if len(before) <= _SOURCE_BEFORE else "…" + before[-_SOURCE_BEFORE:]
    after = rest[word:] if len(rest) <= _SOURCE_AFTER else rest[word:_SOURCE_AFTER] + "…"
    parts = ((before, Tone.MUTED), (rest[:word], Tone.CODE), (after, Tone.MUTED))
    yield Entry(tuple(Span(text.replace("\t", " "), tone) for text, tone in parts))


def _step(step: ThresholdStep) -> Entry:
    if step.rule is Rule.UNEXPLAINED:
        return Entry(line(f"unexplained: {step.text}", Tone.WARNING), line(str(step.value)))
    mark = line(" (inferred)", Tone.MUTED) if step.basis is Basis.INFERRED else ()
    return Entry((*wording.with_code(step.text), *mark), line(str(step.value)))


def _alternative(steps: Sequence[ThresholdStep]) -> Entry:
    chain = " → ".join(f"{step.text} {step.value}" for step in steps)
    return Entry(wording.with_code(f"this fits too: {chain}", Tone.MUTED))


def _cost(decision: Explanation) -> Iterator[Entry]:
    if decision.cost is None or decision.threshold is None or decision.ratio is not None:
        return
    if not decision.cost_exact:
        yield Entry(line("a lower bound only", Tone.WARNING), line(f"≥{decision.cost}"))
        return
    gap = decision.threshold - decision.cost
    text = f"{gap - 1} to spare" if gap > 0 else f"{1 - gap} too much"
    yield Entry((*wording.bar(decision), Span(f" {text}")), line(str(decision.cost), Tone.STRONG))


def _advice(story: SiteStory) -> Section:
    entries = [Entry(wording.with_code(text)) for text in story.deciding.advice]
    loader = _loader_before(story)
    if loader and loader.reason in _LOADER_REMEDIES and not story.deciding.inlined:
        entries[:0] = [Entry(wording.with_code(text)) for text in loader.advice]
    if entries and story.site.actionable and not story.deciding.inlined:
        return Section("Try", (*entries, Entry(line("(not tested on the compiler)", Tone.MUTED))))
    return Section("Note", tuple(entries))


def _callee(story: SiteStory) -> Iterator[Entry]:
    callee = story.callee
    if callee is None or not callee.defined:
        return
    is_mlir = story.deciding.inliner == Inliner.MLIR
    linkage = "public" if is_mlir and callee.linkage == "external" else callee.linkage
    words = spelling_for(story.deciding)
    facts = [
        *([linkage] if is_mlir else traits(callee.linkage, callee.attributes or (), words)),
        callee.file and f"defined at {wording.file_name(callee.file)}:{callee.line}",
    ]
    if any(facts):
        yield Entry(line(", ".join(fact for fact in facts if fact)))


def _heat(story: SiteStory) -> Iterator[Entry]:
    site = story.site
    if site.heat is not None:
        yield from site_entries(site)
    if site.hotness is not None:
        yield Entry(line("the profile's count"), line(f"{site.hotness:,}"))
    elif site.heat is not None:
        return
    elif any(decision.hotness for decision in story.history):
        yield Entry(line("the copies that are left have no samples"))
    elif story.cold:
        yield Entry((Span("on a cold path"), Span(" (estimate)", Tone.MUTED)))
    elif story.loops:
        text = f"inside {counted(story.loops, 'loop')}, callers included"
        yield Entry((Span(text), Span(" (estimate)", Tone.MUTED)), wording.heat(story.site))


def _history(story: SiteStory, *, every: bool) -> Iterator[Entry]:
    """Yields the site's decisions in the compiler's order, with repeats counted."""
    if len(story.history) < (1 if story.site.verdict == Verdict.NOT_CONSIDERED else 2):
        return
    has_stages = any(decision.inliner != Inliner.COST_MODEL for decision in story.history)
    has_link = any(decision.stage == Stage.LINK for decision in story.history)
    repeats = Counter(
        (
            d.inlined,
            d.stage if has_link and _is_ordinary(d) else _stage(d),
            d.caller,
            decision_outcome(d),
            stands,
            binds,
            _is_ordinary(d),
        )
        for d, stands, binds in zip(story.history, story.standing, story.binding, strict=True)
    )
    shown = list(repeats.items())[: None if every else _HISTORY_SHOWN]
    for (inlined, stage, caller, outcome, stands, binds, is_ordinary), count in shown:
        notes = [f"×{count}"] if count > 1 else []
        is_undone = stage != Stage.COMPILE and not (inlined or stands)
        is_gone = is_ordinary and (is_undone or not binds)
        notes += ["(copy is gone)"] if is_gone else []
        mark = wording.MARKS[Verdict.INLINED if inlined else Verdict.NOT_INLINED]
        where = (
            f" {stage}, in {short(caller)}" if has_stages or has_link else f" in {short(caller)}"
        )
        yield Entry((mark, Span(where), Span(" ".join(["", *notes]), Tone.MUTED)), outcome)
    if left := len(story.history) - sum(count for _, count in shown):
        yield Entry(line(f"and {left:,} more, listed with full names", Tone.MUTED))


def _is_ordinary(decision: Explanation) -> bool:
    return decision.inliner == Inliner.COST_MODEL and not decision.round


def _stage(decision: Explanation) -> str:
    stage = _STAGES.get(Inliner(decision.inliner), decision.inliner)
    return f"round {decision.round}" if decision.round else stage


def _siblings(story: SiteStory) -> Iterator[Entry]:
    for other in site_records(story.siblings.head(_HISTORY_SHOWN)):
        text = (
            "stays indirect in other copies"
            if other.callee is None
            else f"calls {short(other.callee)}"
        )
        spans = (wording.MARKS[Verdict(other.verdict)], Span(f" the same call {text}"))
        yield Entry(spans, line(other.id, Tone.MUTED))


def _names(story: SiteStory) -> Iterator[Entry]:
    for role, symbol in (("function", story.site.function), ("callee", story.site.callee)):
        if symbol is not None:
            yield Entry((Span(f"{role}: ", Tone.MUTED), Span(name_of(symbol).full)))
            if name_of(symbol).full != symbol:
                yield Entry(line(symbol, Tone.MUTED))
    if story.site.file:
        yield Entry((Span("file: ", Tone.MUTED), Span(story.site.file)))
