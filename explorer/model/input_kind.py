"""The kinds of input. Above the engine, code asks a unit's backend and not its kind."""

from enum import StrEnum


class InputKind(StrEnum):
    SOURCE = "source"
    IR = "ir"
    REMARKS = "remarks"
    PROFILE = "profile"
    BASELINE = "baseline"
    MLIR = "mlir"
    LINK = "link"
    RUST = "rust"
    NVCC_LOG = "nvcc-log"
