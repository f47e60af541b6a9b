"""Lists the members of a static archive in GNU's format, regular or thin."""

import os
from pathlib import Path, PurePath

from explorer.model.errors import InputError
from explorer.readers.files import mapped

_REGULAR, _THIN = b"!<arch>\n", b"!<thin>\n"
_HEADER_BYTES = 60


def member_names(path: Path) -> set[str]:
    """The members' names without folders, as far as the file can be read."""
    names: set[str] = set()
    try:
        with mapped(path, str(path)) as data:
            magic, at, long_names = data[: len(_THIN)], len(_THIN), b""
            while magic in (_REGULAR, _THIN) and at + _HEADER_BYTES <= len(data):
                name, size = data[at : at + 16].rstrip(), abs(int(data[at + 48 : at + 58]))
                at += _HEADER_BYTES
                is_table = name in (b"/", b"//", b"/SYM64/")
                if name == b"//":
                    long_names = data[at : at + size]
                elif not is_table and name.startswith(b"/"):
                    start = int(name[1:].partition(b":")[0].rstrip(b" /"))
                    name = long_names[start : long_names.index(b"\n", start)]
                if not is_table and name.endswith(b"/"):
                    names.add(PurePath(os.fsdecode(name)).name)
                at += size + size % 2 if is_table or magic == _REGULAR else 0
    except (InputError, ValueError):
        pass
    return names
