"""Warns of inlines that rustc makes only because it prints remarks, which turn full costs on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from explorer.engine.cargo.rustc_run import RustcRun
from explorer.inliners.cost_model.late_credit import inlines_on_credit
from explorer.ir.records import CallKind
from explorer.model.errors import ExplorerError, Notice
from explorer.model.remarks.remark import Remark
from explorer.model.text import counted, printable


def credit_notices(run: RustcRun, logged: Sequence[Remark]) -> Iterator[Notice]:
    """rustc cannot log refusals without full costs, so a replay without them is the check."""
    placed = [(call.location[1:], call) for call in run.before.calls if call.location]
    in_body = Counter((at, call.caller) for at, call in placed if call.kind is CallKind.INDIRECT)
    # rustc logs a macro's calls once, and all drop glue has one place.
    indirect = {at: count for (at, _), count in reversed(in_body.most_common())}
    direct = {(at, call.callee) for at, call in placed if at in indirect}
    doubtful = inlines_on_credit(
        logged, lambda at, callee: 0 if (at[1:], callee) in direct else indirect.get(at[1:], 0)
    )
    if doubtful:
        with suppress(ExplorerError):
            made = {(r.caller, r.callee) for r in run.without_full_costs() if r.inlined}
            doubtful = [own for own in doubtful if (own.caller, own.callee) not in made]
    if doubtful:
        first, more = doubtful[0].location, len(doubtful) - 1
        place = f" at {printable(PurePath(first.file).name)}:{first.line}" if first else ""
        yield Notice(
            run.job.name,
            f"`cargo build` may not inline the call{place}"
            + f" and {counted(more, 'other')}" * bool(more)
            + ", though rustc does when it logs its decisions",
            "Logging makes LLVM count on past the threshold, to the credit for an indirect call "
            "that turns direct. The disassembly of your own binary tells.",
        )
