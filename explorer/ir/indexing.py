"""Indexes the functions and calls of textual IR, in the form in which LLVM prints it.

The engine has the compiler print every input first, so this is no general parser of IR.
"""

import re
from collections.abc import Iterator, Mapping

from explorer.ir.assembly import Assembly
from explorer.ir.debug_info import DebugInfo, PathOf, metadata_nodes
from explorer.ir.lexer import NAME, split_outside_brackets, symbol, with_empty_strings
from explorer.ir.module import Module
from explorer.ir.records import Call, CallKind, Function
from explorer.ir.syntax import CALL, CALLEE, FIRST_GLOBAL, headers

_ALIAS_OR_IFUNC = re.compile(rf"\n@({NAME}) = (?:[a-z_]+ ){{0,8}}?(?:alias|ifunc) ")
_ATTRIBUTE_GROUP = re.compile(r"\nattributes #(\d+) = \{(.*)\}")
_GROUP_REFERENCE = re.compile(r" #(\d+)")
_DEBUG_REFERENCE = re.compile(r" !dbg !(\d+)")
# Intrinsics that only inform the optimiser. Nobody wrote them as calls, so they are not sites.
_MARKERS = tuple(
    f"llvm.{name}"
    for name in (
        *("lifetime.", "dbg.", "assume", "expect", "invariant.", "is.constant", "objectsize"),
        *("experimental.noalias.", "pseudoprobe", "instrprof.", "sideeffect", "donothing"),
        *("launder.invariant", "strip.invariant", "var.annotation", "ptr.annotation", "fake.use"),
        *("threadlocal.address", "eh.typeid.for", "stacksave", "stackrestore", "fmuladd", "coro."),
        *("type.test", "public.type.test", "spv.named.boolean.spec.constant", "nvvm.reflect"),
    )
)

Positions = Mapping[str, list[tuple[int, int]]]
"""By function: the line and column of its definition, and then those of its calls."""


def read_module(assembly: Assembly, path_of: PathOf | None = None) -> Module:
    indexer = _Indexer(assembly._text, DebugInfo(metadata_nodes(assembly._text), path_of))
    return Module(assembly, indexer.functions, list(indexer.calls()), indexer.debug)


def read_functions(assembly: Assembly) -> Module:
    """The module without its calls and debug info, which take most of the time to index."""
    indexer = _Indexer(assembly._text, DebugInfo({}))
    return Module(assembly, indexer.functions, (), indexer.debug)


def written_positions(assembly: Assembly) -> Positions:
    """Where the functions and calls stand in IR as the user wrote it."""
    text, positions = assembly._text, {}
    line, counted_to = 1, 0
    for header, limit in headers(text):
        if header[1] == "define":
            # A body on one line, or with an indented brace, has no end that can be found.
            end = text.find("\n}", header.end(), limit)
            calls = _call_matches(text, header.end(), max(end, 0))
            found: list[tuple[int, int]] = []
            for offset in (header.start(), *(match.start(1) for match, _ in calls)):
                line += text.count("\n", counted_to, offset)
                counted_to = offset
                found.append((line, offset - text.rfind("\n", 0, offset)))
            positions[symbol(header[4])] = found
    return positions


def _call_matches(text: str, start: int, end: int) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    for match in CALL.finditer(text, start, end):
        target = CALLEE.match(match[1])
        if target and not (target[1] == "@" and target[2].startswith(_MARKERS)):
            yield match, target


class _Indexer:
    def __init__(self, text: str, debug: DebugInfo) -> None:
        self._text, self.debug = text, debug
        self._aliases = {symbol(name) for name in _ALIAS_OR_IFUNC.findall(text)}
        self._groups = {
            number: tuple(split_outside_brackets(group, " "))
            for number, group in _ATTRIBUTE_GROUP.findall(text)
        }
        functions = (self._function(header, limit) for header, limit in headers(text))
        self.functions = {function.symbol: function for function in functions}

    def calls(self) -> Iterator[Call]:
        for function in self.functions.values():
            for match, target in _call_matches(self._text, function.header[1], function.end):
                yield self._call(function.symbol, match, target)

    def _function(self, header: re.Match[str], limit: int) -> Function:
        defined, line = header[1] == "define", with_empty_strings(header[0])
        subprogram = _DEBUG_REFERENCE.search(line)
        end = self._body_end(header.end(), limit) if defined else header.end()
        return Function(
            symbol=symbol(header[4]),
            defined=defined,
            linkage=header[2] or "external",
            keywords=tuple(with_empty_strings(header[3]).split()),
            has_local_unnamed_addr=") local_unnamed_addr" in line,
            attributes=self._attributes(line),
            location=self.debug.function_location(subprogram[1]) if subprogram else None,
            subprogram=subprogram[1] if subprogram else None,
            blocks=self._text.count("\n\n", header.end(), end) + defined,
            header=header.span(),
            end=end,
        )

    def _body_end(self, start: int, limit: int) -> int:
        for closing in ("\n}\n", "\n\n; uselistorder"):
            if (at := self._text.find(closing, start, limit)) >= 0:
                limit = at
        return limit

    def _attributes(self, line: str) -> tuple[str, ...]:
        group = _GROUP_REFERENCE.search(line)
        return self._groups.get(group[1], ()) if group else ()

    def _call(self, caller: str, match: re.Match[str], target: re.Match[str]) -> Call:
        callee, kind = self._callee(target)
        tail = with_empty_strings(match[1][target.end() :])
        reference = _DEBUG_REFERENCE.search(tail)
        position = self.debug.call_position(reference[1]) if reference else None
        return Call(
            caller=caller,
            function=(position and position.function) or caller,
            callee=callee,
            kind=kind,
            location=position.location if position else None,
            attributes=self._attributes(tail),
            debug_node=reference[1] if reference else None,
            inlined_at=position.inlined_at if position else None,
            span=match.span(1),
        )

    def _callee(self, target: re.Match[str]) -> tuple[str | None, CallKind]:
        name, kind = None, CallKind.ASSEMBLY if target[3] else CallKind.INDIRECT
        if target[1] == "@":
            name = symbol(target[2])
            if name.startswith("llvm."):
                return name, CallKind.INTRINSIC
            if name in self._aliases:
                return name, CallKind.ALIAS
            kind = CallKind.DIRECT
        elif target[4] and (cast := FIRST_GLOBAL.match(target[0])):
            name, kind = symbol(cast[1]), CallKind.CAST
        # A call to a variable runs the bytes that it holds, which is as good as a call by pointer.
        return (name, kind) if name is None or name in self.functions else (None, CallKind.INDIRECT)
