"""`Editor`: collects edits to a module's text, and alone numbers new nodes and attribute groups."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from explorer.ir.assembly import Assembly
from explorer.ir.edits.branch_weights import weighted_branches
from explorer.ir.lexer import Replacement, quote, spliced
from explorer.ir.module import Module
from explorer.ir.records import LOCAL_LINKAGES, Function
from explorer.ir.syntax import attribute_span, linkage_span

_COLUMN = re.compile(r"column: \d+, ")
_GCOV = re.compile(r"\n!llvm\.gcov = (.*)")
_LAST_GROUP = re.compile(r"\nattributes #(\d+)")
_SUBPROGRAM = re.compile(r"\n!(\d+) = distinct !DISubprogram\((?!.*linkageName: )")
_USE_ORDER = re.compile(r"\n+; uselistorder directives|\n *uselistorder.*")


class Editor:
    """Calls go by their index in `module.calls`. A later edit of a thing replaces an earlier."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.functions = dict(module.functions)
        self.calls = list(module.calls)
        """Both with the attributes and linkages that have been set."""
        self._text = module._text
        self._replacements: dict[tuple[int, int], str] = {}
        self._attachments: dict[int, str] = {}
        """By a call's end, where they must follow a new reference to an attribute group."""
        self._appended: list[str] = []
        self._next_node = max(map(int, module.debug.nodes), default=-1) + 1
        self._groups: dict[tuple[str, ...], int] = {}
        last = _LAST_GROUP.match(self._text, max(self._text.rfind("\nattributes #"), 0))
        self._first_group = int(last[1]) + 1 if last else 0
        self._stand_ins: dict[str, str] = {}
        self._changes_uses = False

    def edited_index(self) -> Module:
        """The module with the attributes and linkages as they now are, but its text as it was."""
        return replace(self.module, functions=dict(self.functions), calls=list(self.calls))

    def assembly(self) -> Assembly:
        replacements = [Replacement(*span, new) for span, new in self._replacements.items()]
        replacements += (Replacement(at, at, new) for at, new in self._attachments.items())
        text = spliced(self._text, replacements) + "".join(self._appended)
        # The directives count each value's uses, so none outlasts an edit that adds or removes one.
        return Assembly(_USE_ORDER.sub("", text) if self._changes_uses else text)

    def set_attributes(self, symbol: str, attributes: Sequence[str]) -> None:
        function = self.functions[symbol]
        if tuple(attributes) != function.attributes:
            self.functions[symbol] = replace(function, attributes=tuple(attributes))
            self._regroup(function.header, tuple(attributes))

    def set_call_attributes(self, index: int, attributes: Sequence[str]) -> None:
        call = self.calls[index]
        if tuple(attributes) != call.attributes:
            self.calls[index] = replace(call, attributes=tuple(attributes))
            self._regroup(call.span, tuple(attributes))

    def set_linkage(self, symbol: str, linkage: str, *, dso_local: bool = True) -> None:
        """Gives a definition this linkage, and the default visibility."""
        function = self.functions[symbol]
        words = ("dso_local",) if dso_local and linkage not in LOCAL_LINKAGES else ()
        self.functions[symbol] = replace(
            function, linkage=linkage, keywords=(*words, *function.keywords)
        )
        span = linkage_span(self._text, function.header[0])
        self._replacements[span] = " ".join((linkage, *words, ""))

    def make_likely(self, index: int) -> bool:
        """Weights the branches that lead to a call. False if no branch decides whether it runs."""
        found = list(weighted_branches(self.module, self.module.calls[index]))
        self._replacements.update(((start, end), new) for start, end, new in found)
        return bool(found)

    def set_column(self, index: int, column: int) -> None:
        """Gives a call a copy of its debug location, with another column."""
        call = self.module.calls[index]
        original = _COLUMN.sub("", self.module.debug.nodes[call.debug_node or ""], 1)
        node = self._node(original.replace("(", f"(column: {column}, ", 1))
        reference = f"!dbg !{call.debug_node}"
        start = self._text.rindex(reference, *call.span)
        self._replacements[start, start + len(reference)] = f"!dbg !{node}"

    def add_subprogram(self, symbol: str, file: str, line: int) -> str:
        """Gives a definition without debug info just enough to hold locations. Returns the node."""
        if file not in self._stand_ins:
            self._stand_ins[file] = self._new_compile_unit(file)
        node = self._node(
            f"distinct !DISubprogram(name: {quote(symbol)}, line: {line}, "
            f"spFlags: DISPFlagDefinition, {self._stand_ins[file]})"
        )
        brace = self.functions[symbol].header[1] - 1
        self._replacements[brace, brace] = f"!dbg !{node} "
        return node

    def add_location(self, index: int, subprogram: str, line: int, column: int) -> str:
        """Gives a location to a call that has none. Returns the node."""
        node = self._node(f"!DILocation(line: {line}, column: {column}, scope: !{subprogram})")
        self._attachments[self.calls[index].span[1]] = f", !dbg !{node}"
        return node

    def add_linkage_names(self) -> None:
        """Puts each definition's symbol in its debug info, if it is not there."""
        symbols = {function.subprogram: function.symbol for function in self.module.definitions}
        for found in _SUBPROGRAM.finditer(self._text):
            if found[1] in symbols:
                name = quote(symbols[found[1]])
                self._replacements[found.end(), found.end()] = f"linkageName: {name}, "

    def clear_flag(self, name: str) -> None:
        """Sets a module flag to 0."""
        if found := re.search(rf', !"{re.escape(name)}", i32 (\d+)', self._text):
            self._replacements[found.span(1)] = "0"

    def redirect_coverage_notes(self, path: str) -> None:
        """Names the file that gcov's pass writes, in place of the one that the front end chose."""
        listed = _GCOV.search(self._text)
        for node in re.findall(r"\d+", listed[1]) if listed else ():
            if notes := re.search(rf'\n!{node} = !\{{!("[^"]*"), !"', self._text):
                self._replacements[notes.span(1)] = quote(path)

    def empty_bodies(self, functions: Iterable[Function]) -> None:
        """Leaves each definition with one `unreachable`."""
        for function in functions:
            self.replace_code(function.header[1], function.end, "\n  unreachable")

    def declare(self, function: Function) -> None:
        """Turns a definition into a declaration, with its attributes."""
        start = function.header[0]
        kept = linkage_span(self._text, start)[1], attribute_span(self._text, *function.header)[1]
        header = f"declare {'dso_local ' * function.is_dso_local}{self._text[slice(*kept)]}"
        self.replace_code(start, self._text.index("\n}", function.end) + len("\n}"), header)

    def replace_code(self, start: int, end: int, code: str) -> None:
        """For this package's own rewrites, which alone know places in the text."""
        self._replacements[start, end] = code
        self._changes_uses = True

    def append_code(self, code: str) -> None:
        self._appended.append(code)
        self._changes_uses = True

    def _regroup(self, span: tuple[int, int], attributes: tuple[str, ...]) -> None:
        if attributes and attributes not in self._groups:
            self._groups[attributes] = number = self._first_group + len(self._groups)
            self._appended.append(f"attributes #{number} = {{ {' '.join(attributes)} }}\n")
        reference = f" #{self._groups[attributes]}" if attributes else ""
        self._replacements[attribute_span(self._text, *span)] = reference

    def _new_compile_unit(self, name: str) -> str:
        """Returns the fields by which a subprogram refers to it."""
        file = self._node(f'!DIFile(filename: {quote(name)}, directory: "")')
        unit = self._node(
            f"distinct !DICompileUnit(language: DW_LANG_C, file: !{file}, "
            "emissionKind: LineTablesOnly)"
        )
        self._appended.append(f"!llvm.dbg.cu = !{{!{unit}}}\n")
        if not self._stand_ins and not self.module.assembly.has_flag("Debug Info Version"):
            version = self._node('!{i32 2, !"Debug Info Version", i32 3}')
            self._appended.append(f"!llvm.module.flags = !{{!{version}}}\n")
        signature = self._node("!DISubroutineType(types: !{})")
        return f"file: !{file}, type: !{signature}, unit: !{unit}"

    def _node(self, content: str) -> str:
        number = str(self._next_node)
        self._next_node += 1
        self._appended.append(f"!{number} = {content}\n")
        return number
