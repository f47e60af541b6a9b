"""Cuts a demangled name down to its path: no return type, template arguments or parameters."""

import re
from itertools import pairwise

_OPERATOR = re.compile(
    r"(?<![\w$])operator(?![\w$])"
    r'(?: ?(?:\(\)|\[\]|"" ?\w+|(?:new|delete)\b(?: ?\[\])?|co_await\b|<=>|->\*?|<<=?|>>=?'
    r"|&&|\|\||\+\+|--|[-+*/%^&|~!=<>]=?|,))?"
)
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
_PLAIN = re.compile(r"(?:[^<>(){}\[\] :`o]|(?<=[\w$])o|o(?!perator))+")
_BRACKET = re.compile(r"operator ?(?:<=>|->\*?|<<=?|>>=?|[<>]=?)(?= ?[(<])|->|[<>(){}\[\]]")
_LAMBDA = re.compile(r"'lambda\d*'|\$_\d+|<lambda[^>]*>|\{lambda.*")
_QUALIFIERS = frozenset({"const", "volatile", "restrict", "&", "&&", "noexcept", "__ptr64"})
_INLINE_NAMESPACE = re.compile(r"__(?:cxx11|cxx1998|ndk1|\d+|Cr|fs)|_V2|json_abi\w*")
_RUST_ESCAPES = {
    "SP": "@",
    "BP": "*",
    "RF": "&",
    "LT": "<",
    "GT": ">",
    "LP": "(",
    "RP": ")",
    "C": ",",
}
LAMBDA = "<lambda>"


def cxx_path(demangled: str) -> list[str]:
    """A C++ name's scopes: `int std::vector<int>::at(long) const` gives `std`, `vector`, `at`."""
    text = demangled.replace("(anonymous namespace)::", "").replace("`anonymous namespace'::", "")
    path, position, past_parameters = [""], 0, False
    while position < len(text):
        character, end = text[position], position + 1
        if text.startswith("::", position):
            path.append("")
            end, past_parameters = position + 2, False
        elif operator := _OPERATOR.match(text, position):
            path[-1], end = _operator(text, operator)
        elif character == "`":
            end = _quotation_end(text, position)
            path[-1:] = _quoted_path(text[position + 1 : end - 1], path[-1])
        elif character in _CLOSERS:
            end = _group_end(text, position)
            if (
                character == "("
                and not path[-1]
                and re.match(r"\((?:__\w+ )?[*&]", text[position:])
            ):
                # The function returns a pointer to a function or an array, and is named inside.
                return cxx_path(re.sub(r"^(?:__\w+ )?[*&]+", "", text[position + 1 : end - 1]))
            if not path[-1] and character in "<{":
                path[-1] = text[position:end]
            is_type = path[-1] in ("", "decltype") or path[-1].startswith("'lambda")
            past_parameters |= character == "(" and not is_type
        elif character == " ":
            word = _PLAIN.match(text, end)
            if past_parameters and word and word[0] in _QUALIFIERS:
                end = word.end()
            elif past_parameters:
                break
            elif not text.startswith("<", end):
                path = [""]  # All that went before was the return type.
        elif word := _PLAIN.match(text, position):
            path[-1] += word[0].lstrip("*&") if not path[-1] else word[0]
            end = word.end()
        position = end
    names = [LAMBDA if _LAMBDA.fullmatch(name) else name for name in path if name]
    names = [
        now for before, now in pairwise(["", *names]) if (before, now) != (LAMBDA, "operator()")
    ]
    return [name for name in names if not _INLINE_NAMESPACE.fullmatch(name)] or [demangled]


def _operator(text: str, match: re.Match[str]) -> tuple[str, int]:
    name, end = match[0], match.end()
    if name == "operator<" and text.startswith(" ", after := _group_end(text, end - 1)):
        name, end = "operator", after  # MSVC puts a conversion's template arguments first.
    if name in ("operator<<", "operator>>") and not text.startswith(("(", "<", " "), end):
        return name[:-1], end - 1  # `operator<` with its template arguments run on.
    if name != "operator":
        return name.replace('"" ', '""').replace('operator "', 'operator"'), end
    start = end
    while end < len(text) and text[end] != "(":
        end = _group_end(text, end) if text[end] in "<[" else end + 1
    target = re.sub(r"<.*>|\[abi:\w+\]", "", text[start:end]).strip()
    return f"operator {target.rpartition('::')[2]}", end


def _group_end(text: str, start: int) -> int:
    """The index past the bracket that closes the one at `start`. In (), `<` and `>` may compare."""
    expected: list[str] = []
    for match in _BRACKET.finditer(text, start):
        token = match[0]
        if token in _CLOSERS and not (token == "<" and ")" in expected):
            expected.append(_CLOSERS[token])
        elif expected and token == expected[-1]:
            expected.pop()
            if not expected:
                return match.end()
    return len(text)


def _quotation_end(text: str, start: int) -> int:
    depth = 0
    for match in re.compile("[`']").finditer(text, start):
        depth += 1 if match[0] == "`" else -1
        if depth == 0:
            return match.end()
    return len(text)


def _quoted_path(inner: str, before: str) -> list[str]:
    """The path for text that MSVC quotes: an enclosing function, block number or generated name."""
    if inner.isdigit():
        return [""]
    return cxx_path(inner) if "(" in inner else [before + inner]


def rust_legacy(demangled: str) -> str:
    """Undoes the escapes of Rust's legacy mangling, and drops the hash."""

    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        if re.fullmatch(r"u[0-9a-f]{2,5}", code) and not 0xD800 <= int(code[1:], 16) <= 0xDFFF:
            return chr(int(code[1:], 16))
        return _RUST_ESCAPES.get(code, match[0])

    text = re.sub(r"::h[0-9a-f]{16}$", "", demangled)
    text = re.sub(r"(^|::)_\$", r"\1$", text).replace("..", "::")
    return re.sub(r"\$(\w+?)\$", unescape, text)


def rust_path(demangled: str) -> list[str]:
    """A Rust name's scopes: `<vec::Vec<T> as ops::Drop>::drop` gives `vec`, `Vec`, `drop`."""
    path: list[str] = []
    for segment in _split(demangled, "::"):
        if segment.startswith("<impl "):
            path = _rust_type(_split(segment[len("<impl ") : -1], " for ")[-1])
        elif segment.startswith("<"):
            path = path or _rust_type(_split(segment[1:-1], " as ")[0])
        elif segment.startswith("{"):
            path.append(re.sub(r"\{+(\w+).*", r"{\1}", segment))
        else:
            path.append(segment.partition("<")[0])
    return path


def _rust_type(text: str) -> list[str]:
    text = re.sub(r"^(?:&(?:mut )?|\*(?:const|mut) |dyn )+", "", text)
    return [{"[": "slice", "(": "tuple"}[text[0]]] if text[:1] in ("[", "(") else rust_path(text)


def _split(text: str, separator: str) -> list[str]:
    parts, start, position = [], 0, 0
    while position < len(text):
        if text.startswith(separator, position):
            parts.append(text[start:position])
            start = position = position + len(separator)
        else:
            position = _group_end(text, position) if text[position] in _CLOSERS else position + 1
    return [*parts, text[start:]]
