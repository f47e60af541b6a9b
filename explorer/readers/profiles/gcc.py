"""Reads the AutoFDO profiles of `create_gcov`, in the one version of them that LLVM reads."""

from collections.abc import Iterator

from explorer.model.profiles.trie import (
    TOP,
    Context,
    Position,
    Profile,
    add_named,
    added,
    has_unique_names,
)
from explorer.readers.profiles.cursor import Cursor, Malformed, check_depth, damaged

GCC_MAGIC = b"adcg*704\0"
_HEADER_BYTES, _WORD = 12, 4
_NAMES_TAG, _FUNCTIONS_TAG = 0xAA000000, 0xAC000000
_CALL_TARGETS = 7


def read_gcc_profile(data: bytes, name: str) -> Profile:
    cursor, root = Cursor(data, _HEADER_BYTES), Context()
    try:
        names = [_string(cursor) for _ in _section(cursor, _NAMES_TAG)]
        for _ in _section(cursor, _FUNCTIONS_TAG):
            _read_function(cursor, names, root)
    except Malformed as error:
        raise damaged(name, f"the data before byte {min(cursor.at, len(data))}", error) from None
    unique = has_unique_names(root)
    return Profile(root, is_cs=False, probe_based=False, preinlined=False, has_unique_names=unique)


def _section(cursor: Cursor, tag: int) -> range:
    """Reads a section's tag, its unused length, and the number of its items."""
    if cursor.fixed(_WORD) != tag:
        raise Malformed("a section is not where it belongs")
    cursor.take(_WORD)
    return range(cursor.fixed(_WORD))


def _string(cursor: Cursor) -> str:
    if not (padded := cursor.take(cursor.fixed(_WORD) * _WORD)):
        raise Malformed("a name is empty")
    return padded.partition(b"\0")[0].decode(errors="surrogateescape")


def _position(cursor: Cursor) -> Position:
    return divmod(cursor.fixed(_WORD), 1 << 16)


def _read_function(cursor: Cursor, names: list[str], root: Context) -> None:
    head = cursor.fixed()
    function = root.child(TOP, cursor.item_of(names, _WORD))
    samples = function.own_samples()
    samples.head = added(samples.head, head)
    # Each alias of a function repeats its counts, and LLVM takes them only once.
    is_repeat = samples.total > 0
    pending = [_record(cursor, names, Context() if is_repeat else function)]
    while pending:
        if (inlinee := next(pending[-1], None)) is None:
            pending.pop()
        else:
            pending.append(_record(cursor, names, inlinee))
            check_depth(len(pending))


def _record(cursor: Cursor, names: list[str], node: Context) -> Iterator[Context]:
    """Reads the counts of one context, and yields each inlinee where its record starts."""
    samples, lines, inlinees = node.own_samples(), cursor.fixed(_WORD), cursor.fixed(_WORD)
    for _ in range(lines):
        position, targets, count = _position(cursor), cursor.fixed(_WORD), cursor.fixed()
        samples.body[position] = added(samples.body.get(position, 0), count)
        samples.total = added(samples.total, count)
        for _ in range(targets):
            if cursor.fixed(_WORD) != _CALL_TARGETS:
                raise Malformed("it has a histogram of something other than call targets")
            add_named(samples.targets, position, cursor.item_of(names, 2 * _WORD), cursor.fixed())
    for _ in range(inlinees):
        inlinee = node.child(_position(cursor), cursor.item_of(names, _WORD))
        before = inlinee.own_samples().total
        yield inlinee
        samples.total = added(samples.total, inlinee.own_samples().total - before)
