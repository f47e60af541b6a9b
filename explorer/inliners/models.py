"""The models that the engine is handed. Each is imported only once a unit needs it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.model.observed.mlir_inliner import Observation
    from explorer.model.observed.sample_loader import LoaderFindings, LoaderRun
    from explorer.model.schemas import UnitTables


def explain_loader(run: "LoaderRun") -> "LoaderFindings":
    from explorer.inliners.sample_loader import refusals

    return refusals.explain_loader(run)


def report_only(run: "LoaderRun") -> "LoaderFindings":
    from explorer.inliners.sample_loader import refusals

    return refusals.report_only(run)


def tabulate(seen: "Observation") -> "UnitTables":
    from explorer.inliners.mlir import tables

    return tables.tabulate(seen)
