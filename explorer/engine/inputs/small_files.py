"""Gathers a build's small remarks files into batches, each of which is read in one go."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from stat import S_ISREG

from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.unit_spec import UnitSpec
from explorer.model.errors import InputError
from explorer.readers.unpacking import Plain

_REMARKS = re.compile(r"\.(?:yaml|bitstream)(\.(?:gz|xz|zst|bz2))?$")
_SMALL_BYTES, _BATCH_BYTES, _BATCH_FILES = 1 << 20, 16 << 20, 500
_USUAL_COMPRESSION = 20


def in_batches(units: Sequence[UnitSpec]) -> Iterator[list[int]]:
    """The positions of all the units: small remarks files together, and any other by itself."""
    batch, total = list[int](), 0
    for at, unit in enumerate(units):
        if (size := _size_if_remarks(unit)) is None or size > _SMALL_BYTES:
            yield [at]
            continue
        batch.append(at)
        if (total := total + size) >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _size_if_remarks(unit: UnitSpec) -> int | None:
    """The likely unpacked size of a file that is named as remarks are, and has no own settings."""
    has_settings = unit.flags or unit.llvm or unit.place or unit.made or unit.fault
    if not has_settings and (named := _REMARKS.search(unit.name)):
        with suppress(OSError, ValueError):
            if S_ISREG((status := unit.path.stat()).st_mode):
                return status.st_size * (_USUAL_COMPRESSION if named[1] else 1)
    return None


def as_plain_files(units: Iterable[UnitSpec], memory: MemoryCache) -> dict[str, Plain]:
    """The files by name, unpacked if their names ask for it, without those where that fails."""
    files = {}
    for unit in units:
        with suppress(InputError):
            is_packed = not unit.name.endswith((".yaml", ".bitstream"))
            files[unit.name] = memory.plain(unit.path, unit.name) if is_packed else Plain(unit.path)
    return files
