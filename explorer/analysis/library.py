"""Tells the standard library's own calls from those of the user and of other libraries."""

import re
from functools import lru_cache

import polars as pl

from explorer.analysis.names import name_of
from explorer.model.records import Unjudged

_C_HEADERS = (
    "assert|byteswap|complex|ctype|errno|fenv|inttypes|math|stdatomic|stdbit|stdio|stdlib|string"
    "|strings|time|unistd|wchar|wctype"
)
_LIBRARY_FILE = re.compile(
    r"/include/(?:[^/]+/)?c\+\+/|/libcxx(?:abi)?/include/|/MSVC/[^/]+/include/|/Windows Kits/"
    r"|/lib/clang/[^/]+/include/|/ziglang/lib/(?:include|libc)/"
    rf"|/usr/include/(?:[^/]+-linux-[^/]+/)?(?:bits/|(?:{_C_HEADERS})\.h$)"
    r"|/rustc/[0-9a-f]+/|/rust/deps/|/library/(?:core|alloc|std|stdarch|portable-simd)/.*\.rs$",
    re.IGNORECASE,
)
_LIBRARY_SYMBOL = re.compile(
    r"_?_ZZ?N?[rVKRO]*(?:S[tabsiod]|9__gnu_cxx|10__cxxabiv1)|_?_Z(?:n[wa]|d[la])"
    r"|\?[^(]*?@std@@[A-Z]|\?\?(?:[23]|_[UV])@"
    r"|_ZN\d+_\$LT\$(?:core|alloc|std)\.\.|_ZN(?:4core|5alloc|3std)\d.*17h[0-9a-f]{16}E"
    r"|__clang_call_terminate$"
)
_FIRST_RUST_CRATE = re.compile(r"_R(?:[A-Z][a-z]?(?:s[0-9a-zA-Z]*_)?)*?C(?:s[0-9a-zA-Z]*_)?(.*)")
_MANGLED = ("_Z", "__Z", "_R", "?")
# The library ships its templates built for characters only. `std::hash<Key>` is the user's.
_TEMPLATE_OF_ANOTHER_TYPE = re.compile(
    r"(?!.*std::(?:i|o|io)stream::)[^<(]*(?<!operator)"
    r"<(?!char|wchar_t|std::char_traits|std::allocator<char)"
)
_C_FUNCTION = re.compile(
    r"_?_(?:kmpc|tgt|cxa|gxx|Unwind|isoc\d+|ctype|errno|assert|stack_chk|dynamic|rust|[a-z]+san)_\w+"
    r"|__\w+_chk"
    r"|(?:m|c|re|aligned_)alloc|free|posix_memalign|mem(?:cpy|move|set|cmp|r?chr)|bcmp"
    r"|(?:str|wcs)(?:n?(?:len|cpy|cat|cmp|dup|casecmp)|r?chr|str|c?spn|pbrk|tok|coll|error|ftime"
    r"|to(?:u?ll?|l?d|f))|v?(?:f|s|sn)?(?:printf|scanf)|f?(?:put|get)[cs]|(?:put|get)char|ungetc"
    r"|f(?:open|close|read|write|flush|seek|tell|eof|error)|perror|ato(?:i|ll?|f)|l{0,2}abs|s?rand"
    r"|(?:quick_|_|at)?exit|abort|getenv|qsort|bsearch|_?(?:sig)?(?:set|long)jmp|time|clock"
    r"|clock_gettime|is(?:alnum|alpha|digit|lower|upper|print|punct|space|xdigit)|to(?:low|upp)er"
    r"|(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|m1)?|log(?:2|10|1p)?|pow|sqrt|cbrt|hypot|ceil|floor"
    r"|trunc|l{0,2}r(?:ound|int)|f(?:abs|mod|min|max|ma)|(?:ld|fr)exp|modf|erfc?|[lt]gamma)[fl]?"
    r"|pthread_\w+|open|close|read|write|lseek|m(?:un)?map"
)


def library_calls(sites: pl.DataFrame, functions: pl.DataFrame) -> pl.Series:
    """True where the library calls itself. Its call to a user's comparator is the user's."""
    homes = dict(functions.drop_nulls("file").select("symbol", "file").iter_rows())
    defined = set(functions.filter("defined")["symbol"])

    def is_own(function: str, callee: str | None, file: str | None, reason: str) -> bool:
        if not in_library(function, homes.get(function, file)):
            return False
        if callee is None:
            return reason != Unjudged.INDIRECT  # A pointer may well lead to the user's code.
        if callee in defined or name_of(callee).is_rust:
            return in_library(callee, homes.get(callee))
        return not callee.startswith(_MANGLED) or is_prebuilt(callee)

    rows = sites.select("function", "callee", "file", "reason").iter_rows()
    return pl.Series("library", [is_own(*row) for row in rows], dtype=pl.Boolean)


def is_prebuilt(symbol: str) -> bool:
    """Whether a function without a body is the C or C++ library's, which LTO does not reach."""
    name = name_of(symbol)
    if name.is_rust or _TEMPLATE_OF_ANOTHER_TYPE.match(name.full):
        return False
    return _C_FUNCTION.fullmatch(symbol) is not None or in_library(symbol, None)


@lru_cache(maxsize=1 << 16)
def in_library(symbol: str, file: str | None) -> bool:
    """The file has the last word, so that a user's `std::hash<Key>` stays the user's."""
    if file and not file.endswith(".ll"):
        return _LIBRARY_FILE.search("/" + file.replace("\\", "/")) is not None
    if crate := _FIRST_RUST_CRATE.match(symbol):
        return crate[1].startswith(("4core", "5alloc", "3std", "7___rustc"))
    return _LIBRARY_SYMBOL.match(symbol) is not None
