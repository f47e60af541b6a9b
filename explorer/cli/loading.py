"""Turns a command's inputs and settings into a request, and loads it with progress and warnings."""

import os
from dataclasses import replace
from pathlib import Path

from explorer.analysis.findings import Findings
from explorer.cli.commands import COMMANDS
from explorer.cli.options import Inputs
from explorer.cli.output import progress_shown, warn_of
from explorer.engine.demos import demo
from explorer.experiments.loading import load_findings, what_if
from explorer.model.errors import InputError
from explorer.model.request import Request
from explorer.model.settings import Settings


def request_for(inputs: Inputs, settings: Settings) -> Request:
    """The request for the inputs. `demo:NAME` is that sample, with its profile and flags."""
    for name in (str(path) for path in inputs if not os.path.lexists(path)):
        if name in COMMANDS:
            step = f"Put the command first, and its options after it: inline-explorer {name} ..."
            raise InputError("this is a command, and no file", place=name, next_step=step)
        if name.startswith("demo:"):
            if len(inputs) > 1:
                step = "Give it alone, or give its files: `demo --list` names their folder."
                raise InputError("a sample brings its own settings", place=name, next_step=step)
            sample = demo(name.removeprefix("demo:"))
            profile = settings.profile or (Path(sample.profile) if sample.profile else None)
            flags, llvm = (*sample.flags, *settings.flags), settings.chosen_llvm or sample.llvm
            settings = replace(settings, profile=profile, flags=flags, llvm=llvm)
            return Request((Path(sample.path),), settings)
    return Request(tuple(inputs), settings)


def load(request: Request) -> Findings:
    with progress_shown() as progress:
        findings = load_findings(request, progress)
    warn_of(findings.notices)
    return findings


def load_what_if(request: Request) -> tuple[Findings, Findings]:
    """The plain build, and the build with the request's changes."""
    before = load(request.changed(changes=()))
    with progress_shown() as progress:
        after = what_if(before, request.settings.changes, progress)
    warn_of(notice for notice in after.notices if notice not in before.notices)
    return before, after


def load_pair(request: Request) -> tuple[Findings, Findings]:
    """The builds of a request's two inputs. Its changes apply only to the second."""
    first, second = request.inputs
    before = load(replace(request.changed(changes=()), inputs=(first,)))
    return before, load(replace(request, inputs=(second,)))
