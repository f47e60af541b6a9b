"""Takes a request to its findings."""

from explorer.analysis.findings import Findings, assemble
from explorer.engine.request import Request, run
from explorer.inliners.sample_loader.refusals import explain_loader
from explorer.model.settings import Progress


def investigate(request: Request, progress: Progress) -> Findings:
    units = run(request, progress, explain_loader)
    progress("merging decisions into sites")
    return assemble(request, units)
