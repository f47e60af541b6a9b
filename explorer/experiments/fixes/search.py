"""Verifies the remedies for a call, and ranks those that work by their side effects."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from explorer.experiments.fixes.ratio_search import search_ratio
from explorer.experiments.fixes.remedies import Remedies
from explorer.experiments.fixes.threshold_search import search_threshold
from explorer.experiments.fixes.verdicts import reason_of, standing_refusals
from explorer.experiments.fixes.verification import Attempt, FixSearch, Verifier
from explorer.inliners.cost_model.reasons import NO_DEFINITION
from explorer.model.records import Goal, Inliner, VerifiedIn
from explorer.toolchain.processes.threads import as_they_finish

_IN_LIBRARY = " That edits the standard library."
_BLOAT_SHARE, _BLOAT_BYTES = 0.1, 4096
"""An option that adds this much more code than another fix ranks even after a last resort."""


def search_fixes(verifier: Verifier) -> Iterator[FixSearch]:
    """Yields the fixes so far each time that more is known, by the search of the site's inliner."""
    return _SEARCHES[verifier.inliner](verifier)


def _search_cost_model(verifier: Verifier) -> Iterator[FixSearch]:
    """The surest remedy runs first and alone, so that one answer comes after one compile."""
    start = verifier.start
    remedies = start.to_inline() if verifier.goal is Goal.INLINE else start.to_keep_out()
    remedies.sort(key=lambda remedy: (not remedy.is_predicted, not remedy.last_resort))
    if not remedies:
        yield FixSearch(note=_why_none(start))
        return
    first = verifier.pursue(remedies[0])
    attempts = {first.remedy.steps: first}
    yield _ranked(list(attempts.values()), done=False)
    bringing = [remedy for remedy in remedies if remedy.brings_body]
    searches: list[Callable[[], Attempt | None]] = [
        lambda: first,
        partial(search_threshold, verifier),
        *(partial(search_threshold, verifier, r) for r in bringing[:1]),
        *(partial(verifier.pursue, remedy) for remedy in remedies[1:]),
    ]

    def priced(search: Callable[[], Attempt | None]) -> Attempt | None:
        attempt = search()
        return attempt and verifier.priced(attempt)

    # With an executor the threads only wait, so each search gets one.
    threads = len(searches) if verifier.executor else None
    for attempt in as_they_finish([partial(priced, search) for search in searches], threads):
        if attempt:
            attempts[attempt.remedy.steps] = attempt
            yield _ranked(list(attempts.values()), done=False)
    yield _ranked(list(attempts.values()), done=True)


_SEARCHES: dict[Inliner | None, Callable[[Verifier], Iterator[FixSearch]]] = {
    Inliner.COST_MODEL: _search_cost_model,
    Inliner.MLIR: lambda verifier: iter([search_ratio(verifier)]),
}


def _ranked(attempts: Sequence[Attempt], *, done: bool) -> FixSearch:
    least = min((own.fix.code_bytes_delta or 0 for own in attempts if own.fix.verified), default=0)

    def side_effects(attempt: Attempt) -> tuple[object, ...]:
        fix, remedy = attempt.fix, attempt.remedy
        # An option reaches every file of a build, and only those that are open were measured.
        reach = (fix.other_flips, remedy.is_option, attempt.is_for_clang)
        figures = (*reach, fix.code_bytes_delta, fix.stack_bytes_delta)
        allowed = max(_BLOAT_SHARE * attempt.code_bytes_before, _BLOAT_BYTES)
        is_bloating = remedy.is_option and (fix.code_bytes_delta or 0) - least > allowed
        risks = fix.harms_a_kernel, attempt.may_break_others, is_bloating
        doubts = *risks, fix.last_resort, fix.verified_in is VerifiedIn.IR
        return *doubts, remedy.edits_library, *(n or 0 for n in figures), fix.changes, fix.advice

    fixes = [
        replace(attempt.fix, advice=attempt.fix.advice + _IN_LIBRARY * attempt.remedy.edits_library)
        for attempt in sorted(attempts, key=side_effects)
    ]
    verified = tuple(fix for fix in fixes if fix.verified)
    note = "No change that was tried flips this call." if done and not verified else None
    return FixSearch(verified, tuple(fix for fix in fixes if not fix.verified), note, done)


def _why_none(start: Remedies) -> str:
    refusals = standing_refusals(start.story)
    blocking = next((d for d in refusals if d.cost is None), start.story.deciding)
    if start.story.site.live is False:
        return "There is nothing to fix: the linked program does not have this call."
    opening = "There is no change to try on the compiler"
    if reason_of(blocking) == NO_DEFINITION:
        opening = "Nothing in this unit can inline it"
    if blocking is start.story.deciding:  # Its summary and advice stand beside this note.
        return f"{opening}."
    return " ".join((f"{opening}: {start.story.cause_of(blocking)}", *blocking.advice))
