"""Finds which copy of a call flipped, among all the decisions of two builds on its site."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from explorer.analysis.diff.site_matching import lasting_name


class Copy(NamedTuple):
    """One decision on a site, with these columns of DECISIONS."""

    row: int
    unit: str
    caller: str
    inlined: bool
    stands: bool
    reason: str | None


def flipped_copy(more: Sequence[Copy], less: Sequence[Copy]) -> tuple[Copy, Copy] | None:
    """An inline of the build that inlines `more`, and the refusal that the other has in its place.

    A refusal counts for less if the first build has it too, or if a later round undid it.
    """
    inlines = [copy for copy in more if copy.inlined]
    refusals = [copy for copy in less if not copy.inlined]
    if not (inlines and refusals):
        return None
    in_unit = {(_unit(copy), _caller(copy)): copy for copy in inlines}
    in_caller = {_caller(copy): copy for copy in inlines}
    shared = {(_caller(copy), copy.reason) for copy in more if copy.stands}
    undone = {(copy.unit, copy.caller) for copy in less if copy.inlined}
    refusal = max(
        refusals,
        key=lambda copy: (
            (copy.unit, copy.caller) not in undone,
            (_unit(copy), _caller(copy)) in in_unit,
            (_caller(copy), copy.reason) not in shared,
            _caller(copy) in in_caller,
            copy.stands,
            copy.row,
        ),
    )
    caller = _caller(refusal)
    return in_unit.get((_unit(refusal), caller)) or in_caller.get(caller, inlines[-1]), refusal


def _caller(copy: Copy) -> str:
    return lasting_name(copy.caller)


def _unit(copy: Copy) -> str:
    """Two checkouts have one unit in different folders."""
    return PurePath(copy.unit).name
