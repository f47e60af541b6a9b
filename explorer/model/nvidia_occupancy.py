"""The limits of NVIDIA's multiprocessors, and the blocks that fit. `cuda_occupancy.h` agrees."""

import re
from dataclasses import dataclass

from explorer.model.observed.kernels import Limit, OccupancyStep

MOST_REGISTERS = 255
_WARP = 32
_REGISTER_FILE, _PARTITIONS, _REGISTER_UNIT = 65536, 4, 256
_FIRST_WITH_RESERVED_SHARED = 80


@dataclass(frozen=True)
class Multiprocessor:
    number: int
    warps: int
    blocks: int
    shared_bytes: int

    def resident_warps(self, block_size: int, registers: int, shared: int) -> tuple[int, Limit]:
        """The warps of the whole blocks that fit, and the resource that admits the fewest."""
        in_block = _units(block_size, _WARP)
        for_warp = _units(max(registers, 1) * _WARP, _REGISTER_UNIT) * _REGISTER_UNIT
        # The driver keeps some shared memory of each block for itself.
        reserved, unit = (1024, 128) if self.number >= _FIRST_WITH_RESERVED_SHARED else (0, 256)
        for_block = _units(shared + reserved, unit) * unit
        fitting = {
            Limit.BLOCK_SIZE: min(self.blocks, self.warps // in_block),
            Limit.SHARED_MEMORY: self.shared_bytes // for_block if for_block else self.blocks,
            Limit.REGISTERS: _REGISTER_FILE // _PARTITIONS // for_warp * _PARTITIONS // in_block,
        }
        limit = min(fitting, key=fitting.__getitem__)
        return fitting[limit] * in_block, limit

    def steps(self, block_size: int, shared: int) -> tuple[OccupancyStep, ...]:
        counts = range(1, MOST_REGISTERS + 1)
        last = {self.resident_warps(block_size, count, shared)[0]: count for count in counts}
        return tuple(OccupancyStep(count, warps / self.warps) for warps, count in last.items())


# The warps, blocks and KB of shared memory that one can hold.
_LIMITS = {
    **dict.fromkeys((50,), (64, 32, 64)),
    **dict.fromkeys((52, 61, 70, 72), (64, 32, 96)),
    **dict.fromkeys((75,), (32, 16, 64)),
    **dict.fromkeys((80,), (64, 32, 164)),
    **dict.fromkeys((86,), (48, 16, 100)),
    **dict.fromkeys((87,), (48, 16, 164)),
    **dict.fromkeys((89, 120, 121), (48, 24, 100)),
    **dict.fromkeys((90, 100, 103), (64, 32, 228)),
}


def multiprocessor(processor: str) -> Multiprocessor | None:
    named = re.fullmatch(r"sm_(\d{2,3})[af]?", processor)
    if not named or (number := int(named[1])) not in _LIMITS:
        return None
    warps, blocks, kilobytes = _LIMITS[number]
    return Multiprocessor(number, warps, blocks, kilobytes << 10)


def _units(amount: int, unit: int) -> int:
    return -(-amount // unit)
