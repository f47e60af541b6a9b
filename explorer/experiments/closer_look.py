"""Finds the causes that no IR shows, by asking clang's syntax tree or by compiling once more."""

import re
from contextlib import suppress
from itertools import takewhile

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.explain.indirect_calls import class_of_this, is_virtual, virtual_reason
from explorer.analysis.explain.missing_bodies import (
    UNDEFINED_IMPORT,
    UNDEFINED_TEMPLATE,
    is_instance,
    withheld_reason,
)
from explorer.analysis.explain.refused_call import RefusedCall, Withheld
from explorer.analysis.names.symbols import name_of, short
from explorer.analysis.sites.link_time import is_recorded_link
from explorer.analysis.sites.standard_library import is_prebuilt
from explorer.engine.backends.interface import ParsesSource
from explorer.experiments.loading import what_if
from explorer.experiments.patches.c_causes import definition_of
from explorer.experiments.patches.c_tokens import words
from explorer.experiments.patches.c_unit import CLASS, ClangUnit
from explorer.experiments.patches.own_files import OwnFiles
from explorer.experiments.patches.patcher import Patcher
from explorer.experiments.patches.rewrite import NoPatch
from explorer.experiments.recompile import Repeater
from explorer.experiments.recorded_link import inferred_reason
from explorer.inliners.cost_model.reasons import Reason
from explorer.model.errors import ExplorerError
from explorer.model.observed.syntax_tree import Declaration
from explorer.model.settings import Progress, silently
from explorer.model.source_edits import GiveAttribute

_MOST_CLASSES = 4
_OF_VIRTUAL = {"Override", "Final"}


def look_closer(explainer: Explainer, site_id: str, repeater: Repeater, progress: Progress) -> None:
    """Has the explainer learn the site's cause, where a further run tells more of it."""
    refused = explainer.refused_call(site_id)
    # The cause then keeps its cautious words.
    with suppress(NoPatch, ExplorerError):
        if is_recorded_link(refused.unit):
            if reason := inferred_reason(refused, repeater, progress):
                explainer.learn(refused.decision, reason)
        elif refused.findings.can(ParsesSource, refused.unit.name):
            _in_syntax_tree(explainer, refused, progress)


def _in_syntax_tree(explainer: Explainer, refused: RefusedCall, progress: Progress) -> None:
    decision, findings = refused.decision, refused.findings
    symbol = decision.callee or ""
    own = refused.facts.function(decision.unit, symbol)
    is_import = bool(own and own.dllimport)
    lacks_body = decision.remark == "NoDefinition" and not is_prebuilt(symbol)
    if not (is_virtual(refused) or (lacks_body and (is_import or is_instance(symbol)))):
        return
    progress("reading the syntax tree")
    unit = ClangUnit(findings, decision.unit, OwnFiles(findings))
    if not lacks_body:
        if reason := _with_overriders(refused, unit):
            explainer.learn(decision, reason)
        return
    function = unit.function(symbol)
    if definition_of(unit, function) is None:
        if is_import or not refused.is_for_lto:
            explainer.learn(decision, UNDEFINED_IMPORT if is_import else UNDEFINED_TEMPLATE)
    elif not any("NoInline" in _attributes(own) for own in function.declarations):
        withheld = Withheld(not is_import, _not_imported(refused) if is_import else ())
        explainer.learn(decision, withheld_reason(withheld), withheld)


def _not_imported(refused: RefusedCall) -> tuple[str, ...]:
    """The functions without `dllimport` that the callee calls. Forced, its body is emitted."""
    findings, unit, callee = refused.findings, refused.unit.name, refused.decision.callee or ""
    with suppress(NoPatch, ExplorerError):
        patch = next(Patcher(findings, [unit]).patches([GiveAttribute(callee, "always_inline")]))
        forced = what_if(findings, [patch.change], silently, None, within=[unit])
        called = forced.calls.filter(unit=unit, caller=callee)["callee"].drop_nulls()
        others = set(forced.functions.filter(unit=unit, dllimport=False)["symbol"])
        return tuple(dict.fromkeys(s for s in called if s in others and not s.startswith("llvm.")))
    return ()


def _with_overriders(refused: RefusedCall, unit: ClangUnit) -> Reason | None:
    """The methods of the called name that say `override` or `final`, and their final classes."""
    decision = refused.decision
    if not (decision.file and decision.line and decision.column):
        return None
    file = unit.path_of(decision.file)
    start = unit.files.offset_of(file, decision.line, decision.column)
    if not (called := re.compile(r"(\w+)\s*\(").match(unit.files.text(file), start)):
        return None
    methods = [own for own in unit.declarations(f"::{called[1]}") if own.name == called[1]]
    marked = [own for own in methods if own.symbol and _attributes(own) & _OF_VIRTUAL]
    paths = [name_of(own.symbol or "").path for own in marked]
    owners = list(dict.fromkeys(path[-2] for path in paths if len(path) > 1))
    classes = [
        own
        for owner in owners[:_MOST_CLASSES]
        for own in unit.declarations(owner)
        if own.kind == CLASS and own.name == owner
    ]
    if base := class_of_this(refused):  # Another hierarchy may have a method of that name.
        related = {base}
        for _ in classes:
            related |= {own.name for own in classes if related & _bases(own, unit)}
        classes = [own for own in classes if own.name in related]
        marked = [
            own for own, path in zip(marked, paths, strict=True) if related & set(path[-2:-1])
        ]
    final = [own.name for own in classes if "Final" in _attributes(own)]
    final += [short(own.symbol) for own in marked if "Final" in _attributes(own)]
    return virtual_reason(refused, [short(own.symbol) for own in marked], final)


def _bases(declaration: Declaration, unit: ClangUnit) -> set[str]:
    """The words between a class's name and its body."""
    file, offset, _ = declaration.at.used
    head = (word.text for word in words(unit.files.text(file), offset))
    return set(takewhile(lambda word: word != "{", head))


def _attributes(declaration: Declaration) -> set[str]:
    return {attribute.kind for attribute in declaration.attributes}
