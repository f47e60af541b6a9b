"""Compiles source to an object file in one run of clang, with the build's own flags."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.engine.backends.interface import ObjectCode
from explorer.engine.cache import disk
from explorer.engine.llvm.front_end import LINE_TABLES, OpenUnit
from explorer.engine.llvm.option_changes import llvm_options_for
from explorer.engine.llvm.source_queries import WARNING

_BUILT = disk.Kind[tuple[bytes, tuple[str, ...]]](
    "built",
    lambda built: {"object": built[0], "warnings": disk.to_json(built[1])},
    lambda members: (members["object"], disk.from_json(members["warnings"], tuple[str, ...])),
)


def plain_compile(opened: OpenUnit) -> tuple[ObjectCode, Sequence[str]]:
    """The object, and the compiler's warnings without their places."""
    job, queries = opened.job, opened.source
    assert queries is not None

    def compute() -> tuple[bytes, tuple[str, ...]]:
        clang, output = queries.clang(), job.tools.folder / "built.o"
        flags = [flag for flag in clang.flags if flag != "-ffat-lto-objects" or not job.is_linked]
        for ours in LINE_TABLES:
            flags.remove(ours)
        given = queries.invocation
        added = llvm_options_for(job.settings.changes, given.level, given.llvm_options)
        clang = replace(clang, flags=tuple(flags)).with_options(added)
        clang.check(said := clang.run(["-c", "-o", str(output), *queries.source]))
        return output.read_bytes(), tuple(WARNING.findall(said.stderr))

    data, warnings = opened.scope_with_changes().get_or_compute(_BUILT, compute)
    return ObjectCode.prebuilt(data), warnings
