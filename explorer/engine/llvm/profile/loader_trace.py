"""Reads what the sample loader did from the IR before and after it, and tabulates that."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from explorer.engine.inputs.profile_flags import GivenProfile
from explorer.engine.llvm.calls.call_tags import CallTags
from explorer.engine.llvm.calls.matching import Matching
from explorer.ir import sample_profile
from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.indexing import read_functions, read_module
from explorer.ir.instructions import instruction_count
from explorer.ir.module import Module
from explorer.ir.records import LOCAL_LINKAGES, CallKind
from explorer.model.observed.sample_loader import (
    Cause,
    Copy,
    Link,
    LoadedFunction,
    LoaderFindings,
    LoaderRun,
)
from explorer.model.profiles.text_writer import profile_text
from explorer.model.profiles.trie import Position, Profile
from explorer.model.records import Inliner, Origin
from explorer.model.remarks.remark import Remark
from explorer.model.schemas import JUDGEMENTS, LARGEST_COUNT, table
from explorer.model.settings import PreLink, Unit
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.clang import Clang

LOADER_PASS = "sample-profile"
_STAGES = {Inliner.PREINLINER.value: 0, Inliner.SAMPLE_LOADER.value: 1, Inliner.COST_MODEL.value: 2}


def with_profile(clang: Clang, profile: Profile) -> Clang:
    path = clang.tools.folder / "changed.prof"
    path.write_bytes(profile_text(profile))
    return replace(clang, flags=(*clang.flags, f"-fprofile-sample-use={path}"))


def loader_run(
    given: GivenProfile,
    profile: Profile,
    clang: Clang,
    unit: Unit,
    matching: Matching,
    ir: Assembly,
    dumps: Sequence[Assembly],
) -> LoaderRun:
    """What the loader did to `ir`, from the dumps before and after it."""
    tags = matching.tags
    before, after = (read_module(dump) for dump in dumps[:2])
    positions = _positions(tags, before, by_probe=profile.probe_based)
    sums = sample_profile.checksums(before)
    call_lines: dict[str, dict[str, set[int]]] = defaultdict(dict)
    for index, (offset, _) in positions.items():
        if callee := tags.calls[index].callee:
            call_lines[tags.calls[index].caller].setdefault(callee, set()).add(offset)

    def measure(trial: Profile, options: Sequence[str]) -> dict[Copy, int | None]:
        flags = [word for option in options for word in ("-mllvm", option)]
        tried = with_profile(replace(clang, flags=(*clang.flags, *flags)), trial)
        remarks = read_remarks(tried.optimise(_all_external(ir)).remarks, given.name).remarks
        return {copy: remarks[at].cost for copy, at in _inlined(tags, remarks, positions).items()}

    return LoaderRun(
        name=given.name,
        is_marked_by_us=given.marks_all,
        profile=profile,
        llvm_options=unit.llvm_options,
        before_link=unit.pre_link is PreLink.THIN,
        functions={
            symbol: LoadedFunction(
                defined=function.defined,
                has_debug_info=function.location is not None,
                is_local=function.linkage in LOCAL_LINKAGES,
                is_noinline="noinline" in function.attributes,
                checksum=sums.get(symbol),
                call_lines=call_lines[symbol],
                size_before=instruction_count(before, function),
                size_after=instruction_count(after, after.functions.get(symbol)),
            )
            for symbol, function in before.functions.items()
        },
        positions=positions,
        inlined=_inlined(tags, matching.remarks, positions),
        left=list(dict.fromkeys(_left(tags, after, positions))),
        forbidden={at for at, call in enumerate(tags.calls) if "noinline" in call.attributes},
        never={
            (index, remark.callee): remark.reason
            for remark, index in zip(matching.remarks, matching.indices, strict=True)
            if index is not None
            and remark.reason
            and not remark.inlined
            # The ordinary inliner marks calls `noinline` itself, to end a recursion.
            and "noinline" not in remark.reason
        },
        imports=sample_profile.imports(after),
        measure=measure,
    )


def _all_external(ir: Assembly) -> Assembly:
    """The module without statics, whose credit for a last call more inlining would move."""
    editor = Editor(read_functions(ir))
    for function in editor.module.definitions:
        if function.linkage in LOCAL_LINKAGES:
            editor.set_linkage(function.symbol, "external")
    return editor.assembly()


def _positions(tags: CallTags, before: Module, *, by_probe: bool) -> dict[int, Position]:
    return {
        index: position
        for call in before.calls
        if (position := sample_profile.profile_position(before, call, by_probe=by_probe))
        for index in tags.calls_at(call.location)
    }


def _copy(
    tags: CallTags,
    function: str,
    innermost_first: Sequence[Sequence[int]],
    callee: str | None,
    positions: Mapping[int, Position],
) -> Copy | None:
    """The copy that an inline chain stands for, if each frame is one call with a position."""
    path: list[Link] = []
    for candidates in innermost_first:
        if len(candidates) != 1 or candidates[0] not in positions:
            return None
        path.append((candidates[0], callee))
        callee = tags.calls[candidates[0]].caller
    return Copy(function, tuple(reversed(path))) if path else None


def _inlined(
    tags: CallTags, remarks: Sequence[Remark], positions: Mapping[int, Position]
) -> dict[Copy, int]:
    copies = {}
    for number, remark in enumerate(remarks):
        if remark.inliner is Inliner.SAMPLE_LOADER and remark.inlined:
            frames = [tags.by_column.get(frame.column, ()) for frame in remark.chain]
            if copy := _copy(tags, remark.caller, frames, remark.callee, positions):
                copies[copy] = number
    return copies


def _left(tags: CallTags, after: Module, positions: Mapping[int, Position]) -> Iterator[Copy]:
    for call in after.calls:
        callee = after.functions.get(call.callee or "")
        if call.kind is CallKind.INDIRECT or (callee and callee.defined):
            frames = [tags.calls_at(at) for at in after.debug.inline_chain(call.debug_node)]
            if copy := _copy(tags, call.caller, frames, call.callee, positions):
                yield copy


def with_loader_rows(
    judgements: pl.DataFrame, calls: pl.DataFrame, findings: LoaderFindings
) -> pl.DataFrame:
    """Gives the remarks their contexts, and puts the derived decisions where they happened."""
    joined = pl.DataFrame(
        [(at, text, min(count, LARGEST_COUNT)) for at, (text, count) in findings.joined.items()],
        schema={"number": pl.UInt32, "found": pl.String, "count": pl.Int64},
        orient="row",
    )
    judgements = (
        judgements.with_row_index("number")
        .join(joined, on="number", how="left", maintain_order="left")
        .with_columns(context="found", hotness=pl.coalesce("count", "hotness"))
    )
    derived = _derived_rows(findings, calls, judgements)
    # The ordinary inliner meets the very copies that the loader left, if there is only one.
    contexts = (
        derived.filter(inliner=Inliner.SAMPLE_LOADER.value)
        .unique(("caller", "call", "callee"), keep="none")
        .select("caller", "call", "callee", left="context")
    )
    judgements = judgements.join(
        contexts, on=("caller", "call", "callee"), how="left", maintain_order="left"
    ).with_columns(
        context=pl.when(inliner=Inliner.COST_MODEL.value).then("left").otherwise("context")
    )
    rows = pl.concat([judgements, derived], how="diagonal_relaxed").select(JUDGEMENTS.names())
    return rows.sort(pl.col("inliner").replace_strict(_STAGES), maintain_order=True).cast(
        JUDGEMENTS
    )


def _derived_rows(
    findings: LoaderFindings, calls: pl.DataFrame, remarks: pl.DataFrame
) -> pl.DataFrame:
    columns = (
        "caller",
        "call",
        "callee",
        "inliner",
        "reason",
        "context",
        "hotness",
        "note",
        "cost",
        "threshold",
    )
    rows = table(
        pl.Schema({name: JUDGEMENTS[name] for name in columns}),
        (
            (
                *(d.copy.function, d.copy.call, d.copy.callee, d.inliner.value, str(d.reason)),
                *(d.context, d.count and min(d.count, LARGEST_COUNT), d.note, d.cost, d.threshold),
            )
            for d in findings.derived
        ),
    )
    places = calls.unique("call", keep="first").select(
        "unit", "call", "function", "file", "line", "column", "ordinal", written="callee"
    )
    judged = remarks.select("call", "callee", judged=True).unique()
    rows = rows.join(places, on="call", maintain_order="left")
    rows = rows.join(judged, on=("call", "callee"), how="left", maintain_order="left")
    # A target that nothing else ever judged stays behind its indirect call.
    is_last_word = (
        pl.col("written").is_null()
        & pl.col("judged").is_null()
        & (pl.col("inliner") == Inliner.SAMPLE_LOADER.value)
    )
    return rows.with_columns(
        *(pl.col(name).alias(f"site_{name}") for name in ("file", "line", "column")),
        inlined=pl.col("reason") == Cause.MARKED.value,
        origin=pl.lit(Origin.DERIVED.value),
        chain=pl.lit([], JUDGEMENTS["chain"]),
        stands=is_last_word,
        binding=is_last_word,
    )
