"""What the user would write for a change: the edit of the source, or the flags of the build."""

from collections.abc import Iterator, Sequence

from explorer.analysis.explain.source_spelling import Spelling
from explorer.analysis.findings import Findings
from explorer.inliners.cost_model.imports import LIMIT_OPTION
from explorer.model import source_edits as edits
from explorer.model.changes import (
    AddCompilerFlag,
    SetImportLimit,
    SetLevel,
    SetLto,
    parse_changes,
)
from explorer.model.levels import Level

# An attribute of IR that is missing here has no spelling in source, or comes with one of these.
_IN_SOURCE = {
    "alwaysinline": "always_inline",
    **{name: name for name in ("noinline", "cold", "hot", "optnone", "minsize")},
}
_ON_CALLS = {"force": "always_inline", "forbid": "noinline"}


def function_edits(key: str, symbol: str, detail: str) -> tuple[edits.SourceEdit, ...]:
    """The edit for the change `KEY=SYMBOL:DETAIL`, if there is one."""
    match key, detail:
        case "add", "inlinehint":
            return (edits.MakeInline(symbol),)
        case "drop", "inlinehint":
            return (edits.RemoveInline(symbol),)
        case "add", name if name in _IN_SOURCE:
            return (edits.GiveAttribute(symbol, _IN_SOURCE[name]),)
        case "drop", name if name in _IN_SOURCE:
            return (edits.RemoveAttribute(symbol, _IN_SOURCE[name]),)
        case "linkage", "internal":
            return (edits.MakeStatic(symbol),)
        case "linkage", "external":
            return (edits.RemoveStatic(symbol),)
    return ()


def call_edit(key: str, site: str) -> edits.SourceEdit:
    return edits.MarkCall(site, _ON_CALLS[key]) if key in _ON_CALLS else edits.MakeCallLikely(site)


def build_flags(
    settings: Sequence[str], before: Findings, after: Findings, unit: str, words: Spelling
) -> tuple[str, ...]:
    """The flags that made `after` of `before`. With LTO, those for the linker are among them."""
    return tuple(_flags(settings, before, after, unit, words)) if settings else ()


def _flags(
    settings: Sequence[str], before: Findings, after: Findings, unit: str, words: Spelling
) -> Iterator[str]:
    for change in parse_changes(settings):
        match change:
            case SetLevel():
                yield from (words.level_option + Level.parse(change.value).value).split()
            case SetLto():
                yield from words.lto_flags[change.value].split()
            case SetImportLimit():
                yield from f"{words.link_option}-{LIMIT_OPTION}={change.value}".split()
            case AddCompilerFlag():
                yield change.value
    had = before.units[unit].llvm_options
    has_link = any(own.lto for own in after.units.values())
    for option in after.units.get(unit, before.units[unit]).llvm_options:
        if option not in had and LIMIT_OPTION not in option:
            yield from words.option_flags(option, has_link=has_link)
