"""Saves a sample profile as text, for `profile -o` and `preinline -o`."""

from pathlib import Path

from explorer.cli.output import note, warn_of
from explorer.model.errors import InputError, Notice
from explorer.model.profiles.text_writer import profile_text
from explorer.model.profiles.trie import Profile
from explorer.toolchain.outputs import save


def save_text_profile(profile: Profile, name: str, path: Path, inputs: list[Path | None]) -> None:
    if profile.md5:
        raise InputError(
            "its names are MD5 hashes, which LLVM cannot use in a text profile",
            place=name,
            next_step="Make the profile again without --use-md5.",
        )
    save(path, profile_text(profile), inputs)
    if profile.binary_only:
        lost = " or ".join(profile.binary_only)
        warn_of([Notice(str(path), f"a text profile cannot record {lost}", "Keep the original.")])
    note(f"Wrote {path}.")
