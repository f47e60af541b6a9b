"""The columns of every table, declared once."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields

import polars as pl

from explorer.model.errors import Notice
from explorer.model.profiles.trie import Profile
from explorer.model.records import Decision, Site
from explorer.model.settings import Unit
from explorer.model.text import printable

LARGEST_COUNT = 2**63 - 1


def _schema(columns: dict[str, pl.DataType | type[pl.DataType]]) -> pl.Schema:
    return pl.Schema(columns)


FRAMES = _schema(
    {"function": pl.String, "line_offset": pl.Int64, "column": pl.Int64, "discriminator": pl.Int64}
)

JUDGEMENTS = _schema(
    {
        "unit": pl.String,
        "caller": pl.String,
        "callee": pl.String,
        "inlined": pl.Boolean,
        "inliner": pl.String,
        "remark": pl.String,
        "reason": pl.String,
        "cost": pl.Int64,
        "threshold": pl.Int64,
        "file": pl.String,
        "line": pl.Int64,
        "column": pl.Int64,
        "chain": pl.List(pl.Struct(FRAMES)),
        "hotness": pl.Int64,
        "function": pl.String,
        "site_file": pl.String,
        "site_line": pl.Int64,
        "site_column": pl.Int64,
        "ordinal": pl.Int64,
        "call": pl.Int64,
        "stands": pl.Boolean,
        "origin": pl.String,
        "binding": pl.Boolean,
        "context": pl.String,
        "note": pl.String,
        "ratio": pl.Int64,
        "limit": pl.Int64,
        "round": pl.Int64,
        "missing_features": pl.List(pl.String),
        "lifts": pl.List(pl.String),
        "import_reason": pl.String,
        "import_size": pl.Int64,
        "import_limit": pl.Int64,
        "conflict": pl.String,
    }
)
"""One row per decision. The `site_` place is where the call was written, which a remark loses if a
pass merged the call. `call` is its number in CALLS, where there is IR. `stands` marks a refusal
that nothing later undid, by inlining that copy or by deleting it. A derived row is `binding` only
if no later inliner has the last word, and its `note` gives its figures in a sentence. For a
conflict of attributes the note is its cause, and `lifts` are the changes that end it. `ratio`,
`limit` and `round` are MLIR's; a counted ratio is the `cost` too, for the views. The `import_`
columns are an `ImportRefusal`, and `conflict` is a `Conflict` as JSON."""

CALLS = _schema(
    {
        "unit": pl.String,
        "call": pl.Int64,
        "caller": pl.String,
        "function": pl.String,
        "callee": pl.String,
        "file": pl.String,
        "line": pl.Int64,
        "column": pl.Int64,
        "ordinal": pl.Int64,
        "attributes": pl.List(pl.String),
        "loop_depth": pl.Int64,
        "cold": pl.Boolean,
        "ends_unreachable": pl.Boolean,
        "odds": pl.Float64,
        "unjudged": pl.String,
        "hotness": pl.Int64,
        "guard": pl.String,
        "targets": pl.String,
    }
)
"""One row per call in the IR before optimisation, and one more for each callee that it came to
have without a remark. `unjudged` says why it has no remark. `targets` is the `CallTargets`, as
JSON, of one that stayed indirect or behind an alias. `odds` is that of its `BlockPlace`."""

FUNCTIONS = _schema(
    {
        "unit": pl.String,
        "symbol": pl.String,
        "defined": pl.Boolean,
        "linkage": pl.String,
        "attributes": pl.List(pl.String),
        "file": pl.String,
        "line": pl.Int64,
        "blocks": pl.Int64,
        "uses": pl.Int64,
        "calls_left": pl.List(pl.String),
        "kept": pl.Boolean,
        "dllimport": pl.Boolean,
        "instructions": pl.Int64,
        "aliases": pl.List(pl.String),
    }
)
"""One row per function of each unit. Remarks tell no linkage, attributes, blocks or uses.
`calls_left` has the callee of each call in the optimised function, with null for an indirect one.
It is null itself where the optimiser left no such function, or where nothing was compiled.
`kept` says whether the linked program has this body, and is null where no link was run.
`instructions` is its size as ThinLTO's import counts it, after a compile for such a link.
`aliases` are its other symbols, or null."""

CONTEXTS = _schema(
    {
        "context": pl.String,
        "function": pl.String,
        "samples": pl.Int64,
        "subtree_samples": pl.Int64,
        "count": pl.Int64,
        "was_inlined": pl.Boolean,
        "should_inline": pl.Boolean,
    }
)
"""One row per context of a profile."""

DECISIONS = _schema(
    {
        "row": pl.UInt32,
        **JUDGEMENTS,
        "judged_cold": pl.Boolean,
        "cost_exact": pl.Boolean,
        "site": pl.String,
        "stage": pl.String,
    }
)
"""The JUDGEMENTS of a whole build, numbered by `row`. `judged_cold` marks a threshold which shows
that LLVM found the call cold."""

BUILD_CALLS = _schema({**CALLS, "own_cold": pl.Boolean, "loops": pl.Int64, "runs": pl.Float64})
"""The CALLS of a whole build. `loops` and `cold` count the callers too, and `own_cold` does not.
`runs` is an estimate of how often the call runs."""

SITE_HEAT = _schema(
    {
        "heat": pl.Float64,
        "calls": pl.Int64,
        "heat_estimated": pl.Boolean,
        "saving": pl.Float64,
        "function_heat": pl.Float64,
    }
)
"""What a measured run tells of a site; all null without one. `function_heat` is the share of the
run in the machine code of the functions that the call ends up in."""

SITES = _schema(
    {
        **dict.fromkeys(("id", "function", "callee", "file"), pl.String),
        **dict.fromkeys(("line", "column", "ordinal"), pl.Int64),
        "verdict": pl.String,
        "reason": pl.String,
        "cost": pl.Int64,
        "threshold": pl.Int64,
        "cost_exact": pl.Boolean,
        "decision_count": pl.Int64,
        "hotness": pl.Int64,
        "estimate": pl.Float64,
        "actionable": pl.Boolean,
        "library": pl.Boolean,
        "guard": pl.String,
        "live": pl.Boolean,
        **SITE_HEAT,
        "deciding": pl.UInt32,
        "unit": pl.String,
        "call": pl.Int64,
        "loops": pl.Int64,
        "cold": pl.Boolean,
        "peak": pl.Int64,
        "stands": pl.Boolean,
    }
)
"""One row per call in the source: the fields of `Site`, and then working columns. `deciding` is the
`row` of the decision that settles the verdict, and `unit` and `call` are that decision's. `peak` is
the highest count of any copy, and `stands` says that a refused or unjudged copy is left."""

DECISION_KEYS = tuple(field.name for field in fields(Decision))
SITE_KEYS = tuple(field.name for field in fields(Site))


PREINLINER_DECISIONS = _schema(
    {
        **{name: DECISIONS[name] for name in DECISION_KEYS},
        "size": pl.Int64,
        "size_basis": pl.String,
        "budget": pl.Int64,
        "budget_used": pl.Int64,
        "context": pl.String,
        "sources": pl.List(pl.String),
        "summary": pl.String,
    }
)
"""One row per context that the preinliner's model judged."""


def unpromoted(symbol: pl.Expr) -> pl.Expr:
    """The symbol without the `.llvm.N` that ThinLTO adds to a static that another unit calls."""
    return symbol.str.replace(r"\.llvm\.\d+", "")


def table(schema: pl.Schema, rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    """Builds a table from rows whose values are in the schema's order. The columns that they do not
    reach are null."""
    columns = list(zip(*rows, strict=True))
    if not columns:
        return schema.to_frame()
    named = zip(list(schema.items())[: len(columns)], columns, strict=True)
    frame = pl.DataFrame([_column(name, dtype, list(values)) for (name, dtype), values in named])
    rest = list(schema.items())[len(columns) :]
    nulls = [pl.lit(None, dtype).alias(name) for name, dtype in rest]
    return frame.with_columns(nulls) if nulls else frame


def _column(name: str, dtype: pl.DataType, values: list[object]) -> pl.Series:
    if dtype.is_nested() and values.count(None) < len(values):
        # Polars builds a series for each list that it is handed, which is ten times as slow.
        return pl.Series(name, [json.dumps(values)]).str.json_decode(pl.List(dtype)).explode()
    try:
        return pl.Series(name, values, dtype)
    except UnicodeEncodeError:  # A profile's names keep bytes that are not UTF-8.
        return pl.Series(name, [value and printable(str(value)) for value in values], dtype)


def named_table(schema: pl.Schema, rows: Iterable[Mapping[str, object]]) -> pl.DataFrame:
    """Builds a table from rows that name their columns, and may leave some out."""
    return table(schema, ([row.get(name) for name in schema] for row in rows))


@dataclass(frozen=True)
class UnitTables:
    """All that the engine learnt from one input."""

    unit: Unit
    notices: tuple[Notice, ...]
    judgements: pl.DataFrame
    calls: pl.DataFrame
    functions: pl.DataFrame
    profile: Profile | None = None
    left_out: tuple[str, ...] = ()
    """The units that lack decisions: damaged remarks, or what a baseline was saved without."""
