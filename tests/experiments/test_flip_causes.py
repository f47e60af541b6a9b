"""Each flip of a diff says why."""

import json

import pytest

import explorer
from tests.support import X86, load, needs, recorded_by

OLD = """\
#define STEP h = (h ^ (h >> 7)) * 2654435761u + 17;
#define S4 STEP STEP STEP STEP
void log_it(unsigned);
unsigned grows(unsigned h) {
  S4 S4
  h += 3;
  S4 S4
  return h;
}
static unsigned once(unsigned h) { S4 S4 S4 S4 S4 S4 S4 return h; }
inline unsigned hinted(unsigned h) { S4 S4 S4 S4 S4 S4 return h; }
unsigned marked(unsigned h) { return h + 1; }
unsigned chilled(unsigned h) { S4 S4 return h; }
unsigned gone(unsigned h) { return h + 2; }
unsigned same(unsigned h) { S4 S4 return h; }
unsigned lean(unsigned h) { return same(h) + 1; }
unsigned top(unsigned h) {
  return grows(h) + once(h) + hinted(h) + marked(h) + chilled(h) + gone(h);
}
"""
EDITS = {
    "#define STEP": "// Every line moves.\n#define STEP",
    "  h += 3;\n": "  h += 3;\n  log_it(h);\n  S4 /* new */\n",
    "inline ": "",
    "unsigned marked": "__attribute__((noinline)) unsigned marked",
    "unsigned chilled": "__attribute__((cold)) unsigned chilled",
    "unsigned lean": "__attribute__((minsize)) unsigned lean",
    "unsigned gone(unsigned h) { return h + 2; }": "unsigned gone(unsigned);",
    "unsigned top": "unsigned more(unsigned h) { return once(h + 1); }\nunsigned top",
}
CAUSES = {
    "grows": [("cost", (), ())],
    "once": [("cost", (), ())],
    "hinted": [("threshold", ("hint",), ()), ("attribute", (), ("inlinehint",))],
    "chilled": [("threshold", ("cold-callee",), ()), ("attribute", (), ("cold",))],
    "same": [("threshold", ("minsize",), ()), ("attribute", (), ("minsize",))],
    "marked": [("attribute", (), ("noinline",))],
    "gone": [("other", (), ())],
}


@pytest.fixture
def sources(write):
    new = OLD
    for text, edited in EDITS.items():
        new = new.replace(text, edited)
    return write("old/a.c", OLD), write("new/a.c", new)


def flips(before, after):
    return {flip.callee: flip for flip in explorer.diff(before, after).why()}


def kinds(found):
    return {name: [(c.kind, c.rules, c.attributes) for c in f.causes] for name, f in found.items()}


def test_each_kind_of_cause_is_named_in_both_directions_and_from_a_baseline(sources, tmp_path):
    old, new = (load(source, target=X86) for source in sources)
    saved = flips(load(old.save(tmp_path / "old.parquet")), new)
    assert kinds(flips(old, new)) == kinds(flips(new, old)) == kinds(saved) == CAUSES
    assert "the uses of once went from 1 to 2" in saved["once"].why
    (cause,) = saved["grows"].causes
    assert (cause.lines, "source or IR on both sides" in cause.note) == (None, True)
    assert set(explorer.diff(old, new).flipped["why"]) == {flip.why for flip in saved.values()}


@needs("clang-22")
def test_the_lines_that_were_added_make_up_the_growth_of_clangs_cost(sources, cli, tmp_path):
    before, after = (
        next(row[3] for row in recorded_by("clang-22", source, tmp_path) if row[1] == "grows")
        for source in sources
    )
    command = ("diff", *sources, "--callee", "grows")
    (flip,) = json.loads(cli(*command, "--format", "json").out)["flipped"]
    (cause,) = flip["causes"]
    assert (cause["before"], cause["after"]) == (before, after)
    lines = {(own["line"], own["source"]): own["after"] - own["before"] for own in cause["lines"]}
    assert set(lines) == {(8, "log_it(h);"), (9, "S4 /* new */")}
    assert sum(lines.values()) == after - before
    assert "log_it(h);" not in cli(*command, "--no-lines").out
    printed = " ".join(cli(*command).out.split())
    assert f"grows in top: the cost grew from {before} to {after}." in printed
    assert f"+{lines[8, 'log_it(h);']} a.c:8 log_it(h);" in printed


@needs("clang-22")
def test_remarks_give_the_kind_of_cause_and_call_a_rule_inferred(sources):
    for source in sources:
        recorded_by("clang-22", source, source.parent)
    found = flips(*(load(source.with_name("oracle.yaml")) for source in sources))
    assert {name: flip.causes[0].kind for name, flip in found.items()} == {
        name: causes[0][0] for name, causes in CAUSES.items()
    }
    assert "no longer, inferred: callee has an inline hint" in found["hinted"].why


def test_a_lower_base_threshold_is_the_only_rule_named(sources):
    build = load(sources[0], target=X86)
    (cause,) = flips(build, build.what_if("threshold=100"))["grows"].causes
    assert (cause.rules, cause.before, cause.after) == (("base",), 337, 150)


def test_a_source_that_was_edited_since_it_was_opened_costs_only_the_lines(sources):
    old = load(sources[0], target=X86)
    sources[0].write_text(sources[1].read_text())
    (cause,) = flips(old, load(sources[0], target=X86))["grows"].causes
    assert (cause.lines, "changed" in cause.note, cause.after > cause.before) == (None, True, True)


@needs("mlir-opt-22")
def test_mlirs_threshold_is_the_cause_also_where_it_counted_nothing():
    build = load(explorer.sample("mlir"))
    found = flips(build, build.what_if("threshold=100"))
    assert {flip.why for flip in found.values()} == {"the threshold fell from -1 (always) to 100."}
