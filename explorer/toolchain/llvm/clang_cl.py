"""Translates a command for clang-cl or for cc1 into plain clang's, by asking the driver."""

import re
from collections.abc import Sequence

from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.flag_safety import acts_in_driver
from explorer.toolchain.llvm.flags import Invocation, parse_invocations
from explorer.toolchain.llvm.options import Option, Parser, options_of

# A precompiled header's text is included anyway.
_OTHER_JOB = re.compile(r"[/-](?:c|EP?|P|Y[cu].*|F[Aadeiop].*|T[cp]|analyze.*)", re.DOTALL)
_OF_THE_DRIVER = ("-x", "-triple", "-main-file-name", "-resource-dir")
_PASSED_ON = re.compile(r"^[/-]clang:")
_REFUSED = re.compile(r"(?:no such file or directory|unknown argument[^':]*):? '([^']+)'")


def translated(clang: Clang, words: Sequence[str], suffix: str) -> tuple[list[Option], list[str]]:
    """Options that give cc1 what clang-cl would for a file with this suffix, and the flags lost."""
    ends = [at for at, word in enumerate(words) if word in ("/link", "-link")]
    words = [w for w in words[: ends[0] if ends else None] if not _OTHER_JOB.fullmatch(w)]
    lost = [word for word in words if acts_in_driver(_PASSED_ON.sub("", word))]
    empty = clang.tools.folder / f"empty{suffix}"
    empty.touch()

    def ask() -> tuple[list[Invocation], str]:
        kept = [word for word in words if word not in lost]
        command = [*clang.compiler.command, "--driver-mode=cl", *kept, "/Zs", "-###", "--"]
        said = clang.tools.run("clang", [*command, empty])
        return parse_invocations(said.stderr), said.stderr

    jobs, messages = ask()
    if refused := [word for word in _REFUSED.findall(messages) if word in words]:
        lost += refused
        jobs, messages = ask()
    own = clang.only_job(jobs, messages)
    return for_driver(clang, own, own.arguments[-2]), lost


def for_driver(clang: Clang, own: Invocation, language: str) -> list[Option]:
    """Options under which the plain driver gives cc1 all of these arguments."""
    target = [f"--target={own.triple}"] if "-triple" in own.arguments[:-1] else []
    # Plain clang turns C++ exceptions on unasked, and cc1 has no flag that turns them off.
    plain = [*target, own.level.flag, "-fno-exceptions", "-x", language]
    said = clang.run(["--driver-mode=gcc", *plain, "-fsyntax-only", "-###", "-"])
    job = clang.only_job(parse_invocations(said.stderr), said.stderr)
    implied = options_of(job.arguments, Parser.CC1)
    options = options_of(own.arguments[own.arguments.index("-cc1") + 1 :], Parser.CC1)
    added = (o for o in options if o not in implied and o.flag not in _OF_THE_DRIVER)
    return [*options_of(plain), *added]
