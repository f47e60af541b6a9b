"""Picks the decisions of a site that a fix must change."""

from explorer.analysis.explain.explanations import SiteStory
from explorer.inliners.cost_model.reasons import (
    BY_REMARK,
)
from explorer.model.records import Explanation, Origin, Rule


def verdicts(story: SiteStory, *, inlined: bool) -> list[Explanation]:
    """The site's decisions with this verdict that the compiler itself reported."""
    pairs = zip(story.history, story.standing, strict=True)
    # In a linked program, what the compile refused is no verdict until the link agrees.
    final = (d for d, stands in pairs if d.inlined or stands or story.site.live is None)
    return [d for d in final if d.origin == Origin.COMPILER and d.inlined == inlined]


def standing_refusals(story: SiteStory) -> list[Explanation]:
    """The refusals of the copies that are left: a deleted copy's reason no longer matters."""
    pairs = zip(story.history, story.standing, strict=True)
    standing = [d for d, stands in pairs if stands and d.origin == Origin.COMPILER]
    return standing or verdicts(story, inlined=False)


def reason_of(decision: Explanation) -> str:
    return decision.reason or BY_REMARK.get(decision.remark or "", "")


def has_rule(decision: Explanation, *rules: Rule) -> bool:
    return any(step.rule in rules for step in decision.threshold_steps)
