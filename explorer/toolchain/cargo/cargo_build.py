"""Runs `cargo build` in a private folder, with our rustc wrapper, and writes nothing elsewhere."""

import json
import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from explorer.model.errors import InputError, ToolError
from explorer.toolchain.cargo import rustc_wrapper
from explorer.toolchain.cargo.mirror import inside, mirror
from explorer.toolchain.processes.workspace import Finished, Workspace

TARGET, CRATES = "target", "crates"

_OURS = (
    *("--target-dir", "--manifest-path", "--message-format", "--artifact-dir", "--out-dir"),
    *("--lockfile-path", "--unit-graph", "--build-plan", "--help", "-h", "--"),
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Plan:
    """What the wrapper does to each crate besides keeping its evidence."""

    wrapper: str | None
    """The user's own."""
    flags: tuple[str, ...] = ()
    metadata: Mapping[str, str] = field(default_factory=dict)
    """By a crate's key, the `-C metadata` that it had in the unchanged build."""
    overlay: str | None = None
    """A mirror with edited source files."""


class Artifact(NamedTuple):
    """A target that Cargo built or found fresh."""

    name: str
    kinds: tuple[str, ...]
    files: tuple[Path, ...]


def profile_of(flags: Sequence[str]) -> str:
    return next(reversed(rustc_wrapper.values_of(list(flags), "--profile")), "release")


@dataclass(frozen=True)
class Cargo:
    manifest: Path
    flags: tuple[str, ...]
    tools: Workspace

    def build(self, folder: Path, plan: Plan, lock_mirror: Path) -> list[Artifact]:
        """Builds into `folder`. If Cargo has to write Cargo.lock, it does so in `lock_mirror`."""
        if ours := next((f for f in self.flags if f.partition("=")[0] in _OURS), None):
            raise InputError(
                f"{ours} cannot be passed on to Cargo",
                place=self.tools.place,
                next_step="Leave it out. Flags such as --profile, --features and -p are taken.",
            )
        self._install_wrapper(folder)
        is_locked = not {"--locked", "--frozen"}.isdisjoint(self.flags)
        said = self._build(folder, plan, None, () if is_locked else ("--locked",))
        if said.status and not is_locked and "because --locked was passed" in _plain(said.stderr):
            self._mirror_lock(lock_mirror)
            said = self._build(folder, plan, lock_mirror, ())
        messages = _messages(said.stdout)
        if said.status:
            raise self._failure(said, messages, lock_mirror)
        return [
            Artifact(m["target"]["name"], (*m["target"]["kind"],), (*map(Path, m["filenames"]),))
            for m in messages
            if m.get("reason") == "compiler-artifact"
        ]

    def _build(self, folder: Path, plan: Plan, root: Path | None, more: Sequence[str]) -> Finished:
        told = {**vars(plan), "mirror": root and str(root)}
        (folder / rustc_wrapper.PLAN).write_text(json.dumps(told))
        has_profile = any(re.match("--profile|--release$|-r$", flag) for flag in self.flags)
        arguments: list[str | Path] = [
            *("build", "--manifest-path", inside(root, self.manifest) if root else self.manifest),
            *("--target-dir", folder / TARGET, "--message-format=json"),
            *(() if has_profile else ("--release",)),
            *(*more, *self.flags),
        ]
        environment = {
            "RUSTC_WRAPPER": str(folder / "rustc-wrapper"),
            "CARGO_BUILD_BUILD_DIR": str(folder / TARGET),
        }
        return self._run(arguments, environment)

    def _mirror_lock(self, root: Path) -> None:
        """Once Cargo has brought the copy up to date, it stays until the user's changes."""
        said = self._run(["locate-project", "--workspace", "--manifest-path", self.manifest], {})
        if said.status:
            raise self._failure(said, [], None)
        lock = Path(json.loads(said.stdout)["root"]).parent.resolve() / "Cargo.lock"
        copied, now = root.with_suffix(".lock"), lock.read_bytes() if lock.exists() else None
        is_known = copied.exists() and copied.read_bytes() == now
        mirror(root, {lock: None if is_known else now})
        if now and not is_known:
            copied.write_bytes(now)

    def _run(self, arguments: Sequence[str | Path], environment: Mapping[str, str]) -> Finished:
        if not (cargo := shutil.which("cargo")):
            raise ToolError(
                "opening a Cargo.toml needs cargo, and there is none on the PATH",
                place=self.tools.place,
                next_step="Install Rust, from https://rustup.rs or your system's packages.",
            )
        # Cargo finds its config, and rustup the toolchain, from the working folder.
        tools = replace(self.tools, directory=self.manifest.parent)
        return tools.run("cargo", [Path(cargo).absolute(), *arguments], environment=environment)

    def _install_wrapper(self, folder: Path) -> None:
        python = sys.executable
        is_plain = re.fullmatch(r"\S{1,120}", python)
        start = f"#!{python} -IS" if is_plain else f'#!/usr/bin/env -S "{python}" -IS'
        script = os.fsencode(f"{start}\n") + Path(rustc_wrapper.__file__).read_bytes()
        file = folder / "rustc-wrapper"
        if not file.exists() or file.read_bytes() != script:
            file.write_bytes(script)
            file.chmod(0o700)

    def _failure(
        self, said: Finished, messages: Sequence[dict[str, Any]], root: Path | None
    ) -> InputError:
        notes = (m["message"] for m in messages if m.get("reason") == "compiler-message")
        errors = [note["rendered"] for note in notes if note["level"].startswith("error")]
        own = _plain(said.stderr)
        start = re.search(r"(?m)^error", own)
        text = _plain("".join(errors)) or own[start.start() if start else 0 :]
        return InputError(
            "`cargo build` fails",
            place=self.tools.place,
            detail=replace(said, stderr=text.replace(str(root), "") if root else text).message,
            next_step="Fix the error. Flags for `cargo build` go after `--`: -- --features simd",
        )


def _messages(printed: bytes) -> list[dict[str, Any]]:
    found = []
    for line in printed.splitlines():
        with suppress(ValueError):  # A procedural macro can print anything.
            found += [json.loads(line)] if line.startswith(b'{"reason":') else []
    return found


def _plain(text: str) -> str:
    return _COLOUR.sub("", text)
