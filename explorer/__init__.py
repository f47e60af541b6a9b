"""Why LLVM did or did not inline a call.

The names listed here are the public interface. The modules underneath may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from explorer.model.errors import ExplorerError, ExplorerWarning, InputError, ToolError
from explorer.model.version import __version__

if TYPE_CHECKING:
    from explorer.build import Build, diff, load
    from explorer.engine.demos import sample

__all__ = [
    "Build",
    "ExplorerError",
    "ExplorerWarning",
    "InputError",
    "ToolError",
    "__version__",
    "diff",
    "load",
    "sample",
]

# Polars takes longer to import than `--help` may take in all.
_LAZY = {
    "Build": "explorer.build",
    "diff": "explorer.build",
    "load": "explorer.build",
    "sample": "explorer.engine.demos",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__
