"""The words for each kind of loaded bytes."""

from explorer.model.observed.emitted_code import ByteKind, LoadedBytes

KIND_WORDS = {
    ByteKind.TEXT: "text",
    ByteKind.READ_ONLY: "read-only data",
    ByteKind.UNWIND: "unwind and exception tables",
}


def total_and_split(loaded: LoadedBytes) -> str:
    """Returns `219 bytes of code: 115 of text, 104 of unwind and exception tables`."""
    parts = [f"{size:,} of {KIND_WORDS[kind]}" for kind, size in loaded.by_kind.items() if size]
    split = f": {', '.join(parts)}" if loaded.total != loaded.text else ""
    return f"{loaded.total:,} bytes of code{split}"
