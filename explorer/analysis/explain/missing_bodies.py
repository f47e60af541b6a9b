"""Words "definition unavailable" by what withholds the body: the language, or the kind of link."""

import re
from dataclasses import replace

from explorer.analysis.explain.conflicts import Pair, conflict_reason
from explorer.analysis.explain.refused_call import RefusedCall, Withheld, listed, literal, named
from explorer.analysis.names.symbols import name_of
from explorer.analysis.sites.link_time import is_recorded_link
from explorer.analysis.sites.standard_library import in_library, is_prebuilt
from explorer.inliners.cost_model.attribute_sources import likely_conflict
from explorer.inliners.cost_model.imports import LIMIT_OPTION
from explorer.inliners.cost_model.reasons import (
    NO_DEFINITION,
    PREBUILT,
    REASONS,
    Prospect,
    Reason,
)
from explorer.model.records import Unjudged
from explorer.model.settings import DEFAULT_IMPORT_LIMIT

RECORD_COMMAND = "`inline-explorer record -o build.json -- make`"

_NOT_IN_UNIT = "the body of {callee} is not in this unit"
_OUTSIDE_PROGRAM = Reason(
    "{callee} is in a library or an object that this program does not compile",
    "Only code that is compiled with the program can be inlined into it.",
    Prospect.NONE,
)
_JUDGED_AGAIN = Reason(_NOT_IN_UNIT, "The link judges the call again.", Prospect.NONE)
_LEFT_TO_LINK = Reason(
    f"{_NOT_IN_UNIT}. It is compiled for LTO, so the link has the last word, and no link was run",
    "For the link's verdict, open the build's CMake or Ninja folder, or record the build: "
    f"{RECORD_COMMAND}",
    Prospect.REWORK,
)
_LARGER_THAN_LIMIT = (
    f"ThinLTO imports functions of up to {DEFAULT_IMPORT_LIMIT} instructions, a limit that "
    f"`{{link_option}}-{LIMIT_OPTION}=N` raises."
)
_BY_RECORDED_THIN_LINK = Reason(
    "the ThinLTO link did not import {callee}, and its remarks do not say why",
    f"{_LARGER_THAN_LIMIT} It also leaves out one that is {{never}}, weak, or compiled "
    "without LTO.",
    Prospect.EDIT,
)
_BY_RECORDED_FULL_LINK = Reason(
    "the link has no bitcode for {callee}",
    "If {callee} is yours, compile its file with -flto too.",
    Prospect.REWORK,
)
_DLLIMPORT = Reason(
    "{callee} is `dllimport`. clang keeps the body of such a function only if it is defined "
    "inline, and all that it uses is `dllimport` too",
    "If its header has the body, export what that uses from the DLL too, or mark {callee} "
    "{always}. LTO does not reach into a DLL.",
    Prospect.REWORK,
)
_TEMPLATE = Reason(
    "this unit does not instantiate {callee}: either `extern template` withholds the body, or the "
    "template's definition is not in sight",
    "Define {callee} in the header, and mark it `inline`: `extern template` lets those through.",
    Prospect.EDIT,
)
UNDEFINED_TEMPLATE = Reason(
    "{callee} is an instance of a template, and this unit sees no definition for it",
    "Move the definition to the header and mark it `inline`, or build with LTO (-flto=thin).",
    Prospect.REWORK,
)
UNDEFINED_IMPORT = Reason(
    "{callee} is `dllimport`, and its body is only in the DLL",
    "Define it inline in the header, or link that library statically with LTO.",
    Prospect.REWORK,
)
_RUST_LIBRARY = Reason(
    "{callee} comes prebuilt with Rust's standard library",
    'Only LTO brings its body here: set `lto = "thin"` or `"fat"` in Cargo\'s profile.',
    Prospect.REWORK,
)
_RUST_PANIC = Reason(_RUST_LIBRARY.meaning, "Leave it: it never returns.", Prospect.NONE)
_RUST_FOREIGN = Reason(
    f"{_NOT_IN_UNIT}, and by its name it is a foreign or a `#[no_mangle]` function",
    "Code in another language is inlined only with `-C linker-plugin-lto`, and clang's `-flto`.",
    Prospect.REWORK,
)
_RUST_CRATE = Reason(
    "{callee} is compiled in another crate or codegen unit, and rustc did not copy its body here",
    "If it is yours, {across}.",
    Prospect.EDIT,
)
_BEYOND_CARGOS_LTO = Reason(
    "{callee} is in another crate or codegen unit, and this profile's LTO does not reach it",
    "To bring its body here, {across}.",
    Prospect.EDIT,
)
_INTERFACES = (".cppm", ".ccm", ".cxxm", ".c++m", ".ixx")
_MODULE_NAME = re.compile(r"[\w>]@([\w.]+)")


def missing_body(refused: RefusedCall) -> Reason | None:
    """The reason in words that fit the unit, or None if the usual ones do."""
    callee, unit = refused.decision.callee or "", refused.unit
    is_defined = bool(refused.callee and refused.callee.defined)
    own = refused.facts.function(unit.name, callee)
    if unit.program and name_of(callee).is_rust:
        if unit.is_left_to_link:
            return _JUDGED_AGAIN
        if unit.lto is None or unit.lto_is_local:
            is_prebuilt_rust = not is_defined and in_library(callee, None)
            return _RUST_LIBRARY if is_prebuilt_rust else _BEYOND_CARGOS_LTO
    if is_prebuilt(callee) and not is_defined:
        return PREBUILT
    if own and own.dllimport:
        return _DLLIMPORT
    if unit.program and not is_defined:
        return _OUTSIDE_PROGRAM
    if is_recorded_link(unit):
        return _BY_RECORDED_THIN_LINK if ".thin." in unit.name else _BY_RECORDED_FULL_LINK
    if unit.compiler is None and any(map(is_recorded_link, refused.findings.units.values())):
        return _JUDGED_AGAIN
    if refused.is_for_lto:
        return _JUDGED_AGAIN if unit.program else _left_to_link(refused)
    if refused.words.language == "Rust":
        if not name_of(callee).is_rust:
            return _RUST_FOREIGN
        if not in_library(callee, None):
            return _RUST_CRATE
        return _RUST_PANIC if "noreturn" in refused.callee_attributes else _RUST_LIBRARY
    module = module_of(callee)
    if module or (own and (own.file or "").endswith(_INTERFACES)):
        which = f"the module {literal(module)}" if module else "a module"
        return Reason(
            f"{{callee}} belongs to {which}, and importers get the bodies of only its `inline` "
            "functions",
            "Define {callee} in the module's interface and mark it `inline`, which a module does "
            "not imply even in a class. Or build with LTO (-flto=thin).",
            Prospect.EDIT,
        )
    if is_instance(callee):
        return _TEMPLATE
    if homes := refused.facts.homes(callee) if is_defined else ():
        meaning = f"{_NOT_IN_UNIT}, but in {literal(homes[0])}"
        return Reason(meaning, "To inline it, {across}.", Prospect.REWORK)
    return None


def withheld_reason(withheld: Withheld) -> Reason:
    if withheld.by_extern_template:
        return Reason(
            "`extern template` withholds the body of {callee}, and leaves it to another unit to "
            "instantiate",
            "Mark {callee} `inline`, which `extern template` does not hold back.",
            Prospect.EDIT,
        )
    used = listed([named(symbol) for symbol in withheld.not_imported], "and")
    return Reason(
        "{callee} is `dllimport`, and clang drops such a body if it uses a symbol that is not "
        f"imported too{f', here {used}' if used else ''}",
        f"Export {used or 'what it uses'} from the DLL, or mark {{callee}} {{always}}.",
        Prospect.EDIT,
    )


def late_reason(refused: RefusedCall) -> Reason:
    """For a call that became direct, and got no remark as its callee has no body."""
    usual, lacking = REASONS[Unjudged.LATE], missing_body(refused) or REASONS[NO_DEFINITION]
    own = refused.facts.function(refused.unit.name, refused.decision.callee)
    if own and own.defined:
        return usual
    return replace(lacking, meaning=f"optimisation made it a direct call, but {lacking.meaning}")


def module_of(symbol: str) -> str | None:
    """The C++ module that a function is attached to, which is part of its Itanium symbol."""
    found = symbol.startswith(("_Z", "__Z")) and _MODULE_NAME.search(_own_name(symbol))
    return found[1] if found else None


def is_instance(symbol: str) -> bool:
    """Whether a C++ function is an instance of a template, or a member of one."""
    return "<>" in _own_name(symbol)


def _own_name(symbol: str) -> str:
    """The demangled name up to the parameters, with each list of template arguments emptied."""
    name = re.sub(
        r"operator\W+?(?=\s*[(<][^<=(])|\(anonymous namespace\)", "", name_of(symbol).full
    )
    while (shorter := re.sub(r"<[^<>]*>", "\0", name)) != name:
        name = shorter
    # What stands before the last space is a return type.
    return name.partition("(")[0].rstrip().rpartition(" ")[2].replace("\0", "<>")


def _left_to_link(refused: RefusedCall) -> Reason:
    """With what will probably stop the link, if the callee's unit is open too."""
    caller, callee = map(refused.compiled, (refused.decision.caller, refused.decision.callee))
    body = refused.facts.definition(refused.decision.callee or "")
    if body is None or body.attributes is None or "alwaysinline" in body.attributes:
        return _LEFT_TO_LINK
    pair = Pair(caller, callee, refused.words, refused.unit.target or "")
    if conflict := likely_conflict(caller.attributes, callee.attributes):
        expected = conflict_reason(conflict, pair)
    elif (body.instructions or 0) > DEFAULT_IMPORT_LIMIT:
        expected = too_large_to_import(body.instructions or 0)
    else:
        return _LEFT_TO_LINK
    return Reason(
        f"{_LEFT_TO_LINK.meaning}. It will probably refuse too: {expected.meaning}",
        f"{expected.advice} {_LEFT_TO_LINK.advice}",
        Prospect.EDIT,
    )


def too_large_to_import(size: int) -> Reason:
    return Reason(
        f"{{callee}} has {size} instructions, and by default ThinLTO imports up to "
        f"{DEFAULT_IMPORT_LIMIT}",
        f"`{{link_option}}-{LIMIT_OPTION}={size}` imports it into its direct callers, and its cost "
        "is judged next. {always} on its definition imports it at any size.",
        Prospect.EDIT,
    )
