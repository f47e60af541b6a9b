import re

import pytest

from explorer.inliners.cost_model.reasons import REASONS
from tests.support import BIG, REMARKS, SOURCES, THRESHOLDS, X86, load, site

LLVM_REASONS = """\
unsplited coroutine call; byval arguments without alloca address space; always inline attribute
noinline call site attribute; recursive call; contains indirect branches
blockaddress used outside of callbr; exposes returns-twice attribute
contains VarArgs initialized with va_start; disallowed inlining of @llvm.localescape
disallowed inlining of @llvm.icall.branch.funnel; conflicting attributes; optnone attribute
nullptr definitions incompatible; interposable; noinline function attribute
loader replaceable function attribute; high cost; recursive; exposes returns twice; dynamic alloca
indirect branch; uninlinable intrinsic; varargs; recursive and allocates too much stack space
noduplicate; stacksize; cost over benefit; benefit over cost; previously inlined
Inlining forced by -inline-all-viable-calls; empty function; incompatible GC
incompatible personality; unsupported operand bundle; incompatible strictfp attributes
conflicting target features""".replace("\n", "; ").split("; ")


def with_reason(write, reason):
    text = (REMARKS / "reasons.opt.yaml").read_text().replace("interposable", f"'{reason}'")
    return load(write("reason.yaml", text)).why(callee="replaceable")[0]


@pytest.mark.parametrize("reason", LLVM_REASONS)
def test_every_reason_has_a_meaning_and_advice(write, reason):
    explanation = with_reason(write, reason)
    assert explanation.reason == reason
    assert reason in REASONS
    assert "{" not in explanation.summary + explanation.advice[0]


def test_an_unknown_reason_is_shown_as_it_came(write):
    explanation = with_reason(write, "the {moon} is `full`")
    assert 'LLVM says "the {moon} is `full`"' in explanation.summary
    assert explanation.advice == ()


def test_real_refusals_are_explained_in_plain_words():
    build = load(SOURCES / "reasons.c", target=X86)
    for callee, words in {
        "barred": "barred is marked `noinline`",
        "replaceable": "another definition may replace replaceable",
        "wide": "the callee is compiled for +avx2",
        "first": "va_start",
        "outside": "the body of outside is not in this unit",
        "bulky": "it costs 925, and must cost less than 337",
    }.items():
        assert words in build.why(callee=callee)[0].summary
    assert "LTO" in build.why(callee="outside")[0].advice[0]


def test_a_hint_is_advised_only_where_it_would_be_enough():
    advice = load(THRESHOLDS).why(caller="plain")[0].advice[0]
    assert advice == (
        "Mark stir `inline` (`extern inline` if other files call it): "
        "that raises the threshold to 487."
    )
    assert site(load(THRESHOLDS), function="hinted")["threshold"] == 487
    assert "`inline`" not in " ".join(load(SOURCES / "reasons.c").why(callee="bulky")[0].advice)


@pytest.mark.parametrize(
    ("name", "more", "advised"),
    [
        ("a.c", "", "make it `static`"),
        ("a.cpp", "", "unnamed namespace"),
        ("a.c", "int (*table[])(int) = {big};", None),
    ],
)
def test_internal_linkage_is_advised_only_where_it_earns_the_credit(write, name, more, advised):
    source = f"{BIG}int once(int x) {{ return big(x); }}\n{more}"
    advice = " ".join(load(write(name, source)).why(callee="big")[0].advice)
    assert advised in advice if advised else "credit" not in advice
    followed = load(write(name, source.replace("int big", "static int big")))
    assert followed.why(callee="big")[0].inlined == bool(advised)


@pytest.mark.parametrize("reason", LLVM_REASONS)
def test_rust_gets_no_advice_about_c_or_clang(write, reason):
    text = (REMARKS / "reasons.opt.yaml").read_text().replace("interposable", f"'{reason}'")
    found = load(write("r.yaml", text.replace("reasons.c", "lib.rs"))).why(callee="replaceable")[0]
    assert found.file.endswith(".rs")
    assert not re.search(r"-mllvm|-flto|clang|header|`(always_|no)inline`|flatten", found.advice[0])
