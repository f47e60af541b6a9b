"""Arranges a measured run as a tree of calling contexts, inlined calls included."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from explorer.analysis.heat.site_index import Call, Shares, SiteIndex
from explorer.analysis.names.symbols import plain_symbol
from explorer.model.observed.measured_run import Code, CountedCall, MeasuredRun
from explorer.model.profiles.trie import TOP, Context, Profile

_LEAST_SHARE = 0.0002
_DEEPEST = 200

Sites = Callable[[Code, Code], tuple[Shares, Shares, bool]]
"""For a call instruction and its callee: the site, and that of a frame which is missing between."""


def context_tree(
    run: MeasuredRun, index: SiteIndex, sites_at: Sites
) -> tuple[Profile, dict[Context, int]]:
    """The tree, and the position of each context's site. It starts at the build's own functions."""
    root = Context()
    sites: dict[Context, int] = {}

    def below(node: Context, call: Call | None, name: str) -> Context:
        child = node.child((call.line, 0) if call else TOP, plain_symbol(name))
        if call:
            sites[child] = call.at
        return child

    def likeliest(shares: Shares) -> Call | None:
        return index.calls[max(shares, key=shares.__getitem__)] if shares else None

    @cache
    def entered(node: Context, caller: Code | None, code: Code) -> Context:
        place = index.locate(code)
        name = place.holders[0] if place.holders else code.function
        direct, skipped = map(likeliest, sites_at(caller, code)[:2]) if caller else (None, None)
        if direct and direct.callee and skipped:
            node, direct = below(node, direct, direct.callee), skipped
        node = below(node, direct, name)
        for call in filter(None, map(likeliest, place.path)):
            node = below(node, call, call.callee or "")
        return node

    stacks = run.stacks.items() if run.calls is None else _unfolded(run, run.calls)
    for stack, cost in stacks:
        own = [at for at, code in enumerate(stack) if index.locate(code).holders]
        # Of what the build calls outside itself, only the function that it enters is kept.
        shown = stack[max(own[0] - 1, 0) : own[-1] + 1] if own else stack[:1]
        node, caller = root, None
        for code in shown[::-1][:_DEEPEST]:
            node, caller = entered(node, caller, code), code
        node.own_samples().total += cost
    return Profile(root, is_cs=True, probe_based=False, preinlined=False), sites


def _unfolded(
    run: MeasuredRun, calls: Sequence[CountedCall]
) -> Iterator[tuple[tuple[Code, ...], int]]:
    """Call stacks from callgrind's graph, as if each function did the same for every caller."""

    def key(code: Code) -> tuple[str | None, str, bool]:
        return code.binary, code.function, code.is_reentry

    parts: dict[object, list[tuple[Code, Code | None, int]]] = defaultdict(list)
    for (code,), cost in run.stacks.items():
        parts[key(code)].append((code, None, cost))
    for call in calls:
        parts[key(call.at)].append((call.at, call.callee, call.cost))
    called, least = {key(call.callee) for call in calls}, run.total * _LEAST_SHARE
    pending: list[tuple[Code, tuple[Code, ...], float]] = [
        (own[0][0], (), sum(cost for *_, cost in own))
        for function, own in parts.items()
        if function not in called
    ]
    while pending:
        entry, callers, whole = pending.pop()
        running = {key(entry), *map(key, callers)}
        own = [p for p in parts.get(key(entry), ()) if not (p[1] and key(p[1]) in running)]
        scale = whole / (sum(part[2] for part in own) or 1)
        rest = whole
        for code, callee, share in ((*part[:2], part[2] * scale) for part in own):
            if callee and share >= least:
                pending.append((callee, (code, *callers), share))
            elif share >= least / 20:
                yield (code, *callers), round(share)
            else:
                continue
            rest -= share
        if round(rest) > 0:
            yield (entry, *callers), round(rest)
