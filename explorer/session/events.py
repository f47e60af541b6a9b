"""The events that a Session sends to its front end."""

from dataclasses import dataclass
from enum import Enum, auto

from explorer.analysis.diff.difference import Difference
from explorer.model.records import Site


class Event:
    """The base of all events. Each is sent after the session's state has changed."""


class BuildShown(Event):
    """`Session.build` is another build, as after a what-if, an undo or a redo."""


class Opened(BuildShown):
    """The input has loaded for the first time."""


@dataclass(frozen=True)
class Reloaded(BuildShown):
    """The input was read again. `difference` leads from the former read to this one."""

    difference: Difference


class Compared(BuildShown):
    """The build to compare against was set or removed."""


class SelectionChanged(Event):
    """`Session.subject` was set."""


class JobsChanged(Event):
    """A job started, ended, was cancelled, or told its progress."""


class Measured(Event):
    """The build has new figures: its sizes, its growth, a point of its sweep, a comparison."""


@dataclass(frozen=True)
class CostCounted(Event):
    """The site's explanation now has its cost's breakdown."""

    site: Site


@dataclass(frozen=True)
class FixesTested(Event):
    """The site's explanation has more tested fixes."""

    site: Site


@dataclass(frozen=True)
class Failed(Event):
    """A job ended in an error. If it was a what-if, that step has left the history."""

    error: Exception


class Box(Enum):
    """Where the user types what a job is to do."""

    WHAT_IF = auto()
    COMPARE = auto()
    DIFF = auto()
    OPTIONS = auto()
    SWEEP = auto()
    PREINLINER = auto()
    TUNE = auto()
    WORKLOAD = auto()
    EXPORT = auto()


@dataclass(frozen=True)
class Refused(Failed):
    """What was asked for could not be done. `text` goes back to its box, to be corrected."""

    box: Box
    text: str
