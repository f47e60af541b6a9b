from rich.console import Console

from explorer.tui.highlighting import Highlighter
from explorer.tui.themes import DARK, Painter


def test_a_comment_stays_one_however_far_above_it_began():
    lines = ["/* it starts here", *["return 1;"] * 400, "*/", "", "return\t1;"]
    look = Painter(DARK.to_color_system().generate(), Console(), is_ansi=False)
    highlighter = Highlighter(lines, "a.c", look)
    inside, after = highlighter.line(300), highlighter.line(len(lines))
    assert (inside.plain, {span.style for span in inside.spans}) == ("return 1;", {"dim"})
    assert (after.plain, after.spans[0].style) == ("return  1;", look.ink("accent"))
