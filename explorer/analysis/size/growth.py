"""How code and stack differ between two builds."""

from dataclasses import dataclass
from typing import NamedTuple

from explorer.analysis.diff.site_matching import lasting_name
from explorer.analysis.size.footprint import Footprint
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.model.observed.emitted_code import LoadedBytes
from explorer.model.observed.kernels import KernelChange, Unmeasured


@dataclass(frozen=True)
class FunctionGrowth:
    """One function's bytes in two builds. A size is None where a build lacks the function."""

    function: str
    code_before: int | None
    code_after: int | None
    frame_before: int | None
    frame_after: int | None

    @property
    def code_delta(self) -> int:
        return (self.code_after or 0) - (self.code_before or 0)

    @property
    def frame_delta(self) -> int:
        return (self.frame_after or 0) - (self.frame_before or 0)


class PathGrowth(NamedTuple):
    """The bytes on the deepest path from an entry."""

    entry: str
    before: int
    after: int


@dataclass(frozen=True)
class Growth:
    loaded_before: LoadedBytes | None
    loaded_after: LoadedBytes | None
    paths: tuple[PathGrowth, ...]
    """The stack paths that grew, the most first; then those that shrank, likewise."""
    functions: tuple[FunctionGrowth, ...]
    ops: tuple[int, int] | None = None
    """The ops before and after, for MLIR, which has no bytes."""
    kernels: tuple[KernelChange, ...] = ()
    unmeasured: tuple[Unmeasured, ...] = ()
    """The units, of either build, whose kernels could not be measured."""

    @property
    def code_before(self) -> int | None:
        return self.loaded_before.total if self.loaded_before else None

    @property
    def code_after(self) -> int | None:
        return self.loaded_after.total if self.loaded_after else None

    @property
    def code_bytes_delta(self) -> int | None:
        if self.code_before is None or self.code_after is None:
            return None
        return self.code_after - self.code_before

    @property
    def stack_bytes_delta(self) -> int | None:
        if self.ops:
            return None
        return self.paths[0].after - self.paths[0].before if self.paths else 0

    @property
    def stack_entry(self) -> str | None:
        return self.paths[0].entry if self.paths else None


def growth(before: Footprint, after: Footprint) -> Growth:
    (old_paths, old), (new_paths, new) = _by_name(before), _by_name(after)
    symbols = {name: sizes[0] for name, sizes in (old | new).items()}
    moved = {
        name: new_paths[name] - old_paths[name]
        for name in old_paths
        if new_paths.get(name, old_paths[name]) != old_paths[name]
    }
    worst = sorted(moved, key=lambda name: (moved[name] < 0, -abs(moved[name])))
    absent = ("", None, None)
    changed = [
        FunctionGrowth(symbol, was[1], now[1], was[2], now[2])
        for name, symbol in symbols.items()
        if (was := old.get(name, absent))[1:] != (now := new.get(name, absent))[1:]
    ]
    return Growth(
        before.loaded,
        after.loaded,
        tuple(PathGrowth(symbols[name], old_paths[name], new_paths[name]) for name in worst),
        tuple(sorted(changed, key=lambda f: -abs(f.code_delta) - abs(f.frame_delta))),
        kernels=kernel_changes(before.kernels.kernels, after.kernels.kernels),
        unmeasured=tuple(dict.fromkeys((*after.kernels.unmeasured, *before.kernels.unmeasured))),
    )


def _by_name(
    footprint: Footprint,
) -> tuple[dict[str, int], dict[str, tuple[str, int | None, int | None]]]:
    """Path, code and frame bytes by name. Namesakes add their code, and keep the largest frame."""
    paths: dict[str, int] = {}
    sizes: dict[str, tuple[str, int | None, int | None]] = {}
    for key, function in footprint.emitted.items():
        name, code, frame = lasting_name(key[1]), function.code_bytes, function.frame_bytes
        if name in sizes:
            _, other_code, other_frame = sizes[name]
            code, frame = code and code + (other_code or 0), max(frame or 0, other_frame or 0)
        sizes[name] = (function.symbol, code, frame)
        if key in footprint.entry_bytes:
            paths[name] = max(paths.get(name, 0), footprint.entry_bytes[key])
    return paths, sizes
