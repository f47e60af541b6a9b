"""Edits of the user's source, said in terms of functions and calls and not of text.

`experiments/patches/patcher.py` turns them into a patch.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SourceEdit:
    pass


@dataclass(frozen=True)
class FunctionEdit(SourceEdit):
    """An edit of the declarations behind a symbol. For an instance, those of its template."""

    symbol: str
    unit: str | None = field(default=None, kw_only=True)
    """Tells private functions of one name apart."""


@dataclass(frozen=True)
class GiveAttribute(FunctionEdit):
    """Adds an attribute, and removes those that contradict it."""

    name: str
    """As GCC spells it, such as `always_inline`, in every language."""
    arguments: str = ""
    """The text between its parentheses, with any quotes."""


@dataclass(frozen=True)
class RemoveAttribute(FunctionEdit):
    name: str


@dataclass(frozen=True)
class AddTargetFeatures(FunctionEdit):
    features: str
    """As the `target` attribute takes them: `avx2,bmi2`."""


class MakeInline(FunctionEdit):
    """Adds the language's inline hint."""


class RemoveInline(FunctionEdit):
    pass


class MakeStatic(FunctionEdit):
    pass


class RemoveStatic(FunctionEdit):
    pass


class PreventInterposition(FunctionEdit):
    """Removes `weak`, or else gives hidden visibility."""


class InlineTemplate(FunctionEdit):
    """Marks the template behind an instance `inline`, where this unit does not instantiate it."""


@dataclass(frozen=True)
class StartBodyWith(FunctionEdit):
    directive: str


@dataclass(frozen=True)
class CallEdit(SourceEdit):
    site: str
    """The site's id."""


@dataclass(frozen=True)
class MarkCall(CallEdit):
    """Puts a statement attribute on the call: `always_inline` or `noinline`."""

    name: str


@dataclass(frozen=True)
class CallByName(CallEdit):
    """Turns a call through a pointer or an alias into direct calls."""

    targets: tuple[str, ...]


class MakeCallLikely(CallEdit):
    """Marks the branches that lead to the call as likely."""


@dataclass(frozen=True)
class ReplaceText(SourceEdit):
    """Replaces text that stands once on a line. It is for what is no function and no call."""

    unit: str
    file: str
    """As the unit's debug info names it."""
    line: int
    old: str
    new: str
