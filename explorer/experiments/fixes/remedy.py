"""`Remedy`: what to try on a call, as edits of the source and as changes, with its advice."""

from dataclasses import dataclass

from explorer.model.changes import settings_among
from explorer.model.source_edits import SourceEdit


@dataclass(frozen=True)
class Remedy:
    """With source at hand, `edits` are compiled in place of those `changes` that edit IR."""

    changes: tuple[str, ...]
    """As `--with` takes them. Empty if only source can say it."""
    advice: str
    is_predicted: bool = False
    """The figures say that it is enough."""
    last_resort: bool = False
    edits_library: bool = False
    is_option: bool = False
    """It changes the build's flags, and so every unit."""
    brings_body: bool = False
    """It gets the callee's body to the caller, after which its cost is judged."""
    edits: tuple[SourceEdit, ...] = ()

    @property
    def settings(self) -> tuple[str, ...]:
        """The changes that are flags of the build."""
        return settings_among(self.changes)

    @property
    def needs_ir(self) -> bool:
        """Whether it edits IR in a way that has no edit of the source."""
        return not self.edits and self.settings != self.changes

    @property
    def needs_source(self) -> bool:
        return bool(self.edits) and self.settings == self.changes

    @property
    def steps(self) -> frozenset[str | SourceEdit]:
        return frozenset((*self.changes, *self.edits))

    def then(self, other: "Remedy") -> "Remedy":
        return Remedy(
            (*self.changes, *other.changes),
            f"{self.advice} {other.advice}",
            edits_library=self.edits_library or other.edits_library,
            is_option=self.is_option or other.is_option,
            edits=() if self.needs_ir or other.needs_ir else (*self.edits, *other.edits),
        )
