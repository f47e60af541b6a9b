"""Copies of a profile with other names or marks, and the names that LLVM looks for in one."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from explorer.model.profiles.trie import SHOULD_INLINE, Context, Profile, add_named, guid

_IGNORED_SUFFIXES = re.compile(r"(?:\.part\.[^.]*)?(?:\.llvm\.[^.]*)?$")
_UNIQUE_SUFFIX = re.compile(r"\.__uniq\.[^.]*$")


def profile_name(symbol: str, profile: Profile) -> str:
    """The name under which the loader looks for a function's samples."""
    name = _IGNORED_SUFFIXES.sub("", symbol, 1)
    return name if profile.keeps_unique_suffix else _UNIQUE_SUFFIX.sub("", name)


def all_marked(profile: Profile) -> Profile:
    """A copy with every context marked for inlining, as by --mark-all-context-preinlined."""
    root = profile.root.copy()
    for _, samples in root.sampled():
        samples.attributes |= SHOULD_INLINE
    return replace(profile, root=root, preinlined=True)


def with_names(profile: Profile, symbols: Iterable[str]) -> Profile:
    """A copy of an MD5 profile with the GUIDs of `symbols` named. The rest read `md5.GUID`."""
    if not profile.md5:
        return profile
    names = {str(guid(name)): name for s in symbols for name in (s, profile_name(s, profile))}
    copies: dict[Context | None, Context] = {profile.root: Context()}
    for node in profile.root.descendants():
        copy = copies[node] = copies[node.parent].child(node.position, _named(node.name, names))
        if node.samples:
            copy.samples = replace(node.samples.copy(), targets={}, vtables={})
            for position, counts in node.samples.targets.items():
                for target, count in counts.items():
                    add_named(copy.samples.targets, position, _named(target, names), count)
    return replace(profile, root=copies[profile.root], md5=False)


def merge_tree(source: Context, target: Context) -> None:
    """Adds a nested profile, with its inlinees, to another."""
    targets: dict[Context | None, Context] = {}
    for node, samples in [(source, source.own_samples()), *source.sampled()]:
        parent = targets.get(node.parent)
        into = targets[node] = parent.child(node.position, node.name) if parent else target
        if into.samples is None:
            into.samples = samples.copy()
        else:
            into.samples.merge(samples)


def _named(decimal: str, names: Mapping[str, str]) -> str:
    return names.get(decimal) or f"md5.{decimal}"
