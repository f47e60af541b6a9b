"""`Track`: a build's variants as programs, with the workload to race them on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from explorer.experiments.patches.checks import why_broken
from explorer.experiments.tuning.races import Races
from explorer.experiments.tuning.tuner import Tuner
from explorer.experiments.tuning.variants import Broken, Variant, program_name
from explorer.experiments.tuning.workload import Workload, workload
from explorer.model.changes import AddCompilerFlag
from explorer.model.errors import ExplorerError, InputError
from explorer.model.text import counted

# Before version 3.20, valgrind cannot read clang's DWARF 5.
_LINE_TABLES = (AddCompilerFlag("-gdwarf-4"), AddCompilerFlag("-gline-tables-only"))


class Track:
    def __init__(self, tuner: Tuner, work: Workload) -> None:
        self._tuner, self.work = tuner, work
        tuner.progress("building it as it is")
        try:
            binary = tuner.variants.plain().binary()
        except InputError as error:
            if tuner.findings.results.program is None:
                error.next_step = (
                    "Give all of the program's sources, with its libraries after `--`, or record "
                    "its build: inline-explorer record -o build.json -- make"
                )
            raise
        self.races = Races(work, work.stored(binary), tuner.progress)

    @cached_property
    def with_line_tables(self) -> Path:
        """The build as it is, with line tables if it can have them. The budget does not pay."""
        if self._tuner.is_rust:
            return self.races.plain
        with self._tuner.variants.uncounted():
            (found,) = self.programs([Variant(changes=_LINE_TABLES)])
        return found if isinstance(found, Path) else self.races.plain

    def programs(self, variants: Sequence[Variant]) -> list[Path | Broken]:
        self._tuner.progress(f"building {counted(len(variants), 'variant')}")
        found: list[Path | Broken] = []
        for built in self._tuner.variants.build(variants):
            try:
                found.append(
                    built if isinstance(built, Broken) else self.work.stored(built.binary())
                )
            except ExplorerError as error:
                found.append(Broken(why_broken(error)))
        return found


@contextmanager
def track_for(tuner: Tuner) -> Iterator[Track]:
    findings, options = tuner.findings, tuner.options
    timeout = findings.request.settings.timeout
    with workload(options.run, options.metric, program_name(findings), timeout) as work:
        yield Track(tuner, work)
