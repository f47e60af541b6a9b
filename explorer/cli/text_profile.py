"""Saves a sample profile as text, for `profile -o` and `preinline -o`."""

from pathlib import Path

from explorer.cli.output import note, warn_of
from explorer.model.errors import Notice
from explorer.model.profiles.trie import Profile
from explorer.render.text_profile import text_profile
from explorer.toolchain.outputs import save


def save_text_profile(profile: Profile, name: str, path: Path, inputs: list[Path | None]) -> None:
    save(path, text_profile(profile, name), inputs)
    if profile.binary_only:
        lost = " or ".join(profile.binary_only)
        warn_of([Notice(str(path), f"a text profile cannot record {lost}", "Keep the original.")])
    note(f"Wrote {path}.")
