"""Adds an attribute to a function in Rust source, or removes one, and keeps every line's number."""

import re

from explorer.model.changes import AddAttribute, EditAttribute

SPELLINGS = {
    "inlinehint": "inline",
    "alwaysinline": "inline(always)",
    "noinline": "inline(never)",
    "cold": "cold",
}

_FUNCTION = re.compile(
    r"(?:\bpub\s*(?:\([^)]*\)\s*)?|\$\w+\s+|\b(?:default|const|async|unsafe|extern)\s+"
    r'|"[\w-]+"\s*)*\bfn\s+[\w$]'
)
_ATTRIBUTE = r"#\[(?:cfg_attr\([^\]]*,\s*({0})\s*\)|\s*({0})\s*)\]"
_INLINE = r"inline(?:\s*\(\s*\w+\s*\))?"
_COMMENT_OR_STRING = re.compile(r'//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"')


def with_edit(source: str, line: int, change: EditAttribute) -> str | None:
    """The source with the change made to the function that starts on this line, from 1.

    None if not exactly one `fn` starts there, or it lacks the attribute that is to be removed.
    """
    lines = source.split("\n")
    start = sum(len(text) + 1 for text in lines[: line - 1])
    own = "".join(lines[line - 1 : line])
    if len(found := list(_FUNCTION.finditer(own.partition("//")[0]))) != 1:
        return None
    at, spelled = start + found[0].start(), SPELLINGS[change.attribute]
    is_added = isinstance(change, AddAttribute)
    code = _COMMENT_OR_STRING.sub(lambda match: _blank(match[0]), source[:at])
    after_last_item = 1 + max(map(code.rfind, "{};"))
    pattern = re.compile(_ATTRIBUTE.format("cold" if spelled == "cold" else _INLINE))
    had = [
        match
        for match in pattern.finditer(code, after_last_item)
        if is_added or "".join((match[1] or match[2]).split()) == spelled
    ]
    for match in had:
        source = source[: match.start()] + _blank(match[0]) + source[match.end() :]
    if is_added:
        return f"{source[:at]}#[{spelled}] {source[at:]}"
    return source if had else None


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)
