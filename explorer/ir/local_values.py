"""`LocalValues`: the instruction behind each value of one function, and what its slots hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from explorer.ir.lexer import NAME, split_outside_brackets
from explorer.ir.module import Module
from explorer.ir.records import Call, Function
from explorer.ir.syntax import CALLEE, FIRST_GLOBAL

_DEFINITION = re.compile(rf"\n  (%{NAME}) = (?:(?:must|no)?tail )?(\w+) (.*)")
_STORE = re.compile(r"\n  store (?:volatile )?(?!i\d+ -?\d)(.*)")
_LOCAL = re.compile(rf"%{NAME}")
_HARMLESS = re.compile(r"\n +(?:#dbg_|call void @llvm\.(?:lifetime|dbg)\.).*")
_LOADED = re.compile(rf" = load [^\n]*? (%{NAME}), align ")


class Definition(NamedTuple):
    opcode: str
    text: str

    @property
    def operands(self) -> list[str]:
        """Each with its type. Alignment and metadata follow them."""
        return split_outside_brackets(self.text, ",")


def value_of(operand: str) -> str:
    """An operand without its type: `%1`, `@f`, `null`, or a constant expression's brackets."""
    return split_outside_brackets(operand, " ")[-1]


def called_value(module: Module, call: Call) -> tuple[str | None, list[str]]:
    """The local value that a call goes through, if any, and its arguments with their types."""
    text = module._text[slice(*call.span)]
    target = CALLEE.match(text)
    if target is None or target[3]:
        return None, []
    through = f"%{target[2]}" if target[1] == "%" else None
    return through, split_outside_brackets(text, ",", target.end())


class LocalValues:
    def __init__(self, module: Module, function: Function) -> None:
        self.function = function
        self._header = module._text[slice(*function.header)]
        self._body = module._text[function.header[1] : function.end]

    @cached_property
    def parameters(self) -> list[str]:
        name = FIRST_GLOBAL.match(self._header)
        listed = split_outside_brackets(self._header, ",", name.end() + 1) if name else []
        return list(map(value_of, listed))

    @cached_property
    def _definitions(self) -> Mapping[str, tuple[str, str]]:
        return {name: (opcode, text) for name, opcode, text in _DEFINITION.findall(self._body)}

    def definition(self, value: str) -> Definition:
        """The instruction that makes a value. Its opcode is empty for any other value."""
        if value.startswith("(") and len(split_outside_brackets(value, ",", 1)) > 1:
            return Definition("getelementptr", value[1:-1])
        if value.startswith("("):
            return Definition("bitcast", value[1:-1])
        return Definition(*self._definitions.get(value, ("", "")))

    def uncast(self, value: str) -> str:
        # A cast in dead code can be its own operand.
        for _ in range(4):
            if (made := self.definition(value)).opcode not in ("bitcast", "addrspacecast"):
                break
            value = value_of(made.operands[0].rpartition(" to ")[0] or made.operands[0])
        return value

    @cached_property
    def stores(self) -> Mapping[str, list[str]]:
        """By address, the values stored there. Whole numbers are left out."""
        found = defaultdict(list)
        for text in _STORE.findall(self._body):
            value, address, *_ = split_outside_brackets(text, ",")
            found[value_of(address)].append(value_of(value))
        return found

    def escapes(self, slot: str) -> bool:
        """Whether anything but the function's own loads and stores may reach a stack slot."""
        return self._other_uses[slot] > 1 + len(self.stores.get(slot, ()))

    @cached_property
    def _other_uses(self) -> Counter[str]:
        body = _HARMLESS.sub("", self._body)
        uses = Counter(_LOCAL.findall(body))
        uses.subtract(_LOADED.findall(body))
        return uses

    def copied_into(self, slot: str) -> str:
        """The arguments of the `memcpy` that initialises a stack slot, or nothing."""
        found = re.search(rf"@llvm\.memcpy[\w.]*\([^,\n]* {re.escape(slot)}, (.*)", self._body)
        return found[1] if found else ""
