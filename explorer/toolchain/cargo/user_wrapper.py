"""Finds the rustc wrapper that the user's Cargo would run, since ours takes its place."""

import os
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from explorer.toolchain.cargo.rustc_wrapper import values_of


def user_wrapper(directory: Path, flags: Sequence[str]) -> str | None:
    """The wrapper for a `cargo build` with these flags in this folder."""
    wrapper, base = next(_settings(directory, flags), ("", directory))
    return (str(base / wrapper) if "/" in wrapper else wrapper) or None


def _settings(directory: Path, flags: Sequence[str]) -> Iterator[tuple[str, Path]]:
    """Each setting and the folder that it is relative to, in Cargo's order of precedence."""
    if "RUSTC_WRAPPER" in os.environ:
        yield os.environ["RUSTC_WRAPPER"], directory
    for given in reversed(values_of(list(flags), "--config")):
        is_file = os.path.isfile(directory / given)  # noqa: PTH113 (the name may be too long)
        yield from _in_file(directory / given) if is_file else _in_text(given, directory)
    if "CARGO_BUILD_RUSTC_WRAPPER" in os.environ:
        yield os.environ["CARGO_BUILD_RUSTC_WRAPPER"], directory
    home = Path(os.environ.get("CARGO_HOME") or "~/.cargo").expanduser()
    for folder in (*(own / ".cargo" for own in (directory, *directory.parents)), home):
        old = folder / "config"
        yield from _in_file(old if old.is_file() else folder / "config.toml")


def _in_file(file: Path) -> Iterator[tuple[str, Path]]:
    with suppress(OSError, ValueError):
        yield from _in_text(file.read_text("utf-8-sig"), file.parent.parent)


def _in_text(text: str, base: Path) -> Iterator[tuple[str, Path]]:
    with suppress(ValueError, LookupError, TypeError):  # Cargo itself reports a faulty file.
        yield str(tomllib.loads(text)["build"]["rustc-wrapper"]), base
