"""Writes the edits of one call in C, C++, CUDA and HIP: statement attributes and branch hints."""

import re
from collections.abc import Iterator

from explorer.experiments.patches.c_causes import call_by_name
from explorer.experiments.patches.c_macros import Macros
from explorer.experiments.patches.c_tokens import after_group, attribute_span, word_at, words
from explorer.experiments.patches.c_unit import ClangUnit
from explorer.experiments.patches.rewrite import OnlyByHand, Rewrite, Splice
from explorer.model import source_edits as edits
from explorer.model.observed.syntax_tree import Extent, Statement
from explorer.model.records import Site

FIRST_WITH_STATEMENT_ATTRIBUTES = 15
_SCALAR = re.compile(
    r"(?:(?:unsigned|signed|char|short|int|long|float|double|bool|_Bool|__int128) ?)+|[^(\[]*\*"
)
_WITH_A_BODY = ("IfStmt", "ForStmt", "CXXForRangeStmt", "WhileStmt", "DoStmt", "SwitchStmt")
_EXPECT = "__builtin_expect"
_UNLIKELY = re.compile(r"\[\[\s*(unlikely)")


def rewrites(unit: ClangUnit, site: Site, edit: edits.CallEdit) -> list[Rewrite]:
    if isinstance(edit, edits.CallByName):
        return [call_by_name(unit, site, edit)]
    if not (site.file and site.line):
        raise OnlyByHand("The call has no place in the source.")
    file = unit.path_of(site.file)
    unit.require_own(file, "The call")
    caller = unit.function(site.function).main
    unit.require_written(caller, "The call")
    call = _Call(unit, file, unit.files.offset_of(file, site.line, site.column or 1))
    around = [statement for statement in caller.statements if call.is_in(statement.extent)]
    if not around:
        raise OnlyByHand("The call is in no statement.")
    if isinstance(edit, edits.MarkCall):
        return [call.marked(around, edit.name)]
    return [call.made_likely(around)]


class _Call:
    def __init__(self, unit: ClangUnit, file: str, offset: int) -> None:
        self._file, self._text, self._offset = file, unit.files.text(file), offset
        self._macros: Macros = unit.macros_at(file, offset)

    def is_in(self, extent: Extent) -> bool:
        start, end = self._span(extent)
        return extent.first.used.file == self._file and start <= self._offset < end

    def marked(self, around: list[Statement], name: str) -> Rewrite:
        """The attribute reaches every call of a statement, and none of a declaration."""
        if self._macros.number("__clang_major__") < FIRST_WITH_STATEMENT_ATTRIBUTES:
            raise OnlyByHand("This clang has no attribute for one call.")
        start = around[-1].extent.first.used.offset
        # Of the statements that one macro makes, only the outermost starts where it is named.
        statement = next(own for own in around if own.extent.first.used.offset == start)
        attribute = f"[[clang::{name}]]"
        advice = f"Put `{attribute}` on the call's statement."
        first, last = (self._text.count("\n", 0, at) + 1 for at in self._span(statement.extent))
        lines = range(first, last + 1)
        if statement.kind != "DeclStmt":
            splice = Splice(self._file, start, start, f"{attribute} ")
            caveat = "It reaches the calls in its body too." * (statement.kind in _WITH_A_BODY)
            return Rewrite((splice,), advice, caveat, is_for_clang=True, lines=lines)
        variable = statement.variable
        if not (variable and statement.is_in_block and _SCALAR.fullmatch(variable.type)):
            raise OnlyByHand("The call is in a declaration.")
        own = variable.name.used
        is_deduced = any(
            w.text in ("auto", "__auto_type") for w in words(self._text, start, own.end)
        )
        if variable.name.is_from_macro or is_deduced or word_at(self._text, own.end).text != "=":
            raise OnlyByHand("The call is in a declaration.")
        line = self._text.rfind("\n", 0, start) + 1
        indent, gap = self._text[line:start], " "
        if not indent.strip():
            gap = ("\r\n" if self._text.endswith("\r\n", 0, line) else "\n") + indent
        text = f";{gap}{attribute} {self._text[own.offset : own.end]}"
        advice = f"Give this call a statement of its own, after `{attribute}`."
        splice = Splice(self._file, own.end, own.end, text)
        return Rewrite((splice,), advice, is_for_clang=True, lines=lines)

    def made_likely(self, around: list[Statement]) -> Rewrite:
        """Removes the hints that make the call unlikely, or else adds one to the nearest `if`."""
        branches = [
            (own.parts[0], side == 0, branch)
            for own in around
            for side, branch in enumerate(own.parts[1:])
            if self.is_in(branch) and not own.extent.first.is_from_macro
        ]
        # `?:` and `&&` branch within the call's own statement.
        tests = [self._span(test) for test, _, _ in branches]
        tests.append((around[-1].extent.first.used.offset, self._offset))
        hints = [splice for test in tests for splice in self._without_expectation(*test)]
        for _, _, branch in branches:
            if found := _UNLIKELY.match(self._text, branch.first.used.offset):
                hints.append(Splice(self._file, *attribute_span(self._text, found.start(1)), ""))
        if hints:
            return Rewrite(tuple(hints), "Remove the hint that this call's branch is unlikely.")
        if not branches:
            raise OnlyByHand("No `if` leads to the call.")
        condition, is_then, _ = branches[-1]
        start, end = self._span(condition)
        splices = (
            Splice(self._file, start, start, f"{_EXPECT}(!!("),
            Splice(self._file, end, end, f"), {int(is_then)})"),
        )
        return Rewrite(splices, f"Mark this call's branch as likely, with `{_EXPECT}`.")

    def _without_expectation(self, start: int, end: int) -> Iterator[Splice]:
        text = self._text
        for word in words(text, start, end):
            close = after_group(text, word.end, "(")
            if not word.end < close <= end or _EXPECT not in (word.text, *self._inside(word.text)):
                continue
            inner = text[word_at(text, word.end).end : close - 1]
            inner = inner.rpartition(",")[0] if word.text == _EXPECT else inner
            is_whole = (word.start, close) == (start, end) or inner.isidentifier()
            yield Splice(self._file, word.start, close, inner if is_whole else f"({inner})")
            return

    def _inside(self, macro: str) -> list[str]:
        """The words of a macro, and of the macros that it uses."""
        own = [word.text for word in words(self._macros.body(macro))]
        return [*own, *(word.text for name in own for word in words(self._macros.body(name)))]

    def _span(self, extent: Extent) -> tuple[int, int]:
        last = extent.last
        end = after_group(self._text, last.used.end, "(") if last.is_from_macro else last.used.end
        return extent.first.used.offset, end
