"""Measures the costs of the calls that the sample loader refused, by making it inline them.

Raising its thresholds alone would change which context every later call stands in. So the loader
gets a profile made for the purpose: the contexts that it inlined, and the refused ones as leaves.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.inliners.sample_loader.settings import COLD_THRESHOLD, HOT_THRESHOLD, Mode
from explorer.model.observed.sample_loader import Copy, LoaderRun
from explorer.model.profiles.edits import profile_name
from explorer.model.profiles.trie import TOP, Context, Profile, Samples

_COUNT = 1000
_NO_LIMIT = 1_000_000_000
_LAST_CALL_CREDIT = 15_000


@dataclass(frozen=True)
class Cost:
    value: int | None
    """None for a call that is always inlined."""
    is_exact: bool


def refused_costs(
    run: LoaderRun, mode: Mode, refused: Sequence[Copy], order: Sequence[str]
) -> dict[Copy, Cost]:
    """The cost of each refused call. One is left out if LLVM refuses it even without limits."""
    if not refused:
        return {}
    options = [
        *(f"-{option}={_NO_LIMIT}" for option, _ in (HOT_THRESHOLD, COLD_THRESHOLD)),
        *(f"-sample-profile-inline-limit-{end}={_NO_LIMIT}" for end in ("min", "max")),
        "-sample-profile-prioritized-inline=true",
        "-sample-profile-inline-size=true",
        f"-sample-profile-recursive-inline={int(mode.inlines_recursive_callees)}",
        "-sample-profile-icp-relative-hotness=0",
        f"-profile-summary-hot-count={_COUNT}",
        # Every call is hot here, so the ordinary inliner would take minutes if it were not idle.
        *(f"-{name}-threshold=-99999" for name in ("inline", "inlinehint", "hot-callsite")),
    ]
    measured = run.measure(_profile_of([*run.inlined, *refused], run), options)
    turn = {function: at for at, function in enumerate(order)}
    grown = {copy.function for copy in run.inlined}
    trial_turn = {
        function: at for at, function in enumerate(dict.fromkeys(c.function for c in measured))
    }

    def is_exact(copy: Copy, cost: int | None) -> bool:
        """Whether the trial's cost is surely the one that the real run computed.
        In a cycle of calls the callee may have been processed, and grown, in either run. And the
        trial withholds the credit for a last call, which the real run may have given."""
        callee = copy.callee or ""
        grew = callee in grown and turn[callee] < turn[copy.function]
        grew_in_trial = trial_turn.get(callee, len(trial_turn)) < trial_turn[copy.function]
        credited = run.functions[callee].is_local and (cost or 0) >= _LAST_CALL_CREDIT
        return not (grew or grew_in_trial or credited)

    return {c: Cost(measured[c], is_exact(c, measured[c])) for c in refused if c in measured}


def _profile_of(copies: Sequence[Copy], run: LoaderRun) -> Profile:
    def filled(node: Context, symbol: str) -> Context:
        checksum = run.functions[symbol].checksum if symbol in run.functions else None
        node.samples = node.samples or Samples(_COUNT, body={TOP: _COUNT}, checksum=checksum or 0)
        return node

    root = Context()
    for copy in copies:
        node = filled(root.child(TOP, profile_name(copy.function, run.profile)), copy.function)
        for call, callee in copy.path:
            name = profile_name(callee or "", run.profile)
            node = filled(node.child(run.positions[call], name), callee or "")
    return Profile(root, is_cs=False, probe_based=run.profile.probe_based, preinlined=False)
