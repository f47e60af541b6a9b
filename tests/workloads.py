"""Three profiled programs, and the check of the loader's decisions against clang's."""

import re
import subprocess
import tarfile
from collections import Counter
from contextlib import chdir
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from tests.support import DATA, X86, load

WORKLOADS = ("toy", "stbimg", "json")
KINDS = (
    *("raw", "cold-merged", "preinlined", "preinlined-flat", "probecount-flat", "replay-flat"),
    *("probe-only", "probe-only-marked", "autofdo"),
)
PROFILED_FLAGS = ["-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"]

_HUGE = 1_000_000_000
_BUDGET = [f"-sample-profile-inline-limit-{end}={_HUGE}" for end in ("min", "max")]
_COST = [f"-sample-profile-{heat}-inline-threshold={_HUGE}" for heat in ("hot", "cold")]
_HEAT = ["-profile-summary-hot-count=0", "-sample-profile-icp-relative-hotness=0"]
# The options that lift each cause. A call can have several, so each run lifts the later tests too.
LIFTS = {
    "too costly": [*_COST, *_BUDGET],
    "size budget spent": [*_COST, *_BUDGET],
    "indirect target too cold": [*_HEAT, "-sample-profile-icp-max-prom=99", *_COST, *_BUDGET],
    "not hot enough": [*_HEAT, *_COST],
}


def unpacked(name, folder):
    with tarfile.open(DATA / "profiles" / f"{name}.tar.xz") as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def source_in(folder):
    return next(Path(path.name) for path in folder.glob("*.c*"))


def load_profiled(folder, profile, *options, **settings):
    """From the folder itself, since the names of static functions hash the source's path."""
    flags = [*PROFILED_FLAGS, *(word for option in options for word in ("-mllvm", option))]
    with chdir(folder):
        return load(source_in(folder), profile=profile, flags=flags, target=X86, **settings)


def profile_flags(profile):
    flags = ["-fdebug-info-for-profiling", "-funique-internal-linkage-names", *PROFILED_FLAGS]
    flags += [] if profile.startswith("autofdo") else ["-fpseudo-probe-for-profiling"]
    return [*flags, f"-fprofile-sample-use={profile}"]


@cache
def loader_pass_number(folder, profile):
    """The passes after it would take minutes on all that a loader without limits inlines."""
    flags = ["-O2", "-gline-tables-only", *profile_flags(profile), "-mllvm", "-opt-bisect-limit=0"]
    command = ["clang-22", *flags, "-c", "-emit-llvm", "-o", "skipped.bc", source_in(folder)]
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr
    return re.search(r"pass \((\d+)\) (?:sample-profile|SampleProfileLoaderPass) on", said)[1]


def inlined_by_loader(folder, profile, options):
    """Without -p, so that nothing is derived: these are the compiler's words alone."""
    options = [*options, f"-opt-bisect-limit={loader_pass_number(folder, profile)}"]
    flags = [*profile_flags(profile), *(word for option in options for word in ("-mllvm", option))]
    with chdir(folder):
        decisions = load(source_in(folder), flags=flags, target=X86).decisions
    return set(decisions.filter("inlined", inliner="sample-loader")["site"])


def clangs_decisions(folder, profile):
    flags = ["-O2", "-gline-tables-only", *profile_flags(profile)]
    flags += ["-mllvm", "-inline-cost-full", "-foptimization-record-passes=inline"]
    flags += ["-foptimization-record-file=oracle.yaml", "-c", "-emit-llvm", "-o", "oracle.bc"]
    subprocess.run(["clang-22", *flags, source_in(folder)], cwd=folder, check=True)
    loader, rows = getattr(yaml, "CBaseLoader", yaml.BaseLoader), []
    for node in yaml.compose_all((folder / "oracle.yaml").read_text(), Loader=loader):
        record = loader("").construct_document(node)
        if record["Pass"] != "inline-cost" and node.tag != "!Analysis":
            found = {key: value for item in record["Args"] for key, value in item.items()}
            numbers = (found.get(key) and int(found[key]) for key in ("Cost", "Threshold"))
            rows.append((found["Caller"], found["Callee"], node.tag == "!Passed", *numbers))
    return rows


@dataclass
class Checked:
    equal: bool
    inlines: int
    joined: int
    refusals: Counter
    confirmed: Counter
    warnings: list


def check(folder, kind):
    """A cause is confirmed if the loader inlines the call once that cause is lifted."""
    profile = f"{kind}.extbin"
    build = load_profiled(folder, profile)
    remarks = build.decisions.filter(origin="compiler")
    columns = ("caller", "callee", "inlined", "cost", "threshold")
    own = [e for e in build.why() if e.inliner == "sample-loader"]
    inlines = [e for e in own if e.inlined]
    refusals = [e for e in own if not e.inlined and e.reason != "no profile for this context"]
    confirmed = Counter()
    for cause in {e.reason for e in refusals} & LIFTS.keys():
        sites = inlined_by_loader(folder, profile, LIFTS[cause])
        confirmed[cause] = sum(e.site in sites for e in refusals if e.reason == cause)
    if marked := [e for e in refusals if e.reason == "noinline function attribute"]:
        options = (f"-force-remove-attribute={e.callee}:noinline" for e in marked)
        sites = inlined_by_loader(folder, profile, [*dict.fromkeys(options), *_COST, *_BUDGET])
        confirmed[marked[0].reason] = sum(e.site in sites for e in marked)
    return Checked(
        # The two builds of clang can take calls of equal priority in either order.
        equal=Counter(remarks.select(columns).rows()) == Counter(clangs_decisions(folder, profile)),
        inlines=len(inlines),
        joined=sum(e.context is not None for e in inlines),
        refusals=Counter(e.reason for e in refusals),
        confirmed=confirmed,
        warnings=build.warnings,
    )
