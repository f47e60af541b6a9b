"""The changes to a build that `--with` takes, and their parser."""

import difflib
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple, Self, TypeVar

from explorer.model.attributes import attribute_of
from explorer.model.errors import InputError
from explorer.model.unified_diff import Hunk, applied, as_bytes, as_text, read_diff, whole_file

_LARGEST_PATCH = 16 << 20
_NAMED_PATCHES: dict[str, str] = {}
"""The diffs of fixes, by a name that fits in a prompt and holds their digest."""
SITE_PLACE = re.compile(r"(.+?):(\d{1,10})(?::(\d{1,10}))?")
SITE_ID = re.compile(r"[a-z2-7]{8}(?:[a-z2-7]{8})?")


@dataclass(frozen=True)
class Change:
    """One `KEY=VALUE` of `--with`. Each subclass declares its key and the form of its value."""

    value: str

    KEY: ClassVar[str]
    FORM: ClassVar[str]
    PATTERN: ClassVar[str] = r".+"

    def __post_init__(self) -> None:
        if not re.fullmatch(self.PATTERN, self.value, re.ASCII):
            raise InputError(
                f"{str(self)!r} is not a change", next_step=f"Write {self.KEY}={self.FORM}."
            )

    def __str__(self) -> str:
        return f"{self.KEY}={self.value}"


class SetThreshold(Change):
    KEY, FORM, PATTERN = "threshold", "N, a whole number below a million", r"-?\d{1,6}"


class SetFlag(Change):
    KEY, FORM, PATTERN = "flag", "-some-llvm-option=VALUE", r"--?\w.*"


class SetLoader(Change):
    KEY, FORM, PATTERN = "loader", "preinlined or loader=heuristic", r"preinlined|heuristic"


class SetPolicy(Change):
    KEY, FORM = "policy", "multiply:K, policy=add:K or policy=absolute:N"
    PATTERN = r"multiply:[1-9]\d{0,2}|(?:add|absolute):\d{1,6}"


class FrontEndChange(Change):
    """A setting that the front end sees too."""


class SetLevel(FrontEndChange):
    KEY, FORM, PATTERN = "level", "0, 1, 2, 3, s or z", r"-?O?[0-3sz]"


class SetLlvm(FrontEndChange):
    KEY, FORM = "llvm", "embedded, a major version or a path"


class SetLto(FrontEndChange):
    KEY, FORM, PATTERN = "lto", "off, lto=thin or lto=full", r"off|thin|full"


class AddCompilerFlag(FrontEndChange):
    KEY, FORM, PATTERN = "cflag", "-fsome-clang-flag", r"-.+"


@dataclass(frozen=True)
class ApplyPatch(FrontEndChange):
    """A unified diff, which is compiled from private copies of its files."""

    hunks: tuple[Hunk, ...] = field(default=(), repr=False)
    digest: str = ""

    KEY, FORM, PATTERN = "patch", "FILE, a unified diff", r"(?s).+"

    @classmethod
    def of(cls, diff: str, name: str | None = None) -> Self:
        """A patch that is in no file gets a name such as `lgc.c@3fa9c1`, which `parse` knows."""
        hunks = read_diff(diff, name or cls.KEY)
        digest = hashlib.blake2b(as_bytes(repr(hunks))).hexdigest()
        if name:
            return cls(name, hunks, digest)
        name = f"{hunks[0].file.name}@{digest[:6]}"
        _NAMED_PATCHES[name] = diff
        return cls(name, hunks, digest)

    @classmethod
    def replacing(cls, file: Path, old: bytes, new: bytes) -> Self:
        """The patch from one text of a file to another, without the work of finding a diff."""
        return cls(file.name, (whole_file(file, old, new),), hashlib.blake2b(new).hexdigest())

    @classmethod
    def parse(cls, value: str) -> Self:
        """From a file's name, a name that `of` gave, or the diff's own text."""
        if value in _NAMED_PATCHES or "\n" in value:
            return cls.of(_NAMED_PATCHES.get(value, value))
        try:
            with Path(cls(value).value).open("rb") as file:
                diff = file.read(_LARGEST_PATCH + 1)
        except (OSError, ValueError) as error:
            message = f"the patch cannot be read: {getattr(error, 'strerror', error)}"
            raise InputError(message, place=value, next_step="Check its name.") from None
        if len(diff) > _LARGEST_PATCH:
            step = "Apply it to a copy of the source, and compare the builds with `diff`."
            raise InputError("the patch is over 16 MiB", place=value, next_step=step)
        return cls.of(as_text(diff.removeprefix(b"\xef\xbb\xbf")), value)

    @property
    def is_in_a_file(self) -> bool:
        return self.value not in _NAMED_PATCHES

    @property
    def files(self) -> set[Path]:
        return {hunk.file for hunk in self.hunks}

    def touches(self, files: Iterable[Path]) -> bool:
        return any(self.reached(files))

    def require_among(self, files: Iterable[Path]) -> None:
        if not self.touches(files):
            raise InputError(
                f"no unit is compiled from {min(self.files)}",
                place=str(self),
                next_step="A patch needs source, and its paths start from the working folder.",
            )

    def reached(self, files: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
        """Those of the files that it changes, each with its real path."""
        own = self.files
        names = {file.name for file in own}
        for file in files:
            may_be = file.name in names or os.path.islink(file)  # noqa: PTH114 (it never raises)
            if may_be and (real := Path(os.path.realpath(file))) in own:
                yield file, real

    def applied_to(self, file: Path, text: bytes) -> bytes:
        return applied(text, [hunk for hunk in self.hunks if hunk.file == file], self.value)


class SetImportLimit(Change):
    KEY, FORM, PATTERN = "import-limit", "N, in instructions", r"\d{1,7}"


OF_A_LINK = (SetLto, SetImportLimit)
"""The changes that mean nothing without a program's link."""


class SetTarget(FrontEndChange):
    KEY, FORM, PATTERN = "target", "TRIPLE or target=TRIPLE:CPU", r"[\w.-]+(?::[\w.+:-]+)?"


class SetProcessor(FrontEndChange):
    KEY, FORM, PATTERN = "processor", "NAME, such as gfx90a or sm_80", r"\w[\w:+-]*"


class EditIr(Change):
    """An edit that names its target, and so reaches only the units that have that."""


class EditFunction(EditIr):
    """`FUNCTION:DETAIL`, split at the last colon, since a function's name may have others."""

    PATTERN = r".*[^:]:[^:]+"

    @property
    def function(self) -> str:
        return self.value.rpartition(":")[0]

    @property
    def detail(self) -> str:
        return self.value.rpartition(":")[2]

    @property
    def needs_body(self) -> bool:
        """Whether it changes nothing in a unit that only declares the function."""
        return False


class EditAttribute(EditFunction):
    FORM = "FUNCTION:ATTRIBUTE"

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.attribute

    @property
    def attribute(self) -> str:
        """The attribute as IR spells it."""
        return attribute_of(self.detail, must_be_known=isinstance(self, AddAttribute))

    @property
    def needs_body(self) -> bool:
        return self.attribute in ("inlinehint", "alwaysinline", "noinline", "optnone", "minsize")


class AddAttribute(EditAttribute):
    KEY = "add"


class DropAttribute(EditAttribute):
    KEY = "drop"


class AddFeature(EditFunction):
    KEY, FORM = "feature", "FUNCTION:+avx2, with a + or - before each feature"
    PATTERN = r".*[^:]:[+-][\w.-]+(?:,[+-][\w.-]+)*"


class SetLinkage(EditFunction):
    KEY, FORM = "linkage", "FUNCTION:internal, or external, linkonce_odr, weak_odr or weak"
    PATTERN = r".*[^:]:(?:internal|external|linkonce_odr|weak_odr|weak)"

    @property
    def needs_body(self) -> bool:
        return True


class EditCall(EditIr):
    FORM = "SITE: an id that `sites` lists, FILE:LINE or FILE:LINE:COLUMN"
    PATTERN = f"{SITE_ID.pattern}|{SITE_PLACE.pattern}"


class Force(EditCall):
    KEY = "force"


class Forbid(EditCall):
    KEY = "forbid"


class MakeLikely(EditCall):
    KEY = "likely"


KINDS: dict[str, type[Change]] = {
    kind.KEY: kind
    for kind in (
        *(SetThreshold, SetLevel, SetLlvm, SetTarget, SetFlag),
        *(AddAttribute, DropAttribute, AddFeature, SetLinkage),
        *(Force, Forbid, MakeLikely, SetPolicy, SetProcessor, SetLoader),
        *(SetLto, SetImportLimit, AddCompilerFlag, ApplyPatch),
    )
}


@dataclass(frozen=True)
class Edit:
    """A change to IR, with what its names stand for in one unit."""

    change: EditFunction | EditCall
    symbols: tuple[str, ...] = ()
    calls: tuple[int, ...] = ()


class Lift(NamedTuple):
    """A change that ends a conflict of attributes. One that edits a function edits the caller."""

    kind: type[Change]
    detail: str

    @classmethod
    def parse(cls, stored: str) -> "Lift":
        """From the `lifts` column, which has `KEY=DETAIL` without the caller's name."""
        key, _, detail = stored.partition("=")
        return cls(KINDS[key], detail)


BLOCK_LIMIT_LIFT = Lift(SetFlag, "-amdgpu-inline-max-bb=1000000")

Kind = TypeVar("Kind", bound=Change)


def last_of(kind: type[Kind], changes: Sequence[Change]) -> Kind | None:
    return next((change for change in reversed(changes) if isinstance(change, kind)), None)


def settings_among(texts: Sequence[str]) -> tuple[str, ...]:
    """The changes that are flags of a build, and not edits of IR."""
    return tuple(text for text in texts if not issubclass(KINDS[text.partition("=")[0]], EditIr))


def parse_changes(texts: str | Sequence[str]) -> tuple[Change, ...]:
    return tuple(map(_parse, [texts] if isinstance(texts, str) else map(str, texts)))


def _parse(text: str) -> Change:
    key, _, value = text.strip().partition("=")
    if key == ApplyPatch.KEY:
        return ApplyPatch.parse(text.partition("=")[2])
    if key not in KINDS:
        similar = difflib.get_close_matches(key, KINDS, n=1)
        raise InputError(
            f"{text!r} is not a change",
            next_step=f"Did you mean {similar[0]}={KINDS[similar[0]].FORM}?"
            if similar
            else f"Write KEY=VALUE, as in threshold=500. The keys: {', '.join(KINDS)}.",
        )
    return KINDS[key](value)
