"""Proposes the edits that remove a cause other than cost: a conflict, a withheld body, an ifunc."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from explorer.analysis.explain.causes import pair_of
from explorer.analysis.explain.conflicts import wide_call_target
from explorer.analysis.explain.refused_call import RefusedCall, in_source, listed
from explorer.experiments.fixes.remedy import Remedy
from explorer.inliners.cost_model.attribute_sources import (
    STRICT_FP_PRAGMA,
    AttributeSource,
    source_of,
)
from explorer.model import source_edits as edits
from explorer.model.attributes import key_of
from explorer.model.observed.call_targets import Route
from explorer.model.records import Unjudged

_MOST_TARGETS = 3

Edit = Callable[[str, str, Sequence[str], str], Remedy]
"""Makes the remedy for the changes `KEY=SYMBOL:DETAIL`, given its advice."""


class CauseRemedies:
    def __init__(self, refused: RefusedCall, edit: Edit) -> None:
        self._refused, self._edit, self._words = refused, edit, refused.words
        self._caller, self._callee = refused.decision.caller, refused.decision.callee or ""
        self._name = in_source(self._callee)

    def remedies(self) -> Iterator[Remedy]:
        yield from self._for_wide_call()
        if self._words.marks_calls:
            yield from self._for_withheld_body()
            yield from self._for_targets()
            yield from self._for_flatten()

    def matching(self, key: str, detail: str) -> Iterator[Remedy]:
        """The ways to end one difference of attributes, the one to prefer first.

        `KEY=CALLER:DETAIL` is the change of IR that ends it.
        """
        attribute, has_it = key_of(detail), key == "drop"
        caller, callee = in_source(self._caller), self._name
        source = source_of(attribute)
        pair = pair_of(self._refused)
        if source is None or not self._words.marks_calls or pair.caller.unit is None:
            word = "without" if has_it else "with"
            spelled = (source and (source.flags or f"`{source.written}`")) or f"`{detail}`"
            if source and source.exemption and not has_it:
                advice = f"Exempt {callee} from {spelled}, as {caller} is."
                yield self._edit("drop", self._callee, [attribute], advice)
                return
            advice = f"Compile {caller} {word} {spelled}, as {callee} is."
            yield self._edit(key, self._caller, [detail], advice)
        elif source.exemption:
            yield from self._exempting(source, self._caller if has_it else self._callee)
        elif source.written == STRICT_FP_PRAGMA:
            advice = f"Start the body of {caller} with `{STRICT_FP_PRAGMA}`."
            yield Remedy((), advice, edits=(edits.StartBodyWith(self._caller, STRICT_FP_PRAGMA),))
            advice = "Compile with `-ffp-model=strict`."
            yield Remedy(("cflag=-ffp-model=strict",), advice, is_option=True)
        else:
            yield from self._sharing(source, key, detail)

    def _exempting(self, source: AttributeSource, checked: str) -> Iterator[Remedy]:
        advice = f"Give {in_source(checked)} `{source.exemption}` too, which ends its checks."
        remedy = self._edit("drop", checked, [source.key], advice)
        yield replace(remedy, edits=(_giving(checked, source.exemption),))
        if checked == self._callee:
            advice = (
                f"Mark {self._name} {self._words.always}, so that its other calls stay checked."
            )
            yield self._edit("add", self._callee, ["alwaysinline"], advice)

    def _sharing(self, source: AttributeSource, key: str, detail: str) -> Iterator[Remedy]:
        lacking = self._callee if key == "drop" else self._caller
        if source.is_attribute:
            advice = f"Give {in_source(lacking)} `{source.written}` too."
            remedy = self._edit("add", lacking, [detail], advice)
            changes = remedy.changes if detail.startswith('"') else ()
            yield replace(remedy, changes=changes, edits=(_giving(lacking, source.written),))
        pair = pair_of(self._refused)
        flags = source.among((pair.caller if key == "drop" else pair.callee).flags)
        if flags and not pair.is_one_file:
            advice = f"Compile every file with `{' '.join(flags)}`."
            yield Remedy(tuple(f"cflag={flag}" for flag in flags), advice, is_option=True)
        elif not source.is_attribute:
            word = "without" if key == "drop" else "with"
            spelled = f"`{source.written}`" if source.written else source.flags
            advice = f"Compile {in_source(self._caller)} {word} {spelled}, as {self._name} is."
            yield self._edit(key, self._caller, [detail], advice)

    def _for_wide_call(self) -> Iterator[Remedy]:
        conflict = self._refused.conflict
        if conflict is None or (wide := conflict.wide_call) is None:
            return
        if target := wide_call_target(wide, self._words, self._refused.unit.target or ""):
            spelled = self._words.target % target
            advice = f"Give {self._name} {spelled} too, if it runs only where that exists."
            features = [",".join(wide.features)] if wide.features else []
            remedy = self._edit("feature", self._callee, features or [""], advice)
            yield replace(
                remedy,
                changes=remedy.changes if features else (),
                edits=(edits.AddTargetFeatures(self._callee, target),),
                is_predicted=True,
            )
        advice = f"Mark {self._name} {self._words.always}, which skips the check."
        yield self._edit("add", self._callee, ["alwaysinline"], advice)

    def _for_withheld_body(self) -> Iterator[Remedy]:
        withheld = self._refused.withheld
        if withheld is None:
            return
        if withheld.by_extern_template:
            advice = f"Mark {self._name} `inline`, which `extern template` does not hold back."
            yield Remedy((), advice, True, edits=(edits.InlineTemplate(self._callee),))
            return
        if withheld.not_imported:
            names = " and ".join(map(in_source, withheld.not_imported))
            marks = tuple(
                edits.GiveAttribute(own, "dllimport", unit=self._refused.unit.name)
                for own in withheld.not_imported
            )
            advice = f"Mark {names} `dllimport` too. The DLL must then export that."
            yield Remedy((), advice, True, edits=marks)
        advice = f"Mark {self._name} {self._words.always}. All that it uses must then be linkable."
        forced = edits.GiveAttribute(self._callee, "always_inline")
        yield Remedy((), advice, last_resort=True, edits=(forced,))

    def _for_targets(self) -> Iterator[Remedy]:
        decision, call = self._refused.decision, self._refused.call
        targets = call and call.targets
        is_unjudged = decision.reason in (Unjudged.INDIRECT, Unjudged.ALIAS)
        if not (targets and targets.functions and decision.site and is_unjudged):
            return
        if targets.route is Route.CLONES:
            advice = (
                f"Remove `target_clones` from {self._name}. It then gets the features of each "
                "caller that inlines it, and elsewhere only the default ones."
            )
            removal = edits.RemoveAttribute(targets.functions[0], "target_clones")
            yield Remedy((), advice, True, edits=(removal,))
            return
        is_known = targets.is_complete or targets.route is Route.ALIAS
        bodies = (self._refused.facts.body(decision.unit, own) for own in targets.functions)
        if (
            is_known
            and len(targets.functions) <= _MOST_TARGETS
            and all(b and b.defined for b in bodies)
        ):
            advice = f"Call {listed([*map(in_source, targets.functions)], 'and')} by name."
            yield Remedy((), advice, edits=(edits.CallByName(decision.site, targets.functions),))

    def _for_flatten(self) -> Iterator[Remedy]:
        if self._refused.decision.cost is not None and (flattening := self._refused.flattening):
            outer, inner = flattening
            holders = dict.fromkeys((inner, self._refused.function))
            names = " and ".join(map(in_source, holders))
            advice = f"Put `flatten` on {names} too: on {in_source(outer)} it reaches one level."
            marks = tuple(edits.GiveAttribute(holder, "flatten") for holder in holders)
            yield Remedy((), advice, is_predicted=True, edits=marks)


def in_turn(ways: Sequence[Sequence[Remedy]]) -> list[Remedy]:
    """Remedies that each take one way to end every difference: the first ways, then the next."""
    if not ways or not all(ways):
        return []
    ranks = range(max(map(len, ways)))
    found = [reduce(Remedy.then, (own[min(at, len(own) - 1)] for own in ways)) for at in ranks]
    return [replace(remedy, is_predicted=at == 0) for at, remedy in enumerate(found)]


def _giving(symbol: str, written: str) -> edits.GiveAttribute:
    name, _, arguments = written.partition("(")
    return edits.GiveAttribute(symbol, name, arguments.removesuffix(")"))
