"""The engine's entry: a request, and the tables of each of its inputs."""

from dataclasses import dataclass
from pathlib import Path

from explorer.engine.compiled import compile_unit
from explorer.engine.recorded import read_unit
from explorer.model.errors import InputError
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


def run(request: Request, progress: Progress) -> list[UnitTables]:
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
    units = []
    for number, (path, name, kind) in enumerate(inputs.values(), 1):
        prefix = printable(path.name) + (f" ({number}/{len(inputs)})" if len(inputs) > 1 else "")

        def stage(text: str, prefix: str = prefix) -> None:
            progress(f"{prefix}: {text}")

        with workspace(settings.timeout, name) as tools:
            if kind is InputKind.REMARKS:
                units.append(read_unit(path, name, settings, tools, stage))
            else:
                units.append(compile_unit(path, name, kind, settings, tools, stage))
    return units
