"""Opens the profile that `-p` names, and chooses the compiler flags that its kind needs."""

from dataclasses import dataclass
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.cache.memory import MemoryCache
from explorer.model.changes import SetLoader, last_of
from explorer.model.errors import InputError
from explorer.model.profiles.trie import Profile
from explorer.model.settings import Settings
from explorer.model.text import printable
from explorer.readers.files import mapped
from explorer.readers.profiles.formats import INSTRUMENTATION_MAGIC, read_profile

PROBE_FLAG = "-fpseudo-probe-for-profiling"
_DEBUG_FLAG = "-fdebug-info-for-profiling"
_UNIQUE_FLAG = "-funique-internal-linkage-names"


@dataclass(frozen=True)
class GivenProfile:
    name: str
    samples: Profile | None
    """None for an instrumentation profile, which only the compiler reads."""
    flags: tuple[str, ...]
    marks_all: bool = False


def open_profile(settings: Settings, memory: MemoryCache) -> GivenProfile | None:
    path, mode = settings.profile, last_of(SetLoader, settings.changes)
    name = printable(str(path))
    if path is not None:
        found = memory.plain(path, name, keep_bom=False)  # The compiler reads it too.
        path = found.whole(name)
        if found.is_copy and settings.cache:
            path = disk.lasting_copy(path, "profile")  # For each job: it may have been pruned.
    return memory.get_or_compute(
        ("profile", mode, name, path, settings.place is None),
        lambda: _opened(path, name, mode, settings),
        is_small=True,
    )


def _opened(
    path: Path | None, name: str, mode: SetLoader | None, settings: Settings
) -> GivenProfile | None:
    profile = None
    if path is not None:
        with mapped(path, name) as data:
            is_instrumented = data[:8] == INSTRUMENTATION_MAGIC
        profile = None if is_instrumented else read_profile(path, name, may_be_empty=True)
    if mode and profile is None:
        raise InputError(
            f"{mode} needs a sample profile", next_step="Give source or IR, and -p PROFILE."
        )
    if path is not None and settings.passes:
        raise InputError("-p needs the level's own pipeline", next_step="Leave --passes out.")
    if path is not None and settings.place:
        path = path.absolute()
    if profile is None:
        return None if path is None else GivenProfile(name, None, (f"-fprofile-use={path}",))
    flags = [f"-fprofile-sample-use={path}", _DEBUG_FLAG]
    if profile.probe_based:
        flags.append(PROBE_FLAG)
    elif profile.has_unique_names:
        flags.append(_UNIQUE_FLAG)
    if mode == SetLoader("heuristic"):
        flags += ["-mllvm", "-sample-profile-use-preinliner=false"]
    marks_all = mode == SetLoader("preinlined") and not profile.preinlined
    return GivenProfile(name, profile, tuple(flags), marks_all)
