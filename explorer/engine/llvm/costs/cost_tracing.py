"""Has LLVM's cost printer repeat a decision's count, on the module as it was at that moment."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from explorer.engine.llvm.calls.call_tags import CallTags
from explorer.engine.llvm.costs.snapshots import Moment, moments
from explorer.engine.llvm.optimiser_runs import OptimiserRuns
from explorer.inliners.cost_model.breakdown import adds_up
from explorer.ir.edits.cost_extract import ANY_CALLER, cut_down
from explorer.ir.indexing import read_functions, read_module
from explorer.ir.instructions import instructions
from explorer.ir.module import Module
from explorer.ir.records import LOCAL_LINKAGES, Call, Function
from explorer.model.gc_pause import without_cycle_collection
from explorer.model.observed.cost_trace import CostTrace, Counted
from explorer.model.remarks.remark import Remark, replay_line
from explorer.readers.cost_printer import Report, read_report, report_texts
from explorer.toolchain.llvm.cost_printer import printed_costs

# Each brings a copy or two of the whole module into memory.
_CALLERS_A_RUN = 12


@without_cycle_collection()
def cost_traces(compilation: OptimiserRuns, wanted: Mapping[int, str]) -> dict[int, CostTrace]:
    """The count behind each wanted remark. Those go by position among the cost model's remarks,
    and map to their caller."""
    callers, traces = list(dict.fromkeys(wanted.values())), {}
    done = 0
    for first in range(0, len(callers), _CALLERS_A_RUN):
        compilation.job.progress("catching the code at the moment of the decision")
        alike: dict[tuple[int, int], list[Moment]] = defaultdict(list)
        for moment in moments(compilation, callers[first : first + _CALLERS_A_RUN]):
            if wanted.get(moment.number) == moment.remark.caller:
                alike[id(moment.module), len(moment.earlier)].append(moment)
        for group in alike.values():
            done += len(group)
            compilation.job.progress(f"counting the cost again ({done:,}/{len(wanted):,})")
            traces.update(_traces(compilation, group))
    return traces


def _traces(compilation: OptimiserRuns, group: Sequence[Moment]) -> dict[int, CostTrace]:
    """The counts behind decisions that have no inline between them."""
    prepared = compilation.prepared
    inlines = group[0].earlier
    remarks = [*inlines, *(moment.remark for moment in group)]
    bodies = {name for remark in remarks for name in (remark.caller, remark.callee)}
    whole = read_functions(group[0].module)
    extract = cut_down(whole, bodies, {moment.remark.callee for moment in group})
    replay = "".join(
        replay_line("inline", remark.caller, remark.callee, remark.chain)
        for remark in inlines
        if remark.chain
    )
    found: dict[int, CostTrace] = {}
    for reports, printed in printed_costs(
        prepared.clang,
        prepared.unit.target or "",
        extract,
        replay.encode(),
        prepared.unit.llvm_options,
    ):
        counts = _Counts(reports, read_module(printed), prepared.tags, whole.functions)
        for moment in group:
            if moment.number not in found and (trace := counts.trace_of(moment)):
                found[moment.number] = trace
        if len(found) == len(group):
            break
    return found


class _Counts:
    def __init__(
        self, reports: str, module: Module, tags: CallTags, originals: Mapping[str, Function]
    ) -> None:
        self._reports = report_texts(reports)
        self._module = module
        self._debug = module.debug
        self._tags = tags
        self._originals = originals
        """The functions with the linkage that they had before the module was cut down."""

    def trace_of(self, moment: Moment) -> CostTrace | None:
        remark = moment.remark
        pair = remark.caller, remark.callee
        calls = [call for call in self._module.calls if (call.caller, call.callee) == pair]
        texts = self._reports.get(pair, [])
        if len(calls) != len(texts) or remark.cost is None:
            return None
        copies = [
            self._trace(remark, read_report(text))
            for call, text in zip(calls, texts, strict=True)
            if self._may_be(call, remark)
        ]
        fitting = [trace for trace in copies if trace and adds_up(remark.cost, trace)]
        # A refusal does not say which copy of a call it is about. Copies that cost the same in
        # all may still differ in their parts, and then there is no telling.
        return fitting[0] if len(set(fitting)) == 1 else None

    def _may_be(self, call: Call, remark: Remark) -> bool:
        places = list(self._debug.inline_chain(call.debug_node))
        if not places or not remark.location:
            return not places and not remark.location
        columns = [frame.column for frame in remark.chain]
        is_same_copy = not columns or columns == [place.column for place in places]
        return places[0][1:] == remark.location[1:] and is_same_copy

    def _trace(self, remark: Remark, report: Report | None) -> CostTrace | None:
        counted = report and tuple(self._counted(remark.callee, report))
        if report is None or not counted:
            return None
        callee = self._originals[remark.callee]
        return CostTrace(
            start=report.start,
            total=report.total,
            instructions=counted,
            callee_is_local=callee.linkage in LOCAL_LINKAGES,
            callee_has_cold_convention="coldcc" in callee.keywords,
            caller_is_minsize="minsize" in self._module.functions[remark.caller].attributes,
        )

    def _counted(self, callee: str, report: Report) -> Iterator[Counted]:
        body = list(instructions(self._module, self._module.functions[callee]))
        if len(body) != len(report.costs):
            return
        general = read_report(self._reports.get((ANY_CALLER + callee, callee), [""])[0])
        generic = general.costs if general else (None,) * len(body)
        for instruction, cost, folded, for_any in zip(
            body, report.costs, report.folded, generic, strict=True
        ):
            frames = list(self._tags.true_frames(self._debug, instruction.debug_node))
            yield Counted(
                text=instruction.text,
                is_branch=instruction.is_branch,
                block=instruction.block,
                cost=cost,
                folded=folded,
                cost_for_any_arguments=for_any,
                written_at=frames[0].location if frames else None,
                in_callee=frames[-1].location if frames else None,
                inlined=frames[-1].callee if len(frames) > 1 else None,
            )
