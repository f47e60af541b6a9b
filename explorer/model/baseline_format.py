"""The metadata keys, the format version and the checksum of a saved baseline.

Users keep these files. A new column of JUDGEMENTS, CALLS or FUNCTIONS must do with nulls, and a new
field of Unit with its default. Any other change needs a new version, and a migration.
"""

import zlib

FORMAT_VERSION = 1
HEADER_KEY = "inline-explorer"
CHECKSUM_KEY = f"{HEADER_KEY}.checksum"

_LABEL, _BLANK = b"crc32 of this file: ", b"00000000"
BLANK_CHECKSUM = (_LABEL + _BLANK).decode()


def table_key(table: str) -> str:
    return f"{HEADER_KEY}.{table}"


def with_checksum(data: bytes) -> bytes:
    """The file with its checksum, if it has one, filled in: the CRC-32 with that field blank.

    It is found without parsing, since a damaged length makes Polars abort the process.
    """
    start, label, rest = data.rpartition(_LABEL)
    if not label:
        return data
    rest = rest[len(_BLANK) :]
    return b"%b%b%08x%b" % (
        start,
        label,
        zlib.crc32(label + _BLANK + rest, zlib.crc32(start)),
        rest,
    )
