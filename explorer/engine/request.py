"""The engine's entry: a request, and the tables of each of its inputs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from explorer.engine import recorded, sampled
from explorer.engine.compiled import compile_unit
from explorer.engine.deciding import Job
from explorer.engine.profiled import open_profile
from explorer.model.errors import InputError
from explorer.model.loader_run import LoaderModel
from explorer.model.schemas import UnitTables
from explorer.model.settings import InputKind, Progress, Settings
from explorer.model.text import printable
from explorer.readers.inputs import identify
from explorer.toolchain.process import workspace

_LONGEST_TIMEOUT_SECONDS = 1_000_000


@dataclass(frozen=True)
class Request:
    inputs: tuple[Path, ...]
    settings: Settings

    def changed(self, **settings: Any) -> "Request":
        return Request(self.inputs, replace(self.settings, **settings))

    @property
    def files(self) -> tuple[Path | None, ...]:
        """All that it reads, which no output may replace."""
        return (*self.inputs, self.settings.profile)


def run(request: Request, progress: Progress, loader_model: LoaderModel) -> list[UnitTables]:
    settings = request.settings
    if not request.inputs:
        raise InputError("no input was given", next_step="Name a source, IR or remarks file.")
    if not 0 < settings.timeout <= _LONGEST_TIMEOUT_SECONDS:
        raise InputError(
            f"the timeout {settings.timeout:g} is out of range",
            next_step=f"Give seconds, above 0 and at most {_LONGEST_TIMEOUT_SECONDS}.",
        )
    language_given = any(flag.startswith("-x") for flag in settings.flags)
    inputs: dict[Path, tuple[Path, str, InputKind]] = {}
    for path in request.inputs:
        name = printable(str(path))
        kind = identify(path, name, language_given=language_given)
        inputs.setdefault(path.resolve(), (path, name, kind))
    given = open_profile(settings)
    units = []
    for number, (path, name, kind) in enumerate(inputs.values(), 1):
        prefix = printable(path.name) + (f" ({number}/{len(inputs)})" if len(inputs) > 1 else "")

        def stage(text: str, prefix: str = prefix) -> None:
            progress(f"{prefix}: {text}")

        with workspace(settings.timeout, name) as tools:
            if kind in (InputKind.SOURCE, InputKind.IR):
                job = Job(path, name, kind, settings, given, loader_model, stage)
                units.append(compile_unit(job, tools))
            elif given:
                raise InputError(
                    "-p needs source or IR to compile, and this is neither",
                    place=name,
                    next_step="Give the source or the IR, or leave -p out.",
                )
            elif kind is InputKind.REMARKS:
                units.append(recorded.read_unit(path, name, settings, tools, stage))
            else:
                stage("reading the profile")
                units.append(sampled.read_unit(path, name))
    return units
