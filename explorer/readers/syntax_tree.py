"""Reads the declarations in clang's `-ast-dump=json`, and the macros in its `-E -dD`."""

import json
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from explorer.model.observed.syntax_tree import (
    Attribute,
    Declaration,
    Extent,
    Macro,
    Place,
    Preprocessing,
    Statement,
    Stretch,
    Token,
    Variable,
)

_Node = dict[str, Any]

_FUNCTIONS = frozenset(
    (
        "FunctionDecl",
        "CXXMethodDecl",
        "CXXConstructorDecl",
        "CXXDestructorDecl",
        "CXXConversionDecl",
    )
)
_BODIES = ("CompoundStmt", "CXXTryStmt", "CoroutineBodyStmt")
_ENDS_IN_STATEMENT = (
    *("ForStmt", "WhileStmt", "CXXForRangeStmt", "SwitchStmt"),
    *("CaseStmt", "DefaultStmt", "LabelStmt"),
)
_TOP_LEVEL = re.compile(r"^\{", re.MULTILINE)
_DIRECTIVE = re.compile(
    rb'\n#(?: (\d+) "((?:[^"\\\n]|\\.)*)"(.*)|(define|undef) (\w+)(\([^)\n]*\))? ?(.*))'
)


def read_declarations(dump: bytes, folder: Path) -> tuple[Declaration, ...]:
    """Every function and class in the dump. Its paths start from `folder`."""
    real = cache(lambda name: _real(name, folder))
    file = ""

    def with_place(node: _Node) -> _Node:
        nonlocal file
        if "tokLen" in node:  # The file is left out where it is that of the last place.
            file = real(node["file"]) if "file" in node else file
            node["place"] = Place(file, node["offset"], node["tokLen"])
        return node

    text, decoder = dump.decode(errors="replace"), json.JSONDecoder(object_hook=with_place)
    trees = (decoder.raw_decode(text, found.start())[0] for found in _TOP_LEVEL.finditer(text))
    return tuple({own.id: own for tree in trees for own in _declarations(tree)}.values())


def read_preprocessing(preprocessed: bytes, folder: Path) -> Preprocessing:
    @cache
    def real(quoted: bytes) -> str:
        name = quoted.decode("unicode_escape", "replace").encode("latin-1", "replace")
        return _real(os.fsdecode(name), folder)

    stretches, macros, line, counted = list[Stretch](), [], 0, 0
    for found in _DIRECTIVE.finditer(preprocessed):
        if found[1]:
            line, counted = int(found[1]), found.end()
            stretches.append(Stretch(real(found[2]), line, b"3" in found[3]))
            continue
        line, counted = line + preprocessed.count(b"\n", counted, found.start()), found.start()
        body = found[7].decode("latin-1").strip() if found[4] == b"define" else None
        macros.append(Macro(found[5].decode(), body, bool(found[6]), len(stretches) - 1, line))
    return Preprocessing(tuple(stretches), tuple(macros))


def _real(name: str, folder: Path) -> str:
    return name if name.startswith("<") else os.path.realpath(folder / name)


def _declarations(tree: _Node) -> Iterator[Declaration]:
    pending = [(tree, False)]
    while pending:
        node, in_closure = pending.pop()
        kind, inner = node.get("kind"), node.get("inner", ())
        is_class = kind == "CXXRecordDecl" and node.get("completeDefinition", False)
        at, extent = _token(node.get("loc")), None
        if at and (kind in _FUNCTIONS or is_class) and (extent := _extent(node)):
            body = next((own for own in inner if own.get("kind") in _BODIES), None)
            yield Declaration(
                kind=node["kind"],
                name=node.get("name", ""),
                symbol=node.get("mangledName"),
                id=node["id"],
                previous=node.get("previousDecl"),
                at=at,
                extent=extent,
                storage=node.get("storageClass"),
                is_inline=node.get("inline", False),
                is_implicit=node.get("isImplicit", False),
                is_definition=bool(is_class or body or "explicitlyDefaulted" in node),
                is_lambda=in_closure,
                is_renumbered="presumedFile" in node["loc"].get("expansionLoc", node["loc"]),
                attributes=tuple(_attributes(inner)),
                statements=tuple(_statements(body)) if body else (),
            )
        if kind == "CXXRecordDecl":
            in_closure = node.get("definitionData", {}).get("isLambda", False)
        pending += ((own, in_closure) for own in reversed(inner))


def _attributes(inner: list[_Node]) -> Iterator[Attribute]:
    for node in inner:
        is_written = not (node.get("inherited") or node.get("implicit"))
        if node.get("kind", "").endswith("Attr") and is_written and (extent := _extent(node)):
            yield Attribute(node["kind"].removesuffix("Attr"), extent)


def _statements(body: _Node) -> Iterator[Statement]:
    """The nodes that stand where a statement does. A lambda's body belongs to the lambda."""
    pending = [(body, False)]
    while pending:
        node, is_in_block = pending.pop()
        kind, inner = node.get("kind", ""), node.get("inner", [])
        children, parts = [], []
        if kind in (*_BODIES, "CXXCatchStmt"):
            children = [own for own in inner if own.get("kind") != "VarDecl"]
        elif kind == "IfStmt":
            parts = inner[-2 - node.get("hasElse", False) :]
            children = parts[1:]
        elif kind == "DoStmt":
            children = inner[:1]
        elif kind in (*_ENDS_IN_STATEMENT, "AttributedStmt"):
            children = inner[-1:]
        if node is not body and (extent := _extent(node)):
            extents = tuple(filter(None, map(_extent, parts)))
            variable = _variable(inner) if kind == "DeclStmt" else None
            yield Statement(kind, extent, is_in_block, extents, variable)
        pending += ((own, kind == "CompoundStmt") for own in reversed(children))


def _variable(declared: list[_Node]) -> Variable | None:
    node = declared[0]
    is_plain = len(declared) == 1 and node.get("init") == "c" and "storageClass" not in node
    if not (is_plain and (name := _token(node.get("loc")))):
        return None
    return Variable(name, node["type"].get("desugaredQualType", node["type"]["qualType"]))


def _extent(node: _Node) -> Extent | None:
    first, last = (_token(node.get("range", {}).get(end)) for end in ("begin", "end"))
    return Extent(first, last) if first and last else None


def _token(location: _Node | None) -> Token | None:
    if not location:
        return None
    used, spelled = (location.get(key, location) for key in ("expansionLoc", "spellingLoc"))
    return (
        Token(used["place"], spelled["place"]) if "place" in used and "place" in spelled else None
    )
