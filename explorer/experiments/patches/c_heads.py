"""`Head`: the specifiers before a function's name, and how its project would add to them."""

import re
from collections.abc import Iterator
from functools import cached_property

from explorer.experiments.patches.c_macros import INLINE, Specifiers
from explorer.experiments.patches.c_tokens import (
    GNU,
    Word,
    after_group,
    after_template_heads,
    attribute_span,
    with_space,
    word_at,
    words,
)
from explorer.experiments.patches.c_unit import ClangUnit
from explorer.experiments.patches.rewrite import OnlyByHand, Splice
from explorer.model.observed.syntax_tree import Attribute, Declaration, Place

_CXX11, _C23 = 201103, 202311
_OF_CLANG = ("optnone", "minsize", "no_builtin", "no_sanitize", "nomerge")
_KINDS = {"optnone": "optimizenone"}
_OF_MSVC = {"noinline": "__declspec(noinline)", "dllimport": "__declspec(dllimport)"}
_DEFINE = re.compile(r"[ \t]*#[ \t]*define[ \t]+(\w+)(?:\([^)]*\))?")


class Head:
    def __init__(self, unit: ClangUnit, declaration: Declaration, what: str) -> None:
        unit.require_written(declaration, what)
        self._unit, self.declaration, self._what = unit, declaration, what
        self.macros = unit.macros_at(*declaration.at.used[:2])
        self.is_cxx = "__cplusplus" in self.macros
        first, self._name = self._written_at()
        self.file, self.text = first.file, unit.files.text(first.file)
        unit.require_own(self.file, what)
        self.start = self._after_prefixes(first.offset)

    @cached_property
    def words(self) -> list[Word]:
        return list(words(self.text, self.start, self._name))

    @cached_property
    def specifiers(self) -> dict[Word, Specifiers]:
        """`static`, `inline`, and the macros that hold only such."""
        found = {
            word: self.macros.specifiers(word.text)
            for word in self.words
            if word.text in ("static", "__forceinline", *INLINE) or word.text in self.macros
        }
        return {word: own for word, own in found.items() if own}

    @property
    def inline(self) -> str:
        """The keyword, which C89 lacks."""
        return "inline" if self.is_cxx or "__STDC_VERSION__" in self.macros else "__inline__"

    def says(self, keyword: str) -> bool:
        expanded = (own.text for w in self.words for own in words(self.macros.expanded(w.text)))
        return keyword in expanded

    def prefixed(self, text: str) -> Splice:
        return Splice(self.file, self.start, self.start, f"{text} ")

    def after_storage(self, text: str) -> Splice:
        """Inserts a keyword after any leading attributes, `static` and `extern`."""
        at = self.start
        while (word := word_at(self.text, at)).start < self._name:
            if word.text in GNU or word.text == "[":
                opening, start = ("[", at) if word.text == "[" else ("(", word.end)
                at = max(after_group(self.text, start, opening), word.end)
            elif word.text in ("static", "extern", "friend", "virtual"):
                at = word.end
            else:
                break
        at = word_at(self.text, at).start if word.start <= self._name else self.start
        return Splice(self.file, at, at, f"{text} ")

    def replaced(self, word: Word, text: str) -> Splice:
        span = (word.start, word.end) if text else with_space(self.text, word.start, word.end)
        return Splice(self.file, *span, text)

    def spelled(self, name: str, arguments: str = "") -> str:
        """An attribute as this file, or else its language standard, would have it."""
        attribute = f"{name}({arguments})" if arguments else name
        if "_MSC_VER" in self.macros and name in _OF_MSVC:
            return _OF_MSVC[name]
        is_for_gpu = "__CUDA__" in self.macros or "__HIP__" in self.macros
        if is_for_gpu and name == "noinline" and not self.declaration.is_lambda:
            return "__noinline__"  # A keyword of clang's, where no header makes it a macro.
        number = self.macros.number
        is_standard = number("__cplusplus") >= _CXX11 or number("__STDC_VERSION__") >= _C23
        is_usual = "[[gnu::" in self.text or "__attribute__" not in self.text
        # A standard attribute must come first, and a macro before it may stand for anything.
        before = self.text[: self.start].rstrip(" \t")
        is_first = not re.match(r"[\w)]", before[-1:]) and not self.declaration.is_lambda
        is_first &= all(self._is_standard(own) for own in self.declaration.attributes)
        if is_standard and is_usual and is_first and name not in ("dllimport", "dllexport"):
            return f"[[{'clang' if name in _OF_CLANG else 'gnu'}::{attribute}]]"
        return f"__attribute__(({attribute}))"

    def attributes(self, name: str) -> list[Attribute]:
        return attributes_of(self.declaration, name)

    def without(self, attribute: Attribute) -> Splice:
        """Removes an attribute. A macro that brings it gives way to what else it holds."""
        first = attribute.extent.first
        file, text = first.used.file, self._unit.files.text(first.used.file)
        word = word_at(text, first.used.offset)
        if first.used == self.declaration.at.used:  # One macro makes the whole function.
            self._unit.require_own(file := first.spelled.file, self._what)
            text, word = self._unit.files.text(file), Word("", first.spelled.offset, 0)
        if not word.text or not first.is_from_macro:
            if word.text == "__forceinline":
                return Splice(file, word.start, word.end, self.inline)
            if text[: word.start].rpartition("\n")[2].lstrip().startswith("#pragma"):
                raise OnlyByHand(f"A pragma gives {self._what} that attribute.")
            return Splice(file, *attribute_span(text, word.start), "")
        if self.macros.takes_arguments(word.text):
            return Splice(file, *with_space(text, word.start, after_group(text, word.end, "(")), "")
        if own := self.macros.specifiers(word.text):
            kept = (("static", "static"), ("inline", self.inline))
            others = sorted(own.says - {"static", "inline"})
            rest = [
                *(f"__attribute__(({name}))" for name in others if not _is_kind(attribute, name)),
                *(keyword for said, keyword in kept if said in own.says),
            ]
            return self.replaced(word, " ".join(rest))
        body = self.macros.expanded(word.text)
        for inner in words(body):
            if _is_kind(attribute, inner.text):
                scope = re.search(r"\w+\s*::\s*\Z", body[: inner.start])
                start, end = attribute_span(body, scope.start() if scope else inner.start)
                return self.replaced(word, (body[:start] + body[end:]).strip())
        raise OnlyByHand(f"{word.text} gives {self._what} that attribute.")

    def without_keyword(self, keyword: str) -> Iterator[Splice]:
        for word, own in self.specifiers.items():
            if keyword in own.says:
                body = self.macros.expanded(word.text)
                kept = re.sub(rf"\b_*{keyword}_*\b\s*", "", body).strip()
                yield self.replaced(word, kept)

    def after_parameters(self, text: str) -> Splice:
        """Inserts an attribute where a lambda takes it."""
        at = after_group(self.text, after_group(self.text, self._name, "["), "<")
        end = after_group(self.text, at, "(")
        return Splice(self.file, end, end, f"{'()' if end == at else ''} {text}")

    def _is_standard(self, attribute: Attribute) -> bool:
        place = attribute.extent.first.used
        before = self._unit.files.text(place.file)[max(place.offset - 40, 0) : place.offset]
        is_keyword = attribute.kind in ("Override", "Final")
        return is_keyword or before.rstrip().endswith("[[")

    def _written_at(self) -> tuple[Place, int]:
        """Its first token and the offset of its name, in a macro's definition if that makes it."""
        own = self.declaration
        first, last = own.extent
        if own.is_lambda:
            return own.at.spelled, own.at.spelled.offset
        if first.used != own.at.used or not own.at.is_from_macro:
            return first.used, own.at.used.offset
        text = self._unit.files.text(first.spelled.file)
        start = _logical_line(text, first.spelled.offset)
        define = _DEFINE.match(text, start)
        is_in_body = last.spelled.file == first.spelled.file and start == _logical_line(
            text, last.spelled.offset
        )
        if define and is_in_body:
            used = word_at(self._unit.files.text(first.used.file), first.used.offset).text
            # Before the macro's name, an edit reaches only the first thing that it declares.
            if define[1] != used or word_at(text, define.end()).start != first.spelled.offset:
                return first.spelled, text.find("(", first.spelled.offset)
        if not define and own.at.spelled.file == first.spelled.file and is_in_body:
            return first.spelled, own.at.spelled.offset  # It is all in a macro's argument.
        return first.used, first.used.offset

    def _after_prefixes(self, start: int) -> int:
        """Skips what must stay first: template heads, and macros for those or for `extern "C"`."""
        while (
            word := word_at(self.text, after_template_heads(self.text, start))
        ).end <= self._name:
            body = self.macros.expanded(self.macros.body(word.text))
            if not re.match(r'extern\s*"|template\b', body):
                break
            has_arguments = self.macros.takes_arguments(word.text)
            start = after_group(self.text, word.end, "(") if has_arguments else word.end
        return word.start


def attributes_of(declaration: Declaration, name: str) -> list[Attribute]:
    return [own for own in declaration.attributes if _is_kind(own, name)]


def _is_kind(attribute: Attribute, name: str) -> bool:
    plain = name.replace("_", "")
    return attribute.kind.lower() == _KINDS.get(plain, plain)


def _logical_line(text: str, offset: int) -> int:
    """The start of the line, or of the first of those that backslashes join to it."""
    start = text.rfind("\n", 0, offset) + 1
    while text.endswith(("\\\n", "\\\r\n"), 0, start):
        start = text.rfind("\n", 0, start - 1) + 1
    return start
