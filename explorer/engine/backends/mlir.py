"""The backend for MLIR, whose own inliner runs in mlir-opt. Nothing is lowered."""

from explorer.engine.backends.interface import Contents, Reruns
from explorer.engine.job import Job
from explorer.model.changes import Change, SetLlvm, SetThreshold
from explorer.model.errors import InputError
from explorer.model.records import Inliner
from explorer.model.schemas import UnitTables
from explorer.model.settings import Unit


class MlirBackend(Reruns):
    contents = Contents(inliner=Inliner.MLIR)

    def decide(self, job: Job) -> list[UnitTables]:
        from explorer.engine.mlir.inliner_trace import decide

        return [decide(job)]

    def require_unchanged(self, job: Job) -> None:
        from explorer.engine.mlir.inliner_trace import checked_digest

        checked_digest(job)

    def refusal(self, change: Change) -> InputError | None:
        if isinstance(change, SetThreshold | SetLlvm):
            return None
        return InputError(
            "this change has no meaning for MLIR",
            place=str(change),
            next_step="Its changes are threshold=N (0 is never, -1 always) and llvm=TOOL. For "
            "anything else, edit a copy of the file and `diff` the two.",
        )

    def cannot(self, what: str, unit: Unit) -> InputError:
        return InputError(
            "MLIR is not lowered here, so it has no LLVM IR, code bytes or stack frames",
            place=unit.name,
            next_step="`sweep` and `what-if` count its ops. For the rest, give its LLVM IR: "
            "mlir-translate --mlir-to-llvmir",
        )
