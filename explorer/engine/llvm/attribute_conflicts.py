"""Finds which attributes LLVM means by "conflicting attributes", by asking it about other pairs.

Empty functions get the attributes of the caller and the callee, and the caller takes over one of
the callee's after another. If the empty pair does not conflict, the cause lies in the bodies.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from explorer.engine.llvm.implied_features import implied, is_x86
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.ir.instructions import wide_calls
from explorer.ir.probes import attribute_probe
from explorer.model.attributes import family_of, key_of, value_of, with_attribute, without_attribute
from explorer.model.changes import BLOCK_LIMIT_LIFT
from explorer.model.errors import InputError
from explorer.model.observed.attribute_conflicts import (
    FEATURES,
    Conflict,
    Culprit,
    WideCall,
    is_conflict,
)
from explorer.model.remarks.remark import Remark
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.llvm.ir_dumps import Watch

_FLAGS = ("sanitize_", "safestack", "shadowcallstack", "strictfp", "noprofile", "denormal_fpenv")
_IN_BODIES = {
    Culprit.BLOCK_LIMIT: BLOCK_LIMIT_LIFT.detail,
    Culprit.BODY: "-ignore-tti-inline-compatible",
}
_FIRST_THAT_CAN_IGNORE = 19

_Attributes = tuple[str, ...]
_Pair = tuple[_Attributes, _Attributes]


def conflicts(
    compilation: OptimiserRuns, remarks: Sequence[Remark]
) -> dict[tuple[str, str], Conflict]:
    """The cause of each conflict, by caller and callee: refused, or forced by `alwaysinline`."""
    functions, prober = compilation.prepared.module.functions, _Prober(compilation)
    found: dict[tuple[str, str], Conflict | None] = {}
    for remark in remarks:
        key, is_refused = (remark.caller, remark.callee), is_conflict(remark.reason)
        if key in found or not (is_refused or remark.name == "AlwaysInline"):
            continue
        if remark.caller not in functions or remark.callee not in functions:
            continue
        caller, callee = (_compared_by_llvm(functions[name].attributes) for name in key)
        if is_refused:
            found[key] = prober.by_attributes(caller, callee)
            if (caller, callee) in prober.fitting:
                found[key] = prober.by_bodies(remark, caller, callee)
        elif _missing(caller, callee):
            forced = prober.by_attributes(caller, callee)
            found[key] = forced if forced and forced.missing_features else None
    return {key: conflict for key, conflict in found.items() if conflict}


def _compared_by_llvm(attributes: Sequence[str]) -> _Attributes:
    return tuple(
        a for a in attributes if a.startswith(('"', *_FLAGS)) and "inline" not in key_of(a)
    )


def _features(attributes: _Attributes) -> list[str]:
    return list(filter(None, (value_of(attributes, FEATURES) or "").split(",")))


def _missing(caller: _Attributes, callee: _Attributes) -> list[str]:
    return [f for f in _features(callee) if f.startswith("+") and f not in _features(caller)]


def _leading(along: Mapping[str, Sequence[str]]) -> list[str]:
    """The features that no other brings with it, which are what the source would name."""
    return [f for f in along if not any(f in along[other] for other in along if other != f)]


def _with_features(attributes: _Attributes, added: Sequence[str]) -> _Attributes:
    return with_attribute(
        attributes, f'"{FEATURES}"="{",".join((*_features(attributes), *added))}"'
    )


class _Prober:
    def __init__(self, compilation: OptimiserRuns) -> None:
        self._compilation = compilation
        self._known: dict[_Pair, Conflict | None] = {}
        self.fitting: set[_Pair] = set()
        """The attributes under which an empty callee is inlined."""

    def by_attributes(self, caller: _Attributes, callee: _Attributes) -> Conflict | None:
        if (caller, callee) not in self._known:
            self._known[caller, callee] = None
            with suppress(InputError):  # The refusal then goes without its cause.
                self._known[caller, callee] = self._diagnose(caller, callee)
        return self._known[caller, callee]

    def by_bodies(
        self, remark: Remark, caller: _Attributes, callee: _Attributes
    ) -> Conflict | None:
        pair = remark.caller, remark.callee
        lifted = (culprit for culprit, left in self._left_without if pair not in left)
        culprit = next(lifted, None)
        wide = self._wide_call(remark.callee, caller, callee)
        if culprit is None:
            is_untested = wide and not self._left_without
            return (
                Conflict(Culprit.BODY, is_confirmed=False, wide_call=wide) if is_untested else None
            )
        return Conflict(culprit, lifts=(f"flag={_IN_BODIES[culprit]}",), wide_call=wide)

    def _wide_call(self, name: str, caller: _Attributes, callee: _Attributes) -> WideCall | None:
        """What `X86TTIImpl::areInlineCompatible` objects to, in the callee's optimised body."""
        prepared = self._compilation.prepared
        triple = prepared.unit.target or ""
        if not is_x86(triple):
            return None
        found = next(wide_calls(self._compilation.final_module, name), None)
        if found is None:
            return None
        ours, theirs = (value_of(side, "target-cpu") for side in (caller, callee))
        if ours != theirs:
            return WideCall(*found, (), ours)
        surplus = implied(prepared.clang, triple, _missing(callee, caller))
        return WideCall(*found, tuple(_leading(surplus)), None)

    def _diagnose(self, caller: _Attributes, callee: _Attributes) -> Conflict | None:
        outer, inner = ({key_of(a): a for a in side} for side in (caller, callee))
        missing = _missing(caller, callee)
        keys = [key for key in {**inner, **outer} if outer.get(key) != inner.get(key)]
        # Features come first: another CPU would bring them too, and hide the smaller cause.
        keys.sort(key=lambda key: key != FEATURES)

        def taking(taken: Sequence[str], features: Sequence[str] = ()) -> _Attributes:
            result = caller
            for key in taken:
                if key == FEATURES and missing:
                    result = _with_features(result, features or missing)
                elif key in inner:
                    result = with_attribute(result, inner[key])
                else:
                    result = without_attribute(result, key)
            return result

        families = [
            [k for k in keys if family_of(k) == f] for f in dict.fromkeys(map(family_of, keys))
        ]
        all_but = [[key for key in keys if key not in family] for family in families]
        refused, *rest = self._refused([taking(t) for t in ([], *families, *all_but)], callee)
        if not refused:
            self.fitting.add((caller, callee))
            return None
        alone = (own for own, still in zip(families, rest, strict=False) if not still)
        needed = (own for own, still in zip(families, rest[len(families) :], strict=True) if still)
        causes = next(alone, None) or [key for family in needed for key in family]
        prepared = self._compilation.prepared
        along = implied(
            prepared.clang, prepared.unit.target or "", missing if FEATURES in causes else []
        )
        leading = _leading(along)
        tried = [leading, *([f] for f in leading)] if leading else [missing]
        stills = self._refused(
            [
                taking(causes, [f for own in named for f in along.get(own, [own])])
                for named in tried
            ],
            callee,
        )
        enough = [features for features, still in zip(tried, stills, strict=True) if not still]
        if not enough:
            return self._in_callee_alone(caller, callee)
        return _conflict(causes, outer, inner, missing, min(enough, key=len))

    def _in_callee_alone(self, caller: _Attributes, callee: _Attributes) -> Conflict | None:
        """An attribute that no caller can match, such as AArch64's for new ZA state."""
        for attribute in (own for own in callee if own not in caller):
            family = family_of(key_of(attribute))
            pair = (
                tuple(a for a in side if family_of(key_of(a)) != family)
                for side in (caller, callee)
            )
            if self._refused([next(pair)], next(pair)) == [False]:
                return Conflict(Culprit.ATTRIBUTES, differing=((None, attribute),))
        return None

    def _refused(self, callers: Sequence[_Attributes], callee: _Attributes) -> list[bool]:
        ir = attribute_probe([(caller, callee) for caller in callers])
        self._compilation.job.progress("finding which attributes conflict")
        prepared = self._compilation.prepared
        flags = (*target_flags(prepared.unit.target or "", prepared.unit.processor), "-O2")
        result = replace(prepared.clang, flags=flags).optimise(ir)
        remarks = read_remarks(result.remarks, "probe").remarks
        refusing = {remark.caller for remark in remarks if is_conflict(remark.reason)}
        return [f"caller{number}" in refusing for number in range(len(callers))]

    @cached_property
    def _left_without(self) -> list[tuple[Culprit, Set[tuple[str, str]]]]:
        """The pairs that still conflict when the unit is compiled without one check."""
        unit = self._compilation.prepared.unit
        culprits = [Culprit.BLOCK_LIMIT] if (unit.target or "").startswith("amdgcn") else []
        culprits += [Culprit.BODY] if (unit.llvm_major or 0) >= _FIRST_THAT_CAN_IGNORE else []
        return [(culprit, set(self._conflicting(_IN_BODIES[culprit]))) for culprit in culprits]

    def _conflicting(self, option: str) -> Iterator[tuple[str, str]]:
        result = self._compilation.optimise(Watch(), [option])
        remarks = read_remarks(result.remarks, "probe").remarks
        return ((r.caller, r.callee) for r in remarks if is_conflict(r.reason))


def _conflict(
    causes: Sequence[str],
    outer: Mapping[str, str],
    inner: Mapping[str, str],
    missing: Sequence[str],
    enough: Sequence[str],
) -> Conflict:
    lacks = FEATURES in causes and bool(missing)
    others = [key for key in causes if not (lacks and key == FEATURES)]
    lifts = [f"feature={','.join(enough)}"] if lacks else []
    lifts += (f"add={inner[key]}" if key in inner else f"drop={key}" for key in others)
    return Conflict(
        Culprit.ATTRIBUTES,
        missing_features=tuple(dict.fromkeys((*enough, *missing))) if lacks else (),
        leading=len(enough) if lacks else 0,
        differing=tuple((outer.get(key), inner.get(key)) for key in others),
        lifts=tuple(lifts),
    )
