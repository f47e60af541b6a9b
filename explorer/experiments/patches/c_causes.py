"""Writes the edits of C and C++ that go beyond a function's head: its body, and how it calls."""

from explorer.analysis.names.symbols import name_of
from explorer.experiments.patches.c_heads import Head
from explorer.experiments.patches.c_tokens import after_group, word_at, words
from explorer.experiments.patches.c_unit import ClangUnit, Function
from explorer.experiments.patches.rewrite import OnlyByHand, Rewrite, Splice
from explorer.model import source_edits as edits
from explorer.model.observed.syntax_tree import Declaration
from explorer.model.records import Site

_BODY_STARTS = ("{", ":", "try")
_NOT_PLAIN = "The call is not written as `f(...)` or `(c ? f : g)(...)`."


def definition_of(unit: ClangUnit, function: Function) -> Declaration | None:
    """For Windows, clang may leave a template's body unparsed, and so out of the tree."""
    for own in function.declarations:
        last = own.extent.last.used
        if own.is_definition or word_at(unit.files.text(last.file), last.end).text in _BODY_STARTS:
            return own
    return None


def inline_template(unit: ClangUnit, edit: edits.InlineTemplate) -> Rewrite:
    function = unit.function(edit.symbol)
    if (definition := definition_of(unit, function)) is None:
        raise OnlyByHand(f"The definition of {function.name} is not in this unit.")
    head = Head(unit, definition, function.name)
    return Rewrite((head.after_storage(head.inline),))


def start_body_with(unit: ClangUnit, edit: edits.StartBodyWith) -> Rewrite:
    function = unit.function(edit.symbol)
    main = function.main
    unit.require_written(main, function.name)
    last = main.extent.last
    text, opened = unit.files.text(last.used.file), list[int]()
    for word in words(text, main.at.used.offset, last.used.offset):
        if word.text == "{":
            opened.append(word.end)
        elif word.text == "}" and opened:
            opened.pop()
    if last.is_from_macro or len(opened) != 1:
        raise OnlyByHand(f"A macro makes the body of {function.name}.")
    (start,) = opened
    newline = "\r\n" if "\r\n" in text else "\n"
    rest, *_ = text[start:].partition("\n")
    if not word_at(rest, 0).text and "/*" not in rest:
        start += len(rest.removesuffix("\r"))
        return Rewrite((Splice(last.used.file, start, start, newline + edit.directive),))
    return Rewrite((Splice(last.used.file, start, start, f"{newline}{edit.directive}{newline} "),))


def call_by_name(unit: ClangUnit, site: Site, edit: edits.CallByName) -> Rewrite:
    if not (site.file and site.line and site.column):
        raise OnlyByHand("The call has no place in the source.")
    file = unit.path_of(site.file)
    unit.require_own(file, "The call")
    text, start = unit.files.text(file), unit.files.offset_of(file, site.line, site.column)
    first = word_at(text, start)
    called = max(after_group(text, start, "("), first.end)
    end = after_group(text, called, "(")
    inside = [word for word in words(text, start, called) if word.text not in "(*)"]
    if end == called or not inside or text[:start].rstrip().endswith((".", "->")):
        raise OnlyByHand(_NOT_PLAIN)
    arguments, names = text[called:end], [name_of(target).path[-1] for target in edit.targets]
    if len(inside) == 1 and (site.callee or not inside[0].text.isupper()):
        pointer, (*tested, last) = inside[0].text, names
        tests = "".join(f"{pointer} == {name} ? {name}{arguments} : " for name in tested)
        new = f"({tests}{last}{arguments})" if tests else last + arguments
        return Rewrite((Splice(file, start, end, new),))
    # Each arm of the conditions gets the arguments. An arm ends before a `:` or at the end.
    body = list(words(text, first.end, called))
    arms = [
        (before, word)
        for before, word, after in zip([first, *body], body, body[1:], strict=False)
        if word.text in names and after.text in (":", ")") and before.text in ("?", ":", "&", "::")
    ]
    if {word.text for _, word in arms} != set(names):
        raise OnlyByHand(_NOT_PLAIN)
    return Rewrite(
        (
            *(Splice(file, own.start, own.end, "") for own, _ in arms if own.text == "&"),
            *(Splice(file, word.end, word.end, arguments) for _, word in arms),
            Splice(file, called, end, ""),
        )
    )
