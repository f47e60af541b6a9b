"""Finds a module's dynamic shared memory, and makes the kernels that probe AMD's occupancy."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from explorer.ir.assembly import Assembly
from explorer.ir.lexer import NAME, symbol
from explorer.ir.module import Module

_DYNAMIC_SHARED = re.compile(rf"\n@({NAME}) = external (?:\w+ )*addrspace\(3\) global \[0 x ")


class Demand(NamedTuple):
    """What an otherwise empty kernel asks for."""

    block_size: int
    shared_bytes: int = 0
    registers: tuple[str, ...] = ()
    """The highest of each kind, such as `v86`."""


def dynamic_shared_users(module: Module) -> set[str]:
    """The functions that use an `extern __shared__` array, whose size only the launch tells."""
    arrays = set(map(symbol, _DYNAMIC_SHARED.findall(module._text)))
    functions = module.definitions if arrays else ()
    return {own.symbol for own in functions if arrays & {*module.globals_in_function(own)}}


def occupancy_probe(demands: Sequence[Demand], attributes: Sequence[str]) -> Assembly:
    """A kernel for each demand, in order, with the attributes that name a processor."""

    def kernel(number: int, demand: Demand) -> str:
        size, clobbers = demand.block_size, ",".join(f"~{{{r}}}" for r in demand.registers)
        array = f"[{demand.shared_bytes} x i8]"
        shared = f"@shared{number} = internal addrspace(3) global {array} undef\n"
        store = f"  store volatile i8 0, ptr addrspace(3) @shared{number}\n"
        return (
            f"{shared * bool(demand.shared_bytes)}define amdgpu_kernel void @probe{number}() "
            f'"amdgpu-flat-work-group-size"="{size},{size}" {" ".join(attributes)} {{\n'
            f'{store * bool(demand.shared_bytes)}  call void asm sideeffect "", "{clobbers}"()\n'
            "  ret void\n}\n"
        )

    return Assembly("".join(map(kernel, range(len(demands)), demands)))
