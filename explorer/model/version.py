"""The version of this package, and the folder that it is installed in."""

from pathlib import Path

__version__ = "0.1.0"

PACKAGE_FOLDER = Path(__file__).parents[__name__.count(".") - 1]
