"""Estimates how likely each basic block is to run, from its function's branches.

What the IR states comes first: branch weights and `llvm.expect`. The rest are the usual static
rules: a pointer is seldom null, a number seldom zero or negative, and an error is rare.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from explorer.ir.lexer import NAME, find, find_all
from explorer.model.strong_components import strong_components

_EXPECTED, _COLD, _ERROR, _SELDOM = 2000.0, 1e-4, 1 / 32, 12 / 20
_RARELY_STAYS = 0.1
_DEEPEST_LOOP = 16

_CONDITION = re.compile(rf"^  (?:br|switch) i\d+ %({NAME})", re.MULTILINE)
_PROFILE = re.compile(r", !prof !(\d+)")
_WEIGHT = re.compile(r"\bi32 (-?\d+)")
_CASE = re.compile(r"^    i\d+ (-?\d+), label", re.MULTILINE)
_DEFINITION = re.compile(rf"^  %({NAME}) = ((?:icmp|xor|[sz]ext|trunc|call) .*)", re.MULTILINE)
_EXPECT = re.compile(r"call .*@llvm\.expect\.i\d+\(i\d+ [^,]+, i\d+ (-?\d+|true|false)\)")
_CAST = re.compile(rf"(?:[sz]ext|trunc) (?:\w+ )*?i\d+ %({NAME}) to")
_NEGATION = re.compile(rf"xor i1 %({NAME}), true")
_COMPARISON = re.compile(rf"icmp (?:samesign )?(\w+) \w+ %({NAME}), (null|-?\d+)\b")
_IS_LIKELY = {
    **dict.fromkeys((("eq", "null"), ("eq", "0"), ("eq", "-1"), ("slt", "0"), ("sle", "0")), False),
    **dict.fromkeys((("ne", "null"), ("ne", "0"), ("ne", "-1"), ("sge", "0"), ("sgt", "0")), True),
}
_REPORTS_ERROR = re.compile(r"@(?:stderr|__stderrp|_ZSt4cerr|_ZNSt3__14cerrE|perror|strerror)\b")
_RETURNED = re.compile(rf"%({NAME}) = load i(?:32|64), ptr %({NAME}),.*\n  ret i\d+ %\1\b")
_STORES_NEGATIVE = re.compile(rf"store i(?:32|64) -\d+, ptr %({NAME}),")

_Weighted = list[tuple[int, float]]


def block_odds(
    blocks: Sequence[str],
    successors: Sequence[Sequence[int]],
    warm: Collection[int],
    metadata: Callable[[str], str],
) -> list[float]:
    """Each block's chance to run in one call, or if it is in loops, in one turn of each."""
    if all(len(targets) < 2 for targets in successors):
        return [1.0] * len(blocks)
    results = {
        found[2] for block in blocks if "  ret " in block and (found := _RETURNED.search(block))
    }

    def chance_of(number: int) -> float:
        if number not in warm:
            return _COLD
        block = blocks[number]
        fails = any(found[1] in results for found in find_all(_STORES_NEGATIVE, block))
        return _ERROR if fails or find(_REPORTS_ERROR, block) else 1.0

    ways = []
    for block, targets in zip(blocks, successors, strict=True):
        weights = [1.0] * len(targets)
        if len(targets) > 1:
            chances = list(map(chance_of, targets))
            usual = _by_comparison(block) if len(targets) == 2 and min(chances) == 1 else None
            weights = _stated(block, len(targets), metadata) or usual or chances
        total = sum(weights)
        ways.append([(to, weight / total) for to, weight in zip(targets, weights, strict=True)])
    odds, _ = _spread(range(len(blocks)), 0, ways, 0)
    return [min(odds.get(number, 0.0), 1.0) for number in range(len(blocks))]


def _stated(block: str, count: int, metadata: Callable[[str], str]) -> list[float] | None:
    """The weights of a block's successors, if its branch has some or follows `llvm.expect`."""
    if not (branch := _CONDITION.search(block)):
        return None
    if node := _PROFILE.search(block, branch.end()):
        weights = [int(word) % 2**32 + 1e-3 for word in _WEIGHT.findall(metadata(node[1]))]
        return weights if len(weights) == count else None
    if "@llvm.expect." not in block:
        return None
    value = _expected(branch[1], dict(_DEFINITION.findall(block)))
    if value is None:
        return None
    cases = [int(case) for case in _CASE.findall(block)]
    taken = (cases.index(value) + 1 if value in cases else 0) if cases else int(not value)
    return [_EXPECTED if way == taken else 1.0 for way in range(count)]


def _expected(name: str, definitions: dict[str, str]) -> int | None:
    """The value that `llvm.expect` gives a condition. clang puts casts and tests after it."""
    text = definitions.pop(name, "")
    if found := _EXPECT.match(text):
        return int({"true": "1", "false": "0"}.get(found[1], found[1]))
    if found := _CAST.match(text):
        return _expected(found[1], definitions)
    if found := _NEGATION.match(text):
        return None if (value := _expected(found[1], definitions)) is None else int(not value)
    if (found := _COMPARISON.match(text)) and found[1] in ("eq", "ne") and found[3] != "null":
        value = _expected(found[2], definitions)
        return None if value is None else int((value == int(found[3])) == (found[1] == "eq"))
    return None


def _by_comparison(block: str) -> list[float] | None:
    branch = _CONDITION.search(block)
    start = block.rfind(f"  %{branch[1]} = icmp ") if branch else -1
    found = _COMPARISON.search(block, start) if start >= 0 else None
    is_likely = _IS_LIKELY.get((found[1], found[3])) if found else None
    return None if is_likely is None else [1.0, _SELDOM] if is_likely else [_SELDOM, 1.0]


def _spread(
    region: Collection[int], header: int, ways: Sequence[_Weighted], depth: int
) -> tuple[dict[int, float], _Weighted]:
    """The odds of a loop's blocks, or at depth 0 a function's, and how its exits share out."""
    inside = set(region)
    edges = {
        block: [to for to, _ in ways[block] if to in inside and to != header]
        for block in (header, *region)
    }
    odds: dict[int, float] = defaultdict(float, {header: 1.0})
    exits: dict[int, float] = defaultdict(float)
    for component in reversed(list(strong_components(edges))):
        first = component[0]
        onward, entering = ways[first], sum(odds[block] for block in component)
        if len(component) > 1 or first in edges[first]:
            own, onward = (
                _spread(component, first, ways, depth + 1) if depth < _DEEPEST_LOOP else ({}, [])
            )
            odds.update((block, entering * own.get(block, 1.0)) for block in component)
        # The test that ends a loop is in the count of its turns, and makes no turn less likely.
        stays = sum(share for to, share in onward if to in inside)
        scale = 1 / stays if stays >= _RARELY_STAYS else 1
        for to, share in onward:
            if to not in inside:
                exits[to] += entering * share
            elif to != header:
                odds[to] += entering * share * scale
    total = sum(exits.values()) or 1
    return odds, [(to, share / total) for to, share in exits.items()]
