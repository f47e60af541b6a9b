"""Repairs what LLVM prints in textual IR and cannot parse back.

The parser gives inline assembly no type in a `uselistorder`, miscounts the uses that a
`blockaddress` makes, and forgets a function's numbered labels at the end of its body. All other
`uselistorder` directives stay, since they keep the decisions equal to those of a direct compile.
"""

import re

_NAME = r'(?:"[^"]*+"|[-\w.$]++)'
_STRING = re.compile(r'"[^"]*+"')
_DIRECTIVE = re.compile(r"\n *uselistorder(?:_bb)? (.*), \{.*")
_UNREADABLE = re.compile(r" asm |blockaddress\(|uselistorder_bb")
_BLOCK_ADDRESS = re.compile(rf'"[^"\n]*+"|blockaddress\(@({_NAME}), %({_NAME})\)')


def parseable(text: str) -> str:
    found = _BLOCK_ADDRESS.finditer(text) if "blockaddress(" in text else ()
    in_code = (
        m for m in found if m[1] and not _DIRECTIVE.match(text, text.rfind("\n", 0, m.end()))
    )
    last_use = {(match[1], match[2]): match.start() for match in in_code}
    ends = {function: _body(text, function)[1] for function in {f for f, _ in last_use}}
    for (function, label), at in last_use.items():
        if at > ends[function]:
            text = _with_named_label(text, function, label)
    addressed = tuple(f" @{function}" for function in ends)

    def kept(directive: re.Match[str]) -> str:
        is_lost = directive[1].endswith(addressed) or _UNREADABLE.search(
            _STRING.sub("", directive[0])
        )
        return "" if is_lost else directive[0]

    return _DIRECTIVE.sub(kept, text) if addressed or " asm " in text else text


def _body(text: str, function: str) -> tuple[int, int]:
    header = re.search(rf"\ndefine [^\n@]*@{re.escape(function)}\(", text)
    return (header.end(), text.find("\n}\n", header.end())) if header else (0, len(text))


def _with_named_label(text: str, function: str, label: str) -> str:
    """The block also loses its `uselistorder`, which counts a use that the parser has not seen."""
    start, end = _body(text, function)
    body = re.sub(rf"\n  uselistorder label %{re.escape(label)},.*", "", text[start:end])
    if not label.isdigit():
        return text[:start] + body + text[end:]
    # An unreachable block keeps the number, since LLVM 14 allows no gap in the numbering.
    name = f".addressed.{label}"
    body = body.replace(f"\n{label}:", f"\n{label}:\n  unreachable\n\n{name}:", 1)
    as_block = rf'"[^"\n]*+"|(?<=label %){label}\b|(?<=, %){label}(?= \])'
    body = re.sub(as_block, lambda found: name if found[0] == label else found[0], body)
    renamed = f"blockaddress(@{function}, %{name})"
    return _BLOCK_ADDRESS.sub(
        lambda found: renamed if found.groups() == (function, label) else found[0],
        text[:start] + body + text[end:],
    )
