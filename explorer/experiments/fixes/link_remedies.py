"""Proposes the build flags that bring a callee's body across from another unit of a program."""

from collections.abc import Iterator, Sequence

from explorer.analysis.explain.source_spelling import Spelling
from explorer.experiments.fixes.remedy import Remedy
from explorer.inliners.cost_model.imports import LIMIT_OPTION, needed_limit
from explorer.model.records import Explanation, ImportReason
from explorer.model.settings import PreLink, Unit

_KINDS = {PreLink.THIN: "thin", PreLink.FULL: "full"}


def across_units(refusals: Sequence[Explanation], unit: Unit, words: Spelling) -> Iterator[Remedy]:
    """For refusals without a body, of a callee that the program defines. `unit` is theirs."""
    found = [own.import_refusal for own in refusals if own.import_refusal]
    limits = [needed_limit(refusal, unit.import_limit) for refusal in found]
    if found and None not in limits:
        limit = max(filter(None, limits))
        advice = words.to_link % f"{words.link_option}-{LIMIT_OPTION}={limit}"
        yield Remedy((f"import-limit={limit}",), advice, is_option=True, brings_body=True)
    reasons = {refusal.reason for refusal in found}
    is_out_of_reach = unit.lto is None or (unit.lto_is_local and not found)
    kinds = [PreLink.THIN, PreLink.FULL] if is_out_of_reach else []
    kinds += [unit.lto] if unit.lto and ImportReason.NO_BITCODE in reasons else []
    # Full LTO has no gate, and makes a weak function the only one.
    gates = reasons - {ImportReason.NO_BITCODE, ImportReason.NOINLINE}
    kinds += [PreLink.FULL] if gates else []
    for kind in dict.fromkeys(kinds):
        advice = words.with_lto[_KINDS[kind]]
        yield Remedy((f"lto={_KINDS[kind]}",), advice, is_option=True, brings_body=True)
