"""The function attributes that a change can name, and which of them exclude each other."""

import difflib
import re
from collections.abc import Sequence

from explorer.model.errors import InputError

_KNOWN = (
    *("alwaysinline", "inlinehint", "noinline", "cold", "hot", "minsize", "optsize", "optnone"),
    *("convergent", "mustprogress", "nobuiltin", "noduplicate", "nofree", "nomerge", "norecurse"),
    *("noreturn", "nosync", "nounwind", "null_pointer_is_valid", "returns_twice", "willreturn"),
    *("sanitize_address", "sanitize_hwaddress", "sanitize_memory", "sanitize_thread", "strictfp"),
    *("safestack", "shadowcallstack", "ssp", "sspreq", "sspstrong", "noimplicitfloat"),
)
_AS_IN_SOURCE = {"always_inline": "alwaysinline", "inline": "inlinehint"}
_STRING = re.compile(r'"([\w.-]+)"(?:="([^"\\]*)")?|([\w.-]+)=([^"\\]*)', re.ASCII)

# LLVM's verifier rejects the other combinations.
_FAMILIES = (
    *(r"sign-return-address(?:-key)?", r"aarch64_pstate_sm_\w+"),
    r"aarch64_(?:\w+_za|\w+_zt0|za_state_agnostic)",
)
_DISPLACES = {
    "alwaysinline": ("noinline", "optnone"),
    "noinline": ("alwaysinline",),
    "optnone": ("alwaysinline", "minsize", "optsize"),
    "minsize": ("optnone",),
    "optsize": ("optnone",),
    "hot": ("cold",),
    "cold": ("hot",),
}


def attribute_of(text: str, *, must_be_known: bool) -> str:
    """An attribute as IR spells it: `inlinehint` stays, and `key=value` becomes `"key"="value"`."""
    name = _AS_IN_SOURCE.get(text, text)
    if (string := _STRING.fullmatch(name)) and name.isascii() and name.isprintable():
        key, value = string[1] or string[3], string[2] or string[4]
        return f'"{key}"="{value}"' if value else f'"{key}"'
    if name in _KNOWN or (not must_be_known and re.fullmatch(r"[\w.-]+", name)):
        return name
    similar = difflib.get_close_matches(name, _KNOWN, n=1)
    raise InputError(
        f"{text!r} is not a function attribute that can be changed",
        next_step=f"Did you mean {similar[0]}?"
        if similar
        else f"Use {', '.join(_KNOWN[:8])} and the like, or KEY=VALUE for a string attribute.",
    )


def family_of(key: str) -> str:
    """A name that is shared by the keys that the verifier allows only together, or only apart."""
    return next((pattern for pattern in _FAMILIES if re.fullmatch(pattern, key)), key)


def key_of(attribute: str) -> str:
    return re.split(r"[=(]", attribute, maxsplit=1)[0].strip('"')


def value_of(attributes: Sequence[str] | None, key: str) -> str | None:
    """The value of the string attribute `key`, or None if it is absent."""
    found = (a.partition("=")[2].strip('"') for a in attributes or () if key_of(a) == key)
    return next(found, None)


def with_attribute(attributes: Sequence[str], added: str) -> tuple[str, ...]:
    if added in attributes:
        return tuple(attributes)
    gone = (key_of(added), *_DISPLACES.get(added, ()))
    kept = (*(attribute for attribute in attributes if key_of(attribute) not in gone), added)
    return with_attribute(kept, "noinline") if added == "optnone" else kept


def without_attribute(attributes: Sequence[str], dropped: str) -> tuple[str, ...]:
    gone = (key_of(dropped), *(["optnone"] if dropped == "noinline" else []))
    return tuple(attribute for attribute in attributes if key_of(attribute) not in gone)
