"""The result of `tune` as rows: the whole patch, and then each edit."""

from collections.abc import Sequence
from functools import partial

from explorer.model.changes import ApplyPatch
from explorer.model.text import counted
from explorer.model.tuning import TunedEdit, Tuning
from explorer.views import wording
from explorer.views.document import Block, Panel, Section, Span, Tone, line
from explorer.views.explanation.patch_lines import patch_entries
from explorer.views.kernels.report import change_blocks
from explorer.views.outline import Lane, Lazy, Node, Outline, Share, Subject
from explorer.views.tuning.figures import better_by
from explorer.views.tuning.report import answer_lines, curve_table, gain_of, note_lines, place_of
from explorer.views.vocabulary import Vocabulary

_LANES = (
    Lane("Gain", 9),
    Lane("", 8, right=False, shown_from=70),
    Lane("Place", 22, right=False, shown_from=90),
)


def tuning_outline(found: Tuning, words: Vocabulary) -> Outline:
    largest = max((edit.gain for edit in found.edits), default=0)

    def node(at: int) -> Node:
        if at == 0:
            return _whole(found, words)
        edit = found.edits[at - 1]
        return Node(
            wording.with_code(edit.advice),
            (
                line(gain_of(edit, found)),
                Share(max(edit.gain, 0), largest, Tone.INLINED),
                line(place_of(edit), Tone.MUTED),
            ),
            Subject(edit.site, detail=partial(_edit_panel, edit, found), adds_to_story=False),
            changes=(ApplyPatch.of(edit.patch),) if edit.patch else (),
            key=(edit.advice, edit.file, edit.line),
        )

    return Outline(Lazy(len(found.edits) + 1, node), _LANES, folds=False)


def _whole(found: Tuning, words: Vocabulary) -> Node:
    def detail() -> Sequence[Block]:
        notes = (tuple(Span(words.text(s.text), s.tone) for s in own) for own in note_lines(found))
        curve: list[Block] = [curve_table(found), ()] if len(found.curve) > 2 else []
        return [
            *answer_lines(found),
            *change_blocks(found.kernels, with_caveat=False),
            (),
            *curve,
            *notes,
        ]

    if not found.patch:
        return Node(next(answer_lines(found)), (), Subject(detail=detail), key="all")
    title = f"{counted(len(found.edits), 'edit')} in one patch: "
    name = (Span(title, Tone.STRONG), Span(better_by(found, found.after), Tone.INLINED))
    return Node(name, (), Subject(detail=detail), changes=(ApplyPatch.of(found.patch),), key="all")


def _edit_panel(edit: TunedEdit, found: Tuning) -> Sequence[Block]:
    patch = Section("Patch", tuple(patch_entries(edit.patch)) if edit.patch else ())
    title = line(f"Gains {gain_of(edit, found)}", Tone.STRONG)
    return [
        Panel(title, line(place_of(edit), Tone.MUTED), (wording.with_code(edit.advice),), (patch,))
    ]
