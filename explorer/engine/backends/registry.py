"""The one table that maps each kind of input to its backend."""

from explorer.engine.backends.cargo import CargoBackend
from explorer.engine.backends.interface import Backend
from explorer.engine.backends.link import LinkBackend
from explorer.engine.backends.llvm import IrBackend, SourceBackend
from explorer.engine.backends.mlir import MlirBackend
from explorer.engine.backends.recorded import (
    BaselineBackend,
    NvccLogBackend,
    ProfileBackend,
    RemarksBackend,
)
from explorer.model.input_kind import InputKind
from explorer.model.settings import Unit

BACKENDS: dict[InputKind, Backend] = {
    InputKind.SOURCE: SourceBackend(),
    InputKind.IR: IrBackend(),
    InputKind.LINK: LinkBackend(),
    InputKind.RUST: CargoBackend(),
    InputKind.MLIR: MlirBackend(),
    InputKind.REMARKS: RemarksBackend(),
    InputKind.NVCC_LOG: NvccLogBackend(),
    InputKind.PROFILE: ProfileBackend(),
    InputKind.BASELINE: BaselineBackend(),
}


def backend_of(unit: Unit) -> Backend:
    own = BACKENDS[unit.kind]
    return own if unit.baseline is None else BaselineBackend(own.contents)
