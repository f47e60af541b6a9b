"""The program that Cargo runs in place of rustc. It keeps each crate's bitcode and remarks.

It is copied beside a `plan.json`, and runs without this package and without `site`.
"""

# ruff: noqa: PTH (importing pathlib would slow every start down)
import json
import os
import sys
from typing import Any, BinaryIO

PLAN, RECORD, LOG = "plan.json", "crate.json", "log.txt"

_CAPTURE = (
    *("-Csave-temps", "-Cremark=inline", "-Cremark=prologepilog"),
    # -Cremark is silent during LTO, where LLVM has to print the remarks itself.
    "-Cllvm-args=-pass-remarks=^inline$ -pass-remarks-missed=^inline$ -print-import-failures",
)
_READ_LATER = (".no-opt.bc", ".rcgu.bc", ".rcgu.o", "after-import.bc", "after-restriction.bc")
_REMARKS = (b" inline (", b" prologepilog (")
_LAST_LINES = 30


def values_of(arguments: list[str], *names: str) -> list[str]:
    """The values of an option of rustc's, in each of its spellings."""
    found = []
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        for name in names:
            joined = f"{name}=" if name.startswith("--") else name
            if word == name or word.startswith(joined):
                found.append(following if word == name else word.removeprefix(joined))
    return found


def codegen_options(arguments: list[str]) -> list[tuple[str, str]]:
    """The name and value of each -C option."""
    short = {"-O": "-Copt-level=3", "-g": "-Cdebuginfo=2"}
    given = values_of([short.get(word, word) for word in arguments], "-C", "--codegen")
    return [(own.partition("=")[0].replace("_", "-"), own.partition("=")[2]) for own in given]


def main(folder: str, command: list[str]) -> int:
    with open(os.path.join(folder, PLAN), "rb") as file:
        plan = json.load(file)
    wrapper = [plan["wrapper"]] if plan["wrapper"] else []
    if not (values_of(command, "--emit") and "--out-dir" in command and "--crate-name" in command):
        os.execvp((wrapper + command)[0], wrapper + command)
    if mirror := plan["mirror"]:  # Only Cargo has to see the copy of the lock file.
        command = [word.removeprefix(mirror) for word in command]
        os.chdir(os.getcwd().removeprefix(mirror) or "/")
        for name in ("CARGO_MANIFEST_DIR", "CARGO_MANIFEST_PATH"):
            if name in os.environ:
                os.environ[name] = os.environ[name].removeprefix(mirror)
    record = _record(command)
    options = dict(codegen_options(command))
    is_optimised = options.get("opt-level", "0") != "0"
    record["is_captured"] = (
        (is_optimised or record["is_primary"] or record["key"] in plan["metadata"])
        and "proc-macro" not in record["types"]
        and not record["name"].startswith("build_script_")
    )
    own = os.path.join(folder, "crates", record["stem"])
    if os.path.isdir(own):
        import shutil

        shutil.rmtree(own)
    os.makedirs(own)
    if not record["is_captured"]:
        _save(own, record)
        os.execvp((wrapper + command)[0], wrapper + command)
    record["command"] = command = _changed(command, record["key"], own, plan)
    record["outputs"] = outputs = list[str]()
    status = _compile(wrapper + _overlaid(command, plan["overlay"]), own, outputs)
    _save(own, record)
    return status


def _record(command: list[str]) -> dict[str, Any]:
    name, types = values_of(command, "--crate-name")[0], values_of(command, "--crate-type")
    package = os.environ.get("CARGO_MANIFEST_DIR", "")
    return {
        "name": name,
        "stem": name + dict(codegen_options(command)).get("extra-filename", ""),
        "key": json.dumps([package, name, types, values_of(command, "--cfg")]),
        "types": types,
        "version": os.environ.get("CARGO_PKG_VERSION", ""),
        "package": package,
        "directory": os.getcwd(),
        "out_dir": values_of(command, "--out-dir")[0],
        "is_primary": "CARGO_PRIMARY_PACKAGE" in os.environ,
        "command": command,
    }


def _save(own: str, record: dict[str, Any]) -> None:
    with open(os.path.join(own, RECORD), "w", encoding="ascii") as file:
        json.dump(record, file)


def _changed(command: list[str], key: str, own: str, plan: dict[str, Any]) -> list[str]:
    """The command with the flags that keep the evidence, and with a what-if's."""
    options, added = dict(codegen_options(command)), [*_CAPTURE, *plan["flags"]]
    if options.get("debuginfo", "0") in ("0", "none", "line-directives-only"):
        added.append("-Cdebuginfo=line-tables-only")
    if options.get("strip") == "symbols":
        added.append("-Cstrip=debuginfo")
    if "incremental" in options:  # A reused unit would be neither optimised nor saved.
        added.append(f"-Cincremental={own}/incremental")
    # Cargo hashes the profile into every symbol. With the old hash, a call keeps its identity.
    at = next((at for at, word in enumerate(command) if word.startswith("metadata=")), None)
    if at and key in plan["metadata"]:
        command = [*command[:at], f"metadata={plan['metadata'][key]}", *command[at + 1 :]]
    return command + added


def _overlaid(command: list[str], overlay: str | None) -> list[str]:
    """Has rustc read its source through the tree that holds a what-if's edited files."""
    if not overlay:
        return command
    os.chdir(overlay + os.getcwd())
    moved = (overlay + w if w.startswith("/") and w.endswith(".rs") else w for w in command)
    return [*moved, f"--remap-path-prefix={overlay}=/"]


def _compile(command: list[str], own: str, outputs: list[str]) -> int:
    """Runs rustc with `own` as its output folder, and hands Cargo what it waits for."""
    at = command.index("--out-dir") + 1
    out_dir, command[at] = command[at], own

    def hand_over(name: str) -> None:
        source, target = os.path.join(own, name), os.path.join(out_dir, name)
        if os.path.exists(target):
            if os.path.samefile(source, target):  # Another rustc may be reading it by now.
                return
            os.unlink(target)
        os.link(source, target)

    reading, writing = os.pipe()
    # A cache would answer without the bitcode.
    environment = {**os.environ, "SCCACHE_RECACHE": "1"}
    actions = [(os.POSIX_SPAWN_DUP2, writing, 2)]
    child = os.posix_spawnp(command[0], command, environment, file_actions=actions)
    os.close(writing)
    said: list[bytes] = []
    with open(reading, "rb") as errors, open(os.path.join(own, LOG), "wb") as log:
        for line in errors:
            log.write(line)
            if line.startswith(b"{") and b'"artifact":' in line[:60]:
                made = json.loads(line)
                if os.path.isfile(made["artifact"]) and made["emit"] in ("metadata", "link"):
                    hand_over(name := os.path.basename(made["artifact"]))
                    outputs += [name] if made["emit"] == "link" else []
                _tell(sys.stderr.buffer, line)
            elif line.startswith(b"{"):
                if not (b'"level":"note"' in line and any(sign in line for sign in _REMARKS)):
                    _tell(sys.stderr.buffer, line)
            elif not line.startswith(b"remark") and b": Reason = " not in line:
                said = [*said[-_LAST_LINES:], line]
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        _tell(sys.stderr.buffer, b"".join(said))
        return status if status > 0 else 128 - status
    for entry in list(os.scandir(own)):
        if ".rcgu." in entry.name and not entry.name.endswith(_READ_LATER):
            os.unlink(entry)
        elif entry.is_file() and ".rcgu." not in entry.name and entry.name != LOG:
            hand_over(entry.name)
    return 0


def _tell(cargo: BinaryIO, text: bytes) -> None:
    cargo.write(text)
    cargo.flush()


if __name__ == "__main__":
    try:
        sys.exit(main(os.path.dirname(sys.argv[0]), sys.argv[1:]))
    except OSError as error:
        sys.exit(f"error: rustc or its wrapper could not be run: {error}")
