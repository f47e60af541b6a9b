"""Writes the edits of a function in C, C++, CUDA and HIP: attributes, `inline` and `static`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from explorer.experiments.patches import c_causes
from explorer.experiments.patches.c_heads import Head, attributes_of
from explorer.experiments.patches.c_macros import Specifiers
from explorer.experiments.patches.c_tokens import after_group, with_space, word_at, words
from explorer.experiments.patches.c_unit import CLASS, ClangUnit, Function
from explorer.experiments.patches.own_files import shown
from explorer.experiments.patches.rewrite import NoPatch, OnlyByHand, Rewrite, Splice
from explorer.model import source_edits as edits
from explorer.model.observed.syntax_tree import Declaration

_CONTRADICTED = {
    "always_inline": ("noinline", "optnone"),
    "noinline": ("always_inline",),
    "cold": ("hot",),
    "hot": ("cold",),
}
_MULTIVERSIONING = ("target_clones", "target_version", "cpu_specific", "cpu_dispatch")


def rewrites(unit: ClangUnit, edit: edits.FunctionEdit, *, turns_static: bool) -> list[Rewrite]:
    """The ways to write the edit, the best first. `turns_static` tells of another edit."""
    function = unit.function(edit.symbol)
    function = replace(function, linkage="internal") if turns_static else function
    if function.main.is_implicit:
        return [_declared_first(unit, function, edit)]
    editor = _Editor(unit, function)
    match edit:
        case edits.GiveAttribute():
            return list(editor.give(edit.name, edit.arguments))
        case edits.RemoveAttribute():
            return [editor.remove(edit.name)]
        case edits.AddTargetFeatures():
            return [editor.add_features(edit.features)]
        case edits.MakeInline():
            return [editor.make_inline()]
        case edits.InlineTemplate():
            return [c_causes.inline_template(unit, edit)]
        case edits.StartBodyWith():
            return [c_causes.start_body_with(unit, edit)]
        case edits.RemoveInline():
            return [editor.remove_keyword("inline")]
        case edits.MakeStatic():
            return [editor.make_static()]
        case edits.RemoveStatic():
            return [editor.remove_keyword("static")]
        case edits.PreventInterposition() if editor.has("weak"):
            return [replace(editor.remove("weak"), advice=f"Remove `weak` from {function.name}.")]
        case edits.PreventInterposition():
            advice = (
                f"Give {function.name} hidden visibility, so that the library keeps it private."
            )
            return [replace(own, advice=advice) for own in editor.give("visibility", '"hidden"')]
    raise TypeError(f"no edit of C is known for {edit}")


class _Editor:
    def __init__(self, unit: ClangUnit, function: Function) -> None:
        self._unit, self._function, self._name = unit, function, function.name
        self._declarations = function.declarations
        self._head = self._head_of(function.main)

    def has(self, attribute: str) -> bool:
        return any(attributes_of(own, attribute) for own in self._declarations)

    def give(self, name: str, arguments: str) -> Iterator[Rewrite]:
        """With the project's macro, then plainly. GCC wants `inline` beside `always_inline`."""
        head, main = self._head, self._function.main
        if self.has(name) and not arguments:
            raise NoPatch(f"{self._name} has `{name}` already.")
        removed = [own for other in _CONTRADICTED.get(name, ()) for own in self._removals(other)]
        gcc_objects = name == "noinline" and self._is_inline and not head.is_cxx
        if gcc_objects and not removed and self._function.linkage == "internal":
            yield from self._instead_of_inline()
        if not (arguments or removed):
            macros = head.macros.of_the_project(name)
            ranked = sorted(macros, key=lambda own: (-head.text.count(own.name), -len(own.says)))
            written = (self._with_macro(macro) for macro in ranked)
            if splices := next(filter(None, written), None):
                yield Rewrite(splices, is_for_clang=gcc_objects)
        spelled = head.spelled(name, arguments)
        if main.is_lambda:
            splice = head.after_parameters(spelled)
            # clang wants it before these words, and GCC after them.
            is_for_clang = word_at(head.text, splice.end).text in ("mutable", "constexpr", "static")
            yield Rewrite((splice, *removed), is_for_clang=is_for_clang)
            return
        if name == "always_inline" and not self._is_inline and self._may_be_inline:
            is_msvc = "_MSC_VER" in head.macros
            keyword = self._inline_keyword("__forceinline" if is_msvc else head.inline)
            marks = [] if is_msvc else [head.prefixed(spelled)]
            yield Rewrite((*marks, head.after_storage(keyword), *removed))
        is_for_clang = gcc_objects or (name == "always_inline" and not self._is_inline)
        yield Rewrite((head.prefixed(spelled), *removed), is_for_clang=is_for_clang)

    def _instead_of_inline(self) -> Iterator[Rewrite]:
        """In C, GCC warns of `noinline` beside `inline`, and of an unused `static` without it."""
        head = self._head
        names = ["noinline", *["unused"] * (self._function.main in self._in_headers)]
        spelled = " ".join(map(head.spelled, names)).replace(")) __attribute__((", ", ")
        with suppress(NoPatch):
            gone = self.remove_keyword("inline").splices
            yield Rewrite((head.prefixed(spelled), *gone))

    def remove(self, name: str) -> Rewrite:
        if splices := self._removals(name):
            return Rewrite(tuple(splices))
        raise OnlyByHand(f"{self._name} has no `{name}` in the source.")

    def add_features(self, features: str) -> Rewrite:
        """clang heeds only one `target` attribute, so the features join any that is there."""
        if any(map(self.has, _MULTIVERSIONING)):
            raise NoPatch(f"{self._name} has several versions, so it takes no `target` attribute.")
        splices, merged = [], features
        for declaration in self._declarations:
            for attribute in attributes_of(declaration, "target"):
                head = self._head_of(declaration)
                first = attribute.extent.first
                text = self._unit.files.text(first.used.file)
                name = word_at(text, first.used.offset)
                if word_at(text, name.end).text == "::":
                    name = word_at(text, word_at(text, name.end).end)
                written = text[name.start : after_group(text, name.end, "(")]
                strings = [w for w in words(head.macros.expanded(written)) if w.text[0] == '"']
                had = "".join(word.text[1:-1] for word in strings)
                if had == "default":
                    raise NoPatch(f"{self._name} is the default of several versions.")
                if not had:
                    raise OnlyByHand(f"A macro gives {self._name} its `target` attribute.")
                merged = f"{had}{';' if features.startswith('arch=') else ','}{features}"
                if "arch=" in had and features.startswith("arch="):
                    merged = had.replace("arch=", f"{features},", 1)
                whole = f'target("{merged}")'
                if first.is_from_macro:
                    gone = head.without(attribute)
                    text = f"__attribute__(({whole})) {gone.text}"
                    splices.append(gone._replace(text=text))
                else:
                    span = name.start, name.start + len(written)
                    splices.append(Splice(first.used.file, *span, whole))
        if not splices:
            return next(self.give("target", f'"{features}"'))
        advice = f'Change the attribute of {self._name} to `target("{merged}")`'
        return Rewrite(tuple(splices), f"{advice}, if it runs only where that exists.")

    def make_inline(self) -> Rewrite:
        head, main = self._head, self._function.main
        if main.is_lambda or any(own.is_inline for own in self._declarations):
            raise NoPatch(f"{self._name} is `inline` already.")
        keyword = self._inline_keyword(head.inline)
        rewrite = Rewrite((head.after_storage(keyword),), f"Mark {self._name} `{keyword}`.")
        if not head.is_cxx or self._function.linkage != "external":
            return rewrite
        # C++ emits an inline function only where it is defined and used.
        advice = f"If no other file uses {self._name}, mark it `inline`."
        return replace(
            rewrite, advice=advice, drops_symbol=True, may_break_others=bool(self._in_headers)
        )

    def make_static(self) -> Rewrite:
        main = self._function.main
        if main.kind != "FunctionDecl":
            raise NoPatch(f"{self._name} is a member, which cannot be private to its file alone.")
        if main.at.used.file != self._unit.main_file:
            raise NoPatch(f"{self._name} is defined in a header, for other files to use.")
        splices = [self._deleted(own) for own in self._in_headers]
        for head in (self._head_of(d) for d in self._declarations if d not in self._in_headers):
            extern = next((word for word in head.words if word.text == "extern"), None)
            if not extern and head.declaration.storage == "extern":
                raise NoPatch(f"A macro exports {self._name}, so it is not made `static`.")
            splices.append(head.replaced(extern, "static") if extern else head.prefixed("static"))
        advice = f"If no other file uses {self._name}, make it `static`."
        return Rewrite(
            tuple(splices), advice, drops_symbol=True, may_break_others=bool(self._in_headers)
        )

    def remove_keyword(self, keyword: str) -> Rewrite:
        heads = map(self._head_of, self._declarations)
        splices = tuple(splice for head in heads for splice in head.without_keyword(keyword))
        main = self._function.main
        if not splices or (keyword == "static" and main.kind != "FunctionDecl"):
            raise OnlyByHand(f"{self._name} has no `{keyword}` to remove.")
        is_shared = keyword == "static" or self._function.linkage != "internal"
        if is_shared and main.at.used.file != self._unit.main_file:
            raise NoPatch(
                f"Without `{keyword}`, each file with its header would define {self._name}."
            )
        if keyword == "static" and main.is_inline and not self._head.is_cxx:
            # Plain `inline` would leave no definition.
            splices = tuple(own._replace(text=f"extern {own.text or ''}") for own in splices)
        return Rewrite(splices)

    def _head_of(self, declaration: Declaration) -> Head:
        return Head(self._unit, declaration, self._name)

    def _removals(self, name: str) -> list[Splice]:
        having = (own for own in self._declarations if attributes_of(own, name))
        return [
            head.without(a) for head in map(self._head_of, having) for a in head.attributes(name)
        ]

    @property
    def _in_headers(self) -> list[Declaration]:
        return [own for own in self._declarations if own.at.used.file != self._unit.main_file]

    @property
    def _is_inline(self) -> bool:
        """Whether it says so, or is defined in its class, or is `constexpr`."""
        main = self._function.main
        is_in_class = main.kind != "FunctionDecl" and not any(
            w.text == "::" for w in self._head.words
        )
        is_said = any(own.is_inline for own in self._declarations)
        return is_said or is_in_class or self._head.says("constexpr") or self._head.says("friend")

    @property
    def _may_be_inline(self) -> bool:
        """Whether `inline` leaves every other file with the definition that it had."""
        return not self._head.is_cxx or self._function.linkage in ("internal", "linkonce_odr")

    def _inline_keyword(self, keyword: str) -> str:
        """In C99 a function has no external definition if each declaration says plain `inline`."""
        head, main = self._head, self._function.main
        is_c99 = not head.is_cxx and "__GNUC_GNU_INLINE__" not in head.macros
        is_alone = len(self._declarations) == 1 and main.storage is None
        is_alone &= self._function.linkage != "internal"
        return f"extern {keyword}" if is_c99 and is_alone else keyword

    def _with_macro(self, macro: Specifiers) -> tuple[Splice, ...] | None:
        """The macro in place of the specifiers that it repeats, if it changes nothing else."""
        head, main = self._head, self._function.main
        if main.is_lambda:
            return (head.after_parameters(macro.name),) if len(macro.says) == 1 else None
        repeated = {word: own for word, own in head.specifiers.items() if own.says & macro.says}
        said = {keyword for own in repeated.values() for keyword in own.says}
        if not said <= macro.says or ("static" in macro.says and "static" not in said):
            return None
        if "inline" in macro.says and "inline" not in said:
            is_safe = self._is_inline or self._may_be_inline
            if main.is_inline or not is_safe or self._inline_keyword("") != "":
                return None
        elif "always_inline" in macro.says and not self._is_inline:
            return None
        if not repeated:
            is_standard = head.macros.expanded(macro.name).startswith("[")
            return (head.prefixed(macro.name) if is_standard else head.after_storage(macro.name),)
        first, *rest = repeated
        return (head.replaced(first, macro.name), *(head.replaced(word, "") for word in rest))

    def _deleted(self, prototype: Declaration) -> Splice:
        head = self._head_of(prototype)
        end = word_at(head.text, prototype.extent.last.used.end)
        if prototype.extent.last.is_from_macro:
            end = word_at(head.text, after_group(head.text, prototype.extent.last.used.end, "("))
        start = head.text.rfind("\n", 0, head.start) + 1
        is_alone = re.fullmatch(r"[\w\s]*", head.text[start : head.start])
        if end.text != ";" or not is_alone or any(word.text == "," for word in head.words):
            raise NoPatch(f"{shown(head.file)} declares {self._name} for other files.")
        return Splice(head.file, *with_space(head.text, start, end.end), "")


def _declared_first(unit: ClangUnit, function: Function, edit: edits.FunctionEdit) -> Rewrite:
    """Declares a destructor that the compiler made up, so that it can have an attribute."""
    main = function.main
    unit.require_written(main, function.name)
    if main.kind != "CXXDestructorDecl" or not isinstance(edit, edits.GiveAttribute):
        raise NoPatch(f"The compiler writes {function.name}, so the source has nothing to edit.")
    name = main.name.partition("<")[0]
    classes = (own for own in unit.declarations(name[1:]) if own.kind == CLASS)
    owner = next((own for own in classes if own.at == main.at), None)
    if owner is None or owner.extent.last.is_from_macro:
        raise NoPatch(f"The compiler writes {function.name}, so the source has nothing to edit.")
    head, end = Head(unit, owner, function.name), owner.extent.last.used.offset
    inside = {word.text for word in words(head.text, head.start, end)}
    access = "public: " if inside & {"class", "private", "protected"} else ""
    member = f"{head.spelled(edit.name, edit.arguments)} {name}() = default;"
    line = head.text.rfind("\n", 0, end) + 1
    if head.text[line:end].strip():
        splice = Splice(head.file, end, end, f"{access}{member} ")
    else:
        last = head.text[:line].rstrip().rpartition("\n")[2]
        newline = "\r\n" if head.text.endswith("\r\n", 0, line) else "\n"
        label = f"{head.text[line:end]}public:{newline}" if access else ""
        indent = last[: len(last) - len(last.lstrip())]
        splice = Splice(head.file, line, line, f"{label}{indent}{member}{newline}")
    return Rewrite(
        (splice,),
        f"Declare the destructor first, as `{name}() = default`, and mark it `{edit.name}`.",
        f"{name[1:]} then has no implicit move constructor or move assignment.",
    )
