"""What a slider or a picker needs to know of a list of changes."""

from collections.abc import Sequence

from explorer.model.changes import SetLevel, SetLlvm, SetLoader, SetTarget, SetThreshold

TARGETS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "riscv64-unknown-linux-gnu",
    "s390x-unknown-linux-gnu",
    "wasm32-wasi",
    "nvptx64-nvidia-cuda",
    "amdgcn-amd-amdhsa",
)
LOADERS = ("preinlined", "heuristic")

# A build has one of each, so the next takes the place of the last.
_SETTINGS = {kind.KEY for kind in (SetThreshold, SetLevel, SetLlvm, SetTarget, SetLoader)}


def value_of(key: str, changes: Sequence[str]) -> str | None:
    parts = (change.strip().partition("=") for change in reversed(changes))
    return next((value for own, _, value in parts if own == key), None)


def without(key: str, changes: Sequence[str]) -> tuple[str, ...]:
    return tuple(change for change in changes if _key(change) != key)


def with_changes(changes: Sequence[str], more: Sequence[str]) -> tuple[str, ...]:
    replaced = _SETTINGS.intersection(map(_key, more))
    return (*(old for old in changes if _key(old) not in replaced and old not in more), *more)


def _key(change: str) -> str:
    return change.strip().partition("=")[0]
