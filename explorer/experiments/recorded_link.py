"""Infers why a link refused a call, from its remarks and a new compile of each function's file."""

from contextlib import suppress
from pathlib import Path

from explorer.analysis.explain.conflicts import Pair, conflict_reason
from explorer.analysis.explain.ir_facts import IrFacts
from explorer.analysis.explain.missing_bodies import too_large_to_import
from explorer.analysis.explain.refused_call import Compiled, RefusedCall, compiled, literal
from explorer.analysis.findings import Findings
from explorer.analysis.sites.link_time import is_recorded_link
from explorer.experiments.recompile import Repeater
from explorer.inliners.cost_model.attribute_sources import likely_conflict
from explorer.inliners.cost_model.reasons import Prospect, Reason
from explorer.model.errors import InputError
from explorer.model.observed.attribute_conflicts import is_conflict
from explorer.model.settings import DEFAULT_IMPORT_LIMIT, PreLink, Progress, Unit
from explorer.readers.remarks.function_files import file_of

_Compile = tuple[Findings, str | None]
"""A new compile, and the compile database that gave its flags."""


def inferred_reason(refused: RefusedCall, repeater: Repeater, progress: Progress) -> Reason | None:
    decision = refused.decision
    lacks_import = decision.remark == "NoDefinition" and ".thin." in decision.unit
    if not (lacks_import or is_conflict(decision.reason)) or not decision.callee:
        return None

    def compile_of(symbol: str) -> _Compile | None:
        file = _file_of(refused, symbol)
        return repeater.compile_file(decision.unit, file, symbol, progress) if file else None

    if not (callee := compile_of(decision.callee)):
        return None
    if lacks_import:
        found = _not_imported(callee[0], decision.callee)
        return found and _inferred("the ThinLTO link did not import {callee}", found, [callee])
    if not (caller := compile_of(decision.caller)):
        return None
    sides = _compiled(caller[0], decision.caller), _compiled(callee[0], decision.callee)
    if not (conflict := likely_conflict(sides[0].attributes, sides[1].attributes)):
        return None
    found = conflict_reason(conflict, Pair(*sides, refused.words, _only(callee[0]).target or ""))
    return _inferred("the link found their attributes in conflict", found, [caller, callee])


def _not_imported(home: Findings, symbol: str) -> Reason | None:
    unit = _only(home)
    body = IrFacts(home.functions, home.calls, home.aliases).function(unit.name, symbol)
    if body is None:
        return None
    if unit.pre_link is not PreLink.THIN:
        meaning = f"{literal(unit.name)} is compiled without `-flto=thin`"
        return Reason(meaning, "Compile it with that flag.", Prospect.EDIT)
    if body.linkage in ("weak", "linkonce"):
        return Reason("{callee} is `weak`", "Remove `weak` from {callee}.", Prospect.EDIT)
    if "noinline" in (body.attributes or ()):
        return Reason("{callee} is {never}", "Remove {never} from {callee}.", Prospect.EDIT)
    size = body.instructions or 0
    return too_large_to_import(size) if size > DEFAULT_IMPORT_LIMIT else None


def _inferred(verdict: str, cause: Reason, units: list[_Compile]) -> Reason:
    files = " and ".join(dict.fromkeys(_only(findings).name for findings, _ in units))
    databases = {database for _, database in units}
    how = "default flags" if None in databases else f"the flags in {databases.pop()}"
    basis = literal(f"That is inferred from a new compile of {files}, with {how}")
    return Reason(
        f"{verdict}, probably because {cause.meaning}. {basis}", cause.advice, cause.prospect
    )


def _file_of(refused: RefusedCall, symbol: str) -> str | None:
    body = refused.facts.body(refused.unit.name, symbol)
    if body and body.file:
        return body.file
    for unit in filter(is_recorded_link, refused.findings.units.values()):
        with suppress(InputError):
            if not unit.baseline and (file := file_of(symbol, Path(unit.name))):
                return file
    return None


def _compiled(findings: Findings, symbol: str) -> Compiled:
    facts = IrFacts(findings.functions, findings.calls, findings.aliases)
    return compiled(findings, facts, _only(findings).name, symbol)


def _only(findings: Findings) -> Unit:
    (unit,) = findings.units.values()
    return unit
