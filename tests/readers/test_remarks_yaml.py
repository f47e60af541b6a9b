import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.model.records import Frame
from explorer.readers.remarks.forms import Form, form_of
from explorer.readers.remarks.yaml import joined, read_remarks, read_span
from tests.support import REMARKS, parsed_by_pyyaml

WHOLE = sorted(p for p in REMARKS.glob("*.yaml") if not p.name.startswith(("truncated", "sample")))
REASONS = (REMARKS / "reasons.opt.yaml").read_bytes()


def read(name):
    return read_remarks((REMARKS / f"{name}.opt.yaml").read_bytes(), name)


@pytest.mark.parametrize("path", WHOLE, ids=lambda path: path.name)
def test_the_scanner_reads_what_pyyaml_reads(path):
    result = read_remarks(path.read_bytes(), path.name)
    rows = [
        (r.caller, r.callee, r.inlined, r.cost, r.threshold, r.reason, r.location)
        for r in result.remarks
    ]
    assert rows == parsed_by_pyyaml(path.read_text(encoding="utf-8"))
    assert result.notices == []


@pytest.mark.parametrize(
    ("name", "inlined", "refused"),
    [("truncated", 2, 8), ("truncated-at-line", 2, 8), ("truncated-then-concatenated", 7, 8)],
)
def test_a_cut_record_is_dropped_and_its_line_named(name, inlined, refused):
    result = read(name)
    verdicts = [remark.inlined for remark in result.remarks]
    assert (verdicts.count(True), verdicts.count(False)) == (inlined, refused)
    assert [notice.place for notice in result.notices] == [f"{name}:185"]


def test_a_file_cut_at_any_byte_gives_only_whole_records():
    whole = read_remarks(REASONS, "").remarks
    for end in range(len(REASONS)):
        cut = REASONS[:end]
        result = read_remarks(cut, "")
        assert result.remarks == whole[: cut.count(b"\n...")]
        assert bool(result.notices) == (
            end >= len(b"--- !") and not cut.rstrip().endswith(b"\n...")
        )


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.integers(0, len(REASONS)), st.integers(0, 40), st.binary(max_size=8))
def test_damage_costs_no_more_than_the_records_that_it_touches(start, length, noise):
    damaged = REASONS[:start] + noise + REASONS[start + length :]
    assert 9 <= len(read_remarks(damaged, "").remarks) <= 11


def test_a_malformed_number_is_reported():
    result = read_remarks(REASONS.replace(b"'675'", b"'many'"), "f")
    assert len(result.remarks) == 10
    assert "1 cut or malformed record" in result.notices[0].message


def test_a_chain_lists_its_frames_innermost_first():
    chains = [remark.chain for remark in read("chain").remarks if remark.callee == "twice"]
    assert chains == [(Frame("call", 0, 48, 0), Frame("relay", 0, 49, 0), Frame("top", 0, 25, 0))]


def test_hotness_is_read_where_a_record_has_it():
    assert [remark.hotness for remark in read("hotness").remarks] == [None, None, None, 99998, 0]


def test_the_sample_loaders_inlines_are_its_own_and_its_notes_are_no_decisions():
    text = (REMARKS / "sample-loader.opt.yaml").read_text()
    own = [r for r in read("sample-loader").remarks if r.inliner == "sample-loader"]
    assert len(own) == text.count("!Passed\nPass:            sample-profile-inline") > 0


def test_a_record_of_another_pass_that_is_cut_before_the_next_file_is_reported():
    whole = (REMARKS / "all-passes.opt.yaml").read_bytes()
    result = read_remarks(whole[:-30] + REASONS, "f")
    line = whole[: whole.rindex(b"--- !")].count(b"\n") + 1
    assert (len(result.remarks), [n.place for n in result.notices]) == (13, [f"f:{line}"])


def test_a_file_that_lost_its_start_is_reported():
    result = read_remarks(REASONS[40:], "f")
    assert (len(result.remarks), [notice.place for notice in result.notices]) == (10, ["f:1"])


def test_a_logs_lines_between_whole_records_are_no_damage():
    result = read_remarks(REASONS.replace(b"\n...\n", b"\n...\n[2/9] cc -c - a.c!\n"), "f")
    assert (result.remarks, result.notices) == (read("reasons").remarks, [])


def test_the_start_of_one_record_and_the_end_of_another_make_none():
    first, second = (record + b"\n...\n" for record in REASONS.split(b"\n...\n")[:2])
    result = read_remarks(first.removesuffix(b"...\n") + second[second.index(b"  - ") :], "f")
    assert (result.remarks, len(result.notices)) == ([], 1)


def test_a_field_past_the_limit_costs_only_its_record():
    long = REASONS.replace(b"Callee:          bulky", b"Callee: " + b"x" * (2 << 20))
    result = read_remarks(long, "f")
    assert (len(result.remarks), len(result.notices)) == (10, 1)


@pytest.mark.parametrize("name", ["crlf", "truncated-then-concatenated", "quoted-names"])
def test_the_size_of_a_window_changes_nothing(name, monkeypatch):
    whole = read(name)
    monkeypatch.setattr("explorer.readers.remarks.yaml._WINDOW_BYTES", 100)
    monkeypatch.setattr("explorer.readers.remarks.decode_cache._PIECES_KEPT", 2)
    assert read(name) == whole


def _quoted(text):
    return json.dumps(text, ensure_ascii=False)


_NAMES = st.text(st.characters(codec="utf-8"), max_size=12)


@settings(deadline=None, derandomize=True, max_examples=150)
@given(_NAMES, _NAMES, _NAMES, st.integers(-(2**31), 2**31), st.sampled_from(["\n", "\r\n"]))
def test_any_names_come_back_as_they_were_written(caller, callee, file, cost, newline):
    lines = (
        *("--- !Passed", "Pass: inline", "Name: Inlined"),
        *(f"DebugLoc: {{ File: {_quoted(file)},", "          Line: 3, Column: 4 }"),
        *(f"Function: {_quoted(caller)}", "Args:"),
        *(f"  - Callee: {_quoted(callee)}", f"  - Caller: {_quoted(caller)}"),
        *(f"  - Cost: '{cost}'", "  - Threshold: '225'", "...", ""),
    )
    (remark,) = read_remarks(newline.join(lines).encode(), "f").remarks
    assert (remark.caller, remark.callee, remark.cost) == (caller, callee, cost)
    assert remark.location == (file, 3, 4)


def test_a_file_may_be_cut_into_spans_anywhere():
    data = (REMARKS / "truncated-then-concatenated.opt.yaml").read_bytes()
    whole = read_remarks(data, "f")
    for cut in range(1, len(data), 23):
        spans = [read_span(data, 0, cut), read_span(data, cut, len(data))]
        columns, notices = joined(data, "f", spans)
        assert (list(columns.remarks()), notices) == (whole.remarks, whole.notices)


def test_a_block_of_zeros_invents_no_record_and_is_reported():
    whole = read("reasons").remarks
    for start in range(0, len(REASONS) - 900, 37):
        result = read_remarks(REASONS[:start] + bytes(900) + REASONS[start + 900 :], "f")
        assert (set(result.remarks) < set(whole), len(result.notices)) == (True, 1)


def test_a_name_that_looks_like_the_start_of_a_record_is_none():
    data = (REMARKS / "all-passes.opt.yaml").read_bytes()
    odd = re.sub(rb"(?m)^Function:.*", b"Function: 'a --- !Passed b'", data)
    result = read_remarks(odd, "f")
    assert (len(result.remarks), result.notices) == (2, [])


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (rb"(DebugLoc:.*\n)(Function:.*\n)", rb"\2\1"),
        (rb"(Function:.*\n)(Hotness:.*\n)", rb"\2\1"),
        (rb"(?m)^  ", b""),
        (rb"(?m)^  ", b"    "),
        (rb"(?m)^Name:", b"  \nName:"),
    ],
)
def test_a_record_may_be_laid_out_as_a_script_would(pattern, replacement):
    data = (REMARKS / "hotness.opt.yaml").read_bytes()
    changed = re.sub(pattern, replacement, data)
    assert changed != data
    assert read_remarks(changed, "hotness") == read("hotness")


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (rb"(?m)^Pass:.*", rb"\g<0> # looked at"),
        (rb"(?m)^(?:Name|Function|  - Cost|DebugLoc):.*[^,\n]$", rb"\g<0>  # it's odd"),
        (rb"(?m)^(?:--- !.*|\.\.\.)$", rb"\g<0> # here"),
        (rb"(?m)^Pass:", b"# a note\nPass:"),
        (rb"(?m)^Pass: ", "Pass:\xa0".encode()),
        (rb"(?m)^Pass:.*", "\\g<0>\xa0".encode()),
        (rb"(?m)^Pass: +", b"Pass:\t"),
        (rb"  ", "\xa0 ".encode()),
        (rb" ", "\xa0".encode()),
        (rb"(Pass:.*\n)(Name:.*\n)", rb"\2\1"),
    ],
)
@pytest.mark.parametrize("count", [1, 0], ids=["once", "everywhere"])
def test_comments_and_odd_spaces_change_nothing(pattern, replacement, count):
    changed = re.sub(pattern, replacement, REASONS, count=count)
    assert changed != REASONS
    assert (form_of(changed), read_remarks(changed, "f")) == (Form.YAML, read("reasons"))


@pytest.mark.parametrize("head", [b"--- !Pased\nPass: inline", b"--- !Passed\nPas: inline"])
def test_a_record_with_a_malformed_head_is_counted(head):
    result = read_remarks(re.sub(rb"--- !Passed\nPass: +inline", head, REASONS, count=1), "f")
    assert len(result.remarks) == 10
    assert "1 cut or malformed record" in result.notices[0].message


def test_a_headless_fragment_between_whole_records_is_counted():
    first, second, *rest = (record + b"\n...\n" for record in REASONS.split(b"\n...\n")[:-1])
    for lost in range(1, len(second) - len(b"'\n...\n")):
        result = read_remarks(first + second[lost:] + b"".join(rest), "f")
        line = first.count(b"\n") + 1
        assert (len(result.remarks), [n.place for n in result.notices]) == (10, [f"f:{line}"])


def test_a_decisions_tail_on_the_head_of_another_passs_record_is_counted():
    other = b"--- !Missed\nPass: gvn\nName: LoadClobbered\nFunction: f\nArgs:\n"
    for record in REASONS.split(b"\n...\n")[:-1]:
        tail = record[record.index(b"  - Caller") :] + b"\n...\n"
        result = read_remarks(REASONS + other + tail + REASONS, "f")
        assert (len(result.remarks), len(result.notices)) == (22, 1)
