"""The samples that ship with the package."""

from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError


@dataclass(frozen=True)
class Sample:
    name: str
    description: str
    path: str


# A wheel holds the folder inside the package, and a checkout beside it.
_PACKAGE = Path(__file__).parent.parent
_FOLDER = (
    _PACKAGE if (_PACKAGE / "sample_profiles").is_dir() else _PACKAGE.parent
) / "sample_profiles"

SAMPLES = tuple(
    Sample(Path(file).stem, description, str(_FOLDER / file))
    for file, description in (
        ("wordcount.c", "A hash table in C, with a near miss in its hot loop"),
        ("routes.cpp", "Shortest paths in C++: templates, a lambda and a virtual call"),
        ("thresholds.c", "One body called in ten ways, each with another threshold"),
    )
)


def sample(name: str = SAMPLES[0].name) -> Path:
    """The path of a bundled sample, for `load`. `inline-explorer demo --list` names them."""
    for known in SAMPLES:
        if known.name == name:
            return Path(known.path)
    names = ", ".join(known.name for known in SAMPLES)
    raise InputError(f"there is no sample called {name!r}", next_step=f"Choose one of: {names}.")
