"""The public result records (Decision, Site, Explanation, Fix) and the enums that they use."""

from dataclasses import dataclass, field
from enum import StrEnum

from explorer.model.changes import ApplyPatch, settings_among
from explorer.model.observed.kernels import KernelChange


class Verdict(StrEnum):
    INLINED = "inlined"
    PARTLY = "partly"
    NOT_INLINED = "not-inlined"
    NOT_CONSIDERED = "not-considered"


class Inliner(StrEnum):
    COST_MODEL = "cost-model"
    SAMPLE_LOADER = "sample-loader"
    PREINLINER = "preinliner"
    MLIR = "mlir"
    MIR = "mir"
    NVCC = "nvcc"


class Stage(StrEnum):
    COMPILE = "compile"
    LINK = "link"


class ImportReason(StrEnum):
    """Why the link gave a module no body for a callee."""

    TOO_LARGE = "too large"
    NOINLINE = "noinline"
    INTERPOSABLE = "interposable"
    NO_BITCODE = "no bitcode"
    NOT_ELIGIBLE = "not eligible"
    NOT_REQUESTED = "not requested"


class Origin(StrEnum):
    COMPILER = "compiler"
    DERIVED = "derived"


class Basis(StrEnum):
    OBSERVED = "observed"
    INFERRED = "inferred"


class Rule(StrEnum):
    BASE = "base"
    UNREACHABLE = "unreachable"
    MINSIZE = "minsize"
    OPTSIZE = "optsize"
    HINT = "hint"
    HOT_SITE = "hot-site"
    HOT_BEFORE_LINK = "hot-before-link"
    LOCALLY_HOT_SITE = "locally-hot-site"
    COLD_SITE = "cold-site"
    HOT_CALLEE = "hot-callee"
    COLD_CALLEE = "cold-callee"
    TARGET_ADJUSTMENT = "target-adjustment"
    TARGET_MULTIPLIER = "target-multiplier"
    SINGLE_BLOCK = "single-block"
    VECTOR = "vector"
    ATTRIBUTE = "attribute"
    SAMPLE_HOT = "sample-hot"
    SAMPLE_COLD = "sample-cold"
    UNEXPLAINED = "unexplained"


class Unjudged(StrEnum):
    """Why a call in the IR has no remark."""

    INDIRECT = "indirect call"
    ASSEMBLY = "inline assembly"
    INTRINSIC = "intrinsic"
    ALIAS = "call through an alias"
    MISMATCH = "mismatched signature"
    NOT_OPTIMISED = "not optimised"
    UNUSED_CALLER = "caller is unused"
    REPLACED = "replaced by another call"
    LATE = "made direct late"
    MERGED = "merged with another call"
    REMOVED = "optimised away"
    NOT_COMPILED = "only in the profile"
    RULED_OUT = "ruled out by its predicate"
    BY_RUNTIME = "called by the OpenMP runtime"
    SILENT = "no remark"


NO_CALL = tuple(
    reason.value
    for reason in (
        *(Unjudged.ASSEMBLY, Unjudged.INTRINSIC, Unjudged.REMOVED),
        *(Unjudged.MERGED, Unjudged.REPLACED, Unjudged.UNUSED_CALLER),
    )
)
"""The sites that never reach the inliner as calls to a function."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One link of an inline chain. The offset counts from the function's first line."""

    function: str
    line_offset: int
    column: int
    discriminator: int


@dataclass(frozen=True, slots=True)
class ThresholdStep:
    """One rule that applied, and the threshold after it."""

    rule: Rule
    value: int
    basis: Basis
    text: str


@dataclass(frozen=True, slots=True)
class ImportRefusal:
    """`size` is in instructions before the link, and `limit` is as scaled for the call."""

    reason: ImportReason
    size: int | None
    limit: int | None


class CostKind(StrEnum):
    LINE = "line"
    INLINED = "inlined"
    CHARGE = "charge"
    CALL = "call"
    LAST_CALL = "last-call"
    CONSTANT_ARGUMENTS = "constant-arguments"
    DEAD_BLOCKS = "dead-blocks"
    KNOWN_ARGUMENTS = "known-arguments"


@dataclass(frozen=True, slots=True)
class CostedInstruction:
    text: str
    cost: int
    file: str | None
    line: int | None


@dataclass(frozen=True, slots=True)
class CostPart:
    """One part of a decision's cost, such as a line of the callee. The place is in the callee."""

    label: str
    file: str | None
    line: int | None
    cost: int
    kind: CostKind
    inlined: str | None = None
    saved: int | None = None
    instructions: tuple[CostedInstruction, ...] = ()


class Goal(StrEnum):
    INLINE = "inline"
    KEEP_OUT = "keep-out"


class VerifiedIn(StrEnum):
    """What was compiled to test a fix."""

    SOURCE = "source"
    FLAGS = "flags"
    IR = "ir"


@dataclass(frozen=True, slots=True)
class Fix:
    """Changes meant to flip a verdict, tried on the compiler. Figures are None until measured."""

    changes: tuple[str, ...]
    advice: str
    verified: bool
    other_flips: int | None
    code_bytes_delta: int | None
    stack_bytes_delta: int | None
    goal: Goal
    last_resort: bool
    outcome: str
    """What became of the call."""
    patch: str | None = None
    """A unified diff. The figures are those of this, and `changes` is then its likeness in IR."""
    flags: tuple[str, ...] = ()
    """What to add to the build's command line."""
    verified_in: VerifiedIn = VerifiedIn.IR
    speedup: float | None = None
    """The workload's time or instructions without the fix, over those with it."""
    speedup_interval: tuple[float, float] | None = None
    speed_note: str | None = None
    registers_delta: int | None = None
    occupancy_delta: float | None = None
    spill_bytes_delta: int | None = None
    """Each of these three is the largest loss of any GPU kernel, or else the largest gain."""
    kernels: tuple[KernelChange, ...] = ()
    """Those that it changes."""

    @property
    def harms_a_kernel(self) -> bool:
        return any(change.is_harmful for change in self.kernels)

    @property
    def to_try(self) -> tuple[str, ...]:
        """The changes that were compiled, with the patch in place of the edits of IR."""
        if self.patch is None:
            return self.changes
        return (*settings_among(self.changes), str(ApplyPatch.of(self.patch)))


@dataclass(frozen=True, slots=True)
class SiteSize:
    """The bytes of a call's inlined copies, and those of its callee's own body if one is left."""

    inlined_code_bytes: int | None
    inlined_local_bytes: int
    callee_code_bytes: int | None
    callee_frame_bytes: int | None
    caller_code_bytes: int | None
    caller_frame_bytes: int | None


@dataclass(frozen=True)
class Decision:
    """One verdict of one inliner on one copy of a call."""

    site: str | None
    caller: str
    callee: str | None
    inlined: bool
    inliner: str
    origin: str
    remark: str | None
    reason: str | None
    cost: int | None
    threshold: int | None
    cost_exact: bool | None
    file: str | None
    line: int | None
    column: int | None
    chain: tuple[Frame, ...]
    hotness: int | None
    unit: str
    ratio: int | None
    limit: int | None
    round: int | None
    stage: str = field(default=Stage.COMPILE.value, kw_only=True)


@dataclass(frozen=True)
class Explanation(Decision):
    """A decision in plain words, with the derivation of its threshold."""

    summary: str
    advice: tuple[str, ...]
    threshold_steps: tuple[ThresholdStep, ...]
    threshold_alternatives: tuple[tuple[ThresholdStep, ...], ...]
    context: str | None = None
    cost_parts: tuple[CostPart, ...] | None = None
    missing_features: tuple[str, ...] | None = None
    guard: str | None = None
    fixes: tuple[Fix, ...] = ()
    failed_fixes: tuple[Fix, ...] = ()
    cost_note: str | None = None
    fix_note: str | None = None
    footprint: SiteSize | None = None
    compiled_from: str | None = None
    """For a recorded decision: the source or IR whose new compile gave its breakdown and fixes."""
    compile_note: str | None = None
    import_refusal: ImportRefusal | None = None


@dataclass(frozen=True)
class Site:
    """One call in the source, with the final verdict over all its decisions."""

    id: str
    function: str
    callee: str | None
    file: str | None
    line: int | None
    column: int | None
    ordinal: int
    verdict: str
    reason: str | None
    cost: int | None
    threshold: int | None
    cost_exact: bool | None
    decision_count: int
    hotness: int | None
    estimate: float
    actionable: bool
    library: bool
    guard: str | None = None
    live: bool | None = None
    """Whether the linked program has its code. None where no link was run."""
    heat: float | None = None
    """The share of a measured run that the call accounts for. None without such a run."""
    calls: int | None = None
    """How often it was made, if callgrind counted that."""
    heat_estimated: bool | None = None
    """Whether those two are a part of a figure that the run has only for several calls together."""
    saving: float | None = None
    """An estimate of the share of the run that inlining the call saves."""
