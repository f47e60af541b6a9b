"""An attribute lands on the function that was named, and no line moves."""

import pytest

from explorer.engine.cargo.source_edits import with_edit
from explorer.model.changes import AddAttribute, DropAttribute

ALWAYS, WITHOUT_NEVER = AddAttribute("f:alwaysinline"), DropAttribute("f:noinline")


@pytest.mark.parametrize(
    ("source", "change", "expected"),
    [
        (
            'pub(crate) unsafe extern "C" fn f() {}',
            ALWAYS,
            '@ pub(crate) unsafe extern "C" fn f() {}',
        ),
        ("impl A { const fn f() {} }", ALWAYS, "impl A { @ const fn f() {} }"),
        ("#[inline]\r\n/// a { b; }\r\nfn f() {}", ALWAYS, "/// a { b; } @ fn f() {}"),
        ('#[cfg_attr(feature = "a", inline)]\n#[cold]\nfn f() {}', ALWAYS, "#[cold] @ fn f() {}"),
        (
            "#[inline] fn e() {}\nfn f(g: fn(u8)) {}",
            ALWAYS,
            "#[inline] fn e() {} @ fn f(g: fn(u8)) {}",
        ),
        ("$vis fn $name() {}", ALWAYS, "@ $vis fn $name() {}"),
        ("#[inline(never)]\nfn f() {}", WITHOUT_NEVER, "fn f() {}"),
        ("#[inline]\nfn f() {}", WITHOUT_NEVER, None),
        ("let f = |x| x; // fn f", ALWAYS, None),
        ("fn e() {} fn f() {}", ALWAYS, None),
    ],
)
def test_the_last_lines_function_is_edited(source, change, expected):
    edited = with_edit(source, source.count("\n") + 1, change)
    assert (edited and " ".join(edited.replace("#[inline(always)]", "@").split())) == expected
    assert (edited or source).count("\n") == source.count("\n")
