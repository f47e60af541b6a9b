import shutil

import pytest

import explorer
from explorer.inliners.cost_model import breakdown
from tests.support import BIG, IR, REMARKS, SOURCES, THRESHOLDS, load, needs

SOURCE = """\
volatile int port;
void note(int);
static inline int twice(int x) { port = x; return port * x; }
int work(int mode, int *out) {
  if (mode) {
    note(1);
    note(port);
  }
  *out = twice(port);
  return port;
}
int slow(int mode, int *out) { return work(mode, out); }
int quick(void) { int local; return work(0, &local) + local; }
"""


def parts(explanation):
    return {(part.kind, part.line): part.cost for part in explanation.cost_parts}


def test_a_cost_is_rolled_up_by_line_and_by_what_was_inlined(write):
    (explanation,) = load(write("a.c", SOURCE)).why(caller="slow", cost=True)
    # 5 for each instruction, and for a call 25 and 5 for each argument besides.
    assert parts(explanation) == {
        ("line", 5): 10,
        ("line", 6): 35,
        ("line", 7): 40,
        ("line", 9): 10,
        ("inlined", 9): 15,
        ("line", 10): 5,
        ("call", None): -40,
    }
    (inlined,) = [part for part in explanation.cost_parts if part.inlined]
    assert inlined.inlined == "twice"
    assert [(i.line, i.cost) for i in inlined.instructions] == [(3, 5)] * 3
    assert inlined.instructions[0].text.startswith("store volatile")


def test_the_credits_account_for_the_difference_from_a_call_that_knows_nothing(write):
    slow, quick = sorted(
        load(write("a.c", SOURCE)).why(callee="work", cost=True), key=lambda e: e.line
    )
    saved = {part.kind: part.saved for part in quick.cost_parts if part.saved}
    assert saved["dead-blocks"] == 75
    assert set(saved) == {"constant-arguments", "dead-blocks", "known-arguments"}
    assert quick.cost + sum(saved.values()) == slow.cost


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"level": "z"},
        {"changes": ["add=stir:inlinehint", "threshold=100"]},
        {"target": "arm64-apple-macosx"},
        {"target": "x86_64-pc-windows-msvc"},
        {"target": "amdgcn-amd-amdhsa", "cpu": "gfx90a"},
        pytest.param({"target": "nvptx64-nvidia-cuda"}, marks=needs("opt-22")),
        pytest.param({"llvm": 19}, marks=needs("clang-19")),
        pytest.param({"llvm": 22, "passes": "default<O2>"}, marks=needs("opt-22")),
    ],
    ids=str,
)
def test_every_counted_cost_adds_up(options):
    counted = [e for e in load(THRESHOLDS, **options).why(cost=True) if e.cost is not None]
    assert len(counted) >= 10
    assert [sum(part.cost for part in e.cost_parts) for e in counted] == [e.cost for e in counted]


def test_only_the_last_call_has_the_credit_and_not_on_a_cold_path(write):
    first, last = sorted(
        load(THRESHOLDS).why(callee="stir_hinted", cost=True), key=lambda e: e.line
    )
    assert ("last-call", None) not in parts(first)
    assert parts(last)["last-call", None] == -15000
    cold = (
        BIG.replace("int big", "static int big")
        + "int f(int x) { return __builtin_expect(x, 0) ? big(port) : 0; }"
    )
    (explanation,) = load(write("a.c", cold)).why(callee="big", cost=True)
    assert ("last-call", None) not in parts(explanation)


@pytest.mark.parametrize(
    "path", [explorer.sample("routes"), SOURCES / "chain.c", IR / "overrides.ll"]
)
def test_calls_that_inlining_exposed_and_costs_that_attributes_set_add_up_too(path):
    build = load(path)
    own = set(build.sites.filter(~build.sites["library"])["id"].head(8))
    counted = [e for id in own for e in build.why(at=id, cost=True) if e.cost is not None]
    assert counted
    assert [sum(part.cost for part in e.cost_parts) for e in counted] == [e.cost for e in counted]


def test_a_count_that_does_not_add_up_is_not_shown(monkeypatch):
    true = breakdown.adds_up
    monkeypatch.setattr(
        "explorer.experiments.build_queries.adds_up", lambda cost, t: true(cost + 5, t)
    )
    (explanation,) = load(THRESHOLDS).why(caller="plain", cost=True)
    assert explanation.cost_parts is None
    assert "could not repeat" in explanation.cost_note


def test_remarks_say_what_a_breakdown_needs():
    explanation = load(REMARKS / "chain.opt.yaml").why(cost=True)[-1]
    assert explanation.cost_parts is None
    assert "needs the source or the IR" in explanation.cost_note


def test_without_an_installed_llvm_only_nvptx_needs_one(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, **k: which(name, **k) if name == "zig" else None
    )
    assert load(THRESHOLDS).why(caller="plain", cost=True)[0].cost_parts
    with pytest.raises(explorer.InputError, match="needs an installed opt"):
        load(THRESHOLDS, target="nvptx64-nvidia-cuda").why(caller="plain", cost=True)
