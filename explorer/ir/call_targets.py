"""Follows an indirect call's pointer back through unoptimised IR, to the functions it can hold."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property

from explorer.ir.constants import Constants, Field
from explorer.ir.lexer import NAME, globals_in, split_outside_brackets, symbol
from explorer.ir.local_values import Definition, LocalValues, called_value, value_of
from explorer.ir.module import Module
from explorer.ir.records import LOCAL_LINKAGES, Call, CallKind
from explorer.ir.syntax import signature
from explorer.model.observed.call_targets import CallTargets, Route

_STORE_OF_GLOBAL = re.compile(rf"\n  store [^@\n]*+@({NAME}),")
_INCOMING = re.compile(r"\[ (.+?), %[^\]]+ \]")
_UNKNOWN, _NOTHING = CallTargets(), CallTargets(Route.CHOICE, is_complete=True)
_DEEPEST = 24


class TargetFinder:
    """`uses` is the module's `use_counts`."""

    def __init__(self, module: Module, uses: Mapping[str, int]) -> None:
        self._module, self._uses, self._constants = module, uses, Constants(module)
        self._values = cache(lambda name: LocalValues(module, module.functions[name]))
        self._known: dict[tuple[str, str], CallTargets] = {}

    def targets(self, call: Call) -> CallTargets:
        if call.kind is CallKind.ALIAS:
            return self._behind(call.callee or "")
        pointer, arguments = called_value(self._module, call)
        if pointer is None:
            return _UNKNOWN
        values = self._values(call.caller)
        if route := _virtual(values, pointer, list(map(value_of, arguments))):
            return CallTargets(route)
        found = self._value(values, pointer, _DEEPEST)
        if found.route in (Route.TABLE, Route.VARIABLE):  # A struct's other fields are in it too.
            types = [split_outside_brackets(argument, " ")[0] for argument in arguments]
            fitting = tuple(name for name in found.functions if self._parameters(name) == types)
            found = replace(found, functions=fitting or found.functions)
        return found if found.functions or found.route is not Route.CHOICE else _UNKNOWN

    def _behind(self, name: str) -> CallTargets:
        resolvers, functions = self._constants.resolvers, self._module.functions
        name = name if name in resolvers else self._aliases.get(name, name)
        if name not in resolvers:
            return CallTargets(Route.ALIAS, (name,) if name in functions else ())
        resolver = functions.get(resolvers[name])
        named = self._module.globals_in_function(resolver) if resolver else ()
        called = {call.callee for call in self._module.calls if call.caller == resolvers[name]}
        versions = [
            functions[n] for n in dict.fromkeys(named) if n in functions and n not in called
        ]
        versions = [own for own in versions if own is not resolver]
        route = Route.IFUNC
        if resolvers[name].endswith(".resolver"):
            is_cloned = any(re.search(r"\.default\.\d+$", own.symbol) for own in versions)
            places = {own.location for own in versions}
            is_cloned |= len(places) == 1 and None not in places
            route = Route.CLONES if is_cloned else Route.VERSIONS
        return CallTargets(route, tuple(own.symbol for own in versions), through=resolvers[name])

    def _value(self, values: LocalValues, value: str, depth: int) -> CallTargets:
        key = (values.function.symbol, value := values.uncast(value))
        if key not in self._known:
            self._known[key] = _UNKNOWN  # For a value that leads back to itself.
            if depth:
                self._known[key] = self._made(values, value, depth - 1)
        return self._known[key]

    def _made(self, values: LocalValues, value: str, depth: int) -> CallTargets:
        if value.startswith("@"):
            name = symbol(value[1:])
            is_function = name in self._module.functions
            return replace(_NOTHING, functions=(name,)) if is_function else _UNKNOWN
        if value in ("null", "undef", "poison"):
            return _NOTHING
        if value in values.parameters:
            return self._passed(values, values.parameters.index(value), depth)
        made = values.definition(value)
        if made.opcode == "load":
            return self._held(values, _address(values, made), depth)
        if made.opcode == "select":
            return _either(self._value(values, value_of(o), depth) for o in made.operands[1:3])
        if made.opcode == "phi":
            incoming = _INCOMING.findall(made.text)
            return _either(self._value(values, value_of(own), depth) for own in incoming)
        return _UNKNOWN

    def _passed(self, values: LocalValues, index: int, depth: int) -> CallTargets:
        function = values.function
        calls = self._calls_to.get(function.symbol, [])
        given = ((call, called_value(self._module, call)[1]) for call in calls)
        found = _either(
            self._value(self._values(call.caller), value_of(arguments[index]), depth)
            if index < len(arguments)
            else _UNKNOWN
            for call, arguments in given
        )
        is_closed = function.linkage in LOCAL_LINKAGES and self._uses[function.symbol] == len(calls)
        return CallTargets(Route.PARAMETER, found.functions, found.is_complete and is_closed)

    def _held(self, values: LocalValues, address: str, depth: int) -> CallTargets:
        """What a load from this address can give."""
        made, base = values.definition(address), _base(values, address)
        if made.opcode == "alloca":
            stored = values.stores.get(address, ())
            found = _either(self._value(values, value, depth) for value in stored)
            return replace(found, is_complete=False) if values.escapes(address) else found
        name = symbol(base[1:]) if base.startswith("@") else None
        variable = self._constants.variables.get(name or "")
        is_fixed = variable is not None and variable.is_constant
        if field := _field(made):
            if is_fixed and (own := self._constants.in_field(field, name)):
                return CallTargets(Route.TABLE, _distinct(own), True, name)
            if not is_fixed:
                set_to = [*self._constants.in_field(field), *self._stored.get(field, ())]
                return CallTargets(Route.FIELD, _distinct(set_to))
        if name:
            held = [*self._constants.functions_in(name), *self._stored.get(name, ())]
            route = Route.VARIABLE if base == address and not is_fixed else Route.TABLE
            return CallTargets(route, _distinct(held), is_fixed and bool(held), name)
        if values.definition(base).opcode == "alloca":
            copied = globals_in(values.copied_into(base))
            held = [own for source in copied for own in self._constants.functions_in(source)]
            return CallTargets(Route.TABLE, _distinct(held)) if held else _UNKNOWN
        return _UNKNOWN

    @cached_property
    def _stored(self) -> Mapping[Field | str, list[str]]:
        """The functions that the module's code stores in each struct field and each variable."""
        found: dict[Field | str, list[str]] = defaultdict(list)
        functions, text = self._module.functions, self._module._text
        for function in self._module.definitions:
            stored = _STORE_OF_GLOBAL.findall(text, function.header[1], function.end)
            if not any(symbol(name) in functions for name in stored):
                continue
            values = self._values(function.symbol)
            for address, own in values.stores.items():
                names = [symbol(value[1:]) for value in own if value.startswith("@")]
                base, field = _base(values, address), _field(values.definition(address))
                if place := field or (base.startswith("@") and symbol(base[1:])):
                    found[place] += (name for name in names if name in functions)
        return found

    @cached_property
    def _calls_to(self) -> Mapping[str | None, list[Call]]:
        found = defaultdict(list)
        for call in self._module.calls:
            found[call.callee].append(call)
        return found

    @cached_property
    def _aliases(self) -> Mapping[str, str]:
        return self._module.aliases()

    def _parameters(self, name: str) -> list[str]:
        return signature(self._module._text[slice(*self._module.functions[name].header)])[1]


def _virtual(values: LocalValues, pointer: str, arguments: list[str]) -> Route | None:
    """clang loads the vtable from the very value that it passes as `this`, first or after `sret`.
    rustc marks the load from a vtable as invariant."""
    load = values.definition(values.uncast(pointer))
    if load.opcode != "load":
        return None
    slot = values.definition(table := _address(values, load))
    if slot.opcode == "getelementptr":
        table = values.uncast(value_of(slot.operands[1]))
    if "!invariant.load" in load.text and "!nonnull" in load.text:
        return Route.VIRTUAL
    vtable = values.definition(table)
    instance = _address(values, vtable) if vtable.opcode == "load" else None
    if not instance or instance[0] != "%" or instance not in map(values.uncast, arguments[:2]):
        return None
    # `this` is loaded once, by the prologue, which has no source location.
    origin = values.definition(_base(values, instance))
    if origin.opcode == "load" and "!dbg" in load.text and "!dbg" not in origin.text:
        return Route.VIRTUAL_ON_THIS
    return Route.VIRTUAL


def _address(values: LocalValues, load: Definition) -> str:
    return values.uncast(value_of(load.operands[1]))


def _base(values: LocalValues, address: str) -> str:
    """The object that an address points into."""
    for _ in range(_DEEPEST):
        if (made := values.definition(address)).opcode != "getelementptr":
            break
        address = values.uncast(value_of(made.operands[1]))
    return address


def _field(address: Definition) -> Field | None:
    if address.opcode != "getelementptr":
        return None
    kind, _, *indices = (value_of(o) for o in address.operands if not o.startswith("!"))
    is_field = kind.startswith("%") and len(indices) == 2 and indices[1].isdigit()
    return (kind, int(indices[1])) if is_field else None


def _either(ways: Iterable[CallTargets]) -> CallTargets:
    """The targets of a value that comes by one of these ways."""
    ways = list(ways)
    others = {(way.route, way.through) for way in ways if way.route is not Route.CHOICE}
    route, through = others.pop() if len(others) == 1 else (Route.POINTER, None)
    return CallTargets(
        Route.CHOICE if all(way.route is Route.CHOICE for way in ways) else route,
        _distinct(function for way in ways for function in way.functions),
        all(way.is_complete for way in ways),
        through,
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
