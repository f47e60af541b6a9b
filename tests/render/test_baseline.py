"""A saved Parquet file, as other tools see it."""

import json
import re

import polars as pl
import pytest

from tests.support import DATA, REMARKS, ROOT, THRESHOLDS, load

duckdb = pytest.importorskip("duckdb")

REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
BASELINE = REFERENCE.partition("### Baseline")[2].partition("\n### ")[0]
FRAME = 'STRUCT("function" VARCHAR, line_offset BIGINT, "column" BIGINT, discriminator BIGINT)'
TYPES = {
    "string": "VARCHAR",
    "int64": "BIGINT",
    "boolean": "BOOLEAN",
    "list of strings": "VARCHAR[]",
    "list of frames": f"{FRAME}[]",
}


@pytest.mark.parametrize(
    "given",
    [
        THRESHOLDS,
        REMARKS / "sample-loader.opt.yaml",
        REMARKS / "empty.opt.yaml",
        DATA / "baselines" / "version-1.parquet",
    ],
    ids=lambda path: path.name,
)
def test_the_saved_columns_are_the_documented_ones_in_types_that_spark_reads(tmp_path, given):
    path = str(load(given).save(tmp_path / "saved.parquet"))
    documented = {
        name: TYPES[kind]
        for names, kind in re.findall(r"^\| (`.*?) \| (.*?) \|", BASELINE, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", names)
    }
    saved = duckdb.read_parquet(path)
    assert dict(zip(saved.columns, map(str, saved.types), strict=True)) == documented
    stored = duckdb.execute("SELECT type, logical_type FROM parquet_schema(?)", [path]).fetchall()
    assert set(stored) == {
        *(("BYTE_ARRAY", "StringType()"), ("INT64", None), ("BOOLEAN", None)),
        *((None, "ListType()"), (None, None)),
    }


def test_duckdb_reads_every_value_and_runs_the_documented_query(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("decisions", THRESHOLDS, "-o", "build.parquet").status == 0
    printed = json.loads(cli("decisions", THRESHOLDS, "--format", "json").out)
    with duckdb.connect() as database:
        saved = database.sql("FROM 'build.parquet'").select(
            *map(duckdb.ColumnExpression, printed[0])
        )
        assert saved.fetchall() == [tuple(decision.values()) for decision in printed]
        found = database.sql(re.search(r"```sql\n(.*?)```", BASELINE, re.DOTALL)[1]).fetchall()
    refused = pl.DataFrame(printed).filter(remark="TooCostly")
    expected = refused.group_by("callee").agg(
        pl.len(), (pl.col("cost") - pl.col("threshold")).min()
    )
    assert sorted(found) == sorted(expected.rows()) != []
