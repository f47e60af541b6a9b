"""Works out a link's linker, line and optimiser settings, with the what-if's changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.inputs.profile_flags import open_profile
from explorer.engine.llvm.option_changes import llvm_options_for
from explorer.engine.program import LinkRun
from explorer.inliners.cost_model.imports import LIMIT_OPTION
from explorer.model.changes import SetImportLimit, last_of
from explorer.model.errors import InputError, Notice
from explorer.model.input_kind import InputKind
from explorer.model.records import Stage
from explorer.model.settings import DEFAULT_IMPORT_LIMIT, BuildPlace, ProfileUse, Settings, Unit
from explorer.model.thresholds.inline_params import option_values
from explorer.toolchain.link.link_command import LinkCommand, link_line
from explorer.toolchain.link.link_line import LinkLine, LlvmOption
from explorer.toolchain.link.lld import Lld, find_lld
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import find_compiler
from explorer.toolchain.llvm.flag_safety import harmless_llvm_options
from explorer.toolchain.llvm.flags import target_flags, with_whole_paths, without_outputs
from explorer.toolchain.processes.workspace import Workspace

_NOT_ELF = re.compile(r"-(?:apple|darwin|windows|aix|zos|uefi)|^(?:wasm|nvptx|spirv)")
_FOR_BACK_END = re.compile(r"-m(?!llvm).*|-f(?:no-)?(?:emulated-tls|split-machine-functions)")
_OF_THE_LINK = re.compile(r"-+(?:import-|print-import|(?:function|data)-sections)")


@dataclass(frozen=True)
class LinkSetup:
    line: LinkLine
    lld: Lld
    for_lld: tuple[str, ...]
    """LLVM's options, as lld takes them."""
    for_clang: tuple[str, ...]
    import_limit: int
    unit: Unit
    """What the link's units have in common."""
    notices: tuple[Notice, ...]


def link_setup(
    name: str,
    command: LinkCommand,
    llvm: str | None,
    units: Sequence[Unit],
    run: LinkRun,
    tools: Workspace,
) -> LinkSetup:
    settings, triple = run.request.settings.with_changes_made(), units[0].target or ""
    if _NOT_ELF.search(triple):
        step = "To see that link's decisions, give it -fsave-optimization-record, and open those."
        message = f"only ELF files are linked here, and this is for {triple}"
        raise InputError(message, place=name, next_step=step)
    llvm = settings.llvm if settings.chosen_llvm else llvm
    compiler = run.memory.get_or_compute(
        ("compiler", llvm), lambda: find_compiler(llvm, tools), is_small=True
    )
    driver = Clang(compiler, tuple(target_flags(triple, None)), tools)
    added = _added_flags(settings, command, run)
    line, flags, lld, options, unsafe = run.memory.get_or_compute(
        ("link line", compiler, triple, added),
        lambda: _asked(command, driver, added),
        is_small=True,
    )
    options = (*options, *llvm_options_for(settings.changes, line.level, options))
    if limit := last_of(SetImportLimit, settings.changes):
        options = (*options, f"-{LIMIT_OPTION}={limit.value}")
    is_pic = line.is_on("shared", "pie", "pic-executable", "relocatable", "r")
    for_clang = [*driver.flags, *filter(_FOR_BACK_END.fullmatch, flags), line.level.flag]
    for_clang += ["-fPIC" if is_pic else "-fno-pic", "-ffunction-sections", "-fdata-sections"]
    for own, flag in (("sample-profile", "sample-use"), ("cs-profile-file", "use")):
        for_clang += [f"-fprofile-{flag}={path}"] if (path := line.value_of(f"lto-{own}")) else []
    # An option of the thin link alone must not make every back end run again.
    of_modules = tuple(option for option in options if not _OF_THE_LINK.match(option))
    uses = {unit.profile for unit in units} - {ProfileUse.GENERATE}
    unit = Unit(
        name=name,
        kind=InputKind.LINK,
        compiler=lld.compiler.label,
        llvm_major=lld.compiler.major,
        level=line.level,
        target=triple,
        scale=units[0].scale,
        llvm_options=of_modules,
        profile=next(iter(sorted(filter(None, uses - {ProfileUse.NONE}))), ProfileUse.NONE),
        directory=units[0].directory,
        stage=Stage.LINK,
    )
    return LinkSetup(
        line,
        lld,
        tuple(word for option in options for word in ("-mllvm", option)),
        (*for_clang, *(word for option in of_modules for word in ("-mllvm", option))),
        option_values(options).get(LIMIT_OPTION, DEFAULT_IMPORT_LIMIT),
        unit,
        (*_notices(name, (*line.left_out, *unsafe), driver, lld), *_fat_objects(name, line, run)),
    )


def _added_flags(settings: Settings, command: LinkCommand, run: LinkRun) -> tuple[str, ...]:
    """The user's own flags and settings, for the driver."""

    profile = open_profile(replace(settings, place=BuildPlace(command.directory, "")), run.memory)
    return (
        *with_whole_paths(without_outputs(settings.flags), Path.cwd()),
        *([settings.level.flag] if settings.level else []),
        *(profile.flags[:1] if profile else ()),
    )


def _asked(
    command: LinkCommand, driver: Clang, added: Sequence[str]
) -> tuple[LinkLine, list[str], Lld, tuple[str, ...], list[str]]:
    """The line, the driver's flags, the linker, and LLVM's options: those kept and those not."""
    line, flags = link_line(command, driver, added)
    lld = find_lld(driver.compiler, driver.tools)
    given = [item.text for item in line.items if isinstance(item, LlvmOption)]
    harmless = harmless_llvm_options(Clang(lld.compiler, (), driver.tools)) if given else {}
    kept = [text for text in given if harmless.get(text.lstrip("-").partition("=")[0])]
    unsafe = [f"-mllvm {o}" for o in given if o not in kept and not _OF_THE_LINK.match(o)]
    return line, flags, lld, tuple(with_whole_paths(kept, command.directory)), unsafe


def _notices(name: str, left_out: Sequence[str], driver: Clang, lld: Lld) -> Iterator[Notice]:
    if left_out := [own for own in left_out if "pass-remarks" not in own]:
        yield Notice(name, f"left out of the link: {', '.join(dict.fromkeys(left_out))}")
    if lld.compiler != driver.compiler:
        yield Notice(
            name,
            f"{driver.compiler.label} has no ld.lld, so {lld.compiler.label} decides in the link",
            f"Install lld {driver.compiler.major}.",
        )


def _fat_objects(name: str, line: LinkLine, run: LinkRun) -> Iterator[Notice]:
    has_fat = any("-ffat-lto-objects" in own.request.spec.flags for own in run.units.values())
    if has_fat and not line.is_on("fat-lto-objects"):
        yield Notice(
            name,
            "the build's link takes the machine code of fat objects, and this one their bitcode",
            "Link with -flto -ffat-lto-objects, or see the build as it is with --with lto=off.",
        )
