"""Lists what a program can rely on: commands, flags, JSON keys, CSV columns and Python names.

Each fact is one line, found from outside as a user would. To pin a release, run in its checkout:
python -m tests.contract.surface > tests/data/releases/COMMIT.txt
"""

import csv
import dataclasses
import inspect
import io
import json
import os
import re
import tempfile
import warnings
from contextlib import chdir, redirect_stdout
from unittest.mock import patch

import polars as pl

import explorer
from explorer.cli.program import run

WORDS, TOY, RAW, MLIR = map(explorer.sample, ("wordcount", "toy", "toy/raw.prof", "mlir"))
X86 = ("--target", "x86_64-unknown-linux-gnu")
COMMANDS = (
    *("open", "demo", "summary", "sites", "decisions", "why", "what-if", "sweep", "diff", "stack"),
    *("compare", "profile", "preinline", "graph", "doctor"),
)
RUNS = {
    "open": ("open", WORDS),
    "no command": (WORDS,),
    "demo": ("demo",),
    "demo --list": ("demo", "--list"),
    "summary": ("summary", RAW),
    "sites": ("sites", WORDS),
    "decisions": ("decisions", WORDS),
    "why": ("why", explorer.sample("thresholds"), *X86, "--limit", "1", "--ir", "--fix", "--size"),
    "why on MLIR": ("why", MLIR, "--limit", "1", "--fix", "--", "--inline=inlining-threshold=120"),
    "what-if": ("what-if", WORDS, *X86, "--with", "threshold=0", "--size"),
    "what-if on MLIR": ("what-if", MLIR, "--with", "threshold=0"),
    "sweep": ("sweep", WORDS, *X86, "-O3", "--thresholds", "0,500"),
    "diff": ("diff", WORDS, TOY, "--no-size"),
    "stack": ("stack", TOY, *X86),
    "compare": ("compare", WORDS, "--with", "level=3"),
    "profile": ("profile", RAW),
    "preinline": ("preinline", RAW),
    "graph": ("graph", WORDS, "-o", "calls.dot"),
    "doctor": ("doctor",),
}


def printed(*arguments):
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(os.environ, COLUMNS="200"),
        redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as output,
    ):
        assert run(list(map(str, arguments))) == 0, arguments
    return output.buffer.getvalue().decode()


def flags():
    for command in ("", *COMMANDS):
        text = printed(*command.split(), "--help")
        for row in re.findall(r"^[│ *]{1,6}(-.*)", text, re.MULTILINE):
            declared = re.match(r"(?:--?[A-Za-z][\w-]*(?: [A-Z][\w,.]*)?[ ,/]*)*", row)[0]
            for flag in re.findall(r"--?[A-Za-z][\w-]*", declared):
                yield f"flag {command or 'inline-explorer'} {flag}"


def keys():
    for name, (command, *rest) in RUNS.items():
        for key in _json_keys(json.loads(printed(command, "--format", "json", *rest)), ""):
            yield f"json {name}: {key}"
        for column in next(csv.reader(io.StringIO(printed(command, "--format", "csv", *rest)))):
            yield f"csv {name}: {column}"


def _json_keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _json_keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _json_keys(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} is {type(value).__name__}"


def names():
    for name in explorer.__all__:
        yield from _described(getattr(explorer, name), f"explorer.{name}")
    with warnings.catch_warnings(action="ignore"):
        build = explorer.load(explorer.sample("thresholds"), target=X86[1])
        changed, graph = build.what_if("threshold=0"), build.call_graph()
        site = build.sites["id"][0]
        returned = {
            "build": build,
            "why()": build.why(at=site, cost=True, fix=True, size=True),
            "diff()": explorer.diff(build, changed),
            "compare()": build.compare("level=3"),
            "stack()": explorer.load(TOY, target=X86[1]).stack(),
            "sweep()": explorer.load(WORDS, level=3).sweep([0]),
            "graph()": build.graph(),
            "profile": (profile := explorer.load(RAW).profile),
            "contexts()": profile.contexts(),
            "preinline()": profile.preinline(),
            "error": explorer.InputError("message"),
        }
        for path, value in returned.items():
            yield from _described(value, path)
    for part, rows in (("node", graph.nodes.values()), ("edge", graph.edges.values())):
        yield from (f"python call_graph() {part}: {key}" for row in rows for key in row)
    widget = build.explore()
    yield from (f"python explore().{n}" for n in ("site", "changes") if widget.has_trait(n))
    yield from _described(widget.wait, "explore().wait")


def _described(value, path):
    yield f"python {path}"
    if isinstance(value, pl.DataFrame):
        yield from _columns(value.schema, path)
    elif inspect.isroutine(value):
        for at, own in enumerate(inspect.signature(value).parameters.values()):
            kind = own.kind.name if own.kind is own.KEYWORD_ONLY else f"{own.kind.name} {at}"
            default = "" if own.default is own.empty else f" = {own.default!r}"
            yield f"python {path}({own.name}: {kind}{default})"
    elif inspect.isclass(value):
        bases = (base.__name__ for base in value.__mro__[1:] if issubclass(base, Exception))
        yield from (f"python {path} is a {base}" for base in bases)
    else:
        if isinstance(value, list | tuple):
            yield f"python {path} is a {'list' if isinstance(value, list) else 'tuple'}"
            for item in value:
                yield from _described(item, f"{path}[]")
        for name in _attributes(value):
            yield from _described(getattr(value, name), f"{path}.{name}")


def _columns(schema, path):
    for name, dtype in schema.items():
        yield f"python {path}[{name}]"
        if dtype != pl.Null:
            yield f"python {path}[{name}] is {dtype.base_type()}"
        if isinstance(inner := getattr(dtype, "inner", dtype), pl.Struct):
            yield from _columns(inner.to_schema(), f"{path}[{name}]")


def _attributes(value):
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    if isinstance(value, str) or not type(value).__module__.startswith("explorer"):
        return []
    inherited = {*dir(list), *dir(Exception)}
    return [name for name in dir(value) if name[0] != "_" and name not in inherited]


PARTS = {"flag": flags, "json": keys, "python": names}

if __name__ == "__main__":
    print("\n".join(sorted({fact for part in PARTS.values() for fact in part()})))
