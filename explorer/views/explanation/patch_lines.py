"""A patch's changed lines under their places, as short as a panel needs them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from explorer.model.unified_diff import as_text, read_diff
from explorer.views import wording
from explorer.views.document import Entry, Tone, line

_WIDTH, _LEAD = 76, 16


def patch_entries(patch: str) -> Iterator[Entry]:
    for hunk in read_diff(patch, "the patch"):
        number = hunk.line
        for is_kept, group in groupby(hunk.rows, lambda row: row.startswith(b" ")):
            rows = [(chr(row[0]), as_text(row[1:]).rstrip().expandtabs(4)) for row in group]
            if not is_kept:
                place = f"  {wording.file_name(str(hunk.file))}:{number}"
                yield Entry(line(place, Tone.MUTED))
                for (sign, _), text in zip(rows, _excerpts([own for _, own in rows]), strict=True):
                    tone = Tone.INLINED if sign == "+" else Tone.REFUSED
                    yield Entry(line(f"  {sign} {text}", tone))
            number += sum(sign != "+" for sign, _ in rows)


def _shared(texts: Sequence[str]) -> int:
    """The length of the start that they have in common."""
    columns = enumerate(zip(*texts, strict=False))
    return next((at for at, own in columns if len(set(own)) > 1), min(map(len, texts)))


def _excerpts(texts: Sequence[str]) -> Iterator[str]:
    """The lines without their indent. Long ones are cut down to where they differ."""
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    same_start = _shared(texts) if texts[1:] else 0
    same_end = _shared([text[::-1] for text in texts])
    is_long = max(map(len, texts)) - indent > _WIDTH
    start = same_start - _LEAD if is_long and same_start - indent > 2 * _LEAD else indent
    for text in texts:
        end = max(start + _WIDTH, len(text) - same_end + _LEAD)
        yield "…" * (start > indent) + text[start:end] + "…" * (end < len(text))
