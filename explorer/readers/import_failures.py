"""Reads what the thin link prints for `-print-import-failures`."""

import re

from explorer.model.records import ImportReason, ImportRefusal

_MODULE_OR_CALLEE = re.compile(
    r"^Missed imports into module (.*)"
    r"|^\d+ \((.+)\): Reason = (\w+), Threshold = (\d+), Size = (-?\d+)",
    re.MULTILINE,
)
_REASONS = {
    "None": ImportReason.NO_BITCODE,
    "TooLarge": ImportReason.TOO_LARGE,
    "NoInline": ImportReason.NOINLINE,
    "InterposableLinkage": ImportReason.INTERPOSABLE,
}


def read_import_failures(text: str) -> dict[str, dict[str, ImportRefusal]]:
    """By importing module and callee. The limit is the highest that any call there had."""
    found: dict[str, dict[str, ImportRefusal]] = {}
    own: dict[str, ImportRefusal] = {}
    for module, callee, reason, limit, size in _MODULE_OR_CALLEE.findall(text):
        if not callee:
            own = found.setdefault(module, {})
        else:
            why = _REASONS.get(reason, ImportReason.NOT_ELIGIBLE)
            own[callee] = ImportRefusal(why, None if size == "-1" else int(size), int(limit))
    return found
