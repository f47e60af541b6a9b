"""Has clang list the files that a compile reads, as `-MD` does for Make, and reads the list."""

import os
import re
from functools import lru_cache
from pathlib import Path

_NAME = re.compile(rb"(?:\\ |\S)+")
_ESCAPE = re.compile(rb"\\([ #])|\$(\$)")


def flags_to_write(file: Path) -> tuple[str, ...]:
    # A config file's -MMD would win over -MD, and leave out the system's headers.
    return ("-MD", "-MT", "unit", "-MF", str(file), "-Xclang", "-sys-header-deps")


def files_named(file: Path, directory: Path) -> list[Path] | None:
    """The files that the list names, from `directory`. None if Make's syntax cannot spell one."""
    if not file.exists():
        return None
    names = _NAME.findall(re.sub(rb"\\\r?\n", b" ", file.read_bytes()))[1:]
    paths = [_path(directory, name) for name in names]
    return paths if paths and all(map(os.path.isfile, paths)) else None


@lru_cache(maxsize=1 << 12)  # A build's units read mostly the same headers.
def _path(directory: Path, name: bytes) -> Path:
    return directory / os.fsdecode(_ESCAPE.sub(rb"\1\2", name))
