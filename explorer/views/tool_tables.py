"""The tools that were found, and the bundled samples, as tables."""

from collections.abc import Sequence
from pathlib import Path

from explorer.engine.demos import Sample
from explorer.engine.tool_checks import Check
from explorer.views.document import Block, Column, Span, Table, Tone, line


def checkup_table(checks: Sequence[Check]) -> list[Block]:
    blocks: list[Block] = []
    for check in checks:
        mark = Span("✓ ", Tone.INLINED) if check.found else Span("✗ ", Tone.REFUSED)
        name = Span(" ".join(filter(None, (check.tool, check.version))), Tone.STRONG)
        blocks.append((mark, name, Span(f"  {check.path}" if check.path else "", Tone.MUTED)))
        blocks += [line(f"    {text}") for text in check.enables.splitlines()]
    return blocks


def sample_table(samples: Sequence[Sample]) -> list[Block]:
    rows = tuple((line(s.name, Tone.STRONG), line(s.description)) for s in samples)
    folder = Path(samples[-1].path).parent
    return [
        Table((Column("Name"), Column("What it shows", least=20)), rows),
        (),
        line(f"Open one with `inline-explorer demo NAME`. The files are in {folder}", Tone.MUTED),
    ]
