from explorer.views.sites.syntax import TokenisedCode


def test_a_comment_stays_one_however_far_above_it_began():
    lines = ["/* it starts here", *["return 1;"] * 400, "*/", "", "return\t1;"]
    code = TokenisedCode(lines, "a.c", 80)
    assert code.line(300) == [("return 1;", "comment")]
    after = code.line(len(lines))
    assert ("".join(text for text, _ in after), after[0]) == ("return  1;", ("return", "keyword"))


def test_a_long_line_is_cut_and_says_so():
    assert TokenisedCode(["x" * 100], "a.mlir", 5).line(1) == [("xxxxx…", "")]
