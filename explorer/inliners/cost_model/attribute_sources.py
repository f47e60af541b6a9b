"""The source attribute or the flag behind each IR attribute that LLVM compares before it inlines.

The rules are the `CompatRule`s of LLVM's Attributes.td, and `TargetLibraryInfo`'s on builtins.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from explorer.model.attributes import key_of, value_of
from explorer.model.observed.attribute_conflicts import FEATURES, Conflict, Culprit


class Match(Enum):
    EQUAL = auto()
    IN_CALLER_TOO = auto()
    """A caller may have it alone, and a callee may not."""
    BY_TARGET = auto()


@dataclass(frozen=True)
class AttributeSource:
    key: str
    """A pattern for the IR attribute's key. Its first group fills each `%s` of the others."""
    match: Match
    written: str = ""
    """What gives it to one function."""
    flags: str = ""
    """What gives it to a whole file, for the reader."""
    flag_pattern: str = ""
    exemption: str = ""
    """What takes it from one function of such a file."""

    @property
    def is_attribute(self) -> bool:
        """Whether `written` can stand in `__attribute__((...))` as it is."""
        return self.written.startswith("no_")

    def among(self, flags: Sequence[str]) -> list[str]:
        return [flag for flag in flags if re.fullmatch(self.flag_pattern, flag)]


def _sanitizer(key: str, name: str) -> AttributeSource:
    pattern = rf"-fsanitize=(?:.*,)?(?:kernel-)?{name}(?:-\w+)?(?:,.*)?"
    return AttributeSource(
        key, Match.EQUAL, "", f"`-fsanitize={name}`", pattern, f'no_sanitize("{name}")'
    )


STRICT_FP_PRAGMA = "#pragma STDC FENV_ACCESS ON"
_SOURCES = (
    *(
        _sanitizer(f"sanitize_{name}", name)
        for name in ("address", "hwaddress", "memory", "thread", "type", "memtag")
    ),
    _sanitizer("sanitize_numerical_stability", "numerical"),
    _sanitizer("safestack", "safe-stack"),
    _sanitizer("shadowcallstack", "shadow-call-stack"),
    AttributeSource("sanitize_realtime", Match.EQUAL, "[[clang::nonblocking]]"),
    AttributeSource("sanitize_realtime_blocking", Match.EQUAL, "[[clang::blocking]]"),
    AttributeSource("noprofile", Match.EQUAL, "no_profile_instrument_function"),
    AttributeSource(
        *("use-sample-profile", Match.EQUAL, ""),
        *("`-fprofile-sample-use`", r"-f(?:profile-sample-use|auto-profile).*"),
    ),
    AttributeSource(
        *("strictfp", Match.IN_CALLER_TOO, STRICT_FP_PRAGMA),
        "`-ffp-model=strict`, `-frounding-math` or `-ftrapping-math`",
        r"-ffp-model=strict|-f(?:rounding|trapping)-math|-ffp-exception-behavior=(?!ignore).*",
    ),
    AttributeSource(
        *("no-builtins", Match.IN_CALLER_TOO, "no_builtin"),
        *("`-fno-builtin` or `-ffreestanding`", r"-fno-builtin|-ffreestanding"),
    ),
    AttributeSource(
        *(r"no-builtin-(\w+)", Match.IN_CALLER_TOO, 'no_builtin("%s")'),
        *("`-fno-builtin-%s`", "-fno-builtin-%s"),
    ),
    AttributeSource(
        *(r"denormal[-_]fp.*", Match.BY_TARGET, ""),
        "`-fdenormal-fp-math`, which `-ffast-math` can imply",
        r"-fdenormal-fp-math.*|-ffast-math|-Ofast|-f(?:gpu|cuda)-flush-denormals-to-zero",
    ),
    AttributeSource(
        r"sign-return-address(?:-key)?|branch-protection-pauth-lr",
        *(Match.EQUAL, 'target("branch-protection=…")', "`-mbranch-protection`"),
        r"-mbranch-protection=.*|-msign-return-address=.*",
    ),
    AttributeSource("amdgpu-ieee", Match.BY_TARGET, "", "`-mno-amdgpu-ieee`", "-mno-amdgpu-ieee"),
    AttributeSource("aarch64_pstate_sm_enabled", Match.BY_TARGET, "__arm_streaming"),
    AttributeSource("aarch64_pstate_sm_compatible", Match.BY_TARGET, "__arm_streaming_compatible"),
    AttributeSource("aarch64_pstate_sm_body", Match.BY_TARGET, "__arm_locally_streaming"),
    *(
        AttributeSource(rf"aarch64_{use}_(za|zt0)", Match.BY_TARGET, f'__arm_{use}("%s")')
        for use in ("new", "in", "out", "inout", "preserves")
    ),
)


def source_of(key: str) -> AttributeSource | None:
    for source in _SOURCES:
        if found := re.fullmatch(source.key, key):
            texts = (source.written, source.flags, source.flag_pattern)
            filled = (text.replace("%s", "".join(found.groups())) for text in texts)
            written, flags, pattern = filled
            return AttributeSource(key, source.match, written, flags, pattern, source.exemption)
    return None


def likely_conflict(caller: Sequence[str], callee: Sequence[str]) -> Conflict | None:
    """The conflict that LLVM's rules give for these attributes, without asking the compiler."""
    outer, inner = ({key_of(own): own for own in side} for side in (caller, callee))
    differing = []
    for key in {**inner, **outer}:
        source = source_of(key) if outer.get(key) != inner.get(key) else None
        if source is None or (key.startswith("no-builtin") and "no-builtins" in outer):
            continue
        if source.match is Match.EQUAL or (source.match is Match.IN_CALLER_TOO and key in inner):
            differing.append((outer.get(key), inner.get(key)))
    ours, theirs = ((value_of(side, FEATURES) or "").split(",") for side in (caller, callee))
    missing = tuple(own for own in theirs if own.startswith("+") and own not in ours)
    if not differing and not missing:
        return None
    return Conflict(Culprit.ATTRIBUTES, missing, len(missing), tuple(differing), is_confirmed=False)
