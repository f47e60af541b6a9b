"""Tabulates a remarks file, for which there is no IR to tell whose call each remark is about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from explorer.engine.inline_history import InlineHistory
from explorer.engine.rows import judgement_row
from explorer.engine.start import NO_INPUT, configured
from explorer.engine.target_probe import measure_scale
from explorer.model.errors import InputError, Notice
from explorer.model.remark import Location, Remark
from explorer.model.schemas import CALLS, FUNCTIONS, JUDGEMENTS, UnitTables, table
from explorer.model.settings import InputKind, Level, ProfileUse, Progress, Settings, Unit
from explorer.readers.files import mapped
from explorer.readers.remarks import Form, read_any_remarks
from explorer.toolchain.discovery import find_compiler
from explorer.toolchain.process import Workspace

# What LLVM gives a cold or an unreachable call, such as a destructor's twin on the unwind path.
_COLD_THRESHOLDS = (0, 5, 45)


def read_unit(
    path: Path, name: str, settings: Settings, tools: Workspace, progress: Progress
) -> UnitTables:
    unit = _stated_unit(name, settings, tools)
    progress("reading remarks")
    with mapped(path, name) as data:
        form, read = read_any_remarks(data, name)
    if form is Form.TEXT:  # Asking LLVM to print its refusals makes it count each cost in full.
        unit = replace(unit, llvm_options=(*unit.llvm_options, "-inline-cost-full"))
    remarks = read.remarks
    if any(remark.hotness is not None for remark in remarks):
        unit = replace(unit, profile=ProfileUse.INSTRUMENTATION)
    definitions = {
        symbol: location
        for remark in remarks
        for symbol, location in (
            (remark.caller, remark.caller_location),
            (remark.callee, remark.callee_location),
        )
        if location and location.line
    }
    progress("matching decisions to calls")
    functions = list(_holding_functions(remarks, definitions))
    undone = _undone_refusals(remarks, functions)
    rows = [
        judgement_row(
            name,
            remark,
            function=function,
            written_at=remark.location,
            ordinal=0,
            call=None,
            stands=not remark.inlined and index not in undone,
        )
        for index, (remark, function) in enumerate(zip(remarks, functions, strict=True))
    ]
    return UnitTables(
        unit,
        (*read.notices, *_notices(name, remarks)),
        table(JUDGEMENTS, rows),
        table(CALLS, []),
        table(FUNCTIONS, _function_rows(name, remarks, definitions)),
    )


def _stated_unit(name: str, settings: Settings, tools: Workspace) -> Unit:
    """Nothing is compiled, so the options state how the remarks were made."""
    if settings.passes:
        raise InputError(
            "--passes has nothing to run on: this is a remarks file",
            place=name,
            next_step="Give the source or the IR, or leave --passes out.",
        )
    unit = Unit(name, InputKind.REMARKS, level=settings.level)
    if not settings.flags and not settings.target:
        return unit
    compiler = find_compiler(settings.llvm, tools)
    invocation = configured(compiler, settings, tools, None).invocation(NO_INPUT)
    return replace(
        unit,
        level=None if invocation.level is Level.O0 else invocation.level,
        llvm_options=invocation.llvm_options,
        target=settings.target and invocation.triple,
        scale=measure_scale(compiler, invocation.triple, tools) if settings.target else None,
    )


def _notices(name: str, remarks: Sequence[Remark]) -> Iterator[Notice]:
    if not remarks:
        yield Notice(
            name,
            "this file holds no inlining remarks",
            "The unit may have no calls, or was built at -O0. A ThinLTO link writes its remarks "
            "to the numbered files beside this one.",
        )
    elif not any(remark.location for remark in remarks):
        yield Notice(
            name,
            "these remarks have no locations, so a function's calls to one callee form one site",
            "Compile with -gline-tables-only, or give the IR itself.",
        )


def _holding_functions(
    remarks: Sequence[Remark], definitions: Mapping[str, Location]
) -> Iterator[str]:
    """For each remark, the function whose source holds its call.

    Inlining goes bottom-up, so a copy of a call was mostly judged before, in the function that it
    was copied from. Failing that, its chain or the lines on which the bodies start tell.
    """
    history = InlineHistory()
    holders: dict[tuple[str, Location], dict[str, str]] = defaultdict(dict)
    for remark in remarks:
        function = remark.caller
        if remark.location:
            earlier = holders[remark.callee, remark.location]
            if len(remark.chain) != 1:
                function = _holder(remark, remark.location, earlier, history, definitions)
            earlier[remark.caller] = function
        if remark.inlined:
            history.record(remark.caller, remark.callee)
        yield function


def _holder(
    remark: Remark,
    location: Location,
    earlier: Mapping[str, str],
    history: InlineHistory,
    definitions: Mapping[str, Location],
) -> str:
    starts: dict[str, int] = {}
    unplaced = []
    for body in history.bodies_in(remark.caller):
        if remark.chain and remark.chain[0].function == body:
            return body
        if body in earlier and (not remark.chain or earlier[body] != remark.caller):
            return earlier[body]
        start = definitions.get(body)
        if start is None:
            unplaced.append(body)  # LLVM gives no location for a callee that it deletes.
        elif start.file == location.file and start.line <= location.line:
            starts[body] = start.line
    if remark.chain:
        first_line = location.line - remark.chain[0].line_offset
        exact = [body for body, line in starts.items() if line == first_line]
        return next((body for body in exact + unplaced if body != remark.caller), remark.caller)
    if remark.caller in starts or not starts:
        return remark.caller
    return max(starts, key=starts.__getitem__)


def _undone_refusals(remarks: Sequence[Remark], functions: Sequence[str]) -> set[int]:
    """Refusals of a caller's own call that a later round inlined after all."""
    undone: set[int] = set()
    refused: dict[object, list[int]] = defaultdict(list)
    for index, (remark, function) in enumerate(zip(remarks, functions, strict=True)):
        key = (remark.caller, remark.callee, remark.location)
        if remark.location is None or function != remark.caller:
            continue
        if remark.inlined:
            undone.update(refused.pop(key, ()))
        elif remark.threshold not in _COLD_THRESHOLDS:
            refused[key].append(index)
    return undone


def _function_rows(
    unit: str, remarks: Sequence[Remark], definitions: Mapping[str, Location]
) -> Iterator[tuple[object, ...]]:
    defined: dict[str, bool] = {}
    for remark in remarks:
        defined[remark.caller] = True
        defined[remark.callee] = defined.get(remark.callee) or remark.name != "NoDefinition"
    for symbol, has_body in defined.items():
        file, line, _ = definitions.get(symbol) or (None, None, None)
        yield unit, symbol, has_body, None, None, file, line, None, None, None
