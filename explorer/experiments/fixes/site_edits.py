"""`SiteEdits`: makes the remedies that edit one site's call or functions."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.explain.source_spelling import spelling_for
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import exactly_named, name_of, short
from explorer.analysis.sites.standard_library import in_library
from explorer.experiments.fixes.remedy import Remedy
from explorer.experiments.fixes.source_forms import call_edit, function_edits
from explorer.experiments.patches.c_calls import FIRST_WITH_STATEMENT_ATTRIBUTES


class SiteEdits:
    """One site as one build decided it, and the ways to edit it."""

    def __init__(self, findings: Findings, explainer: Explainer, site_id: str) -> None:
        self.story = explainer.story(site_id)
        self.findings, self.facts, self.explainer = findings, explainer.facts, explainer
        self.site, self.unit = self.story.site, findings.units[self.story.deciding.unit]
        self.words = spelling_for(self.story.deciding)
        self.edits_source = findings.backend(self.unit.name).contents.edits_source
        self.callee = findings.body_of(self.site.callee or "")
        self.attributes = (self.story.callee and self.story.callee.attributes) or []

    def with_options(self, options: Sequence[str], of_link: Sequence[str] = ()) -> str:
        """The advice to build with these options of LLVM's, and those that only a link takes."""
        words = self.words
        compiling = " ".join(words.llvm_option + option for option in options)
        linking = " ".join(words.link_option + option for option in (*of_link, *options))
        if self.edits_source:
            return (words.to_link % linking).removesuffix(".")
        if words.llvm_option != words.link_option and any(
            u.lto for u in self.findings.units.values()
        ):
            return f"Compile with `{compiling}`, and link with `{linking}`"
        return f"Build with `{compiling}`"

    def last_resorts(self) -> list[Remedy]:
        advice = self.on_statement("always_inline") or (
            "Force just this call. Only IR can say so: `alwaysinline` on the call."
        )
        found = [self.at_call("force", advice)] if self.words.marks_calls else []
        if "optnone" not in self.attributes:  # clang ignores the attribute beside that one.
            advice = f"Mark {short(self.callee)} {self.words.always}."
            found.append(self.marking("alwaysinline", advice, is_hint=not self.words.marks_calls))
        return [replace(remedy, last_resort=True, is_predicted=False) for remedy in found]

    def on_statement(self, attribute: str) -> str | None:
        """The advice to put a statement attribute on the call, or None if it cannot have one.

        The attribute reaches every call of a statement, and none of a declaration. So there is no
        way to put it on a constructor's or a destructor's call.
        """
        *_, owner, own = ("", *name_of(self.callee).path)
        is_implicit = own == owner or own.startswith(("~", "__clang_", "__cxx_", "_GLOBAL_"))
        is_known = (self.unit.llvm_major or 0) >= FIRST_WITH_STATEMENT_ATTRIBUTES
        if is_implicit or not is_known or not self.words.marks_calls:
            return None
        spelled = f"`[[clang::{attribute}]]`"
        return f"Give this call a statement of its own, not a declaration, after {spelled}."

    def at_call(self, key: str, advice: str) -> Remedy:
        library = self.is_in_library(self.site.function)
        edits = (call_edit(key, self.site.id),)
        return Remedy((f"{key}={self.site.id}",), advice, edits_library=library, edits=edits)

    def marking(self, attribute: str, advice: str, *, is_hint: bool) -> Remedy:
        """Adds an attribute to the callee. In C++ and Rust a hint changes its linkage too."""
        remedy = self.edit("add", self.callee, [attribute], advice, is_predicted=True)
        is_hint &= not self.edits_source
        if is_hint and self.linkage == "external" and (linkage := self.words.inline_linkage):
            extra = self.edit("linkage", self.callee, [linkage], "")
            return replace(remedy, changes=(*remedy.changes, *extra.changes))
        return remedy

    @property
    def linkage(self) -> str | None:
        return self.story.callee.linkage if self.story.callee else None

    @property
    def is_shared(self) -> bool:
        return self.linkage == "external" and self.facts.is_used_elsewhere(self.callee)

    def is_in_library(self, symbol: str) -> bool:
        facts = self.facts.body(self.unit.name, symbol)
        return in_library(symbol, facts.file if facts else None)

    def edit(
        self, key: str, symbol: str, details: Sequence[str], advice: str, is_predicted: bool = False
    ) -> Remedy:
        symbol = self.findings.body_of(symbol)
        changes = tuple(f"{key}={n}:{detail}" for n in self._names(symbol) for detail in details)
        edits, library = function_edits(key, symbol, details[0]), self.is_in_library(symbol)
        return Remedy(changes, advice, is_predicted, edits_library=library, edits=edits)

    def _names(self, symbol: str) -> list[str]:
        """The names for a change that reaches what a source edit would: all of a template."""
        plain, functions = self.findings.functions, self.findings.told_apart.functions
        is_own = (plain["unit"] == self.unit.name) & (plain["symbol"] == symbol)
        node = next(iter(functions["symbol"].filter(is_own)), symbol)
        facts = self.facts.body(self.unit.name, symbol)
        name, instances = name_of(node), [node]
        if facts and facts.line:
            there = functions.filter(file=facts.file, line=facts.line)["symbol"]
            instances = [s for s in dict.fromkeys(there) if name_of(s).path == name.path]
        for spelled in (name.short, name.qualified):
            if set(exactly_named(spelled, functions["symbol"])) == set(instances):
                return [spelled]
        return instances or [node]
