"""Readable names for OpenMP's kernels, outlined regions and wrappers."""

import re
from typing import NamedTuple

_KERNEL = re.compile(
    r"__omp_offloading_[0-9a-f]+_[0-9a-f]+_(.+)_l(\d+)(_\d+)?((?:\.|_omp|_debug).*|)"
)
_ON_HOST = re.compile(r"(.*?)((?:\.omp_outlined|\.omp_task_entry\.|__omp_outlined_).*)")
_PART = re.compile(r"outlined|wrapper|task_entry|reduction_func|debug|\d+")


class Region(NamedTuple):
    owner: str
    """The symbol of the region's enclosing function; empty if an old compiler omits it."""
    parts: tuple[str, ...]


def region_of(symbol: str) -> Region | None:
    """The OpenMP region that a symbol names, or None for any other symbol.
    It reads `run::omp_target@9`, then `::outlined` for each level of regions, and `::wrapper`."""
    if kernel := _KERNEL.fullmatch(symbol):
        owner, rest, parts = kernel[1], kernel[4], [f"omp_target@{kernel[2]}{kernel[3] or ''}"]
    elif outlined := _ON_HOST.fullmatch(symbol):
        owner, rest, parts = outlined[1], outlined[2], []
    else:
        return None
    for word in _PART.findall(rest):
        if word == "wrapper" and parts[-1:] and parts[-1].startswith("outlined"):
            parts[-1] = parts[-1].replace("outlined", "wrapper")
        elif (word.isdigit() or word == "debug") and parts:
            parts[-1] += f".{word}"
        else:
            parts.append(word)
    return Region(owner, tuple(parts))
