"""Starts the jobs that measure the shown build's GPU kernels."""

from collections.abc import Callable
from dataclasses import replace

from explorer.analysis.names.symbols import short
from explorer.analysis.size.kernel_changes import kernel_changes
from explorer.experiments.kernels import (
    KernelCallees,
    keep_each_out,
    measure_kernels,
    required_kernels,
)
from explorer.model.observed.kernels import Kernel
from explorer.session.events import Measured
from explorer.session.jobs import Job, JobKind
from explorer.session.session import Session
from explorer.views.kernels.outline import KnownKernels


def list_kernels(session: Session, failed: Callable[[Exception], None] | None = None) -> None:
    """Fills in the build's `kernels`."""
    build = session.build

    def work(job: Job) -> KnownKernels:
        found = required_kernels(build.findings, job.progress)
        old = measure_kernels(build.before.findings, job.progress).kernels if build.before else ()
        changes = kernel_changes(old, found.kernels)
        return KnownKernels(found, {c.after: c.before for c in changes if c.after and c.before})

    def done(known: KnownKernels) -> None:
        build.kernels = known
        session.emit(Measured())

    session.jobs.start(JobKind.KERNELS, "Measuring the kernels", work, done, failed)


def keep_callees_out(session: Session, kernel: Kernel) -> None:
    """Adds one kernel's callees to the build's `kernels`."""
    build = session.build

    def done(found: KernelCallees) -> None:
        if known := build.kernels:
            build.kernels = replace(known, callees={**known.callees, kernel: found})
        session.emit(Measured())

    def work(job: Job) -> KernelCallees:
        return keep_each_out(build.findings, kernel, job.progress)

    title = f"Keeping each callee of {short(kernel.kernel)} out"
    session.jobs.start(JobKind.KERNELS, title, work, done)
