"""Indexes the functions and calls of textual IR, in the form in which LLVM prints it.

The engine has the compiler print every input first, so this is no general parser of IR.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from operator import attrgetter

from explorer.ir.control_flow import ControlFlow
from explorer.ir.debug_info import DebugInfo, metadata_nodes
from explorer.ir.lexer import (
    NAME,
    UNTIL_GLOBAL,
    closing_bracket,
    split_outside_brackets,
    symbol,
)
from explorer.ir.module import BlockPlace, Call, CallKind, Function, Module

_LINKAGES = (
    "private|internal|available_externally|linkonce_odr|linkonce|weak_odr|weak|common|extern_weak"
)
_HEADER = re.compile(
    rf"^(define|declare)(?> ![\w.]+ !\d+)*+(?: ({_LINKAGES})\b)?{UNTIL_GLOBAL}@({NAME})\((.*)",
    re.MULTILINE,
)
_VISIBILITY = re.compile(
    rf"define ((?:(?:{_LINKAGES}|dso_local|dso_preemptable|hidden|protected|dll..port) )*)"
)
_AFTER_ARGUMENTS = re.compile(r"(?: (?:local_)?unnamed_addr)?(?: addrspace\(\d+\))?((?: #\d+)?)")
_ALIAS = re.compile(rf"\n@({NAME}) = (?:[a-z_]+ ){{0,8}}?(?:alias|ifunc) ")
_ATTRIBUTE_GROUP = re.compile(r"\nattributes #(\d+) = \{(.*)\}")
_GROUP_REFERENCE = re.compile(r" #(\d+)")
_DEBUG_REFERENCE = re.compile(r" !dbg !(\d+)")
_QUOTED = re.compile(r'"[^"]*+"')

# An invoke or a callbr goes on with its destinations in a second line.
_CALL = re.compile(
    rf"\n[ \t]*+(?:%{NAME} *= *)?(?:(?:must|no)?tail +)?"
    r"((?:call|invoke|callbr) [^\n]*+(?:\n +to label [^\n]*+)?)"
)
_CALLEE = re.compile(
    rf'(?:"[^"]*+"|[^"])*?(?:([@%])({NAME})\(| (asm) |(\)\()| (?:null|undef|poison)\()'
)
_GLOBAL_OR_SKIPPED = re.compile(rf'@({NAME})|"[^"\n]*+"|;.*|\n *uselistorder.*')
_FIRST_GLOBAL = re.compile(rf"{UNTIL_GLOBAL}@({NAME})")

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


def read_module(text: str) -> Module:
    reader = _Reader(text)
    for header, limit in _headers(text):
        reader.read_function(header, limit)
    has_debug_info = any(item.defined and item.location for item in reader.functions.values())
    # A call to a variable runs the bytes that it holds, which is as good as a call by pointer.
    calls = [
        replace(call, callee=None, kind=CallKind.INDIRECT)
        if call.kind in (CallKind.DIRECT, CallKind.CAST) and call.callee not in reader.functions
        else call
        for call in reader.calls
    ]
    debug = reader.debug
    return Module(text, reader.functions, calls, debug.nodes, has_debug_info, debug.directory())


def call_places(module: Module) -> list[BlockPlace]:
    """For each call. It takes half as long as reading the module, and few need it."""
    places = []
    for caller, calls in groupby(module.calls, attrgetter("caller")):
        start = module.functions[caller].header[1]
        blocks = body_blocks(module.text, start)
        flow = ControlFlow(blocks)
        starts = list(accumulate((len(block) + 2 for block in blocks), initial=start + 1))
        for call in calls:
            at = call.span[0]
            block = min(bisect(starts, at), len(blocks)) - 1
            places.append(flow.place(block, invoke=module.text.startswith("invoke", at)))
    return places


def symbol_uses(text: str) -> Counter[str]:
    """How often each global is named, besides where it is declared."""
    names = Counter(_GLOBAL_OR_SKIPPED.findall(text))
    return Counter({symbol(name): count - 1 for name, count in names.items() if name})


def written_positions(text: str) -> dict[str, list[tuple[int, int]]]:
    """For IR as the user wrote it: the line and column of each definition, then of its calls."""
    positions: dict[str, list[tuple[int, int]]] = {}
    line, counted_to = 1, 0
    for header, limit in _headers(text):
        if header[1] == "define":
            # A body on one line, or with an indented brace, has no end that can be found.
            end = text.find("\n}", header.end(), limit)
            calls = _call_matches(text, header.end(), max(end, 0))
            found = positions[symbol(header[3])] = []
            for offset in (header.start(), *(match.start(1) for match, _ in calls)):
                line += text.count("\n", counted_to, offset)
                counted_to = offset
                found.append((line, offset - text.rfind("\n", 0, offset)))
    return positions


def definitions(text: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
    """Each symbol, with where its header starts and ends, and where its body ends."""
    for header in _HEADER.finditer(text):
        if header[1] == "define":
            yield symbol(header[3]), (*header.span(), text.find("\n}\n", header.end()))


def without_use_order(text: str) -> str:
    """Those directives count each value's uses, so they cannot outlast an edit that removes one."""
    return re.sub(r"\n+; uselistorder directives|\n *uselistorder.*", "", text)


def aliases(text: str) -> dict[str, str]:
    """The function behind each alias."""
    found = re.findall(rf"\n@({NAME}) = (?:[a-z_]+ ){{0,8}}?alias {UNTIL_GLOBAL}@({NAME})", text)
    return {symbol(name): symbol(target) for name, target in found}


def body_blocks(text: str, header_end: int, limit: int | None = None) -> list[str]:
    end = text.find("\n}\n", header_end, limit)
    body = text[header_end + 1 : limit if end < 0 else end]
    return body.partition("\n\n; uselistorder")[0].split("\n\n")


def block_starts(blocks: Sequence[str], header_end: int) -> list[int]:
    return list(accumulate((len(block) + 2 for block in blocks), initial=header_end + 1))


def attribute_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Where a header or a call refers to its attribute group, or where it would."""
    target = _CALLEE.match(text, start, end)
    opening = text.index("(", target.end() - 1) if target else start
    closing = closing_bracket(text, opening + 1)
    found = _AFTER_ARGUMENTS.match(text, closing + 1, end)
    return found.span(1) if found else (end, end)


def linkage_span(text: str, header_start: int) -> tuple[int, int]:
    """The words of a definition that say who else can see it."""
    found = _VISIBILITY.match(text, header_start)
    return found.span(1) if found else (header_start, header_start)


def signatures_differ(module: Module, call: Call) -> bool:
    """Whether a direct call passes or expects other types than its callee has."""
    callee = module.functions[call.callee or ""]
    wanted = signature(module.text[slice(*callee.header)])
    return wanted != signature(module.text[slice(*call.span)])


def signature(line: str) -> tuple[str, list[str]]:
    """The types that a header or a direct call returns and takes."""
    name = _FIRST_GLOBAL.match(line)
    if name is None:
        return "", []
    words = split_outside_brackets(line[: name.start(1) - 1], " ")
    words = [word for word in words if not word.startswith("addrspace(")]
    if words[-1].startswith("("):  # A variadic call spells out the type of its callee.
        parameters = split_outside_brackets(words.pop(), ",", 1)
    else:
        parameters = split_outside_brackets(line, ",", name.end() + 1)
    return words[-1], [split_outside_brackets(parameter, " ")[0] for parameter in parameters]


def _headers(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each with the start of the next, past which its body cannot go."""
    headers = list(_HEADER.finditer(text))
    return zip(headers, [*(header.start() for header in headers[1:]), len(text)], strict=False)


def _call_matches(text: str, start: int, end: int) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    for match in _CALL.finditer(text, start, end):
        target = _CALLEE.match(match[1])
        if target and not (target[1] == "@" and target[2].startswith(_MARKERS)):
            yield match, target


def _tail(line: str) -> str:
    """What follows the arguments, with strings emptied so that none can pass for a reference."""
    return _QUOTED.sub('""', line) if '"' in line else line


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.debug = DebugInfo(metadata_nodes(text))
        self.aliases = {symbol(name) for name in _ALIAS.findall(text)}
        self.groups = {
            number: tuple(split_outside_brackets(group, " "))
            for number, group in _ATTRIBUTE_GROUP.findall(text)
        }
        self.functions: dict[str, Function] = {}
        self.calls: list[Call] = []

    def read_function(self, header: re.Match[str], limit: int) -> None:
        name, defined = symbol(header[3]), header[1] == "define"
        line = _tail(header[0])
        subprogram = _DEBUG_REFERENCE.search(line)
        self.functions[name] = Function(
            symbol=name,
            defined=defined,
            linkage=header[2] or "external",
            attributes=self._attributes(line),
            location=self.debug.function_location(subprogram[1]) if subprogram else None,
            subprogram=subprogram[1] if subprogram else None,
            blocks=self._read_body(name, header.end(), limit) if defined else 0,
            header=header.span(),
        )

    def _attributes(self, line: str) -> tuple[str, ...]:
        group = _GROUP_REFERENCE.search(line)
        return self.groups.get(group[1], ()) if group else ()

    def _read_body(self, caller: str, start: int, limit: int) -> int:
        """Collects a body's calls, and returns the number of its blocks."""
        blocks = body_blocks(self.text, start, limit)
        end = start + sum(len(block) + 2 for block in blocks) - 1
        found = _call_matches(self.text, start, end)
        self.calls += (self._call(caller, match, target) for match, target in found)
        return len(blocks)

    def _call(self, caller: str, match: re.Match[str], target: re.Match[str]) -> Call:
        callee, kind = self._callee(target)
        tail = _tail(match[1][target.end() :])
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
        if target[1] == "@":
            name = symbol(target[2])
            if name.startswith("llvm."):
                return name, CallKind.INTRINSIC
            return name, CallKind.ALIAS if name in self.aliases else CallKind.DIRECT
        if target[3]:
            return None, CallKind.ASSEMBLY
        if target[4] and (cast := _FIRST_GLOBAL.match(target[0])):
            return symbol(cast[1]), CallKind.CAST
        return None, CallKind.INDIRECT
