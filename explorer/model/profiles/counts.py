"""The summary, entry counts and call counts that the loader and preinliner take from a profile."""

from collections import Counter
from collections.abc import Iterator

from explorer.model.profiles.trie import COUNTED_IN_BASE, Context, CountSummary, Profile, Samples

_CUTOFFS = (
    *(10_000, *range(100_000, 900_001, 100_000)),
    *(950_000, 990_000, 999_000, 999_900, 999_990, 999_999),
)


def summary_of(profile: Profile) -> CountSummary:
    """The profile summary that the compiler uses: the file's own if it has one, else computed."""
    return profile.stored_summary or computed_summary(profile)


def computed_summary(profile: Profile) -> CountSummary:
    """The summary of the profile's counts, as LLVM's SampleProfileSummaryBuilder computes it."""
    counts = Counter(count for samples in _summarised(profile) for count in samples.body.values())
    total = sum(count * copies for count, copies in counts.items())
    descending = iter(sorted(counts.items(), reverse=True))
    rows, reached, least = [], 0, 0
    for cutoff in _CUTOFFS:
        while reached < total * cutoff // 1_000_000:
            least, copies = next(descending)
            reached += least * copies
        rows.append((cutoff, least))
    return CountSummary(total, tuple(rows))


def _summarised(profile: Profile) -> Iterator[Samples]:
    """The samples that a summary counts: summed by function if the profile is flat, else as is."""
    if profile.is_cs:
        functions: dict[str, Samples] = {}
        for node, samples in profile.root.sampled():
            counts = Samples(body=samples.body, checksum=samples.checksum)
            functions.setdefault(node.name, Samples()).merge(counts)
        yield from functions.values()
        return
    skipped: set[Context | None] = set()
    for node, samples in profile.root.sampled():
        if node.parent in skipped or (samples.attributes & COUNTED_IN_BASE and not node.is_base):
            skipped.add(node)
        else:
            yield samples


def entry_count(node: Context, *, is_cs: bool, known: dict[Context, int] | None = None) -> int:
    """LLVM's estimate of how often the function was entered in this context.
    `known` caches counts for an unchanged profile, without which a deep one takes quadratic
    time."""
    counts = {} if known is None else known
    if node in counts:
        return counts[node]
    # Parents come first in this list, so that going backwards finds their inlinees done.
    nodes, leading = [node], {}
    for current in nodes:
        leading[current] = [] if is_cs else _leading_inlinees(current)
        nodes += leading[current]
    for current in reversed(nodes):
        samples = current.samples or Samples()
        if is_cs and samples.head:
            count = samples.head
        elif leading[current]:
            count = sum(counts[inlinee] for inlinee in leading[current])
        else:
            count = samples.body[min(samples.body)] if samples.body else 0
        counts[current] = count or int(samples.total > 0)
    return counts[node]


def own_samples(node: Context, *, is_cs: bool) -> int:
    """A context's samples without its inlinees', which a nested profile's totals include."""
    total = node.samples.total if node.samples else 0
    inlinees = () if is_cs else (child.samples for child in node.children.values())
    return max(total - sum(samples.total for samples in inlinees if samples), 0)


def call_count(node: Context, *, is_cs: bool, known: dict[Context, int] | None = None) -> int:
    """How often the call ran: by the callee's entries or the caller's count, whichever is more."""
    caller = node.parent.samples if node.parent else None
    counted = caller.targets.get(node.position, {}).get(node.name, 0) if caller else 0
    return max(counted, entry_count(node, is_cs=is_cs, known=known))


def _leading_inlinees(node: Context) -> list[Context]:
    """The inlinees at the function's first position, if any sit there."""
    positions = [*(node.samples.body if node.samples else ()), *(at for at, _ in node.children)]
    first = min(positions, default=None)
    return [child for child in node.children.values() if child.position == first]
