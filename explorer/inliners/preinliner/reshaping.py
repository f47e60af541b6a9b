"""llvm-profgen's steps around the preinliner: merging cold contexts, nesting, and marking all."""

from dataclasses import replace

from explorer.inliners.preinliner.decisions import Outcome, Preinlining
from explorer.inliners.preinliner.order import children_first
from explorer.model.profiles.counts import call_count, computed_summary
from explorer.model.profiles.edits import all_marked, merge_tree
from explorer.model.profiles.trie import TOP, Context, Profile, added


def merge_cold(profile: Profile) -> tuple[Profile, list[Preinlining]]:
    """Merges each context whose total is below the *hot* count into its function's base profile.
    Its hot descendants keep their whole context."""
    hot = computed_summary(profile).hot
    root = profile.root.copy()
    cold = [(node, samples) for node, samples in root.sampled() if samples.total < hot]
    for node, _ in cold:
        node.samples = None
    for node, samples in cold:
        root.child(TOP, node.name).own_samples().merge(samples)
    decisions = [
        Preinlining(node, (node,), Outcome.MERGED, call_count(node, is_cs=True))
        for node, samples in profile.root.sampled()
        if samples.total < hot and not node.is_base
    ]
    return replace(profile, root=root, stored_summary=None), decisions


def nest(profile: Profile) -> Profile:
    """The flat profile, nested: each context is an inlinee of its parent, which loses that call."""
    root = Context()
    for node in children_first(profile.root.copy()):
        samples = node.samples
        if samples is None or node.parent is None:
            continue
        caller = node.parent.samples
        if caller is None:
            _join_base(node.parent.children.pop((node.position, node.name)), root)
            continue
        caller.total = added(caller.total, samples.total)
        if node.position in caller.body:
            calls = caller.targets.get(node.position, {}).pop(node.name, 0)
            calls = min(calls, caller.body[node.position])
            caller.total = max(caller.total - calls, 0)
            caller.body[node.position] -= calls
            if not caller.body[node.position]:
                del caller.body[node.position]
                caller.targets.pop(node.position, None)
    return replace(profile, root=root, is_cs=False, stored_summary=None)


def _join_base(node: Context, root: Context) -> None:
    """Merges a context into its function's base profile. The first one sets the attributes."""
    base = root.children.setdefault((TOP, node.name), node)
    if base is node:
        node.parent, node.position = root, TOP
    else:
        merge_tree(node, base)


def mark_all(profile: Profile) -> tuple[Profile, list[Preinlining]]:
    """Marks every context for inlining, as --mark-all-context-preinlined does.
    The compiler then repeats the profiled build's inlining."""
    known: dict[Context, int] = {}
    decisions = [
        Preinlining(
            node, (node,), Outcome.MARKED, call_count(node, is_cs=profile.is_cs, known=known)
        )
        for node, _ in profile.root.sampled()
        if not node.is_base
    ]
    return all_marked(profile), decisions
