"""Finds the inliner among an MLIR tool's flags, and sets its options."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from explorer.model.errors import InputError
from explorer.model.observed.mlir_inliner import ALWAYS

MARKER = "snapshot-op-locations"
"""A pass that prints any op, and is in IREE's tool too. All that it changes is to add to each
location. The flags that print IR would write it a word at a time, which is ten times as slow."""

_TO_STDOUT = "filename=- tag=t"
# Before this version the pass has no such options, and follows the tool's flags.
_OWN_FORM_SINCE, _OWN_FORM = 20, " print-debuginfo print-op-generic print-local-scope"
_THRESHOLD, _DEFAULT, _BY_OP = "inlining-threshold", "default-pipeline", "op-pipelines"
_UNSIGNED_ALWAYS = 2**32 - 1
_DEFAULT_ROUNDS = 4
_FLAG = re.compile(r"--?inline(?:=(.*))?", re.DOTALL)
_PIPELINE = re.compile(r"--?(?:pass-pipeline|p)=")
_IN_PIPELINE = re.compile(r"(?<=[(,=])\s*inline\s*(?=[{,)]|$)")
_FOR_PARSING = re.compile(
    r"--?(?:allow-unregistered-dialect|load-dialect-plugin|irdl-file|no-implicit-module)\b"
)
_FOR_OUTPUT = re.compile(r"--?(?:o=|mlir-(?:print|pretty|elide)-|emit-bytecode|dump-pass-pipeline)")
_TAKES_VALUE = re.compile(r"--?(?:o|p|pass-pipeline|load-(?:dialect|pass)-plugin|irdl-file)")
_UNSUPPORTED = re.compile(r"--?(?:split-input-file|verify-diagnostics|run-reproducer)\b")


@dataclass(frozen=True)
class InlinerFlags:
    """An MLIR tool's flags, split around the inliner's options so that those can be changed."""

    earlier: tuple[str, ...]
    opening: str
    options: dict[str, str]
    closing: str
    later: tuple[str, ...]

    @property
    def limit(self) -> int:
        limit = self._number(_THRESHOLD, _UNSIGNED_ALWAYS)
        return ALWAYS if limit == _UNSIGNED_ALWAYS else limit

    @property
    def rounds(self) -> int:
        return max(self._number("max-iterations", _DEFAULT_ROUNDS), 1)

    @property
    def for_parsing(self) -> list[str]:
        return [flag for flag in (*self.earlier, *self.later) if _FOR_PARSING.match(flag)]

    @property
    def words(self) -> tuple[str, ...]:
        options = " ".join(f"{key}={value}" for key, value in self.options.items())
        own = self.opening + options + self.closing
        return (*self.earlier, own if options or self.closing else "--inline", *self.later)

    def with_limit(self, limit: int) -> "InlinerFlags":
        value = _UNSIGNED_ALWAYS if limit == ALWAYS else limit
        return replace(self, options=self.options | {_THRESHOLD: str(value)})

    def with_markers(self, major: int) -> "InlinerFlags":
        """These flags, with the MARKER pass around the inliner and each round's simplification."""
        options = _TO_STDOUT + _OWN_FORM * (major >= _OWN_FORM_SINCE)
        marker = f"{MARKER}{{{options}}}"

        def around(pipeline: str) -> str:
            return ",".join((marker, *_split(_unwrapped(pipeline), ","), marker))

        marked = {_DEFAULT: f"{{{around(self.options.get(_DEFAULT, 'canonicalize'))}}}"}
        if by_op := _unwrapped(self.options.get(_BY_OP, "")):
            parts = (_unwrapped(part).partition("(") for part in _split(by_op, ","))
            pipelines = (f"{op}({around(rest.removesuffix(')'))})" for op, _, rest in parts)
            marked[_BY_OP] = ",".join(pipelines)
        own = replace(self, options=self.options | marked)
        if not self.closing:
            flag = f"--{MARKER}={options}"
            return replace(own, earlier=(*self.earlier, flag), later=(flag, *self.later))
        opening = f"{self.opening.removesuffix('inline{')}{marker},inline{{"
        return replace(own, opening=opening, closing=f"}},{marker}{self.closing[1:]}")

    def _number(self, key: str, default: int) -> int:
        text = _unwrapped(self.options.get(key, str(default)))
        if not re.fullmatch(r"0|[1-9][0-9]{0,9}", text) or int(text) > _UNSIGNED_ALWAYS:
            always = f" For always, that is {_UNSIGNED_ALWAYS}, or --with threshold=-1."
            raise InputError(
                f"the option {key} does not take {text!r}",
                place="--inline",
                next_step="Give an unsigned decimal number." + always * (key == _THRESHOLD),
            )
        return int(text)


def inliner_flags(given: Sequence[str]) -> InlinerFlags:
    """Finds the one inliner in the flags. Without it or a pipeline, `--inline` is appended."""
    flags = [flag for flag in _with_values_attached(given) if not _FOR_OUTPUT.match(flag)]
    for flag in flags:
        if _UNSUPPORTED.match(flag):
            raise InputError(
                "one module and one pipeline are followed at a time",
                place=flag,
                next_step="Leave this flag out, and give each module a file of its own.",
            )
    if not any(_FLAG.fullmatch(flag) or _PIPELINE.match(flag) for flag in flags):
        flags.append("--inline")
    found = [
        InlinerFlags(tuple(flags[:at]), opening, _options(options), closing, tuple(flags[at + 1 :]))
        for at, flag in enumerate(flags)
        for opening, options, closing in _inliners(flag)
    ]
    if len(found) != 1:
        raise InputError(
            f"these flags run the inliner {len(found)} times, and one run is explained",
            place=" ".join(flags),
            next_step="Name `inline` once. For a later run, give the IR that comes into it.",
        )
    return found[0]


def _with_values_attached(flags: Sequence[str]) -> Iterator[str]:
    words = iter(flags)
    for word in words:
        yield f"{word}={next(words, '')}" if _TAKES_VALUE.fullmatch(word) else word


def _inliners(flag: str) -> Iterator[tuple[str, str, str]]:
    if plain := _FLAG.fullmatch(flag):
        yield "--inline=", _unwrapped(plain[1] or ""), ""
    elif _PIPELINE.match(flag):
        for match in _IN_PIPELINE.finditer(flag):
            rest = flag[match.end() :]
            options = _split(rest, ",)")[0] if rest.startswith("{") else ""
            yield (
                flag[: match.end()].rstrip() + "{",
                _unwrapped(options),
                "}" + rest[len(options) :],
            )


def _options(text: str) -> dict[str, str]:
    options: dict[str, str] = {}
    for key, _, value in (word.partition("=") for word in _split(text, " \t\n")):
        is_more = key == _BY_OP and key in options
        options[key] = f"{_unwrapped(options[key])},{_unwrapped(value)}" if is_more else value
    return options


def _split(text: str, separators: str) -> list[str]:
    """Splits the text at the separators that are outside brackets and quotes."""
    parts, depth, quote = [""], 0, ""
    for character in text:
        if not depth and not quote and character in separators:
            parts.append("")
            continue
        parts[-1] += character
        if character in "'\"" and quote in ("", character):
            quote = "" if quote else character
        elif not quote:
            depth += (character in "({") - (character in ")}")
    return [part for part in parts if part]


def _unwrapped(value: str) -> str:
    value = value.strip()
    return value[1:-1] if value[:1] + value[-1:] in ("{}", "''", '""') else value
