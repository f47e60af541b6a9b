"""Reads the generic form that an MLIR tool prints: one op a line, and regions by their brackets.

Types and attributes stay text, so no dialect and no new builtin attribute can stop it.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from explorer.model.observed.mlir_inliner import Mark, Op, SymbolPath
from explorer.model.remarks.remark import Location

_STRING = r'"(?>[^"\\]++|\\.)*+"'
_NAME = rf"@(?:{_STRING}|[\w$.-]+)"
_PATH = rf"{_NAME}(?:::{_NAME})*"
_HEAD = re.compile(rf"\s*(?:%[^=]*= )?({_STRING})\(")
_STRING_OR_PATH = re.compile(rf"{_STRING}|({_PATH})")
_CALLEE = re.compile(rf"[{{ ]callee = ({_PATH})")
_SYMBOL = re.compile(rf"[{{ ]sym_name = ({_STRING})")
_CALL_NAMES = (".call", ".call_indirect", ".invoke")
_TAG = re.compile(r'"(\d{1,18})"')
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|.)")

_ALIAS = r"#[\w.$-]+"
_OP_LOCATION = re.compile(rf"^(?!#)(.*) loc\(({_ALIAS})\)$", re.MULTILINE)
_LOCATION_ALIAS = re.compile(rf"^({_ALIAS}) = loc\((.*)\)$", re.MULTILINE)
_LOCATION_PART = re.compile(rf"({_STRING})(?::(\d{{1,10}})(?::(\d{{1,10}}))?)?|({_ALIAS})")

_VISIBILITY = r'sym_visibility = "(?:private|nested)"'
_MARKS = {
    Mark.DISCARDABLE: _VISIBILITY,
    Mark.NO_INLINE: r"[{ ]no_inline[,}]",
    Mark.VARIADIC: r"function_type = !llvm\.func<[^=]*\.\.\.\)>",
    Mark.BYVAL: r"llvm\.byval = ",
    Mark.INALLOCA: r"llvm\.inalloca = ",
    Mark.PERSONALITY: r"[{ ]personality = @",
    **{
        mark: rf'passthrough = \[.*"{mark}"'
        for mark in (Mark.NO_DUPLICATE, Mark.COROUTINE, Mark.RETURNS_TWICE, Mark.STRICT_FP)
    },
}
_MARK_SEARCHES = [(mark, re.compile(pattern).search) for mark, pattern in _MARKS.items()]
_FUNCTION_TYPE = re.compile(r"[{ ]function_type = ")

# A snapshot ends with its op's location, and no newline. Other passes may print between them.
_SNAPSHOT_START = re.compile(rb'(?:%[^=\n]*= )?"[^"\n]++"\(\) ')
_SNAPSHOT_END = re.compile(rb"\n\}\) (?:\{.*?\} )?: \(.*?\) -> .*? loc(?=\()", re.DOTALL)
_BRACKET = re.compile(rb"%s|[()]" % _STRING.encode())
_SNAPSHOT_PLACES = re.compile(rb', "t"\("-":\d++:\d++\)(?>, "t"\("-":\d++:\d++\))*+')


def tagged(text: str) -> tuple[str, dict[int, Location | None]]:
    """The text with a unique number as each op's location, and the place of each number.
    So calls without a location, or with the same one, can be told apart."""
    aliases = dict(_LOCATION_ALIAS.findall(text))
    places: dict[int, Location | None] = {}

    def tag(match: re.Match[str]) -> str:
        places[len(places)] = _place(match[2], aliases)
        return f'{match[1]} loc("{len(places) - 1}")'

    return _OP_LOCATION.sub(tag, text), places


def _place(alias: str, aliases: dict[str, str]) -> Location | None:
    """The first file position in a location: a call site's callee, or a fused location's oldest."""
    pending, seen = [("", "", "", alias)], set()
    while pending:
        file, line, column, alias = pending.pop()
        if line:
            return Location(_unquoted(file), int(line), int(column or 0))
        if alias not in seen:  # Fused locations share their parts.
            seen.add(alias)
            pending += _LOCATION_PART.findall(aliases.get(alias, ""))[::-1]
    return None


def made_public(text: str, tags: Collection[int]) -> str:
    """The tagged text with the functions of these tags made public, so that none is deleted."""
    lines, heads = text.split("\n"), []
    for at, line in enumerate(lines):
        if line.endswith("({"):
            heads.append(at)
        elif heads and line.lstrip().startswith("})"):
            head = heads.pop()
            if any(tag in tags for tag in _tags(line)):
                for own in (head, at):
                    lines[own] = re.sub(_VISIBILITY, 'sym_visibility = "public"', lines[own])
    return "\n".join(lines)


def snapshots(output: bytes) -> Iterator[Op]:
    """Each op that the pass `snapshot-op-locations` printed. Raises ValueError for a cut one."""
    position, last, op = 0, b"", None
    while start := _SNAPSHOT_START.search(output, position):
        if not (end := _SNAPSHOT_END.search(output, start.end())):
            raise ValueError("the IR ends inside an op")
        depth, position = 0, len(output)
        for bracket in _BRACKET.finditer(output, end.end()):
            if not (depth := depth + (bracket[0] == b"(") - (bracket[0] == b")")):
                position = bracket.end()
                break
        # Without what the pass itself added, most lines are the same in every round.
        text = _SNAPSHOT_PLACES.sub(b"", output[start.start() : position])
        if op is None or text != last:
            last, op = text, read_op(text.decode(errors="replace"))
        yield op


def read_op(text: str) -> Op:
    """The first op of the text, with all that it holds. Raises ValueError if there is none."""
    open_ops: list[tuple[str, list[list[list[Op]]]]] = []
    held = ""
    for line in map(str.strip, text.split("\n")):
        line, held = held + line, ""
        is_whole = line.endswith(")") and " loc(" in line
        if is_whole and open_ops and line[0] not in "^}":
            op = _plain_op(line)
        elif not (is_whole or line.endswith("({") or line.startswith("^") or line == "}, {"):
            held = line  # A dialect may print an attribute over several lines.
            continue
        elif not open_ops and line.startswith(("^", "}")):
            raise ValueError(f"this is outside any op: {line[:80]}")
        elif line.startswith("^"):
            open_ops[-1][1][-1].append([])
            continue
        elif line == "}, {":
            open_ops[-1][1].append([])
            continue
        elif line.endswith("({"):
            open_ops.append((line, [[]]))
            continue
        else:
            head, regions = open_ops.pop() if line.startswith("})") else ("", [])
            op = _op(head + line, regions)
            if not open_ops:
                return op
        blocks = open_ops[-1][1][-1]
        if not blocks:  # An entry block without arguments has no label.
            blocks.append([])
        blocks[-1].append(op)
    raise ValueError("the IR ends inside an op")


@lru_cache(maxsize=1 << 14)
def _plain_op(text: str) -> Op:
    return _op(text, [])


def _op(text: str, regions: list[list[list[Op]]]) -> Op:
    head = _HEAD.match(text)
    if head is None:
        raise ValueError(f"no op starts here: {text[:80]}")
    name, tags = _unquoted(head[1]), _tags(text)
    if "@" not in text and "sym_name" not in text and not name.endswith(_CALL_NAMES):
        return Op(name, tags, regions)
    attributes = text[head.end() : text.rfind(" loc(")].partition(")")[2]
    return Op(name, tags, regions, *_symbols(name, attributes, bool(regions)))


@lru_cache(maxsize=1 << 14)
def _symbols(
    name: str, text: str, has_regions: bool
) -> tuple[str | None, bool, SymbolPath | None, tuple[SymbolPath, ...], frozenset[Mark]]:
    """An op's fields from `symbol` on, given the text between its operands and its location."""
    found = _STRING_OR_PATH.findall(text) if "@" in text else ()
    references = tuple(_path(path) for path in found if path)
    symbol = _SYMBOL.search(text) if "sym_name" in text else None
    callee = None
    if references and (named := _CALLEE.search(text)):
        callee = _path(named[1])
    elif not symbol and name.endswith(_CALL_NAMES):
        # Where the callee is an operand, any symbol is some other attribute.
        callee = references[0] if references and not name.startswith("llvm.") else ()
    if not symbol and callee is None:
        return None, False, None, references, frozenset()
    is_function = bool(symbol and has_regions and _FUNCTION_TYPE.search(text))
    marks = frozenset([mark for mark, search in _MARK_SEARCHES if search(text)])
    return _unquoted(symbol[1]) if symbol else None, is_function, callee, references, marks


def _tags(text: str) -> tuple[int, ...]:
    return tuple(map(int, _TAG.findall(text, text.rfind(" loc("))))


def _path(text: str) -> SymbolPath:
    return tuple(_unquoted(name[1:]) for name in re.findall(_NAME, text))


@lru_cache(maxsize=1 << 14)
def _unquoted(text: str) -> str:
    def byte(match: re.Match[bytes]) -> bytes:
        return bytes.fromhex(match[1].decode()) if len(match[1]) == 2 else match[1]

    if not text.startswith('"'):
        return text
    return _ESCAPE.sub(byte, text[1:-1].encode()).decode(errors="backslashreplace")
