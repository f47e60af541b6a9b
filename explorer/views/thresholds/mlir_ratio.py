"""The wording of MLIR's inlining threshold, and of a call's size ratio against it."""

from collections.abc import Iterator

from explorer.model.observed.mlir_inliner import ALWAYS, NEVER
from explorer.model.records import Decision
from explorer.views import wording
from explorer.views.document import Entry, Span, Tone, line


def limit_text(limit: int | None) -> str:
    return {ALWAYS: "-1 (always)", NEVER: "0 (never)"}.get(limit or NEVER, str(limit))


def ratio_entries(decision: Decision) -> Iterator[Entry]:
    if decision.ratio is None or decision.limit is None:
        return
    gap = decision.limit - decision.ratio
    text = f"{gap} to spare" if gap >= 0 else f"{-gap} too much"
    yield Entry((*wording.bar(decision), Span(f" {text}")), line(str(decision.ratio), Tone.STRONG))
