"""Splits a compiler's command into options, each with its values and the parser that gets it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

LANGUAGE = re.compile(r"(?:-x|--language[= ]) ?(.+)")
TARGET = re.compile(r"(?:--target=|-target )(.+)")
_VALUE_MAY_BE_A_FLAG = re.compile(
    r"-o|-M[FJQT]|-target-feature|-aux-target-feature"
    r"|-X(?:linker|assembler|analyzer|clangas|flang|arch_.+|cuda-.+|offload-.+|openmp-target.*)"
)


class Parser(StrEnum):
    """Who reads an option. The value is the driver's flag that passes a word on to it."""

    DRIVER = ""
    CC1 = "-Xclang"
    PREPROCESSOR = "-Xpreprocessor"
    LLVM = "-mllvm"


@dataclass(frozen=True)
class Option:
    parser: Parser
    words: tuple[str, ...]

    @property
    def flag(self) -> str:
        return self.words[0]

    @property
    def for_driver(self) -> tuple[str, ...]:
        if self.parser is Parser.DRIVER:
            return self.words
        return tuple(part for word in self.words for part in (self.parser.value, word))

    def __str__(self) -> str:
        return " ".join(self.for_driver)


def options_of(words: Iterable[str], parser: Parser = Parser.DRIVER) -> list[Option]:
    """The options in a command. A word without a dash counts as a value of the option before it."""
    options: list[Option] = []
    for own, word in _for_llvm(_routed(iter(words), parser)):
        last = options[-1] if options and options[-1].parser is own else None
        takes_any = last and len(last.words) == 1 and _VALUE_MAY_BE_A_FLAG.fullmatch(last.flag)
        if last is None or (word.startswith("-") and not takes_any):
            options.append(Option(own, (word,)))
        elif own is Parser.LLVM and "=" not in last.flag:
            options[-1] = Option(own, (f"{last.flag}={word}",))
        else:
            options[-1] = Option(own, (*last.words, word))
    return options


def driver_words(options: Sequence[Option]) -> tuple[str, ...]:
    return tuple(word for option in options for word in option.for_driver)


def _routed(words: Iterator[str], default: Parser) -> Iterator[tuple[Parser, str]]:
    for word in words:
        name, is_joined, value = word.partition("=")
        if default is not Parser.DRIVER:
            yield default, word
        elif name and name in tuple(Parser):
            yield Parser(name), value if is_joined else next(words, "")
        elif word.startswith("-Wp,"):
            yield from ((Parser.PREPROCESSOR, part) for part in word.split(",")[1:])
        else:
            yield default, word


def _for_llvm(routed: Iterator[tuple[Parser, str]]) -> Iterator[tuple[Parser, str]]:
    """The words, with those that cc1 passes on to LLVM marked as LLVM's."""
    for parser, word in routed:
        name, is_joined, value = word.partition("=")
        if parser is not Parser.DRIVER and name == Parser.LLVM:
            yield Parser.LLVM, value if is_joined else next(routed, (parser, ""))[1]
        else:
            yield parser, word


def last_value(pattern: re.Pattern[str], words: Iterable[str]) -> str | None:
    """The pattern's group in the last of the driver's own options that it matches whole."""
    own = (" ".join(o.words[:2]) for o in reversed(options_of(words)) if o.parser is Parser.DRIVER)
    return next((found[1] for found in map(pattern.fullmatch, own) if found), None)
