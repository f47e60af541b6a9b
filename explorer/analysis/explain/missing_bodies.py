"""Words "definition unavailable" by what is known of the link: none, a coming one, or one run."""

from explorer.analysis.explain.ir_facts import IrFacts
from explorer.analysis.sites.link_time import is_recorded_link
from explorer.analysis.sites.standard_library import is_prebuilt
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


def missing_body(callee: str, unit: Unit, facts: IrFacts) -> Reason | None:
    """The reason in words that fit the unit, or None if the usual ones do."""
    is_defined = bool((body := facts.body(unit.name, callee)) and body.defined)
    if is_prebuilt(callee) and not is_defined:
        return PREBUILT
    if unit.program and not is_defined:
        return _OUTSIDE_PROGRAM
    if is_recorded_link(unit):
        return _BY_RECORDED_THIN_LINK if ".thin." in unit.name else _BY_RECORDED_FULL_LINK
    if unit.pre_link in (PreLink.THIN, PreLink.FULL):
        return _JUDGED_AGAIN if unit.program else _LEFT_TO_LINK
    return None
