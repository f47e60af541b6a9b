"""Tells the standard library's own calls from those of the user and of other libraries."""

import re
from collections.abc import Callable

import polars as pl

from explorer.analysis.names.symbols import name_of
from explorer.model.records import Unjudged

_C_HEADERS = (
    "assert|byteswap|complex|ctype|errno|fenv|inttypes|math|stdatomic|stdbit|stdio|stdlib|string"
    "|strings|time|unistd|wchar|wctype"
)
_LIBRARY_FILE = re.compile(
    r"/include/(?:[^/]+/)?c\+\+/|/libcxx(?:abi)?/include/|/MSVC/[^/]+/include/|/Windows Kits/"
    r"|/lib/clang/[^/]+/include/|/ziglang/lib/(?:include|libc)/"
    rf"|/usr/include/(?:[^/]+-linux-[^/]+/)?(?:bits/|(?:{_C_HEADERS})\.h$)"
    r"|/(?:usr/local|usr/lib|opt)/(?:cuda|rocm)[\d.-]*/|/cuda[-/]v?\d[\d.]*/include/"
    r"|/nvidia/cu\w+/include/|/targets/\w+-linux/include/|/include/hip/(?:amd_detail/|hip_\w+\.h$)"
    r"|/usr/include/(?:(?:cub|thrust|cuda|crt|cooperative_groups)/|(?:cuda|sm_\d+|device)_\w+\.h)"
    r"|/rustc/[0-9a-f]+/|/rust/deps/|/library/(?:core|alloc|std|stdarch|portable-simd)/.*\.rs$",
    re.IGNORECASE,
)
_LIBRARY_SYMBOL = re.compile(
    r"_?_ZZ?N?[rVKRO]*(?:S[tabsiod]|9__gnu_cxx|10__cxxabiv1)|_?_Z(?:n[wa]|d[la])"
    r"|\?[^(]*?@std@@[A-Z]|\?\?(?:[23]|_[UV])@"
    r"|_ZN\d+_\$LT\$(?:core|alloc|std)\.\.|_ZN(?:4core|5alloc|3std)\d.*17h[0-9a-f]{16}E"
    r"|__(?:nv|ocml|ockl|internal)_|_ZZ?NK?(?:3cub|6thrust|4cuda|18cooperative_groups)"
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
    """For each site, whether the standard library calls itself and not the user's code."""
    placed = functions.select("symbol", "file").drop_nulls().unique("symbol", keep="last")

    def home_of(name: str) -> pl.Expr:
        return pl.col(name).replace_strict(placed["symbol"], placed["file"], default=None)

    rows = sites.select(
        *("function", "callee", "reason"),
        home=pl.coalesce(home_of("function"), "file"),
        callee_home=home_of("callee"),
        defined=pl.col("callee").is_in(functions.filter("defined")["symbol"].implode()),
    )
    rows = rows.with_columns(own=_in_library(rows["function"], rows["home"]))
    bodiless = rows.filter("own", ~pl.col("defined"))["callee"].unique()
    external = {
        callee: not callee.startswith(_MANGLED) or is_prebuilt(callee)
        for callee in bodiless
        if not name_of(callee).is_rust
    }
    to_library = (
        # A pointer may well lead to the user's code.
        pl.when(pl.col("callee").is_null())
        .then(pl.col("reason").ne_missing(Unjudged.INDIRECT.value))
        .otherwise(
            pl.col("callee")
            .replace_strict(external, default=None, return_dtype=pl.Boolean)
            .fill_null(_in_library(rows["callee"], rows["callee_home"]))
        )
    )
    return rows.select(library=pl.col("own") & to_library).to_series()


def _in_library(symbols: pl.Series, files: pl.Series) -> pl.Series:
    """`in_library` for columns: asked once for each file, and each symbol that this leaves open."""

    def answers(
        values: pl.Series, asked: pl.Series, ask: Callable[[str], bool | None]
    ) -> pl.Series:
        known = {value: ask(value) for value in asked.drop_nulls().unique()}
        return values.replace_strict(known, default=None, return_dtype=pl.Boolean)

    by_file = answers(files, files, _is_library_file)
    by_symbol = answers(symbols, symbols.filter(by_file.is_null()), _is_library_symbol)
    return by_file.fill_null(by_symbol)


def is_prebuilt(symbol: str) -> bool:
    """Whether a function without a body is the C or C++ library's, which LTO does not reach."""
    name = name_of(symbol)
    if name.is_rust or _TEMPLATE_OF_ANOTHER_TYPE.match(name.full):
        return False
    return _C_FUNCTION.fullmatch(symbol) is not None or in_library(symbol, None)


def in_library(symbol: str, file: str | None) -> bool:
    """Whether a function is the standard library's: by its file if known, else by its symbol.
    So a user's `std::hash<Key>` stays the user's."""
    by_file = _is_library_file(file or "")
    return _is_library_symbol(symbol) if by_file is None else by_file


def _is_library_file(file: str) -> bool | None:
    if not file or file.endswith(".ll"):
        return None
    return _LIBRARY_FILE.search("/" + file.replace("\\", "/")) is not None


def _is_library_symbol(symbol: str) -> bool:
    if crate := _FIRST_RUST_CRATE.match(symbol):
        return crate[1].startswith(("4core", "5alloc", "3std", "7___rustc"))
    return _LIBRARY_SYMBOL.match(symbol) is not None
