"""Writes a file whole or not at all."""

import os
import re
import secrets
from pathlib import Path

PARTIAL_NAME = re.compile(r"\.[0-9a-f]{16}\.partial")
"""The name of the file that a process leaves if it is killed while it writes."""


def write_whole(path: Path, data: bytes) -> None:
    path = Path(os.path.realpath(path))  # Path.resolve raises RuntimeError on a loop of links.
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
