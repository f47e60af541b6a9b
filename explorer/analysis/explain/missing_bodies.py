"""Words "definition unavailable" by what is known of the link: none, a coming one, or one run."""

from explorer.analysis.explain.ir_facts import IrFacts
from explorer.analysis.names.symbols import name_of
from explorer.analysis.sites.link_time import is_recorded_link
from explorer.analysis.sites.standard_library import in_library, is_prebuilt
from explorer.inliners.cost_model.reasons import PREBUILT, Prospect, Reason
from explorer.model.settings import PreLink, Unit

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
_BY_RECORDED_THIN_LINK = Reason(
    "the ThinLTO link did not import {callee}, and its remarks do not say why",
    "It may be above the limit of 100 instructions, which `{link_option}-import-instr-limit=N` "
    "raises. Or it is {never}, weak, or compiled without LTO. For the cause, its size and a tested "
    f"fix, record the build and open that: {RECORD_COMMAND}",
    Prospect.EDIT,
)
_BY_RECORDED_FULL_LINK = Reason(
    "the link has no bitcode for {callee}",
    "If {callee} is yours, compile its file with -flto too.",
    Prospect.REWORK,
)
_IN_ANOTHER_CRATE = Reason(
    "{callee} is in another crate or codegen unit, and this profile's LTO does not reach it",
    "To bring its body here, {across}.",
    Prospect.EDIT,
)
_IN_RUSTS_LIBRARY = Reason(
    "{callee} comes prebuilt with Rust's standard library",
    'Only LTO brings its body here: set `lto = "thin"` or `"fat"` in Cargo\'s profile.',
    Prospect.REWORK,
)


def missing_body(callee: str, unit: Unit, facts: IrFacts) -> Reason | None:
    """The reason in words that fit the unit, or None if the usual ones do."""
    is_defined = bool((body := facts.body(unit.name, callee)) and body.defined)
    if unit.program and name_of(callee).is_rust:
        if unit.is_left_to_link:
            return _JUDGED_AGAIN
        if unit.lto is None or unit.lto_is_local:
            is_prebuilt_rust = not is_defined and in_library(callee, None)
            return _IN_RUSTS_LIBRARY if is_prebuilt_rust else _IN_ANOTHER_CRATE
    if is_prebuilt(callee) and not is_defined:
        return PREBUILT
    if unit.program and not is_defined:
        return _OUTSIDE_PROGRAM
    if is_recorded_link(unit):
        return _BY_RECORDED_THIN_LINK if ".thin." in unit.name else _BY_RECORDED_FULL_LINK
    if unit.pre_link in (PreLink.THIN, PreLink.FULL):
        return _JUDGED_AGAIN if unit.program else _LEFT_TO_LINK
    return None
