import os

import pytest

from explorer.model.errors import InputError
from explorer.views.document import plain_text
from explorer.views.sites.annotated_source import Sources, call_notes
from explorer.views.sites.tables import site_records
from tests.support import EARLY_IR, embedded_clang, findings

CODE = (
    "static int one(int x) { return x + 1; }\n"
    "int far(int);\f\n"
    "int two(int x) {\t/* é \x1b[31m */ return one(x) + far(x); }\n"
)


@pytest.fixture
def ir(write, tmp_path):
    source = write("old/lib/a.c", CODE.encode())
    embedded_clang("-O2", "-gline-tables-only", *EARLY_IR, "-S", source, "-o", tmp_path / "a.ll")
    return tmp_path / "a.ll"


def call_to(callee, build):
    return next(site_records(build.sites.filter(callee=callee)))


def test_a_line_has_its_calls_from_left_to_right_and_no_escapes(ir):
    build = findings(ir)
    source, number = Sources(build).of_call(call_to("far", build))
    one, far = source.calls(number)
    assert "\\x1b[31m" in source.text(number)
    assert [source.text(number)[slice(*source.word(site))] for site in (one, far)] == ["one", "far"]
    assert plain_text(call_notes([far])) == "✗ far no definition"
    assert (source.next_call(1, None, 1), source.next_call(number, one.id, 1)) == (one, far)
    assert source.next_call(number, one.id, -1) is None
    assert Sources(build).of_callee(one)[1] == 1
    with pytest.raises(InputError, match="where far is defined"):
        Sources(build).of_callee(far)


def test_a_moved_file_is_said_to_be_missing_until_a_source_root_finds_it(ir, tmp_path):
    (tmp_path / "old").rename(tmp_path / "new")
    build = findings(ir)
    with pytest.raises(InputError, match="--source-root"):
        Sources(build).of_call(call_to("one", build))
    rooted = findings(ir, source_root=tmp_path / "new")
    source, _ = Sources(rooted).of_call(call_to("one", rooted))
    assert (source.file.path, source.warning) == (tmp_path / "new/lib/a.c", "")


def test_a_file_that_is_newer_than_the_ir_is_said_to_be(ir):
    os.utime(ir, (0, 0))
    build = findings(ir)
    assert "may have moved" in Sources(build).of_call(call_to("one", build))[0].warning
