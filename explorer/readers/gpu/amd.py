"""Reads kernels' resources from an AMDGPU object's metadata, and the back end's occupancy."""

import io
import re

import msgspec

_METADATA_NOTE = "32"
_OCCUPANCY = re.compile(r"Function Name: (\S+).*?Occupancy \[waves/SIMD\]: (\d*)", re.DOTALL)
_IN_ASSEMBLY = re.compile(r"^; Occupancy: (\d+)", re.MULTILINE)


class Descriptor(msgspec.Struct, rename=lambda name: f".{name}"):
    """What the code object records for a kernel's launch. It counts the callees, but no spills
    of theirs."""

    name: str
    vgpr_count: int
    """With the AGPRs."""
    sgpr_count: int
    private_segment_fixed_size: int
    group_segment_fixed_size: int
    max_flat_workgroup_size: int
    agpr_count: int = 0
    vgpr_spill_count: int = 0
    sgpr_spill_count: int = 0
    uses_dynamic_stack: bool = False
    reqd_workgroup_size: tuple[int, ...] = ()


class _Metadata(msgspec.Struct, rename=lambda name: f"amdhsa.{name}"):
    kernels: list[Descriptor] = []


def descriptors(elf: bytes) -> list[Descriptor]:
    from elftools.elf.elffile import ELFFile
    from elftools.elf.sections import NoteSection

    sections = (own for own in ELFFile(io.BytesIO(elf)).iter_sections())
    notes = (note for own in sections if isinstance(own, NoteSection) for note in own.iter_notes())
    return [
        kernel
        for note in notes
        if (note["n_name"], str(note["n_type"])) == ("AMDGPU", _METADATA_NOTE)
        for kernel in msgspec.msgpack.decode(note["n_descdata"], type=_Metadata).kernels
    ]


def remarked_waves(remarks: str) -> dict[str, int]:
    """The waves of each kernel. After an indirect or external call the remark has no number."""
    return {name: int(waves) for name, waves in _OCCUPANCY.findall(remarks) if waves}


def waves_in_assembly(assembly: str) -> list[int]:
    return list(map(int, _IN_ASSEMBLY.findall(assembly)))
