"""The code and frame sizes of a unit's functions, as the code generator emitted them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Emitted:
    """One function of the object file. A size is None where the target does not tell it."""

    symbol: str
    is_local: bool
    code_bytes: int | None
    frame_bytes: int | None
    has_dynamic_frame: bool
    callees: tuple[str, ...]
    calls_indirectly: bool
    address_is_taken: bool


@dataclass(frozen=True, slots=True)
class InlinedCopy:
    """One inlined call in an emitted function. Its bytes include those of the calls within it."""

    holder: str
    path: tuple[str, ...]
    """The callees from the holder down to this one."""
    call: int | None
    code_bytes: int
    local_bytes: int
