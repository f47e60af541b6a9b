"""The cause behind LLVM's refusal for "conflicting attributes", and its wording."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from explorer.model.attributes import key_of, value_of

FEATURES = "target-features"
CONFLICT_REASONS = ("conflicting attributes", "conflicting target features")
_CHOICES = {"target-cpu": "is compiled for", "tune-cpu": "is tuned for"}


def is_conflict(reason: str | None) -> bool:
    return reason in CONFLICT_REASONS


class Culprit(StrEnum):
    ATTRIBUTES = auto()
    BLOCK_LIMIT = auto()
    BODY = auto()


@dataclass(frozen=True)
class WideCall:
    """A call in the callee with a vector or a struct, which x86 lets into no other feature set."""

    callee: str | None
    has_vector: bool
    features: tuple[str, ...]
    """Those that only the caller has, less the ones that come with another."""
    cpu: str | None
    """The caller's, if it is not the callee's."""


@dataclass(frozen=True)
class Conflict:
    """The cause of an attribute conflict."""

    culprit: Culprit
    missing_features: tuple[str, ...] = ()
    leading: int = 0
    """How many of the first missing features are enough to name; the others come with them."""
    differing: tuple[tuple[str | None, str | None], ...] = ()
    """The caller's attribute and the callee's."""
    lifts: tuple[str, ...] = ()
    """Changes that end the conflict. One that edits a function edits the caller, unnamed."""
    is_confirmed: bool = True
    """A compile without this cause had no conflict. Else it follows from LLVM's rules alone."""
    wide_call: "WideCall | None" = None

    @property
    def cause(self) -> str:
        """In IR's terms."""
        if self.culprit is Culprit.BLOCK_LIMIT:
            return (
                "together they would pass AMDGPU's limit on basic blocks, 1100 by default; "
                "no attribute differs that matters"
            )
        if self.culprit is Culprit.BODY:
            why = ": it passes a vector or a struct in a call" if self.wide_call else ""
            return (
                "their attributes fit, but the target objects to the callee's code under the "
                f"caller's{why}"
            )
        return ", and ".join(self._clauses())

    def _clauses(self) -> Iterator[str]:
        if self.missing_features:
            named, rest = (
                self.missing_features[: self.leading],
                self.missing_features[self.leading :],
            )
            too = f" (and with that {' '.join(rest)})" if rest else ""
            yield f"the callee is compiled for {' '.join(named)}{too}, which the caller lacks"
        for outer, inner in self.differing:
            key = key_of(outer or inner or "")
            ours, theirs = (value_of([a or ""], key) or "the default" for a in (outer, inner))
            if key == FEATURES and outer:
                extra = [f for f in ours.split(",") if f not in theirs.split(",")]
                yield f"only the caller has the target features {' '.join(extra)}"
            elif key in _CHOICES:
                yield f"the callee {_CHOICES[key]} {theirs}, and the caller for {ours}"
            elif outer and inner:
                yield f"the callee has `{inner}`, and the caller `{outer}`"
            else:
                yield f"only the {'caller' if outer else 'callee'} has `{key}`"
