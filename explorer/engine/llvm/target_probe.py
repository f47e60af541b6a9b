"""Measures how a target scales thresholds, since that differs from one LLVM to the next."""

from explorer.ir.probes import THRESHOLD_PROBE
from explorer.model.settings import TargetScale
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import Compiler
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.processes.workspace import Workspace

_BASE = 100


def measure_scale(compiler: Compiler, triple: str, tools: Workspace) -> TargetScale:
    flags = (*target_flags(triple, None), "-O2", "-mllvm", f"-inline-threshold={_BASE}")
    remarks = read_remarks(
        Clang(compiler, flags, tools).optimise(THRESHOLD_PROBE).remarks, "probe"
    ).remarks
    thresholds = {remark.callee: remark.threshold for remark in remarks}
    plain, with_bonuses = thresholds.get("branching"), thresholds.get("vectors")
    if not plain or not with_bonuses:
        return TargetScale()  # clang runs no passes for some targets, and so judges no call.
    return TargetScale(plain // _BASE, with_bonuses * 100 // plain - 150)
