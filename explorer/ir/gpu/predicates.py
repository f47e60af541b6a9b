"""Finds the tests of the processor that are resolved late, and the calls that each one guards."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from explorer.ir.control_flow import Body, ControlFlow
from explorer.ir.lexer import NAME, string
from explorer.ir.module import Module

_LOCAL = rf"%{NAME}"
SPEC_CONSTANT = re.compile(
    rf"({_LOCAL}) = (?:tail )?call [^\n@]*@llvm\.spv\.named\.boolean\.spec\.constant"
    r"\([^\n]*?metadata !(\d+)\)(?: #\d+)?"
)
_REFLECT = re.compile(rf"({_LOCAL}) = [^\n@]*@(?:llvm\.nvvm\.|__nvvm_)reflect\([^@\n]*@({NAME})")
_QUERIES = ("llvm.spv.named.boolean.spec.constant", "llvm.nvvm.reflect", "__nvvm_reflect")
_STEP = re.compile(
    rf"^  (?:({_LOCAL}) = (?:icmp (?:samesign )?(\w+) i\d+ ({_LOCAL}), (-?\d+)"
    rf"|xor i1 ({_LOCAL}), true"
    rf"|(?:[sz]ext|trunc|load|addrspacecast|call [^@\n]*@llvm\.expect)\b[^%\n]*({_LOCAL}))"
    rf"|store i\d+ (\S+), [^%\n]*({_LOCAL}))",
    re.MULTILINE,
)
_BRANCH = re.compile(rf"\n  (?:br i1|(switch) i\d+) ({_LOCAL}),(.*)\Z", re.DOTALL)
_COMPARISONS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    "==": (operator.eq, "!="),
    "!=": (operator.ne, "=="),
    "<": (operator.lt, ">="),
    ">=": (operator.ge, "<"),
    ">": (operator.gt, "<="),
    "<=": (operator.le, ">"),
}
_SYMBOLS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

Values = Callable[[str], int | None]
"""The value of a predicate on one processor, or None if that is not known."""


@dataclass(frozen=True)
class Condition:
    name: str
    comparison: str = "!="
    constant: int = 0

    def negated(self) -> "Condition":
        return replace(self, comparison=_COMPARISONS[self.comparison][1])

    def fails(self, values: Values) -> bool:
        value = values(self.name)
        return value is not None and not _COMPARISONS[self.comparison][0](value, self.constant)

    def __str__(self) -> str:
        if self.constant == 0 and self.comparison in ("==", "!="):
            return self.name if self.comparison == "!=" else f"not {self.name}"
        return f"{self.name} {self.comparison} {self.constant}"


@dataclass(frozen=True)
class Guard:
    """The condition under which a call runs: each clause has a test that holds."""

    clauses: tuple[tuple[Condition, ...], ...]

    def fails(self, values: Values) -> bool:
        return any(all(test.fails(values) for test in clause) for clause in self.clauses)

    def __str__(self) -> str:
        texts = [" or ".join(map(str, clause)) for clause in self.clauses]
        return " and ".join(f"({t})" if " or " in t and len(texts) > 1 else t for t in texts)


def has_predicates(module: Module) -> bool:
    return any(name in module.functions for name in _QUERIES)


def spec_constants(module: Module) -> list[str]:
    """The names of the predicates that SPIR-V's specialisation constants stand for."""
    nodes = (node for _, node in SPEC_CONSTANT.findall(module._text))
    return list(dict.fromkeys(predicate_name(module, node) for node in nodes))


def predicate_name(module: Module, node: str) -> str:
    found = re.search(r'!"([^"]*)"', module.debug.nodes.get(node, ""))
    return string(found[1]) if found else "?"


def guards(module: Module) -> dict[int, Guard]:
    """The guard of each call that has one, by index. Only its own function's branches count."""
    if not has_predicates(module):
        return {}
    calls = defaultdict(list)
    for number, call in enumerate(module.calls):
        calls[call.caller].append(number)
    found = {}
    for caller, numbers in calls.items():
        body = Body(module._text, module.functions[caller])
        clauses = _clauses_by_block(body.blocks, _tests(module, "\n".join(body.blocks)))
        for number in numbers:
            if own := clauses.get(body.block_at(module.calls[number].span[0])):
                found[number] = Guard(tuple(own))
    return found


def _tests(module: Module, body: str) -> dict[str, Condition]:
    """The SSA values that hold a predicate's result, also through a variable that is set once."""
    tests = {v: Condition(predicate_name(module, node)) for v, node in SPEC_CONSTANT.findall(body)}
    for value, variable in _REFLECT.findall(body):
        text = re.search(rf'\n@{re.escape(variable)} = .*?c"([^"]*)\\00"', module._text)
        tests[value] = Condition(string(text[1]) if text else "__nvvm_reflect")
    steps = _STEP.findall(body) if tests else []
    stores = [step[-1] for step in steps]
    is_number = {value for value, _ in _REFLECT.findall(body)}
    for value, how, compared, constant, inverted, copied, stored, slot in steps:
        source = compared or inverted or copied or stored
        if source not in tests or (slot and stores.count(slot) > 1):
            continue
        test = tests[source]
        if compared and source in is_number:
            test = Condition(test.name, _SYMBOLS[how[-2:]], int(constant))
        elif compared and (how not in ("eq", "ne") or constant != "0"):
            continue
        elif inverted or how == "eq":
            test = test.negated()
        elif source in is_number:
            is_number.add(value or slot)
        tests[value or slot] = test
    return tests


def _clauses_by_block(
    blocks: Sequence[str], tests: Mapping[str, Condition]
) -> dict[int, list[tuple[Condition, ...]]]:
    if not tests:
        return {}
    flow, clauses = ControlFlow(blocks), defaultdict(list)
    ways_into: dict[int, dict[tuple[int, int], Condition]] = defaultdict(dict)
    for number, block in enumerate(blocks):
        for way, test in _ways(block, tests):
            ways_into[flow.successors[number][way]][number, way] = test
    for ways in ways_into.values():
        for number in flow.reached_only_through(ways):
            clauses[number].append(tuple(dict.fromkeys(ways.values())))
    return clauses


def _ways(block: str, tests: Mapping[str, Condition]) -> Iterator[tuple[int, Condition]]:
    """The successors of a block, by their order, that are taken only if a test holds."""
    branch = _BRANCH.search(block)
    if branch is None or (test := tests.get(branch[2])) is None:
        return
    if not branch[1]:
        yield from enumerate((test, test.negated()))
    elif test == Condition(test.name):
        for way, case in enumerate(re.findall(r"i\d+ (-?\d+), label", branch[3]), 1):
            yield way, Condition(test.name, "==", int(case))
