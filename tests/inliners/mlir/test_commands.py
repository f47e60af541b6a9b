import gzip
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from xdsl.context import Context
from xdsl.dialects.builtin import Builtin
from xdsl.parser import Parser

import explorer
from explorer.readers.mlir import read_op
from explorer.toolchain.mlir import discovery
from tests.inliners.mlir.modules import MLIR_OPT, plain_output
from tests.support import DATA, load, needs

pytestmark = needs(MLIR_OPT)
RATIO, AWKWARD = DATA / "mlir" / "ratio.mlir", DATA / "mlir" / "awkward.mlir"


def as_json(cli, *arguments):
    result = cli(*arguments, "--format", "json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_what_if_compare_and_sweep(cli, tmp_path):
    changed = as_json(cli, "what-if", RATIO, "--with", "threshold=100")
    assert [flip["function"] for flip in changed["flipped"]] == ["small_caller"]
    assert changed["code_bytes_delta"] is changed["stack_bytes_delta"] is None
    compared = as_json(cli, "compare", RATIO, "--with", "threshold=0", "--with", "threshold=62")
    assert {site["function"]: list(site["verdicts"].values()) for site in compared} == {
        "small_caller": ["inlined", "not-inlined", "not-inlined"],
        "large_caller": ["inlined", "not-inlined", "inlined"],
    }
    points = load(RATIO).sweep([-1, 0, 62])
    # Each inline brings five ops, less its return and the call.
    assert [(p.threshold, p.inlined, p.ops) for p in points] == [
        (0, 0, 18),
        (62, 1, 21),
        (-1, 2, 24),
    ]
    assert "always" in points.save(tmp_path / "sweep.svg").read_text()


def test_a_baseline_opens_again_and_gates_a_regression(cli, tmp_path):
    build = load(RATIO, changes="threshold=250")
    saved = build.save(tmp_path / "base.parquet")
    assert load(saved).decisions.equals(build.decisions)
    assert load(saved).why()[0].summary == build.why()[0].summary
    assert cli("diff", saved, RATIO, "--fail-on-regression").status == 0
    assert cli("diff", saved, RATIO, "--with", "threshold=62", "--fail-on-regression").status == 1


def test_graphs_show_ratios_and_what_is_left(tmp_path):
    build = load(RATIO, changes="threshold=100")
    assert "250/100" in build.graph().save(tmp_path / "calls.dot").read_text()
    remaining = build.graph(kind="remaining").save(tmp_path / "left.dot").read_text()
    assert "250/100" in remaining and "62/100" not in remaining


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["stack", RATIO], "no LLVM IR, code bytes or stack frames"),
        (["sites", RATIO, "--with", "add=poly:noinline"], "no meaning for MLIR"),
        (["sites", RATIO, "--with", "level=3"], "no meaning for MLIR"),
        (["sites", RATIO, "--with", "threshold=-2"], "0 for never"),
        (["sites", RATIO, "--llvm", shutil.which("opt-22")], "no such MLIR tool"),
        (["sites", RATIO, "--", "--inline", "--inline"], "2 times"),
        (["sites", RATIO, "--", "--inline=bogus=1"], "no such option bogus"),
        (["sites", RATIO, "--", "--strip-debuginfo"], "dropped the locations"),
        (["sites", AWKWARD], "--allow-unregistered-dialect"),
    ],
)
def test_what_cannot_be_done_gets_a_clear_error(cli, arguments, words):
    result = cli(*arguments)
    assert result.status == 2 and words in " ".join(result.err.split())


def test_a_syntax_error_has_its_place(write):
    path = write("bad.mlir", "func.func @a() {\n  %0 = arith.addi %x : i32\n}\n")
    with pytest.raises(explorer.InputError) as raised:
        load(path)
    assert raised.value.place == f"{path}:2:21"


def test_a_dialects_own_tool_decides_and_bytecode_is_told_by_content(tmp_path):
    tool = tmp_path / "toy-opt"
    tool.symlink_to(Path(shutil.which(MLIR_OPT)).resolve())
    subprocess.run([tool, RATIO, "--emit-bytecode", "-o", tmp_path / "module"], check=True)
    build = load(tmp_path / "module", llvm=tool)
    assert "toy-opt 22" in repr(build) and build.decisions["inlined"].to_list() == [True, True]


def test_with_no_tool_the_error_says_how_to_get_one(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(discovery, "VERSIONED_FOLDERS", ())
    monkeypatch.setattr(discovery, "_from_extra", lambda: None)
    result = cli("sites", RATIO)
    assert result.status == 2 and "pip install iree-base-compiler" in result.err


def test_the_reader_sees_the_ops_that_xdsl_sees():
    text = plain_output(DATA / "mlir" / "legality.mlir", "--inline", "--mlir-print-op-generic")
    context = Context(allow_unregistered=True)
    context.load_dialect(Builtin)
    theirs = list(Parser(context, text).parse_module().walk())[1:]
    assert [(op.name, [len(r) for r in op.regions]) for op in read_op(text).inside()] == [
        (op.op_name.data, [len(region.blocks) for region in op.regions]) for op in theirs
    ]


def test_a_module_is_inlined_again_only_if_it_changed(write):
    path, stages = write("edited.mlir", RATIO.read_text()), []
    first = load(path)
    assert load(path, progress=stages.append).decisions.equals(first.decisions)
    assert not any("inliner" in stage for stage in stages)
    path.write_text(RATIO.read_text().replace("-> i32 {", "-> i32 attributes {no_inline} {", 1))
    assert set(load(path).decisions["reason"]) == {"no_inline callee"}


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("marked.mlir", lambda text: text.encode("utf-8-sig")),
        ("wide.mlir", lambda text: text.encode("utf-16")),
        ("packed.mlir.gz", lambda text: gzip.compress(text.encode())),
    ],
)
def test_a_marked_or_compressed_file_has_its_own_name_and_the_same_decisions(name, saved, write):
    sample = explorer.sample("mlir")
    path = write(name, saved(sample.read_text()))
    found, expected = (load(own).decisions for own in (path, sample))
    assert set(found["file"]) == {str(path)}
    assert found.drop("site", "file", "unit").equals(expected.drop("site", "file", "unit"))
