"""`Heat`: a measured run, attributed to the sites and functions of a build."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from explorer.model.errors import Notice


class FunctionHeat(NamedTuple):
    own: float
    """The share of the run in its machine code, with all that was inlined there."""
    total: float
    """The share in it and in all that it calls, wherever it was inlined."""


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
    functions: Mapping[str, FunctionHeat]
    """By the names of `Findings.told_apart`. One that the run did not reach is absent."""
    notices: tuple[Notice, ...]
