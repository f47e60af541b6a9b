"""`Effort`: the work that a search has done, in whole builds, and whether it may go on.

It is counted and never timed, so a second run makes the same trials and finds them in the cache.
"""

from collections.abc import Iterable

from explorer.experiments.tuning.tuner import Tuner
from explorer.model.settings import PreLink

_DEFAULT_BUILDS = 16
"""Without `--budget`, a search ends here."""
_SMALL_CALLS, _MOST_BUILDS = 40_000, 100
"""A small program is quick to build, so its search goes on until it has compiled so many calls."""
_PARSE_WORK = 0.3
"""Roughly the share of a compile that finding one declaration takes."""
_LINK_WORK = {PreLink.THIN: 0.3, PreLink.FULL: 0.7}
"""Roughly the share of a whole build that LTO repeats for a trial."""


class Effort:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner, findings = tuner, tuner.findings
        calls = dict(findings.calls["unit"].value_counts().iter_rows())
        floor = 1 + len(findings.calls) / len(findings.units) / 4
        weights = {name: calls.get(name, 0) + floor for name in tuner.variants.units}
        total = sum(weights.values())
        self.shares = {name: own / total for name, own in weights.items()}
        """Each unit's share in the work of a whole build, going by its calls."""
        kinds = {unit.lto for unit in findings.units.values() if unit.lto}
        self.per_link = max((_LINK_WORK[kind] for kind in kinds), default=0.0)
        small = min(_SMALL_CALLS / max(len(findings.calls), 1), _MOST_BUILDS)
        self._allowed, self._parsed = max(_DEFAULT_BUILDS, small), 0.0

    def count_parses(self, units: Iterable[str]) -> None:
        if not self._tuner.is_rust:
            self._parsed += _PARSE_WORK * sum(self.shares.get(unit, 0) for unit in units)

    def is_spent(self, links: int) -> bool:
        """Whether the default amount is done. `--budget` is checked trial by trial instead."""
        variants = self._tuner.variants
        if self._tuner.options.budget is not None:
            return False
        work = sum(self.shares.get(name, 1.0) * n for name, n in variants.compiled.items())
        return work + self.per_link * links + self._parsed >= self._allowed
