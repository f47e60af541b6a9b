"""The backends for inputs without code: remarks, a profile alone, and a saved baseline."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.engine.backends.interface import (
    Backend,
    Contents,
    DecidesTogether,
    FindsCode,
    refuse_code_options,
)
from explorer.engine.inputs.unit_spec import is_wanted, no_unit_matches
from explorer.engine.job import Job
from explorer.model.levels import Level
from explorer.model.records import Inliner
from explorer.model.schemas import UnitTables
from explorer.model.settings import Settings, Unit
from explorer.readers.unpacking import Plain

if TYPE_CHECKING:
    from explorer.engine.inputs.remark_sources import Provenance


class RemarksBackend(FindsCode, DecidesTogether):
    contents = Contents(lists_all_calls=False, has_full_costs=False, knows_settings=False)

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.recorded.remarks_file import read_unit

        refuse_code_options(job)
        return [read_unit(job)]

    def decide_together(self, job: Job, files: Mapping[str, Plain]) -> list[UnitTables]:
        from explorer.engine.recorded.remarks_file import read_units

        refuse_code_options(job)
        return read_units(job, files)

    def find_code(
        self, unit: Unit, sources: Iterable[Path], settings: Settings, level: Level | None
    ) -> Iterator["Provenance"]:
        from explorer.engine.inputs.remark_sources import origins

        return origins(Path(unit.name), sources, settings, level)


class NvccLogBackend(Backend):
    """It finds no code behind the remarks: clang's verdicts on that would not be nvcc's."""

    contents = Contents(inliner=Inliner.NVCC, lists_all_calls=False, knows_settings=False)

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.recorded.nvcc_log import read_unit

        refuse_code_options(job)
        return [read_unit(job)]


class ProfileBackend(Backend):
    contents = Contents(inliner=None)

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.recorded.profile_only import read_unit

        refuse_code_options(job)
        job.progress("reading the profile")
        return [read_unit(job.path, job.name)]


class BaselineBackend(Backend):
    """A saved unit holds what its own backend gave it, and has none of that one's abilities."""

    def __init__(self, contents: Contents = Backend.contents) -> None:
        self.contents = contents

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.readers.baseline import read_baseline

        # It is compared with builds that need the profile, and has been compiled with its own.
        refuse_code_options(job, takes_profile=True)
        saved = read_baseline(job.path, job.name, qualify=job.is_one_of_several)
        if is_wanted(job.name, patterns := job.settings.units):
            return saved
        wanted = [tables for tables in saved if is_wanted(tables.unit.name, patterns)]
        if not wanted and not job.is_one_of_several:
            raise no_unit_matches([tables.unit.name for tables in saved], job.name)
        return wanted
