"""Reads the generic form that an MLIR tool prints: one op a line, and regions by their brackets.

Types and attributes stay text, so no dialect and no new builtin attribute can stop it.
"""

import re
from collections.abc import Collection, Iterable, Iterator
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
_DUMP = re.compile(r"^// -----// IR Dump (Before|After) (.*) //----- //\n", re.MULTILINE)
_INLINER = re.compile(r"[^{]*(?:\(inline\)|: inline\b)")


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


def dumps(log: str) -> Iterator[tuple[bool, str]]:
    """Each IR dump in a log: whether it is one of the inliner pass itself, and its text."""
    parts = _DUMP.split(log)
    for title, text in zip(parts[2::3], parts[3::3], strict=True):
        yield _INLINER.match(title) is not None, text


def read_op(text: str) -> Op:
    """The first op of the text, with all that it holds. Raises ValueError if there is none."""
    open_ops: list[tuple[str, list[list[list[Op]]]]] = []
    for line in _statements(text.split("\n")):
        if not open_ops and line.startswith(("^", "}")):
            raise ValueError(f"this is outside any op: {line[:80]}")
        if line.startswith("^"):
            open_ops[-1][1][-1].append([])
        elif line == "}, {":
            open_ops[-1][1].append([])
        elif line.endswith("({"):
            open_ops.append((line, [[]]))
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


def _statements(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with each op joined into one: a dialect may print an attribute over several."""
    held = ""
    for line in lines:
        held += line.strip()
        is_whole = held.endswith("({") or (held.endswith(")") and " loc(" in held)
        if is_whole or held.startswith("^") or held == "}, {":
            yield held
            held = ""


def _op(text: str, regions: list[list[list[Op]]]) -> Op:
    head = _HEAD.match(text)
    if head is None:
        raise ValueError(f"no op starts here: {text[:80]}")
    name, tags = _unquoted(head[1]), _tags(text)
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
        return Op(name, tags, regions, references=references)
    is_function = bool(symbol and regions and re.search(r"[{ ]function_type = ", text))
    marks = frozenset(mark for mark, pattern in _MARKS.items() if re.search(pattern, text))
    own = _unquoted(symbol[1]) if symbol else None
    return Op(name, tags, regions, own, is_function, callee, references, marks)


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
