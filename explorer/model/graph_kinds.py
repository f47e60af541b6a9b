"""The graphs that can be drawn."""

from enum import StrEnum

from explorer.model.errors import InputError


class GraphKind(StrEnum):
    CALLS = "calls"
    REMAINING = "remaining"
    INLINE_TREE = "inline-tree"
    CONTEXTS = "contexts"
    DIFF = "diff"

    @classmethod
    def parse(cls, value: str) -> "GraphKind":
        try:
            return cls(value)
        except ValueError:
            raise InputError(
                f"{value!r} is not a kind of graph", next_step=f"Use one of: {', '.join(cls)}."
            ) from None
