"""A build as a Parquet file that opens again as that build."""

import base64
import io
import json
from dataclasses import asdict, replace
from pathlib import Path

import polars as pl

from explorer.analysis.findings import Findings
from explorer.experiments.kernels import gpu_units, measure_kernels
from explorer.model.baseline_format import (
    BLANK_CHECKSUM,
    CHECKSUM_KEY,
    FORMAT_VERSION,
    HEADER_KEY,
    table_key,
    with_checksum,
)
from explorer.model.errors import ExplorerError, InputError
from explorer.model.observed.kernels import Kernel
from explorer.model.schemas import DECISION_KEYS, JUDGEMENTS
from explorer.model.settings import silently
from explorer.model.version import __version__
from explorer.toolchain.outputs import refuse_inputs, save


def check_name(path: Path, inputs: tuple[Path | None, ...]) -> None:
    if path.suffix.lower() != ".parquet":
        raise InputError(
            "a baseline is a Parquet file",
            place=str(path),
            next_step="End the name with .parquet. For JSON or CSV, use --format and redirect it.",
        )
    refuse_inputs(path, inputs)


def save_baseline(findings: Findings, path: Path) -> None:
    check_name(path, findings.request.files)
    settings = findings.request.settings
    kernels = _kernels(findings)
    header = {
        "format_version": FORMAT_VERSION,
        "written_by": __version__,
        "settings": {
            **{name: getattr(settings, name) for name in ("level", "target", "cpu", "llvm")},
            "passes": settings.passes,
            "flags": settings.flags,
            "profile": settings.profile and str(settings.profile),
            "changes": list(map(str, settings.changes)),
        },
        "left_out": findings.left_out,
        "units": [
            {
                "unit": asdict(
                    replace(
                        tables.unit,
                        saved_flags=findings.source_flags(tables.unit.name),
                        kernels=kernels.get(tables.unit.name),
                    )
                ),
                "warnings": list(map(asdict, tables.notices)),
            }
            for tables in findings.tables
        ],
    }
    metadata = {HEADER_KEY: json.dumps(header)}
    for name in ("calls", "functions"):
        table = pl.concat(getattr(tables, name) for tables in findings.tables)
        metadata[table_key(name)] = base64.b64encode(_parquet(table, {})).decode()
    columns = dict.fromkeys((*DECISION_KEYS, *JUDGEMENTS))
    data = _parquet(findings.decisions.select(*columns), metadata | {CHECKSUM_KEY: BLANK_CHECKSUM})
    save(path, with_checksum(data), findings.request.files)


def _kernels(findings: Findings) -> dict[str, tuple[Kernel, ...]]:
    """The kernels of each unit that can be measured, for the gate to check later builds by."""
    try:
        found = measure_kernels(findings, silently)
    except ExplorerError:  # Its decisions are still worth saving. The gate says what is missing.
        return {}
    units = set(gpu_units(findings)) - {own.unit for own in found.unmeasured}
    return {unit: tuple(own for own in found.kernels if own.unit == unit) for unit in units}


def _parquet(table: pl.DataFrame, metadata: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    table.write_parquet(buffer, metadata=metadata or None)
    return buffer.getvalue()
