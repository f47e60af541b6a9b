"""Reads the remarks that `nvcc -opt-info inline` prints, also amid a build's other output."""

import re
from collections.abc import Iterator

from explorer.model.errors import Notice
from explorer.model.observed.nvcc import FORCED, NEVER, PUT_OFF
from explorer.model.records import Inliner
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Location, Remark
from explorer.readers.files import matches
from explorer.readers.remarks.printed import lines_with
from explorer.readers.remarks.yaml import Bytes, damage_notice

# LLVM's own remarks have `(cost=`, and quote the caller's name.
_SIGN = re.compile(
    rb"with(?: |\xc2\xa0)cost=(?:always|-?\d)"
    rb"|because(?<=\w because) it should never be inlined \(cost=never\)\r?\n"
)
_PART = re.compile(rb"inlined(?: |\xc2\xa0)into|with(?: |\xc2\xa0)cost=")
_STAMP = r"\d{4}-\d\d-\d\dT[\d:.]+Z? |\[[^\]]{0,80}\] |\d+>"
_LINE = re.compile(
    rf"(?:.{{0,200}}?remark: |\s*(?:{_STAMP})*)"
    r"(?P<file>.{1,4096}?):(?P<line>\d{1,9}):(?P<column>\d{1,9}): (?P<callee>[\w$.]++) "
    r"(?P<verb>will not be |not |)inlined into (?P<caller>[\w$.]++)"
    r"(?: because (?P<reason>.++)| with cost=(?:(?P<always>always)"
    r"|(?P<cost>-?\d{1,10}) \(threshold=(?P<threshold>-?\d{1,10})\)))?"
)
_REASONS = {
    "it should never be inlined (cost=never)": NEVER,
    "its definition is unavailable": None,
}


def is_nvcc_log(data: Bytes) -> bool:
    return any(matches(_SIGN, data))


def read_nvcc_log(data: Bytes, name: str) -> tuple[RemarkColumns, list[Notice]]:
    damaged: list[int] = []
    of_clang: list[int] = []

    def remarks() -> Iterator[Remark]:
        for start, line, is_ended in lines_with(_PART, data):
            found = _LINE.fullmatch(line)
            if "inlined into '" in line or "[-Rpass" in line:
                of_clang.append(start)
            elif found and (remark := _remark(found)) and (is_ended or line.endswith(")")):
                yield remark
            else:
                damaged.append(start)

    columns = RemarkColumns.of(remarks())
    notices = [damage_notice(data, name, damaged)] if damaged else []
    if of_clang:
        message = "this log has clang's remarks too, and only nvcc's are read"
        notices.append(Notice(name, message, "Give each compiler's output as a file of its own."))
    return columns, notices


def _remark(found: re.Match[str]) -> Remark | None:
    """None if its verb and its ending do not go together, as in a line that was cut."""
    is_inlined, said = not found["verb"], found["reason"]
    if is_inlined != bool(found["always"] or found["cost"]) or (
        found["verb"] == "not " and not said
    ):
        return None
    reason: str | None = _REASONS.get(said, said)
    if is_inlined:
        name, reason = ("AlwaysInline", FORCED) if found["always"] else ("Inlined", None)
    elif said is None:
        name, reason = "NotInlined", PUT_OFF
    else:
        name = {None: "NoDefinition", NEVER: "NeverInline"}.get(reason, "NotInlined")
    place = Location(found["file"], int(found["line"]), int(found["column"]))
    return Remark(
        name=name,
        inliner=Inliner.NVCC,
        inlined=is_inlined,
        caller=found["caller"],
        callee=found["callee"],
        reason=reason,
        cost=int(found["cost"]) if found["cost"] else None,
        threshold=int(found["threshold"]) if found["cost"] else None,
        location=None if place.file == "<unknown>" else place,
        chain=(),
        hotness=None,
        caller_location=None,
        callee_location=None,
    )
