"""`RefusedCall`: what is known of a call and its two functions, for wording its cause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from explorer.analysis.explain.ir_facts import CallFacts, FunctionFacts, IrFacts
from explorer.analysis.explain.source_spelling import Spelling, spelling_for
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import short
from explorer.model.changes import Force
from explorer.model.observed.attribute_conflicts import Conflict
from explorer.model.records import Decision, Stage
from explorer.model.settings import PreLink, Unit

_MOST_NAMED = 5
_MODULE = re.compile(r"(?<=\w)@[\w.]+")
_VERSION = re.compile(
    r"\.(?:ifunc|resolver|default(?:\.\d+)?|_M\w+|(?:avx|s?sse|arch_|bmi|fma|popcnt|aes|pclmul)[\w.]*)$"
)


@dataclass(frozen=True)
class Compiled:
    """A function, with the file and the flags of its compile where those are known."""

    attributes: Sequence[str] = ()
    unit: str | None = None
    flags: Sequence[str] = ()


@dataclass(frozen=True)
class Withheld:
    """The source defines the callee, and clang gave the optimiser no body for it."""

    by_extern_template: bool
    """Else by `dllimport`."""
    not_imported: tuple[str, ...] = ()
    """The functions that a `dllimport` body calls, and that lack that attribute."""


@dataclass(frozen=True)
class RefusedCall:
    decision: Decision
    function: str
    """The function whose source holds the call."""
    call: CallFacts | None
    findings: Findings
    facts: IrFacts
    conflict: Conflict | None = None
    withheld: Withheld | None = None

    @property
    def is_written_in_ir(self) -> bool:
        """IR without debug info is the user's source, and its attributes are the user's words."""
        is_source = self.findings.backend(self.unit.name).contents.is_source
        return self.decision.file == self.unit.name and not is_source and self.words.marks_calls

    @property
    def is_for_lto(self) -> bool:
        return self.unit.pre_link in (PreLink.THIN, PreLink.FULL)

    @property
    def flattening(self) -> tuple[str, str] | None:
        """A function that forces its calls, and its callee in which this call is left."""
        if any(change.startswith(f"{Force.KEY}=") for change in self.unit.changes):
            return None
        if self.decision.inlined or not self.words.marks_calls:
            return None
        for inner in (self.function, *self.facts.forced_callers(self.unit.name, self.function)):
            outer = self.facts.forced_into(self.unit.name, inner)
            if outer and (inner == self.function or self.decision.caller in (inner, outer)):
                return outer, inner
        return None

    @property
    def unit(self) -> Unit:
        return self.findings.units[self.decision.unit]

    @cached_property
    def words(self) -> Spelling:
        return spelling_for(self.decision)

    @property
    def callee(self) -> FunctionFacts | None:
        return self.facts.body(self.unit.name, self.decision.callee)

    @property
    def callee_attributes(self) -> Sequence[str]:
        return (self.callee and self.callee.attributes) or ()

    def compiled(self, symbol: str | None) -> Compiled:
        return compiled(self.findings, self.facts, self.unit.name, symbol or "")


def compiled(findings: Findings, facts: IrFacts, unit: str, symbol: str) -> Compiled:
    """A function as this unit sees it, with the compile that made its body."""
    own, body = facts.function(unit, symbol), facts.body(unit, symbol)
    homes = [unit]
    if findings.units[unit].stage is Stage.LINK or not (own and own.defined):
        homes = [n for n in facts.homes(symbol) if findings.units[n].stage is Stage.COMPILE]
    attributes = (body and body.attributes) or ()
    flags = findings.source_flags(homes[0]) if len(homes) == 1 else None
    return Compiled(attributes) if flags is None else Compiled(attributes, homes[0], flags)


def literal(text: str) -> str:
    """The text, fit to be part of a `Reason`, in which braces hold placeholders."""
    return text.replace("{", "{{").replace("}", "}}")


def is_one_version(symbol: str) -> bool:
    """Whether it is what clang makes of a function with `target_clones` or the like."""
    return _VERSION.search(symbol) is not None


def in_source(symbol: str | None) -> str:
    """A function's short name, without its module, or the suffix of one of its versions."""
    name = short(symbol and _VERSION.sub("", symbol))
    return _MODULE.sub("", name) if symbol and symbol.startswith(("_Z", "__Z")) else name


def named(symbol: str | None) -> str:
    """The same, for a `Reason`."""
    return literal(in_source(symbol))


def listed(names: Sequence[str], joint: str) -> str:
    """`a, b or c`, cut short if there are many."""
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
