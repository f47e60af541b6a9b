"""Writes sites and diffs as SARIF 2.1.0, for editors and code review."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from explorer.analysis.diff.difference import Difference, Flip
from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.analysis.sites.selection import Selected
from explorer.model.errors import Notice
from explorer.model.records import Site, Verdict
from explorer.model.schemas import SITE_KEYS
from explorer.model.text import printable
from explorer.model.version import __version__
from explorer.render.json_csv import as_mapping, to_json
from explorer.render.sarif_locations import ROOT, Places
from explorer.views import wording
from explorer.views.diff.causes import LINES_SHOWN, where_and_what

_Object = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_SITE_RULES = {
    Verdict.NOT_INLINED.value: "The call is not inlined.",
    Verdict.PARTLY.value: "Some copies of the call are inlined, and others are left.",
    Verdict.NOT_CONSIDERED.value: "The inliner did not judge the call.",
    Verdict.INLINED.value: "The call is inlined.",
}
_DIFF_RULES = {
    "regression": "The call is inlined less than before.",
    "flipped": "The call has another verdict than before, and is not inlined less.",
    "added": "The call is new, and is not inlined everywhere.",
}
_MISSED = (Verdict.NOT_INLINED, Verdict.PARTLY)


def sites_log(findings: Findings, sites: pl.DataFrame) -> str:
    """One result for each of these rows of SITES. Only a miss that can be changed has a level."""
    places, summaries = Places(findings), _summaries(findings, sites)
    results = []
    for unit, *values in sites.select("unit", *SITE_KEYS).iter_rows():
        site = Site(*values)
        text = f"{_call(site)}. {summaries[site.id]}"
        if site.verdict == Verdict.PARTLY:
            text += " Other copies of the call are inlined."
        level = "warning" if site.actionable and site.verdict in _MISSED else "none"
        results.append(_result(site.verdict, level, text, site, places.of_site(unit, site)))
    return _log(_SITE_RULES, results, findings.notices, ())


def diff_log(difference: Difference, limit: int | None) -> str:
    """One result for each flip, regressions first, and for each new call that is left."""
    after, places = difference.after, Places(difference.after)
    flips = difference.regressions_first[:limit]
    added = [site for site in difference.added if site.verdict in _MISSED and site.actionable]
    added = added[:limit]
    units = dict(after.sites.select("id", "unit").iter_rows())
    results = [_flip(flip, units[flip.id], places) for flip in flips]
    summaries = _summaries(after, after.sites.filter(pl.col("id").is_in([s.id for s in added])))
    for site in added:
        text = f"{_call(site)} is a new call. {summaries[site.id]}"
        results.append(_result("added", "note", text, site, places.of_site(units[site.id], site)))
    notices = dict.fromkeys((*difference.before.notices, *after.notices))
    return _log(_DIFF_RULES, results, notices, difference.unchecked)


def _flip(flip: Flip, unit: str, places: Places) -> _Object:
    was, now = (_outcome(site) for site in (flip.before, flip))
    if flip.verdict == flip.before.verdict:
        now = f"inlined in {'fewer' if flip.regression else 'more'} callers"
    text = f"{_call(flip)} was {was}, and is now {now}. Why: {flip.why}"
    changes = [change for cause in flip.causes for change in (cause.lines or ())[:LINES_SHOWN]]
    amounts = [wording.signed(change.after - change.before) for change in changes]
    parts = (
        f"{n} {' '.join(filter(None, where_and_what(c)))}"
        for n, c in zip(amounts, changes, strict=True)
    )
    rule, level = ("regression", "error") if flip.regression else ("flipped", "note")
    result = _result(rule, level, text, flip, places.of_site(unit, flip), more=parts)
    related = (
        {**places.of(unit, change.file, change.line), "message": _message(f"Cost {amount}")}
        for amount, change in zip(amounts, changes, strict=True)
        if change.file and change.after
    )
    return result | {"relatedLocations": [{"id": n, **own} for n, own in enumerate(related, 1)]}


def _call(site: Site) -> str:
    return f"{short(site.function)} → {short(site.callee)}"


def _outcome(site: Site) -> str:
    figures = wording.outcome_text(site.cost, site.threshold, site.cost_exact, site.reason)
    return wording.VERDICT_WORDS[Verdict(site.verdict)] + (f" ({figures})" if figures else "")


def _summaries(findings: Findings, sites: pl.DataFrame) -> dict[str | None, str]:
    """For each site, the sentence on the decision that settles its verdict."""
    deciding = findings.decisions[sites["deciding"].drop_nulls()]
    found = Explainer(findings).explanations(Selected(deciding, sites, sites))
    return {explanation.site: explanation.summary for explanation in found}


def _result(
    rule: str, level: str, text: str, site: Site, location: _Object, more: Iterable[str] = ()
) -> _Object:
    return {
        "ruleId": rule,
        # SARIF allows a level only for the kind `fail`.
        "kind": "informational" if level == "none" else "fail",
        "level": level,
        "message": _message(text, *more),
        "locations": [location],
        "properties": as_mapping(site),
    }


def _log(
    rules: dict[str, str],
    results: list[_Object],
    notices: Iterable[Notice],
    unchecked: Sequence[str],
) -> str:
    said = [
        *(("warning", f"{n.place}: {n.message}. {n.next_step or ''}".rstrip()) for n in notices),
        *(("error", f"{unit} could not be checked.") for unit in unchecked),
    ]
    driver = {
        "name": "inline-explorer",
        "version": __version__,
        "rules": [{"id": rule, "shortDescription": _message(text)} for rule, text in rules.items()],
    }
    invocation = {
        "executionSuccessful": not unchecked,
        "toolExecutionNotifications": [
            {"level": level, "message": _message(text)} for level, text in dict.fromkeys(said)
        ],
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "originalUriBaseIds": {ROOT: {"uri": Path.cwd().as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _message(*lines: str) -> _Object:
    """Plain text. SARIF reads `{0}` as a placeholder, and `[text](target)` as a link."""
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", "\n".join(map(printable, lines)))
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text)}
