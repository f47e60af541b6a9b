"""Applies the changes that edit a function or a call to a module."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from explorer.ir.edits.branch_weights import weighted_branches
from explorer.ir.indexing import attribute_span, linkage_span
from explorer.ir.module import LOCAL_LINKAGES, Function, Module, Patch, Replacement
from explorer.model import changes
from explorer.model.attributes import value_of, with_attribute, without_attribute
from explorer.model.changes import Edit, EditFunction
from explorer.model.errors import Notice

# A statement can have these of its own. The others are on a call because its callee has them.
_OF_THE_CALL = ("noinline", "alwaysinline", "nomerge")


def edited(
    module: Module, edits: Sequence[Edit], name: str, pins: Mapping[int, int]
) -> tuple[Module, Patch, Sequence[Notice]]:
    """The module with its new attributes and linkages, the patch that gives its text the same,
    and a notice for each edit that found nothing to change. `pins` are thresholds for calls,
    which only the text gets."""
    if not edits and not pins:
        return module, Patch(), ()
    editor = _Editor(module)
    notices = [
        Notice(name, f"{edit.change} changes nothing: {why}")
        for edit in edits
        if (why := editor.apply(edit))
    ]
    changed = replace(module, functions=editor.functions, calls=list(editor.calls))
    for at, threshold in pins.items():
        editor.add_to_call(at, f'"function-inline-threshold"="{threshold}"')
    return changed, editor.patch(), notices


class _Editor:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.functions = dict(module.functions)
        self.calls = list(module.calls)
        self._relinked: set[str] = set()
        self._branches: dict[int, Replacement] = {}

    def apply(self, edit: Edit) -> str | None:
        """Says why, if it changed nothing."""
        change = edit.change
        if isinstance(change, changes.MakeLikely):
            found = [r for at in edit.calls for r in weighted_branches(self._module, at)]
            self._branches.update((replacement.start, replacement) for replacement in found)
            return None if found else "no branch of its function decides whether the call runs"
        before = dict(self.functions), list(self.calls), set(self._relinked)
        if isinstance(change, EditFunction):
            for symbol in edit.symbols:
                self.functions[symbol] = _changed(self.functions[symbol], change)
                if isinstance(change, changes.SetLinkage) and self._needs_new_words(symbol):
                    self._relinked.add(symbol)
            if isinstance(change, changes.DropAttribute) and change.attribute not in _OF_THE_CALL:
                self._drop_from_calls(edit.symbols, change.attribute)
        else:
            added = "alwaysinline" if isinstance(change, changes.Force) else "noinline"
            for at in edit.calls:
                self.add_to_call(at, added)
        return (
            "it is so already" if before == (self.functions, self.calls, self._relinked) else None
        )

    def add_to_call(self, at: int, attribute: str) -> None:
        attributes = with_attribute(self.calls[at].attributes, attribute)
        self.calls[at] = replace(self.calls[at], attributes=attributes)

    def patch(self) -> Patch:
        text, replacements = self._module.text, list(self._branches.values())
        last = re.match(r"\nattributes #(\d+)", text[text.rfind("\nattributes #") :][:40])
        first_free = int(last[1]) + 1 if last else 0
        groups: dict[tuple[str, ...], int] = {}

        def regroup(span: tuple[int, int], attributes: tuple[str, ...]) -> None:
            number = groups.setdefault(attributes, first_free + len(groups)) if attributes else None
            reference = "" if number is None else f" #{number}"
            replacements.append(Replacement(*attribute_span(text, *span), reference))

        for old, new in zip(self._module.functions.values(), self.functions.values(), strict=True):
            if old.attributes != new.attributes:
                regroup(old.header, new.attributes)
            if new.symbol in self._relinked:
                words = (
                    "internal " if new.linkage in LOCAL_LINKAGES else f"{new.linkage} dso_local "
                )
                replacements.append(Replacement(*linkage_span(text, old.header[0]), words))
        for call, changed in zip(self._module.calls, self.calls, strict=True):
            if call.attributes != changed.attributes:
                regroup(call.span, changed.attributes)
        appended = (f"attributes #{n} = {{ {' '.join(group)} }}\n" for group, n in groups.items())
        return Patch(tuple(replacements), "".join(appended))

    def _needs_new_words(self, symbol: str) -> bool:
        """A linkage that is set also rules out that a shared library's function is interposed."""
        old, text = self._module.functions[symbol], self._module.text
        words = text[slice(*linkage_span(text, old.header[0]))]
        is_near = re.search("dso_local|hidden|protected|internal|private", words)
        return old.linkage != self.functions[symbol].linkage or not is_near

    def _drop_from_calls(self, symbols: Sequence[str], attribute: str) -> None:
        for at, call in enumerate(self.calls):
            if call.callee in symbols:
                attributes = without_attribute(call.attributes, attribute)
                self.calls[at] = replace(call, attributes=attributes)


def _changed(function: Function, change: EditFunction) -> Function:
    attributes = function.attributes
    match change:
        case changes.SetLinkage():
            return replace(function, linkage=change.detail)
        case changes.AddAttribute():
            attributes = with_attribute(attributes, change.attribute)
        case changes.DropAttribute():
            attributes = without_attribute(attributes, change.attribute)
        case changes.AddFeature():
            had = filter(None, (value_of(attributes, "target-features") or "").split(","))
            features = {feature[1:]: feature for feature in had}
            for feature in change.detail.split(","):
                if features.get(feature[1:]) != feature:  # The last word on a feature counts.
                    features.pop(feature[1:], None)
                    features[feature[1:]] = feature
            listed = ",".join(features.values())
            attributes = with_attribute(attributes, f'"target-features"="{listed}"')
    return replace(function, attributes=attributes)
