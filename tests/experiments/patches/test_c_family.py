"""Each kind of declaration gets the edit that a person would write, and real compilers take it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from explorer.analysis.names.shortening import LAMBDA
from explorer.analysis.names.symbols import exactly_named
from explorer.experiments.patches.patcher import Patcher
from explorer.experiments.patches.rewrite import NoPatch, OnlyByHand
from explorer.model import source_edits as edits
from tests.support import X86, embedded_clang, findings

ALWAYS = lambda symbol: edits.GiveAttribute(symbol, "always_inline")  # noqa: E731
NEVER = lambda symbol: edits.GiveAttribute(symbol, "noinline")  # noqa: E731
ALLOW = lambda symbol: edits.RemoveAttribute(symbol, "noinline")  # noqa: E731
BMI2 = lambda symbol: edits.AddTargetFeatures(symbol, "bmi2")  # noqa: E731
HINT, STATIC = edits.MakeInline, edits.MakeStatic
GNU, STANDARD = "__attribute__((always_inline))", "[[gnu::always_inline]]"
TOP = "\nint top(int x) { return f(x); }\n"


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def split(marked):
    """`«old|new»` marks what the patch is expected to change."""
    first, *rest = marked.split("«")
    edited = [(*piece.partition("»")[0].split("|"), piece.partition("»")[2]) for piece in rest]
    return [first + "".join(own[side] + own[2] for own in edited) for side in (0, 1)]


def patch_of(name, edit, *flags, function="f", **settings):
    build = findings(Path(name), flags=flags, **{"target": X86} | settings)
    if isinstance(edit, str):
        (call,) = build.sites.filter(callee="f")["id"]
        own = edits.MakeCallLikely(call) if edit == "likely" else edits.MarkCall(call, edit)
    else:
        own = edit(exactly_named(function, build.functions.filter("defined")["symbol"])[0])
    return next(Patcher(build).patches([own]))


def check(name, edit, marked, *flags, with_gcc=True, **options):
    old, new = split(marked)
    Path(name).write_bytes(old.encode())
    diff = patch_of(name, edit, *flags, **options).diff
    subprocess.run(["git", "apply"], input=diff.encode(), check=True, capture_output=True)
    assert Path(name).read_bytes().decode() == new
    if "target" not in options:
        embedded_clang("-fsyntax-only", *flags, name)
    if with_gcc and shutil.which("gcc"):
        subprocess.run(["gcc", "-O2", "-Werror", "-S", "-o", "out.s", *flags, name], check=True)


@pytest.mark.parametrize(
    ("edit", "marked"),
    [
        (HINT, "static «|inline »int f(int x) { return x; }"),
        (HINT, "«|extern inline »int f(int x) { return x; }"),
        (HINT, "int f(int);\n«|inline »int f(int x) { return x; }"),
        (HINT, "static\r\n«|inline »int\r\nf(int x)\r\n{ return x; }\r"),
        (HINT, "\ufeff/* é */ static «|inline »int f(int x) { return x; }"),
        (ALWAYS, f"«|{GNU} »static «|inline »int f(int x) {{ return x; }}"),
        (ALWAYS, f"«__attribute__((noinline))|{GNU}» static inline int f(int x) {{ return x; }}"),
        (STATIC, "«extern|static» int f(int);\n«|static »int f(int x) { return x; }"),
        (NEVER, "«|__attribute__((noinline)) »static «inline |»int f(int x) { return x; }"),
        (NEVER, "«inline|__attribute__((noinline))» static int f(int x) { return x; }"),
        (ALLOW, "«__attribute__((noinline)) |»int f(int x) { return x; }"),
        (ALLOW, "«__attribute__((noinline))\n|»int f(int x) { return x; }"),
        (ALLOW, "__attribute__((cold«, __noinline__|»)) int f(int x) { return x; }"),
        (ALLOW, "int f(int)« __attribute__((noinline))|»;\nint f(int x) { return x; }"),
        (
            ALLOW,
            "#define SLOW static __attribute__((noinline))\n«SLOW|static» int f(int x) {return x;}",
        ),
        (ALLOW, "#define A(a) __attribute__((a))\n«A(noinline) |»int f(int x) { return x; }"),
        (
            ALLOW,
            "#define RARE __attribute__((noinline, used))\n"
            "«RARE|__attribute__((used))» int f(int x) { return x; }",
        ),
        (BMI2, '__attribute__((target("avx2«|,bmi2»"))) int f(int x) { return x; }'),
        (
            BMI2,
            '#define WIDE __attribute__((target("avx2")))\n'
            '«WIDE|__attribute__((target("avx2,bmi2")))» int f(int x) { return x; }',
        ),
        (
            ALWAYS,
            f"#define FORCE static inline {GNU}\n#define LOCAL static inline\n"
            "«LOCAL|FORCE» int f(int x) { return x; }",
        ),
        (ALWAYS, f"#define FORCE inline {GNU}\nstatic «|FORCE »int f(int x) {{ return x; }}"),
        (
            ALWAYS,
            f"«|{GNU} »static inline int f(int x) {{ return x; }}\n#define TOO_LATE inline {GNU}",
        ),
        (NEVER, "#define NO __attribute__((noinline))\n«|NO »int f(int x) { return x; }"),
        (HINT, "#define MAKE(n) static int n(int x) { return x; }\n«|inline »MAKE(f)"),
        (
            HINT,
            "#define MAKE(n) int v; \\\n  static «|inline »int n(int x) { return x; }\nMAKE(f)",
        ),
        (HINT, "#define KEEP(...) __VA_ARGS__\nKEEP(static «|inline »int f(int x) { return x; })"),
        (edits.PreventInterposition, "«__attribute__((weak)) |»int f(int x) { return x; }"),
        (edits.RemoveStatic, "«static |»int f(int x) { return x; }"),
        (edits.RemoveInline, "static «inline |»int f(int x) { return x; }"),
    ],
)
def test_a_function_of_c(edit, marked):
    check("a.c", edit, marked + TOP)


@pytest.mark.parametrize(
    ("flag", "edit", "marked"),
    [
        ("-std=c89", HINT, "«|__inline__ »int f(int x) { return x; }"),
        ("-std=c2x", NEVER, "«|[[gnu::noinline]] »int f(int x) { return x; }"),
        ("-fgnu89-inline", HINT, "«|inline »int f(int x) { return x; }"),
    ],
)
def test_the_language_standard_chooses_the_spelling(flag, edit, marked):
    check("a.c", edit, marked + TOP, flag)


@pytest.mark.parametrize(
    ("function", "edit", "marked"),
    [
        ("f", ALWAYS, f"template <class T> «|{STANDARD} inline »T f(T x) {{ return x; }}"),
        (
            "f",
            HINT,
            "template <class T> concept C = true;\n"
            "template <class T> requires C<T> && (1 > 0) «|inline »T f(T x) { return x; }",
        ),
        (
            "get",
            ALWAYS,
            "template <class T, int N = (2 > 1)> struct S { template <class U> T get(U); };\n"
            f"template <class T, int N> template <class U>\n«|{STANDARD} inline »"
            "T S<T, N>::get(U u) { return u; }\n#define f S<int>().get",
        ),
        (
            "get",
            ALWAYS,
            f"struct S {{ «|{STANDARD} »int get(int x) {{ return x; }} }};\n#define f S().get",
        ),
        (
            "S::S",
            ALWAYS,
            f"struct S {{ int v;\n«|{STANDARD} »explicit S(int x) : v(x) {{}} }};\n"
            "#define f(x) S(x).v",
        ),
        (
            "operator+",
            NEVER,
            "struct S { friend int operator-(S, int) { return 1; }\n"
            "«|[[gnu::noinline]] »friend int operator+(S, int x) { return x; } };\n#define f S() +",
        ),
        (
            "operator int",
            NEVER,
            "struct S { «|[[gnu::noinline]] »operator int() { return 1; } };\n#define f(x) S()",
        ),
        ("f", NEVER, 'extern "C" «|[[gnu::noinline]] »int f(int x) { return x; }'),
        (
            "f",
            NEVER,
            '#define API extern "C" __attribute__((visibility("default")))\n'
            "API «|__attribute__((noinline)) »int f(int x) { return x; }",
        ),
        ("f", HINT, "namespace { [[nodiscard]] «|inline »int f(int x) { return x; } }"),
        ("f", ALLOW, "[[nodiscard«, gnu::noinline|»]] int f(int x) { return x; }"),
        ("f", STATIC, "int f(long);\n«|static »int f(int x) { return x; }"),
        (
            "f::lambda",
            ALWAYS,
            f"int f(int x) {{ return [=](int y)«| {GNU}» mutable {{ return x += y; }}(1); }}",
        ),
        ("f::lambda", ALWAYS, f"int f(int x) {{ return [&]«|() {GNU}» {{ return x; }}(); }}"),
        (
            "f::lambda",
            ALWAYS,
            f"int f(int x) {{ return []<class T>(T y)«| {GNU}» {{ return y; }}(x); }}",
        ),
        ("lambda", ALWAYS, f"auto f = [](auto y)«| {GNU}» {{ return y; }};"),
    ],
)
def test_a_function_of_cxx(function, edit, marked):
    function = function.replace("lambda", LAMBDA)
    check(
        "a.cpp",
        edit,
        marked + TOP,
        "-std=c++20",
        function=function,
        with_gcc="mutable" not in marked,
    )


def test_msvc_gets_its_own_keyword():
    marked = "static «|__forceinline »int f(int x) { return x; }" + TOP
    check("a.cpp", ALWAYS, marked, target="x86_64-pc-windows-msvc", with_gcc=False)


@pytest.mark.parametrize(("name", "cpu"), [("a.cu", "sm_80"), ("a.hip", "gfx90a")])
def test_device_code_gets_the_vendors_macro(name, cpu):
    Path("vendor.h").write_text(
        "#pragma clang system_header\n#define __device__ __attribute__((device))\n"
        f"#define __forceinline__ __inline__ {GNU}\n"
    )
    marked = """#include "vendor.h"
        static «|__forceinline__ »__device__ int f(int x) { return x; }
        __attribute__((global)) void top(int *p) { *p = f(*p); }"""
    check(name, ALWAYS, marked, target=None, cpu=cpu, with_gcc=False)


@pytest.mark.parametrize(
    ("edit", "marked"),
    [
        ("always_inline", "if (x) x++; else «|[[clang::always_inline]] »x = 1 + f(x);"),
        ("always_inline", "switch (x) { case 1: «|[[clang::always_inline]] »return f(x); }"),
        ("noinline", "«|[[clang::noinline]] »while (f(x)) x++;"),
        ("noinline", "«|[[clang::noinline]] »TWICE(x += f(x));"),
        ("noinline", "int y«|; [[clang::noinline]] y» = f(x); x = y;"),
        ("likely", "if («RARELY(x > 1)|x > 1») f(x);"),
        ("likely", "x = «__builtin_expect(x, 0)|x» ? f(x) : 1;"),
        ("likely", "if («|__builtin_expect(!!(»x«|), 0)») x++; else f(x);"),
    ],
)
def test_a_call(edit, marked):
    macros = "#define TWICE(s) do { s; x++; } while (0)\n#define RARELY(c) __builtin_expect(c, 0)\n"
    text = f"{macros}int f(int x) {{ return x; }}\nint top(int x) {{ {marked} return x; }}"
    check("a.c", edit, text, with_gcc=False)


def test_a_constant_cannot_be_given_a_statement_of_its_own():
    Path("a.c").write_text("int f(int x) { return x; } int top() { const int y = f(1); return y; }")
    with pytest.raises(OnlyByHand):
        patch_of("a.c", "noinline")


@pytest.mark.parametrize(
    ("header", "flag", "said"),
    [
        ("sys/f.h", "-isystem", "a system header"),
        ("third_party/lib/f.h", "-I", "a dependency"),
        ("build/_deps/lib-src/f.h", "-I", "a dependency"),
    ],
)
def test_no_header_of_others_is_patched(write, header, flag, said):
    write(header, "static int f(int x) { return x; }")
    write("a.c", "#include <f.h>" + TOP)
    with pytest.raises(NoPatch, match=said):
        patch_of("a.c", HINT, flag, str(Path(header).parent))


def test_generated_source_is_not_patched(write):
    write("a.c", '#line 7 "a.y"\nstatic int f(int x) { return x; }' + TOP)
    with pytest.raises(NoPatch, match="generated"):
        patch_of("a.c", HINT)


def test_many_edits_make_one_patch(write):
    old, new = split(
        "«|__attribute__((noinline)) »int g(int x) { return x; }\n"
        "«|static »«|inline »int f(int x) { return g(x); }" + TOP
    )
    build = findings(path := write("a.c", old))
    patch = next(Patcher(build).patches([NEVER("g"), STATIC("f"), HINT("f")]))
    assert patch.change.applied_to(path, old.encode()).decode() == new
