"""The errors that front ends catch, and the notices that do not stop a load."""

from dataclasses import dataclass

from explorer.model.text import printable


def _compose(place: str | None, message: str, detail: str | None, next_step: str | None) -> str:
    lines = [f"{place}: {message}" if place else message]
    if detail:
        lines += [f"  | {line}" for line in detail.expandtabs().split("\n")]
    if next_step:
        lines += [f"  {line}" for line in next_step.split("\n")]
    return "\n".join(printable(line) for line in lines)


class ExplorerError(Exception):
    """The base of the errors that front ends show. `detail` is a tool's own output."""

    def __init__(
        self,
        message: str,
        *,
        place: str | None = None,
        next_step: str | None = None,
        detail: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.next_step = next_step
        self.detail = detail

    def __str__(self) -> str:
        return _compose(self.place, self.message, self.detail, self.next_step)


def in_brief(error: ExplorerError) -> str:
    """The error's message, and the first error line that the tool printed."""
    said = next((line for line in (error.detail or "").splitlines() if "error" in line), None)
    return f"{error.message}: {said}" if said else error.message


class InputError(ExplorerError):
    """A file or an option cannot be used."""


class ToolError(ExplorerError):
    """The compiler or Graphviz is missing, crashed or ran out of time."""


class TimedOut(ToolError):
    pass


class Cancelled(BaseException):
    """The work was cancelled. Like KeyboardInterrupt, it passes every `except Exception`."""


class ExplorerWarning(UserWarning):
    """The category under which `load` reports its notices."""


@dataclass(frozen=True)
class Notice:
    """A warning that an input loaded, but that its results could mislead."""

    place: str
    message: str
    next_step: str | None = None

    def __str__(self) -> str:
        return _compose(self.place, self.message, None, self.next_step)
