"""The sample programs that ship with the package, which `demo` opens."""

from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError
from explorer.model.version import PACKAGE_FOLDER


@dataclass(frozen=True)
class Sample:
    """A sample's source, and the profile and compiler flags that it is meant to be opened with."""

    name: str
    description: str
    path: str
    profile: str | None = None
    flags: tuple[str, ...] = ()
    llvm: str | None = None


# A wheel holds the folder inside the package, and a checkout beside it.
_FOLDER = (
    PACKAGE_FOLDER if (PACKAGE_FOLDER / "sample_profiles").is_dir() else PACKAGE_FOLDER.parent
) / "sample_profiles"

_TOY = _FOLDER / "toy" / "toy.c"
# The names of static functions hold a hash of the path that the profiled build was given.
_AS_PROFILED = (f"-fmacro-prefix-map={_TOY}={_TOY.name}", "--target=x86_64-unknown-linux-gnu")
_FOR_X86 = "--target=x86_64-unknown-linux-gnu"
_FOR_NVPTX = "--target=nvptx64-nvidia-cuda -march=sm_80"
_FOR_OFFLOAD = f"{_FOR_X86} -fopenmp --offload-arch=sm_80"
_PINNED = f"{_FOR_X86} -DOUTLINED=NOINLINE"

SAMPLES = (
    *(
        Sample(name, description, str(_TOY), str(_TOY.with_name(profile)), _AS_PROFILED)
        for name, profile, description in (
            ("toy", "raw.prof", "A context-sensitive profile: the loader runs out of budget"),
            ("toy-preinlined", "preinlined.prof", "The same, after llvm-profgen's preinliner"),
            ("toy-probe-only", "probe-only.prof", "The same samples, without their contexts"),
        )
    ),
    *(
        Sample(Path(file).stem, description, str(_FOLDER / file))
        for file, description in (
            ("wordcount.c", "A hash table in C, with a near miss in its hot loop"),
            ("routes.cpp", "Shortest paths in C++: templates, a lambda and a virtual call"),
            ("thresholds.c", "One body called in ten ways, each with another threshold"),
        )
    ),
    *(
        Sample(Path(file).stem, description, str(_FOLDER / file), None, tuple(flags.split()))
        for file, flags, description in (
            ("gpu.c", _FOR_NVPTX, "Too big for a CPU's threshold, and small for a GPU's"),
            ("features.c", _FOR_X86, 'What lies behind "conflicting attributes"'),
            ("predicates.ll", "", "One kernel for every AMD GPU: try --with processor=gfx1030"),
            ("openmp.c", _FOR_OFFLOAD, "An OpenMP kernel, its outlined region and the wrapper"),
            ("frames.c", _PINNED, "`noinline` on a region costs stack: move it to the wrapper"),
        )
    ),
    Sample(
        "registers",
        "A rarely taken helper costs a HIP kernel its occupancy: see `kernels`",
        str(_FOLDER / "rare_path.hip"),
        flags=("--offload-arch=gfx90a", "-O3"),
    ),
    Sample(
        "codec",
        "A library with ThinLTO: the link refuses to import a callee that would be cheap",
        str(_FOLDER / "codec"),
        llvm="embedded",
    ),
    Sample(
        "mlir",
        "MLIR's inliner: op ratios, a second round, and legality (needs an mlir-opt)",
        str(_FOLDER / "filter.mlir"),
        flags=("--inline=inlining-threshold=120",),
    ),
)


def demo(name: str | None) -> Sample:
    """The sample of that name, or the first one for None."""
    for known in SAMPLES:
        if name in (None, known.name):
            return known
    names = ", ".join(known.name for known in SAMPLES)
    raise InputError(f"there is no sample called {name!r}", next_step=f"Choose one of: {names}.")


def sample(name: str) -> Path:
    """The path of a bundled sample's source, or of a file such as `toy/raw.prof`."""
    paths = (*_FOLDER.glob("*.*"), *_FOLDER.glob("*/*"))
    files = {path.relative_to(_FOLDER).as_posix(): path for path in paths}
    return files.get(name) or Path(demo(name).path)
