"""Has the optimiser dump the module before or after chosen passes, and reads the dumps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.ir.assembly import Assembly

_HEADING = re.compile(r"^(?:; )?\*\*\* IR Dump .*", re.MULTILINE)
_INLINER_RUN = re.compile(r"^ Running pass \d+ InlinerPass on .*", re.MULTILINE)
_FIRST_WITH_DUMP_FILES = 22  # 19 has the option, and crashes with it.


@dataclass(frozen=True)
class Dump:
    module: Assembly
    printed_after: str
    """The remarks up to the next dump, if they were asked for."""


@dataclass(frozen=True)
class Watch:
    """Which dumps to ask for."""

    around: str | None = None
    """The module before and after this pass."""
    inlining_into: Sequence[str] = ()
    """The module before each run of the inliner on these functions, amid the remarks."""
    last_pass: str | None = None
    """The module after this pass, as the last dump."""

    def llvm_options(self, major: int, folder: Path) -> list[str]:
        options = [f"-print-{side}={self.around}" for side in ("before", "after") if self.around]
        options += [f"-print-after={self.last_pass}"] if self.last_pass else []
        if self.inlining_into:
            options += ["-print-before=inline", "-print-module-scope"]
            options += [f"-filter-print-funcs={name}" for name in self.inlining_into]
        # Printing to stderr is unbuffered, and takes ten times as long.
        if options and major >= _FIRST_WITH_DUMP_FILES:
            options += [f"-ir-dump-directory={folder}"]
            options += ["-print-pass-numbers"] if self.inlining_into else []
        return options

    def read(self, stderr: str, folder: Path) -> tuple[str, list[Dump]]:
        """What was printed before the first dump, and the dumps. Their files are removed."""
        files = sorted(
            folder.glob("*.ll"), key=lambda f: (int(f.name.split("-")[0]), f.stem.endswith("after"))
        )
        if not files:
            first, *rest = _HEADING.split(stderr)
            parts = (text.partition("\nremark: ") for text in rest)
            return first, [
                Dump(Assembly.printed_by_llvm(ir.encode()), start + rest)
                for ir, start, rest in parts
            ]
        first, *rest = _INLINER_RUN.split(stderr)
        rest = rest if self.inlining_into and len(rest) == len(files) else [""] * len(files)
        dumps = [
            Dump(Assembly.printed_by_llvm(file.read_bytes()), after)
            for file, after in zip(files, rest, strict=True)
        ]
        for file in files:
            file.unlink()
        return first, dumps
