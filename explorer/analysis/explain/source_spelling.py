"""How C, C++ and Rust source spell the attributes, linkages and flags that advice names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from explorer.analysis.names.symbols import name_of
from explorer.model.records import Decision

_CLANG_LTO = {
    "thin": "Compile and link everything with `-flto=thin`.",
    "full": "Compile and link everything with `-flto`, which is full LTO.",
}
_CLANG_LTO_FLAGS = {"off": "-fno-lto", "thin": "-flto=thin", "full": "-flto"}
_RUSTC_LTO_FLAGS = {"off": "-C lto=off", "thin": "-C lto=thin", "full": "-C lto=fat"}
_CARGO_LTO = {
    "thin": 'Set `lto = "thin"` in the profile, in Cargo.toml.',
    "full": 'Set `lto = "fat"` in the profile, in Cargo.toml.',
}


@dataclass(frozen=True)
class Spelling:
    inline: str = "`inline`"
    always: str = "`always_inline`"
    never: str = "`noinline`"
    cold: str = "`cold`"
    if_shared: str = ""
    """What an inline hint needs besides, on a function that other files call."""
    private: str = ""
    """How to give a function internal linkage."""
    public: str = "drop `static` from it"
    inline_linkage: str | None = None
    """What an external function's linkage becomes along with an inline hint."""
    likely: str = "`__builtin_expect`"
    llvm_option: str = "-mllvm "
    link_option: str = "-Wl,-mllvm,"
    level_option: str = "-O"
    lto_flags: Mapping[str, str] = field(default_factory=lambda: _CLANG_LTO_FLAGS)
    to_link: str = "Link with `%s`."
    with_lto: Mapping[str, str] = field(default_factory=lambda: _CLANG_LTO)
    across: str = "define it in a header or build with LTO (-flto=thin)"
    """How to bring a function's body into another unit."""
    share: str = "define it in a header"
    """The same without LTO."""
    level_2: str = "Build this file with `-O2`."
    target: str = '`__attribute__((target("%s")))`'
    marks_calls: bool = True
    """Whether the language allows an attribute on a statement, and so on one call."""
    language: str = "C"
    least_size: str = "`minsize` or -Oz"

    def option_flags(self, llvm_option: str, *, has_link: bool) -> list[str]:
        """The build's flags that give LLVM this option. With LTO, the linker's are among them."""
        starts = dict.fromkeys((self.llvm_option, self.link_option)[: 1 + has_link])
        return [word for start in starts for word in (start + llvm_option).split()]

    def features(self, listed: str, triple: str) -> str:
        """A feature list such as `+a,+b`, spelled as the `target` attribute takes it."""
        if self.marks_calls and triple.startswith("riscv"):
            return f"arch={listed}"
        return listed.replace("+", "")


_C = Spelling(if_shared=" (`extern inline` if other files call it)", private="make it `static`")
_CXX = replace(
    _C,
    if_shared=" (in a header if other files call it)",
    private="move it to an unnamed namespace",
    public="drop `static` from it, or move it out of its unnamed namespace",
    inline_linkage="linkonce_odr",
    likely="`[[likely]]`",
    language="C++",
)
_RUST = Spelling(
    *("`#[inline]`", "`#[inline(always)]`", "`#[inline(never)]`", "`#[cold]`"),
    inline_linkage="internal",
    public="export it from the crate",
    likely="a `#[cold]` call on the other path",
    llvm_option="-C llvm-args=",
    link_option="-C llvm-args=",
    level_option="-C opt-level=",
    lto_flags=_RUSTC_LTO_FLAGS,
    to_link="Add `%s` to the rustflags.",
    with_lto=_CARGO_LTO,
    across='mark it `#[inline]`, or set `lto = "thin"` in Cargo\'s profile',
    share="mark it `#[inline]`",
    level_2="Set `opt-level = 2` in the profile, in Cargo.toml.",
    target='`#[target_feature(enable = "%s")]`',
    marks_calls=False,
    language="Rust",
    least_size='`opt-level = "z"`',
)
_LINKAGES = {
    **dict.fromkeys(("linkonce_odr", "weak_odr"), "shared by units"),
    "available_externally": "emitted by another unit",
    "linkonce": "weak",
}
_CXX_FILE = re.compile(r".*\.(?:[ch](?:pp|xx|\+\+)|cc|hh|tcc|cu|cuh|hip)")


def spelling_for(decision: Decision) -> Spelling:
    names = [name_of(symbol) for symbol in (decision.caller, decision.callee or "")]
    if any(name.is_rust for name in names) or (decision.file or "").endswith(".rs"):
        return _RUST
    if (decision.file or "").endswith((".c", ".cl")):  # `overloadable` mangles names in C too.
        return _C
    is_mangled = any(name.full != name.symbol for name in names)
    return _CXX if is_mangled or _CXX_FILE.fullmatch(decision.file or "") else _C


def flag_spelling(*, is_rust: bool) -> Spelling:
    """For a whole build's flags, which C and C++ share."""
    return _RUST if is_rust else _C


def traits(linkage: str | None, attributes: Sequence[str], words: Spelling) -> list[str]:
    """A function's linkage, and the attributes that bear on inlining, as the source has them."""
    linkages = {"internal": "static", "private": "static", **_LINKAGES}
    if words.language == "Rust":  # rustc picks a linkage by codegen unit, whatever `pub` says.
        linkage = None
    spelled = {
        "alwaysinline": words.always,
        "inlinehint": words.inline,
        "noinline": words.never,
        "cold": words.cold,
        "optnone": "optnone",
        "minsize": "minsize",
    }
    marks = (text.strip("`") for name, text in spelled.items() if name in attributes)
    return [*filter(None, [linkages.get(linkage or "", linkage)]), *marks]
