"""Measures how a target scales thresholds, since that differs from one LLVM to the next."""

from explorer.model.settings import TargetScale
from explorer.readers.remarks.yaml import read_remarks
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.discovery import Compiler
from explorer.toolchain.llvm.flags import target_flags
from explorer.toolchain.processes.workspace import Workspace

_BASE = 100

# A callee that branches earns no bonus. One of vector code earns both: 50% and the target's.
_PROBE = """\
declare void @elsewhere()

define void @branching(i1 %condition) {
  br i1 %condition, label %then, label %done
then:
  call void @elsewhere()
  br label %done
done:
  ret void
}

define <4 x i32> @vectors(<4 x i32> %a, <4 x i32> %b) {
  %c = mul <4 x i32> %a, %b
  %d = xor <4 x i32> %c, %a
  %e = mul <4 x i32> %d, %c
  ret <4 x i32> %e
}

define <4 x i32> @caller(i1 %condition, <4 x i32> %a, <4 x i32> %b) {
  call void @branching(i1 %condition)
  %result = call <4 x i32> @vectors(<4 x i32> %a, <4 x i32> %b)
  ret <4 x i32> %result
}
"""


def measure_scale(compiler: Compiler, triple: str, tools: Workspace) -> TargetScale:
    flags = (*target_flags(triple, None), "-O2", "-mllvm", f"-inline-threshold={_BASE}")
    remarks = read_remarks(Clang(compiler, flags, tools).optimise(_PROBE).remarks, "probe").remarks
    thresholds = {remark.callee: remark.threshold for remark in remarks}
    plain, with_bonuses = thresholds.get("branching"), thresholds.get("vectors")
    if not plain or not with_bonuses:
        return TargetScale()  # clang runs no passes for some targets, and so judges no call.
    return TargetScale(plain // _BASE, with_bonuses * 100 // plain - 150)
