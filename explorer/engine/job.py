"""One input to compile, with all that was asked of it."""

from dataclasses import dataclass
from pathlib import Path

from explorer.engine.cache.memory import MemoryCache
from explorer.engine.llvm.profile.profile_flags import GivenProfile
from explorer.model.changes import Edit
from explorer.model.settings import InputKind, Progress, Settings


@dataclass(frozen=True)
class Job:
    path: Path
    name: str
    kind: InputKind
    settings: Settings
    edits: tuple[Edit, ...]
    profile: GivenProfile | None
    memory: MemoryCache
    progress: Progress
    is_cut: bool = False
    """`path` holds only the start of a compressed file."""

    @property
    def profile_flags(self) -> tuple[str, ...]:
        return self.profile.flags if self.profile else ()
