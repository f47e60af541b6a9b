"""The editor hands clang back the module that clang wrote, as clang's own printer shows."""

import re
import subprocess

import pytest

from explorer.ir.assembly import Assembly
from explorer.ir.edits.editor import Editor
from explorer.ir.indexing import read_module
from tests.ir.programs import program
from tests.support import DATA, needs

NO_PASSES = ("-Xclang", "-disable-llvm-passes")
pytestmark = needs("clang-14", "clang-19", "clang-22")


def printed(clang, text, *flags):
    command = [clang, "-O2", "-w", "-S", "-emit-llvm", *flags, "-o", "-", "-"]
    return subprocess.run(command, input=text, capture_output=True, check=True).stdout


def restated(module):
    """Every attribute list, linkage and column is written again, to the same effect."""
    editor = Editor(module)
    for function in module.functions.values():
        editor.set_attributes(function.symbol, function.attributes[::-1])
        if function.defined and "hidden" not in function.keywords:
            editor.set_linkage(function.symbol, function.linkage, dso_local=function.is_dso_local)
    for index, call in enumerate(module.calls):
        editor.set_call_attributes(index, call.attributes[::-1])
        if call.location and not module.debug.nodes[call.debug_node].startswith("distinct"):
            editor.set_column(index, call.location.column)
    return editor.assembly()


def check_round_trip(clang, source, *flags):
    def reprinted(ir):
        return printed(clang, bytes(ir), "-x", "ir", *NO_PASSES)

    written = printed(clang, source, "-Xclang", "-emit-llvm-uselists", *flags)
    module = read_module(ir := Assembly.printed_by_llvm(written))
    assert len(module.definitions) == len(re.findall(rb"^define ", written, re.MULTILINE))
    assert bytes(Editor(module).assembly()) == bytes(ir)
    edited = restated(module)
    assert bytes(edited) != bytes(ir)
    assert reprinted(edited) == reprinted(ir)


@pytest.mark.parametrize("name", ["image.c", "font.c", "json.cpp", "regex.cpp"])
def test_the_corpus_comes_back_as_it_was(name):
    language = "c++" if name.endswith(".cpp") else "c"
    source = (DATA / "corpus" / name).read_bytes()
    check_round_trip("clang-22", source, "-x", language, "-gline-tables-only", *NO_PASSES)


@pytest.mark.parametrize("passes", [NO_PASSES, ()], ids=["unoptimised", "optimised"])
@pytest.mark.parametrize("clang", ["clang-14", "clang-19", "clang-22"])
@pytest.mark.parametrize("seed", range(100, 108))
def test_a_generated_program_comes_back_as_it_was(seed, clang, passes):
    cxx, debug = seed % 2 == 1, ("-g", "-gline-tables-only", "-g0", "-g")[seed // 2 % 4]
    source = program(seed, cxx=cxx).encode()
    check_round_trip(clang, source, "-x", "c++" if cxx else "c", debug, *passes)


def test_only_code_and_initialisers_use_a_function():
    source = b"""
        static int once(int x) { void *at = &&end; goto *(x ? at : &&end); end: return x; }
        const char *text = "@once, @twice";
        int twice(int x) { asm("# @twice"); return x; }
        int (*pointer)(int) = twice;
        int top(int x) { return once(x) + twice(x); }"""
    flags = ("-x", "c", "-g", "-Xclang", "-emit-llvm-uselists", *NO_PASSES)
    uses = read_module(Assembly.printed_by_llvm(printed("clang-22", source, *flags))).use_counts()
    assert [uses[name] for name in ("once", "twice", "top")] == [1, 2, 0]


def test_a_label_in_inline_assembly_is_no_branch():
    source = b'void g(void); void f(int x) { if (x) { asm("# label %%5"); g(); } }'
    text = printed("clang-22", source, "-x", "c", *NO_PASSES)
    assert b"\n5:" in text
    places = read_module(Assembly.printed_by_llvm(text)).call_places()
    assert [place.loop_depth for place in places] == [0, 0]
