"""The ways in which a target could scale the user's threshold, in place of its own multiplier."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    """A scaling of thresholds: multiply, then add. `default` is the base if the user sets none."""

    multiplier: int = 1
    added: int = 0
    default: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Policy":
        """The policy that `multiply:K`, `add:K` or `absolute:N` names."""
        kind, _, number = text.partition(":")
        field = {"multiply": "multiplier", "add": "added", "absolute": "default"}[kind]
        return cls(**{field: int(number)})

    def of(self, threshold: int) -> int:
        return threshold * self.multiplier + self.added
