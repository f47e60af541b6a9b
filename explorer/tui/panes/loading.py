"""The pane shown until the input has loaded, or with the error if it did not."""

from explorer.tui.panes.pane import Pane
from explorer.views.document import Span, Tone, line


class LoadingPane(Pane):
    NAME = "loading"

    error: Exception | None = None

    def present(self) -> None:
        self.entitle(line("Inline Explorer", Tone.STRONG))
        if self.host.session.jobs.running:
            names = (line(str(path), Tone.MUTED) for path in self.session.request.inputs)
            self.message = [line("Loading…", Tone.STRONG), (), *names]
        else:
            why = self.problem(self.error) if self.error else [line("Loading was cancelled.")]
            keys = (
                Span("r", Tone.CODE),
                Span(" tries again  "),
                Span("O", Tone.CODE),
                Span(" sets options  "),
                Span("q", Tone.CODE),
                Span(" quits"),
            )
            self.message = [*why, (), keys]
        self.refresh()

    def cancelled(self) -> None:
        self.error = None
        self.present()

    def move(self, rows: int) -> None:
        """Does nothing, since this pane has no cursor."""
