"""Finds the sites that a typed filter means. It takes whatever the list and its tally show."""

import re

import polars as pl

from explorer.analysis.sites.selection import SiteSearch
from explorer.model.records import Verdict
from explorer.views import wording

FLIPPED = "flipped"
"""The word that finds the sites whose verdict is not what it was."""

_ARROW = "→"
_BY_MARK = {mark.text: verdict for verdict, mark in wording.MARKS.items()}
_ARROWS = re.compile(r"→|(?<!operator)->")


def matching(text: str, search: SiteSearch, verdicts: pl.Series, flipped: pl.Series) -> pl.Series:
    """For each site, whether every word matches. Around an arrow, words name caller and callee."""
    words = _ARROWS.sub(f" {_ARROW} ", text.lower()).split()
    wanted = pl.repeat(True, len(verdicts), eager=True)
    while words:
        word = words.pop(0)
        if word == _ARROW:
            wanted &= search.named(words.pop(0), "callee") if words else True
        elif word in _BY_MARK:
            wanted &= verdicts == _BY_MARK[word].value
        elif words[:1] == [_ARROW]:
            wanted &= search.named(word, "function")
        elif words and (verdict := _verdict_starting(f"{word} {words[0]}")):
            words.pop(0)
            wanted &= verdicts == verdict.value
        else:
            # A name that was cut to fit has an ellipsis at its start or its end.
            found = search.matches(word.strip("…"))
            wanted &= found | flipped if word == FLIPPED else found
    return wanted


def _verdict_starting(words: str) -> Verdict | None:
    return next((v for v, own in wording.VERDICT_WORDS.items() if own.startswith(words)), None)
