"""The remarks that LLVM's threads print during rustc's LTO survive any interleaving."""

import random

import pytest

from explorer.readers.rustc_log import read_rustc_log

MESSAGES = (
    "'{0}' inlined into 'f' with (cost=5, threshold=250) at callsite f:1:7 @ g:2:3.1;",
    "'{0}' inlined into 'f' with (cost=always): always inline attribute at callsite f:1:7;",
    "'{0}' not inlined into 'f' because too costly to inline (cost=560, threshold=375)",
    "'{0}' not inlined into 'f' because it should never be inlined (cost=never): recursive",
    "'{0}' is not inlined into 'f': recursive",
    "{0} has uninlinable pattern (recursive) and cost is not fully computed",
)


def pieces(line):
    """As LLVM writes them, each with a call of its own."""
    message = MESSAGES[line % len(MESSAGES)].format(f"c{line}")
    return ["remark", ": ", f"library/a b.rs:{line}:7", ": ", message, "\n"]


def read(text):
    found = read_rustc_log(text, ["recursive"]).link["f"]
    return {int(entry.remark.callee[1:]): entry for entry in found}


@pytest.mark.parametrize("seed", range(20))
def test_torn_remarks_keep_their_verdict_and_their_place(seed):
    threads = [
        [p for line in range(start, start + 30) for p in pieces(line)] for start in (1, 31, 61)
    ]
    whole = read("".join(piece for thread in threads for piece in thread))
    assert len(whole) == 75
    assert all(e.remark.location == ("library/a b.rs", line, 7) for line, e in whole.items())
    chance, text = random.Random(seed), ""
    while threads := [thread for thread in threads if thread]:
        thread, count = chance.choice(threads), chance.choice((1, 2, 3, 20))
        text += "".join(thread[:count])
        del thread[:count]
    torn = read(text)
    for line, entry in whole.items():
        assert torn[line].remark._replace(location=None) == entry.remark._replace(location=None)
        assert line in [place.line for place in torn[line].places or [torn[line].remark.location]]
