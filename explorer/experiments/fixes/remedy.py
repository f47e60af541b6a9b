"""`Remedy`: changes to try on a call, with their advice."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Remedy:
    """Changes to try, as `--with` takes them, and what they mean in the user's source."""

    changes: tuple[str, ...]
    advice: str
    is_predicted: bool = False
    """The figures say that it is enough."""
    last_resort: bool = False
    edits_library: bool = False
    is_option: bool = False
    """It changes the build's flags, and so every unit."""
    brings_body: bool = False
    """It gets the callee's body to the caller, after which its cost is judged."""

    def then(self, other: "Remedy") -> "Remedy":
        return Remedy(
            (*self.changes, *other.changes),
            f"{self.advice} {other.advice}",
            edits_library=self.edits_library or other.edits_library,
            is_option=self.is_option or other.is_option,
        )
