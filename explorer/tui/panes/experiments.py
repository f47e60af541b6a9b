"""The panes that show what a prompt ran: builds side by side, and the preinliner's decisions."""

from collections.abc import Sequence
from typing import ClassVar

from explorer.analysis.profiles.preinlining import Preinlined
from explorer.experiments.comparison import PLAIN, Comparison
from explorer.model.errors import Notice
from explorer.render.export_forms import comparison_forms, preinliner_forms
from explorer.render.exports import Form
from explorer.tui.panes.outline import OutlinePane
from explorer.views.diff.comparison import comparison_notices, whole_build_blocks
from explorer.views.diff.comparison_outline import ComparisonOutline
from explorer.views.document import Block, Span, Tone, line
from explorer.views.profile.preinliner_outline import preinliner_outline

_NO_COMPARISON = (
    line("Nothing has been compared yet.", Tone.STRONG),
    (),
    (Span("C", Tone.CODE), Span("  sets targets, levels, policies or loader modes side by side")),
)
_NOT_RUN = (
    line("The preinliner has not been run.", Tone.STRONG),
    (),
    (Span("P", Tone.CODE), Span("  runs a model of llvm-profgen's on the profile")),
)


class ComparePane(OutlinePane):
    NAME = "compare"
    HEADING = "Build, or call"
    KEYS: ClassVar = {"compare": "", "choose": "try this build", "library": ""}
    _made: tuple[Comparison, bool, ComparisonOutline] | None = None

    def present(self) -> None:
        found, library, made = self.session.comparison, self.host.site_query.library, self._made
        if found is None:
            self.stand_in("Compare", _NO_COMPARISON)
            return
        self.message = ()
        self.entitle(line("Compare", Tone.STRONG))
        is_anew = made is None or made[:2] != (found, library)
        rows = made[2] if made and not is_anew else ComparisonOutline(found, library=library)
        self._made = found, library, rows
        address = self.kept_in(rows.outline) or rows.address(self.session.subject.site)
        self.show(rows.outline, None if is_anew else address, point=True, anew=is_anew)

    def notices(self) -> Sequence[Notice]:
        return comparison_notices(self.session.comparison) if self.session.comparison else ()

    def blocks(self) -> Sequence[Block]:
        found = self.session.comparison
        return [*(whole_build_blocks(found, None) if found else ()), (), *super().blocks()]

    def commands(self) -> list[list[str]]:
        found = self.session.comparison
        # `compare` takes every --with as a column.
        if found is None or self.build.findings.request.settings.changes:
            return []
        return [
            ["compare", *(w for name in found.builds if name != PLAIN for w in ("--with", name))]
        ]

    def forms(self) -> list[Form]:
        return comparison_forms(self.session.comparison) if self.session.comparison else []


class PreinlinerPane(OutlinePane):
    NAME = "preinliner"
    HEADING = "Context"
    KEYS: ClassVar = {"preinline": "run again", "toggle": "contexts", "left": ""}
    _run: Preinlined | None = None

    def present(self) -> None:
        run = self.session.preinlined
        if run is None:
            self.stand_in("Preinliner", _NOT_RUN)
            return
        is_anew, self._run, self.message = run is not self._run, run, ()
        self.entitle(line("Preinliner", Tone.STRONG))
        outline = preinliner_outline(run) if is_anew else self.outline
        self.show(outline, None if is_anew else self.address, point=True, anew=is_anew)

    def notices(self) -> Sequence[Notice]:
        return self.session.preinlined.notices if self.session.preinlined else ()

    def forms(self) -> list[Form]:
        return preinliner_forms(self.session.preinlined) if self.session.preinlined else []
