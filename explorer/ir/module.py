"""`Module`: one LLVM module with its index, and the questions that it answers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from explorer.ir.assembly import Assembly
from explorer.ir.control_flow import Body
from explorer.ir.debug_info import DebugInfo
from explorer.ir.lexer import GLOBAL, NAME, UNTIL_GLOBAL, find_all, global_names, globals_in, symbol
from explorer.ir.records import BlockPlace, Call, Function, Listing
from explorer.ir.syntax import signature

_ALIAS = re.compile(rf"\n@({NAME}) = (?:[a-z_]+ ){{0,8}}?alias {UNTIL_GLOBAL}@({NAME})")
# These name a global, and do not use it.
_MENTIONS = tuple(
    map(re.compile, (r"uselistorder .*", r"blockaddress\(.*?, ", r"#dbg_.*", r"\(metadata .*"))
)


@dataclass(frozen=True)
class Module:
    """`indexing.read_module` makes one."""

    assembly: Assembly
    functions: Mapping[str, Function]
    calls: Sequence[Call]
    debug: DebugInfo

    @property
    def _text(self) -> str:
        return self.assembly._text

    @property
    def definitions(self) -> list[Function]:
        return [function for function in self.functions.values() if function.defined]

    @property
    def has_debug_info(self) -> bool:
        return any(function.location for function in self.definitions)

    def use_counts(self) -> Counter[str]:
        """How often code and initialisers use each global. Strings and metadata do not count."""
        text = self._text
        end = len(text) if (metadata := text.find("\n!")) < 0 else metadata
        names = Counter(global_names(text, end))
        mentions = (found.span() for kind in _MENTIONS for found in find_all(kind, text, 0, end))
        mentioned = {m.start(): m[1] for span in mentions for m in find_all(GLOBAL, text, *span)}
        names.subtract(mentioned.values())
        # One is its own declaration.
        return Counter({symbol(name): count - 1 for name, count in names.items()})

    def aliases(self) -> dict[str, str]:
        """The function behind each alias."""
        return {symbol(name): symbol(target) for name, target in _ALIAS.findall(self._text)}

    def globals_in_function(self, function: Function) -> Iterator[str]:
        return globals_in(self._text, function.header[0], function.end)

    def globals_in_call(self, call: Call) -> Iterator[str]:
        return globals_in(self._text, *call.span)

    def call_places(self) -> list[BlockPlace]:
        """Each call's place in its caller's control flow. It takes half as long as indexing."""
        places = []
        for caller, calls in groupby(self.calls, attrgetter("caller")):
            body = Body(self._text, self.functions[caller])
            flow = body.control_flow()
            odds = flow.odds(lambda node: self.debug.nodes.get(node, ""))
            for at, _ in (call.span for call in calls):
                block, is_invoke = body.block_at(at), self._text.startswith("invoke", at)
                places.append(flow.place(block, odds[block], invoke=is_invoke))
        return places

    def signatures_differ(self, call: Call) -> bool:
        """Whether a direct call passes or expects other types than its callee has."""
        header = self.functions[call.callee or ""].header
        return signature(self._text[slice(*header)]) != signature(self._text[slice(*call.span)])

    def listing(self, function: Function, callee: str | None) -> Listing:
        """A definition's lines, and that of its first call to `callee`."""
        start, wanted = function.header[0], (function.symbol, callee)
        calls = (call.span[0] for call in self.calls if (call.caller, call.callee) == wanted)
        line = next((1 + self._text.count("\n", start, at) for at in calls), None)
        return Listing([*self._text[start : function.end].split("\n"), "}"], line)
