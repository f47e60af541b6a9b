from explorer.model.errors import Notice
from explorer.views.document import plain_text
from explorer.views.notices import notice_lines


def test_a_warning_that_many_units_share_is_given_once():
    shared = [Notice(f"u{n}.c", "it is odd", "Look.") for n in range(39)]
    notices = [*shared, Notice("a.c", "it is late"), Notice("b.c", "it is late")]
    assert list(map(plain_text, notice_lines(notices))) == [
        *("warning: u0.c and 38 more: it is odd", "  Look."),
        *("warning: a.c: it is late", "warning: b.c: it is late"),
    ]
