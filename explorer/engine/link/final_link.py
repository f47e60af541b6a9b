"""`FinalLink`: generates the code of a link's modules, and links it with the other objects."""

import re
import threading
from collections.abc import Mapping, Sequence

import polars as pl

from explorer.engine.link.link_inputs import Input, Layout
from explorer.engine.program import RunUnits
from explorer.engine.trials import Step, UnitResult
from explorer.model.settings import PreLink
from explorer.toolchain.link.lld import Lld
from explorer.toolchain.processes.workspace import Workspace, workspace

_OUTPUT = "program"
_DEFINED = re.compile(r"definition of (.*)")


class FinalLink:
    def __init__(
        self,
        name: str,
        lld: Lld,
        layout: Layout,
        modules: Sequence[UnitResult],
        split_off: bytes,
        timeout: float,
    ) -> None:
        """`split_off` is the code of what ThinLTO merges from all modules, as it does for CFI."""
        self._name, self._lld, self._layout, self._timeout = name, lld, layout, timeout
        self._modules, self._split_off = modules, split_off
        self._native = {f: i for f, i in layout.inputs.items() if i.code.pre_link is PreLink.NONE}
        self._binary: bytes | None = None
        self._lock = threading.Lock()
        self.taken: list[str] | None = None
        """The units without LTO that the link took, in that order, once it has run."""

    def binary(self, run: RunUnits) -> bytes:
        with self._lock:
            if self._binary is None:
                self._binary = self._linked(run)
            return self._binary

    def may_differ_from_ir(self, tools: Workspace) -> bool:
        """Whether the link may leave a unit out or fail, for all that its modules' IR tells."""
        has_choice = "--start-lib" in self._layout.words and any(
            i.unit for i in self._native.values()
        )
        if has_choice or not self._modules:
            return True
        functions = pl.concat(own.tables[0].functions for own in self._modules)
        called = functions["calls_left"].explode().drop_nulls().unique()
        defined = set(functions.drop_nulls("calls_left")["symbol"])
        wanted = [symbol for symbol in called if symbol not in defined and ".llvm." not in symbol]
        asked = [word for symbol in wanted for word in ("-u", symbol, "-y", symbol)]
        asked += ["--unresolved-symbols=ignore-all", "--no-demangle", "-o", "probe"]
        found = _DEFINED.findall(self._lld.run(tools, [*self._arguments({}), *asked]).stderr)
        return not set(found).issuperset(wanted)

    def _linked(self, run: RunUnits) -> bytes:
        missing = [own for own in self._modules if own.object is None]
        for own, new in zip(missing, run([m.request for m in missing], Step.OBJECT), strict=True):
            own.object = new.object
        codes = [*(own.object.data for own in self._modules if own.object), self._split_off]
        objects = {f"lto-{number}.o": data for number, data in enumerate(codes) if data}
        files = {**objects, **{file: own.code.data for file, own in self._native.items()}}
        with workspace(self._timeout, self._name) as tools, self._layout.real_names_in_errors():
            for file, data in files.items():
                (tools.folder / file).write_bytes(data)
            arguments = [*self._arguments(objects), "--strip-debug", "-t", "-o", _OUTPUT]
            traced = self._lld.checked(tools, arguments).stderr.splitlines()
            taken = (self._native[file].unit for file in traced if file in self._native)
            self.taken = list(dict.fromkeys(filter(None, taken)))
            return (tools.folder / _OUTPUT).read_bytes()

    def _arguments(self, objects: Mapping[str, bytes]) -> list[str]:
        """The link's line, with these objects in place of all bitcode, after the start files."""
        words = self._layout.words
        first = next(at for at, w in enumerate(words) if isinstance(w, Input) or w == "--start-lib")
        rest = [
            word if isinstance(word, str) else word.file
            for word in words
            if isinstance(word, str) or word.file in self._native
        ]
        return [*rest[:first], *objects, *rest[first:]]
