"""The edits to a build that `--with` takes."""

from collections.abc import Sequence
from enum import StrEnum

from explorer.model.errors import InputError


class Change(StrEnum):
    LOADER_PREINLINED = "loader=preinlined"
    LOADER_HEURISTIC = "loader=heuristic"


def parse_changes(texts: Sequence[str]) -> tuple[Change, ...]:
    for text in texts:
        if text not in tuple(Change):
            raise InputError(f"{text!r} is not a change", next_step=f"Use {' or '.join(Change)}.")
    return tuple(map(Change, texts))
