"""Every table of a build has its declared schema, whatever the input and however few its rows."""

import pytest

import explorer
from explorer.model import schemas
from tests.support import DATA, REMARKS, THRESHOLDS, findings, load, needs

INPUTS = {
    "source": [THRESHOLDS],
    "remarks": [REMARKS / "chain.opt.yaml"],
    "no remarks": [REMARKS / "empty.opt.yaml"],
    "a link": sorted(REMARKS.glob("thin-opt*")),
    "nvcc's log": [DATA / "gpu" / "rare_path.nvcc.log"],
    "profile": [explorer.sample("toy/preinlined.prof")],
    "baseline": [DATA / "baselines" / "version-1.parquet"],
    "mlir": [explorer.sample("mlir")],
}


@needs("mlir-opt-22")
@pytest.mark.parametrize("kind", INPUTS)
def test_a_builds_tables_have_their_schemas(kind):
    found = findings(*INPUTS[kind])
    assert found.decisions.schema == schemas.DECISIONS
    assert found.sites.schema == schemas.SITES
    assert found.calls.schema == schemas.BUILD_CALLS
    assert found.functions.schema == schemas.FUNCTIONS
    for tables in found.tables:
        assert (tables.judgements.schema, tables.calls.schema) == (
            schemas.JUDGEMENTS,
            schemas.CALLS,
        )


def test_a_profiles_tables_have_their_schemas():
    profile = load(explorer.sample("toy/raw.prof")).profile
    assert profile.contexts().schema == schemas.CONTEXTS
    assert profile.preinline().schema == schemas.PREINLINER_DECISIONS


def test_the_sites_table_starts_with_the_fields_of_a_site():
    assert tuple(schemas.SITES)[: len(schemas.SITE_KEYS)] == schemas.SITE_KEYS
