"""Runs the model of llvm-profgen's preinliner on a profile, and explains each decision."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from explorer.analysis.names.symbols import short
from explorer.inliners.preinliner.decisions import Knobs, Outcome, Preinlining, top_count
from explorer.inliners.preinliner.reshaping import mark_all, merge_cold, nest
from explorer.inliners.preinliner.run import preinline
from explorer.inliners.preinliner.sizes import ByBytes, SizeBasis, Sizes, by_probe_count
from explorer.model.errors import InputError, Notice
from explorer.model.profiles.counts import computed_summary
from explorer.model.profiles.trie import WAS_INLINED, CountSummary, Profile
from explorer.model.records import Decision, Frame, Inliner, Origin
from explorer.model.settings import DEFAULT_TIMEOUT_SECONDS
from explorer.model.text import counted
from explorer.readers.profiles.context_sizes import read_size_table, sizes_in_disassembly
from explorer.toolchain.llvm.profgen import disassembly
from explorer.toolchain.processes.workspace import workspace

_SPENDERS_NAMED = 3


@dataclass(frozen=True)
class PreinlineRequest:
    knobs: Knobs
    flat: bool = False
    sizes: Path | None = None
    binary: Path | None = None
    llvm: str | None = None
    mark_all: bool = False
    merge_cold: bool = False


@dataclass(frozen=True, eq=False)
class Preinlined:
    name: str
    result: Profile
    decisions: list[Preinlining]
    summary: CountSummary
    knobs: Knobs
    size_source: str | None
    notices: list[Notice]


@dataclass(frozen=True)
class PreinlinerDecision(Decision):
    """One decision of the preinliner, as `preinline --format json` prints it."""

    size: int | None
    size_basis: str | None
    budget: int | None
    budget_used: int | None
    context: str
    sources: list[str]
    summary: str


def run_preinliner(profile: Profile, name: str, request: PreinlineRequest) -> Preinlined:
    _check(profile, name, request)
    source, notices = None, []
    if request.mark_all:
        result, decisions = mark_all(profile)
    elif request.merge_cold:
        result, decisions = merge_cold(profile)
    else:
        sizes, source = _sizes(profile, request)
        result, decisions = preinline(profile, sizes, request.knobs)
        notices = _size_notices(name, decisions, request)
    if result.is_cs and not request.flat:
        result = nest(result)
    summary = computed_summary(profile)
    return Preinlined(name, result, decisions, summary, request.knobs, source, notices)


def _check(profile: Profile, name: str, request: PreinlineRequest) -> None:
    if request.sizes and request.binary:
        raise InputError("--sizes and --binary both give sizes", next_step="Pass one of them.")
    if request.mark_all + request.merge_cold + request.knobs.replay > 1:
        raise InputError(
            "--mark-all, --merge-cold and --replay exclude each other",
            next_step="Pass one of them.",
        )
    if not profile.is_cs and not request.mark_all:
        raise InputError(
            "this profile has no flat contexts, so llvm-profgen's preinliner never runs on it",
            place=name,
            next_step="--mark-all marks its inlinees, so that the compiler repeats them. For "
            "contexts, run llvm-profgen on samples with stacks, with\n--csspgo-preinliner=0 "
            "--csprof-merge-cold-context=0 --gen-cs-nested-profile=0",
        )


def _sizes(profile: Profile, request: PreinlineRequest) -> tuple[Sizes, str]:
    if request.sizes:
        path, table = request.sizes, read_size_table(request.sizes, str(request.sizes))
    elif request.binary:
        # llvm-profgen measures the functions that were sampled as functions of their own.
        standing = {
            node.name
            for node in profile.root.descendants()
            if not (node.samples and node.samples.attributes & WAS_INLINED)
        }
        path = request.binary
        with workspace(DEFAULT_TIMEOUT_SECONDS, str(path)) as tools:
            table = sizes_in_disassembly(disassembly(path, request.llvm, tools), standing)
    else:
        return by_probe_count, "probe counts"
    if not {frames[0][0] for frames in table} & {node.name for node in profile.root.descendants()}:
        raise InputError(
            "it has the size of no function in the profile",
            place=str(path),
            next_step="Give that of the program that was profiled.",
        )
    return ByBytes(table), f"bytes, from {path}"


def _size_notices(
    name: str, decisions: list[Preinlining], request: PreinlineRequest
) -> list[Notice]:
    if not request.sizes and not request.binary:
        return [
            Notice(
                name,
                "sizes are probe counts, which predict llvm-profgen's default result poorly",
                "For its sizes in bytes, pass --binary PROGRAM or --sizes TSV.",
            )
        ]
    unknown = {d.context.name for d in decisions if d.size and d.size.basis is SizeBasis.UNKNOWN}
    message = f"there is no size for {counted(len(unknown), 'function')}, such as "
    step = "As in llvm-profgen, another function's size stood in. Check that the program matches."
    return [Notice(name, message + short(min(unknown)), step)] if unknown else []


def as_record(decision: Preinlining, run: Preinlined) -> PreinlinerDecision:
    path = decision.context.path()
    chain = [Frame(up.name, down.position[0], 0, down.position[1]) for up, down in pairwise(path)]
    lacking = ("cost", "threshold", "cost_exact", "file", "line", "column", "ratio", "round")
    unknown: dict[str, Any] = dict.fromkeys(lacking)
    return PreinlinerDecision(
        site=None,
        caller=path[0].name,
        callee=decision.context.name,
        inlined=decision.inlined,
        inliner=Inliner.PREINLINER.value,
        origin=Origin.DERIVED.value,
        remark=None,
        reason=decision.outcome.value,
        **unknown,
        chain=tuple(reversed(chain)),
        hotness=decision.count,
        unit=run.name,
        size=decision.size.amount if decision.size else None,
        limit=decision.limit.value if decision.limit else None,
        size_basis=decision.size.basis.value if decision.size else None,
        budget=decision.budget.value if decision.budget else None,
        budget_used=decision.used,
        context=str(decision.context),
        sources=[str(source) for source in decision.sources],
        summary=explain(decision, run),
    )


def explain(decision: Preinlining, run: Preinlined) -> str:
    opening = "Inlined" if decision.inlined else "Not inlined"
    size, limit, budget = decision.size, decision.limit, decision.budget
    if size and limit:
        relation = "below" if decision.inlined else "not below"
        return (
            f"{opening}: its size, {size.amount}, is {relation} the limit of {limit.value}. "
            + _limit_text(decision, run)
        )
    if decision.outcome is Outcome.BUDGET_SPENT and budget:
        return (
            f"{opening}: {short(decision.context.path()[0].name)} had used {decision.used} of its "
            f"budget of {budget.value} before this call's turn: {budget.own_size} on itself"
            + "".join(
                f", {amount} on {short(name)}"
                for name, amount in budget.taken.most_common(_SPENDERS_NAMED)
            )
            + "."
        )
    return f"{opening}: {_OUTCOME_TEXT[decision.outcome]}."


_OUTCOME_TEXT = {
    Outcome.REPLAYED: "it was inlined in the profiled program, and replay repeats that",
    Outcome.NOT_REPLAYED: "it was not inlined in the profiled program, and replay repeats that",
    Outcome.MARKED: "every context is marked, whatever its count or size",
    Outcome.MERGED: "its total is below the hot count, so it joins its function's base profile",
    Outcome.NOT_REACHED: "it was never judged, since its caller has no samples there, or had its "
    "turn before this context came under it",
}


def _limit_text(decision: Preinlining, run: Preinlined) -> str:
    limit, knobs, cold = decision.limit, run.knobs, run.summary.cold
    if limit is None or limit.hotness is None:
        return f"Its count, {decision.count}, is cold ({cold} or less), which gives that limit."
    text = (
        f"Its count, {decision.count}, is {limit.hotness:.1%} of the way from cold ({cold}) to the "
        f"top ({top_count(run.summary)}), which earns that share of {knobs.hot_threshold * 100}, "
        f"plus {knobs.cold_threshold + 1}"
    )
    again = f"; times {limit.multiplier}, since the profiled program had it inlined"
    return f"{text}{again if limit.multiplier != 1 else ''}."
