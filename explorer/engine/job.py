"""`Job`: one input, its settings and a workspace for tools, as a backend is handed them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.profile_flags import GivenProfile
from explorer.engine.inputs.unit_spec import MadeInput
from explorer.engine.recorded.scan_workers import Scanners
from explorer.model.changes import Edit
from explorer.model.input_kind import InputKind
from explorer.model.settings import Progress, Settings
from explorer.toolchain.processes.workspace import Workspace

Value = TypeVar("Value")


@dataclass(frozen=True)
class Job:
    path: Path
    name: str
    kind: InputKind
    settings: Settings
    """With only the changes that reach this input."""
    edits: tuple[Edit, ...]
    profile: GivenProfile | None
    is_one_of_several: bool
    is_cut: bool
    """`path` holds only the start of a compressed file."""
    tools: Workspace
    scanners: Scanners
    memory: MemoryCache
    progress: Progress
    is_linked: bool = False
    """A program's link needs its object."""
    made: MadeInput | None = None
    """The input itself, if `path` is only its name."""
    _shared: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def profile_flags(self) -> tuple[str, ...]:
        return self.profile.flags if self.profile else ()

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """A value that a backend's methods share for as long as this job lasts."""
        if key not in self._shared:
            self._shared[key] = compute()
        value: Value = self._shared[key]
        return value

    def close(self) -> None:
        """Drops the shared values. They refer to the job, and no cycle is collected in a load."""
        self._shared.clear()
