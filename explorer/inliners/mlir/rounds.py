"""Replays MLIR's inliner round by round, to recover its verdict and op counts for each call.

A verdict is read from the IR: a call that is gone when its round ends was inlined. The counts
start from the printed function, and each inline adds the ops that carry its location.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from explorer.inliners.mlir.bodies import Call, Function, body_of
from explorer.inliners.mlir.legality import Obstacle, dialects_asked, obstacle
from explorer.inliners.mlir.reasons import Cause
from explorer.model.observed.mlir_inliner import (
    ALWAYS,
    NEVER,
    InlinerRun,
    Mark,
    Observation,
    Op,
    SymbolPath,
    Tags,
)
from explorer.model.strong_components import strong_components

# Inlining these adds or keeps ops: lifetime markers, a stack save, a terminator.
_IRREGULAR = frozenset({"llvm.alloca", "llvm.unreachable"})
_REGULAR_CALLS = ("func.call", "llvm.call")


@dataclass
class Judgement:
    caller: Function
    tags: Tags
    path: SymbolPath
    round: int | None
    inlined: bool
    obstacle: Obstacle | None = None
    caller_ops: int | None = None
    callee_ops: int | None = None
    is_seen: bool = True
    """False if the caller was deleted before it was printed, and the counts gave the verdict."""
    asked: str = ""
    """The dialects that had a say in a refusal."""

    @property
    def ratio(self) -> int | None:
        if self.callee_ops is None or not self.caller_ops:
            return None
        return self.callee_ops * 100 // self.caller_ops


@dataclass
class _FunctionRound:
    """One function in one round of the inliner."""

    function: Function
    number: int | None
    start: Op
    end: Op | None
    left: Counter[Tags] = field(default_factory=Counter)
    """The calls that are there at the end."""
    waiting: Counter[Tags] = field(default_factory=Counter)
    judgements: list[Judgement] = field(default_factory=list)
    irregular: list[int] = field(default_factory=list)
    """Positions of the inlines whose growth no formula gives."""
    copies_arguments: bool = False
    """An inline copied a `byval` argument, with ops that carry the argument's location."""

    @property
    def last_ops(self) -> list[Op]:
        return self.end.inside() if self.end else []

    @cached_property
    def brought(self) -> Counter[Tags]:
        """For each call, the ops at the end that came in through it."""
        return Counter(op.tags[at:] for op in self.last_ops for at in range(len(op.tags)))


class Replay:
    def __init__(self, run: InlinerRun, functions: Sequence[Function], seen: Observation) -> None:
        self._run, self._functions, self._seen = run, functions, seen
        self._callees = {
            f: [g for call in f.body.calls() if (g := f.neighbours.get(call.callee))]
            for f in functions
        }
        self._final = {op.key: op for op in run.after.inside() if op.is_function}
        self._deleted: set[Function] = set()
        self.unused: set[Function] = set()
        self._users: dict[Function, set[Function]] = defaultdict(set)
        """For each function, all whose bodies have named it at some time."""
        for function in functions:
            self._note_uses(function, function)

    def judgements(self) -> Iterator[Judgement]:
        for turns in self._rounds():
            yield from self._round(turns)

    def _rounds(self) -> Iterator[list[_FunctionRound]]:
        by_key = {function.op.key: function for function in self._functions}
        cycles = {f: at for at, c in enumerate(strong_components(self._callees)) for f in c}
        latest = {**self._run.last_seen, **self._final}
        counts: Counter[Function] = Counter()
        turns = []
        visits = [visit for visit in self._run.visits if visit.arrived.key in by_key]
        for visit in reversed(visits):
            key = visit.arrived.key
            turns.append(_FunctionRound(by_key[key], None, visit.simplified, latest.get(key)))
            latest[key] = visit.arrived
        together: list[_FunctionRound] = []
        for turn in reversed(turns):
            counts[turn.function] += 1
            turn.number = counts[turn.function]
            first = together[0] if together else turn
            if (cycles[first.function], first.number) != (cycles[turn.function], turn.number):
                yield together
                together = []
            together.append(turn)
        yield together
        # A function that holds another, or uses values from outside, is never simplified.
        for function in self._functions:
            if function.is_defined and function not in counts:
                yield [
                    _FunctionRound(function, None, function.op, self._final.get(function.op.key))
                ]

    def _round(self, turns: list[_FunctionRound]) -> list[Judgement]:
        for turn in turns:
            turn.function.body = body_of(turn.start)
            turn.function.body.is_exact = turn.number is not None
            self._note_uses(turn.function, turn.function)
            turn.left.update([op.tags for op in turn.last_ops if op.callee is not None])
        unused = {turn.function for turn in turns if self._uses(turn.function) == 0}
        self.unused |= {t.function for t in turns if t.function in unused and t.number in (1, None)}
        members = {turn.function: turn for turn in turns if turn.function not in unused}
        queue: deque[tuple[_FunctionRound, Call, tuple[Function, ...]]] = deque(
            (turn, call, ()) for turn in members.values() for call in turn.function.body.calls()
        )
        for turn, call, _ in queue:
            turn.waiting[call.tags] += 1
        made: list[Judgement] = []
        while queue:
            turn, call, history = queue.popleft()
            if turn.function in self._deleted or not call.callee:
                continue
            made.append(judgement := self._judge(turn, call, history, turns))
            turn.judgements.append(judgement)
            callee = turn.function.neighbours.get(call.callee)
            if judgement.inlined and callee:
                is_moved = callee in members and self._uses(callee) == 1
                exposed = _inline(turn, call, callee)
                self._note_uses(turn.function, callee)
                queue.extend((turn, new, (*history, callee)) for new in exposed)
                if is_moved:
                    self._deleted.add(callee)
        for turn in members.values():
            if turn.end and turn.function not in self._deleted:
                _correct_op_counts(turn, turn.end, made)
                self._note_uses(turn.function, turn.function)
        return made

    def _note_uses(self, user: Function, source: Function) -> None:
        """Notes that `user` now has the references of the body of `source`."""
        for path in source.body.references:
            if used := user.neighbours.get(path):
                self._users[used].add(user)

    def _uses(self, function: Function) -> int | None:
        """The current uses of a function that the inliner later deleted; None for any other."""
        if function.op.key in self._final:
            return None
        users = self._users[function] - self._deleted
        return sum(user.body.references[function.op.symbol or "",] for user in users)

    def _judge(
        self,
        turn: _FunctionRound,
        call: Call,
        history: tuple[Function, ...],
        turns: list[_FunctionRound],
    ) -> Judgement:
        caller, limit = turn.function, self._seen.limit
        made = Judgement(caller, call.tags, call.callee, turn.number, inlined=False)
        callee = caller.neighbours.get(call.callee)
        if callee is None or not callee.is_defined:
            made.obstacle = Obstacle(Cause.NESTED_SYMBOL if call.callee[1:] else Cause.NO_BODY)
            return made
        found = obstacle(call, caller, callee, self._callees[callee], self._seen.dialects)
        found = found or (Obstacle(Cause.HISTORY) if callee in history else None)
        if limit not in (NEVER, ALWAYS):
            made.caller_ops = caller.body.ops if caller.body.is_exact else None
            made.callee_ops = callee.body.ops if callee.body.is_exact else None
        fits = limit == ALWAYS or (0 < limit >= callee.body.ops * 100 // max(caller.body.ops, 1))
        if turn.end is None:
            own = len(call.tags)
            is_left = any(
                n and tags[:own] == call.tags for t in turns for tags, n in t.left.items()
            )
            made.inlined, made.is_seen = fits and not found and not is_left, False
        else:
            # Copies share their tags if a pass unrolled a loop; then the counts say which went.
            left, waiting = turn.left[call.tags], turn.waiting[call.tags]
            made.inlined = not left or (waiting > left and fits and not found)
            turn.waiting[call.tags] -= made.inlined
        if not made.inlined:
            made.obstacle, made.asked = found, "" if found else dialects_asked(call, callee)
        return made


def _inline(turn: _FunctionRound, call: Call, callee: Function) -> list[Call]:
    body, taken = turn.function.body, callee.body
    # The call goes, and a lone block's return goes with it; other returns become branches.
    growth = taken.ops - 1 - (len(taken.region.blocks) == 1)
    exposed = body.take_in(call, taken)
    has_twins = turn.waiting[call.tags] != 0
    turn.waiting.update(new.tags for new in exposed)
    copies_argument = Mark.BYVAL in callee.op.marks
    is_regular = (
        call.op.name in _REGULAR_CALLS and not copies_argument and not taken.op_names & _IRREGULAR
    )
    if turn.end is None or has_twins or (is_regular and taken.is_exact):
        body.is_exact &= is_regular and taken.is_exact
    else:
        gone = {new.tags for new in exposed if not turn.left[new.tags]}
        growth = turn.brought[call.tags] - sum(turn.brought[tags] - 1 for tags in gone) - 1
    if not is_regular:
        turn.irregular.append(len(turn.judgements))
    turn.copies_arguments |= copies_argument
    body.ops += growth
    return exposed


def _correct_op_counts(turn: _FunctionRound, end: Op, made: list[Judgement]) -> None:
    """Corrects a round's op counts so that they end at the printed function's.
    Ops that no location accounts for came with one of the irregular inlines, so the counts between
    the first and the last of those become unknown."""
    function, printed = turn.function, body_of(end)
    missing = printed.ops - function.body.ops
    function.body = printed
    if not missing and not turn.copies_arguments:
        return
    inlines = [at for at, judgement in enumerate(turn.judgements, 1) if judgement.inlined]
    doubtful = turn.irregular or inlines or [0, len(turn.judgements)]
    for at, judgement in enumerate(turn.judgements):
        if at >= doubtful[0] and judgement.caller_ops is not None:
            judgement.caller_ops = judgement.caller_ops + missing if at >= doubtful[-1] else None
    for judgement in made:
        if judgement.caller.neighbours.get(judgement.path) is function:
            judgement.callee_ops = None
