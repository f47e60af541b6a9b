"""Tabulates a profile that comes without code: its calls, their counts, and the marks on them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from explorer.model.errors import Notice
from explorer.model.input_kind import InputKind
from explorer.model.observed.sample_loader import Cause
from explorer.model.profiles.counts import call_count
from explorer.model.profiles.trie import SHOULD_INLINE, Context, Position, Profile, position_text
from explorer.model.records import Inliner, Origin, Unjudged
from explorer.model.schemas import (
    CALLS,
    FUNCTIONS,
    JUDGEMENTS,
    LARGEST_COUNT,
    UnitTables,
    named_table,
)
from explorer.model.settings import Unit
from explorer.readers.profiles.formats import read_profile

_Key = tuple[str, str, Position]


def read_unit(path: Path, name: str) -> UnitTables:
    profile = read_profile(path, name)
    counts: Counter[_Key] = Counter()
    for caller, position, callee, count, _ in _calls(profile):
        counts[caller.name, callee, position] += count
    places, twins = {}, Counter[tuple[str, str]]()
    for number, key in enumerate(sorted(counts)):
        places[key] = {"unit": name, "function": key[0], "callee": key[1], "call": number}
        places[key]["ordinal"] = twins[key[:2]]
        twins[key[:2]] += 1
    unjudged = None if profile.preinlined else Unjudged.NOT_COMPILED.value
    calls = (
        place
        | {"caller": key[0], "hotness": min(counts[key], LARGEST_COUNT), "unjudged": unjudged}
        | {"attributes": [], "loop_depth": 0, "cold": False, "ends_unreachable": False}
        for key, place in places.items()
    )
    symbols = {node.name for node in profile.root.descendants()} | {key[1] for key in counts}
    functions = ({"unit": name, "symbol": symbol, "defined": True} for symbol in sorted(symbols))
    notice = Notice(
        name,
        "a profile alone shows calls and counts, but not what the compiler makes of them",
        "Give the source or IR too: inline-explorer SOURCE -p PROFILE",
    )
    return UnitTables(
        Unit(name, InputKind.PROFILE),
        (notice,),
        _marks(profile, places) if profile.preinlined else named_table(JUDGEMENTS, []),
        named_table(CALLS, calls),
        named_table(FUNCTIONS, functions),
        profile,
    )


def _calls(profile: Profile) -> Iterator[tuple[Context, Position, str, int, bool]]:
    """Each call in each context: its caller, position, callee, count, and whether it is marked."""
    known: dict[Context, int] = {}
    for node in profile.root.descendants():
        for (position, callee), child in node.children.items():
            is_marked = bool(child.samples and child.samples.attributes & SHOULD_INLINE)
            count = call_count(child, is_cs=profile.is_cs, known=known)
            yield node, position, callee, count, is_marked
        for position, targets in node.samples.targets.items() if node.samples else ():
            for callee, count in targets.items():
                if (position, callee) not in node.children:
                    yield node, position, callee, count, False


def _marks(profile: Profile, places: dict[_Key, dict[str, object]]) -> pl.DataFrame:
    common = {"inliner": Inliner.PREINLINER.value, "origin": Origin.DERIVED.value, "chain": []}
    rows = (
        places[caller.name, callee, position]
        | common
        | {
            "caller": caller.path()[0].name,
            "context": f"{caller}:{position_text(position)} @ {callee}",
            "hotness": min(count, LARGEST_COUNT),
            "reason": (Cause.MARKED if is_marked else Cause.NOT_MARKED).value,
            "inlined": is_marked,
            "stands": not is_marked,
            "binding": True,
        }
        for caller, position, callee, count, is_marked in _calls(profile)
    )
    return named_table(JUDGEMENTS, rows)
