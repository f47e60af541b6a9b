"""Applies the changes that edit a function or a call, such as `add=` and `force=`, to a module."""

from collections.abc import Sequence

from explorer.ir.edits.editor import Editor
from explorer.ir.records import Function
from explorer.model import changes
from explorer.model.attributes import value_of, with_attribute, without_attribute
from explorer.model.changes import Edit, EditFunction
from explorer.model.errors import Notice

# A statement can have these of its own. The others are on a call because its callee has them.
_OF_THE_CALL = ("noinline", "alwaysinline", "nomerge")
_ON_THE_CALL = {changes.Force: "alwaysinline", changes.Forbid: "noinline"}


def apply_edits(editor: Editor, edits: Sequence[Edit], name: str) -> list[Notice]:
    """Makes the edits, and returns a notice for each that found nothing to change."""
    return [
        Notice(name, f"{edit.change} changes nothing: {why}")
        for edit in edits
        if (why := _apply(editor, edit))
    ]


def add_to_call(editor: Editor, index: int, attribute: str) -> None:
    editor.set_call_attributes(index, with_attribute(editor.calls[index].attributes, attribute))


def _apply(editor: Editor, edit: Edit) -> str | None:
    """Makes one edit. If it changed nothing, returns why."""
    change = edit.change
    if isinstance(change, changes.MakeLikely):
        weighted = [editor.make_likely(index) for index in edit.calls]
        return None if any(weighted) else "no branch of its function decides whether the call runs"
    before = dict(editor.functions), list(editor.calls)
    if isinstance(change, EditFunction):
        for symbol in edit.symbols:
            _edit_function(editor, editor.functions[symbol], change)
    else:
        for index in edit.calls:
            add_to_call(editor, index, _ON_THE_CALL[type(change)])
    if isinstance(change, changes.DropAttribute) and change.attribute not in _OF_THE_CALL:
        for index, call in enumerate(editor.calls):
            if call.callee in edit.symbols:
                kept = without_attribute(call.attributes, change.attribute)
                editor.set_call_attributes(index, kept)
    return "it is so already" if before == (editor.functions, editor.calls) else None


def _edit_function(editor: Editor, function: Function, change: EditFunction) -> None:
    symbol, attributes = function.symbol, function.attributes
    match change:
        case changes.SetLinkage():
            # A linkage that is set also rules out that a shared library's function is interposed.
            if function.linkage != change.detail or not function.is_dso_local:
                editor.set_linkage(symbol, change.detail)
        case changes.AddAttribute():
            editor.set_attributes(symbol, with_attribute(attributes, change.attribute))
        case changes.DropAttribute():
            editor.set_attributes(symbol, without_attribute(attributes, change.attribute))
        case changes.AddFeature():
            editor.set_attributes(symbol, _with_features(attributes, change.detail.split(",")))
        case _:
            raise TypeError(f"no edit of IR is known for {change}")


def _with_features(attributes: Sequence[str], added: Sequence[str]) -> tuple[str, ...]:
    had = filter(None, (value_of(attributes, "target-features") or "").split(","))
    features = {feature[1:]: feature for feature in had}
    for feature in added:
        if features.get(feature[1:]) != feature:  # The last word on a feature counts.
            features.pop(feature[1:], None)
            features[feature[1:]] = feature
    return with_attribute(attributes, f'"target-features"="{",".join(features.values())}"')
