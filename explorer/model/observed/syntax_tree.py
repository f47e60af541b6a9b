"""What clang's syntax tree and preprocessor tell of the source of a unit."""

from dataclasses import dataclass
from typing import NamedTuple


class Place(NamedTuple):
    """A token, by its bytes in a file."""

    file: str
    offset: int
    length: int

    @property
    def end(self) -> int:
        return self.offset + self.length


class Token(NamedTuple):
    """A token from a macro is `used` where the macro is named, and `spelled` in its definition."""

    used: Place
    spelled: Place

    @property
    def is_from_macro(self) -> bool:
        return self.used != self.spelled


class Extent(NamedTuple):
    first: Token
    last: Token


@dataclass(frozen=True)
class Attribute:
    kind: str
    """clang's class for it, without `Attr`."""
    extent: Extent


@dataclass(frozen=True)
class Variable:
    """The only variable of a declaration statement, with `=` and an initialiser."""

    name: Token
    type: str
    """Without typedefs."""


@dataclass(frozen=True)
class Statement:
    kind: str
    extent: Extent
    is_in_block: bool
    parts: tuple[Extent, ...] = ()
    """For an `if`: its condition and its branches."""
    variable: Variable | None = None


@dataclass(frozen=True)
class Declaration:
    """One declaration of a function, or the definition of a class."""

    kind: str
    name: str
    symbol: str | None
    """A template has none."""
    id: str
    previous: str | None
    """The id of the declaration of the same function before it."""
    at: Token
    """Its name, or a lambda's `[`."""
    extent: Extent
    storage: str | None
    is_inline: bool
    """It says so itself."""
    is_implicit: bool
    is_definition: bool
    is_lambda: bool
    is_renumbered: bool
    """A `#line` directive says that it was generated from another file."""
    attributes: tuple[Attribute, ...]
    """Those that are written on this declaration."""
    statements: tuple[Statement, ...]
    """Outer ones first."""


class Macro(NamedTuple):
    name: str
    body: str | None
    """None for `#undef`."""
    takes_arguments: bool
    stretch: int
    line: int


class Stretch(NamedTuple):
    """Lines of one file that the preprocessor read in a row."""

    file: str
    first_line: int
    is_system: bool


@dataclass(frozen=True)
class Preprocessing:
    """The files and the macros of a unit, in the order in which they were read."""

    stretches: tuple[Stretch, ...]
    macros: tuple[Macro, ...]
