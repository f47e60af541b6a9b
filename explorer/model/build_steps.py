"""`BuildStep`: one command of a build, as a recording or a build folder tells it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class BuildStep:
    """A run of a compiler's driver or of an archiver. None is ever run as it stands."""

    directory: Path
    """Absolute."""
    words: tuple[str, ...]
    """The program and its arguments, after any launcher. No shell has to read them."""
