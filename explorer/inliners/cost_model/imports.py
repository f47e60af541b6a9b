"""What each refusal of a ThinLTO import means, and the limit that would clear it."""

from explorer.inliners.cost_model.reasons import Prospect, Reason
from explorer.model.records import ImportReason, ImportRefusal

LIMIT_OPTION = "import-instr-limit"

_NOT_IMPORTED = "the link did not import {callee}"
_CAUSES = {
    ImportReason.NOINLINE: (
        ", since it is {never}",
        "Remove {never} from {callee}, unless it is there to save code or stack.",
    ),
    ImportReason.INTERPOSABLE: (
        ", since another definition could replace it",
        "Make {callee} the only definition: remove `weak`.",
    ),
    ImportReason.NO_BITCODE: (
        ", since its file is compiled without LTO",
        "Compile that file with the same -flto flag as the rest.",
    ),
    ImportReason.NOT_ELIGIBLE: (
        ", since it cannot leave its module: it may use a static that inline assembly names",
        "Move the call into that file, or the assembly out of it.",
    ),
    ImportReason.NOT_REQUESTED: (
        ", since this call was not there, or not direct, when imports were chosen",
        "Call {callee} by name, or {share}.",
    ),
}


def needed_limit(refusal: ImportRefusal, base: int) -> int | None:
    """The least -import-instr-limit that imports it, if the limit's scale stays as it is."""
    if refusal.reason is not ImportReason.TOO_LARGE or not refusal.limit or not refusal.size:
        return None
    return -(-refusal.size * base // refusal.limit)


def import_reason(refusal: ImportRefusal, base: int) -> Reason:
    """The refusal in words. `base` is the link's -import-instr-limit."""
    if refusal.reason is not ImportReason.TOO_LARGE:
        cause, advice = _CAUSES[refusal.reason]
        return Reason(_NOT_IMPORTED + cause, advice, Prospect.EDIT)
    meaning = (
        f"{_NOT_IMPORTED}. It has {refusal.size} instructions, and {refusal.limit} are allowed"
    )
    if refusal.limit != base:
        why = "it is cold" if not refusal.limit else "of its heat, or of the imports that led to it"
        meaning += f" for this call, not {base}, because {why}"
    advice = "{always} on its definition imports it at any size."
    if needed := needed_limit(refusal, base):
        option = f"`{{link_option}}-{LIMIT_OPTION}={needed}`"
        advice = f"{option} imports it, and its cost is judged next. {advice}"
    return Reason(meaning, advice, Prospect.EDIT)
