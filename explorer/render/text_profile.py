"""Writes a sample profile in LLVM's text format."""

from explorer.model.errors import InputError
from explorer.model.profiles.text_writer import profile_text
from explorer.model.profiles.trie import Profile


def text_profile(profile: Profile, name: str) -> bytes:
    if profile.md5:
        raise InputError(
            "its names are MD5 hashes, which LLVM cannot use in a text profile",
            place=name,
            next_step="Make the profile again without --use-md5.",
        )
    return profile_text(profile)
