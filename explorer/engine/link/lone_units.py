"""Makes a program of source files that were opened without a build, as `clang *.c` would."""

from collections.abc import Mapping
from pathlib import Path

from explorer.engine.link.lto_program import LtoProgram
from explorer.engine.trials import UnitResult
from explorer.readers.input_kinds import SOURCE_LANGUAGES
from explorer.toolchain.link.link_command import read_link
from explorer.toolchain.llvm.driver_names import Driver


def program_of(units: Mapping[str, UnitResult]) -> LtoProgram:
    """The link takes the user's own flags, such as `-lm`, when it runs."""
    specs = [result.request.spec for result in units.values()]
    is_cxx = any(SOURCE_LANGUAGES.get(spec.path.suffix, "c") != "c" for spec in specs)
    here, name = Path.cwd(), specs[0].path.stem
    objects = {here / f"{name}-{at}.o": unit for at, unit in enumerate(units)}
    command = read_link(
        Driver("clang", is_cxx, False, None), [*map(str, objects), "-o", name], here
    )
    return LtoProgram(name, command, specs[0].llvm, objects, {}, frozenset())
