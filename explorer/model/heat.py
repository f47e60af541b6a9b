"""`Heat`: a measured run, attributed to the sites and functions of a build."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from explorer.model.errors import Notice
from explorer.model.profiles.trie import Context, Profile


@dataclass(frozen=True)
class Heat:
    name: str
    """The file that it was read from."""
    size: int
    is_counted: bool
    """Whether `size` is a count of instructions, and not of samples."""
    matched: float
    """The share of the run that was spent in the build's own functions."""
    sites: pl.DataFrame
    """The SITE_HEAT columns of the measured build, with what identifies each site."""
    has_stacks: bool
    contexts: Profile
    context_sites: Mapping[Context, int]
    """The row in `sites` of the call that leads to a context."""
    notices: tuple[Notice, ...]
