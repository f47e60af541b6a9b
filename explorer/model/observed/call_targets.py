"""`CallTargets`: what the IR shows of where an indirect call, an alias or an ifunc leads."""

from dataclasses import dataclass
from enum import StrEnum


class Route(StrEnum):
    """How a call finds its target."""

    POINTER = "pointer"
    """A pointer of unknown origin."""
    CHOICE = "choice"
    """A condition in the calling function picks among functions that it names."""
    PARAMETER = "parameter"
    VARIABLE = "variable"
    TABLE = "table"
    FIELD = "field"
    VIRTUAL = "virtual"
    VIRTUAL_ON_THIS = "virtual on this"
    ALIAS = "alias"
    IFUNC = "ifunc"
    CLONES = "clones"
    """An ifunc for one definition with `target_clones`."""
    VERSIONS = "versions"
    """An ifunc for several definitions, one for each target."""


@dataclass(frozen=True)
class CallTargets:
    route: Route = Route.POINTER
    functions: tuple[str, ...] = ()
    is_complete: bool = False
    """No other function can be the target."""
    through: str | None = None
    """The symbol of the variable, the table or the ifunc's resolver."""
