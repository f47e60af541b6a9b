"""`ClangUnit`: finds a symbol's declarations in the syntax tree of one unit."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from explorer.analysis.explain.source_files import locate
from explorer.analysis.findings import Findings
from explorer.analysis.names.shortening import LAMBDA
from explorer.analysis.names.symbols import name_of
from explorer.engine.backends.interface import ParsesSource
from explorer.engine.trials import open_job
from explorer.experiments.patches.c_macros import Macros
from explorer.experiments.patches.own_files import OwnFiles, shown
from explorer.experiments.patches.rewrite import OnlyByHand
from explorer.model.errors import InputError
from explorer.model.observed.syntax_tree import Declaration, Preprocessing
from explorer.model.settings import silently

CLASS = "CXXRecordDecl"
_IDENTIFIER = re.compile(r"~?[^\W\d][\w$]*")


@dataclass(frozen=True)
class Function:
    """A function as it is written: an instance stands for its template."""

    name: str
    main: Declaration
    """Its definition, or else its first declaration."""
    declarations: tuple[Declaration, ...]
    linkage: str | None


class ClangUnit:
    def __init__(self, findings: Findings, name: str, files: OwnFiles) -> None:
        backend = findings.backend(name)
        assert isinstance(backend, ParsesSource)
        self._findings, self._backend = findings, backend
        self._result, self.name, self.files = findings.results.units[name], name, files
        self.main_file = os.path.realpath(self._result.files[0])
        self.target = findings.units[name].target or ""

    def function(self, symbol: str) -> Function:
        """Raises NoPatch if no declaration is found."""
        name = name_of(symbol).short.partition(".")[0]
        rows = self._findings.functions.filter(unit=self.name, symbol=symbol)
        file, line, linkage = next(rows.select("file", "line", "linkage").iter_rows(), (None,) * 3)
        place = (self.path_of(file), line) if file and line else None
        for wanted in dict.fromkeys(self._filters(symbol, place)):
            known = self.declarations(wanted)
            if main := self._best(known, symbol, place):
                return Function(name, main, _redeclarations(main, known), linkage)
        raise OnlyByHand(f"No declaration of {name} was found in the source.")

    def declarations(self, name: str) -> Sequence[Declaration]:
        with open_job(self._result.request, self._findings.memory, silently) as job:
            return self._backend.declarations(job, name)

    def path_of(self, file: str) -> str:
        """The real path of a file that the debug info names."""
        try:
            return os.path.realpath(locate(self._findings, self.name, file))
        except InputError:  # A prefix map renamed it.
            name = os.sep + os.path.basename(file)  # noqa: PTH119
            alike = {own.file for own in self._preprocessing.stretches if own.file.endswith(name)}
            return alike.pop() if len(alike) == 1 else file

    def macros_at(self, file: str, offset: int) -> Macros:
        return Macros(self._preprocessing, file, self.files.line_at(file, offset))

    def require_own(self, file: str, what: str) -> None:
        self.files.require_own(file, what)
        # A user's file has stretches that count as the system's, where it uses the system's macros.
        own = [
            stretch.is_system for stretch in self._preprocessing.stretches if stretch.file == file
        ]
        self.files.require_own(file, what, is_system=any(own[-1:]) and file != self.main_file)

    def require_written(self, declaration: Declaration, what: str) -> None:
        self.require_own(file := declaration.at.used.file, what)
        if declaration.is_renumbered or not self._preprocessing.macros:  # Or it is preprocessed.
            raise OnlyByHand(f"{what} is in {shown(file)}, which is generated from another file.")

    @cached_property
    def _preprocessing(self) -> Preprocessing:
        with open_job(self._result.request, self._findings.memory, silently) as job:
            return self._backend.preprocessing(job)

    def _filters(self, symbol: str, place: tuple[str, int] | None) -> Iterator[str]:
        """Parts of its qualified name, the narrowest first: each match is dumped with its body."""
        path = [part.partition(".")[0] for part in name_of(symbol).path]
        is_local = LAMBDA in path or symbol.lstrip("_").startswith("ZZ")
        while is_local and path and (LAMBDA in path or not _IDENTIFIER.fullmatch(path[-1])):
            path.pop()
        if path:
            own = re.sub(r"^operator \w.*", "operator ", path[-1])
            if len(path) > 1 and _IDENTIFIER.fullmatch(path[-2]):
                yield f"{path[-2]}::{own}"
            yield f"::{own}" if len(path) > 1 and not is_local else own
            yield own
        # The members of an explicit instantiation are dumped only with their class.
        yield from reversed(path[-3:-1] if is_local else path[-2:-1])
        if place:  # A variable holds the lambda, or an `asm` label renames the function.
            line = self.files.text(place[0]).split("\n", place[1])[place[1] - 1 : place[1]]
            yield from re.findall(r"(\w+)\s*[=(]", "".join(line))[:2]

    def _best(
        self, known: Sequence[Declaration], symbol: str, place: tuple[str, int] | None
    ) -> Declaration | None:
        functions = [own for own in known if own.kind != CLASS]
        # The debug info has the line of the definition. An instance may only have its prototype's.
        there = [
            own
            for own in functions
            if place
            and own.is_definition
            and own.at.used.file == place[0]
            and place[1] in self._lines(own)
        ]
        named = [own for own in functions if own.symbol == symbol] or [
            own for own in functions if own.symbol and _is_variant(own.symbol, symbol)
        ]
        if exact := [own for own in named if own.is_definition]:
            return exact[0]
        last = name_of(symbol).path[-1].partition(".")[0]
        if LAMBDA in last or last.startswith("operator"):
            there = [own for own in there if own.name.startswith("operator")]
        else:
            there = [own for own in there if own.name.partition("<")[0] == last]
        written = {own.at: own for own in reversed(there)}
        if len(written) > 1:  # Overloads on one line, of which some are templates or constructors.
            same = name_of(symbol).full
            alike = [own for own in there if own.symbol and name_of(own.symbol).full == same]
            there = alike or [own for own in there if not own.symbol]
        return next(iter(there or named), None)

    def _lines(self, declaration: Declaration) -> set[int]:
        places = (declaration.at.used, declaration.at.spelled, declaration.extent.first.used)
        file = places[0].file
        return {self.files.line_at(file, own.offset) for own in places if own.file == file}


def _is_variant(one: str, other: str) -> bool:
    """Whether two symbols are of one constructor or destructor."""
    return one[:2] == other[:2] == "_Z" and name_of(one).full == name_of(other).full


def _redeclarations(main: Declaration, known: Sequence[Declaration]) -> tuple[Declaration, ...]:
    by_id = {own.id: own for own in known}

    def first(own: Declaration) -> str:
        while own.previous in by_id:
            own = by_id[own.previous]
        return own.id

    name = main.name.partition("<")[0]  # A template's constructor has its parameters there.
    firsts = {first(o) for o in known if o.at == main.at and o.name.partition("<")[0] == name}
    same = {own.at: own for own in known if first(own) in firsts and not own.is_implicit}
    return tuple((same | {main.at: main}).values())
