"""Finds the functions that a module's constants hold, and those behind its aliases and ifuncs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from explorer.ir.lexer import NAME, UNTIL_GLOBAL, globals_in, split_outside_brackets, symbol
from explorer.ir.module import Module

_VARIABLE = re.compile(rf"\n@({NAME}) = (?:[\w()]+ ){{0,10}}?(constant|global) ([^\n@]*+@.*)")
_IFUNC = re.compile(rf"\n@({NAME}) = (?:[a-z_]+ ){{0,8}}?ifunc {UNTIL_GLOBAL}@({NAME})")
_STRUCT_TYPE = re.compile(rf"\n(%{NAME}) = type <?\{{(.*)")
_PADDING = re.compile(r"\[\d+ x i8\]")
_DEEPEST = 8

Field = tuple[str, int]
"""A struct type's name, and the index of one of its fields."""


class Variable(NamedTuple):
    is_constant: bool
    initialiser: str
    """With its type."""


class Constants:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._in_fields: dict[str, Mapping[Field, list[str]]] = {}

    @cached_property
    def _head(self) -> str:
        """The text before the first function, which has the types and the variables."""
        first = next(iter(self._module.functions.values()), None)
        return self._module._text[: first.header[0] if first else None]

    @cached_property
    def variables(self) -> Mapping[str, Variable]:
        """Those whose initialiser names a global."""
        return {
            symbol(name): Variable(kind == "constant", split_outside_brackets(rest, ",")[0])
            for name, kind, rest in _VARIABLE.findall(self._head)
        }

    @cached_property
    def resolvers(self) -> Mapping[str, str]:
        """Each ifunc's resolver."""
        return {symbol(name): symbol(resolver) for name, resolver in _IFUNC.findall(self._head)}

    def functions_in(self, variable: str) -> list[str]:
        known = self.variables.get(variable)
        return self._functions(known.initialiser) if known else []

    def in_field(self, field: Field, variable: str | None = None) -> list[str]:
        """The functions that initialisers put in this field: those of one variable, or of all."""
        if variable is None:
            return self._in_any_field.get(field, [])
        if variable not in self._in_fields:
            known = self.variables.get(variable)
            self._in_fields[variable] = self._by_field([known] if known else [])
        return self._in_fields[variable].get(field, [])

    @cached_property
    def _in_any_field(self) -> Mapping[Field, list[str]]:
        return self._by_field(list(self.variables.values()))

    def _by_field(self, variables: Sequence[Variable]) -> Mapping[Field, list[str]]:
        found = defaultdict(list)
        for variable in variables:
            if "{" in variable.initialiser and self._functions(variable.initialiser):
                for field, function in self._fields(variable.initialiser, _DEEPEST):
                    found[field].append(function)
        return found

    def _fields(self, constant: str, depth: int) -> Iterator[tuple[Field, str]]:
        words = split_outside_brackets(constant, " ")
        kind, value = words[0], words[-1]
        if not depth or "@" not in value or not value.startswith(("{", "<{", "[")):
            return
        items = split_outside_brackets(value.removeprefix("<"), ",", 1)
        # clang spells out a struct's padding, in a type without a name.
        owners = [kind] if kind.startswith("%") else []
        if kind.startswith("{"):
            items = [item for item in items if not _PADDING.match(item)]
            types = tuple(split_outside_brackets(item, " ")[0] for item in items)
            owners = self._by_layout.get(types, [])
        for index, item in enumerate(items):
            if item.endswith(("}", "]", "}>")):
                yield from self._fields(item, depth - 1)
            else:
                yield from (((o, index), f) for f in self._functions(item) for o in owners)

    @cached_property
    def _by_layout(self) -> Mapping[tuple[str, ...], list[str]]:
        found = defaultdict(list)
        for name, body in _STRUCT_TYPE.findall(self._head):
            found[tuple(split_outside_brackets(body, ","))].append(name)
        return {layout: names for layout, names in found.items() if len(names) == 1}

    def _functions(self, text: str) -> list[str]:
        return [name for name in globals_in(text) if name in self._module.functions]
