"""Removes the type tests of CFI and whole-program vtables, which only a link can lower."""

import re

from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.lexer import find_all, split_outside_brackets

_NAME = r"@llvm\.(?:public\.)?type\.(test|checked\.load(?:\.relative)?)\("
_DECLARATION = re.compile(rf"\ndeclare [^@\n]*{_NAME}")
_CALL = re.compile(rf"\n  (%\S+) = (?:tail )?call [^@\n]*{_NAME}")
_RELATIVE = "@llvm.load.relative.i32"


def has_type_tests(assembly: Assembly) -> bool:
    return _DECLARATION.search(assembly._text) is not None


def pass_type_tests(editor: Editor) -> None:
    """Makes each test true, and each checked load from a vtable a plain one."""
    text, needs_relative = editor.module._text, False
    for number, call in enumerate(find_all(_CALL, text)):
        result, kind = call.groups()
        code = f"{result} = or i1 true, false"
        if kind != "test":
            table, offset, _ = map(_operand, split_outside_brackets(text, ",", call.end()))
            pointer, own = table.partition(" ")[0], f"%unchecked.{number}"
            load = f"call {pointer} {_RELATIVE}({table}, {offset})"
            steps = [f"{own} = {load}"]
            if kind == "checked.load":
                slot = "ptr" if pointer == "ptr" else f"{pointer}*"
                steps = [
                    f"{own}.byte = getelementptr i8, {table}, {offset}",
                    f"{own}.slot = bitcast {pointer} {own}.byte to {slot}",
                    f"{own} = load {pointer}, {slot} {own}.slot",
                ]
            needs_relative |= kind != "checked.load"
            pair = f"{{ {pointer}, i1 }} {{ {pointer} undef, i1 true }}"
            code = "\n  ".join((*steps, f"{result} = insertvalue {pair}, {pointer} {own}, 0"))
        editor.replace_code(call.start(1), text.index("\n", call.end()), code)
    if needs_relative and _RELATIVE not in text:
        editor.append_code(f"declare ptr {_RELATIVE}(ptr, i32)\n")


def _operand(argument: str) -> str:
    """An argument's type and value, without its attributes."""
    return re.sub(r" (?:nonnull|noundef|align \d+|dereferenceable\w*\(\d+\))(?= )", "", argument)
