"""Writes a sample profile in LLVM's text format, in the order in which LLVM writes it."""

from collections.abc import Iterator
from itertools import pairwise

from explorer.model.profiles.trie import TOP, Context, Position, Profile, Samples, position_text


def profile_text(profile: Profile) -> bytes:
    if profile.is_cs:
        tops = list(profile.root.sampled())
    else:
        tops = [(node, node.samples) for node in profile.root.children.values() if node.samples]
    lines: list[str] = []
    for node, samples in sorted(tops, key=lambda top: (-top[1].total, _order(top[0]))):
        name = f"[{node}]" if profile.is_cs else node.name
        lines.append(f"{name}:{samples.total}:{samples.head}\n")
        lines += _block(node, profile)
    return "".join(lines).encode(errors="surrogateescape")


def _order(node: Context) -> list[tuple[str, Position]]:
    callers = [(caller.name, callee.position) for caller, callee in pairwise(node.path())]
    return [*callers, (node.name, TOP)]


def _block(top: Context, profile: Profile) -> Iterator[str]:
    """A function's lines under its header. `pending` has inlinees to start, and closing lines."""
    pending: list[tuple[Context, str] | str] = [(top, " ")]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
            continue
        node, indent = item
        samples = node.own_samples()
        if node is not top:
            yield f"{indent[1:]}{position_text(node.position)}: {node.name}:{samples.total}\n"
        for at in sorted(samples.body):
            targets = _named_counts(samples.targets.get(at, {}))
            yield f"{indent}{position_text(at)}: {samples.body[at]}{targets}\n"
        for at, counts in sorted(samples.vtables.items()):
            yield f"{indent}{position_text(at)}: vtables{_named_counts(counts)}\n"
        pending.append("".join(indent + line for line in _metadata(samples, profile)))
        if not profile.is_cs:
            inlinees = (child for _, child in sorted(node.children.items(), reverse=True))
            pending += [(child, indent + " ") for child in inlinees if child.samples]


def _named_counts(counts: dict[str, int]) -> str:
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return "".join(f" {name}:{count}" for name, count in ordered)


def _metadata(samples: Samples, profile: Profile) -> Iterator[str]:
    """A block's metadata lines. Attributes come last, since in LLVM any other line clears them."""
    if profile.probe_based:
        yield f"!CFGChecksum: {samples.checksum}\n"
    if samples.flat:
        yield "!Flat\n"
    if samples.attributes:
        yield f"!Attributes: {samples.attributes}\n"
