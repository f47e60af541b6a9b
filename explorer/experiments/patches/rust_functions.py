"""Writes the edits of a function in Rust, which tree-sitter's parser finds by its line."""

import re
from collections.abc import Iterator

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

from explorer.analysis.names.symbols import name_of
from explorer.experiments.patches.c_tokens import with_space
from explorer.experiments.patches.rewrite import NoPatch, Rewrite, Splice
from explorer.model import source_edits as edits

_SPELLED = {"always_inline": "inline(always)", "noinline": "inline(never)", "cold": "cold"}
_QUALIFIERS = ("pub", "const", "async", "unsafe", "extern", "default")
_COMMENTS = ("line_comment", "block_comment")
_INLINE = r"\binline\b(?:\s*\(\s*\w+\s*\))?"


def rewrites(file: str, text: str, line: int, edit: edits.FunctionEdit) -> list[Rewrite]:
    """The ways to write the edit of the function that starts on this line, the best first."""
    item = _Item(file, text, line, edit.symbol)
    match edit:
        case edits.MakeInline():
            return list(item.give("inline"))
        case edits.GiveAttribute(name=name) if name in _SPELLED:
            return list(item.give(_SPELLED[name]))
        case edits.AddTargetFeatures():
            return list(item.give(f'target_feature(enable = "{edit.features}")'))
        case edits.RemoveInline():
            return [item.remove("inline")]
        case edits.RemoveAttribute(name=name) if name in _SPELLED:
            return [item.remove(_SPELLED[name])]
    raise NoPatch(f"Rust has no such edit for {name_of(edit.symbol).short}.")


class _Item:
    """A function or a closure, with the attributes before it."""

    def __init__(self, file: str, text: str, line: int, symbol: str) -> None:
        self._file, self._text, self._name = file, text, name_of(symbol).short
        tree = Parser(Language(tree_sitter_rust.language())).parse(text.encode("latin-1"))
        nodes, last = list(_on_line(tree.root_node, line - 1)), name_of(symbol).path[-1]
        if re.search(r"\{closure|<lambda>", last):
            found = [
                n for n in nodes if n.type == "closure_expression" and n.start_point[0] == line - 1
            ]
            depth = len(re.findall(r"\{closure|<lambda>", name_of(symbol).qualified))
            found = [n for n in found if _depth(n) == depth] if len(found) > 1 else found
        else:
            functions = [(n, self._source(n.next_sibling)) for n in nodes if n.type == "fn"]
            named = [n for n, name in functions if name.removeprefix("r#") == last]
            found = [
                self._start_of(n) for n in named or [n for n, name in functions if "$" in name]
            ]
        if len(found) != 1:
            raise NoPatch(f"{self._name} is not written out as one `fn` or closure on its line.")
        self._node = found[0]

    def give(self, attribute: str) -> Iterator[Rewrite]:
        """In place of another `inline`. One behind `cfg_attr` is changed only if both conflict."""
        had = list(self._matching(_INLINE)) if attribute.startswith("inline") else []
        in_place = [Splice(self._file, start, end, attribute) for start, end, _ in had]
        if not any(whole for _, _, whole in had):
            yield Rewrite(self._added(f"#[{attribute}]"))
        if in_place:
            yield Rewrite(tuple(in_place))

    def remove(self, attribute: str) -> Rewrite:
        pattern = r"\b" + re.escape(attribute).replace(r"\(", r"\s*\(\s*") + r"(?![\w(])"
        spans = [self._attribute_around(start) for start, _, _ in self._matching(pattern)]
        if not spans:
            raise NoPatch(f"{self._name} has no `#[{attribute}]` in the source.")
        return Rewrite(tuple(Splice(self._file, *with_space(self._text, *s), "") for s in spans))

    def _added(self, attribute: str) -> tuple[Splice, ...]:
        node, text = self._node, self._text
        start, parent = node.start_byte, node.parent
        if node.type == "closure_expression":
            if parent and parent.type in ("arguments", "block"):
                return (Splice(self._file, start, start, f"{attribute} "),)
            # Stable Rust takes an attribute on a closure only as an argument or a block's value.
            end = Splice(self._file, node.end_byte, node.end_byte, " }")
            return Splice(self._file, start, start, f"{{ {attribute} "), end
        line = text.rfind("\n", 0, start) + 1
        newline = "\r\n" if "\r\n" in text else "\n"
        gap = " " if text[line:start].strip() else newline + text[line:start]
        return (Splice(self._file, start, start, attribute + gap),)

    def _matching(self, pattern: str) -> Iterator[tuple[int, int, bool]]:
        """Where the attributes say this, and whether they do so without `cfg_attr`."""
        for start, end in self._attributes():
            shape = rf"#\s*\[\s*(?:(cfg_attr)\s*\(.*,\s*)?({pattern})\s*(?(1),?\s*\))\s*\]"
            if found := re.compile(shape, re.DOTALL).fullmatch(self._text, start, end):
                yield *found.span(2), not found[1]

    def _attribute_around(self, offset: int) -> tuple[int, int]:
        return next(span for span in self._attributes() if span[0] <= offset < span[1])

    def _attributes(self) -> Iterator[tuple[int, int]]:
        node = self._node.prev_sibling
        while node:
            before = node.prev_sibling
            if node.type == "attribute_item":
                yield node.start_byte, node.end_byte
            elif before and self._source(before) == "#":  # In a macro, it is two tokens.
                yield before.start_byte, node.end_byte
                before = before.prev_sibling
            elif node.type not in _COMMENTS:
                return
            node = before

    def _start_of(self, keyword: Node) -> Node:
        """The item of a `fn`. In a macro there are only tokens, and it is the first of them."""
        if keyword.parent and keyword.parent.type == "function_item":
            return keyword.parent
        first = keyword
        while before := first.prev_sibling:
            is_scope = self._source(before.prev_sibling) == "pub"
            is_part = before.type in ("metavariable", "string_literal")
            if not (is_scope or is_part or self._source(before) in _QUALIFIERS):
                break
            first = before
        return first

    def _source(self, node: Node | None) -> str:
        return self._text[node.start_byte : node.end_byte] if node else ""


def _depth(node: Node | None) -> int:
    """How many closures hold the node within its function, itself included."""
    if node is None or node.type == "function_item":
        return 0
    return (node.type == "closure_expression") + _depth(node.parent)


def _on_line(root: Node, row: int) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += (own for own in node.children if own.start_point[0] <= row <= own.end_point[0])
