"""What the tests share: paths, the real tools as oracles, and short ways to load and ask."""

import shutil
import subprocess
import warnings
from pathlib import Path

import pytest
import yaml

import explorer
from explorer.experiments.loading import load_findings
from explorer.model.request import Request
from explorer.model.settings import Settings

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
REMARKS, SOURCES, IR = DATA / "remarks", DATA / "sources", DATA / "ir"
THRESHOLDS = explorer.sample("thresholds")
X86 = "x86_64-unknown-linux-gnu"
EARLY_IR = ("-Xclang", "-disable-llvm-passes", "-emit-llvm")
COMPARED = ("caller", "callee", "inlined", "cost", "threshold", "reason")

BIG = """\
volatile int port;
#define FOUR(s) s s s s
int big(int x) { FOUR(FOUR(FOUR(port = port * x;))) return x; }
"""
"""Three lines of C, with a function that is too costly at every level."""

AWKWARD_NAMES = (
    "[bold]x[/]",
    "</script><b>",
    "<lambda>",
    'a"b\\n\\N',
    "=1+1",
    "\x1b[31mred",
    "&lt;",
)


def thorough(*values, marks=(), **options):
    """A case of a test that runs only with --thorough."""
    return pytest.param(*values, marks=[pytest.mark.thorough, *marks], **options)


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"needs Debian's {', '.join(missing)}")


def load(*inputs, **options):
    """Loads without Python warnings: tests read `build.warnings`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", explorer.ExplorerWarning)
        return explorer.load(*inputs, **options)


def findings(*paths, **settings):
    return load_findings(Request(paths, Settings(**settings)), lambda stage: None)


def site(build, **keys):
    (row,) = build.sites.filter(**keys).rows(named=True)
    return row


def steps(explanation):
    return [(step.rule, step.value) for step in explanation.threshold_steps]


def rules(explanation):
    return " ".join(step.rule for step in explanation.threshold_steps)


def embedded_clang(*arguments):
    import ziglang

    folder = Path(ziglang.__file__).parent
    command = [folder / "zig", "clang", f"--target={X86}", "-resource-dir", folder / "lib"]
    subprocess.run([*command, "-w", *arguments], check=True)


def parsed_by_pyyaml(text):
    """The inliner's records, as rows of COMPARED and then the location."""
    rows = []
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    for node in yaml.compose_all(text, Loader=loader):
        record = loader("").construct_document(node)
        if record["Pass"] == "inline":
            arguments = {key: value for item in record["Args"] for key, value in item.items()}
            numbers = [arguments.get(key) for key in ("Cost", "Threshold")]
            place = record.get("DebugLoc")
            rows.append(
                (
                    *(record["Function"], arguments["Callee"], node.tag == "!Passed"),
                    *(None if number is None else int(number) for number in numbers),
                    arguments.get("Reason"),
                    place and (place["File"], int(place["Line"]), int(place["Column"])),
                )
            )
    return rows


def recorded_by(clang, source, folder, *flags):
    """What a real clang records when it builds the file in one go, with full costs."""
    record = folder / "oracle.yaml"
    mode = ["--driver-mode=g++"] if source.suffix == ".cpp" else []
    command = [
        clang,
        *mode,
        "-O2",
        "-gline-tables-only",
        "-w",
        *flags,
        "-mllvm",
        "-inline-cost-full",
    ]
    command += [f"-foptimization-record-file={record}", "-foptimization-record-passes=inline"]
    subprocess.run([*command, "-c", "-emit-llvm", "-o", folder / "oracle.bc", source], check=True)
    return parsed_by_pyyaml(record.read_text())


def as_rows(build):
    rows = build.decisions.select(*COMPARED, "file", "line", "column").iter_rows()
    return [(*row[:-3], row[-3:] if row[-3] is not None else None) for row in rows]


def ir_calling(names):
    """IR in which `main` calls a function of each name, and every call is refused."""
    quoted = ['"' + "".join(f"\\{byte:02X}" for byte in name.encode()) + '"' for name in names]
    bodies = "".join(
        f"define void @{q}() noinline {{\n  call void @g()\n  ret void\n}}\n" for q in quoted
    )
    calls = "".join(f"  call void @{name}()\n" for name in quoted)
    return f"declare void @g()\n{bodies}define void @main() {{\n{calls}  ret void\n}}\n"
