"""The file that `record` saves: its format, and reading and writing it.

Users keep these files. A new key must do with a default. Any other change needs a new version, and
a migration.
"""

import json
import os
import re
from pathlib import Path

import msgspec

from explorer.model.build_steps import BuildStep
from explorer.model.errors import InputError
from explorer.readers.files import mapped
from explorer.readers.unpacking import without_bom

FORMAT, FORMAT_VERSION = "inline-explorer build", 1
_AGAIN = "Record a clean build again: inline-explorer record -o FILE.json -- COMMAND"


class RecordedStep(msgspec.Struct, frozen=True):
    directory: str
    arguments: tuple[str, ...]
    variables: dict[str, str] = {}
    """Those of its environment that change a compile or a link, such as CPATH."""

    @property
    def step(self) -> BuildStep:
        return BuildStep(Path(self.directory), self.arguments)


class Recording(msgspec.Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    written_by: str = ""
    saved_in: str
    """The file's own folder when it was saved, which tells whether it has moved."""
    finished: float = 0
    """When the build ended, in seconds since 1970."""
    status: int = 0
    """The build's exit status."""
    already_built: tuple[str, ...] = ()
    """The objects and archives that the steps use, and that an unrecorded build had made."""
    steps: tuple[RecordedStep, ...]


def encoded(recording: Recording) -> bytes:
    """JSON with a line for each step. A byte that is not UTF-8 is written as a lone surrogate."""
    fields = msgspec.structs.asdict(recording)
    steps = [
        {key: value for key, value in msgspec.structs.asdict(step).items() if value}
        for step in fields.pop("steps")
    ]
    head = json.dumps(fields, indent=2, ensure_ascii=False).removesuffix("\n}")
    lines = ",\n".join(f"    {json.dumps(step, ensure_ascii=False)}" for step in steps)
    return f'{head},\n  "steps": [\n{lines}\n  ]\n}}\n'.encode(errors="backslashreplace")


def read_recording(path: Path, name: str) -> Recording:
    with mapped(path, name) as data:
        text = without_bom(bytes(data)).decode(errors="surrogateescape")
    place = name
    try:
        fields = json.loads(text)
        version = fields["format_version"]
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(
                f"this recording has format {version}, and this release reads format "
                f"{FORMAT_VERSION}",
                place=name,
                next_step=f"Upgrade Inline Explorer.\nOr: {_AGAIN}",
            )
        return _checked(msgspec.convert(fields, Recording))
    except json.JSONDecodeError as error:
        place, cause = f"{name}:{error.lineno}:{error.colno}", error.msg
    except KeyError:
        cause = "it has no `format_version`"
    except (TypeError, ValueError, RecursionError, msgspec.ValidationError) as error:
        cause = str(error)
    raise InputError(f"this recording is cut or damaged: {cause}", place=place, next_step=_AGAIN)


def _checked(recording: Recording) -> Recording:
    if recording.format_version != FORMAT_VERSION:
        raise ValueError(f"there is no format {recording.format_version}")
    if not recording.steps or not re.fullmatch(r"/[^\0]*", recording.saved_in):
        raise ValueError("it needs `steps`, and an absolute `saved_in`")
    for number, step in enumerate(recording.steps, 1):
        if not (step.arguments and step.directory.startswith("/")):
            raise ValueError(f"step {number} needs `arguments`, and an absolute `directory`")
        if b"\0" in os.fsencode("".join((step.directory, *step.arguments))):
            raise ValueError(f"step {number} holds a NUL")
    return recording
