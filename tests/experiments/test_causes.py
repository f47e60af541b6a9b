"""Each cause other than cost: its words, and the patch that removes it."""

import re
import shutil
import subprocess

import pytest

from tests.support import DATA, X86, load, needs

CAUSES = DATA / "causes"
WINDOWS = "x86_64-pc-windows-msvc"
OF_IR = re.compile(
    r"sanitize_|strictfp|no-builtin|noprofile|alwaysinline|inlinehint|aarch64_|\.ifunc|\.default"
)


def asked(path, *, target=X86, flags=None, level=None, llvm=None, fix=True, **calls):
    """The refusals, having checked the rules that hold for all advice."""
    options = {"target": target, "flags": flags, "level": level, "llvm": llvm}
    build = load(path, **{key: value for key, value in options.items() if value})
    refused = [own for own in build.why(fix=fix, **calls) if not own.inlined]
    for own in refused:
        told = [own.summary.partition(": ")[2], *own.advice, own.fix_note or ""]
        sentences = [s.rstrip(".") for text in told for s in re.split(r"(?<=[.:]) ", text) if s]
        assert len(set(sentences)) == len(sentences)
        assert not OF_IR.search(" ".join([*told, *(fix.advice for fix in own.fixes)]))
    return refused


def added(explanation):
    """For each fix that was verified in source, the lines that its patch adds."""
    patches = [fix.patch for fix in explanation.fixes if fix.verified_in == "source"]
    return ["\n".join(re.findall(r"^\+(?!\+\+ )(.*)", patch, re.M)) for patch in patches]


def has_patch(explanation, text):
    return any(text in lines for lines in added(explanation))


def test_the_abi_check_names_the_inner_call_and_gives_the_callee_the_feature():
    (found,) = asked(CAUSES / "abi.c", callee="mid4")
    assert "a vector to or from s4, and only top4 is compiled for avx2" in found.summary
    assert has_patch(found, 'target("avx2"))) static void mid4')
    assert has_patch(found, "always_inline")


def test_a_struct_and_another_processor_trip_the_abi_check_too(write):
    source = """
        typedef struct { long a, b; } Pair;
        Pair make(long);
        static long sum(long x) { Pair p = make(x); return p.a + p.b; }
        __attribute__((target("arch=haswell"))) long top(long x) { return sum(x); }"""
    (found,) = asked(write("a.c", source), callee="sum")
    assert "a struct to or from make" in found.summary
    assert has_patch(found, 'target("arch=haswell"))) static long sum')


@needs("clang-14")
def test_the_abi_check_is_called_inferred_where_llvm_cannot_test_it():
    (found,) = asked(CAUSES / "abi.c", callee="mid4", llvm="14", fix=False)
    assert "to or from s4" in found.summary
    assert "inferred" in found.summary


def test_a_function_of_another_crate_gets_rusts_advice():
    (found,) = asked(CAUSES / "rust" / "app.ll", target=None, level="3", callee="mix")
    assert "another crate" in found.summary
    assert "`#[inline]`" in found.advice[0]
    assert "Cargo" in found.advice[0]
    assert not re.search("header|-flto", found.advice[0])


def test_a_recorded_thin_link_is_not_told_to_use_lto():
    for fix in (False, True):
        *_, at_link = found = asked(CAUSES / "thinlto", target=None, callee="fold", fix=fix)
        assert "the ThinLTO link did not import fold" in at_link.summary
        assert "-import-instr-limit=" in at_link.advice[0]
        assert not any("-flto" in " ".join(own.advice) for own in found)
    assert "inferred from a new compile" in at_link.summary
    assert "record" in at_link.fix_note
    (compiled, _) = asked(CAUSES / "thinlto" / "main.c", flags="-flto=thin")
    assert "no link was run" in compiled.summary
    assert "-flto" not in compiled.advice[0]


@needs("clang-22", "ld.lld-22")
def test_the_inferred_import_limit_is_the_least_with_which_the_real_link_inlines(tmp_path):
    *_, found = asked(CAUSES / "thinlto", target=None, callee="fold")
    limit = int(re.search(r"-import-instr-limit=(\d+)", found.advice[0])[1])

    def is_inlined(limit):
        sources = [CAUSES / "thinlto" / name for name in ("codec.c", "main.c")]
        flags = ["-O2", "-flto=thin", "-fuse-ld=lld", f"-Wl,-mllvm,-import-instr-limit={limit}"]
        command = ["clang-22", *flags, "-Wl,-mllvm,-pass-remarks=inline", *sources]
        said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        return "'fold' inlined into 'main'" in said.stdout + said.stderr

    assert (is_inlined(limit - 1), is_inlined(limit)) == (False, True)


@needs("clang-22")
def test_a_links_conflict_is_traced_to_the_flag_in_the_database(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(CAUSES / "link_conflict", tmp_path / "build"))
    *_, at_link = asked(".", target=None, callee="low")
    (before_link,) = asked("compile_commands.json", target=None, callee="low")
    for found in (at_link, before_link):
        assert "a.c is compiled with `-ffreestanding`, and m.c is not" in found.summary
        assert "probably" in found.summary
        assert "Compile m.c with `-ffreestanding` too" in found.advice[0]


def test_extern_template_is_only_suspected_until_the_syntax_tree_shows_the_body():
    (suspected,) = asked(CAUSES / "extern_template.cpp", fix=False)
    assert "either `extern template`" in suspected.summary
    (found,) = asked(CAUSES / "extern_template.cpp")
    assert "`extern template` withholds the body of Ring::peek" in found.summary
    assert has_patch(found, "inline T Ring<T>::peek")


@pytest.mark.parametrize("target", [X86, WINDOWS])
def test_a_withheld_template_is_told_from_one_without_a_definition(write, target):
    source = """
        template <class T> struct Box { T v; Box(T); T hidden() const; };
        template <class T> Box<T>::Box(T x) : v(x) {}
        template <class T> T twice(T x) { return x + x; }
        extern template struct Box<int>;
        extern template int twice<int>(int);
        Box<int> plain(Box<int>);
        int use(int a) { Box<int> b(a); return twice(a) + b.hidden() + plain(b).v; }"""
    found = asked(write("a.cpp", source), target=target)
    withheld = [own for own in found if "`extern template` withholds" in own.summary]
    assert [len(added(own)) for own in withheld] == [1, 1]
    (undefined,) = (own for own in found if "sees no definition" in own.summary)
    assert "hidden" in undefined.callee
    assert ["template" in own.summary for own in found if "plain" in own.callee] == [False]


def test_a_dllimport_body_is_dropped_for_the_symbol_that_is_not_imported(write):
    (found,) = asked(CAUSES / "dllimport.cpp", target=WINDOWS)
    assert "not imported too, here tally" in found.summary
    assert added(found)[0] == "__declspec(dllimport) int tally(int);"
    source = "__declspec(dllimport) int far(int);\nint use(int v) { return far(v); }"
    (found,) = asked(write("a.c", source), target=WINDOWS)
    assert "its body is only in the DLL" in found.summary


@needs("clang-22")
def test_a_module_gives_its_importers_only_inline_bodies(write, tmp_path):
    def imported(interface):
        module = tmp_path / "units.pcm"
        flags = ["-std=c++20", "-O2", "--precompile", "-o", module]
        subprocess.run(["clang-22", *flags, write("units.cppm", interface)], check=True)
        flags = ["-std=c++20", f"-fmodule-file=units={module}"]
        return asked(CAUSES / "module" / "use.cpp", target=None, llvm="22", flags=flags)

    interface = (CAUSES / "module" / "units.cppm").read_text()
    (found,) = imported(interface)
    assert "inches belongs to the module units" in found.summary
    assert "mark it `inline`" in found.advice[0]
    assert imported(interface.replace("export int", "export inline int")) == []


@pytest.mark.parametrize("name", ["address", "thread", "safe-stack"])
def test_a_sanitizers_exemption_is_shared_and_not_undone(write, name):
    source = (CAUSES / "sanitize.c").read_text().replace("address", name)
    (found,) = asked(write("a.c", source), flags=f"-fsanitize={name}")
    assert f'entry is exempt from `-fsanitize={name}` by `no_sanitize("{name}")`' in found.summary
    assert has_patch(found, f'no_sanitize("{name}"))) static inline int bit')
    assert has_patch(found, "always_inline")


def test_an_exempt_callee_is_not_forced_into_checked_code(write):
    source = """
        __attribute__((no_sanitize("address"))) static int raw(const int *p) { return *p; }
        int use(const int *p) { return raw(p); }"""
    (found,) = asked(write("a.c", source), flags="-fsanitize=address")
    assert "raw is exempt" in found.summary
    assert not has_patch(found, "always_inline")


def test_strict_floating_point_is_fixed_by_the_pragma_or_the_flag():
    (found,) = asked(CAUSES / "strictfp.c", callee="half")
    assert "`#pragma STDC FENV_ACCESS ON`" in found.summary
    assert has_patch(found, "double b) {\n#pragma STDC FENV_ACCESS ON\n")
    assert ("-ffp-model=strict",) in [fix.flags for fix in found.fixes]


@pytest.mark.parametrize(
    "attribute", ["no_builtin", 'no_builtin("memcpy")', "no_profile_instrument_function"]
)
def test_an_attribute_of_the_callee_alone_is_named_as_it_is_written(write, attribute):
    source = (CAUSES / "no_builtin.c").read_text().replace("no_builtin", attribute)
    (found,) = asked(write("a.c", source))
    assert f"only low has `{attribute}`" in found.summary
    assert has_patch(found, f"(({attribute})) int pick")


def test_a_streaming_callee_is_named_by_its_keyword(write):
    source = "static int f(int v) __arm_streaming { return v; }\nint g(int v) { return f(v); }"
    options = {"target": "aarch64-linux-gnu", "flags": "-march=armv9-a+sme", "fix": False}
    (found,) = asked(write("a.c", source), **options)
    assert "only f has `__arm_streaming`" in found.summary


def test_target_clones_is_named_and_a_caller_that_has_it_is_not_told_to_add_it():
    (plain,) = asked(CAUSES / "clones.c", caller="plain")
    assert "bump has `target_clones`, so one of its 2 versions is chosen at load time" in (
        plain.summary
    )
    assert "-__attribute__((target_clones" in plain.fixes[0].patch
    assert plain.advice[0].startswith("Move `target_clones` from bump to plain")
    cloned = asked(CAUSES / "clones.c", caller="walk", callee="bump", fix=False)
    assert {own.advice[0].split()[0] for own in cloned} == {"Remove"}


def test_versions_ifuncs_and_aliases_are_told_apart(write):
    source = """
        __attribute__((target("default"))) int pick() { return 0; }
        __attribute__((target("avx2"))) int pick() { return 1; }
        extern "C" {
        int slow(), fast(), has_it;
        void *choose() { return (void *)(has_it ? fast : slow); }
        int loaded() __attribute__((ifunc("choose")));
        int real() { return 5; }
        int other() __attribute__((weak, alias("real")));
        }
        int use() { return pick() + loaded() + other(); }"""
    found = sorted(asked(write("a.cpp", source), caller="use"), key=lambda own: own.column)
    assert "pick is defined for several targets" in found[0].summary
    assert "choose chooses its code at load time, among fast and slow" in found[1].summary
    assert "other is an alias of real" in found[2].summary
    assert has_patch(found[2], "loaded() + real()")


def test_a_virtual_call_in_the_base_is_not_told_to_add_final(write):
    unrelated = (
        "struct I { virtual int sides(); };\nstruct Die final : I { int sides() override; };"
    )
    source = (CAUSES / "final.cpp").read_text() + unrelated
    (found,) = asked(write("a.cpp", source), at="a.cpp:3")
    assert "virtual call in Shape" in found.summary
    assert "`final` on Square is not seen there" in found.summary
    assert found.summary.endswith("the target can be Square::sides.")
    assert "final" not in found.advice[0]


def test_a_choice_of_pointers_becomes_a_choice_of_calls():
    (found,) = asked(CAUSES / "select.c")
    assert "its target is up or down" in found.summary
    assert not re.search("template|final", found.advice[0])
    assert has_patch(found, "dir ? up(v) : down(v)")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("F *f = a; if (v) f = b; return f(v);", "its target is a or b"),
        ("F *f = v ? a : b; leak(&f); return f(v);", "can be a or b; other targets are possible"),
        ("return table[v](v);", "the table table, and its target is b or c"),
        ("return hook(v);", "the variable hook. In this unit that can be c or a;"),
        ("return ops->stop(v);", "a field of a struct. In this unit that can be b or c;"),
        ("return all[v].run(v);", "its target is a or c"),
        ("F *t[] = {c, a}; return t[v](v);", "can be c or a;"),
        ("return given(v);", "a parameter of use, and this unit does not show"),
    ],
)
def test_an_indirect_calls_targets_are_certain_only_if_nothing_else_can_set_it(write, body, said):
    source = f"""
        typedef int F(int);
        F a, b, c;
        void leak(F **);
        static F *const table[] = {{b, c}};
        F *hook = c;
        struct ops {{ int n; F *run, *stop; }};
        const struct ops all[] = {{{{1, a, b}}, {{2, c, b}}}};
        void set(struct ops *ops) {{ ops->stop = c; hook = a; }}
        int use(struct ops *ops, F *given, int v) {{ {body} }}"""
    (found,) = (own for own in asked(write("a.c", source), fix=False) if own.callee is None)
    assert said in found.summary


def test_a_forced_coroutine_waits_for_its_split():
    options = {"level": "0", "flags": "-std=c++20", "callee": "once"}
    (found,) = asked(CAUSES / "coroutine.cpp", target=None, caller="drive", **options)
    assert "a coroutine cannot be inlined before it is split" in found.summary
    assert found.fixes[0].changes == ("level=2",)


def test_a_forced_call_that_is_left_at_o0_is_not_blamed_on_the_level(write):
    source = """
        __attribute__((always_inline)) static int down(int n) { return n ? down(n - 1) : 0; }
        int use(int n) { return down(n); }"""
    (found,) = asked(write("a.c", source), level="0", caller="use", fix=False)
    assert "forcing does not help: down calls itself" in found.summary


def test_flatten_reaches_one_level():
    *_, found = asked(CAUSES / "flatten.c", callee="leaf")
    assert "as `flatten` does, but in this clang that reaches one level only" in found.summary
    assert "__attribute__((flatten)) void middle(int x) { leaf(x); ext(9); }" in added(found)


@pytest.mark.parametrize(
    ("mark", "flags", "advised", "useless"),
    [
        ("__attribute__((weak))", None, "`weak`", "hidden"),
        ("", "-fPIC -fsemantic-interposition", "hidden", "weak"),
        ("__attribute__((noinline))", None, "`noinline`", "-fno-inline"),
        ("", "-fno-inline-functions", "-fno-inline-functions", "Remove"),
        ("__attribute__((optnone))", None, "`optnone`", "-O0"),
    ],
)
def test_advice_names_the_one_mark_that_the_code_has(write, mark, flags, advised, useless):
    source = f"{mark} int f(int v) {{ return v; }}\nint g(int v) {{ return f(v); }}"
    (found,) = asked(write("a.c", source), flags=flags, fix=False)
    assert advised in found.summary + found.advice[0]
    assert useless not in found.summary + found.advice[0]
